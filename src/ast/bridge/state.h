// What the files of the bridge share.
#ifndef BILLOW_AST_BRIDGE_STATE_H
#define BILLOW_AST_BRIDGE_STATE_H

// billow's Type and Decl are global, so Clang's are always written with their namespace.
#include "ast/bridge/bridge.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/TargetInfo.h>
#include <llvm/Support/StringSaver.h>

using llvm::cast;
using llvm::dyn_cast;

struct Bridge {
  explicit Bridge(clang::ASTContext &context) : context(context) {}

  const char *save(llvm::StringRef text) {
    return strings.save(text).data();
  }

  template <typename T> T *save_array(llvm::ArrayRef<T> items) {
    return items.copy(memory).data();
  }

  clang::ASTContext &context;
  const std::unique_ptr<clang::MangleContext> mangler{context.createMangleContext()};
  llvm::BumpPtrAllocator memory, constant_memory;
  llvm::UniqueStringSaver strings{memory};
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> rewritten_calls;
};

template <typename T = clang::Decl> const T *as_declaration(Handle handle) {
  return cast<T>(static_cast<const clang::Decl *>(handle));
}

template <typename T = clang::Stmt> const T *as_statement(Handle handle) {
  return cast<T>(static_cast<const clang::Stmt *>(handle));
}

#endif

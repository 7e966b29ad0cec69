// What parsing.cpp leaves in libclang's unit, for unit.cpp to read.
#ifndef BILLOW_AST_BRIDGE_COLLECTOR_H
#define BILLOW_AST_BRIDGE_COLLECTOR_H

#include "ast/bridge/slicing.h"

#include <clang-c/Index.h>
#include <clang/Frontend/ASTUnit.h>

// A CXTranslationUnit starts with its index, and then Clang's own unit.
inline clang::ASTUnit &clang_unit(CXTranslationUnit unit) {
  return *reinterpret_cast<clang::ASTUnit **>(unit)[1];
}

// It takes the place of libclang's keeper of diagnostics. It is also the way to the preprocessor,
// which Clang shows to it as each parse begins.
struct Collector : clang::DiagnosticConsumer {
  void BeginSourceFile(const clang::LangOptions &language,
                       const clang::Preprocessor *preprocessor) override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override;

  std::vector<clang::StoredDiagnostic> diagnostics;
  size_t from_driver = 0;                   // they come first
  bool has_printed_unknown_options = false; // libclang has, before it kept diagnostics
  Slicing *slicing = nullptr;               // during a sliced parse
};

#endif

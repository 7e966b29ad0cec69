#include "translate/llvm/gaps.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Metadata.h>

void set_binds_locally(LLVMValueRef global) {
  llvm::unwrap<llvm::GlobalValue>(global)->setDSOLocal(true);
}

void set_variable_attribute(LLVMValueRef variable, const char *name, const char *text) {
  llvm::unwrap<llvm::GlobalVariable>(variable)->addAttribute(name, text);
}

void keep_from_address_checks(LLVMValueRef variable) {
  llvm::unwrap<llvm::GlobalVariable>(variable)->setNoSanitizeMetadata();
}

LLVMMetadataRef distinct_metadata(LLVMContextRef context) {
  return llvm::wrap(llvm::MDNode::getDistinct(*llvm::unwrap(context), {}));
}

LLVMMetadataRef range_up_to(LLVMContextRef context, LLVMMetadataRef last) {
  llvm::Metadata *const none = nullptr;
  return llvm::wrap(
      llvm::DISubrange::get(*llvm::unwrap(context), none, none, llvm::unwrap(last), none));
}

LLVMMetadataRef counted_range(LLVMContextRef context, LLVMMetadataRef count) {
  llvm::Metadata *const none = nullptr;
  return llvm::wrap(
      llvm::DISubrange::get(*llvm::unwrap(context), llvm::unwrap(count), none, none, none));
}

/* Calls of functions that are named after builtins. */
#ifndef BILLOW_LOWER_NAMED_CALLS_H
#define BILLOW_LOWER_NAMED_CALLS_H

#include "lower/api/library.h"
#include "lower/insights.h"

static inline LLVMValueRef function_of(LLVMValueRef instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

/* Apple's targets mark an assembler name with a byte of 1. */
static inline const char *symbol_of(LLVMValueRef function) {
  size_t length;
  const char *name = LLVMGetValueName2(function, &length);
  return length ? name + (*name == '\1') : "";
}

/* Emits the builtin, and sets `*value` to what stands for the call's result, if it has one. With no
 * builder, it only checks that this would succeed. */
bool lower_named_call(const billow_target *target, const Entry *builtin, LLVMValueRef call,
                      LLVMBuilderRef builder, unsigned flags, LLVMValueRef *value,
                      billow_error *error);

#endif

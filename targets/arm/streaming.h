/* SME's modes and storage, as parts of AArch64's calling convention. */
#ifndef BILLOW_TARGETS_ARM_STREAMING_H
#define BILLOW_TARGETS_ARM_STREAMING_H

#include "translate/target/target.h"

void describe_streaming_call(Translator *t, LLVMValueRef function_or_call,
                             const Signature *signature);
void describe_streaming_body(Translator *t, LLVMValueRef function, const Decl *decl);
bool may_inline_across_modes(Translator *t, const Decl *callee);

#endif

/* Properties of the IR that LLVM-C has no way to set. */
#ifndef BILLOW_TRANSLATE_LLVM_GAPS_H
#define BILLOW_TRANSLATE_LLVM_GAPS_H

#include <llvm-c/Types.h>

#ifdef __cplusplus
extern "C" {
#endif

void set_binds_locally(LLVMValueRef global);
void set_variable_attribute(LLVMValueRef variable, const char *name, const char *text);
void keep_from_address_checks(LLVMValueRef variable);
/* An empty list that equals no other. */
LLVMMetadataRef distinct_metadata(LLVMContextRef context);
/* For debug information: the indices from 0 to the value of that DWARF expression. */
LLVMMetadataRef range_up_to(LLVMContextRef context, LLVMMetadataRef last);
/* Likewise, as many indices as that variable says. */
LLVMMetadataRef counted_range(LLVMContextRef context, LLVMMetadataRef count);

#ifdef __cplusplus
}
#endif

#endif

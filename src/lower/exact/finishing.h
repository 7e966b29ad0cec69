/* This is not part of <billow.h>. */
#ifndef BILLOW_LOWER_FINISHING_H
#define BILLOW_LOWER_FINISHING_H

#include <llvm-c/Types.h>
#include <stdbool.h>

/* The part of billow_module_keep_exact that is about bfloat16, which headers compute with plain
 * operators. */
void keep_bfloats_exact(LLVMModuleRef module);
/* Whether it has values on which its back end may be inexact, whatever an optimiser makes of it. */
bool has_use_for_remedies(LLVMModuleRef module);

#endif

/* A guest's code, made faster for the processor that will run it. hosts/ has the definitions.
 * This is not part of <billow.h>. */
#ifndef BILLOW_LOWER_TUNING_H
#define BILLOW_LOWER_TUNING_H

#include "lower/billow.h"

/* As BILLOW_PORTABLE, but a meaning gives way to a form that the function's processor has. */
enum { EMIT_TUNED = 1 << 8 | BILLOW_PORTABLE };

/* Comes between emitting and inlining. */
void settle_forms(LLVMModuleRef module);
/* Replaces the idioms that are left in an optimised module. */
void fold_idioms(LLVMModuleRef module);

#endif

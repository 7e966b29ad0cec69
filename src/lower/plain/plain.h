/* The plain level: IR with no intrinsic and no poison, which interpreters and verifiers can take.
 * Portable IR is emitted first, and then rewritten. builtins/plain-*.def says what each of LLVM's
 * own intrinsics becomes. */
#ifndef BILLOW_LOWER_PLAIN_H
#define BILLOW_LOWER_PLAIN_H

#include "lower/exact/exact.h"

static inline bool has_level(unsigned flags, unsigned level) {
  return (flags & level) == level;
}

/* ---- levels.c ---- */

/* As end_exact(), for those billow_emit_flags. */
LLVMValueRef end_portable(const billow_target *target, LLVMBuilderRef builder, LLVMValueRef start,
                          LLVMValueRef result, unsigned flags);
/* The first call of an intrinsic in the function, or NULL. */
LLVMValueRef find_intrinsic_call(LLVMValueRef function);

/* ---- expansions.c ---- */

/* Leaves halves and bfloats only in casts from and to integers. */
void avoid_halves(Stretch *stretch);
/* Its operands have its own type, but for a last one that is a truth value. */
bool is_lanewise_call(LLVMValueRef call);
void expand_intrinsics(Stretch *stretch, bool keeps_lanewise_calls);

/* ---- poison.c ---- */

void remove_poison(Stretch *stretch);

/* ---- lanes.c ---- */

/* It computes each lane from the same lanes of its operands. */
bool is_lanewise(LLVMValueRef instruction);
/* Such an instruction with other operands and another result, and none of its flags. */
LLVMValueRef build_like(LLVMBuilderRef builder, LLVMValueRef instruction, LLVMValueRef *operands,
                        LLVMTypeRef type);
LLVMValueRef lane_index(LLVMValueRef beside, unsigned lane);
/* Of a struct or an array. */
uint64_t member_count(LLVMTypeRef type);
/* LLVM's interpreter cannot load or store those whole. */
void split_accesses(Stretch *stretch);
/* Vectors of pointers are always taken apart. */
void split_lanes(Stretch *stretch, bool splits_all);

/* ---- tidying.c ---- */

/* Folds what is constant, and removes what has no use. */
void tidy(Stretch *stretch);

#endif

/* Vectors whose length the processor decides, and the vectors of a fixed length that stand for them
 * once the command line has said what that is. */
#include "translate/target/target.h"

static LLVMTypeRef lane_type(Translator *t, const Type *type) {
  return type->is_mask ? t->i1 : value_type(t, type->inner);
}

LLVMTypeRef scalable_type(Translator *t, const Type *type) {
  LLVMTypeRef vector = LLVMScalableVectorType(lane_type(t, type), type->scaled_lanes);
  if (!type->tuple_count)
    return vector;
  if (t->dialect->tuple_type)
    return t->dialect->tuple_type(t, vector, type->tuple_count);
  g_autofree LLVMTypeRef *members = g_new(LLVMTypeRef, type->tuple_count);
  for (unsigned i = 0; i < type->tuple_count; i++)
    members[i] = vector;
  return LLVMStructTypeInContext(t->context, members, type->tuple_count, false);
}

LLVMValueRef scalable_lane_count(Translator *t, const Type *type) {
  LLVMValueRef lanes = size_constant(t, type->scaled_lanes);
  LLVMValueRef scale =
      build_intrinsic(t, "llvm.vscale", (LLVMTypeRef[]){LLVMTypeOf(lanes)}, 1, NULL, 0);
  return LLVMBuildNUWMul(t->builder, scale, lanes, "");
}

static LLVMValueRef insert_at_start(Translator *t, LLVMValueRef whole, LLVMValueRef part) {
  if (LLVMTypeOf(whole) == LLVMTypeOf(part))
    return part;
  return build_intrinsic(t, "llvm.vector.insert",
                         (LLVMTypeRef[]){LLVMTypeOf(whole), LLVMTypeOf(part)}, 2,
                         (LLVMValueRef[]){whole, part, LLVMConstNull(t->i64)}, 3);
}

static LLVMValueRef first_part(Translator *t, LLVMValueRef whole, LLVMTypeRef type) {
  if (LLVMTypeOf(whole) == type)
    return whole;
  return build_intrinsic(t, "llvm.vector.extract", (LLVMTypeRef[]){type, LLVMTypeOf(whole)}, 2,
                         (LLVMValueRef[]){whole, LLVMConstNull(t->i64)}, 2);
}

static unsigned lane_bits(Translator *t, LLVMTypeRef vector) {
  return (unsigned)LLVMSizeOfTypeInBits(t->layout, LLVMGetElementType(vector));
}

/* The least scalable vector with the lanes of `lanes` that holds all of `scalable`. A short mask
 * does not fill a byte. */
static LLVMTypeRef covering(Translator *t, LLVMTypeRef scalable, LLVMTypeRef lanes) {
  const uint64_t bits = LLVMGetVectorSize(scalable) * lane_bits(t, scalable);
  return LLVMScalableVectorType(
      LLVMGetElementType(lanes),
      (unsigned)(round_up(bits, lane_bits(t, lanes)) / lane_bits(t, lanes)));
}

LLVMValueRef fixed_to_scalable(Translator *t, LLVMValueRef fixed, LLVMTypeRef type) {
  LLVMTypeRef carrier = covering(t, type, LLVMTypeOf(fixed));
  LLVMValueRef whole = insert_at_start(t, LLVMGetPoison(carrier), fixed);
  return first_part(t, LLVMBuildBitCast(t->builder, whole, covering(t, carrier, type), ""), type);
}

LLVMValueRef scalable_to_fixed(Translator *t, LLVMValueRef scalable, LLVMTypeRef type) {
  LLVMTypeRef carrier = covering(t, LLVMTypeOf(scalable), type);
  LLVMValueRef whole =
      insert_at_start(t, LLVMConstNull(covering(t, carrier, LLVMTypeOf(scalable))), scalable);
  return first_part(t, LLVMBuildBitCast(t->builder, whole, carrier, ""), type);
}

/* Microsoft's calling convention for x86-64, with its vectorcall and regcall. */
#include "conventions.h"

enum { VECTORCALL_RESULTS = 4, VECTORCALL_ARGUMENTS = 6, REGCALL_VECTORS = 16 };

/* Every argument has one slot of eight bytes. What has another size than 1, 2, 4 or 8 is passed by
 * pointer; for vectors, LLVM sees to that. */
static bool fits_a_slot(const Type *type) {
  return type->size && type->size <= 8 && (type->size & (type->size - 1)) == 0;
}

static void classify_value(Translator *t, Passing *passing, bool is_result) {
  Type *type = passing->type;
  const bool is_long_double = type->kind == TYPE_FLOAT && type->format == FLOAT_X87;
  if (is_composite(type) && fits_a_slot(type) && !has_flexible_array(t, type))
    pass_coerced(passing, integer_type(t, 8 * type->size));
  else if (is_result && ((type->bits == 128 && !type->is_bit_precise) ||
                         (type->kind == TYPE_FLOAT && type->format == FLOAT_QUAD)))
    pass_coerced(passing, LLVMVectorType(t->i64, 2));
  else if (is_composite(type) || type->bits > 64 ||
           (type->kind == TYPE_FLOAT && type->format == FLOAT_QUAD) ||
           (is_long_double && t->convention->variant & LONG_DOUBLE_BY_POINTER))
    passing->kind = PASS_BY_POINTER;
  else
    pass_directly(passing, 2);
}

/* False if it is no type for vector registers, or if it is a scalar for which none is left. */
static bool take_vectors(Translator *t, Passing *passing, uint64_t *left) {
  const uint64_t count = vector_register_count(t, passing->type);
  if (!count || count > *left) {
    passing->kind = count && is_composite(passing->type) ? PASS_BY_POINTER : PASS_DIRECT;
    return passing->kind == PASS_BY_POINTER;
  }
  *left -= count;
  if (is_composite(passing->type))
    pass_coerced(passing, members_type(t, passing->type));
  return true;
}

static void classify_regcall(Translator *t, Signature *signature) {
  if (!take_vectors(t, &signature->result, &(uint64_t){REGCALL_VECTORS}))
    classify_value(t, &signature->result, true);
  uint64_t left = REGCALL_VECTORS;
  for (unsigned i = 0; i < signature->count; i++) {
    Passing *passing = &signature->arguments[i];
    if (take_vectors(t, passing, &left))
      continue;
    if (vector_register_count(t, passing->type))
      passing->kind = PASS_BY_POINTER;
    else
      classify_value(t, passing, false);
  }
}

/* A float or a vector among the first six has the register of its position. */
static void classify_vectorcall(Translator *t, Signature *signature) {
  if (!take_vectors(t, &signature->result, &(uint64_t){VECTORCALL_RESULTS}))
    classify_value(t, &signature->result, true);
  uint64_t left = VECTORCALL_ARGUMENTS;
  for (unsigned i = 0; i < signature->count; i++) {
    Passing *passing = &signature->arguments[i];
    const bool is_for_vectors = vector_register_count(t, passing->type);
    if (is_for_vectors && is_composite(passing->type))
      passing->kind = PASS_BY_POINTER;
    else if (is_for_vectors && i < VECTORCALL_ARGUMENTS)
      left--;
    else
      classify_value(t, passing, false);
  }
  for (unsigned i = 0; i < signature->count; i++) {
    Passing *passing = &signature->arguments[i];
    const uint64_t count =
        is_composite(passing->type) ? vector_register_count(t, passing->type) : 0;
    if (count && count <= left) {
      left -= count;
      pass_in_spare_vectors(t, passing);
    }
  }
}

void classify_microsoft(Translator *t, Signature *signature) {
  classify_value(t, &signature->result, true);
  for (unsigned i = 0; i < signature->count; i++)
    classify_value(t, &signature->arguments[i], false);
}

Place next_microsoft_argument(Translator *t, Place list, Type *type) {
  return next_in_memory(t, list, type, !fits_a_slot(type), 8, 8);
}

static void classify(Translator *t, Signature *signature) {
  number_convention(signature);
  if (has_convention(signature, "sysv_abi"))
    classify_system_v(t, signature);
  else if (has_convention(signature, "vectorcall"))
    classify_vectorcall(t, signature);
  else if (has_convention(signature, "regcall"))
    classify_regcall(t, signature);
  else
    classify_microsoft(t, signature);
}

static Place next_argument(Translator *t, Place list, Type *type, bool is_microsoft) {
  (void)is_microsoft;
  return next_microsoft_argument(t, list, type);
}

#define MICROSOFT(differences)                                                                     \
  {.classify = classify,                                                                           \
   .next_argument = next_argument,                                                                 \
   .attributes = X86_64_ATTRIBUTES,                                                                \
   .half_feature = "sse2",                                                                         \
   .wide_vector_feature = "+avx512f",                                                              \
   .variant = (differences),                                                                       \
   .describe_function = describe_x86_function}

const CallingConvention microsoft_x64_convention = MICROSOFT(INT128_LANES_IN_REGISTERS);
const CallingConvention mingw_x64_convention =
    MICROSOFT(INT128_LANES_IN_REGISTERS | LONG_DOUBLE_BY_POINTER);

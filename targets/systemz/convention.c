/* The ELF ABI of s390x. What does not fill exactly 1, 2, 4 or 8 bytes is passed by its address. */
#include "translate/target/target.h"

/* va_list is { long gpr_count, fpr_count; void *stack, *saved; }. */
enum { GPR_COUNT = 0, FPR_COUNT = 8, STACK = 16, SAVED = 24 };
enum { SLOT = 8, GPRS = 5, FPRS = 4, FIRST_GPR_SLOT = 2, FIRST_FPR_SLOT = 16 };

/* Unlike elsewhere, an empty member counts, and an array or a union is never seen into. */
static Type *sole_member(Translator *t, Type *type) {
  const Record *record = type->kind == TYPE_RECORD ? ast_record(t->unit, type) : NULL;
  return record && !record->is_union && record->field_count == 1
             ? sole_member(t, record->fields[0].type)
             : type;
}

static bool has_vector_registers(const Translator *t) {
  return g_str_equal(t->settings->abi, "vector");
}

static bool is_vector_argument(const Translator *t, const Type *type) {
  return type->kind == TYPE_VECTOR && type->size <= 16 && has_vector_registers(t);
}

static bool is_float_argument(const Translator *t, const Type *type) {
  return type->kind == TYPE_FLOAT && type->size <= SLOT && !t->settings->soft_float;
}

static LLVMTypeRef float_of_size(const Translator *t, uint64_t size) {
  return (size == 2   ? LLVMHalfTypeInContext
          : size == 4 ? LLVMFloatTypeInContext
                      : LLVMDoubleTypeInContext)(t->context);
}

static void classify_argument(Translator *t, Passing *passing) {
  Type *type = passing->type;
  Type *member = sole_member(t, type);
  const bool fills_a_register =
      type->size && type->size <= SLOT && !(type->size & (type->size - 1));
  if (is_vector_argument(t, type)) {
    pass_directly(passing, 0);
  } else if (is_vector_argument(t, member) && member->size == type->size) {
    pass_coerced(passing, value_type(t, member));
  } else if (!fills_a_register || has_flexible_array(t, type) || type->kind == TYPE_COMPLEX ||
             type->kind == TYPE_VECTOR) {
    passing->kind = PASS_BY_POINTER;
  } else if (type->kind != TYPE_RECORD) {
    pass_directly(passing, 64);
  } else if (is_float_argument(t, member)) {
    pass_coerced(passing, float_of_size(t, type->size));
  } else {
    pass_coerced(passing, integer_type(t, 8 * type->size));
    passing->is_never_extended = type->size < SLOT;
  }
}

static void classify(Translator *t, Signature *signature) {
  Type *result = signature->result.type;
  if (!is_vector_argument(t, result) &&
      (is_composite(result) || result->kind == TYPE_VECTOR || result->size > SLOT))
    signature->result.kind = PASS_BY_POINTER;
  else
    pass_directly(&signature->result, 64);
  for (unsigned i = 0; i < signature->count; i++)
    classify_argument(t, &signature->arguments[i]);
}

static bool is_in_float_register(Translator *t, const Passing *passing) {
  return passing->kind != PASS_BY_POINTER && is_float_argument(t, sole_member(t, passing->type));
}

/* A value is at the end of its slot, unless it came in a register for floats. */
static Place in_slot(Translator *t, LLVMValueRef slot, const Passing *passing, bool is_at_start) {
  Type *type = passing->type;
  if (passing->kind == PASS_BY_POINTER)
    return place_at(type, load_as(t, place_at(type, slot, SLOT), t->pointer), type->alignment);
  return place_at_offset(t, place_at(type, slot, SLOT), is_at_start ? 0 : SLOT - type->size, type);
}

static Place from_stack(Translator *t, Place list, const Passing *passing) {
  const Place cursor = list_member(t, list, STACK);
  LLVMValueRef slot = load_as(t, cursor, t->pointer);
  (void)store_as(t, cursor, byte_offset(t, slot, size_constant(t, SLOT)));
  return in_slot(t, slot, passing, false);
}

static Place from_registers(Translator *t, Place list, const Passing *passing) {
  const bool is_float = is_in_float_register(t, passing);
  const Place counter = list_member(t, list, is_float ? FPR_COUNT : GPR_COUNT);
  LLVMValueRef count = load_as(t, counter, t->i64);
  (void)store_as(t, counter, LLVMBuildAdd(t->builder, count, size_constant(t, 1), ""));
  LLVMValueRef index = LLVMBuildAdd(
      t->builder, count, size_constant(t, is_float ? FIRST_FPR_SLOT : FIRST_GPR_SLOT), "");
  LLVMValueRef saved = load_as(t, list_member(t, list, SAVED), t->pointer);
  return in_slot(t,
                 byte_offset(t, saved, LLVMBuildMul(t->builder, index, size_constant(t, SLOT), "")),
                 passing, is_float);
}

static Place next_argument(Translator *t, Place list, Type *type, bool is_microsoft) {
  (void)is_microsoft;
  Passing passing = {.type = type};
  classify_argument(t, &passing);
  if (passing.kind != PASS_BY_POINTER && is_vector_argument(t, sole_member(t, type)) &&
      sole_member(t, type)->size == type->size)
    return next_in_memory(t, list_member(t, list, STACK), type, false, SLOT, SLOT);
  const bool is_float = is_in_float_register(t, &passing);
  LLVMValueRef count = load_as(t, list_member(t, list, is_float ? FPR_COUNT : GPR_COUNT), t->i64);
  return choose_source(
      t, LLVMBuildICmp(t->builder, LLVMIntULT, count, size_constant(t, is_float ? FPRS : GPRS), ""),
      list, &passing, from_registers, from_stack);
}

const CallingConvention s390x_convention = {.classify = classify, .next_argument = next_argument};

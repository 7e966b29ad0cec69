/* The System V calling convention for i386: everything but vectors goes on the stack, unless
 * regparm or fastcall gives it registers. */
#include "conventions.h"

enum { SLOT = 4 };

static bool is_wide_bit_int(const Type *type) {
  return type->is_bit_precise && type->bits > 64;
}

/* For -freg-struct-return, it and each of its parts must have the size of a register, or of two. */
static bool fits_result_registers(Translator *t, Type *type) {
  if (!type->size || type->size > 8 || (type->size & (type->size - 1)) ||
      has_flexible_array(t, type))
    return false;
  if (type->kind == TYPE_ARRAY)
    return fits_result_registers(t, type->inner);
  const Record *record = type->kind == TYPE_RECORD ? ast_record(t->unit, type) : NULL;
  for (unsigned i = 0; record && i < record->field_count; i++)
    if (!is_empty_field(t, &record->fields[i]) && !fits_result_registers(t, record->fields[i].type))
      return false;
  return type->kind != TYPE_ATOMIC && !type->is_bit_precise &&
         (type->kind != TYPE_VECTOR || type->size < 8);
}

static void return_record_in_registers(Translator *t, Passing *passing) {
  Type *member = only_member(t, passing->type);
  if (is_empty_record(t, passing->type) && !has_flexible_array(t, passing->type))
    passing->kind = PASS_NOTHING;
  else if (!fits_result_registers(t, passing->type))
    passing->kind = PASS_BY_POINTER;
  else
    pass_coerced(passing, member && member->kind == TYPE_FLOAT
                              ? value_type(t, member)
                              : integer_type(t, 8 * passing->type->size));
}

static void classify_result(Translator *t, Passing *passing) {
  Type *type = passing->type;
  if (type->kind == TYPE_RECORD && t->settings->returns_records_in_registers)
    return_record_in_registers(t, passing);
  else if (type->kind == TYPE_COMPLEX && type->size <= 8)
    pass_coerced(passing, type->inner->kind == TYPE_FLOAT && type->inner->format == FLOAT_HALF
                              ? LLVMVectorType(value_type(t, type->inner), 2)
                              : integer_type(t, 8 * type->size));
  else if (is_composite(type) || is_wide_bit_int(type))
    passing->kind = PASS_BY_POINTER;
  else
    pass_directly(passing, 32);
}

/* Eight bytes of narrow integers. Three lanes and a gap do not count. */
static bool is_mmx(const Type *type) {
  return type->kind == TYPE_VECTOR && type->inner->kind == TYPE_INTEGER && type->inner->size < 8 &&
         type->count * type->inner->size == 8;
}

static bool is_left_out(Translator *t, Type *type) {
  return type->kind == TYPE_RECORD && !has_flexible_array(t, type) &&
         (type->size == 0 || is_empty_record(t, type));
}

static void classify_argument(Translator *t, Passing *passing) {
  Type *type = passing->type;
  if (is_left_out(t, type))
    passing->kind = PASS_NOTHING;
  else if (is_composite(type))
    pass_on_stack(passing, SLOT);
  else if (is_mmx(type))
    pass_coerced(passing, t->i64);
  else if (is_wide_bit_int(type))
    passing->kind = PASS_BY_POINTER;
  else
    pass_directly(passing, 32);
}

/* A float, or a record that is nothing but one, never uses the integer registers. Nor does a
 * vector, or a record whose end is open. */
static bool may_use_registers(Translator *t, const Passing *passing) {
  Type *type = passing->type;
  const Type *member = only_member(t, type);
  const bool is_float = member && member->kind == TYPE_FLOAT &&
                        (member->format == FLOAT_SINGLE || member->format == FLOAT_DOUBLE);
  return passing->kind != PASS_NOTHING && type->kind != TYPE_VECTOR && !is_float &&
         !has_flexible_array(t, type);
}

static uint64_t word_count(const Passing *passing) {
  return passing->kind == PASS_BY_POINTER ? 1 : round_up(passing->type->size, SLOT) / SLOT;
}

/* What does not fit closes the registers to all that follows. */
static bool take_registers(const Passing *passing, unsigned *free_registers) {
  const bool fits = word_count(passing) <= *free_registers;
  *free_registers = fits ? *free_registers - (unsigned)word_count(passing) : 0;
  return fits;
}

static void use_regparm(Translator *t, Passing *passing, unsigned *free_registers) {
  /* A wide _BitInt counts with its own size, though only its address is passed. */
  if (passing->kind == PASS_BY_POINTER)
    *free_registers = 0;
  passing->is_in_register = take_registers(passing, free_registers);
  if (passing->is_in_register && is_composite(passing->type)) {
    pass_coerced(passing, LLVMArrayType2(t->i32, word_count(passing)));
    passing->alignment = 0;
  }
}

/* A record whose one field is an integer or a pointer that fills it. */
static bool is_wrapped_word(Translator *t, Type *type) {
  if (type->kind != TYPE_RECORD || type->size != SLOT)
    return false;
  const Record *record = ast_record(t->unit, type);
  const Field *field = record->fields;
  return record->field_count == 1 && !field->is_bit_field && field->type->size == SLOT &&
         (field->type->kind == TYPE_POINTER ||
          (field->type->kind == TYPE_INTEGER && !field->type->is_bit_precise));
}

/* Only an integer or a pointer of one word gets a register. A record goes on the stack, and yet
 * counts; but only after a wrapped word does Clang go on with the next register. */
static void use_fastcall(Translator *t, Passing *passing, unsigned *free_registers) {
  Type *type = passing->type;
  if (!is_composite(type)) {
    if (type->kind != TYPE_FLOAT && word_count(passing) == 1)
      passing->is_in_register = take_registers(passing, free_registers);
  } else if (take_registers(passing, free_registers) && *free_registers &&
             is_wrapped_word(t, type)) {
    pass_coerced(passing, t->i32);
    passing->alignment = 0;
    passing->skips_register = true;
  }
}

static void classify(Translator *t, Signature *signature) {
  const bool is_fastcall = has_convention(signature, "fastcall");
  unsigned free_registers = is_fastcall ? 2 : signature->register_count;
  number_convention(signature);
  if (has_convention(signature, "regcall") || has_convention(signature, "vectorcall"))
    signature->refusal = "'regcall' and 'vectorcall'";
  classify_result(t, &signature->result);
  if (is_indirect(&signature->result) && free_registers && !is_fastcall) {
    signature->result.is_in_register = true;
    free_registers--;
  }
  for (unsigned i = 0; i < signature->count; i++) {
    Passing *passing = &signature->arguments[i];
    classify_argument(t, passing);
    /* The back end would widen it to 16 bytes, where no va_arg expects that. */
    if (i >= signature->named_count && passing->type->kind == TYPE_VECTOR &&
        passing->type->size < 16)
      pass_coerced(passing, integer_type(t, 8 * passing->type->size));
    if (free_registers && may_use_registers(t, passing))
      (is_fastcall ? use_fastcall : use_regparm)(t, passing, &free_registers);
  }
}

static bool has_feature(const Translator *t, const char *feature) {
  return !billow_target_require(t->function->target, feature, t->function->decl->name, NULL);
}

/* A caller cuts a vector into the widest registers that it has, and aligns those pieces. */
static unsigned variadic_alignment(const Translator *t, Type *type) {
  if (is_composite(type) || type->alignment < 16)
    return SLOT;
  if (type->kind != TYPE_VECTOR)
    return type->alignment;
  const bool has_floats = type->inner->kind == TYPE_FLOAT && type->inner->format == FLOAT_SINGLE;
  const unsigned widest = has_feature(t, "avx512f")                     ? 64
                          : has_feature(t, "avx")                       ? 32
                          : has_feature(t, has_floats ? "sse" : "sse2") ? 16
                                                                        : SLOT;
  return MIN(type->alignment, widest);
}

static Place next_argument(Translator *t, Place list, Type *type, bool is_microsoft) {
  (void)is_microsoft;
  if (is_left_out(t, type))
    return new_temporary(t, type);
  return next_in_memory(t, list, type, is_wide_bit_int(type), SLOT, variadic_alignment(t, type));
}

const CallingConvention i386_convention = {.classify = classify,
                                           .next_argument = next_argument,
                                           .half_feature = "sse2",
                                           .wide_vector_feature = "+avx512f",
                                           .describe_function = describe_x86_function,
                                           .attributes = X86_ATTRIBUTES
                                           "cdecl fastcall regparm stdcall thiscall "};

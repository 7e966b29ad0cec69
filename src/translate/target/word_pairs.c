/* The calling convention that RISC-V and LoongArch share. A value of up to two words goes in
 * integer registers, and a struct with one or two floats in those for floats. */
#include "translate/target/target.h"

enum { ARGUMENT_REGISTERS = 8, RESULT_REGISTERS = 2 };

/* Those that are left, or that are needed. */
typedef struct {
  unsigned integers, floats;
  unsigned float_size; /* of the widest that a register takes */
} Registers;

/* The scalars of a struct that has one float, two, or a float and an integer. */
typedef struct {
  LLVMTypeRef types[2];
  unsigned offsets[2];
  Registers needed;
} Scalars;

static unsigned word_size(const Translator *t) {
  return LLVMPointerSize(t->layout);
}

static unsigned scalar_count(const Scalars *scalars) {
  return scalars->needed.integers + scalars->needed.floats;
}

static bool fits_float_register(const Type *type, const Registers *registers) {
  return type->kind == TYPE_FLOAT && type->size <= registers->float_size;
}

static bool add_scalar(Scalars *scalars, LLVMTypeRef type, uint64_t offset) {
  const bool is_integer = LLVMGetTypeKind(type) == LLVMIntegerTypeKind;
  const unsigned index = scalar_count(scalars);
  if (index == 2 || (is_integer && scalars->needed.integers))
    return false;
  scalars->types[index] = type;
  scalars->offsets[index] = (unsigned)offset;
  ++*(is_integer ? &scalars->needed.integers : &scalars->needed.floats);
  return true;
}

static bool flatten(Translator *t, Type *type, uint64_t offset, Scalars *scalars);

/* As in the psABI and GCC, a bit-field of no width never counts. In Clang it may. */
static bool flatten_fields(Translator *t, const Record *record, uint64_t offset, Scalars *scalars) {
  for (unsigned i = 0; i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    const uint64_t start = offset + field->bit_offset / 8;
    if (field->is_bit_field && !field->bit_width)
      continue;
    const bool is_cut_down = field->is_bit_field && field->bit_width <= 8 * word_size(t) &&
                             field->type->size > word_size(t);
    if (!(is_cut_down ? add_scalar(scalars, t->size_type, start)
                      : flatten(t, field->type, start, scalars)))
      return false;
  }
  return true;
}

static bool flatten(Translator *t, Type *type, uint64_t offset, Scalars *scalars) {
  if (type->kind == TYPE_ARRAY && type->is_complete && !type->size)
    return true;
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX) {
    const uint64_t count = type->kind == TYPE_ARRAY ? type->count : 2;
    bool is_flat = count != 0;
    for (uint64_t i = 0; is_flat && i < count; i++)
      is_flat = flatten(t, type->inner, offset + i * type->inner->size, scalars);
    return is_flat;
  }
  if (type->kind == TYPE_RECORD) {
    const Record *record = ast_record(t->unit, type);
    return is_empty_record(t, type) ||
           (!record->is_union && flatten_fields(t, record, offset, scalars));
  }
  const bool is_integer = type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL;
  return ((is_integer && type->size <= word_size(t)) ||
          fits_float_register(type, &scalars->needed)) &&
         add_scalar(scalars, value_type(t, type), offset);
}

static bool pass_as_scalars(Translator *t, Passing *passing, Registers *left) {
  Scalars scalars = {.needed.float_size = left->float_size};
  if (!flatten(t, passing->type, 0, &scalars) || !scalars.needed.floats ||
      scalars.needed.floats > left->floats || scalars.needed.integers > left->integers)
    return false;
  left->floats -= scalars.needed.floats;
  left->integers -= scalars.needed.integers;
  pass_coerced(passing, scalar_count(&scalars) == 1
                            ? scalars.types[0]
                            : LLVMStructTypeInContext(t->context, scalars.types, 2, false));
  passing->offset = scalars.offsets[0];
  passing->second_offset = scalars.offsets[1];
  return true;
}

static bool is_left_out(Translator *t, Type *type) {
  return !type->size && is_empty_record(t, type);
}

/* An optional argument never takes a float register, and so needs no count. */
static void classify_value(Translator *t, Passing *passing, Registers *left,
                           unsigned extended_words) {
  Type *type = passing->type;
  const unsigned word = word_size(t);
  if (type->kind == TYPE_SCALABLE) {
    pass_directly(passing, 0);
    return;
  }
  if (type->scaled_lanes) {
    pass_as_scalable(t, passing);
    return;
  }
  if (is_left_out(t, type)) {
    passing->kind = PASS_NOTHING;
    return;
  }
  if (is_composite(type) && pass_as_scalars(t, passing, left))
    return;
  if (fits_float_register(type, left) && left->floats)
    left->floats--;
  else
    left->integers -= MIN(left->integers, type->size > word && type->size <= 2 * word ? 2U : 1U);

  /* The back end passes a longer float by address itself. */
  if (type->size > 2 * word && type->kind != TYPE_FLOAT) {
    passing->kind = PASS_BY_POINTER;
  } else if (!is_composite(type) && type->kind != TYPE_VECTOR) {
    pass_directly(passing, 8 * word * (type->bits > 8 * word ? extended_words : 1));
    passing->extends_as_signed = type->bits == 32;
  } else if (type->size <= word) {
    pass_coerced(passing, t->size_type);
  } else {
    pass_coerced(passing, type->alignment == 2 * word ? integer_type(t, 16 * word)
                                                      : LLVMArrayType2(t->size_type, 2));
  }
}

void classify_in_word_pairs(Translator *t, Signature *signature, unsigned float_size,
                            unsigned extended_words) {
  classify_value(t, &signature->result,
                 &(Registers){RESULT_REGISTERS, RESULT_REGISTERS, float_size}, extended_words);
  const Type *result = signature->result.type;
  const bool has_result_address = is_indirect(&signature->result) ||
                                  (result->kind == TYPE_FLOAT && result->size > 2 * word_size(t));
  Registers left = {ARGUMENT_REGISTERS - has_result_address, ARGUMENT_REGISTERS, float_size};
  for (unsigned i = 0; i < signature->count; i++)
    classify_value(t, &signature->arguments[i],
                   i < signature->named_count ? &left : &(Registers){0}, extended_words);
}

Place next_in_word_pairs(Translator *t, Place list, Type *type, bool is_microsoft) {
  (void)is_microsoft;
  if (is_left_out(t, type))
    return new_temporary(t, type);
  return next_in_memory(t, list, type, type->size > 2 * word_size(t) || type->scaled_lanes,
                        word_size(t), type->alignment);
}

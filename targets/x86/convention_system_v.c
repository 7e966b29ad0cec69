/* The System V calling convention for x86-64 (psABI section 3.2.3). A value is cut into
 * eightbytes, and the class of each one chooses its register. */
#include "conventions.h"

typedef enum { NO_CLASS, INTEGER, SSE, SSE_UP, X87, X87_UP, COMPLEX_X87, MEMORY } Class;

enum { INTEGER_REGISTERS = 6, SSE_REGISTERS = 8, LARGEST_IN_REGISTERS = 64 };
enum { REGCALL_INTEGERS = 11, REGCALL_VECTORS = 16 };

/* va_list is { unsigned gp_offset, fp_offset; void *overflow_area, *register_area; } */
enum { GP_OFFSET = 0, FP_OFFSET = 4, OVERFLOW_AREA = 8, REGISTER_AREA = 16 };
enum { GP_END = 8 * INTEGER_REGISTERS, FP_END = GP_END + 16 * SSE_REGISTERS };

typedef struct {
  Translator *t;
  uint64_t widest_vector; /* that goes in a register */
  Class parts[2];         /* a vector's eightbytes after the first are all SSE_UP */
} Classes;

/* It depends on the flags of the unit, not on a function's own features. */
static uint64_t register_width(const Translator *t) {
  return g_str_equal(t->settings->abi, "avx512") ? 64
         : g_str_equal(t->settings->abi, "avx")  ? 32
                                                 : 16;
}

static void merge(Classes *classes, uint64_t offset, Class class) {
  Class *part = &classes->parts[offset >= 8];
  if (*part == class || *part == NO_CLASS)
    *part = class;
  else if (*part != MEMORY && class != MEMORY && (*part == INTEGER || class == INTEGER))
    *part = INTEGER;
  else
    *part = *part >= X87 || class >= X87 ? MEMORY : SSE;
}

static void merge_span(Classes *classes, uint64_t offset, uint64_t size, Class class) {
  merge(classes, offset, class);
  merge(classes, offset + size - 1, class);
}

static bool has_int128_lanes_in_memory(const Translator *t, const Type *vector) {
  return vector->inner->bits == 128 && !(t->convention->variant & INT128_LANES_IN_REGISTERS);
}

static void classify_vector(Classes *classes, const Type *type, uint64_t offset) {
  const Type *element = type->inner;
  const bool is_one_integer = type->size == 8 && element->size == 8 && element->kind != TYPE_FLOAT;
  if (type->size <= 4 ||
      (is_one_integer && classes->t->convention->variant & ONE_LANE_IS_INTEGER)) {
    merge_span(classes, offset, type->size, INTEGER);
  } else if (type->size == 8) {
    /* As GCC has it, a vector of one double goes in memory. */
    merge_span(classes, offset, 8,
               element->kind == TYPE_FLOAT && element->size == 8 ? MEMORY : SSE);
  } else if (type->size <= classes->widest_vector &&
             (type->size == 16 || !has_int128_lanes_in_memory(classes->t, type))) {
    merge(classes, 0, SSE);
    merge(classes, 8, SSE_UP);
  } else {
    merge(classes, 0, MEMORY);
  }
}

static void classify_at(Classes *classes, Type *type, uint64_t offset);

/* More than two eightbytes go in a register only as one whole vector. */
static bool is_too_large(const Classes *classes, const Type *whole, const Type *part,
                         bool is_union) {
  return whole->size > 16 &&
         ((!is_union && whole->size != part->size) || whole->size > classes->widest_vector);
}

/* The psABI's "post merger cleanup". */
static void settle(const Translator *t, Class *parts, uint64_t size) {
  if (parts[1] == X87_UP && parts[0] != X87 && t->convention->variant & KEEPS_HALF_OF_X87)
    parts[1] = SSE;
  if (parts[0] == MEMORY || parts[1] == MEMORY || (parts[1] == X87_UP && parts[0] != X87) ||
      (size > 16 && (parts[0] != SSE || parts[1] != SSE_UP)))
    parts[0] = parts[1] = MEMORY;
  if (parts[1] == SSE_UP && parts[0] != SSE)
    parts[1] = SSE;
}

static void classify_fields(Classes *classes, Type *type, uint64_t offset) {
  const Record *record = ast_record(classes->t->unit, type);
  if (record->has_flexible_array)
    merge(classes, 0, MEMORY);
  for (unsigned i = 0; i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    const uint64_t start = offset + field->bit_offset / 8;
    if (is_padding_field(field))
      continue;
    if (is_too_large(classes, type, field->type, record->is_union) ||
        (!field->is_bit_field && start % field->type->canonical->alignment))
      merge(classes, 0, MEMORY);
    else if (field->is_bit_field)
      merge_span(classes, start, (field->bit_offset % 8 + field->bit_width + 7) / 8, INTEGER);
    else
      classify_at(classes, field->type, start);
  }
}

/* An inner record is settled before it meets its neighbours. */
static void classify_record(Classes *classes, Type *type, uint64_t offset) {
  Classes own = {classes->t, classes->widest_vector, {NO_CLASS, NO_CLASS}};
  classify_fields(&own, type, offset);
  settle(classes->t, own.parts, type->size);
  for (uint64_t i = 0; i < 2; i++)
    if (own.parts[i] != NO_CLASS)
      merge(classes, 8 * i, own.parts[i]);
}

static void classify_at(Classes *classes, Type *type, uint64_t offset) {
  Type *inner = type->inner;
  if (type->size > LARGEST_IN_REGISTERS || type->kind == TYPE_ATOMIC) {
    merge(classes, 0, MEMORY);
  } else if (type->kind == TYPE_RECORD) {
    classify_record(classes, type, offset);
  } else if (type->kind == TYPE_ARRAY) {
    /* Clang gives a long array no class, so that union { __m256 v; float f[8]; } has a register. */
    const bool has_class = inner->size && !is_too_large(classes, type, inner, false);
    for (uint64_t i = 0; i < type->count && has_class; i++)
      classify_at(classes, inner, offset + i * inner->size);
  } else if (type->kind == TYPE_VECTOR) {
    classify_vector(classes, type, offset);
  } else if (type->size > 16) {
    merge(classes, 0,
          inner && inner->kind == TYPE_FLOAT && inner->format == FLOAT_X87 ? COMPLEX_X87 : MEMORY);
  } else if (type->kind == TYPE_FLOAT && type->size == 16) {
    merge(classes, 0, type->format == FLOAT_X87 ? X87 : SSE);
    merge(classes, 8, type->format == FLOAT_X87 ? X87_UP : SSE_UP);
  } else if (type->size) {
    const bool is_float = (type->kind == TYPE_COMPLEX ? inner : type)->kind == TYPE_FLOAT;
    merge_span(classes, offset, type->size, is_float ? SSE : INTEGER);
  }
}

static Classes classify_type(Translator *t, Type *type, bool is_named) {
  Classes classes = {t, is_named ? register_width(t) : 16, {NO_CLASS, NO_CLASS}};
  Class *parts = classes.parts;
  classify_at(&classes, type, 0);
  if (parts[0] != COMPLEX_X87 || type->kind != TYPE_COMPLEX)
    settle(t, parts, type->size);
  return classes;
}

/* The scalar or vector that starts at the offset, or NULL. In a union, that of the first member. */
static Type *member_at(Translator *t, Type *type, uint64_t offset) {
  if (offset >= type->size)
    return NULL;
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX)
    return member_at(t, type->inner, offset % type->inner->size);
  if (type->kind != TYPE_RECORD)
    return offset ? NULL : type;
  const Record *record = ast_record(t->unit, type);
  for (unsigned i = 0; i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    const uint64_t start = field->bit_offset / 8;
    if (!field->is_bit_field && offset >= start && offset < start + field->type->size)
      return member_at(t, field->type, offset - start);
  }
  return NULL;
}

/* Whether anything but padding lies in those bytes of the type. */
static bool has_data(Translator *t, Type *type, uint64_t start, uint64_t end) {
  if (start >= type->size || start >= end)
    return false;
  if (type->kind == TYPE_ARRAY) {
    const uint64_t size = type->inner->size;
    for (uint64_t at = start - start % size; at < MIN(end, type->size); at += size)
      if (has_data(t, type->inner, MAX(start, at) - at, end - at))
        return true;
    return false;
  }
  const Record *record = type->kind == TYPE_RECORD ? ast_record(t->unit, type) : NULL;
  for (unsigned i = 0; record && i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    const uint64_t at = field->bit_offset / 8;
    if (at < end && (field->is_bit_field ? (field->bit_offset + field->bit_width + 7) / 8 > start
                                         : has_data(t, field->type, MAX(start, at) - at, end - at)))
      return true;
  }
  return !record;
}

/* Any type of the right class would do. One like the member's own optimises best. Where two 16-bit
 * floats and padding fill the first of two eightbytes, Clang takes an integer; that is not
 * followed. */
static LLVMTypeRef eightbyte_type(Translator *t, Type *type, Class class, uint64_t offset) {
  Type *member = member_at(t, type, offset);
  uint64_t size = MIN(type->size - offset, 8);
  if (member && member->size < size && member->kind != TYPE_VECTOR &&
      !has_data(t, type, offset + member->size, offset + 8))
    size = member->size;
  if (class == INTEGER)
    return member && member->kind == TYPE_POINTER && size == 8 ? value_type(t, member)
                                                               : integer_type(t, 8 * size);
  LLVMTypeRef half = LLVMHalfTypeInContext(t->context);
  LLVMTypeRef single = LLVMFloatTypeInContext(t->context);
  if (size <= 2)
    return half;
  if (size <= 4)
    return member && member->size == 2 ? LLVMVectorType(half, 2) : single;
  return member && member->size == 4 ? LLVMVectorType(single, 2)
                                     : LLVMDoubleTypeInContext(t->context);
}

static void pass_in_registers(Translator *t, Passing *passing, const Class *parts) {
  Type *type = passing->type;
  const bool is_split_integer = type->is_bit_precise && type->bits > 32;
  if (!is_composite(type) && !is_split_integer &&
      (type->kind != TYPE_VECTOR || (type->size > 8 && !has_int128_lanes_in_memory(t, type)))) {
    pass_directly(passing, 32);
  } else if (parts[0] == NO_CLASS && parts[1] == NO_CLASS) {
    passing->kind = PASS_NOTHING;
  } else if (parts[0] == COMPLEX_X87 || parts[0] == X87) {
    pass_coerced(passing,
                 parts[0] == X87 ? LLVMX86FP80TypeInContext(t->context) : value_type(t, type));
  } else if (parts[1] == SSE_UP) {
    Type *member = member_at(t, type, 0);
    pass_coerced(passing, member && member->size == type->size && member->kind == TYPE_VECTOR &&
                                  member->inner->kind != TYPE_BOOL &&
                                  !has_int128_lanes_in_memory(t, member) &&
                                  member->count * member->inner->size == member->size
                              ? value_type(t, member)
                              : LLVMVectorType(t->i64, (unsigned)type->size / 8));
  } else if (parts[0] == NO_CLASS || parts[1] == NO_CLASS) {
    passing->offset = parts[0] == NO_CLASS ? 8 : 0;
    pass_coerced(passing, eightbyte_type(t, type, parts[passing->offset / 8], passing->offset));
  } else {
    LLVMTypeRef halves[] = {eightbyte_type(t, type, parts[0], 0),
                            eightbyte_type(t, type, parts[1], 8)};
    /* The second has to start at the second eightbyte. */
    if (LLVMABISizeOfType(t->layout, halves[0]) < 8 &&
        LLVMABIAlignmentOfType(t->layout, halves[1]) < 8)
      halves[0] = parts[0] == INTEGER ? t->i64 : LLVMDoubleTypeInContext(t->context);
    pass_coerced(passing, LLVMStructTypeInContext(t->context, halves, 2, false));
  }
}

static unsigned count_class(const Class *parts, Class class) {
  return (parts[0] == class) + (parts[1] == class);
}

static bool is_in_memory(const Class *parts) {
  return parts[0] == MEMORY || parts[0] == X87 || parts[0] == COMPLEX_X87;
}

/* LLVM puts a plain scalar on the stack by itself. */
static void pass_in_memory(Translator *t, Passing *passing, unsigned free_integers) {
  Type *type = passing->type;
  const bool is_odd_vector =
      type->kind == TYPE_VECTOR &&
      (type->size <= 8 || type->size > register_width(t) || has_int128_lanes_in_memory(t, type));
  if (!is_composite(type) && !type->is_bit_precise && !is_odd_vector)
    pass_directly(passing, 32);
  else if (!free_integers && type->size && type->size <= 8 && type->alignment <= 8)
    pass_coerced(passing, integer_type(t, 8 * type->size));
  else
    pass_on_stack(passing, MAX(type->alignment, 8U));
}

typedef struct {
  unsigned integers, vectors;
} Registers;

/* For regcall, each member of a struct has registers of its own. False if one cannot. As in Clang,
 * a long array takes them without being counted. */
static bool count_members(Translator *t, Type *type, Registers *needed) {
  const Record *record = type->kind == TYPE_RECORD ? ast_record(t->unit, type) : NULL;
  if (record && !record->is_union) {
    for (unsigned i = 0; i < record->field_count; i++)
      if (!count_members(t, record->fields[i].type, needed))
        return false;
    return true;
  }
  const Classes classes = classify_type(t, type, true);
  needed->integers += count_class(classes.parts, INTEGER);
  needed->vectors += count_class(classes.parts, SSE);
  if (type->kind == TYPE_ARRAY)
    return type->is_complete;
  return !is_in_memory(classes.parts) || type->kind == TYPE_FLOAT;
}

static bool is_regcall_struct(Translator *t, const Signature *signature, Type *type) {
  return has_convention(signature, "regcall") && type->kind == TYPE_RECORD &&
         !ast_record(t->unit, type)->is_union;
}

static bool pass_members(Translator *t, Passing *passing, Registers *left) {
  Registers needed = {0};
  if (!count_members(t, passing->type, &needed) || needed.integers > left->integers ||
      needed.vectors > left->vectors)
    return false;
  left->integers -= needed.integers;
  left->vectors -= needed.vectors;
  pass_coerced(passing, members_type(t, passing->type));
  return true;
}

static void classify_result(Translator *t, Signature *signature, Registers *left) {
  Passing *result = &signature->result;
  const Classes returned = classify_type(t, result->type, true);
  const bool is_struct = is_regcall_struct(t, signature, result->type);
  if (is_struct && pass_members(t, result, left))
    return;
  const bool is_in_registers =
      !is_struct && returned.parts[0] != MEMORY &&
      !(returned.parts[0] == COMPLEX_X87 && has_convention(signature, "regcall"));
  if (is_in_registers) {
    pass_in_registers(t, result, returned.parts);
  } else if (result->type->kind != TYPE_VECTOR) {
    result->kind = PASS_BY_POINTER;
    left->integers--;
  }
}

void classify_system_v(Translator *t, Signature *signature) {
  Registers left = has_convention(signature, "regcall")
                       ? (Registers){REGCALL_INTEGERS, REGCALL_VECTORS}
                       : (Registers){INTEGER_REGISTERS, SSE_REGISTERS};
  classify_result(t, signature, &left);
  /* Without a prototype the callee may be variadic, and then needs the count in %al. */
  signature->is_variadic |= !signature->has_prototype;
  for (unsigned i = 0; i < signature->count; i++) {
    Passing *passing = &signature->arguments[i];
    const Classes classes = classify_type(t, passing->type, i < signature->named_count);
    const bool is_struct = is_regcall_struct(t, signature, passing->type);
    if (is_struct && pass_members(t, passing, &left))
      continue;
    if (is_struct || is_in_memory(classes.parts) ||
        count_class(classes.parts, INTEGER) > left.integers ||
        count_class(classes.parts, SSE) > left.vectors) {
      pass_in_memory(t, passing, left.integers);
      continue;
    }
    left.integers -= count_class(classes.parts, INTEGER);
    left.vectors -= count_class(classes.parts, SSE);
    pass_in_registers(t, passing, classes.parts);
    if (!signature->has_prototype && passing->type->size > 16)
      signature->is_variadic = false;
  }
}

static void classify(Translator *t, Signature *signature) {
  number_convention(signature);
  (has_convention(signature, "ms_abi") ? classify_microsoft : classify_system_v)(t, signature);
}

static Place from_overflow_area(Translator *t, Place list, const Passing *passing) {
  return next_in_memory(t, list_member(t, list, OVERFLOW_AREA), passing->type, false, 8,
                        passing->type->alignment);
}

static Place cursor_of(Translator *t, Place list, Class class) {
  return list_member(t, list, class == INTEGER ? GP_OFFSET : FP_OFFSET);
}

static Place from_register_area(Translator *t, Place list, const Passing *passing) {
  Type *type = passing->type;
  const Classes classes = classify_type(t, type, false);
  const Class *parts = classes.parts;
  LLVMValueRef area = load_as(t, list_member(t, list, REGISTER_AREA), t->pointer);
  LLVMValueRef offsets[SSE + 1] = {NULL};
  Place saved[2] = {0};
  for (unsigned i = 0; i < 2; i++) {
    if (parts[i] != INTEGER && parts[i] != SSE)
      continue;
    const bool is_second = offsets[parts[i]] != NULL;
    if (!is_second)
      offsets[parts[i]] = load_as(t, cursor_of(t, list, parts[i]), t->i32);
    saved[i] = is_second ? place_at_offset(t, saved[0], parts[i] == SSE ? 16 : 8, type)
                         : place_at(type, byte_offset(t, area, offsets[parts[i]]),
                                    parts[i] == SSE ? 16 : 8);
  }
  /* The integer registers are saved side by side, and so are the halves of a vector. */
  Place result = saved[0];
  if (parts[0] == NO_CLASS || parts[1] == SSE || (parts[1] == INTEGER && parts[0] == SSE) ||
      type->alignment > result.alignment) {
    result = place_at(type, new_slot(t, LLVMArrayType2(t->i64, 2), 16, "argument"), 16);
    for (uint64_t i = 0; i < 2; i++)
      if (saved[i].address)
        (void)store_as(t, place_at_offset(t, result, 8 * i, type),
                       load_as(t, saved[i], eightbyte_type(t, type, parts[i], 8 * i)));
  }
  for (Class class = INTEGER; class <= SSE; class++)
    if (offsets[class])
      (void)store_as(
          t, cursor_of(t, list, class),
          LLVMBuildAdd(t->builder, offsets[class],
                       int_constant(t, (class == SSE ? 16 : 8) * count_class(parts, class)), ""));
  return result;
}

static LLVMValueRef has_room(Translator *t, Place cursor, unsigned bytes, unsigned end) {
  if (bytes == 0)
    return LLVMConstInt(t->i1, 1, false);
  return LLVMBuildICmp(t->builder, LLVMIntULE, load_as(t, cursor, t->i32),
                       int_constant(t, end - bytes), "");
}

static Place next_argument(Translator *t, Place list, Type *type, bool is_microsoft) {
  if (is_microsoft)
    return next_microsoft_argument(t, list, type);
  const Passing passing = {.type = type};
  const Classes classes = classify_type(t, type, false);
  if (is_in_memory(classes.parts))
    return from_overflow_area(t, list, &passing);
  LLVMValueRef has_integers =
      has_room(t, list_member(t, list, GP_OFFSET), 8 * count_class(classes.parts, INTEGER), GP_END);
  LLVMValueRef has_vectors =
      has_room(t, list_member(t, list, FP_OFFSET), 16 * count_class(classes.parts, SSE), FP_END);
  return choose_source(t, LLVMBuildAnd(t->builder, has_integers, has_vectors, ""), list, &passing,
                       from_register_area, from_overflow_area);
}

static const char *feature_for_passing(const Passing *passing) {
  if (is_indirect(passing) || passing->type->size <= 16 || passing->type->kind == TYPE_COMPLEX)
    return NULL;
  return passing->type->size == 32 ? "avx" : "avx512f";
}

#define SYSTEM_V(differences)                                                                      \
  {.classify = classify,                                                                           \
   .next_argument = next_argument,                                                                 \
   .attributes = X86_64_ATTRIBUTES,                                                                \
   .describe_function = describe_x86_function,                                                     \
   .half_feature = "sse2",                                                                         \
   .wide_vector_feature = "+avx512f",                                                              \
   .variant = (differences),                                                                       \
   .feature_for_passing = feature_for_passing}

const CallingConvention system_v_convention = SYSTEM_V(INT128_LANES_IN_REGISTERS);
const CallingConvention linux_system_v_convention = SYSTEM_V(0);
const CallingConvention freebsd_system_v_convention =
    SYSTEM_V(INT128_LANES_IN_REGISTERS | ONE_LANE_IS_INTEGER);
const CallingConvention darwin_system_v_convention =
    SYSTEM_V(INT128_LANES_IN_REGISTERS | ONE_LANE_IS_INTEGER | KEEPS_HALF_OF_X87);

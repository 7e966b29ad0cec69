/* The procedure call standard for AArch64 (AAPCS64), and Apple's and Microsoft's variants. */
#include "streaming.h"

/* va_list is { void *stack, *gr_top, *vr_top; int gr_offset, vr_offset; }. The offsets count up to
 * zero from below the tops. */
enum { STACK = 0, GR_TOP = 8, VR_TOP = 16, GR_OFFSET = 24, VR_OFFSET = 28 };
enum { VECTOR_REGISTERS = 8, PREDICATE_REGISTERS = 4 };
/* LLVM-C has no names for them. */
enum { VECTOR_CALL = 97, SVE_CALL = 98 };

enum { STANDARD, APPLE, MICROSOFT };

typedef struct {
  uint64_t vectors, predicates;
} Registers;

static bool is_simd_member(const Type *type) {
  return type->kind == TYPE_FLOAT || (type->kind == TYPE_VECTOR && !type->scaled_lanes &&
                                      (type->size == 8 || type->size == 16));
}

static bool is_in_simd_registers(Translator *t, Type *type, Homogeneous *members) {
  return is_homogeneous(t, type, is_simd_member, members) && members->count <= 4;
}

/* A vector type that no register has. __mfp8 is a vector of one byte, and has one. */
static bool is_odd_vector(Translator *t, Type *type) {
  if (type->kind != TYPE_VECTOR ||
      (type->size == 1 && strstr(ast_type_name(t->unit, type), "__mfp8")))
    return false;
  return (type->count & (type->count - 1)) || type->inner->kind == TYPE_BOOL ||
         (type->size != 8 && (type->size != 16 || type->count == 1));
}

static LLVMTypeRef member_array(Translator *t, Homogeneous members) {
  Type *base = members.base;
  return LLVMArrayType2(is_odd_vector(t, base) ? LLVMVectorType(t->i32, (unsigned)base->size / 4)
                                               : value_type(t, base),
                        members.count);
}

/* On Windows, no aggregate that a variadic function takes goes in vector registers. */
typedef enum { AS_RESULT, AS_ARGUMENT, AS_WORDS } Role;

static void classify_value(Translator *t, Passing *passing, Role role) {
  Type *type = passing->type;
  Homogeneous members;
  const bool is_result = role == AS_RESULT;
  const bool is_standard = t->convention->variant == STANDARD;
  const bool is_pair_aligned = (is_standard ? natural_alignment(t, type) : type->alignment) >= 16;
  if (is_composite(type) && (type->size == 0 || is_empty_record(t, type))) {
    passing->kind = PASS_NOTHING;
  } else if (role != AS_WORDS && is_in_simd_registers(t, type, &members)) {
    pass_coerced(passing, member_array(t, members));
    passing->alignment = !is_standard ? 0 : is_pair_aligned ? 16 : 8;
  } else if (type->size > 16) {
    passing->kind = PASS_BY_POINTER;
  } else if (is_odd_vector(t, type) && !is_result) {
    pass_coerced(passing,
                 type->size <= 4 ? t->i32 : LLVMVectorType(t->i32, (unsigned)type->size / 4));
  } else if (!is_composite(type)) {
    pass_directly(passing, t->convention->variant == APPLE ? 32 : 0);
  } else if (type->size <= 8 && (is_result || !is_pair_aligned)) {
    pass_coerced(passing, is_result ? integer_type(t, 8 * type->size) : t->i64);
  } else {
    pass_coerced(passing, is_pair_aligned ? integer_type(t, 128) : LLVMArrayType2(t->i64, 2));
  }
}

/* How many vector registers the argument takes, if any. */
static uint64_t simd_register_count(Translator *t, const Passing *passing) {
  Homogeneous members;
  if (passing->kind == PASS_BY_POINTER)
    return 0;
  if (is_in_simd_registers(t, passing->type, &members))
    return members.count;
  return is_simd_member(passing->type) ||
         (passing->type->kind == TYPE_VECTOR && passing->kind == PASS_DIRECT);
}

/* A "pure scalable type" goes in SVE's registers, or else by its address. LLVM sees to that itself
 * for a single vector. Returns false for other types. */
static bool classify_scalable(Translator *t, Passing *passing, Registers *left) {
  Type *type = passing->type;
  ScalablePart parts[MAX_SCALABLE_PARTS];
  const unsigned count = type->kind == TYPE_OPAQUE ? 1 : find_scalable_parts(t, type, parts);
  Registers needed = {0};
  for (unsigned i = 0; i < count; i++)
    ++*(type->kind == TYPE_OPAQUE || parts[i].type->is_mask ? &needed.predicates : &needed.vectors);
  if (!count)
    return false;
  const bool is_single = !is_aggregate(type) && count == 1;
  if (!left ||
      (!is_single && (needed.vectors > left->vectors || needed.predicates > left->predicates))) {
    passing->kind = PASS_BY_POINTER;
    return true;
  }
  left->vectors -= MIN(left->vectors, needed.vectors);
  left->predicates -= MIN(left->predicates, needed.predicates);
  if (is_single && type->kind != TYPE_VECTOR)
    pass_directly(passing, 0);
  else
    pass_as_scalable(t, passing);
  return true;
}

static void classify(Translator *t, Signature *signature) {
  if (g_str_equal(t->settings->abi, "aapcs-soft"))
    signature->refusal = "the soft-float calling convention";
  if (g_strcmp0(signature->convention, "aarch64_vector_pcs") == 0)
    signature->llvm_convention = (LLVMCallConv)VECTOR_CALL;
  else if (g_strcmp0(signature->convention, "aarch64_sve_pcs") == 0)
    signature->llvm_convention = (LLVMCallConv)SVE_CALL;
  else if (g_strcmp0(signature->convention, "ms_abi") == 0)
    signature->llvm_convention = LLVMWin64CallConv;
  const bool is_microsoft =
      t->convention->variant == MICROSOFT || signature->llvm_convention == LLVMWin64CallConv;
  if (!classify_scalable(t, &signature->result,
                         &(Registers){VECTOR_REGISTERS, PREDICATE_REGISTERS}))
    classify_value(t, &signature->result, AS_RESULT);
  Registers left = {VECTOR_REGISTERS, PREDICATE_REGISTERS};
  for (unsigned i = 0; i < signature->count; i++) {
    Passing *argument = &signature->arguments[i];
    if (classify_scalable(t, argument, i < signature->named_count ? &left : NULL))
      continue;
    classify_value(t, argument, is_microsoft && signature->is_variadic ? AS_WORDS : AS_ARGUMENT);
    left.vectors -= MIN(left.vectors, simd_register_count(t, argument));
  }
}

static unsigned slot_alignment(Translator *t, const Passing *passing) {
  return passing->kind != PASS_BY_POINTER && natural_alignment(t, passing->type) >= 16 ? 16 : 8;
}

static uint64_t bytes_in_registers(Translator *t, const Passing *passing) {
  const uint64_t count = simd_register_count(t, passing);
  return count                              ? 16 * count
         : passing->kind == PASS_BY_POINTER ? 8
                                            : round_up(passing->type->size, 8);
}

static Place from_stack(Translator *t, Place list, const Passing *passing) {
  return next_in_memory(t, list_member(t, list, STACK), passing->type,
                        passing->kind == PASS_BY_POINTER, 8, slot_alignment(t, passing));
}

/* The list's offset is already past the argument. */
static Place from_registers(Translator *t, Place list, const Passing *passing) {
  Type *type = passing->type;
  const uint64_t count = simd_register_count(t, passing);
  LLVMValueRef offset = LLVMBuildSub(
      t->builder, load_as(t, list_member(t, list, count ? VR_OFFSET : GR_OFFSET), t->i32),
      int_constant(t, (int64_t)bytes_in_registers(t, passing)), "");
  const Place saved = place_at(
      type,
      byte_offset(t, load_as(t, list_member(t, list, count ? VR_TOP : GR_TOP), t->pointer), offset),
      8);
  if (passing->kind == PASS_BY_POINTER)
    return place_at(type, load_as(t, saved, t->pointer), type->alignment);
  if (count <= 1)
    return saved;
  const Place result = new_temporary(t, type);
  for (uint64_t i = 0, size = type->size / count; i < count; i++)
    copy_bytes(t, place_at_offset(t, result, i * size, type),
               place_at_offset(t, saved, 16 * i, type), size);
  return result;
}

/* Apple's callers put all of them on the stack, where the back end widens the narrow floats. */
static Place next_on_apples_stack(Translator *t, Place list, const Passing *passing) {
  Type *type = passing->type;
  if (passing->kind != PASS_DIRECT)
    return next_in_memory(t, list, type, passing->kind == PASS_BY_POINTER, 8, type->alignment);
  const Place result = new_temporary(t, type);
  (void)store_place(t, result, LLVMBuildVAArg(t->builder, list.address, value_type(t, type), ""));
  return result;
}

static Place next_argument(Translator *t, Place list, Type *type, bool is_microsoft) {
  LLVMBuilderRef builder = t->builder;
  Passing passing = {.type = type};
  is_microsoft |= t->convention->variant == MICROSOFT;
  if (!classify_scalable(t, &passing, NULL))
    classify_value(t, &passing, is_microsoft ? AS_WORDS : AS_ARGUMENT);
  if (passing.kind == PASS_NOTHING)
    return new_temporary(t, type);
  if (is_microsoft)
    return next_in_memory(t, list, type, passing.kind == PASS_BY_POINTER, 8, 8);
  if (t->convention->variant == APPLE)
    return next_on_apples_stack(t, list, &passing);

  const bool is_simd = simd_register_count(t, &passing) != 0;
  const Place cursor = list_member(t, list, is_simd ? VR_OFFSET : GR_OFFSET);
  LLVMValueRef old = load_as(t, cursor, t->i32);
  LLVMValueRef start = old;
  if (!is_simd && slot_alignment(t, &passing) == 16)
    start = LLVMBuildAnd(builder, LLVMBuildAdd(builder, old, int_constant(t, 15), ""),
                         int_constant(t, -16), "");
  LLVMValueRef end =
      LLVMBuildAdd(builder, start, int_constant(t, (int64_t)bytes_in_registers(t, &passing)), "");
  LLVMValueRef is_exhausted = LLVMBuildICmp(builder, LLVMIntSGE, old, int_constant(t, 0), "");
  (void)store_as(t, cursor, LLVMBuildSelect(builder, is_exhausted, old, end, ""));
  return choose_source(t, LLVMBuildICmp(builder, LLVMIntSLE, end, int_constant(t, 0), ""), list,
                       &passing, from_registers, from_stack);
}

#define AAPCS64(kind)                                                                              \
  {.classify = classify,                                                                           \
   .next_argument = next_argument,                                                                 \
   .attributes = " aarch64_sve_pcs aarch64_vector_pcs arm_sve_vector_bits __arm_locally_streaming" \
                 " __arm_new ms_abi preserve_all preserve_most preserve_none swiftcall ",          \
   .variant = (kind),                                                                              \
   .describe_call = describe_streaming_call,                                                       \
   .describe_function = describe_streaming_body,                                                   \
   .may_inline = may_inline_across_modes,                                                          \
   .ignores_zero_width_fields = true}

const CallingConvention aapcs64_convention = AAPCS64(STANDARD);
const CallingConvention darwin_arm64_convention = AAPCS64(APPLE);
const CallingConvention windows_arm64_convention = AAPCS64(MICROSOFT);

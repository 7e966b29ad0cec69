/* The procedure call standard for 32-bit Arm (AAPCS), with or without its VFP variant. */
#include "translate/target/target.h"

enum { SLOT = 4, LARGEST_IN_WORDS = 64 };

static bool is_vfp_member(const Type *type) {
  return (type->kind == TYPE_FLOAT && type->size >= 4) ||
         (type->kind == TYPE_VECTOR && (type->size == 8 || type->size == 16));
}

static bool is_odd_vector(const Type *type) {
  return type->kind == TYPE_VECTOR && ((type->count & (type->count - 1)) || type->size <= 4);
}

/* Without half-precision arithmetic LLVM would take these apart. */
static bool has_half_lanes(const Type *type) {
  return type->kind == TYPE_VECTOR && type->inner->kind == TYPE_FLOAT && type->inner->size == 2;
}

static LLVMTypeRef register_type(Translator *t, Type *type) {
  if (!is_odd_vector(type) && !has_half_lanes(type))
    return value_type(t, type);
  return type->size <= 4 ? t->i32 : LLVMVectorType(t->i32, (unsigned)type->size / 4);
}

static bool has_odd_vector(Translator *t, Type *type) {
  while (type->kind == TYPE_ARRAY)
    type = type->inner;
  const Record *record = type->kind == TYPE_RECORD ? ast_record(t->unit, type) : NULL;
  for (unsigned i = 0; record && i < record->field_count; i++)
    if (has_odd_vector(t, record->fields[i].type))
      return true;
  return is_odd_vector(type);
}

static bool is_left_out(Translator *t, Type *type) {
  return type->kind == TYPE_RECORD && (type->size == 0 || is_empty_record(t, type));
}

static unsigned slot_alignment(Translator *t, Type *type) {
  return CLAMP(natural_alignment(t, type), 4U, 8U);
}

static bool pass_in_vfp_registers(Translator *t, Passing *passing) {
  Homogeneous members;
  if (!is_homogeneous(t, passing->type, is_vfp_member, &members) || members.count > 4)
    return false;
  pass_coerced(passing, LLVMArrayType2(register_type(t, members.base), members.count));
  /* The standard has no vectors of three lanes. Clang leaves those to LLVM, which takes them one by
   * one, so that some may get registers while the rest go on the stack. */
  if (!has_half_lanes(members.base) && has_odd_vector(t, passing->type))
    passing->llvm_type = members_type(t, passing->type);
  if (slot_alignment(t, passing->type) > members.base->alignment)
    passing->alignment = 8;
  return true;
}

static void classify_argument(Translator *t, Passing *passing, bool has_vfp) {
  Type *type = passing->type;
  const unsigned alignment = slot_alignment(t, type);
  if (is_odd_vector(type) || has_half_lanes(type)) {
    if (type->size > 16 && is_odd_vector(type))
      passing->kind = PASS_BY_POINTER;
    else
      pass_coerced(passing, register_type(t, type));
  } else if (!is_composite(type) && type->bits <= 64) {
    pass_directly(passing, 32);
  } else if (is_left_out(t, type)) {
    passing->kind = PASS_NOTHING;
  } else if (has_vfp && pass_in_vfp_registers(t, passing)) {
    return;
  } else if (type->size > LARGEST_IN_WORDS || !is_composite(type)) {
    pass_on_stack(passing, alignment);
  } else {
    pass_coerced(passing, LLVMArrayType2(integer_type(t, UINT64_C(8) * alignment),
                                         round_up(type->size, alignment) / alignment));
  }
}

static void classify_result(Translator *t, Passing *passing, bool has_vfp) {
  Type *type = passing->type;
  if (has_half_lanes(type) && type->size <= 16)
    pass_coerced(passing, register_type(t, type));
  else if (!is_composite(type) && type->size <= 16 && type->bits <= 64)
    pass_directly(passing, 32);
  else if (is_left_out(t, type))
    passing->kind = PASS_NOTHING;
  else if (has_vfp && pass_in_vfp_registers(t, passing))
    return;
  else if (type->size <= 4)
    pass_coerced(passing, integer_type(t, type->size == 3 ? 32 : 8 * type->size));
  else
    passing->kind = PASS_BY_POINTER;
}

static void classify(Translator *t, Signature *signature) {
  /* LLVM takes the variant from the triple. */
  const bool is_hard = g_str_has_suffix(t->settings->triple, "hf");
  if (is_hard != g_str_equal(t->settings->float_abi, "hard"))
    signature->refusal = "a -mfloat-abi that differs from the triple's";
  bool has_vfp = is_hard && !signature->is_variadic;
  if (signature->convention && g_str_has_prefix(signature->convention, "aapcs")) {
    has_vfp = g_str_equal(signature->convention, "aapcs-vfp") && !signature->is_variadic;
    signature->llvm_convention = has_vfp ? LLVMARMAAPCSVFPCallConv : LLVMARMAAPCSCallConv;
  }
  classify_result(t, &signature->result, has_vfp);
  for (unsigned i = 0; i < signature->count; i++)
    classify_argument(t, &signature->arguments[i], has_vfp);
}

static Place next_argument(Translator *t, Place list, Type *type, bool is_microsoft) {
  (void)is_microsoft;
  if (is_left_out(t, type))
    return new_temporary(t, type);
  return next_in_memory(t, list, type, is_odd_vector(type) && type->size > 16, SLOT,
                        slot_alignment(t, type));
}

static void describe_module(Translator *t) {
  add_module_flag(t, MERGE_MUST_AGREE, "min_enum_size", t->settings->enum_size);
}

/* A handler cannot trust the stack to be aligned as the standard wants. */
static void describe_function(Translator *t, LLVMValueRef function, const Decl *decl) {
  const Attribute *handler = find_attribute(decl, "interrupt");
  if (!handler)
    return;
  add_text_attribute(t, function, "interrupt", handler->text);
  add_attribute(t, function, LLVMAttributeFunctionIndex, "alignstack", 8);
}

const CallingConvention aapcs_convention = {.classify = classify,
                                            .next_argument = next_argument,
                                            .attributes = " interrupt pcs ",
                                            .describe_function = describe_function,
                                            .ignores_zero_width_fields = true,
                                            .describe_module = describe_module};

/* The LLVM type of a C value, and of a C object. An object's LLVM type always has its C size. */
#include "translate/target/target.h"

TypeTranslation *type_translation(Translator *t, Type *type) {
  if (!type->translation)
    type->translation = NEW(t, TypeTranslation, 1);
  return type->translation;
}

Type *without_atomic(Type *type) {
  return type->kind == TYPE_ATOMIC ? type->inner : type;
}

bool has_lanes(const Type *type) {
  return type->kind == TYPE_VECTOR || type->kind == TYPE_SCALABLE;
}

Type *scalar_of(Type *type) {
  type = without_atomic(type);
  return has_lanes(type) ? type->inner : type;
}

bool is_aggregate(Type *type) {
  const TypeKind kind = without_atomic(type)->kind;
  return kind == TYPE_RECORD || kind == TYPE_ARRAY || kind == TYPE_VLA;
}

LLVMTypeRef integer_type(Translator *t, uint64_t bits) {
  return LLVMIntTypeInContext(t->context, (unsigned)bits);
}

LLVMValueRef size_constant(Translator *t, uint64_t number) {
  return LLVMConstInt(t->size_type, number, false);
}

LLVMValueRef int_constant(Translator *t, int64_t number) {
  return LLVMConstInt(t->i32, (uint64_t)number, true);
}

static LLVMTypeRef float_type(const Translator *t, FloatFormat format) {
  static LLVMTypeRef (*const makers[])(LLVMContextRef) = {[FLOAT_HALF] = LLVMHalfTypeInContext,
                                                          [FLOAT_BFLOAT] = LLVMBFloatTypeInContext,
                                                          [FLOAT_SINGLE] = LLVMFloatTypeInContext,
                                                          [FLOAT_DOUBLE] = LLVMDoubleTypeInContext,
                                                          [FLOAT_X87] = LLVMX86FP80TypeInContext,
                                                          [FLOAT_QUAD] = LLVMFP128TypeInContext,
                                                          [FLOAT_DOUBLE_DOUBLE] =
                                                              LLVMPPCFP128TypeInContext};
  return makers[format](t->context);
}

static LLVMTypeRef target_type(Translator *t, Type *type) {
  const char *name = ast_type_name(t->unit, type);
  LLVMTypeRef result = type->kind == TYPE_OPAQUE && t->dialect->opaque_type
                           ? t->dialect->opaque_type(t, name)
                           : NULL;
  if (result)
    return result;
  /* That is the type of an expression which Clang has dropped, and which has its own error. */
  if (!g_str_equal(name, "<dependent type>") || !ast_has_errors(t->unit))
    error_at(t, t->location, "billow does not support the type '%s'", name);
  return t->i8;
}

static LLVMTypeRef make_value_type(Translator *t, Type *type) {
  switch (type->kind) {
  case TYPE_VOID:
    return LLVMVoidTypeInContext(t->context);
  case TYPE_BOOL:
    return t->i1;
  case TYPE_INTEGER:
    return integer_type(t, type->bits);
  case TYPE_FLOAT:
    t->float_formats |= 1U << type->format;
    return float_type(t, type->format);
  case TYPE_POINTER:
    return LLVMPointerTypeInContext(t->context, type->inner->address_space);
  case TYPE_COMPLEX: {
    LLVMTypeRef parts[] = {value_type(t, type->inner), value_type(t, type->inner)};
    return LLVMStructTypeInContext(t->context, parts, 2, false);
  }
  case TYPE_VECTOR:
    return LLVMVectorType(value_type(t, type->inner), (unsigned)type->count);
  case TYPE_SCALABLE:
    return scalable_type(t, type);
  case TYPE_ATOMIC:
    return value_type(t, type->inner);
  case TYPE_OPAQUE:
  case TYPE_UNSUPPORTED:
    return target_type(t, type);
  default:
    return memory_type(t, type);
  }
}

LLVMTypeRef value_type(Translator *t, Type *type) {
  TypeTranslation *translation = type_translation(t, type->canonical);
  if (!translation->value)
    translation->value = make_value_type(t, type->canonical);
  return translation->value;
}

static LLVMTypeRef make_memory_type(Translator *t, Type *type) {
  switch (type->kind) {
  case TYPE_VOID:
  case TYPE_FUNCTION:
    return t->i8;
  case TYPE_ARRAY:
    return LLVMArrayType2(memory_type(t, type->inner), type->count);
  case TYPE_VLA:
  case TYPE_ATOMIC:
    return memory_type(t, type->inner);
  case TYPE_SCALABLE:
    return value_type(t, type);
  case TYPE_RECORD:
    lay_out_record(t, type, type->translation);
    return type->translation->memory;
  default:
    if (scalar_of(type)->kind == TYPE_BOOL || type->kind == TYPE_INTEGER)
      return integer_type(t, 8 * type->size);
    return value_type(t, type);
  }
}

LLVMTypeRef memory_type(Translator *t, Type *type) {
  if (!type->is_complete && type->kind != TYPE_ARRAY &&
      (type->kind != TYPE_UNSUPPORTED || type->is_enum))
    return t->i8;
  type = type->canonical;
  TypeTranslation *translation = type_translation(t, type);
  if (translation->memory)
    return translation->memory;
  LLVMTypeRef result = make_memory_type(t, type);
  /* A wide _BitInt or a padded _Atomic has no LLVM type of the right size. A pointer that is a
   * reference to something outside memory has no real size. */
  if (type->size && type->kind != TYPE_POINTER && !type->is_variably_modified &&
      LLVMABISizeOfType(t->layout, result) != type->size)
    result = LLVMArrayType2(t->i8, type->size);
  return translation->memory = result;
}

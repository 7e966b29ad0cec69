/* Debug information for types. */
#include "translate/debug/debug.h"
#include "translate/llvm/gaps.h"
#include "translate/target/target.h"

/* From the DWARF standard; LLVM-C has no names for them. */
enum {
  TAG_STRUCTURE = 0x13,
  TAG_UNION = 0x17,
  TAG_CONST = 0x26,
  TAG_VOLATILE = 0x35,
  TAG_RESTRICT = 0x37,
  TAG_ATOMIC = 0x47,
  ENCODING_BOOLEAN = 2,
  ENCODING_COMPLEX_FLOAT = 3,
  ENCODING_FLOAT = 4,
  ENCODING_SIGNED = 5,
  ENCODING_SIGNED_CHAR = 6,
  ENCODING_UNSIGNED = 7,
  ENCODING_UNSIGNED_CHAR = 8,
  ENCODING_COMPLEX_INTEGER = 0x80
};

static LLVMMetadataRef basic_type(Translator *t, const Type *type, const char *name) {
  unsigned encoding = type->is_signed ? ENCODING_SIGNED : ENCODING_UNSIGNED;
  if (type->kind == TYPE_BOOL)
    encoding = ENCODING_BOOLEAN;
  else if (type->kind == TYPE_FLOAT)
    encoding = ENCODING_FLOAT;
  else if (type->kind == TYPE_COMPLEX)
    encoding = type->inner->kind == TYPE_FLOAT ? ENCODING_COMPLEX_FLOAT : ENCODING_COMPLEX_INTEGER;
  else if (type->size == 1)
    encoding = type->is_signed ? ENCODING_SIGNED_CHAR : ENCODING_UNSIGNED_CHAR;
  return LLVMDIBuilderCreateBasicType(t->debug->builder, name, strlen(name), 8 * type->size,
                                      encoding, LLVMDIFlagZero);
}

static LLVMMetadataRef enum_type(Translator *t, const Type *type) {
  const char *tag;
  g_autoptr(GArray) enumerators = ast_enumerators(t->unit, type, &tag);
  g_autofree LLVMMetadataRef *items = g_new(LLVMMetadataRef, enumerators->len + 1);
  for (unsigned i = 0; i < enumerators->len; i++) {
    const Enumerator *enumerator = &g_array_index(enumerators, Enumerator, i);
    const uint64_t mask =
        type->is_signed || type->bits >= 64 ? UINT64_MAX : (UINT64_C(1) << type->bits) - 1;
    items[i] = LLVMDIBuilderCreateEnumerator(
        t->debug->builder, enumerator->name, strlen(enumerator->name),
        (int64_t)((uint64_t)enumerator->value & mask), !type->is_signed);
  }
  return LLVMDIBuilderCreateEnumerationType(
      t->debug->builder, NULL, tag, strlen(tag), NULL, 0, 8 * type->size, 0, items,
      enumerators->len, basic_type(t, type, type->is_signed ? "int" : "unsigned int"));
}

static LLVMMetadataRef array_type(Translator *t, Type *type) {
  const bool has_count = type->is_complete && type->kind != TYPE_VLA;
  LLVMMetadataRef length = type->kind == TYPE_VLA ? bound_variable(t, type) : NULL;
  LLVMMetadataRef range = length ? counted_range(t->context, length)
                                 : LLVMDIBuilderGetOrCreateSubrange(
                                       t->debug->builder, 0, has_count ? (int64_t)type->count : -1);
  if (type->kind == TYPE_VECTOR && type->inner->kind == TYPE_BOOL)
    return basic_type(t, type, "bool vector");
  return (type->kind == TYPE_VECTOR ? LLVMDIBuilderCreateVectorType : LLVMDIBuilderCreateArrayType)(
      t->debug->builder, 8 * type->size, 0, debug_type(t, type->inner), &range, 1);
}

/* Its last index is computed from a register. A mask is shown as its bytes, and a tuple as one
 * vector. */
static LLVMMetadataRef scalable_vector_type(Translator *t, const Type *type) {
  enum { CONSTU = 0x10, DIV = 0x1b, MINUS = 0x1c, MUL = 0x1e, PLUS_UCONST = 0x23, BREGX = 0x92 };
  LLVMDIBuilderRef builder = t->debug->builder;
  const uint64_t lanes = type->scaled_lanes * MAX(type->tuple_count, 1U);
  const uint64_t divisor = t->dialect->length_unit * (type->is_mask ? 8 : 1);
  uint64_t steps[] = {BREGX,       t->dialect->length_register,
                      0,           CONSTU,
                      lanes,       MUL,
                      PLUS_UCONST, divisor - 1,
                      CONSTU,      divisor,
                      DIV,         CONSTU,
                      1,           MINUS};
  LLVMMetadataRef range =
      range_up_to(t->context, LLVMDIBuilderCreateExpression(builder, steps, G_N_ELEMENTS(steps)));
  LLVMMetadataRef lane = type->is_mask ? basic_type(t, &(Type){.size = 1}, "unsigned char")
                                       : debug_type(t, type->inner);
  return LLVMDIBuilderCreateVectorType(builder, 0, 0, lane, &range, 1);
}

static LLVMMetadataRef function_type(Translator *t, Type *type) {
  const Prototype *prototype = &type->prototype;
  g_autoptr(GPtrArray) types = g_ptr_array_new();
  g_ptr_array_add(types, debug_type(t, type->inner));
  for (unsigned i = 0; i < prototype->parameter_count; i++)
    g_ptr_array_add(types, debug_type(t, prototype->parameters[i]));
  if (prototype->is_variadic)
    g_ptr_array_add(types, NULL);
  return LLVMDIBuilderCreateSubroutineType(t->debug->builder, NULL, (LLVMMetadataRef *)types->pdata,
                                           types->len, LLVMDIFlagZero);
}

static LLVMMetadataRef member(Translator *t, LLVMMetadataRef scope, Type *record, unsigned index) {
  const Field *field = &ast_record(t->unit, record)->fields[index];
  const Position position = ast_debug_position(t->unit, field->location);
  LLVMMetadataRef file = debug_file(t, position.file);
  LLVMMetadataRef type = debug_type(t, field->type);
  if (field->is_bit_field)
    return LLVMDIBuilderCreateBitFieldMemberType(
        t->debug->builder, scope, field->name, strlen(field->name), file, position.line,
        field->bit_width, field->bit_offset, 8 * field_layout(t, record, index)->bit_field.offset,
        LLVMDIFlagZero, type);
  return LLVMDIBuilderCreateMemberType(t->debug->builder, scope, field->name, strlen(field->name),
                                       file, position.line, 8 * field->type->size, 0,
                                       field->bit_offset, LLVMDIFlagZero, type);
}

/* A member may point back to its record, so a placeholder stands for it until it is complete. */
static LLVMMetadataRef record_type(Translator *t, Type *type) {
  LLVMDIBuilderRef builder = t->debug->builder;
  const Record *record = ast_record(t->unit, type);
  const Position position = ast_debug_position(t->unit, record->location);
  LLVMMetadataRef file = debug_file(t, position.file);
  const unsigned tag = record->is_union ? TAG_UNION : TAG_STRUCTURE;
  const char *name = record->name;
  if (!type->is_complete)
    return LLVMDIBuilderCreateForwardDecl(builder, tag, name, strlen(name), NULL, file,
                                          position.line, 0, 0, 0, "", 0);
  LLVMMetadataRef placeholder = LLVMDIBuilderCreateReplaceableCompositeType(
      builder, tag, name, strlen(name), NULL, file, position.line, 0, 8 * type->size, 0,
      LLVMDIFlagZero, "", 0);
  type->translation->debug_type = LLVMMetadataAsValue(t->context, placeholder);
  g_autoptr(GPtrArray) members = g_ptr_array_new();
  for (unsigned i = 0; i < record->field_count; i++)
    if (!is_padding_field(&record->fields[i]))
      g_ptr_array_add(members, member(t, placeholder, type, i));
  LLVMMetadataRef *items = (LLVMMetadataRef *)members->pdata;
  LLVMMetadataRef complete =
      record->is_union
          ? LLVMDIBuilderCreateUnionType(builder, NULL, name, strlen(name), file, position.line,
                                         8 * type->size, 0, LLVMDIFlagZero, items, members->len, 0,
                                         "", 0)
          : LLVMDIBuilderCreateStructType(builder, NULL, name, strlen(name), file, position.line,
                                          8 * type->size, 0, LLVMDIFlagZero, NULL, items,
                                          members->len, 0, NULL, "", 0);
  LLVMMetadataReplaceAllUsesWith(placeholder, complete);
  return complete;
}

static LLVMMetadataRef unqualified_type(Translator *t, Type *type) {
  LLVMDIBuilderRef builder = t->debug->builder;
  switch (type->kind) {
  case TYPE_VOID:
    return NULL;
  case TYPE_POINTER:
    return LLVMDIBuilderCreatePointerType(builder, debug_type(t, type->inner), 8 * type->size, 0, 0,
                                          "", 0);
  case TYPE_ARRAY:
  case TYPE_VLA:
  case TYPE_VECTOR:
    return array_type(t, type);
  case TYPE_SCALABLE:
    return scalable_vector_type(t, type);
  case TYPE_RECORD:
    return type == type->canonical ? record_type(t, type) : debug_type(t, type->canonical);
  case TYPE_ATOMIC:
    return LLVMDIBuilderCreateQualifiedType(builder, TAG_ATOMIC, debug_type(t, type->inner));
  case TYPE_FUNCTION:
    return function_type(t, type);
  default:
    return type->is_enum ? enum_type(t, type)
                         : basic_type(t, type, ast_type_name(t->unit, type->canonical));
  }
}

static LLVMMetadataRef make_debug_type(Translator *t, Type *type) {
  LLVMDIBuilderRef builder = t->debug->builder;
  const Decl *name = ast_typedef(t->unit, type);
  LLVMMetadataRef result;
  check_attributes(t, type->attributes, NULL, t->location);
  if (name && !attribute_named(type->attributes, "nodebug")) {
    const Position position = ast_debug_position(t->unit, name->location);
    result = LLVMDIBuilderCreateTypedef(builder, debug_type(t, name->type), name->name,
                                        strlen(name->name), debug_file(t, position.file),
                                        position.line, NULL, 0);
  } else {
    result = unqualified_type(t, type);
  }
  /* An array's qualifiers are its elements'. */
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_VLA)
    return result;
  if (type->is_restrict && !(name && name->type->is_restrict))
    result = LLVMDIBuilderCreateQualifiedType(builder, TAG_RESTRICT, result);
  if (type->is_volatile && !(name && name->type->is_volatile))
    result = LLVMDIBuilderCreateQualifiedType(builder, TAG_VOLATILE, result);
  if (type->is_const && !(name && name->type->is_const))
    result = LLVMDIBuilderCreateQualifiedType(builder, TAG_CONST, result);
  return result;
}

/* The cache holds each node as a value, which follows it when a placeholder is replaced. */
LLVMMetadataRef debug_type(Translator *t, Type *type) {
  /* Its lengths are variables of the current function. */
  if (type->is_variably_modified)
    return make_debug_type(t, type);
  TypeTranslation *translation = type_translation(t, type);
  if (!translation->debug_type) {
    LLVMMetadataRef made = make_debug_type(t, type);
    translation->debug_type = made ? LLVMMetadataAsValue(t->context, made) : NULL;
  }
  return translation->debug_type ? LLVMValueAsMetadata(translation->debug_type) : NULL;
}

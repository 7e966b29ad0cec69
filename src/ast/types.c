/* Reads types. Sizes and offsets are always Clang's: nothing here computes a layout. */
#include "ast/unit.h"

static TypeKind derived_kind(CXType canonical) {
  switch (canonical.kind) {
  case CXType_Void:
    return TYPE_VOID;
  case CXType_Pointer:
  case CXType_NullPtr:
    return TYPE_POINTER;
  case CXType_Complex:
    return TYPE_COMPLEX;
  case CXType_Vector:
  case CXType_ExtVector:
    return TYPE_VECTOR;
  case CXType_ConstantArray:
  case CXType_IncompleteArray:
    return TYPE_ARRAY;
  case CXType_VariableArray:
    return TYPE_VLA;
  case CXType_Record:
    return TYPE_RECORD;
  case CXType_Atomic:
    return TYPE_ATOMIC;
  case CXType_FunctionProto:
  case CXType_FunctionNoProto:
    return TYPE_FUNCTION;
  default:
    return TYPE_UNSUPPORTED;
  }
}

static FloatFormat float_format(unsigned precision) {
  switch (precision) {
  case 8:
    return FLOAT_BFLOAT;
  case 11:
    return FLOAT_HALF;
  case 24:
    return FLOAT_SINGLE;
  case 53:
    return FLOAT_DOUBLE;
  case 64:
    return FLOAT_X87;
  case 113:
    return FLOAT_QUAD;
  default:
    return FLOAT_DOUBLE_DOUBLE; /* whose precision varies */
  }
}

/* Of a record or an enumeration: its definition, if it has one. */
static CXCursor tag_declaration(CXType canonical) {
  const CXCursor declaration = clang_getTypeDeclaration(canonical);
  const CXCursor definition = clang_getCursorDefinition(declaration);
  return clang_Cursor_isNull(definition) ? declaration : definition;
}

static bool may_alias(const Unit *unit, Handle written, CXType canonical) {
  if ((canonical.kind == CXType_Record || canonical.kind == CXType_Enum) &&
      has_own_attribute(tag_declaration(canonical), "may_alias"))
    return true;
  for (Handle name; (name = bridge_typedef(written));) {
    const CXCursor declaration = declaration_cursor(unit, name);
    if (has_own_attribute(declaration, "may_alias"))
      return true;
    written = clang_getTypedefDeclUnderlyingType(declaration).data[0];
  }
  return false;
}

static const Attribute *type_attributes(Unit *unit, Handle written, Handle tag) {
  if (tag) {
    GArray *list = g_array_new(false, false, sizeof(Attribute));
    append_attribute(unit, list, tag);
    return finish_attributes(unit, list);
  }
  const Handle name = bridge_typedef(written);
  return name ? declaration_attributes(unit, name) : NULL;
}

static void read_prototype(Unit *unit, Type *type, CXType canonical) {
  Prototype *prototype = &type->prototype;
  prototype->has_prototype = canonical.kind == CXType_FunctionProto;
  prototype->is_variadic = prototype->has_prototype && clang_isFunctionTypeVariadic(canonical);
  prototype->parameter_count = (unsigned)clang_getNumArgTypes(canonical);
  prototype->parameters = ARENA_NEW(&unit->memory, Type *, prototype->parameter_count);
  for (unsigned i = 0; i < prototype->parameter_count; i++)
    prototype->parameters[i] = ast_type(unit, clang_getArgType(canonical, i).data[0]);
}

static void read_layout(Unit *unit, Type *type, CXType canonical) {
  const long long size = clang_Type_getSizeOf(canonical);
  const long long alignment = clang_Type_getAlignOf(type_cursor(unit, type->handle));
  type->is_complete = size >= 0 || type->kind == TYPE_VLA || type->kind == TYPE_OPAQUE ||
                      type->kind == TYPE_SCALABLE;
  type->size = size > 0 ? (uint64_t)size : 0;
  if (alignment > 0)
    type->alignment = (unsigned)alignment;
  if (canonical.kind == CXType_ConstantArray || type->kind == TYPE_VECTOR)
    type->count = (uint64_t)clang_getNumElements(canonical);
}

/* Arm's __mfp8 has no arithmetic. Alone it is a vector of one byte, and in a vector it is a byte.
 */
static void read_mfp8(Unit *unit, Type *type) {
  Type *byte = ARENA_NEW(&unit->memory, Type, 1);
  *byte = (Type){.kind = TYPE_INTEGER, .bits = 8, .size = 1, .alignment = 1, .is_complete = true};
  byte->canonical = byte;
  byte->handle = type->handle;
  type->kind = TYPE_VECTOR;
  type->inner = byte;
}

static Type *read_type(Unit *unit, Handle handle) {
  Type *type = ARENA_NEW(&unit->memory, Type, 1);
  g_hash_table_insert(unit->types, (gpointer)handle, type);

  const CXType canonical = clang_getCanonicalType(type_cursor(unit, handle));
  *type = (Type){.kind = derived_kind(canonical), .handle = handle, .alignment = 1};
  const TypeFacts facts = bridge_type(unit->bridge, type);
  if (type->kind == TYPE_FLOAT)
    type->format = float_format(facts.precision);
  type->attributes = type_attributes(unit, handle, facts.tag);
  type->may_alias = may_alias(unit, handle, canonical);
  type->is_const = clang_isConstQualifiedType(canonical);
  type->is_volatile = clang_isVolatileQualifiedType(canonical);
  type->is_restrict = clang_isRestrictQualifiedType(canonical);
  type->is_enum = canonical.kind == CXType_Enum;
  type->inner = ast_type(unit, facts.inner);
  if ((type->kind == TYPE_VECTOR || type->kind == TYPE_SCALABLE) &&
      type->inner->kind == TYPE_VECTOR)
    type->inner = type->inner->inner;
  if (facts.is_mfp8)
    read_mfp8(unit, type);

  /* libclang crashes when asked for the size of a builtin function's type. */
  if (type->kind == TYPE_FUNCTION)
    read_prototype(unit, type, canonical);
  else if (type->kind != TYPE_UNSUPPORTED)
    read_layout(unit, type, canonical);
  if (facts.is_mfp8)
    type->count = 1;

  type->canonical = ast_type(unit, clang_getUnqualifiedType(canonical).data[0]);
  if (type->is_enum)
    type->underlying =
        ast_type(unit, clang_getEnumDeclIntegerType(tag_declaration(canonical)).data[0]);
  type->promoted = ast_type(unit, facts.promoted);
  return type;
}

Type *ast_type(Unit *unit, Handle handle) {
  /* The low bits of a handle are its qualifiers. */
  const uintptr_t bits = (uintptr_t)handle;
  Type **recent = &unit->recent_types[(bits ^ bits >> 4) % RECENT_TYPES];
  if (!handle || (*recent && (*recent)->handle == handle))
    return handle ? *recent : NULL;
  Type *known = g_hash_table_lookup(unit->types, handle);
  return *recent = known ? known : read_type(unit, handle);
}

Type *ast_int_type(Unit *unit) {
  return ast_type(unit, bridge_int_type(unit->bridge));
}

static enum CXVisitorResult collect_field(CXCursor field, CXClientData fields) {
  g_array_append_val((GArray *)fields, field);
  return CXVisit_Continue;
}

static Field read_field(Unit *unit, CXCursor cursor) {
  const Handle handle = declaration_handle(cursor);
  const bool is_bit_field = clang_Cursor_isBitField(cursor);
  return (Field){.name = bridge_name(handle),
                 .type = ast_type(unit, clang_getCursorType(cursor).data[0]),
                 .location = cursor_location(cursor),
                 .bit_offset = bridge_field_offset(unit->bridge, handle),
                 .bit_width = is_bit_field ? (unsigned)clang_getFieldDeclBitWidth(cursor) : 0,
                 .is_bit_field = is_bit_field,
                 .handle = handle,
                 .attributes = declaration_attributes(unit, handle)};
}

const Record *ast_record(Unit *unit, Type *type) {
  type = type->canonical;
  if (type->record)
    return type->record;
  Record *record = type->record = ARENA_NEW(&unit->memory, Record, 1);
  const CXType canonical = clang_getCanonicalType(type_cursor(unit, type->handle));
  const CXCursor declaration = tag_declaration(canonical);
  record->name = bridge_name(declaration_handle(declaration));
  record->location = cursor_location(declaration);
  record->is_union = clang_getCursorKind(declaration) == CXCursor_UnionDecl;
  if (!type->is_complete)
    return record;
  record->is_transparent = has_own_attribute(declaration, "transparent_union");
  record->attributes = declaration_attributes(unit, declaration_handle(declaration));
  bridge_record(unit->bridge, declaration_handle(declaration), record);

  g_autoptr(GArray) cursors = g_array_new(false, false, sizeof(CXCursor));
  clang_Type_visitFields(canonical, collect_field, cursors);
  record->field_count = cursors->len;
  record->fields = ARENA_NEW(&unit->memory, Field, cursors->len);
  for (unsigned i = 0; i < cursors->len; i++)
    record->fields[i] = read_field(unit, g_array_index(cursors, CXCursor, i));
  return record;
}

const char *ast_type_name(Unit *unit, const Type *type) {
  return intern_string(clang_getTypeSpelling(type_cursor(unit, type->handle)));
}

Decl *ast_typedef(Unit *unit, const Type *type) {
  return ast_declaration(unit, bridge_typedef(type->handle));
}

static enum CXChildVisitResult collect_enumerator(CXCursor cursor, CXCursor parent,
                                                  CXClientData enumerators) {
  (void)parent;
  if (cursor.kind == CXCursor_EnumConstantDecl) {
    const Enumerator enumerator = {intern_string(clang_getCursorSpelling(cursor)),
                                   clang_getEnumConstantDeclValue(cursor)};
    g_array_append_val((GArray *)enumerators, enumerator);
  }
  return CXChildVisit_Continue;
}

GArray *ast_enumerators(Unit *unit, const Type *type, const char **tag) {
  const CXCursor declaration = clang_getTypeDeclaration(type_cursor(unit, type->canonical->handle));
  *tag = bridge_name(declaration_handle(declaration));
  GArray *enumerators = g_array_new(false, false, sizeof(Enumerator));
  clang_visitChildren(clang_getCursorDefinition(declaration), collect_enumerator, enumerators);
  return enumerators;
}

/* Type-based alias information, in LLVM's struct-path form. */
#include "translate/translator.h"

static LLVMMetadataRef text_item(Translator *t, const char *text) {
  return LLVMMDStringInContext2(t->context, text, strlen(text));
}

static LLVMMetadataRef offset_item(Translator *t, uint64_t offset) {
  return LLVMValueAsMetadata(LLVMConstInt(t->i64, offset, false));
}

static LLVMMetadataRef scalar_descriptor(Translator *t, const char *name, LLVMMetadataRef parent) {
  LLVMMetadataRef items[] = {text_item(t, name), parent, offset_item(t, 0)};
  return LLVMMDNodeInContext2(t->context, items, 3);
}

/* The root is not Clang's, whose descriptors differ: linked together, the two then may alias. */
static LLVMMetadataRef char_descriptor(Translator *t) {
  if (!t->alias_char) {
    LLVMMetadataRef name = text_item(t, "billow TBAA");
    t->alias_char = scalar_descriptor(t, "char", LLVMMDNodeInContext2(t->context, &name, 1));
  }
  return t->alias_char;
}

static LLVMMetadataRef descriptor(Translator *t, Type *type);

static LLVMMetadataRef struct_descriptor(Translator *t, const Record *record) {
  g_autoptr(GPtrArray) items = g_ptr_array_new();
  g_ptr_array_add(items, text_item(t, record->name));
  for (unsigned i = 0; i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    if (field->is_bit_field || field->type->size == 0)
      continue;
    g_ptr_array_add(items, descriptor(t, field->type));
    g_ptr_array_add(items, offset_item(t, field->bit_offset / 8));
  }
  if (items->len == 1)
    return char_descriptor(t);
  return LLVMMDNodeInContext2(t->context, (LLVMMetadataRef *)items->pdata, items->len);
}

static LLVMMetadataRef make_descriptor(Translator *t, Type *type) {
  if (type->kind == TYPE_POINTER)
    return scalar_descriptor(t, "any pointer", char_descriptor(t));
  if (type->kind == TYPE_RECORD && !ast_record(t->unit, type)->is_union)
    return struct_descriptor(t, ast_record(t->unit, type));
  if (type->is_enum || (type->kind != TYPE_FLOAT && type->kind != TYPE_BOOL &&
                        (type->kind != TYPE_INTEGER || type->size == 1)))
    return char_descriptor(t);
  /* A type and its unsigned form may alias. */
  const char *name = ast_type_name(t->unit, type);
  if (g_str_has_prefix(name, "unsigned "))
    name += strlen("unsigned ");
  return scalar_descriptor(t, name, char_descriptor(t));
}

static LLVMMetadataRef descriptor(Translator *t, Type *type) {
  if (type->may_alias)
    return char_descriptor(t);
  TypeTranslation *translation = type_translation(t, type->canonical);
  if (!translation->alias_descriptor)
    translation->alias_descriptor = make_descriptor(t, type->canonical);
  return translation->alias_descriptor;
}

void add_alias_tag(Translator *t, LLVMValueRef access, Place place) {
  if (!t->settings->speed_level || !t->settings->strict_aliasing)
    return;
  LLVMMetadataRef accessed = place.may_alias ? char_descriptor(t) : descriptor(t, place.type);
  const bool has_path = place.enclosing && !place.may_alias;
  LLVMMetadataRef items[] = {has_path ? descriptor(t, place.enclosing) : accessed, accessed,
                             offset_item(t, has_path ? place.offset : 0)};
  LLVMSetMetadata(access, LLVMGetMDKindIDInContext(t->context, "tbaa", 4),
                  LLVMMetadataAsValue(t->context, LLVMMDNodeInContext2(t->context, items, 3)));
}

/* -ftrivial-auto-var-init: what an automatic object holds before the program gives it a value. */
#include "translate/translator.h"

/* All ones make a NaN of any float. */
enum { FLOAT_BYTE = 0xff };

/* Repeated, it makes an address that cannot be mapped. */
static unsigned char usual_byte(const Translator *t) {
  if (t->settings->hardening.prefill == PREFILL_ZEROS)
    return 0;
  return LLVMGetIntTypeWidth(t->size_type) < 64 ? 0xff : 0xaa;
}

/* Sets their bytes, unless those are NULL. A union is taken for its largest member. */
static bool find_floats(Translator *t, Type *type, unsigned char *bytes) {
  type = without_atomic(type);
  if (type->kind == TYPE_FLOAT && bytes)
    memset(bytes, FLOAT_BYTE, LLVMStoreSizeOfType(t->layout, value_type(t, type)));
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR || type->kind == TYPE_COMPLEX) {
    const uint64_t count = type->kind == TYPE_COMPLEX ? 2 : type->count;
    const bool has_floats = count && find_floats(t, type->inner, bytes);
    for (uint64_t i = 1; has_floats && bytes && i < count; i++)
      memcpy(bytes + i * type->inner->size, bytes, type->inner->size);
    return has_floats;
  }
  const Record *record = type->kind == TYPE_RECORD ? ast_record(t->unit, type) : NULL;
  bool has_floats = type->kind == TYPE_FLOAT;
  for (unsigned i = 0; record && i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    if (record->is_union && field->type->size == type->size)
      return find_floats(t, field->type, bytes);
    if (!record->is_union)
      has_floats |= find_floats(t, field->type, bytes ? bytes + field->bit_offset / 8 : NULL);
  }
  return has_floats;
}

static void copy_to_each(Translator *t, Place array, Place model) {
  LLVMValueRef end = byte_offset(t, array.address, size_of(t, array.type));
  LLVMBasicBlockRef from[] = {LLVMGetInsertBlock(t->builder), new_block(t, "prefill")};
  LLVMBasicBlockRef test = new_block(t, "prefilling");
  LLVMBasicBlockRef done = new_block(t, "prefilled");
  start_block(t, test);
  LLVMValueRef cursor = LLVMBuildPhi(t->builder, LLVMTypeOf(end), "");
  LLVMBuildCondBr(t->builder, LLVMBuildICmp(t->builder, LLVMIntEQ, cursor, end, ""), done, from[1]);
  end_block(t);
  start_block(t, from[1]);
  copy_place(t, place_at(model.type, cursor, 1), model);
  LLVMValueRef next[] = {array.address, byte_offset(t, cursor, size_of(t, model.type))};
  LLVMAddIncoming(cursor, next, from, 2);
  branch_to(t, test);
  start_block(t, done);
}

static void fill_with_floats(Translator *t, Place place, Type *element) {
  const uint64_t size = element->size;
  g_autofree unsigned char *bytes = memset(g_malloc(size), usual_byte(t), size);
  (void)find_floats(t, element, bytes);
  if (memcmp(bytes, bytes + 1, size - 1) == 0) {
    fill_bytes(t, place, LLVMConstInt(t->i8, bytes[0], false), size_of(t, place.type));
    return;
  }
  LLVMValueRef contents = LLVMConstStringInContext2(t->context, (const char *)bytes, size, true);
  const Place model = place_at(element, anonymous_global(t, element, contents, 1, true), 1);
  (element == place.type ? copy_place : copy_to_each)(t, place, model);
}

void prefill_variable(Translator *t, Place place) {
  const Prefill prefill = t->settings->hardening.prefill;
  if (prefill == PREFILL_NOTHING)
    return;
  Type *element = place.type;
  while (element->kind == TYPE_ARRAY || element->kind == TYPE_VLA)
    element = element->inner;
  if (element->kind == TYPE_SCALABLE)
    (void)store_as(t, place, LLVMConstNull(memory_type(t, element)));
  else if (prefill == PREFILL_PATTERN && find_floats(t, element, NULL))
    fill_with_floats(t, place, element);
  else if (element->size)
    fill_bytes(t, place, LLVMConstInt(t->i8, usual_byte(t), false), size_of(t, place.type));
}

void prefill_bytes(Translator *t, LLVMValueRef address, LLVMValueRef size) {
  if (t->settings->hardening.prefill != PREFILL_NOTHING)
    LLVMBuildMemSet(t->builder, address, LLVMConstInt(t->i8, usual_byte(t), false), size, 1);
}

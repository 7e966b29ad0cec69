/* The constant string objects of Core Foundation, which CFSTR makes. */
#include "translate/builtins/builtins.h"
#include "translate/target/target.h"

#include <string.h>

enum { FLAGS_OF_ASCII = 0x7c8, FLAGS_OF_UTF16 = 0x7d0 };

static LLVMValueRef string_class(Translator *t) {
  static const char name[] = "__CFConstantStringClassReference";
  Decl *declared = ast_find_global(t->unit, name);
  if (declared)
    return global_address(t, declared);
  LLVMValueRef known = LLVMGetNamedGlobal(t->module, name);
  return known ? known : LLVMAddGlobal(t->module, LLVMArrayType2(t->i32, 0), name);
}

/* With a final zero. Clang has warned of invalid UTF-8, at which the text ends. */
static LLVMValueRef as_utf16(Translator *t, const char *text, size_t size) {
  g_autoptr(GArray) units = g_array_new(true, false, sizeof(gunichar2));
  for (const char *end = text + size, *stop = NULL; text <= end; text = stop + 1) {
    const bool is_whole = g_utf8_validate_len(text, (gsize)(end - text), &stop);
    glong count = 0;
    g_autofree gunichar2 *part = g_utf8_to_utf16(text, stop - text, NULL, &count, NULL);
    g_array_append_vals(units, part, (guint)count + 1);
    if (!is_whole && *stop)
      break;
  }
  return LLVMConstDataArray(LLVMInt16TypeInContext(t->context), units->data,
                            units->len * sizeof(gunichar2));
}

static LLVMValueRef private_object(Translator *t, LLVMValueRef contents, const char *section) {
  LLVMValueRef global = LLVMAddGlobal(t->module, LLVMTypeOf(contents), ".cfstring");
  LLVMSetInitializer(global, contents);
  LLVMSetLinkage(global, LLVMPrivateLinkage);
  LLVMSetAlignment(global, LLVMABIAlignmentOfType(t->layout, LLVMTypeOf(contents)));
  LLVMSetSection(global, section ? section : "");
  return global;
}

LLVMValueRef core_foundation_string(Translator *t, const BuiltinCall *call) {
  const Node *literal = call->arguments[0];
  while (literal->kind != EXPR_STRING)
    literal = literal->children[0];
  const size_t size = (size_t)literal->number;
  g_autofree char *text = g_strndup(literal->text, size);
  const bool is_ascii = strlen(text) == size && g_str_is_ascii(text);
  LLVMValueRef characters = is_ascii ? LLVMConstStringInContext2(t->context, text, size, false)
                                     : as_utf16(t, literal->text, size);
  LLVMValueRef object = g_hash_table_lookup(t->string_objects, characters);
  if (object)
    return object;
  LLVMValueRef storage =
      private_object(t, characters, t->format->string_sections[is_ascii ? 1 : 2]);
  LLVMSetGlobalConstant(storage, true);
  LLVMSetUnnamedAddress(storage, LLVMGlobalUnnamedAddr);
  LLVMValueRef fields[] = {
      string_class(t), LLVMConstInt(t->i32, is_ascii ? FLAGS_OF_ASCII : FLAGS_OF_UTF16, false),
      storage, LLVMConstInt(t->size_type, LLVMGetArrayLength2(LLVMTypeOf(characters)) - 1, false)};
  object = private_object(t, LLVMConstStructInContext(t->context, fields, 4, false),
                          t->format->string_sections[0]);
  g_hash_table_insert(t->string_objects, characters, object);
  return object;
}

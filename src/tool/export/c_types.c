/* LLVM's types in C. */
#include "tool/export/c_writer.h"

#include <llvm-c/Target.h>

const char *c_identifier(const char *name) {
  g_autofree char *copy = g_strdelimit(g_strdup(name), ".", '_');
  return g_intern_string(copy);
}

uint64_t size_in_memory(const CWriter *writer, LLVMTypeRef type) {
  return LLVMStoreSizeOfType(LLVMGetModuleDataLayout(writer->export->module), type);
}

/* NEON's and MVE's types have an array and nothing else, and are the same here as the array. */
static LLVMTypeRef unwrapped(LLVMTypeRef type) {
  const bool is_wrapper = LLVMGetTypeKind(type) == LLVMStructTypeKind &&
                          LLVMCountStructElementTypes(type) == 1 &&
                          LLVMGetTypeKind(LLVMStructGetTypeAtIndex(type, 0)) == LLVMArrayTypeKind;
  return is_wrapper ? LLVMStructGetTypeAtIndex(type, 0) : type;
}

const char *c_member(LLVMTypeRef *type, unsigned index) {
  LLVMTypeRef whole = *type;
  const bool is_struct = LLVMGetTypeKind(whole) == LLVMStructTypeKind;
  *type = is_struct ? LLVMStructGetTypeAtIndex(whole, index) : LLVMGetElementType(whole);
  return unwrapped(whole) != whole ? "" : text_of(is_struct ? ".m%u" : ".val[%u]", index);
}

static unsigned held_bits(LLVMTypeRef type) {
  return MAX(8, 1U << g_bit_storage(element_bits(type) - 1));
}

static bool is_c_float(LLVMTypeRef type) {
  return has_float_lanes(type) && element_bits(type) > 16;
}

static const char *short_name(LLVMTypeRef type) {
  type = unwrapped(type);
  if (is_vector_type(type))
    return text_of("%sx%u", short_name(element_type(type)), lane_count(type));
  if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
    return text_of("%sx%u", short_name(LLVMGetElementType(type)),
                   (unsigned)LLVMGetArrayLength2(type));
  if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
    return has_pointer_lanes(type) ? "pointer"
                                   : text_of("%c%u", is_c_float(type) ? 'f' : 'u', held_bits(type));
  const char *name = "with";
  for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
    name = text_of("%s_%s", name, short_name(LLVMStructGetTypeAtIndex(type, i)));
  return name;
}

static const char *members_of(CWriter *writer, LLVMTypeRef type) {
  if (is_vector_type(type))
    return text_of("%s lane[%u]; ", c_type(writer, element_type(type)), lane_count(type));
  if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
    return text_of("%s val[%u]; ", c_type(writer, LLVMGetElementType(type)),
                   (unsigned)LLVMGetArrayLength2(type));
  const char *members = "";
  for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
    members = text_of("%s%s m%u; ", members, c_type(writer, LLVMStructGetTypeAtIndex(type, i)), i);
  return members;
}

const char *c_type(CWriter *writer, LLVMTypeRef type) {
  if (is_vector_type(type) || is_aggregate_type(type)) {
    const char *name = text_of("billow_%s", short_name(type));
    const char *members = members_of(writer, unwrapped(type));
    if (g_hash_table_add(writer->written, (gpointer)name))
      g_string_append_printf(writer->types, "typedef struct { %s} %s;\n", members, name);
    return name;
  }
  if (!element_bits(type))
    return has_pointer_lanes(type) ? "billow_pointer" : "void";
  writer->uses_floats |= is_c_float(type);
  writer->uses_wide_integers |= element_bits(type) > 64;
  writer->has_failed |=
      element_bits(type) > 64 && (has_float_lanes(type) || element_bits(type) != 128);
  if (is_c_float(type))
    return element_bits(type) == 32 ? "float" : "double";
  return element_bits(type) > 64 ? "billow_u128" : text_of("uint%u_t", held_bits(type));
}

/* Puts Clang's layout of a record into an LLVM struct, and chooses how bit-fields are accessed. */
#include "translate/translator.h"

bool is_padding_field(const Field *field) {
  return field->is_bit_field && !field->name[0];
}

static uint64_t bytes_for(uint64_t bits) {
  return (bits + 7) / 8;
}

/* The declared type's own aligned unit if that stays within [first, end), as volatile accesses
 * expect; else the smallest power of two that does; else just the bytes that hold the field.
 * A store must not touch another memory location, where another thread may be writing. */
static BitField choose_unit(const Field *field, uint64_t first, uint64_t end) {
  const uint64_t start = field->bit_offset / 8;
  const uint64_t stop = bytes_for(field->bit_offset + field->bit_width);
  const uint64_t sizes[] = {field->type->size, 1, 2, 4, 8};
  uint64_t offset = start;
  uint64_t size = stop - start;
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
    const uint64_t aligned = start - start % sizes[i];
    if (aligned >= first && aligned + sizes[i] >= stop && aligned + sizes[i] <= end) {
      offset = aligned;
      size = sizes[i];
      break;
    }
  }
  return (BitField){offset, (unsigned)(8 * size), (unsigned)(field->bit_offset - 8 * offset),
                    field->bit_width};
}

/* A run of bit-fields with no other member between them is one memory location. */
static void choose_units(const Type *type, const Record *record, FieldLayout *layouts) {
  for (unsigned i = 0; i < record->field_count; i++) {
    unsigned run_end = i;
    while (run_end < record->field_count && record->fields[run_end].bit_width)
      run_end++;
    const uint64_t first = record->fields[i].bit_offset / 8;
    const uint64_t end = record->is_union || run_end == record->field_count
                             ? type->size
                             : record->fields[run_end].bit_offset / 8;
    for (; i < run_end; i++)
      layouts[i].bit_field = choose_unit(&record->fields[i], first, end);
  }
}

/* Bit-fields and padding become byte arrays. Returns false if the struct has to be packed. */
static bool collect_members(Translator *t, Type *type, FieldLayout *layouts, bool is_packed,
                            GPtrArray *members) {
  const Record *record = ast_record(t->unit, type);
  uint64_t end = 0;
  unsigned largest_alignment = 1;
  for (unsigned i = 0; i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    const uint64_t offset = field->bit_offset / 8;
    layouts[i].index = NO_INDEX;
    if (field->is_bit_field || offset < end || (record->is_union && field->type->size < type->size))
      continue;
    LLVMTypeRef member = memory_type(t, field->type);
    const unsigned alignment = is_packed ? 1 : LLVMABIAlignmentOfType(t->layout, member);
    if (offset % alignment)
      return false;
    if (round_up(end, alignment) != offset ||
        (i && record->fields[i - 1].bit_width && end < offset))
      g_ptr_array_add(members, LLVMArrayType2(t->i8, offset - end));
    layouts[i].index = record->is_union ? NO_INDEX : members->len;
    g_ptr_array_add(members, member);
    end = offset + field->type->size;
    largest_alignment = MAX(largest_alignment, alignment);
  }
  if (round_up(end, largest_alignment) < type->size)
    g_ptr_array_add(members, LLVMArrayType2(t->i8, type->size - end));
  return type->size % largest_alignment == 0;
}

void lay_out_record(Translator *t, Type *type, TypeTranslation *translation) {
  const Record *record = ast_record(t->unit, type);
  translation->fields = NEW(t, FieldLayout, record->field_count);
  choose_units(type, record, translation->fields);

  g_autoptr(GPtrArray) members = g_ptr_array_new();
  const bool is_packed = !collect_members(t, type, translation->fields, false, members);
  if (is_packed) {
    g_ptr_array_set_size(members, 0);
    (void)collect_members(t, type, translation->fields, true, members);
  }
  g_autofree char *name = g_strconcat(record->is_union ? "union." : "struct.",
                                      record->name[0] ? record->name : "anon", NULL);
  translation->memory = LLVMStructCreateNamed(t->context, name);
  LLVMStructSetBody(translation->memory, (LLVMTypeRef *)members->pdata, members->len, is_packed);
}

const FieldLayout *field_layout(Translator *t, Type *record, unsigned index) {
  (void)memory_type(t, record);
  return &record->canonical->translation->fields[index];
}

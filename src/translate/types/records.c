/* Puts Clang's layout of a record into an LLVM struct, and chooses how bit-fields are accessed. */
#include "translate/target/target.h"

bool is_padding_field(const Field *field) {
  return field->is_bit_field && !field->name[0];
}

bool takes_no_room(Translator *t, const Field *field) {
  return field->is_bit_field ? field->bit_width == 0 : is_empty_record(t, field->type);
}

static uint64_t end_in_bytes(const Field *field) {
  return (field->bit_offset + field->bit_width + 7) / 8;
}

/* Where the next field that holds something starts, or else the record's size. */
static uint64_t limit_from(Translator *t, Type *type, unsigned index) {
  const Record *record = ast_record(t->unit, type);
  while (index < record->field_count && takes_no_room(t, &record->fields[index]))
    index++;
  return index < record->field_count ? record->fields[index].bit_offset / 8 : type->size;
}

/* The index after the bit-fields that share bytes with the one at `index`. */
static unsigned span_end(const Record *record, unsigned index) {
  do
    index++;
  while (index < record->field_count && record->fields[index].is_bit_field &&
         record->fields[index].bit_offset % 8);
  return index;
}

/* Neighbours share an integer as long as it fits in a register, is cheap to load, and covers no
 * other field, where another thread may be writing. A device register shows the width that is used,
 * so the choice is the same as Clang's. */
unsigned share_unit(Translator *t, Type *type, unsigned first, BitField *unit) {
  const Record *record = ast_record(t->unit, type);
  const Field *fields = record->fields;
  const uint64_t start = fields[first].bit_offset / 8;
  const unsigned least = span_end(record, first);
  unsigned best = least;
  uint64_t size = end_in_bytes(&fields[best - 1]) - start;
  for (unsigned end = least;; end = span_end(record, end)) {
    LLVMTypeRef integer = integer_type(t, 8 * (end_in_bytes(&fields[end - 1]) - start));
    const uint64_t rounded = LLVMABISizeOfType(t->layout, integer);
    const unsigned alignment = LLVMABIAlignmentOfType(t->layout, integer);
    if ((end != least && rounded > t->settings->register_size) ||
        (!t->settings->has_cheap_unaligned_access &&
         (start % alignment || alignment > type->alignment)))
      break;
    if (start + rounded <= limit_from(t, type, end)) {
      size = rounded;
      best = end;
    }
    if (end == record->field_count || !fields[end].bit_width || !fields[end - 1].bit_width)
      break;
  }
  *unit = (BitField){.offset = start, .unit_bits = (unsigned)(8 * size)};
  return best;
}

/* A big-endian target fills a unit from its highest bit. */
static BitField in_unit(const Translator *t, const Field *field, uint64_t offset,
                        unsigned unit_bits) {
  const unsigned start = (unsigned)(field->bit_offset - 8 * offset);
  return (BitField){offset, unit_bits,
                    is_big_endian(t) ? unit_bits - start - field->bit_width : start,
                    field->bit_width};
}

/* The declared type's own aligned unit, if that holds the field and stays within [first, end). */
static BitField container_of(const Translator *t, const Field *field, uint64_t first,
                             uint64_t end) {
  const uint64_t size = field->type->size;
  const uint64_t offset = field->bit_offset / 8 / size * size;
  return offset >= first && offset + size >= end_in_bytes(field) && offset + size <= end
             ? in_unit(t, field, offset, (unsigned)(8 * size))
             : (BitField){0};
}

static BitField unit_in_union(Translator *t, const Type *type, const Field *field) {
  const uint64_t size =
      LLVMABISizeOfType(t->layout, integer_type(t, round_up(field->bit_width, 8)));
  return in_unit(t, field, 0, (unsigned)(8 * MIN(size, type->size)));
}

/* For the run of bit-fields from `first` to `end`, which is one memory location. */
static void choose_units(Translator *t, Type *type, unsigned first, unsigned end,
                         FieldLayout *layouts) {
  const Record *record = ast_record(t->unit, type);
  const Field *fields = record->fields;
  const uint64_t start = first && !record->is_union &&
                                 fields[first - 1].bit_offset < fields[first].bit_offset &&
                                 !fields[first - 1].is_bit_field
                             ? fields[first - 1].bit_offset / 8 + fields[first - 1].type->size
                             : fields[first].bit_offset / 8;
  const uint64_t limit =
      record->is_union || end == record->field_count ? type->size : fields[end].bit_offset / 8;
  BitField unit = {0};
  for (unsigned i = first, shared_until = first; i < end; i++) {
    if (i >= shared_until && !record->is_union)
      shared_until = share_unit(t, type, i, &unit);
    FieldLayout *layout = &layouts[i];
    layout->container = container_of(t, &fields[i], start, limit);
    layout->bit_field = record->has_microsoft_layout && layout->container.unit_bits
                            ? layout->container
                        : record->is_union ? unit_in_union(t, type, &fields[i])
                                           : in_unit(t, &fields[i], unit.offset, unit.unit_bits);
  }
}

static void lay_out_bit_fields(Translator *t, Type *type, FieldLayout *layouts) {
  const Record *record = ast_record(t->unit, type);
  for (unsigned first = 0, end = 0; first < record->field_count; first = ++end) {
    while (end < record->field_count && record->fields[end].bit_width)
      end++;
    if (end > first)
      choose_units(t, type, first, end, layouts);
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
  lay_out_bit_fields(t, type, translation->fields);
  check_attributes(t, record->attributes, record->name, record->location);
  for (const Field *field = record->fields; field < record->fields + record->field_count; field++)
    check_attributes(t, field->attributes, field->name, field->location);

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

/* GPUs pass a record as an LLVM struct, and their back ends give each member its own register. To
 * link with Clang's objects, the members have to be the ones that Clang chooses. */
#include "translate/abi.h"

typedef struct {
  uint64_t offset;
  LLVMTypeRef type;
} Member;

static uint64_t end_of(Translator *t, Member member) {
  return member.offset + LLVMABISizeOfType(t->layout, member.type);
}

static LLVMTypeRef bytes_type(Translator *t, uint64_t count) {
  return count == 1 ? t->i8 : LLVMArrayType2(t->i8, count);
}

static bool takes_no_room(Translator *t, const Field *field) {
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

/* Neighbouring bit-fields share an integer, as long as it is aligned, fits in a register and
 * covers no other field. Returns the index after them. */
static unsigned add_bit_fields(Translator *t, Type *type, unsigned first, GArray *members) {
  const Record *record = ast_record(t->unit, type);
  const Field *fields = record->fields;
  const uint64_t start = fields[first].bit_offset / 8;
  unsigned best = span_end(record, first);
  Member member = {start, bytes_type(t, end_in_bytes(&fields[best - 1]) - start)};
  for (unsigned end = best;; end = span_end(record, end)) {
    LLVMTypeRef unit = integer_type(t, 8 * (end_in_bytes(&fields[end - 1]) - start));
    const unsigned alignment = LLVMABIAlignmentOfType(t->layout, unit);
    const bool is_aligned = start % alignment == 0 && alignment <= type->alignment;
    if (end != span_end(record, first) &&
        (!is_aligned || LLVMABISizeOfType(t->layout, unit) > LLVMPointerSize(t->layout)))
      break;
    if (end_of(t, (Member){start, unit}) <= limit_from(t, type, end)) {
      member.type = integer_type(t, 8 * LLVMABISizeOfType(t->layout, unit));
      best = end;
    }
    if (end == record->field_count || !fields[end].bit_width || !fields[end - 1].bit_width)
      break;
  }
  g_array_append_val(members, member);
  return best;
}

static void add_struct_members(Translator *t, Type *type, GArray *members) {
  const Record *record = ast_record(t->unit, type);
  for (unsigned i = 0; i < record->field_count;) {
    const Field *field = &record->fields[i];
    if (field->bit_width) {
      i = add_bit_fields(t, type, i, members);
      continue;
    }
    if (!takes_no_room(t, field))
      g_array_append_vals(members, &(Member){field->bit_offset / 8, members_type(t, field->type)},
                          1);
    i++;
  }
}

/* A union is its most aligned member, and of those the largest. */
static void add_union_member(Translator *t, Type *type, GArray *members) {
  const Record *record = ast_record(t->unit, type);
  Member best = {0, NULL};
  for (unsigned i = 0; i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    if (field->is_bit_field && !field->bit_width)
      continue;
    const Member member = {0, field->is_bit_field ? integer_type(t, round_up(field->bit_width, 8))
                                                  : members_type(t, field->type)};
    const unsigned alignment = LLVMABIAlignmentOfType(t->layout, member.type);
    const unsigned to_beat = best.type ? LLVMABIAlignmentOfType(t->layout, best.type) : 0;
    if (alignment > to_beat || (alignment == to_beat && end_of(t, member) > end_of(t, best)))
      best = member;
  }
  if (best.type && end_of(t, best) > type->size)
    best.type = bytes_type(t, type->size);
  if (best.type)
    g_array_append_val(members, best);
}

/* Padding is spelled out only where alignment does not imply it. */
static LLVMTypeRef struct_of(Translator *t, const GArray *list, uint64_t size, bool is_union) {
  const Member *members = (const Member *)list->data;
  unsigned largest = 1;
  bool is_packed = false;
  for (unsigned i = 0; i < list->len; i++) {
    const unsigned alignment = LLVMABIAlignmentOfType(t->layout, members[i].type);
    is_packed = is_packed || members[i].offset % alignment || size % alignment;
    largest = MAX(largest, alignment);
  }
  g_autoptr(GPtrArray) types = g_ptr_array_new();
  uint64_t end = 0;
  for (unsigned i = 0; i < list->len; i++) {
    const unsigned alignment = is_packed ? 1 : LLVMABIAlignmentOfType(t->layout, members[i].type);
    if (round_up(end, alignment) < members[i].offset)
      g_ptr_array_add(types, bytes_type(t, members[i].offset - end));
    g_ptr_array_add(types, members[i].type);
    end = end_of(t, members[i]);
  }
  /* At the end it implies no more than an integer's. */
  const unsigned implied =
      LLVMABIAlignmentOfType(t->layout, integer_type(t, UINT64_C(8) * largest));
  if (round_up(end, is_packed || is_union ? 1 : implied) < size)
    g_ptr_array_add(types, bytes_type(t, size - end));
  return LLVMStructTypeInContext(t->context, (LLVMTypeRef *)types->pdata, types->len, is_packed);
}

LLVMTypeRef members_type(Translator *t, Type *type) {
  if (type->kind == TYPE_ARRAY)
    return LLVMArrayType2(members_type(t, type->inner), type->count);
  if (type->kind == TYPE_ATOMIC && type->inner->size == type->size)
    return members_type(t, type->inner);
  if (type->kind != TYPE_RECORD)
    return memory_type(t, type);
  const bool is_union = ast_record(t->unit, type)->is_union;
  g_autoptr(GArray) members = g_array_new(false, false, sizeof(Member));
  (is_union ? add_union_member : add_struct_members)(t, type, members);
  return struct_of(t, members, type->size, is_union);
}

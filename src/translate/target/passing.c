/* What several calling conventions have in common. */
#include "translate/target/target.h"

void pass_directly(Passing *passing, unsigned extend_below_bits) {
  const Type *type = passing->type;
  passing->kind = PASS_DIRECT;
  passing->is_extended =
      (type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL) && type->bits < extend_below_bits;
}

void pass_coerced(Passing *passing, LLVMTypeRef type) {
  passing->kind = PASS_COERCED;
  passing->llvm_type = type;
  passing->is_split = LLVMGetTypeKind(type) == LLVMStructTypeKind;
}

void pass_on_stack(Passing *passing, unsigned alignment) {
  passing->kind = PASS_ON_STACK;
  passing->alignment = alignment;
}

void pass_plainly(Passing *passing, unsigned widest_integer, bool is_result) {
  Type *type = passing->type;
  if (!is_composite(type) && type->bits <= widest_integer)
    pass_directly(passing, 32);
  else if (is_result)
    passing->kind = PASS_BY_POINTER;
  else
    pass_on_stack(passing, type->alignment);
}

bool is_composite(Type *type) {
  return is_aggregate(type) || type->kind == TYPE_COMPLEX;
}

bool is_empty_field(Translator *t, const Field *field) {
  Type *type = field->type;
  for (; type->kind == TYPE_ARRAY && type->is_complete; type = type->inner)
    if (type->count == 0)
      return true;
  return is_padding_field(field) || is_empty_record(t, type);
}

bool is_empty_record(Translator *t, Type *type) {
  if (type->kind != TYPE_RECORD)
    return false;
  const Record *record = ast_record(t->unit, type);
  for (unsigned i = 0; i < record->field_count; i++)
    if (!is_empty_field(t, &record->fields[i]))
      return false;
  return true;
}

bool has_flexible_array(Translator *t, Type *type) {
  return type->kind == TYPE_RECORD && ast_record(t->unit, type)->has_flexible_array;
}

Type *only_member(Translator *t, Type *type) {
  while (type->kind == TYPE_ARRAY && type->count == 1)
    type = type->inner;
  if (type->kind != TYPE_RECORD)
    return is_composite(type) ? NULL : type;
  const Record *record = ast_record(t->unit, type);
  Type *found = NULL;
  for (unsigned i = 0; i < record->field_count; i++) {
    if (is_empty_field(t, &record->fields[i]))
      continue;
    if (found || !(found = only_member(t, record->fields[i].type)))
      return NULL;
  }
  return found && found->size == type->size && !record->has_flexible_array ? found : NULL;
}

unsigned natural_alignment(Translator *t, Type *type) {
  return type->kind == TYPE_RECORD ? ast_record(t->unit, type)->natural_alignment : type->alignment;
}

/* The number of base members, or 0 if the type is not homogeneous. */
static uint64_t count_members(Translator *t, Type *type, bool (*is_base)(const Type *),
                              Type **base) {
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX)
    return (type->kind == TYPE_ARRAY ? type->count : 2) *
           count_members(t, type->inner, is_base, base);
  if (type->kind != TYPE_RECORD) {
    *base = *base ? *base : type;
    return is_base(type) && (*base)->kind == type->kind && (*base)->size == type->size;
  }
  const Record *record = ast_record(t->unit, type);
  uint64_t total = 0;
  for (unsigned i = 0; i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    Type *element = field->type;
    for (; element->kind == TYPE_ARRAY; element = element->inner)
      if (element->count == 0)
        return 0;
    if (is_empty_record(t, element) ||
        (field->is_bit_field && !field->bit_width && t->convention->ignores_zero_width_fields))
      continue;
    const uint64_t count = count_members(t, field->type, is_base, base);
    if (count == 0)
      return 0;
    total = record->is_union ? MAX(total, count) : total + count;
  }
  return total && *base && total * (*base)->size == type->size ? total : 0;
}

bool is_homogeneous(Translator *t, Type *type, bool (*is_base)(const Type *), Homogeneous *result) {
  result->base = NULL;
  result->count = is_composite(type) ? count_members(t, type, is_base, &result->base) : 0;
  return result->count != 0;
}

static bool add_scalable_parts(Translator *t, Type *type, uint64_t offset, ScalablePart *parts,
                               unsigned *count) {
  for (unsigned i = 0; type->scaled_lanes && i < MAX(type->tuple_count, 1U); i++) {
    if (*count == MAX_SCALABLE_PARTS)
      return false;
    parts[(*count)++] = (ScalablePart){type, offset};
  }
  for (uint64_t i = 0; type->kind == TYPE_ARRAY && i < type->count; i++)
    if (!type->size ||
        !add_scalable_parts(t, type->inner, offset + i * type->inner->size, parts, count))
      return false;
  const Record *record = type->kind == TYPE_RECORD ? ast_record(t->unit, type) : NULL;
  for (unsigned i = 0; record && i < record->field_count; i++) {
    const Field *field = &record->fields[i];
    if (record->is_union ||
        (!is_empty_field(t, field) &&
         !add_scalable_parts(t, field->type, offset + field->bit_offset / 8, parts, count)))
      return false;
  }
  return type->scaled_lanes || record || (type->kind == TYPE_ARRAY && type->count);
}

unsigned find_scalable_parts(Translator *t, Type *type, ScalablePart parts[MAX_SCALABLE_PARTS]) {
  unsigned count = 0;
  return add_scalable_parts(t, type, 0, parts, &count) ? count : 0;
}

void pass_as_scalable(Translator *t, Passing *passing) {
  ScalablePart *parts = NEW(t, ScalablePart, MAX_SCALABLE_PARTS);
  const unsigned count = find_scalable_parts(t, passing->type, parts);
  LLVMTypeRef types[MAX_SCALABLE_PARTS] = {0};
  for (unsigned i = 0; i < count; i++)
    types[i] = scalable_type(t, parts[i].type);
  const bool is_tuple = passing->type->tuple_count;
  passing->kind = PASS_SCALABLE;
  passing->parts = is_tuple ? NULL : parts;
  passing->is_split = count > 1;
  passing->llvm_type =
      is_tuple || count == 1 ? types[0] : LLVMStructTypeInContext(t->context, types, count, false);
}

Place list_member(Translator *t, Place list, uint64_t offset) {
  return place_at_offset(t, list, offset, list.type);
}

LLVMValueRef align_pointer(Translator *t, LLVMValueRef pointer, unsigned alignment) {
  LLVMTypeRef overloads[] = {t->pointer, t->size_type};
  LLVMValueRef slack = size_constant(t, alignment - 1);
  LLVMValueRef arguments[] = {LLVMBuildInBoundsGEP2(t->builder, t->i8, pointer, &slack, 1, ""),
                              LLVMConstNeg(size_constant(t, alignment))};
  return build_intrinsic(t, "llvm.ptrmask", overloads, 2, arguments, 2);
}

Place next_in_memory(Translator *t, Place cursor, Type *type, bool is_by_pointer,
                     unsigned slot_size, unsigned alignment) {
  LLVMValueRef address = load_as(t, cursor, t->pointer);
  if (alignment > slot_size && !is_by_pointer)
    address = align_pointer(t, address, alignment);
  const uint64_t size = is_by_pointer ? slot_size : round_up(type->size, slot_size);
  (void)store_as(t, cursor, byte_offset(t, address, size_constant(t, size)));
  if (is_by_pointer)
    return place_at(type, load_as(t, place_at(type, address, slot_size), t->pointer),
                    type->alignment);
  return place_at(type, address, MAX(alignment, slot_size));
}

Place choose_source(Translator *t, LLVMValueRef is_in_registers, Place list, const Passing *passing,
                    ArgumentReader *from_registers, ArgumentReader *from_memory) {
  LLVMBasicBlockRef blocks[] = {new_block(t, "va.registers"), new_block(t, "va.memory")};
  LLVMBasicBlockRef end = new_block(t, "va.end");
  LLVMBuildCondBr(t->builder, is_in_registers, blocks[0], blocks[1]);
  end_block(t);
  LLVMValueRef addresses[2];
  unsigned alignment = passing->type->alignment;
  for (unsigned i = 0; i < 2; i++) {
    start_block(t, blocks[i]);
    const Place place = (i == 0 ? from_registers : from_memory)(t, list, passing);
    addresses[i] = place.address;
    alignment = MIN(alignment, place.alignment);
    blocks[i] = LLVMGetInsertBlock(t->builder);
    branch_to(t, end);
  }
  start_block(t, end);
  LLVMValueRef address = LLVMBuildPhi(t->builder, t->pointer, "");
  LLVMAddIncoming(address, addresses, blocks, 2);
  return place_at(passing->type, address, alignment);
}

/* Finds the object that an expression designates. */
#include "translate/checks/checks.h"

/* The largest power of two that divides both. */
static unsigned alignment_at(unsigned alignment, uint64_t offset) {
  const uint64_t either = alignment | offset;
  return (unsigned)(either & -either);
}

Place place_at(Type *type, LLVMValueRef address, unsigned alignment) {
  return (Place){.type = type,
                 .address = address,
                 .alignment = alignment,
                 .is_volatile = type->is_volatile,
                 .may_alias = type->may_alias};
}

static LLVMValueRef build_gep(Translator *t, LLVMTypeRef type, LLVMValueRef base,
                              LLVMValueRef *indices, unsigned count, LLVMGEPNoWrapFlags flags) {
  /* Arithmetic on a null pointer, as in the old offsetof, must not become poison. */
  if (t->settings->pointer_overflow_wraps || (LLVMIsConstant(base) && !LLVMIsAGlobalValue(base)))
    flags = 0;
  return LLVMBuildGEPWithNoWrapFlags(t->builder, type, base, indices, count, "", flags);
}

LLVMValueRef byte_offset(Translator *t, LLVMValueRef address, LLVMValueRef bytes) {
  return LLVMBuildGEP2(t->builder, t->i8, address, &bytes, 1, "");
}

LLVMValueRef offset_pointer(Translator *t, LLVMValueRef pointer, Type *pointee, LLVMValueRef index,
                            bool is_signed, bool is_subtraction) {
  LLVMTypeRef index_type = LLVMIntPtrTypeForASInContext(
      t->context, t->layout, LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)));
  index = LLVMBuildIntCast2(t->builder, index, index_type, is_signed, "");
  if (is_subtraction)
    index = LLVMBuildNeg(t->builder, index, "");
  if (pointee->kind == TYPE_VLA) {
    LLVMValueRef count = fixed_element_count(t, pointee, &pointee);
    index = (t->settings->pointer_overflow_wraps ? LLVMBuildMul : LLVMBuildNSWMul)(
        t->builder, index, LLVMBuildIntCast2(t->builder, count, index_type, false, ""), "");
  }
  LLVMTypeRef element = memory_type(t, pointee);
  if (LLVMIsAConstantPointerNull(pointer) && element == t->i8)
    return LLVMBuildIntToPtr(t->builder, index, LLVMTypeOf(pointer), "");
  return build_gep(t, element, pointer, &index, 1,
                   LLVMGEPFlagInBounds | (is_signed || is_subtraction ? 0 : LLVMGEPFlagNUW));
}

static Place part_of(Place whole, Type *type, LLVMValueRef address, uint64_t offset) {
  Place part = place_at(type, address, alignment_at(whole.alignment, offset));
  part.is_volatile |= whole.is_volatile;
  part.may_alias |= whole.may_alias;
  part.has_known_alignment = whole.has_known_alignment;
  return part;
}

Place place_at_offset(Translator *t, Place whole, uint64_t offset, Type *type) {
  LLVMValueRef bytes = size_constant(t, offset);
  LLVMValueRef address =
      offset ? build_gep(t, t->i8, whole.address, &bytes, 1, LLVMGEPFlagInBounds | LLVMGEPFlagNUW)
             : whole.address;
  return part_of(whole, type, address, offset);
}

Place field_place(Translator *t, Place record, unsigned index) {
  Type *type = without_atomic(record.type);
  const Record *members = ast_record(t->unit, type);
  const Field *field = &members->fields[index];
  const FieldLayout *layout = field_layout(t, type, index);
  /* AAPCS has a volatile bit-field accessed at the width of its declared type. */
  const BitField unit = t->settings->volatile_bit_fields_keep_width &&
                                layout->container.unit_bits &&
                                (record.is_volatile || field->type->is_volatile)
                            ? layout->container
                            : layout->bit_field;
  const uint64_t offset = field->is_bit_field ? unit.offset : field->bit_offset / 8;
  Place place;
  if (layout->index == NO_INDEX) {
    place = place_at_offset(t, record, offset, field->type);
  } else {
    LLVMValueRef indices[] = {int_constant(t, 0), int_constant(t, layout->index)};
    place = part_of(record, field->type,
                    build_gep(t, memory_type(t, type), record.address, indices, 2,
                              LLVMGEPFlagInBounds | LLVMGEPFlagNUW),
                    offset);
  }
  place.has_known_alignment = true;
  place.may_alias |= members->is_union || field->is_bit_field;
  place.enclosing = record.enclosing ? record.enclosing : type;
  place.offset = record.offset + offset;
  if (field->is_bit_field) {
    place.kind = PLACE_BIT_FIELD;
    place.bit_field = unit;
  }
  if (field->attributes)
    place.address =
        annotate(t, "llvm.ptr.annotation", place.address, field->attributes, field->location);
  return place;
}

Place element_place(Translator *t, Place array, uint64_t index) {
  Type *element = array.type->inner;
  return place_at_offset(t, array, index * element->size, element);
}

Place variable_place(Translator *t, Decl *decl) {
  Place place = place_at(decl->type, NULL, MAX(decl->alignment, 1U));
  place.has_known_alignment = true;
  if (decl->translation && decl->translation->private_copy) {
    place.address = decl->translation->private_copy;
  } else if (decl->has_static_storage && decl->register_name) {
    place.kind = PLACE_REGISTER;
    place.register_name = decl->register_name;
  } else if (decl->is_thread_local) {
    LLVMValueRef global = global_address(t, decl);
    LLVMTypeRef type = LLVMTypeOf(global);
    place.address = build_intrinsic(t, "llvm.threadlocal.address", &type, 1, &global, 1);
  } else if (decl->has_static_storage) {
    place.address = global_address(t, decl);
    /* What has no size is not in memory, and so has no generic address. */
    if (decl->type->kind == TYPE_OPAQUE && !decl->type->size)
      place.address = declare_global(t, decl);
  } else {
    place.address = decl_translation(t, decl)->address;
  }
  if (!place.address && place.kind == PLACE_MEMORY) {
    error_at(t, t->location, "billow cannot use '%s' here", decl->name);
    place.address = LLVMGetPoison(t->pointer);
  }
  return place;
}

static Place pointee_after_cast(Translator *t, const Node *cast) {
  Type *pointee = cast->type->inner;
  if (cast->is_explicit)
    evaluate_bounds(t, cast->type);
  const Place source = emit_pointee(t, cast->children[0]);
  Place place = place_at(pointee, source.address, pointee->alignment);
  /* A cast promises the new type's alignment, but a declaration knows better. */
  if (source.has_known_alignment || (!cast->is_explicit && pointee->kind == TYPE_VOID)) {
    place.alignment = source.alignment;
    place.has_known_alignment = source.has_known_alignment;
  }
  return place;
}

Place emit_pointee(Translator *t, const Node *pointer) {
  Type *pointee = without_atomic(pointer->type)->inner;
  const Node *operand = pointer->count ? pointer->children[0] : NULL;
  if (operand && pointer->kind == EXPR_UNARY && pointer->op == OP_ADDRESS) {
    const Place place = emit_place(t, operand);
    if (place.kind == PLACE_MEMORY)
      return place;
    error_at(t, pointer->location, "billow cannot take this address");
    return place_at(pointee, LLVMGetPoison(t->pointer), 1);
  }
  if (operand && pointer->kind == EXPR_CAST && pointer->cast == CAST_DECAY) {
    const Place array = emit_place(t, operand);
    return part_of(array, pointee, array.address, 0);
  }
  if (operand && pointer->kind == EXPR_CAST &&
      (pointer->cast == CAST_BITS || pointer->cast == CAST_NONE) &&
      operand->type->kind == TYPE_POINTER && pointer->type->kind == TYPE_POINTER)
    return pointee_after_cast(t, pointer);
  return place_at(pointee, emit_value(t, pointer), pointee->alignment);
}

static LLVMValueRef constant_lanes(Translator *t, const uint64_t *lanes, uint64_t count) {
  LLVMValueRef *values = NEW(t, LLVMValueRef, count);
  for (uint64_t i = 0; i < count; i++)
    values[i] = int_constant(t, (int64_t)lanes[i]);
  return LLVMConstVector(values, (unsigned)count);
}

static Place lane_place(Translator *t, Place vector, LLVMValueRef lane, Type *type) {
  if (vector.kind == PLACE_SWIZZLE)
    lane = LLVMBuildExtractElement(t->builder, constant_lanes(t, vector.lanes, vector.type->count),
                                   lane, "");
  else
    vector.vector = vector.type;
  vector.kind = PLACE_LANE;
  vector.lane = lane;
  vector.type = type;
  return vector;
}

static LLVMValueRef widened_index(Translator *t, Operand index) {
  return index.type->bits < 32
             ? LLVMBuildIntCast2(t->builder, index.value, t->i32, index.type->is_signed, "")
             : index.value;
}

static Place member_place(Translator *t, const Node *node) {
  const Node *record = node->children[0];
  if (record->type->kind != TYPE_POINTER)
    return field_place(t, emit_accessed_place(t, node, ACCESS_MEMBER), (unsigned)node->number);
  const Place place = emit_pointee(t, record);
  check_access(t, node->location, ACCESS_MEMBER,
               place_at(record->type->inner, place.address, record->type->inner->alignment));
  return field_place(t, place, (unsigned)node->number);
}

static Place subscript_place(Translator *t, const Node *node) {
  const Type *first_type = node->children[0]->type;
  const bool base_is_first = first_type->kind == TYPE_POINTER || has_lanes(first_type);
  const Node *base = node->children[!base_is_first];
  const Node *index = node->children[base_is_first];
  const bool is_accessed = t->function->accessed == node;
  LLVMValueRef given = base_is_first ? NULL : emit_value(t, index);
  /* A row must exist even if only the address of its element is taken. */
  t->function->accessed =
      base->kind == EXPR_CAST && base->cast == CAST_DECAY ? base->children[0] : NULL;
  const Place first = has_lanes(base->type) ? emit_place(t, base) : emit_pointee(t, base);
  const Operand written = {index->type, given ? given : emit_value(t, index)};
  check_index(t, node, base, first.address, written, is_accessed);
  LLVMValueRef position = widened_index(t, written);
  if (has_lanes(base->type))
    return lane_place(t, first, position, node->type);

  check_offset(t, node, (Operand){base->type, first.address}, written, false);
  Type *stride = node->type;
  while (stride->kind == TYPE_VLA)
    stride = stride->inner;
  const bool is_known = LLVMIsAConstantInt(position) && index->type->bits <= 64;
  return part_of(
      first, node->type,
      offset_pointer(t, first.address, node->type, position, index->type->is_signed, false),
      stride->size * (is_known ? LLVMConstIntGetZExtValue(position) : 1));
}

static Place swizzle_place(Translator *t, const Node *node) {
  const Node *base = node->children[0];
  Place place = base->type->kind == TYPE_POINTER ? emit_pointee(t, base) : emit_place(t, base);
  if (place.kind == PLACE_LANE)
    return place;
  if (node->type->kind != TYPE_VECTOR) {
    place = lane_place(t, place, int_constant(t, (int64_t)node->numbers[0]), node->type);
    place.is_named_lane = true;
    return place;
  }
  uint64_t *lanes = NEW(t, uint64_t, node->type->count);
  for (uint64_t i = 0; i < node->type->count; i++) {
    /* The high half of three lanes names a fourth. */
    const uint64_t lane = node->numbers[i];
    lanes[i] = place.kind != PLACE_SWIZZLE ? lane
               : lane < place.type->count  ? place.lanes[lane]
                                           : place.vector->count;
  }
  place.vector = place.kind == PLACE_SWIZZLE ? place.vector : place.type;
  place.kind = PLACE_SWIZZLE;
  place.lanes = lanes;
  place.type = node->type;
  return place;
}

static Place evaluate_into_temporary(Translator *t, const Node *node) {
  const Place place = new_temporary(t, node->type);
  if (is_aggregate(node->type))
    start_temporary(t, place.address);
  emit_initializer(t, place, node);
  return place;
}

/* It lives to the end of its block. */
static Place compound_literal_place(Translator *t, const Node *node) {
  if (node->number)
    return place_at(node->type, static_literal_address(t, node), node->type->alignment);
  evaluate_bounds(t, node->type);
  Place place = new_temporary(t, node->type);
  emit_initializer(t, place, node->children[0]);
  place.is_volatile = node->type->is_volatile;
  return place;
}

static Place complex_part_place(Translator *t, const Node *node) {
  const Place whole = emit_place(t, node->children[0]);
  if (whole.type->kind != TYPE_COMPLEX)
    return whole;
  Place part = place_at_offset(t, whole, node->op == OP_REAL ? 0 : node->type->size, node->type);
  part.may_alias = true;
  return part;
}

Place emit_place(Translator *t, const Node *node) {
  const Node *first = node->count ? node->children[0] : NULL;
  set_location(t, node->location);
  if (node->kind == EXPR_REFERENCE)
    return variable_place(t, node->decl);
  if (node->kind == EXPR_STRING)
    return place_at(node->type, string_address(t, node), node->type->alignment);
  if (node->kind == EXPR_VA_ARG)
    return emit_va_arg(t, node);
  if (node->kind == EXPR_SHARED && is_aggregate(node->type))
    return t->function->shared->place;
  if (!first)
    return evaluate_into_temporary(t, node);

  switch (node->kind) {
  case EXPR_MEMBER:
    return member_place(t, node);
  case EXPR_SUBSCRIPT:
    return subscript_place(t, node);
  case EXPR_SWIZZLE:
    return swizzle_place(t, node);
  case EXPR_COMPOUND_LITERAL:
    return compound_literal_place(t, node);
  case EXPR_UNARY:
    if (node->op == OP_DEREFERENCE)
      return emit_pointee(t, first);
    if (node->is_lvalue && (node->op == OP_REAL || node->op == OP_IMAGINARY))
      return complex_part_place(t, node);
    break;
  case EXPR_CAST:
    /* The value of an aggregate is not copied until it has somewhere to go. */
    if ((node->cast == CAST_LOAD || node->cast == CAST_NONE) &&
        (is_aggregate(node->type) || node->is_lvalue)) {
      const Place place = emit_place(t, first);
      return node->cast == CAST_LOAD && place.type->kind == TYPE_ATOMIC ? atomic_load(t, place)
                                                                        : place;
    }
    break;
  default:
    break;
  }
  return evaluate_into_temporary(t, node);
}

Place emit_source(Translator *t, const Node *node) {
  return node->kind == EXPR_ASSIGN && is_aggregate(node->type) ? emit_aggregate_assignment(t, node)
                                                               : emit_place(t, node);
}

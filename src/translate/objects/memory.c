/* Loads and stores, for each kind of place. */
#include "translate/translator.h"

static LLVMValueRef finish_access(LLVMValueRef access, Place place) {
  LLVMSetAlignment(access, place.alignment);
  if (place.is_volatile)
    LLVMSetVolatile(access, true);
  return access;
}

LLVMValueRef load_as(Translator *t, Place place, LLVMTypeRef type) {
  return finish_access(LLVMBuildLoad2(t->builder, type, place.address, ""), place);
}

LLVMValueRef store_as(Translator *t, Place place, LLVMValueRef value) {
  return finish_access(LLVMBuildStore(t->builder, value, place.address), place);
}

/* Bools, vectors of them, _BitInts and vectors of three lanes fill their bytes in memory. */
static LLVMTypeRef access_type(Translator *t, Type *type) {
  if (type->kind == TYPE_INTEGER ||
      (scalar_of(type)->kind == TYPE_BOOL && type->kind != TYPE_SCALABLE))
    return integer_type(t, 8 * type->size);
  if (type->kind == TYPE_VECTOR && type->count == 3 &&
      !(t->record->has_96_bit_access && type->inner->size == 4))
    return LLVMVectorType(value_type(t, type->inner), 4);
  return value_type(t, type);
}

/* The first `count` lanes. Any that the vector lacks are undefined. */
static LLVMValueRef first_lanes(Translator *t, LLVMValueRef vector, uint64_t count) {
  g_autofree LLVMValueRef *lanes = g_new(LLVMValueRef, count);
  for (uint64_t i = 0; i < count; i++)
    lanes[i] = int_constant(t, (int64_t)i);
  return LLVMBuildShuffleVector(t->builder, vector, LLVMGetUndef(LLVMTypeOf(vector)),
                                LLVMConstVector(lanes, (unsigned)count), "");
}

/* The first lane is in the first byte: its lowest bit, or on a big-endian target its highest. */
static LLVMValueRef packed_lanes(const Translator *t, LLVMValueRef truths, LLVMTypeRef integer) {
  const unsigned count = LLVMGetVectorSize(LLVMTypeOf(truths));
  const unsigned width = LLVMGetIntTypeWidth(integer);
  g_autofree uint64_t *words = g_new0(uint64_t, width / 64 + 1);
  for (unsigned i = 0; i < count; i++) {
    const unsigned bit = is_big_endian(t) ? width - 1 - i : i;
    words[bit / 64] |= (uint64_t)!LLVMIsNull(LLVMGetAggregateElement(truths, i)) << bit % 64;
  }
  return LLVMConstIntOfArbitraryPrecision(integer, width / 64 + 1, words);
}

LLVMValueRef to_memory(Translator *t, Type *type, LLVMValueRef value) {
  LLVMTypeRef stored = access_type(t, type);
  if (stored == LLVMTypeOf(value))
    return value;
  if (LLVMGetTypeKind(stored) == LLVMVectorTypeKind)
    return first_lanes(t, value, 4);
  /* LLVM folds no cast of a vector to an integer of an odd width. */
  if (type->kind == TYPE_VECTOR && LLVMIsConstant(value) && !LLVMIsAConstantExpr(value))
    return packed_lanes(t, value, stored);
  if (type->kind != TYPE_VECTOR)
    return LLVMBuildIntCast2(t->builder, value, stored, type->is_signed, "");
  value = LLVMBuildBitCast(t->builder, value, integer_type(t, type->count), "");
  value = LLVMBuildZExtOrBitCast(t->builder, value, stored, "");
  return is_big_endian(t)
             ? LLVMBuildShl(t->builder, value,
                            LLVMConstInt(stored, 8 * type->size - type->count, false), "")
             : value;
}

static void limit_to_bool(Translator *t, LLVMValueRef load) {
  LLVMMetadataRef bounds[] = {number_item(LLVMTypeOf(load), 0), number_item(LLVMTypeOf(load), 2)};
  set_metadata(t, load, "range", metadata_list(t, bounds, 2));
}

static Place complex_half(Translator *t, Place place, unsigned index) {
  Place half = element_place(t, place, index);
  half.may_alias = true;
  return half;
}

static LLVMValueRef load_memory(Translator *t, Place place) {
  Type *type = place.type;
  if (type->kind == TYPE_ATOMIC)
    return load_memory(t, non_atomic_place(atomic_load(t, place)));
  if (type->kind == TYPE_COMPLEX) {
    LLVMValueRef real = load_memory(t, complex_half(t, place, 0));
    return make_complex(t, real, load_memory(t, complex_half(t, place, 1)));
  }
  LLVMValueRef value = load_as(t, place, access_type(t, type));
  add_alias_tag(t, value, place);
  LLVMTypeRef wanted = value_type(t, type);
  if (LLVMTypeOf(value) == wanted)
    return value;
  if (type->kind == TYPE_BOOL && t->settings->speed_level)
    limit_to_bool(t, value);
  if (type->kind != TYPE_VECTOR)
    return LLVMBuildTrunc(t->builder, value, wanted, "");
  if (type->inner->kind == TYPE_BOOL)
    value =
        LLVMBuildBitCast(t->builder, value, LLVMVectorType(t->i1, 8 * (unsigned)type->size), "");
  return first_lanes(t, value, type->count);
}

static void store_memory(Translator *t, Place place, LLVMValueRef value) {
  if (place.type->kind == TYPE_ATOMIC) {
    const Place temporary = atomic_temporary(t, place.type);
    store_memory(t, non_atomic_place(temporary), value);
    atomic_store(t, place, temporary);
  } else if (place.type->kind == TYPE_COMPLEX) {
    for (unsigned i = 0; i < 2; i++)
      store_memory(t, complex_half(t, place, i), complex_part(t, value, i));
  } else {
    add_alias_tag(t, store_as(t, place, to_memory(t, place.type, value)), place);
  }
}

static LLVMValueRef shift(Translator *t, LLVMOpcode opcode, LLVMValueRef value, unsigned count) {
  if (count == 0)
    return value;
  return LLVMBuildBinOp(t->builder, opcode, value, LLVMConstInt(LLVMTypeOf(value), count, false),
                        "");
}

static LLVMValueRef field_mask(Translator *t, BitField field) {
  LLVMValueRef ones = LLVMConstAllOnes(integer_type(t, field.unit_bits));
  return shift(t, LLVMLShr, ones, field.unit_bits - field.width);
}

static LLVMValueRef extract_bit_field(Translator *t, Place place, LLVMValueRef unit, unsigned at) {
  const BitField field = place.bit_field;
  const unsigned above = field.unit_bits - field.width - at;
  if (place.type->is_signed)
    unit = shift(t, LLVMAShr, shift(t, LLVMShl, unit, above), above + at);
  else
    unit = LLVMBuildAnd(t->builder, shift(t, LLVMLShr, unit, at), field_mask(t, field), "");
  return LLVMBuildIntCast2(t->builder, unit, value_type(t, place.type), place.type->is_signed, "");
}

static LLVMValueRef store_bit_field(Translator *t, Place place, LLVMValueRef value) {
  const BitField field = place.bit_field;
  LLVMTypeRef unit_type = integer_type(t, field.unit_bits);
  LLVMValueRef mask = field_mask(t, field);
  value = LLVMBuildIntCast2(t->builder, value, unit_type, false, "");
  LLVMValueRef old = field.width < field.unit_bits ? load_as(t, place, unit_type) : NULL;
  LLVMValueRef bits = LLVMBuildAnd(t->builder, value, mask, "");
  LLVMValueRef unit = shift(t, LLVMShl, bits, field.shift);
  if (old) {
    LLVMValueRef others =
        LLVMBuildAnd(t->builder, old, LLVMConstNot(shift(t, LLVMShl, mask, field.shift)), "");
    unit = LLVMBuildOr(t->builder, others, unit, "");
  }
  (void)store_as(t, place, unit);
  return extract_bit_field(t, place, bits, 0);
}

static Place whole_vector(Place place) {
  place.kind = PLACE_MEMORY;
  place.type = place.vector;
  return place;
}

/* Moves lanes between a swizzle and its vector. A lane past the vector's end is ignored. */
static LLVMValueRef move_lanes(Translator *t, Place swizzle, LLVMValueRef from, LLVMValueRef to,
                               bool is_store) {
  for (uint64_t i = 0; i < swizzle.type->count; i++) {
    if (swizzle.lanes[i] >= swizzle.vector->count)
      continue;
    LLVMValueRef inner = int_constant(t, (int64_t)i);
    LLVMValueRef outer = int_constant(t, (int64_t)swizzle.lanes[i]);
    LLVMValueRef lane = LLVMBuildExtractElement(t->builder, from, is_store ? inner : outer, "");
    to = LLVMBuildInsertElement(t->builder, to, lane, is_store ? outer : inner, "");
  }
  return to;
}

/* Reads the register, or writes `value` to it. */
static LLVMValueRef access_register(Translator *t, Place place, LLVMValueRef value) {
  LLVMTypeRef type = integer_type(t, 8 * place.type->size);
  LLVMMetadataRef name =
      LLVMMDStringInContext2(t->context, place.register_name, strlen(place.register_name));
  const bool is_pointer = place.type->kind == TYPE_POINTER;
  LLVMValueRef arguments[] = {
      LLVMMetadataAsValue(t->context, LLVMMDNodeInContext2(t->context, &name, 1)),
      value && is_pointer ? LLVMBuildPtrToInt(t->builder, value, type, "") : value};
  LLVMValueRef bits = build_intrinsic(t, value ? "llvm.write_register" : "llvm.read_register",
                                      &type, 1, arguments, value ? 2 : 1);
  if (value)
    return value;
  return is_pointer ? LLVMBuildIntToPtr(t->builder, bits, value_type(t, place.type), "") : bits;
}

LLVMValueRef load_place(Translator *t, Place place) {
  switch (place.kind) {
  case PLACE_BIT_FIELD:
    return extract_bit_field(t, place,
                             load_as(t, place, integer_type(t, place.bit_field.unit_bits)),
                             place.bit_field.shift);
  case PLACE_LANE:
    return LLVMBuildExtractElement(t->builder, load_memory(t, whole_vector(place)), place.lane, "");
  case PLACE_SWIZZLE:
    return move_lanes(t, place, load_memory(t, whole_vector(place)),
                      LLVMGetPoison(value_type(t, place.type)), false);
  case PLACE_REGISTER:
    return access_register(t, place, NULL);
  default:
    return place.type->kind == TYPE_VOID ? NULL : load_memory(t, place);
  }
}

static void store_lane(Translator *t, Place place, uint64_t lane, LLVMValueRef value) {
  if (lane >= place.vector->count)
    return;
  place = element_place(t, whole_vector(place), lane);
  place.may_alias = true;
  store_memory(t, place, value);
}

/* Named lanes are stored alone, since another thread may be writing the others. */
static bool store_named_lanes(Translator *t, Place place, LLVMValueRef value) {
  if (place.vector->inner->kind == TYPE_BOOL || (place.kind == PLACE_LANE && !place.is_named_lane))
    return false;
  if (place.kind == PLACE_LANE)
    store_lane(t, place, LLVMConstIntGetZExtValue(place.lane), value);
  for (uint64_t i = 0; place.kind == PLACE_SWIZZLE && i < place.type->count; i++)
    store_lane(t, place, place.lanes[i],
               LLVMBuildExtractElement(t->builder, value, int_constant(t, (int64_t)i), ""));
  return true;
}

LLVMValueRef store_place(Translator *t, Place place, LLVMValueRef value) {
  if (place.kind == PLACE_BIT_FIELD)
    return store_bit_field(t, place, value);
  if (place.kind == PLACE_REGISTER)
    return access_register(t, place, value);
  if (place.kind == PLACE_MEMORY) {
    store_memory(t, place, value);
    return value;
  }
  if (store_named_lanes(t, place, value))
    return value;
  LLVMValueRef vector = load_memory(t, whole_vector(place));
  store_memory(t, whole_vector(place),
               place.kind == PLACE_LANE
                   ? LLVMBuildInsertElement(t->builder, vector, value, place.lane, "")
                   : move_lanes(t, place, value, vector, true));
  return value;
}

static void mark_volatile(Translator *t, LLVMValueRef call, bool is_volatile) {
  if (is_volatile)
    LLVMSetOperand(call, 3, LLVMConstInt(t->i1, 1, false));
}

static void copy_some(Translator *t, Place to, Place from, LLVMValueRef size) {
  if (!LLVMIsNull(size))
    mark_volatile(
        t,
        LLVMBuildMemCpy(t->builder, to.address, to.alignment, from.address, from.alignment, size),
        to.is_volatile || from.is_volatile);
}

void copy_place(Translator *t, Place to, Place from) {
  copy_some(t, to, from, size_of(t, to.type));
}

void copy_bytes(Translator *t, Place to, Place from, uint64_t size) {
  copy_some(t, to, from, size_constant(t, size));
}

void fill_bytes(Translator *t, Place place, LLVMValueRef byte, LLVMValueRef size) {
  mark_volatile(t, LLVMBuildMemSet(t->builder, place.address, byte, size, place.alignment),
                place.is_volatile);
}

void zero_bytes(Translator *t, Place place, LLVMValueRef size) {
  fill_bytes(t, place, LLVMConstNull(t->i8), size);
}

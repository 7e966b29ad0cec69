/* Between a value and the pieces that stand for it in a call. */
#include "translate/target/target.h"

/* Where the coerced form ends in the object. */
static uint64_t coerced_end(Translator *t, const Passing *passing) {
  if (!passing->second_offset)
    return passing->offset + LLVMStoreSizeOfType(t->layout, passing->llvm_type);
  return MAX(passing->offset +
                 LLVMStoreSizeOfType(t->layout, LLVMStructGetTypeAtIndex(passing->llvm_type, 0)),
             passing->second_offset +
                 LLVMStoreSizeOfType(t->layout, LLVMStructGetTypeAtIndex(passing->llvm_type, 1)));
}

/* It then goes through a larger temporary. */
static bool overhangs(Translator *t, const Passing *passing) {
  return coerced_end(t, passing) > passing->type->size;
}

static Place roomy_temporary(Translator *t, const Passing *passing) {
  const uint64_t size = MAX(passing->type->size, coerced_end(t, passing));
  const unsigned alignment = MAX(passing->type->alignment, 8U);
  return place_at(passing->type, new_slot(t, LLVMArrayType2(t->i8, size), alignment, "coerce"),
                  alignment);
}

static Place piece_place(Translator *t, const Passing *passing, Place place, unsigned index) {
  if (index && passing->second_offset)
    return place_at_offset(t, place, passing->second_offset, passing->type);
  const uint64_t offset =
      passing->is_split ? LLVMOffsetOfElement(t->layout, passing->llvm_type, index) : 0;
  return place_at_offset(t, place, passing->offset + offset, passing->type);
}

/* A bool or a _BitInt fills its bytes in memory. */
static LLVMTypeRef whole_bytes(Translator *t, LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMIntegerTypeKind
             ? integer_type(t, round_up(LLVMGetIntTypeWidth(type), 8))
             : type;
}

static LLVMValueRef load_piece(Translator *t, Place place, LLVMTypeRef type) {
  return LLVMBuildTruncOrBitCast(t->builder, load_as(t, place, whole_bytes(t, type)), type, "");
}

static void store_piece(Translator *t, Place place, LLVMValueRef piece) {
  (void)store_as(t, place,
                 LLVMBuildZExtOrBitCast(t->builder, piece, whole_bytes(t, LLVMTypeOf(piece)), ""));
}

/* A result's two members are one piece, though they may not lie as LLVM would lay them out. */
static bool is_joined_pair(const Passing *passing) {
  return passing->second_offset && !passing->is_split;
}

static void load_pieces(Translator *t, const Passing *passing, Place place, LLVMValueRef *pieces) {
  if (!is_joined_pair(passing)) {
    for (unsigned i = 0; i < llvm_argument_count(passing); i++)
      pieces[i] = load_piece(t, piece_place(t, passing, place, i), piece_type(t, passing, i));
    return;
  }
  pieces[0] = LLVMGetPoison(passing->llvm_type);
  for (unsigned i = 0; i < 2; i++) {
    LLVMValueRef member = load_piece(t, piece_place(t, passing, place, i),
                                     LLVMStructGetTypeAtIndex(passing->llvm_type, i));
    pieces[0] = LLVMBuildInsertValue(t->builder, pieces[0], member, i, "");
  }
}

static void store_pieces(Translator *t, const Passing *passing, Place place,
                         const LLVMValueRef *pieces) {
  const bool is_joined = is_joined_pair(passing);
  for (unsigned i = 0; i < (is_joined ? 2 : llvm_argument_count(passing)); i++)
    store_piece(t, piece_place(t, passing, place, i),
                is_joined ? LLVMBuildExtractValue(t->builder, pieces[0], i, "") : pieces[i]);
}

static void put_argument(Translator *t, Place place, const Argument *argument) {
  if (argument->value)
    (void)store_place(t, place, argument->value);
  else
    copy_place(t, place, argument->place);
}

static Place as_passed(Translator *t, const Passing *passing, Place place) {
  place = place_at_offset(t, place, 0, passing->type);
  place.may_alias = true;
  return place;
}

static unsigned part_count(const Passing *passing) {
  return LLVMGetTypeKind(passing->llvm_type) == LLVMStructTypeKind
             ? LLVMCountStructElementTypes(passing->llvm_type)
             : 1;
}

static Place part_place(Translator *t, Place whole, ScalablePart part) {
  return place_at_offset(t, whole, part.offset, part.type);
}

/* A result's parts are one piece. */
static void pack_scalable(Translator *t, const Passing *passing, const Argument *argument,
                          LLVMValueRef *pieces) {
  const bool is_joined = !passing->is_split && part_count(passing) > 1;
  LLVMValueRef value = argument->value || is_aggregate(passing->type)
                           ? argument->value
                           : load_place(t, argument->place);
  LLVMValueRef whole = LLVMGetPoison(passing->llvm_type);
  for (unsigned i = 0; i < part_count(passing); i++) {
    LLVMValueRef part =
        !passing->parts
            ? LLVMBuildExtractValue(t->builder, value, i, "")
            : fixed_to_scalable(
                  t,
                  value ? value : load_place(t, part_place(t, argument->place, passing->parts[i])),
                  scalable_type(t, passing->parts[i].type));
    whole = is_joined ? LLVMBuildInsertValue(t->builder, whole, part, i, "") : part;
    pieces[is_joined ? 0 : i] = whole;
  }
}

static void unpack_scalable(Translator *t, const Passing *passing, const LLVMValueRef *pieces,
                            Place place) {
  const bool is_joined = !passing->is_split && part_count(passing) > 1;
  LLVMValueRef tuple = LLVMGetPoison(passing->llvm_type);
  for (unsigned i = 0; i < part_count(passing); i++) {
    LLVMValueRef part = is_joined ? LLVMBuildExtractValue(t->builder, pieces[0], i, "") : pieces[i];
    if (passing->parts)
      (void)store_place(t, part_place(t, place, passing->parts[i]),
                        scalable_to_fixed(t, part, value_type(t, passing->parts[i].type)));
    else
      tuple = LLVMBuildInsertValue(t->builder, tuple, part, i, "");
  }
  if (!passing->parts)
    (void)store_place(t, place, tuple);
}

void pack_argument(Translator *t, const Passing *passing, const Argument *argument,
                   LLVMValueRef *pieces) {
  if (passing->kind == PASS_NOTHING)
    return;
  if (passing->kind == PASS_DIRECT) {
    pieces[0] =
        argument->value ? argument->value : load_place(t, as_passed(t, passing, argument->place));
    return;
  }
  if (passing->kind == PASS_SCALABLE) {
    pack_scalable(t, passing, argument, pieces);
    return;
  }
  Place place = argument->place;
  if (passing->kind == PASS_COERCED) {
    if (argument->value || overhangs(t, passing)) {
      place = roomy_temporary(t, passing);
      put_argument(t, place, argument);
    }
    load_pieces(t, passing, place, pieces);
    return;
  }
  /* LLVM makes the copy on the stack itself, from an object that is aligned as promised. */
  LLVMTypeRef pointer = piece_type(t, passing, 0);
  if (argument->value || passing->kind != PASS_ON_STACK || place.is_volatile ||
      place.alignment < passing->alignment || LLVMTypeOf(place.address) != pointer) {
    const unsigned alignment = MAX(passing->alignment, passing->type->alignment);
    place = place_at(passing->type, new_slot(t, memory_type(t, passing->type), alignment, "copy"),
                     alignment);
    start_temporary(t, place.address);
    put_argument(t, place, argument);
  }
  pieces[0] = LLVMBuildPointerCast(t->builder, place.address, pointer, "");
}

void unpack_into(Translator *t, const Passing *passing, const LLVMValueRef *pieces, Place place) {
  if (place.type->canonical != passing->type)
    place = as_passed(t, passing, place);
  if (passing->kind == PASS_DIRECT) {
    (void)store_place(t, place, pieces[0]);
  } else if (passing->kind == PASS_COERCED) {
    const Place target = overhangs(t, passing) ? roomy_temporary(t, passing) : place;
    store_pieces(t, passing, target, pieces);
    if (target.address != place.address)
      copy_bytes(t, place, target, passing->type->size);
  } else if (passing->kind == PASS_SCALABLE) {
    unpack_scalable(t, passing, pieces, place);
  } else if (is_indirect(passing) && !passing->type->size && !is_aggregate(passing->type)) {
    (void)store_place(t, place,
                      load_place(t, place_at(passing->type, pieces[0], passing->type->alignment)));
  } else if (is_indirect(passing)) {
    const unsigned alignment =
        passing->kind == PASS_ON_STACK ? passing->alignment : passing->type->alignment;
    copy_bytes(t, place, place_at(passing->type, pieces[0], alignment), passing->type->size);
  }
}

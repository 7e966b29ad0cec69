/* Checks of what a pointer points to, and of where arithmetic takes it. */
#include "translate/checks/checks.h"

static LLVMValueRef as_number(Translator *t, LLVMValueRef pointer) {
  return LLVMBuildPtrToInt(t->builder, pointer, t->size_type, "");
}

static LLVMValueRef is_multiple(Translator *t, LLVMValueRef number, LLVMValueRef power_of_two) {
  LLVMValueRef low_bits = LLVMBuildSub(t->builder, power_of_two, size_constant(t, 1), "");
  return LLVMBuildIsNull(t->builder, LLVMBuildAnd(t->builder, number, low_bits, ""), "");
}

static LLVMValueRef has_room(Translator *t, Place place) {
  LLVMValueRef no = LLVMConstNull(t->i1);
  LLVMValueRef room =
      build_intrinsic(t, "llvm.objectsize", (LLVMTypeRef[]){t->size_type, t->pointer}, 2,
                      (LLVMValueRef[]){place.address, no, no, no}, 4);
  return LLVMBuildICmp(t->builder, LLVMIntUGE, room, size_constant(t, place.type->size), "");
}

void check_access(Translator *t, Location location, Access access, Place place) {
  if (!t->function->sanitizers || place.kind != PLACE_MEMORY || place.type->is_volatile ||
      LLVMGetPointerAddressSpace(LLVMTypeOf(place.address)))
    return;
  LLVMValueRef address = place.address;
  const bool is_slot = LLVMIsAAllocaInst(address);
  Condition exists = {SANITIZE_NULL_POINTER, NULL};
  Condition fits = {SANITIZE_OBJECT_SIZE, NULL};
  Condition is_aligned = {SANITIZE_ALIGNMENT, NULL};
  if (is_checked(t, exists.sanitizer) && !is_slot)
    exists.holds = LLVMBuildIsNotNull(t->builder, address, "");
  if (is_checked(t, fits.sanitizer) && place.type->size)
    fits.holds = has_room(t, place);
  if (is_checked(t, is_aligned.sanitizer) && place.alignment > 1 &&
      !(is_slot && LLVMGetAlignment(address) >= place.alignment))
    is_aligned.holds = is_multiple(t, as_number(t, address), size_constant(t, place.alignment));
  if (exists.holds || fits.holds || is_aligned.holds)
    emit_check(t, &(Check){HANDLER_ACCESS,
                           {exists, fits, is_aligned},
                           location,
                           {type_fact(t, place.type),
                            byte_fact(t, g_bit_storage(place.alignment) - 1), byte_fact(t, access)},
                           {address}});
}

Place emit_accessed_place(Translator *t, const Node *parent, Access access) {
  const Node *node = parent->children[0];
  if (!t->function || !t->function->sanitizers)
    return emit_place(t, node);
  t->function->accessed = node;
  const Place place = emit_place(t, node);
  if (node->kind != EXPR_REFERENCE && node->is_lvalue) {
    Place written = place;
    written.type = node->type;
    check_access(t,
                 access == ACCESS_LOAD ? ast_reported_location(node, ITSELF)
                                       : ast_reported_location(parent, 0),
                 access, written);
  }
  return place;
}

/* How many elements the array or the vector has, or NULL if that is not known. */
static LLVMValueRef bound_of(Translator *t, const Node *pointer, LLVMValueRef address,
                             Type **type) {
  const bool decays = pointer->kind == EXPR_CAST && pointer->cast == CAST_DECAY;
  const Node *array = decays ? pointer->children[0] : pointer;
  *type = array->type;
  if (array->type->kind == TYPE_VECTOR)
    return size_constant(t, array->type->count);
  if (!decays)
    return NULL;
  if (array->type->kind == TYPE_VLA)
    return element_count(t, array->type);
  if (array->type->is_complete && !ast_may_be_longer(t->unit, array))
    return size_constant(t, array->type->count);
  return counted_elements(t, array, address);
}

void check_index(Translator *t, const Node *node, const Node *pointer, LLVMValueRef address,
                 Operand index, bool is_accessed) {
  const bool is_subtraction = node->kind == EXPR_BINARY && node->op == OP_SUBTRACT;
  Type *type;
  LLVMValueRef bound =
      is_checked(t, SANITIZE_ARRAY_BOUNDS) ? bound_of(t, pointer, address, &type) : NULL;
  if (!bound)
    return;
  LLVMValueRef position =
      LLVMBuildIntCast2(t->builder, index.value, t->size_type, index.type->is_signed, "");
  position = is_subtraction ? LLVMBuildNeg(t->builder, position, "") : position;
  /* The address just past the end may be computed, but not used. */
  LLVMValueRef is_inside =
      LLVMBuildICmp(t->builder, is_accessed ? LLVMIntULT : LLVMIntULE, position, bound, "");
  emit_check(
      t, &(Check){HANDLER_BOUNDS,
                  {{SANITIZE_ARRAY_BOUNDS, is_inside}},
                  ast_reported_location(node, ITSELF),
                  {type_fact(t, type), type_fact(t, index.type)},
                  {is_subtraction || index.type->size < LLVMStoreSizeOfType(t->layout, t->size_type)
                       ? position
                       : index.value}});
}

static LLVMValueRef moves_rightly(Translator *t, LLVMValueRef from, LLVMValueRef to,
                                  LLVMValueRef bytes, bool is_signed, bool is_subtraction) {
  LLVMBuilderRef builder = t->builder;
  if (!is_signed)
    return LLVMBuildICmp(builder, is_subtraction ? LLVMIntULE : LLVMIntUGE, to, from, "");
  LLVMValueRef goes_back = LLVMBuildICmp(builder, LLVMIntSLT, bytes, size_constant(t, 0), "");
  return LLVMBuildICmp(builder, LLVMIntEQ, goes_back,
                       LLVMBuildICmp(builder, LLVMIntULT, to, from, ""), "");
}

void check_offset(Translator *t, const Node *node, Operand pointer, Operand index,
                  bool is_subtraction) {
  if (!is_checked(t, SANITIZE_POINTER_OVERFLOW) || t->settings->pointer_overflow_wraps ||
      LLVMIsNull(index.value) || (LLVMIsConstant(pointer.value) && LLVMIsConstant(index.value)) ||
      LLVMGetPointerAddressSpace(LLVMTypeOf(pointer.value)))
    return;
  LLVMBuilderRef builder = t->builder;
  LLVMValueRef steps =
      LLVMBuildIntCast2(builder, index.value, t->size_type, index.type->is_signed, "");
  LLVMValueRef factors[] = {size_of(t, pointer.type->inner),
                            is_subtraction ? LLVMBuildNeg(builder, steps, "") : steps};
  LLVMValueRef product =
      build_intrinsic(t, "llvm.smul.with.overflow", &t->size_type, 1, factors, 2);
  LLVMValueRef bytes = LLVMBuildExtractValue(builder, product, 0, "");
  LLVMValueRef from = as_number(t, pointer.value);
  LLVMValueRef to = LLVMBuildAdd(builder, from, bytes, "");
  LLVMValueRef holds = LLVMBuildNot(builder, LLVMBuildExtractValue(builder, product, 1, ""), "");
  holds = LLVMBuildAnd(
      builder, holds, moves_rightly(t, from, to, bytes, index.type->is_signed, is_subtraction), "");
  if (!t->settings->null_is_valid) {
    LLVMValueRef was_null = LLVMBuildIsNull(builder, from, "");
    holds = LLVMBuildAnd(
        builder, holds,
        LLVMBuildICmp(builder, LLVMIntEQ, was_null, LLVMBuildIsNull(builder, to, ""), ""), "");
  }
  emit_check(t, &(Check){HANDLER_POINTER_OVERFLOW,
                         {{SANITIZE_POINTER_OVERFLOW, holds}},
                         ast_reported_location(node, ITSELF),
                         {NULL},
                         {from, to}});
}

void check_nonnull_target(Translator *t, Location location, Type *target, LLVMValueRef value) {
  if (target->is_never_null && is_checked(t, SANITIZE_NULLABILITY_ASSIGNMENT))
    emit_check(
        t, &(Check){HANDLER_ACCESS,
                    {{SANITIZE_NULLABILITY_ASSIGNMENT, LLVMBuildIsNotNull(t->builder, value, "")}},
                    location,
                    {type_fact(t, target), byte_fact(t, 0), byte_fact(t, ACCESS_NONNULL)},
                    {value}});
}

void check_assumed_alignment(Translator *t, Location location, Location attribute, Operand pointer,
                             LLVMValueRef alignment, LLVMValueRef offset) {
  if (!is_checked(t, SANITIZE_ALIGNMENT) || pointer.type->inner->is_volatile)
    return;
  alignment = LLVMBuildIntCast2(t->builder, alignment, t->size_type, false, "");
  offset =
      offset ? LLVMBuildIntCast2(t->builder, offset, t->size_type, true, "") : size_constant(t, 0);
  LLVMValueRef start = LLVMBuildSub(t->builder, as_number(t, pointer.value), offset, "");
  emit_check(t, &(Check){HANDLER_ASSUMED_ALIGNMENT,
                         {{SANITIZE_ALIGNMENT, is_multiple(t, start, alignment)}},
                         location,
                         {location_fact(t, attribute), type_fact(t, pointer.type)},
                         {pointer.value, alignment, offset}});
}

/* The builtins that ask how large an object is, with what `counted_by` and `pass_object_size` say.
 */
#include "translate/builtins/builtins.h"

static const Node *without_casts(const Node *node) {
  while (node->kind == EXPR_CAST && node->cast != CAST_VALUE)
    node = node->children[0];
  return node;
}

static Type *record_of(const Node *member) {
  Type *type = member->children[0]->type;
  return without_atomic(type->kind == TYPE_POINTER ? type->inner : type);
}

static const Field *field_of(Translator *t, const Node *member) {
  return &ast_record(t->unit, record_of(member))->fields[member->number];
}

static Counter counter_of(Translator *t, const Node *node) {
  return node->kind == EXPR_MEMBER ? ast_counter(t->unit, field_of(t, node)) : (Counter){0};
}

static Place counter_place(Translator *t, const Node *member, Counter counter) {
  const Place place = emit_place(t, member);
  LLVMValueRef distance = LLVMConstInt(t->size_type, (uint64_t)counter.distance, true);
  const unsigned aligned = place.alignment | counter.type->alignment | (unsigned)counter.distance;
  return place_at(counter.type, byte_offset(t, place.address, distance), aligned & -aligned);
}

LLVMValueRef counted_by_ref(Translator *t, const BuiltinCall *call) {
  const Node *member = without_casts(call->arguments[0]);
  const Counter counter = counter_of(t, member);
  if (counter.type)
    return counter_place(t, member, counter).address;
  if (call->node->type->inner->kind != TYPE_VOID)
    error_at(t, member->location, "billow cannot take the address of this counter");
  return null_pointer(t, call->node->type);
}

static LLVMValueRef as_size(Translator *t, LLVMValueRef value, Type *type) {
  return LLVMBuildIntCast2(t->builder, value, t->size_type, type->is_signed, "");
}

LLVMValueRef counted_elements(Translator *t, const Node *array, LLVMValueRef address) {
  const Counter counter = counter_of(t, array);
  if (!counter.type || counter.counts_bytes)
    return NULL;
  LLVMValueRef distance = LLVMConstInt(t->size_type, (uint64_t)counter.distance, true);
  return as_size(t, load_place(t, place_at(counter.type, byte_offset(t, address, distance), 1)),
                 counter.type);
}

/* What a counter says of the bytes from some member on. */
typedef struct {
  Counter counter; /* measured from that member */
  uint64_t unit, fixed_bytes;
} Extent;

static uint64_t unit_of(Counter counter, const Type *counted) {
  return counter.counts_bytes ? 1 : MAX(counted->inner->size, 1);
}

/* From `offset` in the record to the end of its counted flexible array. */
static Extent extent_in(Translator *t, Type *type, uint64_t offset) {
  int64_t distance = -(int64_t)offset;
  const Field *last = NULL;
  for (Type *inner = type; inner->kind == TYPE_RECORD && (!last || !last->name[0]);
       inner = last->type) {
    const Record *record = ast_record(t->unit, inner);
    if (!record->has_flexible_array || !record->field_count)
      return (Extent){0};
    last = &record->fields[record->field_count - 1];
    distance += (int64_t)(last->bit_offset / 8);
  }
  Counter counter =
      last && last->type->kind == TYPE_ARRAY ? ast_counter(t->unit, last) : (Counter){0};
  counter.distance += distance;
  return counter.type ? (Extent){counter, unit_of(counter, last->type), type->size - offset}
                      : (Extent){0};
}

/* For the address of a member: that of the nearest record that it is, or is in, that has one. */
static Extent extent_around(Translator *t, const Node *member) {
  Extent extent = extent_in(t, member->type, 0);
  for (uint64_t offset = 0; member->kind == EXPR_MEMBER && !extent.counter.type;
       member = member->children[0]) {
    offset += field_of(t, member)->bit_offset / 8;
    extent = extent_in(t, record_of(member), offset);
  }
  return extent;
}

/* For `p->items`, `&p->items[i]` and the address of any member before them; otherwise NULL. Outside
 * the counted part, the size is 0. */
static LLVMValueRef counted_size(Translator *t, const Node *pointer) {
  const Node *member = without_casts(pointer);
  const Node *index = NULL;
  bool is_address = member->kind == EXPR_UNARY && member->op == OP_ADDRESS;
  member = is_address ? member->children[0] : member;
  if (is_address && member->kind == EXPR_SUBSCRIPT) {
    const Node *element = member;
    const bool index_is_first = element->children[0]->type->kind != TYPE_POINTER;
    index = element->children[!index_is_first];
    member = without_casts(element->children[index_is_first]);
    is_address = false;
    if (!member->type->inner || member->type->inner->canonical != element->type->canonical)
      return NULL;
  }
  if (member->kind != EXPR_MEMBER || ast_has_side_effects(t->unit, pointer))
    return NULL;
  const Counter own = counter_of(t, member);
  const bool is_array = member->type->kind == TYPE_ARRAY;
  Extent extent = {0};
  if (own.type && !is_address)
    extent = (Extent){own, unit_of(own, member->type), 0};
  else if ((is_address || is_array) && !(own.type && is_array))
    extent = extent_around(t, member);
  if (!extent.counter.type)
    return NULL;

  LLVMBuilderRef builder = t->builder;
  LLVMValueRef zero = size_constant(t, 0);
  LLVMValueRef count = load_place(t, counter_place(t, member, extent.counter));
  LLVMValueRef size = LLVMBuildMul(builder, as_size(t, count, extent.counter.type),
                                   size_constant(t, extent.unit), "");
  size = LLVMBuildAdd(builder, size, size_constant(t, extent.fixed_bytes), "");
  LLVMValueRef skipped = index
                             ? LLVMBuildMul(builder, as_size(t, emit_value(t, index), index->type),
                                            size_constant(t, MAX(member->type->inner->size, 1)), "")
                             : zero;
  LLVMValueRef is_inside = LLVMBuildICmp(builder, LLVMIntSGE, skipped, zero, "");
  is_inside =
      LLVMBuildAnd(builder, is_inside, LLVMBuildICmp(builder, LLVMIntSLE, skipped, size, ""), "");
  return LLVMBuildSelect(builder, is_inside, LLVMBuildSub(builder, size, skipped, ""), zero, "");
}

/* The size that the caller passed for a pass_object_size parameter, if it answers the question. */
static LLVMValueRef passed_size(Translator *t, const Node *pointer, unsigned kind) {
  while (pointer->kind == EXPR_CAST && !pointer->is_explicit)
    pointer = pointer->children[0];
  Decl *size = pointer->kind == EXPR_REFERENCE ? pointer->decl->size_parameter : NULL;
  const int64_t passed = size ? find_attribute(pointer->decl, "pass_object_size")->numbers[0] : -1;
  if (passed == kind || (passed == 0 && kind == 1) || (passed == 3 && kind == 2))
    return load_place(t, variable_place(t, size));
  return NULL;
}

LLVMValueRef emit_object_size(Translator *t, const Node *pointer, LLVMValueRef value, unsigned kind,
                              bool is_dynamic) {
  const bool wants_least = kind & 2;
  uint64_t size;
  if (ast_object_size(t->unit, pointer, kind, &size))
    return size_constant(t, size);
  LLVMValueRef passed = passed_size(t, pointer, kind);
  if (passed)
    return passed;
  /* LLVM knows whole objects only, which is no lower bound for a member. */
  if (kind == 3 || (!value && ast_has_side_effects(t->unit, pointer)))
    return wants_least ? size_constant(t, 0) : LLVMConstAllOnes(t->size_type);
  LLVMValueRef counted = is_dynamic ? counted_size(t, pointer) : NULL;
  if (counted)
    return counted;
  LLVMValueRef arguments[] = {
      value ? value : emit_value(t, pointer), LLVMConstInt(t->i1, wants_least, false),
      LLVMConstInt(t->i1, 1, false), LLVMConstInt(t->i1, is_dynamic, false)};
  LLVMTypeRef overloads[] = {t->size_type, LLVMTypeOf(arguments[0])};
  return build_intrinsic(t, "llvm.objectsize", overloads, 2, arguments, 4);
}

LLVMValueRef object_size(Translator *t, const BuiltinCall *call) {
  const unsigned kind = (unsigned)LLVMConstIntGetZExtValue(fold_value(t, call->arguments[1], true));
  return emit_object_size(t, call->arguments[0], NULL, kind,
                          g_str_has_prefix(call->name, "__builtin_dynamic"));
}

/* The builtins that ask how large an object is, with what `counted_by` and `pass_object_size` say.
 */
#include "translate/builtins.h"

static const Node *without_casts(const Node *node) {
  while (node->kind == EXPR_CAST && node->cast != CAST_VALUE)
    node = node->children[0];
  return node;
}

static Counter counter_of(Translator *t, const Node *node) {
  return node->kind == EXPR_MEMBER ? ast_counter(t->unit, node) : (Counter){0};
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

/* For `p->items` and `&p->items[i]`; otherwise NULL. Outside the counted part, the size is 0. */
static LLVMValueRef counted_size(Translator *t, const Node *pointer) {
  const Node *member = without_casts(pointer);
  const Node *index = NULL;
  if (member->kind == EXPR_UNARY && member->op == OP_ADDRESS &&
      member->children[0]->kind == EXPR_SUBSCRIPT) {
    const Node *element = member->children[0];
    index = element->children[1];
    member = without_casts(element->children[0]);
    if (member->kind != EXPR_MEMBER || !member->type->inner ||
        member->type->inner->canonical != element->type->canonical)
      return NULL;
  }
  const Counter counter = counter_of(t, member);
  if (!counter.type || ast_has_side_effects(t->unit, pointer))
    return NULL;

  LLVMBuilderRef builder = t->builder;
  LLVMValueRef zero = size_constant(t, 0);
  LLVMValueRef unit = size_constant(t, MAX(member->type->inner->size, 1));
  LLVMValueRef size = as_size(t, load_place(t, counter_place(t, member, counter)), counter.type);
  if (!counter.counts_bytes)
    size = LLVMBuildMul(builder, size, unit, "");
  LLVMValueRef skipped =
      index ? LLVMBuildMul(builder, as_size(t, emit_value(t, index), index->type), unit, "") : zero;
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

/* =, the compound assignments, ++ and --. */
#include "translate/checks/checks.h"

/* A conversion to a bit-field's type is checked with the store, which knows the width. */
static bool is_bit_field(Translator *t, const Node *target) {
  if (target->kind != EXPR_MEMBER)
    return false;
  Type *record = target->children[0]->type;
  return ast_record(t->unit, without_atomic(record->kind == TYPE_POINTER ? record->inner : record))
      ->fields[target->number]
      .is_bit_field;
}

static bool checks_width(Translator *t, const Node *node) {
  return is_checked(t, SANITIZE_BIT_FIELD) && is_bit_field(t, node->children[0]);
}

LLVMValueRef emit_assignment(Translator *t, const Node *node) {
  const Node *source = node->children[1];
  const bool converts_late = checks_width(t, node) && source->kind == EXPR_CAST &&
                             source->cast == CAST_VALUE && !source->is_explicit &&
                             source->children[0]->type->kind == TYPE_INTEGER;
  const Node *first = converts_late ? source->children[0] : source;
  const Operand given = {first->type, emit_value(t, first)};
  LLVMValueRef value =
      converts_late ? convert(t, given.value, given.type, source->type) : given.value;
  const Place target = emit_accessed_place(t, node, ACCESS_STORE);
  set_location(t, node->location);
  check_nonnull_target(t, node->location, node->children[0]->type, value);
  LLVMValueRef stored = store_place(t, target, value);
  check_bit_field(t, node, given, target, stored);
  return stored;
}

/* The value is complete before the target changes, since it may be made from the target. */
Place emit_aggregate_assignment(Translator *t, const Node *node) {
  const Place target = emit_place(t, node->children[0]);
  if (target.type->kind == TYPE_ATOMIC) {
    const Place value = atomic_temporary(t, target.type);
    emit_initializer(t, value, node->children[1]);
    atomic_store(t, target, value);
    return value;
  }
  const Place value = emit_source(t, node->children[1]);
  set_location(t, node->location);
  Place written = target;
  written.is_volatile |= target.type->has_volatile_member;
  copy_bytes(t, written, value, target.type->size);
  if (target.is_volatile && !value.is_volatile)
    return value;
  return target;
}

typedef struct {
  const Node *node;
  Operator op;
  Operand operand;
  Type *type;                       /* of the target's value */
  Type *operand_type, *result_type; /* of the computation */
} Update;

static Operand compute_widely(Translator *t, LLVMValueRef old, const Update *update) {
  const Operand left = {update->operand_type, convert(t, old, update->type, update->operand_type)};
  return (Operand){update->result_type, emit_operation(t, update->node, update->op, left,
                                                       update->operand, update->result_type)};
}

static LLVMValueRef compute(Translator *t, LLVMValueRef old, const void *context) {
  const Update *update = context;
  return checked_conversion(t, update->node, compute_widely(t, old, update), update->type);
}

static Change apply_plainly(Translator *t, Place target, const Update *update) {
  LLVMValueRef old = checked_load(t, update->node, target);
  if (!checks_width(t, update->node))
    return (Change){old, store_place(t, target, compute(t, old, update))};
  const Operand result = compute_widely(t, old, update);
  LLVMValueRef stored = store_place(t, target, convert(t, result.value, result.type, update->type));
  check_bit_field(t, update->node, result, target, stored);
  return (Change){old, stored};
}

static bool has_atomic_instruction(const Update *update) {
  const Operator op = update->op;
  /* Only for ++ and --, as in Clang: the instruction may round in its own way. */
  if (update->type->kind == TYPE_FLOAT)
    return update->node->kind == EXPR_UNARY &&
           (update->type->format == FLOAT_SINGLE || update->type->format == FLOAT_DOUBLE);
  return update->type->kind == TYPE_INTEGER && !update->type->is_bit_precise &&
         update->operand.type->kind == TYPE_INTEGER &&
         (op == OP_ADD || op == OP_SUBTRACT || op == OP_AND || op == OP_OR || op == OP_XOR);
}

static Change apply_atomically(Translator *t, Place target, const Update *update) {
  if (!has_atomic_instruction(update))
    return atomic_update(t, target, compute, update);
  /* For ++ and -- on an integer, Clang assumes nothing of the memory. */
  const unsigned options = update->node->kind == EXPR_UPDATE || update->type->kind == TYPE_FLOAT
                               ? update->node->atomic_options
                               : ATOMIC_REMOTE_MEMORY | ATOMIC_FINE_GRAINED_MEMORY;
  LLVMValueRef old =
      atomic_modify(t, target, update->op,
                    convert(t, update->operand.value, update->operand.type, update->type), options);
  LLVMValueRef new = compute(t, old, update);
  /* Atomic arithmetic wraps. */
  if (LLVMIsABinaryOperator(new) && update->type->kind == TYPE_INTEGER && update->op <= OP_SUBTRACT)
    LLVMSetNSW(new, false);
  return (Change){old, new};
}

static Change apply(Translator *t, Place target, const Update *update) {
  if (target.type->kind != TYPE_ATOMIC)
    return apply_plainly(t, target, update);
  /* C defines every result of those that have an instruction. */
  const Sanitizers sanitizers = t->function->sanitizers;
  if (has_atomic_instruction(update))
    t->function->sanitizers = 0;
  const Change change = apply_atomically(t, target, update);
  t->function->sanitizers = sanitizers;
  return change;
}

static Type *promoted(Type *type) {
  type = without_atomic(type);
  return type->promoted ? type->promoted : type;
}

LLVMValueRef emit_update(Translator *t, const Node *node) {
  const Update update = {.node = node,
                         .op = node->op,
                         .operand = emit_promoted(t, node->children[1]),
                         .type = without_atomic(node->children[0]->type),
                         .operand_type = promoted(node->operand_type),
                         .result_type = promoted(node->result_type)};
  return apply(t, emit_accessed_place(t, node, ACCESS_STORE), &update).new;
}

LLVMValueRef emit_increment(Translator *t, const Node *node) {
  Type *int_type = ast_int_type(t->unit);
  Type *type = without_atomic(node->children[0]->type);
  const bool is_increment = node->op == OP_PRE_INCREMENT || node->op == OP_POST_INCREMENT;
  Update update = {.node = node, .op = is_increment ? OP_ADD : OP_SUBTRACT, .type = type};
  /* To compute in the narrow type itself gives the same result, but hides the conversion. */
  const bool is_promoted =
      type->kind == TYPE_BOOL || (t->function->sanitizers && type->kind == TYPE_INTEGER &&
                                  type->bits < int_type->bits && !type->is_bit_precise);
  update.operand_type = update.result_type = is_promoted ? int_type : type;

  update.operand = (Operand){int_type, int_constant(t, 1)};
  if (type->kind == TYPE_POINTER) {
    update.op = OP_ADD;
    update.operand.value = int_constant(t, is_increment ? 1 : -1);
  } else if (type->kind == TYPE_COMPLEX) {
    update.operand =
        (Operand){type->inner, convert(t, update.operand.value, int_type, type->inner)};
  } else {
    Type *scalar = scalar_of(update.operand_type);
    LLVMValueRef one = convert(t, update.operand.value, int_type, scalar);
    update.operand = (Operand){update.operand_type, has_lanes(type) ? splat(t, one, type) : one};
  }
  const Change change = apply(t, emit_place(t, node->children[0]), &update);
  return node->op == OP_PRE_INCREMENT || node->op == OP_PRE_DECREMENT ? change.new : change.old;
}

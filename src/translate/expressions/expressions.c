/* Evaluates expressions for their values, and conditions for their branches. */
#include "translate/translator.h"

/* 1 or 0 if the condition is known now, and otherwise -1. */
static int truth_of(LLVMValueRef condition) {
  return condition && LLVMIsAConstantInt(condition) ? !LLVMIsNull(condition) : -1;
}

int known_truth(Translator *t, const Node *condition) {
  LLVMValueRef value = fold_value(t, condition, false);
  return value && !LLVMIsAGlobalValue(value) && !LLVMIsAConstantExpr(value)
             ? truth_of(is_nonzero(t, value, condition->type))
             : -1;
}

LLVMValueRef emit_condition(Translator *t, const Node *node) {
  return is_nonzero(t, emit_value(t, node), node->type);
}

static bool is_logical(const Node *node) {
  return node->kind == EXPR_BINARY && (node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR);
}

static void branch_on_value(Translator *t, const Node *node, LLVMBasicBlockRef if_true,
                            LLVMBasicBlockRef if_false, Likelihood likelihood) {
  const unsigned temporaries = t->function->temporaries->len;
  int truth = known_truth(t, node);
  LLVMValueRef condition = truth < 0 ? emit_condition(t, node) : NULL;
  truth = condition ? truth_of(condition) : truth;
  if (node->has_temporaries)
    end_temporaries(t, temporaries);
  if (truth < 0 && likelihood != AS_LIKELY && t->settings->speed_level)
    condition = build_intrinsic(
        t, "llvm.expect", &t->i1, 1,
        (LLVMValueRef[]){condition, LLVMConstInt(t->i1, likelihood == LIKELY, false)}, 2);
  if (truth < 0)
    mark_if_unpredictable(t, LLVMBuildCondBr(t->builder, condition, if_true, if_false), node);
  else
    LLVMBuildBr(t->builder, truth ? if_true : if_false);
  end_block(t);
}

static void branch_on(Translator *t, const Node *node, LLVMBasicBlockRef if_true,
                      LLVMBasicBlockRef if_false, Likelihood likelihood) {
  if (node->kind == EXPR_UNARY && node->op == OP_NOT && !node->has_temporaries) {
    // NOLINTNEXTLINE(*-suspicious-call-argument)
    branch_on(t, node->children[0], if_false, if_true, -likelihood);
  } else if (is_logical(node) && !node->has_temporaries) {
    const bool is_and = node->op == OP_LOGICAL_AND;
    LLVMBasicBlockRef second = new_block(t, is_and ? "and" : "or");
    /* An unlikely `a && b` says nothing of `a`. */
    branch_on(t, node->children[0], is_and ? second : if_true, is_and ? if_false : second,
              likelihood == (is_and ? LIKELY : UNLIKELY) ? likelihood : AS_LIKELY);
    if (start_block_if_used(t, second))
      branch_on(t, node->children[1], if_true, if_false, likelihood);
  } else {
    branch_on_value(t, node, if_true, if_false, likelihood);
  }
}

void emit_branch(Translator *t, const Node *condition, LLVMBasicBlockRef if_true,
                 LLVMBasicBlockRef if_false, Likelihood likelihood) {
  set_location(t, condition->location);
  branch_on(t, condition, if_true, if_false, likelihood);
}

/* The values that reach the end of a choice. */
typedef struct {
  LLVMBasicBlockRef end;
  LLVMValueRef values[2];
  LLVMBasicBlockRef blocks[2];
  unsigned count;
} Merge;

static void merge_add(Translator *t, Merge *merge, LLVMValueRef value) {
  merge->values[merge->count] = value;
  merge->blocks[merge->count++] = LLVMGetInsertBlock(t->builder);
  branch_to(t, merge->end);
}

static LLVMValueRef merge_finish(Translator *t, Merge *merge) {
  start_block(t, merge->end);
  if (merge->count == 1 || !merge->values[0])
    return merge->values[0];
  LLVMValueRef phi = LLVMBuildPhi(t->builder, LLVMTypeOf(merge->values[0]), "");
  LLVMAddIncoming(phi, merge->values, merge->blocks, merge->count);
  return phi;
}

static LLVMValueRef emit_logical(Translator *t, const Node *node) {
  const bool is_and = node->op == OP_LOGICAL_AND;
  LLVMBasicBlockRef second = new_block(t, is_and ? "and" : "or");
  LLVMBasicBlockRef settled = new_block(t, "settled");
  Merge merge = {.end = new_block(t, "endlogic")};
  branch_on(t, node->children[0], is_and ? second : settled, is_and ? settled : second, AS_LIKELY);
  if (start_block_if_used(t, second))
    merge_add(t, &merge, emit_condition(t, node->children[1]));
  if (start_block_if_used(t, settled))
    merge_add(t, &merge, LLVMConstInt(t->i1, !is_and, false));
  return LLVMBuildZExtOrBitCast(t->builder, merge_finish(t, &merge), value_type(t, node->type), "");
}

static LLVMValueRef emit_arm(Translator *t, const Node *node, const Node *arm,
                             const Place *result) {
  if (result)
    emit_initializer(t, *result, arm);
  else if (node->type->kind == TYPE_VOID)
    emit_discarded(t, arm);
  else
    return emit_value(t, arm);
  return NULL;
}

/* Each lane chooses by its top bit, and both arms are evaluated. */
static LLVMValueRef emit_vector_choice(Translator *t, Node *const *parts) {
  LLVMValueRef lanes = emit_value(t, parts[0]);
  LLVMValueRef if_true = emit_value(t, parts[1]);
  LLVMValueRef if_false = emit_value(t, parts[2]);
  LLVMValueRef chosen =
      LLVMBuildICmp(t->builder, LLVMIntSLT, lanes, LLVMConstNull(LLVMTypeOf(lanes)), "");
  return LLVMBuildSelect(t->builder, chosen, if_true, if_false, "");
}

static LLVMValueRef emit_choice(Translator *t, const Node *node, Node *const *parts,
                                const Place *result) {
  if (parts[0]->type->kind == TYPE_VECTOR)
    return emit_vector_choice(t, parts);
  const int truth = known_truth(t, parts[0]);
  if (truth >= 0)
    return emit_arm(t, node, parts[2 - truth], result);
  LLVMBasicBlockRef arms[] = {new_block(t, "true"), new_block(t, "false")};
  Merge merge = {.end = new_block(t, "endchoice")};
  branch_on(t, parts[0], arms[0], arms[1], AS_LIKELY);
  for (unsigned i = 0; i < 2; i++)
    if (start_block_if_used(t, arms[i]))
      merge_add(t, &merge, emit_arm(t, node, parts[1 + i], result));
  return merge_finish(t, &merge);
}

LLVMValueRef emit_conditional(Translator *t, const Node *node, const Place *result) {
  if (node->kind == EXPR_CONDITIONAL)
    return emit_choice(t, node, node->children, result);
  const Argument shared = emit_argument(t, node->children[0]);
  const Argument *const outer = t->function->shared;
  t->function->shared = &shared;
  LLVMValueRef value = emit_choice(t, node, node->children + 1, result);
  t->function->shared = outer;
  return value;
}

static LLVMValueRef emit_statement_expression(Translator *t, const Node *node) {
  const bool has_value = node->type->kind != TYPE_VOID;
  const Place result = has_value ? new_temporary(t, without_atomic(node->type)) : (Place){0};
  emit_block(t, node->children[0], has_value ? &result : NULL);
  ensure_block(t);
  return has_value ? load_place(t, result) : NULL;
}

static LLVMValueRef emit_vla_size(Translator *t, const Node *node) {
  if (node->children[0])
    emit_discarded(t, node->children[0]);
  evaluate_bounds(t, node->operand_type);
  return (node->number ? element_count : size_of)(t, node->operand_type);
}

static LLVMValueRef emit_offset_of(Translator *t, const Node *node) {
  LLVMValueRef offset = size_constant(t, node->number);
  for (unsigned i = 0; i < node->count; i++) {
    const Node *index = node->children[i];
    LLVMValueRef bytes =
        LLVMBuildMul(t->builder, convert(t, emit_value(t, index), index->type, node->type),
                     size_constant(t, node->numbers[i]), "");
    offset = LLVMBuildAdd(t->builder, offset, bytes, "");
  }
  return offset;
}

/* With two operands, the second holds the indices and need not be constant. */
static LLVMValueRef emit_shuffle(Translator *t, const Node *node) {
  LLVMBuilderRef builder = t->builder;
  LLVMValueRef first = emit_value(t, node->children[0]);
  LLVMValueRef second = emit_value(t, node->children[1]);
  const unsigned count = (unsigned)node->type->count;
  if (node->count == 2) {
    const uint64_t all_ones =
        (UINT64_C(1) << g_bit_storage(node->children[0]->type->count - 1)) - 1;
    LLVMValueRef mask = LLVMConstInt(LLVMGetElementType(LLVMTypeOf(second)), all_ones, false);
    LLVMValueRef indices =
        LLVMBuildAnd(builder, second, splat(t, mask, node->children[1]->type), "");
    LLVMValueRef result = LLVMGetPoison(value_type(t, node->type));
    for (unsigned i = 0; i < count; i++) {
      LLVMValueRef index = LLVMBuildExtractElement(builder, indices, int_constant(t, i), "");
      result = LLVMBuildInsertElement(builder, result,
                                      LLVMBuildExtractElement(builder, first, index, ""),
                                      int_constant(t, i), "");
    }
    return result;
  }
  g_autofree LLVMValueRef *lanes = g_new(LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++) {
    const Node *index = node->children[2 + i];
    lanes[i] =
        LLVMBuildIntCast2(builder, fold_value(t, index, true), t->i32, index->type->is_signed, "");
    if (LLVMConstIntGetSExtValue(lanes[i]) == -1)
      lanes[i] = LLVMGetPoison(t->i32);
  }
  return LLVMBuildShuffleVector(builder, first, second, LLVMConstVector(lanes, count), "");
}

static LLVMValueRef emit_constant(Translator *t, const Node *node) {
  LLVMValueRef value = fold_value(t, node, true);
  if (value)
    return node->type->kind == TYPE_FLOAT ? guard_from_folding(t, value) : value;
  refuse_node(t, node);
  return error_value(t, node->type);
}

static LLVMValueRef emit_scalar_list(Translator *t, const Node *list) {
  Type *type = without_atomic(list->type);
  if (type->kind == TYPE_VECTOR)
    return emit_vector_list(t, list);
  if (list->count == 0)
    return type->kind == TYPE_POINTER ? null_pointer(t, type) : LLVMConstNull(value_type(t, type));
  LLVMValueRef first = emit_value(t, list->children[0]);
  return type->kind == TYPE_COMPLEX && list->count == 2
             ? make_complex(t, first, emit_value(t, list->children[1]))
             : first;
}

/* A lane of a vector that is not in memory needs no temporary. */
static LLVMValueRef emit_subscript(Translator *t, const Node *node) {
  const Node *base = node->children[0];
  const Node *index = node->children[1];
  if (!has_lanes(base->type) || base->is_lvalue)
    return load_place(t, emit_place(t, node));
  LLVMValueRef vector = emit_value(t, base);
  return LLVMBuildExtractElement(t->builder, vector, emit_value(t, index), "");
}

static LLVMValueRef emit_binary_expression(Translator *t, const Node *node) {
  if (node->op == OP_COMMA) {
    emit_discarded(t, node->children[0]);
    return emit_value(t, node->children[1]);
  }
  return is_logical(node) && !has_lanes(node->type) ? emit_logical(t, node) : emit_binary(t, node);
}

LLVMValueRef emit_value(Translator *t, const Node *node) {
  /* FENV_ROUND's mode is for constants alone: nothing sets it at run time. */
  if (node->rounding != ROUND_TO_NEAREST && node->rounding != ROUND_DYNAMIC && node->handle &&
      node->type->kind == TYPE_FLOAT && fold_value(t, node, false))
    return emit_constant(t, node);
  switch (node->kind) {
  case EXPR_INTEGER:
    return LLVMConstInt(value_type(t, node->type), node->number, false);
  case EXPR_EMBED:
    return LLVMConstInt(value_type(t, node->type), (unsigned char)node->text[node->number - 1],
                        false);
  case EXPR_CONSTANT:
    return emit_constant(t, node);
  case EXPR_ZERO:
  case EXPR_LIST:
    return emit_scalar_list(t, node);
  case EXPR_IMAGINARY:
    return make_complex(t, LLVMConstNull(value_type(t, node->type->inner)),
                        emit_value(t, node->children[0]));
  case EXPR_SUBSCRIPT:
    return emit_subscript(t, node);
  case EXPR_REFERENCE:
  case EXPR_MEMBER:
  case EXPR_SWIZZLE:
  case EXPR_COMPOUND_LITERAL:
  case EXPR_VA_ARG:
    return load_place(t, emit_place(t, node));
  case EXPR_CALL:
  case EXPR_BUILTIN:
    return emit_call(t, node, NULL);
  case EXPR_CAST:
    return emit_cast(t, node);
  case EXPR_UNARY:
    return emit_unary(t, node);
  case EXPR_BINARY:
    return emit_binary_expression(t, node);
  case EXPR_ASSIGN:
    return emit_assignment(t, node);
  case EXPR_UPDATE:
    return emit_update(t, node);
  case EXPR_CONDITIONAL:
  case EXPR_OR_ELSE:
    return emit_conditional(t, node, NULL);
  case EXPR_SHARED:
    return t->function->shared->value;
  case EXPR_VLA_SIZE:
    return emit_vla_size(t, node);
  case EXPR_LANE_COUNT:
    return scalable_lane_count(t, node->operand_type);
  case EXPR_OFFSET_OF:
    return emit_offset_of(t, node);
  case EXPR_STATEMENT:
    return emit_statement_expression(t, node);
  case EXPR_LABEL_ADDRESS:
    return label_address(t, node->decl);
  case EXPR_SHUFFLE:
    return emit_shuffle(t, node);
  case EXPR_CONVERT_VECTOR:
    return convert(t, emit_value(t, node->children[0]), node->children[0]->type, node->type);
  default:
    refuse_node(t, node);
    return error_value(t, node->type);
  }
}

void emit_discarded(Translator *t, const Node *node) {
  if (node->kind == EXPR_REFERENCE)
    return;
  if (!node->is_lvalue && !is_aggregate(node->type) && node->type->kind != TYPE_FUNCTION) {
    (void)emit_value(t, node);
    return;
  }
  const Place place = emit_source(t, node);
  /* Reading a volatile object is a side effect, even if nothing takes the value. */
  if (place.is_volatile && node->kind == EXPR_CAST && node->cast == CAST_LOAD)
    copy_place(t, new_temporary(t, node->type), place);
}

Argument emit_argument(Translator *t, const Node *node) {
  if (!is_aggregate(node->type))
    return (Argument){.type = node->type, .value = emit_value(t, node)};
  return (Argument){.type = node->type, .place = emit_place(t, node)};
}

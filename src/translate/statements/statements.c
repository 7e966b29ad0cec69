/* Statements. Code that nothing can reach is left out, as programs that call undefined functions
 * under `if (0)` expect. */
#include "translate/translator.h"

/* The statement whose value a statement expression has. */
static unsigned result_index(const Node *block) {
  unsigned index = block->count - 1;
  while (index && block->children[index]->kind == STMT_EMPTY)
    index--;
  return index;
}

static void emit_label(Translator *t, const Node *node) {
  start_block(t, label_block(t, node->decl));
}

Likelihood likelihood_of(const Node *statement) {
  const Attribute *list = statement ? statement->attributes : NULL;
  return attribute_named(list, "likely")     ? LIKELY
         : attribute_named(list, "unlikely") ? UNLIKELY
                                             : AS_LIKELY;
}

/* The innermost statement decides about inlining. */
static void mark_call(Translator *t, LLVMValueRef call, void *statement) {
  const Attribute *list = ((const Node *)statement)->attributes;
  if (!is_call(call))
    return;
  add_flag_if(t, call, attribute_named(list, "nomerge"), "nomerge");
  if (LLVMIsAIntrinsicInst(call) || call_has_flag(call, "noinline") ||
      call_has_flag(call, "alwaysinline"))
    return;
  add_flag_if(t, call, attribute_named(list, "noinline"), "noinline");
  add_flag_if(t, call, attribute_named(list, "always_inline") && !attribute_named(list, "noinline"),
              "alwaysinline");
}

/* Returns the block where the statement starts, if its calls are to be marked afterwards. */
static LLVMBasicBlockRef apply_attributes(Translator *t, const Node *node) {
  const Attribute *list = node->attributes;
  check_attributes(t, list, NULL, node->location);
  for (const Attribute *fact = attribute_named(list, "assume"); fact && is_reachable(t);
       fact = attribute_named(fact + 1, "assume"))
    emit_assumption(t, ast_walk(t->unit, fact->operand));
  if (!attribute_named(list, "nomerge") && !attribute_named(list, "noinline") &&
      !attribute_named(list, "always_inline"))
    return NULL;
  start_block(t, new_block(t, "marked"));
  return LLVMGetInsertBlock(t->builder);
}

static void emit_result(Translator *t, const Node *node, const Place *result) {
  for (; node->kind == STMT_LABEL; node = node->children[0])
    emit_label(t, node);
  ensure_block(t);
  LLVMBasicBlockRef marked = node->attributes ? apply_attributes(t, node) : NULL;
  emit_initializer(t, *result, node);
  visit_instructions(t, marked, mark_call, (void *)node);
}

typedef struct {
  const Node *node;
  const Cleanup *cleanups;
} Scope;

static Scope enter_scope(Translator *t, const Node *node) {
  const Scope outer = {t->function->scope, t->function->cleanups};
  if (outer.node)
    debug_enter_scope(t, node->location);
  t->function->scope = node;
  return outer;
}

static void leave_scope(Translator *t, Scope outer) {
  pop_cleanups(t, outer.cleanups);
  t->function->scope = outer.node;
  if (outer.node)
    debug_leave_scope(t);
}

void emit_block(Translator *t, const Node *block, const Place *result) {
  const Scope outer = enter_scope(t, block);
  const unsigned last = result ? result_index(block) : block->count;
  for (unsigned i = 0; i < last; i++)
    emit_statement(t, block->children[i]);
  if (result)
    emit_result(t, block->children[last], result);
  set_location(t, block->end_location);
  leave_scope(t, outer);
}

static void emit_if(Translator *t, const Node *node) {
  const Node *otherwise = node->children[2];
  LLVMBasicBlockRef then_block = new_block(t, "then");
  LLVMBasicBlockRef else_block = otherwise ? new_block(t, "else") : NULL;
  LLVMBasicBlockRef end = new_block(t, "endif");
  if (is_reachable(t))
    emit_branch(
        t, node->children[0], then_block, otherwise ? else_block : end,
        CLAMP(likelihood_of(node->children[1]) - likelihood_of(otherwise), UNLIKELY, LIKELY));
  (void)start_block_if_used(t, then_block);
  emit_statement(t, node->children[1]);
  if (otherwise) {
    branch_to(t, end);
    (void)start_block_if_used(t, else_block);
    emit_statement(t, otherwise);
  }
  (void)start_block_if_used(t, end);
}

static void emit_for(Translator *t, const Node *node) {
  const Scope outer = enter_scope(t, node);
  if (node->children[0])
    emit_statement(t, node->children[0]);
  emit_loop(t, node, node->children[1], node->children[2], node->children[3]);
  leave_scope(t, outer);
}

static void emit_expression_statement(Translator *t, const Node *node) {
  if (node->kind == NODE_UNSUPPORTED) {
    refuse_node(t, node);
  } else if (is_reachable(t)) {
    emit_discarded(t, node);
    drop_dead_block(t);
  }
}

static void emit_bare_statement(Translator *t, const Node *node) {
  Node *const *children = node->children;
  switch (node->kind) {
  case STMT_EMPTY:
    break;
  case STMT_BLOCK:
    emit_block(t, node, NULL);
    break;
  case STMT_DECLARATIONS:
    for (unsigned i = 0; i < node->count; i++)
      emit_declaration(t, children[i]);
    break;
  case STMT_IF:
    emit_if(t, node);
    break;
  case STMT_WHILE:
    emit_loop(t, node, children[0], NULL, children[1]);
    break;
  case STMT_DO:
    emit_do(t, node);
    break;
  case STMT_FOR:
    emit_for(t, node);
    break;
  case STMT_SWITCH:
    emit_switch(t, node);
    break;
  case STMT_CASE:
    emit_case(t, node);
    break;
  case STMT_BREAK:
    emit_jump(t, t->function->on_break);
    break;
  case STMT_CONTINUE:
    emit_jump(t, t->function->on_continue);
    break;
  case STMT_LABEL:
    emit_label(t, node);
    emit_statement(t, children[0]);
    break;
  case STMT_GOTO:
    emit_jump(t, label_target(t, node->decl));
    break;
  case STMT_COMPUTED_GOTO:
    ensure_block(t);
    emit_computed_goto(t, emit_value(t, children[0]));
    break;
  case STMT_RETURN:
    ensure_block(t);
    emit_return(t, node);
    break;
  case STMT_DIRECTIVE:
    emit_directive(t, node);
    break;
  case STMT_ASM:
    ensure_block(t);
    emit_assembly(t, node);
    break;
  default:
    emit_expression_statement(t, node);
  }
}

void emit_statement(Translator *t, const Node *node) {
  /* A jump may pass over a declaration, and its variable is still in scope. */
  if (!is_reachable(t) && !node->has_entry && node->kind != STMT_DECLARATIONS)
    return;
  set_location(t, node->location);
  const unsigned temporaries = t->function->temporaries->len;
  LLVMBasicBlockRef marked = node->attributes ? apply_attributes(t, node) : NULL;
  emit_bare_statement(t, node);
  visit_instructions(t, marked, mark_call, (void *)node);
  end_temporaries(t, temporaries);
}

/* Statements. Code that nothing can reach is left out, as programs that call undefined functions
 * under `if (0)` expect. */
#include "translate/translator.h"

#include <llvm-c/DebugInfo.h>

/* The statement whose value a statement expression has. */
static unsigned result_index(const Node *block) {
  unsigned index = block->count - 1;
  while (index && block->children[index]->kind == STMT_EMPTY)
    index--;
  return index;
}

static void emit_label(Translator *t, const Node *node) {
  start_block(t, label_target(t, node->decl).block);
}

static void emit_result(Translator *t, const Node *node, const Place *result) {
  for (; node->kind == STMT_LABEL; node = node->children[0])
    emit_label(t, node);
  ensure_block(t);
  emit_initializer(t, *result, node);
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
    emit_branch(t, node->children[0], then_block, otherwise ? else_block : end);
  (void)start_block_if_used(t, then_block);
  emit_statement(t, node->children[1]);
  if (otherwise) {
    branch_to(t, end);
    (void)start_block_if_used(t, else_block);
    emit_statement(t, otherwise);
  }
  (void)start_block_if_used(t, end);
}

static void emit_loop_body(Translator *t, const Node *body, JumpTarget on_break,
                           JumpTarget on_continue) {
  Function *function = t->function;
  const JumpTarget outer_break = function->on_break;
  const JumpTarget outer_continue = function->on_continue;
  function->on_break = on_break;
  function->on_continue = on_continue;
  emit_statement(t, body);
  function->on_break = outer_break;
  function->on_continue = outer_continue;
}

/* Since C11, a loop whose condition is not constant may be assumed to end. */
static void branch_back(Translator *t, LLVMBasicBlockRef head, const Node *condition) {
  static const char must_progress[] = "llvm.loop.mustprogress";
  const Settings *settings = t->settings;
  if (!is_reachable(t))
    return;
  LLVMValueRef branch = LLVMBuildBr(t->builder, head);
  end_block(t);
  if (!settings->speed_level || !settings->is_c11 || settings->loops_may_be_infinite ||
      !condition || ast_evaluate(t->unit, condition, false))
    return;
  LLVMMetadataRef name =
      LLVMMDStringInContext2(t->context, must_progress, sizeof must_progress - 1);
  LLVMMetadataRef items[] = {LLVMTemporaryMDNode(t->context, NULL, 0),
                             LLVMMDNodeInContext2(t->context, &name, 1)};
  LLVMMetadataRef loop = LLVMMDNodeInContext2(t->context, items, 2);
  LLVMMetadataReplaceAllUsesWith(items[0], loop);
  LLVMSetMetadata(branch, LLVMGetMDKindIDInContext(t->context, "llvm.loop", 9),
                  LLVMMetadataAsValue(t->context, loop));
}

static void emit_loop(Translator *t, const Node *node, const Node *condition, const Node *step,
                      const Node *body) {
  LLVMBasicBlockRef head = new_block(t, "loop");
  const JumpTarget next = new_jump_target(t, "next");
  const JumpTarget end = new_jump_target(t, "endloop");
  start_block(t, head);
  if (condition) {
    LLVMBasicBlockRef body_block = new_block(t, "body");
    emit_branch(t, condition, body_block, end.block);
    (void)start_block_if_used(t, body_block);
  }
  emit_loop_body(t, body, end, next);
  if (start_block_if_used(t, next.block) && step)
    emit_statement(t, step);
  set_location(t, node->location);
  branch_back(t, head, condition);
  (void)start_block_if_used(t, end.block);
}

static void emit_for(Translator *t, const Node *node) {
  const Scope outer = enter_scope(t, node);
  if (node->children[0])
    emit_statement(t, node->children[0]);
  emit_loop(t, node, node->children[1], node->children[2], node->children[3]);
  leave_scope(t, outer);
}

static void emit_do(Translator *t, const Node *node) {
  const Node *condition = node->children[1];
  LLVMValueRef known = fold_value(t, condition, false);
  const JumpTarget end = new_jump_target(t, "endloop");
  /* do { ... } while (0) wraps a macro's statements, and is too common to cost three blocks. */
  if (known && LLVMIsNull(known)) {
    emit_loop_body(t, node->children[0], end, end);
    if (LLVMGetFirstUse(LLVMBasicBlockAsValue(end.block)))
      start_block(t, end.block);
    else
      LLVMDeleteBasicBlock(end.block);
    return;
  }
  LLVMBasicBlockRef head = new_block(t, "loop");
  const JumpTarget next = new_jump_target(t, "next");
  start_block(t, head);
  emit_loop_body(t, node->children[0], end, next);
  if (start_block_if_used(t, next.block)) {
    LLVMBasicBlockRef again = new_block(t, "again");
    emit_branch(t, condition, again, end.block);
    (void)start_block_if_used(t, again);
    branch_back(t, head, condition);
  }
  (void)start_block_if_used(t, end.block);
}

static void emit_jump(Translator *t, JumpTarget target) {
  branch_to(t, block_toward(t, target));
}

static void emit_expression_statement(Translator *t, const Node *node) {
  if (node->kind == NODE_UNSUPPORTED) {
    refuse_node(t, node);
  } else if (is_reachable(t)) {
    emit_discarded(t, node);
    drop_dead_block(t);
  }
}

void emit_statement(Translator *t, const Node *node) {
  /* A jump may pass over a declaration, and its variable is still in scope. */
  if (!is_reachable(t) && !node->has_entry && node->kind != STMT_DECLARATIONS)
    return;
  set_location(t, node->location);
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
  case STMT_ASM:
    ensure_block(t);
    emit_assembly(t, node);
    break;
  default:
    emit_expression_statement(t, node);
  }
}

/* Blocks, jumps, and the cleanups that a jump out of a scope has to run. */
#include "translate/translator.h"

typedef struct Exit {
  LLVMBasicBlockRef destination, block;
  struct Exit *next;
} Exit;

struct Cleanup {
  CleanupKind kind;
  Decl *variable;
  LLVMValueRef value;
  uint64_t first_label, end_label; /* the labels in the variable's scope */
  Exit *exits;                     /* so that all jumps to one place share one copy of the code */
  Cleanup *outer;
};

LLVMBasicBlockRef new_block(Translator *t, const char *name) {
  return LLVMAppendBasicBlockInContext(t->context, t->function->value, name);
}

bool is_reachable(const Translator *t) {
  return LLVMGetInsertBlock(t->builder) != NULL;
}

void ensure_block(Translator *t) {
  if (!is_reachable(t))
    LLVMPositionBuilderAtEnd(t->builder, new_block(t, "dead"));
}

void end_block(Translator *t) {
  LLVMClearInsertionPosition(t->builder);
}

void branch_to(Translator *t, LLVMBasicBlockRef block) {
  if (is_reachable(t))
    LLVMBuildBr(t->builder, block);
  end_block(t);
}

void start_block(Translator *t, LLVMBasicBlockRef block) {
  branch_to(t, block);
  LLVMBasicBlockRef last = LLVMGetLastBasicBlock(t->function->value);
  if (last != block)
    LLVMMoveBasicBlockAfter(block, last);
  LLVMPositionBuilderAtEnd(t->builder, block);
}

static bool is_used(LLVMBasicBlockRef block) {
  return LLVMGetFirstUse(LLVMBasicBlockAsValue(block)) != NULL;
}

bool start_block_if_used(Translator *t, LLVMBasicBlockRef block) {
  if (!is_reachable(t) && !is_used(block)) {
    LLVMDeleteBasicBlock(block);
    return false;
  }
  start_block(t, block);
  return true;
}

void emit_unreachable(Translator *t) {
  LLVMBuildUnreachable(t->builder);
  end_block(t);
  ensure_block(t);
  t->function->dead_block = LLVMGetInsertBlock(t->builder);
}

void drop_dead_block(Translator *t) {
  LLVMBasicBlockRef block = t->function->dead_block;
  t->function->dead_block = NULL;
  if (block && block == LLVMGetInsertBlock(t->builder) && !LLVMGetFirstInstruction(block)) {
    end_block(t);
    LLVMDeleteBasicBlock(block);
  }
}

void push_cleanup(Translator *t, CleanupKind kind, const Node *declaration, LLVMValueRef value) {
  Function *function = t->function;
  Cleanup *cleanup = NEW(t, Cleanup, 1);
  *cleanup = (Cleanup){.kind = kind,
                       .variable = declaration->decl,
                       .value = value,
                       .first_label = declaration->number,
                       .end_label = function->scope->number,
                       .outer = function->cleanups};
  function->cleanups = cleanup;
}

static void run_cleanup(Translator *t, const Cleanup *cleanup) {
  LLVMValueRef value = cleanup->value;
  LLVMTypeRef type = LLVMTypeOf(value);
  if (cleanup->kind != CLEANUP_CALL) {
    (void)build_intrinsic(
        t, cleanup->kind == CLEANUP_STACK ? "llvm.stackrestore" : "llvm.lifetime.end", &type, 1,
        &value, 1);
    return;
  }
  Decl *function = ast_declaration(t->unit, find_attribute(cleanup->variable, "cleanup")->function);
  (void)call_function(t, function,
                      &(Argument){.type = function->parameters[0]->type, .value = value});
}

void pop_cleanups(Translator *t, const Cleanup *keep) {
  for (Function *f = t->function; f->cleanups != keep; f->cleanups = f->cleanups->outer)
    if (is_reachable(t))
      run_cleanup(t, f->cleanups);
}

bool has_cleanup_calls(const Translator *t) {
  const Cleanup *cleanup = t->function->cleanups;
  while (cleanup && cleanup->kind != CLEANUP_CALL)
    cleanup = cleanup->outer;
  return cleanup != NULL;
}

JumpTarget new_jump_target(Translator *t, const char *name) {
  return (JumpTarget){new_block(t, name), t->function->cleanups};
}

static LLVMBasicBlockRef label_block(Translator *t, Decl *label) {
  DeclTranslation *translation = decl_translation(t, label);
  if (!translation->block) {
    translation->block = new_block(t, label->name);
    g_ptr_array_add(t->function->labels, label);
  }
  return translation->block;
}

/* No jump may enter the scope of a cleanup, so those at the label are some of those here. */
JumpTarget label_target(Translator *t, Decl *label) {
  Cleanup *kept = t->function->cleanups;
  while (kept &&
         (label->label_number < kept->first_label || label->label_number >= kept->end_label))
    kept = kept->outer;
  return (JumpTarget){label_block(t, label), kept};
}

static LLVMBasicBlockRef exit_block(Translator *t, Cleanup *cleanup, JumpTarget target) {
  if (cleanup == target.cleanups || !cleanup)
    return target.block;
  for (const Exit *exit = cleanup->exits; exit; exit = exit->next)
    if (exit->destination == target.block)
      return exit->block;
  Exit *exit = NEW(t, Exit, 1);
  *exit = (Exit){target.block, new_block(t, "cleanup"), cleanup->exits};
  cleanup->exits = exit;
  LLVMBasicBlockRef next = exit_block(t, cleanup->outer, target);
  LLVMPositionBuilderAtEnd(t->builder, exit->block);
  run_cleanup(t, cleanup);
  LLVMBuildBr(t->builder, next);
  return exit->block;
}

LLVMBasicBlockRef block_toward(Translator *t, JumpTarget target) {
  LLVMBasicBlockRef here = LLVMGetInsertBlock(t->builder);
  LLVMBasicBlockRef block = exit_block(t, t->function->cleanups, target);
  LLVMPositionBuilderAtEnd(t->builder, here);
  return block;
}

LLVMValueRef label_address(Translator *t, Decl *label) {
  decl_translation(t, label)->is_address_taken = true;
  return LLVMConstPointerCast(LLVMBlockAddress(t->function->value, label_block(t, label)),
                              t->pointer);
}

/* All computed gotos go through one block, which keeps the number of edges linear.
 * The back end copies it back into each of them. */
void emit_computed_goto(Translator *t, LLVMValueRef address) {
  Function *function = t->function;
  LLVMBasicBlockRef here = LLVMGetInsertBlock(t->builder);
  if (!function->computed_goto) {
    LLVMPositionBuilderAtEnd(t->builder, new_block(t, "computed.goto"));
    function->computed_goto = LLVMBuildPhi(t->builder, t->pointer, "");
    LLVMPositionBuilderAtEnd(t->builder, here);
  }
  LLVMAddIncoming(function->computed_goto, &address, &here, 1);
  branch_to(t, LLVMGetInstructionParent(function->computed_goto));
}

void finish_labels(Translator *t) {
  const Function *function = t->function;
  LLVMValueRef dispatch = NULL;
  if (function->computed_goto) {
    start_block(t, LLVMGetInstructionParent(function->computed_goto));
    dispatch = LLVMBuildIndirectBr(t->builder, function->computed_goto, function->labels->len);
  }
  for (unsigned i = 0; i < function->labels->len; i++) {
    const DeclTranslation *label = ((const Decl *)function->labels->pdata[i])->translation;
    if (dispatch && label->is_address_taken)
      LLVMAddDestination(dispatch, label->block);
    /* Its statement was in an expression that is never evaluated. */
    if (!LLVMGetBasicBlockTerminator(label->block)) {
      LLVMPositionBuilderAtEnd(t->builder, label->block);
      LLVMBuildUnreachable(t->builder);
    }
  }
  end_block(t);
}

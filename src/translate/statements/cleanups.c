/* What has to run when control leaves the scope of a variable.
 *
 * Each cleanup is emitted once, however many jumps pass it. A jump notes the number of its
 * destination in a slot, and a switch after the cleanup sends it there, or on to the next one. */
#include "translate/target/target.h"

enum { FALLS_THROUGH = 0 };

typedef struct {
  unsigned number;
  const Cleanup *last; /* the latest one that was told of it */
} Destination;

typedef struct Exit {
  unsigned number;
  LLVMBasicBlockRef block;
  struct Exit *next;
} Exit;

struct Cleanup {
  CleanupKind kind;
  Decl *variable;
  LLVMValueRef value;
  uint64_t first_label, end_label; /* the labels in the variable's scope */
  LLVMBasicBlockRef block;         /* NULL until a jump needs it */
  Exit *exits;                     /* of the jumps for which it is the last cleanup */
  bool is_passed;                  /* by a jump that goes on to the outer one */
  LLVMBasicBlockRef landing;       /* where an exception arrives; NULL until a call needs it */
  LLVMBasicBlockRef unwinding;     /* where it is run for an exception; likewise */
  Cleanup *outer;
};

void push_cleanup(Translator *t, CleanupKind kind, const Node *declaration, LLVMValueRef value) {
  Function *function = t->function;
  Cleanup *cleanup = NEW(t, Cleanup, 1);
  *cleanup = (Cleanup){.kind = kind,
                       .variable = declaration->decl,
                       .value = value,
                       .first_label = declaration->first_label,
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
  Decl *function = ast_declaration(t->unit, find_attribute(cleanup->variable, "cleanup")->operand);
  (void)call_function(t, function,
                      &(Argument){.type = function->parameters[0]->type, .value = value});
}

static LLVMBasicBlockRef shared_block(Translator *t, Cleanup *cleanup) {
  if (!cleanup->block)
    cleanup->block = new_block(t, "cleanup");
  return cleanup->block;
}

static void enter_shared_block(Translator *t, Cleanup *cleanup, unsigned number) {
  Function *function = t->function;
  if (!function->chosen_exit)
    function->chosen_exit = new_slot(t, t->i32, 4, "exit");
  LLVMBuildStore(t->builder, int_constant(t, number), function->chosen_exit);
  branch_to(t, shared_block(t, cleanup));
}

static void add_exit(Translator *t, Cleanup *cleanup, unsigned number, LLVMBasicBlockRef block) {
  Exit *exit = NEW(t, Exit, 1);
  *exit = (Exit){number, block, cleanup->exits};
  cleanup->exits = exit;
}

static void leave_shared_block(Translator *t, const Cleanup *cleanup) {
  const Exit *exit = cleanup->exits;
  LLVMBasicBlockRef fallback = cleanup->is_passed ? shared_block(t, cleanup->outer) : exit->block;
  exit = cleanup->is_passed ? exit : exit->next;
  if (!exit) {
    branch_to(t, fallback);
    return;
  }
  LLVMValueRef choice = LLVMBuildSwitch(
      t->builder, LLVMBuildLoad2(t->builder, t->i32, t->function->chosen_exit, ""), fallback, 2);
  for (; exit; exit = exit->next)
    LLVMAddCase(choice, int_constant(t, exit->number), exit->block);
  end_block(t);
}

static void finish_cleanup(Translator *t, Cleanup *cleanup) {
  if (!cleanup->block) {
    if (is_reachable(t))
      run_cleanup(t, cleanup);
    return;
  }
  LLVMBasicBlockRef next = is_reachable(t) ? new_block(t, "cleaned") : NULL;
  if (next) {
    add_exit(t, cleanup, FALLS_THROUGH, next);
    enter_shared_block(t, cleanup, FALLS_THROUGH);
  }
  start_block(t, cleanup->block);
  run_cleanup(t, cleanup);
  leave_shared_block(t, cleanup);
  if (next)
    start_block(t, next);
}

static Cleanup *innermost_call(const Translator *t) {
  Cleanup *cleanup = t->function->cleanups;
  while (cleanup && cleanup->kind != CLEANUP_CALL)
    cleanup = cleanup->outer;
  return cleanup;
}

bool has_cleanup_calls(const Translator *t) {
  return innermost_call(t) != NULL;
}

static LLVMBasicBlockRef unwinding_block(Translator *t, Cleanup *cleanup) {
  if (!cleanup->unwinding)
    cleanup->unwinding = new_block(t, "unwind");
  return cleanup->unwinding;
}

LLVMBasicBlockRef landing_block(Translator *t) {
  Cleanup *cleanup = innermost_call(t);
  if (cleanup && !cleanup->landing)
    cleanup->landing = new_block(t, "landing");
  return cleanup ? cleanup->landing : NULL;
}

static LLVMTypeRef exception_type(Translator *t) {
  return LLVMStructTypeInContext(t->context, (LLVMTypeRef[]){t->pointer, t->i32}, 2, false);
}

static void emit_landing(Translator *t, Cleanup *cleanup) {
  Function *function = t->function;
  const char *routine = t->record->personality;
  if (!routine)
    error_at(t, cleanup->variable->location,
             "billow does not support 'cleanup' with -fexceptions on this target");
  if (!function->exception)
    function->exception = new_slot(t, exception_type(t), LLVMPointerSize(t->layout), "exception");
  start_block(t, cleanup->landing);
  LLVMValueRef pad = LLVMBuildLandingPad(
      t->builder, exception_type(t),
      routine ? library_function(t, routine, LLVMFunctionType(t->i32, NULL, 0, true)) : NULL, 0,
      "");
  LLVMSetCleanup(pad, true);
  LLVMBuildStore(t->builder, pad, function->exception);
  branch_to(t, unwinding_block(t, cleanup));
}

/* An exception runs the calls alone, from the innermost out, and then leaves the function. */
static void finish_unwinding(Translator *t, Cleanup *cleanup) {
  LLVMBasicBlockRef here = LLVMGetInsertBlock(t->builder);
  end_block(t);
  if (cleanup->landing)
    emit_landing(t, cleanup);
  start_block(t, cleanup->unwinding);
  run_cleanup(t, cleanup);
  if (innermost_call(t))
    LLVMBuildBr(t->builder, unwinding_block(t, innermost_call(t)));
  else
    LLVMBuildResume(t->builder,
                    LLVMBuildLoad2(t->builder, exception_type(t), t->function->exception, ""));
  end_block(t);
  if (here)
    LLVMPositionBuilderAtEnd(t->builder, here);
}

void pop_cleanups(Translator *t, const Cleanup *keep) {
  for (Function *f = t->function; f->cleanups != keep;) {
    Cleanup *cleanup = f->cleanups;
    f->cleanups = cleanup->outer;
    if (cleanup->landing || cleanup->unwinding)
      finish_unwinding(t, cleanup);
    finish_cleanup(t, cleanup);
  }
}

JumpTarget new_jump_target(Translator *t, const char *name) {
  return (JumpTarget){new_block(t, name), t->function->cleanups};
}

/* No jump may enter the scope of a cleanup, so those at the label are some of those here. */
JumpTarget label_target(Translator *t, Decl *label) {
  Cleanup *kept = t->function->cleanups;
  while (kept &&
         (label->label_number < kept->first_label || label->label_number >= kept->end_label))
    kept = kept->outer;
  return (JumpTarget){label_block(t, label), kept};
}

static Destination *destination_at(Translator *t, LLVMBasicBlockRef block) {
  Function *function = t->function;
  if (!function->destinations)
    function->destinations = g_hash_table_new(NULL, NULL);
  Destination *destination = g_hash_table_lookup(function->destinations, block);
  if (!destination) {
    destination = NEW(t, Destination, 1);
    g_hash_table_insert(function->destinations, block, destination);
    destination->number = g_hash_table_size(function->destinations);
  }
  return destination;
}

void emit_jump(Translator *t, JumpTarget target) {
  Cleanup *cleanup = t->function->cleanups;
  if (cleanup == target.cleanups || !is_reachable(t)) {
    branch_to(t, target.block);
    return;
  }
  Destination *destination = destination_at(t, target.block);
  enter_shared_block(t, cleanup, destination->number);
  for (; cleanup->outer != target.cleanups; cleanup = cleanup->outer)
    cleanup->is_passed = true;
  if (destination->last != cleanup)
    add_exit(t, cleanup, destination->number, target.block);
  destination->last = cleanup;
}

/* Loops, and what their pragmas ask of the optimiser. */
#include "translate/llvm/gaps.h"
#include "translate/translator.h"

typedef struct {
  const Node *node, *condition;
  LLVMBasicBlockRef head;
  JumpTarget outer_break, outer_continue;
} Loop;

/* ---- Pragmas ---- */

static void add_property(Translator *t, GPtrArray *properties, const char *name,
                         LLVMMetadataRef value) {
  g_autofree char *key = g_strconcat("llvm.loop.", name, NULL);
  g_ptr_array_add(properties,
                  metadata_list(t, (LLVMMetadataRef[]){text_item(t, key), value}, value ? 2 : 1));
}

typedef enum { NO_VALUE, YES, NO, ONE, AS_WRITTEN } PropertyValue;

static const struct {
  const char *option;
  LoopHint hint;
  const char *property;
  PropertyValue value;
  bool vectorizes; /* unless its number is 1 */
} hints[] = {{"vectorize", HINT_DISABLE, "vectorize.width", ONE, false},
             {"vectorize", HINT_ENABLE, NULL, NO_VALUE, true},
             {"vectorize", HINT_ASSUME_SAFETY, NULL, NO_VALUE, true},
             {"vectorize_width", HINT_FIXED_WIDTH, "vectorize.width", AS_WRITTEN, true},
             {"vectorize_width", HINT_FIXED_WIDTH, "vectorize.scalable.enable", NO, true},
             {"vectorize_width", HINT_SCALABLE_WIDTH, "vectorize.width", AS_WRITTEN, true},
             {"vectorize_width", HINT_SCALABLE_WIDTH, "vectorize.scalable.enable", YES, true},
             {"vectorize_predicate", HINT_ENABLE, "vectorize.predicate.enable", YES, true},
             {"vectorize_predicate", HINT_DISABLE, "vectorize.predicate.enable", NO, false},
             {"interleave", HINT_DISABLE, "interleave.count", ONE, false},
             {"interleave", HINT_ENABLE, NULL, NO_VALUE, true},
             {"interleave", HINT_ASSUME_SAFETY, NULL, NO_VALUE, true},
             {"interleave_count", HINT_NUMBER, "interleave.count", AS_WRITTEN, false},
             {"unroll", HINT_DISABLE, "unroll.disable", NO_VALUE, false},
             {"unroll", HINT_ENABLE, "unroll.enable", NO_VALUE, false},
             {"unroll", HINT_FULL, "unroll.full", NO_VALUE, false},
             {"unroll_count", HINT_NUMBER, "unroll.count", AS_WRITTEN, false},
             {"unroll_and_jam", HINT_DISABLE, "unroll_and_jam.disable", NO_VALUE, false},
             {"unroll_and_jam", HINT_ENABLE, "unroll_and_jam.enable", NO_VALUE, false},
             {"unroll_and_jam_count", HINT_NUMBER, "unroll_and_jam.count", AS_WRITTEN, false},
             {"distribute", HINT_ENABLE, "distribute.enable", YES, false},
             {"distribute", HINT_DISABLE, "distribute.enable", NO, false},
             {"pipeline", HINT_DISABLE, "pipeline.disable", YES, false},
             {"pipeline_initiation_interval", HINT_NUMBER, "pipeline.initiationinterval",
              AS_WRITTEN, false}};

typedef struct {
  bool vectorizes, forbids_vectors, is_parallel, mentions_unrolling;
} Requests;

static void add_hint(Translator *t, const Attribute *pragma, GPtrArray *properties,
                     Requests *requests) {
  const LoopHint hint = (LoopHint)pragma->numbers[0];
  const int64_t number = pragma->numbers[1]; /* negative if none was written */
  bool is_known = false;
  for (size_t i = 0; i < G_N_ELEMENTS(hints); i++) {
    if (hints[i].hint != hint || !g_str_equal(hints[i].option, pragma->text))
      continue;
    is_known = true;
    requests->vectorizes |= hints[i].vectorizes && (number != 1 || hint == HINT_SCALABLE_WIDTH);
    LLVMMetadataRef values[] = {NULL, number_item(t->i1, true), number_item(t->i1, false),
                                number_item(t->i32, 1), number_item(t->i32, (uint32_t)number)};
    if (hints[i].property && (hints[i].value != AS_WRITTEN || number >= 0))
      add_property(t, properties, hints[i].property, values[hints[i].value]);
  }
  if (!is_known)
    error_at(t, pragma->location, "billow does not support this form of '%s'", pragma->text);
  requests->forbids_vectors |= hint == HINT_DISABLE && g_str_equal(pragma->text, "vectorize");
  requests->is_parallel |= hint == HINT_ASSUME_SAFETY;
  requests->mentions_unrolling |= is_listed(" unroll unroll_count ", pragma->text);
}

static void join_group(Translator *t, LLVMValueRef instruction, void *group) {
  const unsigned kind = metadata_kind(t, "llvm.access.group");
  if (!LLVMIsALoadInst(instruction) && !LLVMIsAStoreInst(instruction) &&
      !LLVMIsACallInst(instruction))
    return;
  /* An inner loop's group comes first, and may be a list already. */
  LLVMValueRef earlier = LLVMGetMetadata(instruction, kind);
  g_autoptr(GPtrArray) groups = g_ptr_array_new();
  for (int i = 0; earlier && i < LLVMGetNumOperands(earlier); i++)
    g_ptr_array_add(groups, LLVMValueAsMetadata(LLVMGetOperand(earlier, (unsigned)i)));
  g_ptr_array_add(groups, group);
  set_metadata(t, instruction, "llvm.access.group",
               metadata_list(t, (LLVMMetadataRef *)groups->pdata, groups->len));
}

static void add_pragmas(Translator *t, const Loop *loop, GPtrArray *properties) {
  Requests requests = {0};
  for (const Attribute *pragma = attribute_named(loop->node->attributes, "loop"); pragma;
       pragma = attribute_named(pragma + 1, "loop"))
    add_hint(t, pragma, properties, &requests);
  if (requests.vectorizes && !requests.forbids_vectors)
    add_property(t, properties, "vectorize.enable", number_item(t->i1, true));
  if (!requests.mentions_unrolling && t->settings->speed_level && !t->settings->unroll_loops)
    add_property(t, properties, "unroll.disable", NULL);
  if (requests.is_parallel) {
    LLVMMetadataRef group = distinct_metadata(t->context);
    visit_instructions(t, loop->head, join_group, group);
    add_property(t, properties, "parallel_accesses", group);
  }
  const Attribute *alignment = attribute_named(loop->node->attributes, "code_align");
  if (alignment)
    add_property(t, properties, "align", number_item(t->i32, (uint64_t)alignment->numbers[0]));
}

/* ---- Statements ---- */

/* Since C11, a loop whose condition is not constant may be assumed to end. */
static bool must_end(Translator *t, const Node *condition) {
  const Settings *settings = t->settings;
  if (!settings->speed_level || settings->finite_loops == LOOPS_MAY_NOT_END)
    return false;
  if (condition && !ast_evaluate(t->unit, condition, false) && settings->is_c11)
    return true;
  return settings->finite_loops == LOOPS_ALWAYS_END;
}

static void branch_back(Translator *t, const Loop *loop) {
  if (!is_reachable(t))
    return;
  LLVMValueRef branch = LLVMBuildBr(t->builder, loop->head);
  end_block(t);
  g_autoptr(GPtrArray) properties = g_ptr_array_new();
  g_ptr_array_add(properties, NULL);
  if (must_end(t, loop->condition))
    add_property(t, properties, "mustprogress", NULL);
  add_pragmas(t, loop, properties);
  if (properties->len > 1)
    set_metadata(t, branch, "llvm.loop",
                 unique_metadata(t, (LLVMMetadataRef *)properties->pdata, properties->len));
}

/* As in Clang, a `break` in the condition or in the step belongs to the loop too. */
static Loop enter_loop(Translator *t, const Node *node, const Node *condition, JumpTarget end,
                       JumpTarget next) {
  Function *function = t->function;
  const Loop loop = {node, condition, NULL, function->on_break, function->on_continue};
  function->on_break = end;
  function->on_continue = next;
  return loop;
}

static void leave_loop(Translator *t, const Loop *loop) {
  t->function->on_break = loop->outer_break;
  t->function->on_continue = loop->outer_continue;
}

void emit_loop(Translator *t, const Node *node, const Node *condition, const Node *step,
               const Node *body) {
  const JumpTarget next = new_jump_target(t, "next");
  const JumpTarget end = new_jump_target(t, "endloop");
  Loop loop = enter_loop(t, node, condition, end, next);
  start_block(t, loop.head = new_block(t, "loop"));
  if (condition) {
    LLVMBasicBlockRef body_block = new_block(t, "body");
    emit_branch(t, condition, body_block, end.block, likelihood_of(body));
    (void)start_block_if_used(t, body_block);
  }
  start_simd_iteration(t, node);
  emit_statement(t, body);
  if (start_block_if_used(t, next.block) && step)
    emit_statement(t, step);
  set_location(t, node->location);
  branch_back(t, &loop);
  leave_loop(t, &loop);
  (void)start_block_if_used(t, end.block);
}

/* do { ... } while (0) wraps a macro's statements, and is too common to cost three blocks. */
static void emit_once(Translator *t, const Node *node) {
  const JumpTarget end = new_jump_target(t, "endloop");
  const Loop loop = enter_loop(t, node, NULL, end, end);
  emit_statement(t, node->children[0]);
  leave_loop(t, &loop);
  if (LLVMGetFirstUse(LLVMBasicBlockAsValue(end.block)))
    start_block(t, end.block);
  else
    LLVMDeleteBasicBlock(end.block);
}

void emit_do(Translator *t, const Node *node) {
  const Node *condition = node->children[1];
  if (known_truth(t, condition) == 0) {
    emit_once(t, node);
    return;
  }
  const JumpTarget next = new_jump_target(t, "next");
  const JumpTarget end = new_jump_target(t, "endloop");
  Loop loop = enter_loop(t, node, condition, end, next);
  start_block(t, loop.head = new_block(t, "loop"));
  emit_statement(t, node->children[0]);
  if (start_block_if_used(t, next.block)) {
    LLVMBasicBlockRef again = new_block(t, "again");
    emit_branch(t, condition, again, end.block, AS_LIKELY);
    (void)start_block_if_used(t, again);
    branch_back(t, &loop);
  }
  leave_loop(t, &loop);
  (void)start_block_if_used(t, end.block);
}

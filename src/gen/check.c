/* Type-checks the entries by running them: the library's own evaluator emits each one for its
 * sample operands, and LLVM's verifier reads the result. So the rules exist only once. */
#include "gen/gen.h"
#include "gen/samples.h"
#include "lower/operations.h"

#include <llvm-c/Analysis.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const Draft *draft;
  Tables tables;
  const Entry *entry;
  Location location;
  const Architecture *architecture;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  unsigned sample_count;
} Checker;

static Location node_location(const Checker *checker, NodeId id) {
  return id ? g_array_index(checker->draft->node_locations, Location, id) : checker->location;
}

static _Noreturn void fail_evaluation(const Checker *checker, const Evaluator *e) {
  const char *text = checker->tables.text;
  report(node_location(checker, e->entry_node), "error", "%s", e->error.message);
  if (e->node != e->entry_node)
    report(node_location(checker, e->node), "note", "in this helper");
  report(checker->location, "note", "in '%s' for %s", text + checker->entry->name,
         text + checker->architecture->name);
  exit(EXIT_FAILURE);
}

static Evaluator new_evaluator(const Checker *checker) {
  return (Evaluator){.tables = &checker->tables,
                     .architecture = checker->architecture,
                     .context = checker->draft->context,
                     .is_rehearsal = true};
}

/* Run-time operands become parameters of a function, so that nothing is folded away. */
static void emit_sample(const Checker *checker, const billow_operand *samples, NodeId body,
                        const char *features) {
  LLVMContextRef context = checker->draft->context;
  const unsigned count = checker->entry->parameter_count;
  LLVMTypeRef types[MAX_OPERANDS];
  for (unsigned i = 0; i < count; i++)
    types[i] = LLVMTypeOf(samples[i].value);
  LLVMValueRef function = LLVMAddFunction(
      checker->module, "", LLVMFunctionType(LLVMVoidTypeInContext(context), types, count, false));
  billow_operand operands[MAX_OPERANDS];
  for (unsigned i = 0; i < count; i++) {
    operands[i] = samples[i];
    if (LLVMIsPoison(samples[i].value))
      operands[i].value = LLVMGetParam(function, i);
  }
  LLVMPositionBuilderAtEnd(checker->builder, LLVMAppendBasicBlockInContext(context, function, ""));
  Evaluator evaluator = new_evaluator(checker);
  evaluator.features = features;
  LLVMValueRef result;
  if (!try_emit_entry(&evaluator, checker->entry, body, checker->builder, operands, &result))
    fail_evaluation(checker, &evaluator);
  LLVMBuildRetVoid(checker->builder);
  if (evaluator.has_asked_for_feature && !features)
    emit_sample(checker, samples, body, "");
}

static void check_sample(void *context, const billow_operand *operands, Value *bound) {
  Checker *checker = context;
  (void)bound;
  checker->sample_count++;
  emit_sample(checker, operands, checker->entry->native, NULL);
  if (checker->entry->portable && checker->entry->portable != checker->entry->native)
    emit_sample(checker, operands, checker->entry->portable, "");
}

static void check_entry(Checker *checker) {
  const char *name = checker->tables.text + checker->entry->name;
  checker->module = LLVMModuleCreateWithNameInContext(name, checker->draft->context);
  checker->sample_count = 0;
  Evaluator evaluator = new_evaluator(checker);
  /* Of the data layout, only the width of a pointer decides whether IR is valid. */
  const Node *size_type = &checker->tables.nodes[checker->architecture->size_type];
  if (size_type->payload == type_literal(ELEMENT_UNSIGNED, 32, 0))
    LLVMSetDataLayout(checker->module, "p:32:32");
  if (!visit_samples(&evaluator, checker->entry, SAMPLE_VALUES, check_sample, checker))
    fail_evaluation(checker, &evaluator);
  if (checker->sample_count == 0)
    fail_at(checker->location, "no operands meet the requirement of '%s'", name);
  char *complaint;
  if (LLVMVerifyModule(checker->module, LLVMReturnStatusAction, &complaint))
    fail_at(checker->location, "'%s' gives invalid IR for %s: %.*s", name,
            checker->tables.text + checker->architecture->name, (int)strcspn(complaint, "\n"),
            complaint);
  LLVMDisposeMessage(complaint);
  LLVMDisposeModule(checker->module);
}

static bool is_target_intrinsic(const Tables *tables, const char *name) {
  const size_t length = strcspn(name, ".");
  for (unsigned i = 0; i < tables->architecture_count; i++) {
    const char *prefix = tables->text + tables->architectures[i].intrinsics;
    if (strlen(prefix) == length && strncmp(name, prefix, length) == 0)
      return true;
  }
  return false;
}

/* For each node, one under it that ties it to a processor, or none. Children precede parents. */
static NodeId *find_target_nodes(const Draft *draft) {
  const Tables tables = view_draft(draft);
  NodeId *found = g_new0(NodeId, draft->nodes->len);
  for (NodeId id = 0; id < draft->nodes->len; id++) {
    const Node *node = &tables.nodes[id];
    if ((node->kind == NODE_OPERATION && (node->detail == OP_ASM || node->detail == OP_PURE_ASM)) ||
        (node->kind == NODE_INTRINSIC && is_target_intrinsic(&tables, tables.text + node->payload)))
      found[id] = id;
    for (unsigned i = 0; i < node->child_count && !found[id]; i++)
      found[id] = found[node_child(&tables, node, i)];
  }
  return found;
}

/* The first entry that takes a text gets it, so one that takes any text must come last. */
static bool leaves_texts_to(const Tables *tables, const Parameter *older, const Parameter *newer) {
  const Node *texts = &tables->nodes[newer->values];
  for (unsigned i = 0; i < texts->child_count; i++)
    if (text_parameter_takes(tables, older, child_text(tables, texts, i)))
      return false;
  return true;
}

/* `a` is the newer. */
static bool can_be_told_apart(const Tables *tables, const Entry *a, const Entry *b) {
  if (!(a->architectures & b->architectures) || a->parameter_count != b->parameter_count)
    return true;
  for (unsigned i = 0; i < a->parameter_count; i++) {
    const Parameter *first = &entry_parameters(tables, a)[i];
    const Parameter *second = &entry_parameters(tables, b)[i];
    if (first->kind == PARAMETER_FLAG && second->kind == PARAMETER_FLAG &&
        tables->nodes[first->values].payload != tables->nodes[second->values].payload)
      return true;
    Range spans[2];
    if (immediate_span(tables, first, &spans[0]) && immediate_span(tables, second, &spans[1]) &&
        (spans[0].last < spans[1].first || spans[1].last < spans[0].first))
      return true;
    if (first->kind == PARAMETER_TEXT && second->kind == PARAMETER_TEXT &&
        leaves_texts_to(tables, second, first))
      return true;
  }
  return false;
}

static void check_duplicates(const Draft *draft) {
  const Tables tables = view_draft(draft);
  const Location *locations = (const Location *)draft->entry_locations->data;
  g_autofree unsigned *newest_named = g_new0(unsigned, draft->text->len);
  g_autofree unsigned *older_namesake = g_new0(unsigned, tables.entry_count + 1);
  for (unsigned row = 1; row <= tables.entry_count; row++) {
    const Entry *entry = &tables.entries[row - 1];
    older_namesake[row] = newest_named[entry->name];
    newest_named[entry->name] = row;
    for (unsigned other = older_namesake[row]; other; other = older_namesake[other])
      if (!can_be_told_apart(&tables, entry, &tables.entries[other - 1])) {
        report(locations[row - 1], "error", "'%s' is already defined", tables.text + entry->name);
        report(locations[other - 1], "note", "the first definition is here");
        exit(EXIT_FAILURE);
      }
  }
}

static gint compare_names(gconstpointer a, gconstpointer b, gpointer text) {
  return strcmp((const char *)text + ((const Entry *)a)->name,
                (const char *)text + ((const Entry *)b)->name);
}

void check_draft(Draft *draft) {
  check_duplicates(draft);
  g_autofree NodeId *target_nodes = find_target_nodes(draft);
  Checker checker = {.draft = draft,
                     .tables = view_draft(draft),
                     .builder = LLVMCreateBuilderInContext(draft->context)};
  for (unsigned row = 0; row < draft->entries->len; row++) {
    Entry *entry = &g_array_index(draft->entries, Entry, row);
    checker.entry = entry;
    checker.location = g_array_index(draft->entry_locations, Location, row);
    blame_crash_on(checker.location);
    if (target_nodes[entry->portable])
      fail_at(node_location(&checker, target_nodes[entry->portable]),
              "the portable meaning of '%s' depends on a target",
              checker.tables.text + entry->name);
    if (!entry->portable && !target_nodes[entry->native])
      entry->portable = entry->native;
    if (checker.tables.architecture_count == 0)
      fail_at(checker.location, "no architecture is declared");
    for (unsigned i = 0; i < checker.tables.architecture_count; i++)
      if (entry->architectures >> i & 1) {
        checker.architecture = &checker.tables.architectures[i];
        check_entry(&checker);
      }
  }
  LLVMDisposeBuilder(checker.builder);
  g_array_sort_with_data(draft->entries, compare_names, draft->text->str);
}

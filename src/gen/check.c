/* Type-checks the entries by running them: the library's own evaluator emits each one for its
 * sample operands, and LLVM's verifier reads the result. So the rules exist only once. */
#include "gen/gen.h"
#include "lower/evaluator/samples.h"
#include "lower/operations/operations.h"

#include <llvm-c/Analysis.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const Draft *draft;
  Tables tables;
  const Entry *entry;
  Location location;
  const Architecture *architecture;
  unsigned platform;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  bool may_be_refused; /* for want of a portable meaning */
  bool is_scalable;    /* for some operands */
  bool is_tuned;       /* for a host, which has no features */
  unsigned emitted, refused;
} Checker;

typedef struct {
  Checker checker; /* first, so that a visitor of samples finds the rest */
  bool is_portable;
  Inspector *inspect;
  void *context;
} Inspection;

static Location node_location(const Checker *checker, NodeId id) {
  return id ? g_array_index(checker->draft->node_locations, Location, id) : checker->location;
}

static const char *architecture_name(const Checker *checker) {
  return lowest_layer(&checker->tables)->text + checker->architecture->name;
}

static _Noreturn void fail_evaluation(const Checker *checker, const Evaluator *e) {
  const char *text = checker->tables.text;
  report(node_location(checker, e->entry_node), "error", "%s", e->error.message);
  if (e->node != e->entry_node)
    report(node_location(checker, e->node), "note", "in this helper");
  report(checker->location, "note", "in '%s' for %s", text + checker->entry->name,
         architecture_name(checker));
  exit(EXIT_FAILURE);
}

static Evaluator new_evaluator(const Checker *checker) {
  return (Evaluator){.tables = &checker->tables,
                     .architecture = checker->architecture,
                     .platform = checker->platform,
                     .context = checker->draft->context,
                     .is_rehearsal = true};
}

/* Run-time operands become parameters of a function, so that nothing is folded away. */
static LLVMValueRef start_function(const Checker *checker, const billow_operand *samples,
                                   billow_operand *operands) {
  LLVMContextRef context = checker->draft->context;
  const unsigned count = checker->entry->parameter_count;
  LLVMTypeRef types[MAX_OPERANDS];
  for (unsigned i = 0; i < count; i++)
    types[i] = LLVMTypeOf(samples[i].value);
  LLVMValueRef function = LLVMAddFunction(
      checker->module, "", LLVMFunctionType(LLVMVoidTypeInContext(context), types, count, false));
  for (unsigned i = 0; i < count; i++) {
    operands[i] = samples[i];
    if (LLVMIsPoison(samples[i].value))
      operands[i].value = LLVMGetParam(function, i);
  }
  LLVMPositionBuilderAtEnd(checker->builder, LLVMAppendBasicBlockInContext(context, function, ""));
  return function;
}

/* Returns the type of the result. */
static LLVMTypeRef emit_natively(Checker *checker, const billow_operand *samples,
                                 const char *features) {
  billow_operand operands[MAX_OPERANDS];
  (void)start_function(checker, samples, operands);
  Evaluator evaluator = new_evaluator(checker);
  evaluator.features = features;
  LLVMValueRef result;
  if (!try_emit_entry(&evaluator, checker->entry, checker->entry->native, checker->builder,
                      operands, &result))
    fail_evaluation(checker, &evaluator);
  LLVMBuildRetVoid(checker->builder);
  if (evaluator.has_asked_for_feature && !features)
    (void)emit_natively(checker, samples, "");
  return result ? LLVMTypeOf(result) : LLVMVoidTypeInContext(checker->draft->context);
}

static void check_native(void *context, const billow_operand *samples, Value *bound) {
  Checker *checker = context;
  checker->emitted++;
  checker->is_scalable |=
      has_unknown_length(checker->entry, bound, emit_natively(checker, samples, NULL));
}

static void check_portable(void *context, const billow_operand *samples, Value *bound) {
  Checker *checker = context;
  billow_operand operands[MAX_OPERANDS];
  LLVMValueRef function = start_function(checker, samples, operands);
  Evaluator evaluator = new_evaluator(checker);
  evaluator.features = "";
  evaluator.is_portable = true;
  evaluator.host_features = checker->is_tuned ? "" : NULL;
  evaluator.host_architecture =
      (unsigned)(checker->architecture - lowest_layer(&checker->tables)->architectures);
  if (is_host_form(&checker->tables, checker->entry))
    evaluator.host_form = checker->tables.text + checker->entry->name + strlen(HOST_FORM_MARK);
  LLVMValueRef result;
  if (try_emit_entry(&evaluator, checker->entry, checker->entry->portable, checker->builder,
                     operands, &result)) {
    LLVMBuildRetVoid(checker->builder);
    checker->emitted++;
    if (evaluator.has_asked_for_host && !checker->is_tuned) {
      checker->is_tuned = true;
      check_portable(checker, samples, bound);
      checker->is_tuned = false;
    }
    return;
  }
  if (evaluator.error.status != BILLOW_NOT_PORTABLE || !checker->may_be_refused)
    fail_evaluation(checker, &evaluator);
  LLVMDeleteFunction(function);
  checker->refused++;
}

/* LLVM has an intrinsic of that name and those types. */
static void check_intrinsic(void *context, const billow_operand *samples, Value *bound) {
  Checker *checker = context;
  (void)bound;
  if (checker->emitted++)
    return;
  billow_operand operands[MAX_OPERANDS];
  (void)start_function(checker, samples, operands);
  Value values[MAX_OPERANDS];
  for (unsigned i = 0; i < checker->entry->parameter_count; i++)
    values[i] = ir_value(operands[i].value, false);
  Evaluator evaluator = new_evaluator(checker);
  evaluator.builder = checker->builder;
  if (setjmp(evaluator.on_error))
    fail_at(checker->location, "%s", evaluator.error.message);
  (void)call_intrinsic(
      &evaluator,
      &(IntrinsicCall){.name = checker->tables.text + checker->entry->name,
                       .operands = values,
                       .operand_count = checker->entry->parameter_count,
                       .result = LLVMGetReturnType(meaning_signature(&evaluator, checker->entry))});
  LLVMBuildRetVoid(checker->builder);
}

static void check_samples(Checker *checker, SampleDepth depth, SampleVisitor *check) {
  const char *name = checker->tables.text + checker->entry->name;
  checker->module = LLVMModuleCreateWithNameInContext(name, checker->draft->context);
  checker->emitted = checker->refused = 0;
  Evaluator evaluator = new_evaluator(checker);
  /* Of the data layout, only the width of a pointer decides whether IR is valid. */
  if (evaluate_property(&evaluator, PROPERTY_UINTPTR, NULL).type.bits == 32)
    LLVMSetDataLayout(checker->module, "p:32:32");
  if (!visit_samples(&evaluator, checker->entry, depth, check, checker))
    fail_evaluation(checker, &evaluator);
  if (checker->emitted + checker->refused == 0 && !checker->platform)
    fail_at(checker->location, "no operands meet the requirement of '%s'", name);
  char *complaint;
  if (LLVMVerifyModule(checker->module, LLVMReturnStatusAction, &complaint))
    fail_at(checker->location, "'%s' gives invalid IR for %s: %.*s", name,
            architecture_name(checker), (int)strcspn(complaint, "\n"), complaint);
  LLVMDisposeMessage(complaint);
  LLVMDisposeModule(checker->module);
}

const Architecture *first_architecture(const Tables *tables, const Entry *entry) {
  tables = lowest_layer(tables);
  for (unsigned i = 0; i < tables->architecture_count; i++)
    if (entry->architectures >> i & 1)
      return &tables->architectures[i];
  return NULL;
}

static void inspect_sample(void *context, const billow_operand *samples, Value *bound) {
  Inspection *inspection = context;
  Checker *checker = &inspection->checker;
  (void)bound;
  billow_operand operands[MAX_OPERANDS];
  LLVMValueRef function = start_function(checker, samples, operands);
  Evaluator evaluator = new_evaluator(checker);
  evaluator.is_portable = inspection->is_portable;
  evaluator.features = inspection->is_portable ? "" : NULL;
  LLVMValueRef result;
  if (!try_emit_entry(&evaluator, checker->entry, checker->entry->native, checker->builder,
                      operands, &result))
    fail_evaluation(checker, &evaluator);
  LLVMBuildRetVoid(checker->builder);
  checker->emitted++;
  inspection->inspect(inspection->context, function, operands, result);
}

void inspect_entry(const Draft *draft, const Entry *entry, bool is_portable, Inspector *inspect,
                   void *context) {
  const Tables tables = view_draft(draft);
  Inspection inspection = {{.draft = draft,
                            .tables = tables,
                            .entry = entry,
                            .location = entry_location(&tables, entry),
                            .architecture = first_architecture(&tables, entry),
                            .builder = LLVMCreateBuilderInContext(draft->context)},
                           is_portable,
                           inspect,
                           context};
  blame_crash_on(inspection.checker.location);
  if (inspection.checker.architecture)
    check_samples(&inspection.checker, SAMPLE_EDGES, inspect_sample);
  LLVMDisposeBuilder(inspection.checker.builder);
}

/* For each node, whether it or one under it is tied to a processor. Children precede parents. */
static bool *find_target_nodes(const Draft *draft) {
  const Tables tables = view_draft(draft);
  bool *found = g_new0(bool, draft->nodes->len);
  for (NodeId id = 0; id < draft->nodes->len; id++) {
    const Node *node = &tables.nodes[id];
    found[id] = (node->kind == NODE_OPERATION &&
                 (node->detail == OP_ASM || node->detail == OP_PURE_ASM ||
                  node->detail == OP_INTRINSIC || node->detail == OP_BUILTIN)) ||
                (node->kind == NODE_INTRINSIC &&
                 is_target_intrinsic(&tables, tables.text + tables.intrinsics[node->payload].name));
    for (unsigned i = 0; i < node->child_count && !found[id]; i++)
      found[id] = found[node_child(&tables, node, i)];
  }
  return found;
}

static bool names_platform_type(const Tables *tables, NodeId id) {
  const Node *node = &tables->nodes[id];
  for (unsigned i = 0; i < node->child_count; i++)
    if (names_platform_type(tables, node_child(tables, node, i)))
      return true;
  return node->kind == NODE_PROPERTY &&
         (node->detail == PROPERTY_LONG || node->detail == PROPERTY_LONG_DOUBLE);
}

/* Only an entry that takes or gives a long or a long double differs between platforms. */
static void check_other_platforms(Checker *checker) {
  const Entry *entry = checker->entry;
  bool differs = names_platform_type(&checker->tables, entry->result);
  for (unsigned i = 0; i < entry->parameter_count; i++)
    differs |=
        names_platform_type(&checker->tables, entry_parameters(&checker->tables, entry)[i].type);
  for (checker->platform = 1; differs && checker->platform < checker->architecture->platform_count;
       checker->platform++)
    check_samples(checker, SAMPLE_EDGES, check_native);
  checker->platform = 0;
}

/* A native body is portable as far as the intrinsics that it calls have meanings. */
static void check_builtin(Checker *checker, Entry *entry, const bool *target_nodes) {
  checker->is_scalable = false;
  /* The builtins that a vendor's intrinsic calls have been checked for every value. */
  check_samples(checker, entry->prototype ? SAMPLE_EDGES : SAMPLE_VALUES, check_native);
  check_other_platforms(checker);
  checker->may_be_refused = entry->portable == entry->native;
  if (!entry->portable ||
      (checker->may_be_refused && !target_nodes[entry->native] && !checker->is_scalable))
    return;
  check_samples(checker, checker->may_be_refused ? SAMPLE_EDGES : SAMPLE_VALUES, check_portable);
  if (!checker->emitted) {
    entry->portable = 0;
    entry->gaps = GAPS_ALL;
  } else if (checker->refused) {
    entry->gaps = GAPS_SOME;
  }
}

static void check_meaning(Checker *checker) {
  if (!is_target_intrinsic(&checker->tables, checker->tables.text + checker->entry->name))
    fail_at(checker->location, "this intrinsic is portable already");
  check_samples(checker, SAMPLE_EDGES, check_intrinsic);
  checker->may_be_refused = false;
  check_samples(checker, SAMPLE_VALUES, check_portable);
}

static void check_host_form(Checker *checker) {
  const Tables *tables = &checker->tables;
  const char *name = tables->text + checker->entry->name + strlen(HOST_FORM_MARK);
  Evaluator evaluator = new_evaluator(checker);
  if (setjmp(evaluator.on_error))
    fail_evaluation(checker, &evaluator);
  bool is_known = false;
  const Entry *first = first_named(tables, tables->meanings, tables->meaning_count, name);
  for (const Entry *meaning = first;
       first && meaning < tables->meanings + tables->meaning_count && meaning->name == first->name;
       meaning++)
    is_known |=
        meaning_signature(&evaluator, meaning) == meaning_signature(&evaluator, checker->entry);
  if (!is_known)
    fail_at(checker->location, "'llvm.%s' has no meaning with these types", name);
  checker->may_be_refused = false;
  check_samples(checker, SAMPLE_EDGES, check_portable);
}

static bool names_property(const Tables *tables, NodeId id) {
  const Node *node = &tables->nodes[id];
  for (unsigned i = 0; i < node->child_count; i++)
    if (names_property(tables, node_child(tables, node, i)))
      return true;
  return node->kind == NODE_PROPERTY;
}

static void check_list(Checker *checker, GArray *list, const bool *target_nodes) {
  const Tables *lowest = lowest_layer(&checker->tables);
  for (unsigned row = 0; row < list->len; row++) {
    Entry *entry = &g_array_index(list, Entry, row);
    checker->entry = entry;
    checker->location = entry_location(&checker->tables, entry);
    blame_crash_on(checker->location);
    if (lowest->architecture_count == 0)
      fail_at(checker->location, "no architecture is declared");
    for (unsigned i = 0; i < lowest->architecture_count; i++) {
      checker->architecture = &lowest->architectures[i];
      /* A fold takes an instruction apart, and a sample is none. */
      if (!(entry->architectures >> i & 1) ||
          g_str_has_prefix(checker->tables.text + entry->name, FOLD_MARK))
        continue;
      if (list == checker->draft->meanings)
        check_meaning(checker);
      else if (is_host_form(&checker->tables, entry))
        check_host_form(checker);
      else if (list == checker->draft->services)
        check_samples(checker, SAMPLE_EDGES, check_native);
      else
        check_builtin(checker, entry, target_nodes);
      /* Of the rest, only a service that reads the record differs between architectures. */
      if (list != checker->draft->entries &&
          (list == checker->draft->meanings || !names_property(&checker->tables, entry->native)))
        break;
    }
  }
}

void check_draft(Draft *draft) {
  sort_entries(draft);
  g_autofree bool *target_nodes = find_target_nodes(draft);
  Checker checker = {.draft = draft,
                     .tables = view_draft(draft),
                     .builder = LLVMCreateBuilderInContext(draft->context)};
  check_list(&checker, draft->meanings, target_nodes);
  check_list(&checker, draft->services, target_nodes);
  check_list(&checker, draft->entries, target_nodes);
  LLVMDisposeBuilder(checker.builder);
}

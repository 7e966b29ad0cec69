/* Every entry of the tables, through billow.h alone: with right operands, with wrong ones, and on
 * several threads. */
#include "host.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/TargetMachine.h>
#include <pthread.h>
#include <string.h>

enum { WRONG_CALLS = 8, THREADS = 4 };

/* The first choice of each group. */
static billow_target *open_for(const char *architecture, const billow_builtin *builtin) {
  g_auto(GStrv) groups = g_strsplit(billow_builtin_features(builtin), ",", -1);
  g_autoptr(GString) features = g_string_new("");
  for (char **group = groups; *group; group++)
    if (**group != '!')
      g_string_append_printf(features, "+%.*s,", (int)strcspn(*group, "|+"), *group);
  return billow_target_open_exact(architecture, features->str, NULL);
}

/* Of the data layout, only the width of a pointer decides whether IR is valid. */
static void set_layout(LLVMModuleRef module, const billow_target *target) {
  billow_parameter size;
  billow_builtin_parameter(target, billow_builtin_find(target, "__builtin_alloca"),
                           LLVMGetModuleContext(module), NULL, 0, &size, NULL);
  /* Only Vulkan's pointers are wider than its size_t. */
  const bool is_vulkan = g_str_equal(billow_target_architecture(target), "spirv");
  LLVMSetDataLayout(module, LLVMGetIntTypeWidth(size.type) == 32 && !is_vulkan ? "p:32:32" : "");
}

typedef struct {
  Host host;
  const billow_builtin *builtin;
  unsigned emitted;
  GString *complaints;
  billow_operand example[BILLOW_MAX_OPERANDS];
} Trial;

/* A coroutine's builtins refer to its __builtin_coro_id. */
static void start_coroutine(const Trial *trial) {
  const Host *host = &trial->host;
  const char *name = billow_builtin_name(trial->builtin);
  if (!g_str_has_prefix(name, "__builtin_coro_") || g_str_equal(name, "__builtin_coro_id"))
    return;
  const billow_operand null = {.value = LLVMConstNull(LLVMPointerTypeInContext(host->context, 0))};
  const billow_operand operands[] = {
      {.value = LLVMConstNull(LLVMInt32TypeInContext(host->context))}, null, null, null};
  billow_builtin_emit(host->target, billow_builtin_find(host->target, "__builtin_coro_id"),
                      host->builder, operands, 4, 0, NULL, NULL);
  if (g_str_equal(name, "__builtin_coro_frame"))
    billow_builtin_emit(host->target, billow_builtin_find(host->target, "__builtin_coro_begin"),
                        host->builder, &null, 1, 0, NULL, NULL);
}

static void emit_example(void *data, const billow_operand *example, size_t count) {
  Trial *trial = data;
  const Host *host = &trial->host;
  LLVMTypeRef types[BILLOW_MAX_OPERANDS];
  for (size_t i = 0; i < count; i++)
    types[i] = LLVMTypeOf(example[i].value);
  LLVMValueRef function =
      LLVMAddFunction(host->module, "",
                      LLVMFunctionType(LLVMVoidTypeInContext(host->context), types, count, false));
  billow_operand operands[BILLOW_MAX_OPERANDS];
  for (size_t i = 0; i < count; i++) {
    operands[i] = example[i];
    if (LLVMIsPoison(example[i].value))
      operands[i].value = LLVMGetParam(function, i);
  }
  LLVMPositionBuilderAtEnd(host->builder,
                           LLVMAppendBasicBlockInContext(host->context, function, ""));
  start_coroutine(trial);
  billow_error error;
  billow_status status = billow_builtin_emit(host->target, trial->builtin, host->builder, operands,
                                             count, 0, NULL, &error);
  if (status == BILLOW_UNSUPPORTED_MODE) {
    LLVMAddTargetDependentFunctionAttr(function, "aarch64_pstate_sm_enabled", "");
    status = billow_builtin_emit(host->target, trial->builtin, host->builder, operands, count, 0,
                                 NULL, &error);
  }
  if (status != BILLOW_OK)
    g_string_append_printf(trial->complaints, "%s\n", error.message);
  LLVMBuildRetVoid(host->builder);
  trial->emitted++;
}

/* Every `stride`th form. Check's assertions are not for threads, so this returns what went wrong.
 * `digest` takes the text of the modules. */
static GString *emit_forms(const billow_target *all, unsigned stride, GChecksum *digest) {
  Trial trial = {.host.context = LLVMContextCreate(), .complaints = g_string_new("")};
  Host *host = &trial.host;
  host->builder = LLVMCreateBuilderInContext(host->context);
  unsigned forms = 0;
  while ((trial.builtin = billow_builtin_next(all, trial.builtin)) != NULL) {
    if (forms++ % stride)
      continue;
    const char *name = billow_builtin_name(trial.builtin);
    host->target = open_for(billow_target_architecture(all), trial.builtin);
    host->module = LLVMModuleCreateWithNameInContext(name, host->context);
    set_layout(host->module, all);
    trial.emitted = 0;
    billow_builtin_examples(all, trial.builtin, host->context, emit_example, &trial, NULL);
    char *complaint;
    if (LLVMVerifyModule(host->module, LLVMReturnStatusAction, &complaint) || !trial.emitted)
      g_string_append_printf(trial.complaints, "%s: %u calls; %s\n", name, trial.emitted,
                             complaint);
    LLVMDisposeMessage(complaint);
    if (digest) {
      g_autofree char *text = module_text(host);
      g_checksum_update(digest, (const guchar *)text, -1);
    }
    LLVMDisposeModule(host->module);
    billow_target_close(host->target);
  }
  if (forms < 500)
    g_string_append_printf(trial.complaints, "only %u forms\n", forms);
  host->target = NULL;
  close_host(host);
  return trial.complaints;
}

START_TEST(every_entry_gives_valid_ir) {
  billow_target *target = billow_target_open(billow_architecture(_i), NULL, NULL, NULL);
  g_autoptr(GString) complaints = emit_forms(target, 1, NULL);
  ck_assert_msg(complaints->len == 0, "%s: %.2000s", billow_architecture(_i), complaints->str);
  billow_target_close(target);
}
END_TEST

/* ---- Wrong operands ---- */

static void keep_example(void *data, const billow_operand *example, size_t count) {
  Trial *trial = data;
  if (trial->emitted++ == 0 && count)
    memcpy(trial->example, example, count * sizeof *example);
}

static size_t size_of_module(const Host *host) {
  size_t size = 0;
  for (LLVMValueRef global = LLVMGetFirstGlobal(host->module); global;
       global = LLVMGetNextGlobal(global))
    size++;
  for (LLVMValueRef function = LLVMGetFirstFunction(host->module); function;
       function = LLVMGetNextFunction(function))
    size++;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(host->function); block;
       block = LLVMGetNextBasicBlock(block), size++)
    for (LLVMValueRef next = LLVMGetFirstInstruction(block); next;
         next = LLVMGetNextInstruction(next))
      size++;
  return size;
}

/* A right call with one or two things changed, so that each check is reached. */
static bool is_wrong_call_refused(const Trial *trial, GRand *random) {
  const Host *host = &trial->host;
  billow_operand operands[BILLOW_MAX_OPERANDS + 1];
  memcpy(operands, trial->example, sizeof trial->example);
  int count = (int)billow_builtin_parameter_count(trial->builtin);
  operands[count] = random_operand(host, random);
  for (int changes = g_rand_int_range(random, 1, 3); count && changes; changes--)
    operands[g_rand_int_range(random, 0, count)] =
        g_rand_int_range(random, 0, 20) ? random_operand(host, random) : (billow_operand){0};
  if (g_rand_int_range(random, 0, 10) == 0)
    count += count && g_rand_boolean(random) ? -1 : 1;

  const size_t before = size_of_module(host);
  const unsigned flags = g_rand_int_range(random, 0, 8) ? 0 : BILLOW_PORTABLE;
  billow_error error = {0};
  const billow_status status = billow_builtin_emit(host->target, trial->builtin, host->builder,
                                                   operands, count, flags, NULL, &error);
  if (status != BILLOW_OK &&
      (size_of_module(host) != before || !*error.message || error.status != status))
    ck_abort_msg("'%s' failed untidily: %s", billow_builtin_name(trial->builtin), error.message);
  return status != BILLOW_OK;
}

static void reopen_module(Host *host, LLVMModuleRef original) {
  host->module = LLVMCloneModule(original);
  host->function = LLVMGetNamedFunction(host->module, "f");
  LLVMPositionBuilderBefore(host->builder,
                            LLVMGetLastInstruction(LLVMGetFirstBasicBlock(host->function)));
}

START_TEST(wrong_operands_do_no_harm_to_any_entry) {
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  Trial trial = {.host = open_host(operand_module, "")};
  Host *host = &trial.host;
  LLVMModuleRef original = host->module;
  billow_target_close(host->target);
  billow_target *all = billow_target_open(billow_architecture(_i), NULL, NULL, NULL);
  set_layout(original, all);
  unsigned refused = 0;
  unsigned accepted = 0;
  while ((trial.builtin = billow_builtin_next(all, trial.builtin)) != NULL) {
    trial.emitted = 0;
    billow_builtin_examples(all, trial.builtin, host->context, keep_example, &trial, NULL);
    host->target = open_for(billow_architecture(_i), trial.builtin);
    reopen_module(host, original);
    for (int i = 0; i < WRONG_CALLS; i++)
      ++*(is_wrong_call_refused(&trial, random) ? &refused : &accepted);
    expect_valid(host, billow_builtin_name(trial.builtin));
    LLVMDisposeModule(host->module);
    billow_target_close(host->target);
  }
  ck_assert(refused > 1000 && accepted > 100);
  host->target = all;
  close_host(host);
}
END_TEST

/* ---- Threads ---- */

typedef struct {
  const billow_target *target;
  GChecksum *digest;
  GString *complaints;
} Worker;

static void *work(void *data) {
  Worker *worker = data;
  worker->complaints = emit_forms(worker->target, 16, worker->digest);
  return NULL;
}

START_TEST(contexts_work_on_separate_threads) {
  billow_target *target = billow_target_open(x86, "x86-64-v3", NULL, NULL);
  Worker workers[THREADS];
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    workers[i] = (Worker){target, g_checksum_new(G_CHECKSUM_MD5), NULL};
    ck_assert_int_eq(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
  }
  for (int i = 0; i < THREADS; i++) {
    ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
    ck_assert_str_eq(workers[i].complaints->str, "");
    ck_assert_str_eq(g_checksum_get_string(workers[i].digest),
                     g_checksum_get_string(workers[0].digest));
  }
  for (int i = 0; i < THREADS; i++) {
    g_string_free(workers[i].complaints, true);
    g_checksum_free(workers[i].digest);
  }
  billow_target_close(target);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, contexts_work_on_separate_threads);
  if (g_getenv("BILLOW_ONLY_THREADS"))
    return;
  int architectures = 0;
  while (billow_architecture(architectures))
    architectures++;
  tcase_add_loop_test(tests, every_entry_gives_valid_ir, 0, architectures);
  tcase_add_loop_test(tests, wrong_operands_do_no_harm_to_any_entry, 0, architectures);
}

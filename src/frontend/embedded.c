/* The front end for billow's other programs, which give it billow-cc's options and one file. */
#include "frontend/frontend.h"

/* `mode` is the option that says how far to go. */
static bool read_flags(const GPtrArray *flags, const char *mode, const char *path,
                       Options *options) {
  g_autoptr(GPtrArray) words = g_ptr_array_new();
  g_ptr_array_add(words, "billow");
  g_ptr_array_extend(words, (GPtrArray *)flags, NULL, NULL);
  const char *const rest[] = {"-w", mode, "-xc", path};
  for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
    g_ptr_array_add(words, (gpointer)rest[i]);
  return parse_options((int)words->len, (char **)words->pdata, options) &&
         options->inputs->len == 1;
}

GString *preprocess_with(const GPtrArray *flags, const char *path, Log *log) {
  Options options;
  g_autoptr(GString) text = g_string_new("");
  const bool is_done = read_flags(flags, "-E", path, &options) &&
                       preprocess_input(&options, &g_array_index(options.inputs, Input, 0), log,
                                        &(ParseReport){0}, text);
  free_options(&options);
  return is_done ? g_steal_pointer(&text) : NULL;
}

Unit *parse_with(const GPtrArray *flags, const char *path, Lowering *lowering, Log *log) {
  Options options;
  ParseReport report = {0};
  g_autoptr(GError) error = NULL;
  const bool is_ready = read_flags(flags, "-fsyntax-only", path, &options) &&
                        (!options.guest || guest_prepare_parser(options.guest, lowering, &error));
  if (error)
    log_error(log, "%s", error->message);
  Unit *unit = is_ready
                   ? parse_input(&options, &g_array_index(options.inputs, Input, 0), log, &report)
                   : NULL;
  if (report.are_options_refused)
    explain_refusal(&options, log);
  if (unit) {
    lowering->is_portable = options.lowering.is_portable;
    options.guest = NULL;
    options.own_files = NULL;
    lowering->definitions = g_steal_pointer(&options.lowering.definitions);
  }
  free_options(&options);
  return unit;
}

Unit *parse_for(const char *triple, char *const *flags, const char *path, Lowering *lowering,
                Log *log) {
  g_autoptr(GPtrArray) words = g_ptr_array_new();
  g_autofree char *target = g_strconcat("--target=", triple, NULL);
  g_ptr_array_add(words, target);
  g_ptr_array_add(words, "-nogpulib");
  for (; *flags; flags++)
    g_ptr_array_add(words, *flags);
  return parse_with(words, path, lowering, log);
}

typedef struct {
  Unit *unit;
  const Lowering *lowering;
  LLVMContextRef context;
  LLVMModuleRef module;
} Translation;

static void translate(void *argument) {
  Translation *task = argument;
  task->module = translate_unit(task->unit, task->lowering, task->context);
}

LLVMModuleRef translate_with(Unit *unit, const Lowering *lowering, LLVMContextRef context,
                             Log *log) {
  Translation task = {unit, lowering, context, NULL};
  (void)run_on_stack(TRANSLATOR_STACK_SIZE, log, translate, &task);
  return task.module;
}

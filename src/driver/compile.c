/* One C file, from its text to its output. */
#include "config.h"

#include "driver/driver.h"

#include <llvm-c/Core.h>

typedef struct {
  Job *job;
  Unit *unit;
} Translation;

bool frees_everything(void) {
#ifdef BILLOW_CHECKS_LEAKS
  return true;
#else
  return false;
#endif
}

static bool cleans_up(const Job *job) {
  return !job->is_last || frees_everything();
}

static void translate(void *argument) {
  const Translation *task = argument;
  Job *job = task->job;
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = translate_unit(task->unit, &job->options->lowering, context);
  lap(&job->watch, PHASE_TRANSLATE);
  job->needs_assembler = job->format == FORMAT_OBJECT && needs_assembler(ast_settings(task->unit));
  if (module)
    finish_module(task->unit, &job->options->lowering, module,
                  job->needs_assembler ? FORMAT_ASSEMBLY : job->format, &job->products,
                  &job->watch);
  if (cleans_up(job))
    LLVMContextDispose(context);
}

void compile(Job *job) {
  job->watch.last = g_get_monotonic_time();
  Unit *unit = parse_input(job->options, job->input, &job->log, &job->report);
  lap(&job->watch, PHASE_PARSE);
  if (!unit)
    return;
  if (!job->log.is_deferred)
    print_log(&job->log);
  job->is_compiled =
      job->format == FORMAT_NOTHING ||
      (run_on_stack(TRANSLATOR_STACK_SIZE, &job->log, translate, &(Translation){job, unit}) &&
       job->products.output);
  ast_print_totals(unit);
  if (cleans_up(job))
    ast_close(unit);
}

bool assemble(const Options *options, const Input *input, const char *output) {
  g_autoptr(GPtrArray) words = g_ptr_array_copy(options->assembler_words, NULL, NULL);
  const char *stage = options->stage == STAGE_ASSEMBLY ? "-S" : "-c";
  const char *const rest[] = {stage, "-Qunused-arguments", "-x", input->language, input->path, "-o",
                              output};
  for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
    g_ptr_array_add(words, (gpointer)rest[i]);
  return run_clang(words, options->is_verbose);
}

static bool keep_stage(const Job *job, const char *suffix, GBytes *contents) {
  const char *path = stage_path(job->options, job->input, suffix);
  /* That stage is then the output itself. */
  return !contents || g_str_equal(path, job->output) || write_output(path, contents);
}

static bool keep_stages(const Job *job) {
  const bool is_preprocessed = g_str_equal(job->input->language, "cpp-output");
  const bool can_read_again = g_file_test(job->input->path, G_FILE_TEST_IS_REGULAR);
  g_autoptr(GBytes) text =
      is_preprocessed || !can_read_again ? NULL : preprocess_again(job->options, job->input);
  return keep_stage(job, ".i", text) && keep_stage(job, ".bc", job->products.first_bitcode) &&
         keep_stage(job, ".s", job->products.assembly);
}

static bool write_result(const Job *job) {
  const Products *products = &job->products;
  if ((products->keeps_stages && !keep_stages(job)) ||
      (products->split_debug && !write_output(products->split_debug_path, products->split_debug)))
    return false;
  if (!job->needs_assembler)
    return write_output(job->output, products->output);
  const Input text = {
      .kind = INPUT_ASSEMBLY, .path = temporary_path("unit.s"), .language = "assembler"};
  return text.path && write_output(text.path, products->output) &&
         assemble(job->options, &text, job->output);
}

static void log_headers(GString *text, const Options *options, const ParseReport *report) {
  if (!options->slices_headers)
    g_string_append(text, "  headers: whole, as asked\n");
  else if (report->doubt)
    g_string_append_printf(text, "  headers: whole%s, since %s\n",
                           report->has_parsed_twice ? " in a second parse" : "", report->doubt);
  else if (report->sliced_headers)
    g_string_append_printf(text, "  headers: %u sliced, from %zu KiB to %zu KiB\n",
                           report->sliced_headers, report->header_bytes >> 10,
                           report->kept_bytes >> 10);
  else
    g_string_append(text, "  headers: none to slice\n");
}

static void log_times(Job *job) {
  const ParseReport *report = &job->report;
  const gint64 *times = job->watch.times;
  const struct {
    const char *name;
    gint64 time;
  } rows[] = {{"loading the program", job->options->loading_time},
              {"setting up libclang", report->setup_time},
              {"slicing headers", report->slicing_time},
              {"parsing", times[PHASE_PARSE] - report->setup_time - report->slicing_time},
              {"translating", times[PHASE_TRANSLATE]},
              {"optimising", times[PHASE_OPTIMIZE]},
              {"emitting", times[PHASE_EMIT]},
              {"writing", times[PHASE_WRITE]}};
  GString *text = job->log.text;
  gint64 total = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    total += rows[i].time;
  g_string_append_printf(text, "Time report for %s\n", job->log.input_name);
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    g_string_append_printf(text, "  %-20s %9.2f ms %5.1f%%\n", rows[i].name,
                           (double)rows[i].time / 1000, 100 * (double)rows[i].time / (double)total);
  g_string_append_printf(text, "  %-20s %9.2f ms\n", "total", (double)total / 1000);
  log_headers(text, job->options, report);
}

bool deliver(Job *job) {
  const bool has_output = job->format != FORMAT_NOTHING;
  print_log(&job->log);
  if (job->report.are_options_refused)
    explain_refusal(job->options, &job->log);
  job->watch.last = g_get_monotonic_time();
  const bool is_done = job->is_compiled && (!has_output || write_result(job));
  clear_products(&job->products);
  lap(&job->watch, PHASE_WRITE);
  if (job->options->reports_time) {
    log_times(job);
    print_log(&job->log);
  }
  return is_done;
}

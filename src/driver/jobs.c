/* Goes through the inputs in order. With -j, other threads compile ahead of that, but only this one
 * prints and writes, so nothing that can be seen depends on which finishes first. */
#include "driver/driver.h"

#include <stdio.h>

static bool is_unwanted_header(const Job *job) {
  return g_str_equal(job->input->language, "c-header") && job->format != FORMAT_NOTHING;
}

static bool needs_compiling(const Job *job) {
  return job->input->kind == INPUT_C && !is_unwanted_header(job);
}

static void compile_ahead(gpointer job, gpointer unused) {
  (void)unused;
  compile(job);
  sem_post(&((Job *)job)->log.is_complete);
}

static bool choose_output(Options *options, Job *job) {
  if (options->stage != STAGE_LINK) {
    job->output = options->output ? options->output : default_output(job->input, job->format);
    return true;
  }
  job->output = options->kept_stages ? stage_path(options, job->input, ".o")
                                     : temporary_path(default_output(job->input, job->format));
  options->link_words->pdata[job->input->link_index] = (gpointer)job->output;
  return job->output != NULL;
}

static bool finish_job(Options *options, Job *job) {
  const Input *input = job->input;
  if (input->kind == INPUT_FOR_LINKER) {
    if (options->stage != STAGE_LINK)
      (void)fprintf(stderr, "billow-cc: warning: %s: 'linker' input unused\n", input->path);
    return true;
  }
  if (is_unwanted_header(job)) {
    report_error("'%s' is a header, and billow makes no precompiled headers", input->path);
    return false;
  }
  if (!choose_output(options, job))
    return false;
  if (input->kind == INPUT_ASSEMBLY)
    return job->format == FORMAT_NOTHING || assemble(options, input, job->output);
  if (!job->log.is_deferred)
    compile(job);
  else
    while (sem_wait(&job->log.is_complete) != 0)
      continue;
  return deliver(job);
}

/* Some things cannot be shared: a stream, a dependency file, and standard input. */
static bool must_take_turns(const Options *options) {
  g_autoptr(GHashTable) stems = g_hash_table_new(NULL, NULL);
  bool share_a_stem = false;
  unsigned readers = 0;
  for (unsigned i = 0; i < options->inputs->len; i++) {
    const Input *input = &g_array_index(options->inputs, Input, i);
    readers += g_str_equal(input->path, "-");
    if (input->kind != INPUT_FOR_LINKER)
      share_a_stem |= !g_hash_table_add(stems, (gpointer)default_output(input, FORMAT_NOTHING));
  }
  return options->preprocessor_prints || options->dependency_file ||
         (options->writes_dependencies && (options->output || share_a_stem)) || readers > 1 ||
         options->kept_stages;
}

/* NULL if this thread is to do everything. */
static GThreadPool *start_threads(const Options *options) {
  const unsigned count = MIN(options->threads, options->inputs->len);
  if (count < 2 || must_take_turns(options))
    return NULL;
  sigset_t before;
  hold_interrupts(&before);
  g_autoptr(GError) error = NULL;
  GThreadPool *pool = g_thread_pool_new(compile_ahead, NULL, (int)count, true, &error);
  release_interrupts(&before);
  if (pool && error)
    g_thread_pool_free(g_steal_pointer(&pool), true, true);
  return pool;
}

bool process_inputs(Options *options) {
  const unsigned count = options->inputs->len;
  g_autofree Job *jobs = g_new0(Job, count);
  GThreadPool *pool = start_threads(options);
  if (!pool)
    prepare_heap();
  for (unsigned i = 0; i < count; i++) {
    Job *job = &jobs[i];
    *job = (Job){.options = options,
                 .input = &g_array_index(options->inputs, Input, i),
                 .format = output_format(options),
                 .products.keeps_stages = options->kept_stages != NULL,
                 .is_last = i + 1 == count};
    open_log(&job->log, job->input->path, pool && needs_compiling(job));
    if (job->log.is_deferred)
      g_thread_pool_push(pool, job, NULL);
  }
  bool is_done = true;
  for (unsigned i = 0; i < count; i++)
    is_done &= finish_job(options, &jobs[i]);
  if (pool)
    g_thread_pool_free(pool, false, true);
  for (unsigned i = 0; i < count; i++)
    close_log(&jobs[i].log);
  return is_done;
}

static bool preprocess_one(const Options *options, const Input *input) {
  const char *output = options->output ? options->output : "-";
  GString *text = g_string_new("");
  ParseReport report;
  Log log;
  open_log(&log, input->path, false);
  bool is_done = preprocess_input(options, input, &log, &report, text);
  print_log(&log);
  if (report.are_options_refused)
    explain_refusal(options, &log);
  close_log(&log);
  g_autoptr(GBytes) result = g_string_free_to_bytes(text);
  /* The rules of -M are written already. */
  if (g_str_equal(options->preprocessing, "-E") && (is_done || is_stream(output)))
    is_done &= write_output(output, result);
  return is_done;
}

GBytes *preprocess_again(const Options *options, const Input *input) {
  Options again = *options;
  again.stage = STAGE_PREPROCESS;
  again.preprocessing = "-E";
  again.is_verbose = false;
  GString *text = g_string_new("");
  ParseReport report;
  Log log;
  open_log(&log, input->path, false);
  (void)preprocess_input(&again, input, &log, &report, text);
  close_log(&log);
  return g_string_free_to_bytes(text);
}

bool preprocess_inputs(const Options *options) {
  bool is_done = true;
  prepare_heap();
  for (unsigned i = 0; i < options->inputs->len; i++)
    is_done &= preprocess_one(options, &g_array_index(options->inputs, Input, i));
  return is_done;
}

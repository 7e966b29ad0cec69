/* Goes through the inputs in order. With -j, other threads compile ahead of that, but only this one
 * prints and writes, so nothing that can be seen depends on which finishes first. */
#include "driver/driver.h"

#include <stdio.h>

static Format output_format(const Options *options) {
  if (options->stage == STAGE_CHECK)
    return FORMAT_NOTHING;
  if (options->stage == STAGE_ASSEMBLY)
    return options->emits_llvm ? FORMAT_IR : FORMAT_ASSEMBLY;
  return options->emits_llvm ? FORMAT_BITCODE : FORMAT_OBJECT;
}

/* In the current folder, whatever the input's is. */
static const char *default_output(const Input *input, Format format) {
  static const char *const suffixes[] = {[FORMAT_NOTHING] = "",
                                         [FORMAT_IR] = ".ll",
                                         [FORMAT_BITCODE] = ".bc",
                                         [FORMAT_ASSEMBLY] = ".s",
                                         [FORMAT_OBJECT] = ".o"};
  g_autofree char *name = g_path_get_basename(input->path);
  char *dot = strrchr(name, '.');
  if (dot)
    *dot = '\0';
  g_autofree char *output = g_strconcat(name, suffixes[format], NULL);
  return g_intern_string(output);
}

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

static const char *named_output(const Job *job) {
  return job->options->output ? job->options->output : default_output(job->input, job->format);
}

/* While a unit is being parsed, its dependency file may be that of a parse that was cut short. An
 * interrupt must not leave it beside an old output, which make would take to be up to date. */
static void remove_old_output(const Job *job) {
  const Options *options = job->options;
  if ((options->writes_dependencies || options->names_dependency_file) && needs_compiling(job) &&
      job->format != FORMAT_NOTHING && (options->stage != STAGE_LINK || options->output))
    remove_output(named_output(job));
}

static bool choose_output(Options *options, Job *job) {
  if (options->stage != STAGE_LINK) {
    job->output = named_output(job);
    return true;
  }
  job->output = temporary_path(default_output(job->input, job->format));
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

/* Some things cannot be shared: a stream, one name for all dependency files, and standard input. */
static bool must_take_turns(const Options *options) {
  unsigned readers = 0;
  for (unsigned i = 0; i < options->inputs->len; i++)
    readers += g_str_equal(g_array_index(options->inputs, Input, i).path, "-");
  return options->preprocessor_prints || options->names_dependency_file ||
         (options->writes_dependencies && options->output) || readers > 1;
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
                 .is_last = i + 1 == count};
    open_log(&job->log, job->input->path, pool && needs_compiling(job));
    remove_old_output(job);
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

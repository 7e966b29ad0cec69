/* Takes each input as far as the options ask, and then links. */
#include "config.h"

#include "driver/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

static bool links_system_libraries(const Options *options) {
  static const char *const refusals[] = {"-nostdlib", "-nodefaultlibs", "-nolibc", "-r", NULL};
  for (unsigned i = 0; i < options->link_words->len; i++)
    if (g_strv_contains(refusals, options->link_words->pdata[i]))
      return false;
  return true;
}

static bool link_program(const Options *options) {
  /* Where the target cannot round or fuse in one instruction, the back end calls rintf or fma. */
  if ((options->lowering.is_portable || options->guest) && links_system_libraries(options))
    g_ptr_array_add(options->link_words, "-lm");
  g_ptr_array_add(options->link_words, "-Qunused-arguments");
  if (options->output) {
    g_ptr_array_add(options->link_words, "-o");
    g_ptr_array_add(options->link_words, (gpointer)options->output);
  }
  return run_clang(options->link_words, options->is_verbose);
}

static bool is_same_file(const char *a, const char *b) {
  struct stat first;
  struct stat second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool check_request(const Options *options) {
  unsigned sources = 0;
  for (unsigned i = 0; i < options->inputs->len; i++) {
    const Input *input = &g_array_index(options->inputs, Input, i);
    sources += input->kind != INPUT_FOR_LINKER;
    if (options->output && is_same_file(input->path, options->output)) {
      report_error("the output '%s' is also an input", options->output);
      return false;
    }
  }
  const char *fault = NULL;
  if (options->stage == STAGE_LINK && options->emits_llvm)
    fault = "-emit-llvm cannot be used when linking";
  else if (options->output && sources > 1 && options->stage != STAGE_LINK &&
           options->stage != STAGE_CHECK)
    fault = "cannot specify -o when generating multiple output files";
  else if (options->inputs->len == 0 && !options->has_linker_inputs)
    fault = "no input files";
  if (fault)
    report_error("%s", fault);
  return !fault;
}

static void print_version(FILE *stream) {
  (void)fprintf(stream, "billow-cc %s (compatible with clang version %s)\n", PACKAGE_VERSION,
                ast_clang_version());
}

static bool prepare_guest(Options *options) {
  g_autoptr(GError) error = NULL;
  if (!options->guest || (options->stage == STAGE_PREPROCESS
                              ? guest_prepare_preprocessor(options->guest, &error)
                              : guest_prepare_parser(options->guest, &options->lowering, &error)))
    return true;
  report_error("%s", error->message);
  return false;
}

static bool preprocess(const Options *options) {
  g_autoptr(GPtrArray) words = g_ptr_array_new();
  guest_add_options(options->guest, words, options->all_words);
  return run_clang(words, false);
}

static bool run(Options *options) {
  if (options->wants_help)
    print_help();
  else if (options->wants_version || options->is_verbose)
    print_version(options->wants_version ? stdout : stderr);
  if (options->wants_help || options->wants_version ||
      (options->is_verbose && !options->inputs->len))
    return true;
  if (options->is_question)
    return run_clang(options->all_words, false);
  if (!check_request(options) || !prepare_guest(options))
    return false;
  if (options->stage == STAGE_PREPROCESS)
    return preprocess(options);
  return process_inputs(options) && (options->stage != STAGE_LINK || link_program(options));
}

int main(int argc, char **argv) {
  install_guards();
  const gint64 loading_time = clock() / (CLOCKS_PER_SEC / G_USEC_PER_SEC);
  Options options;
  const bool are_options_valid = parse_options(argc, argv, &options);
  options.loading_time = loading_time;
  const bool is_done = are_options_valid && run(&options);
  free_options(&options);
  remove_temporaries();
  const int status = fflush(stdout) == 0 && is_done ? EXIT_SUCCESS : EXIT_FAILURE;
  if (!frees_everything())
    _Exit(status);
  return status;
}

/* Takes each input as far as the options ask, and then links. */
#include "config.h"

#include "driver/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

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

static bool assemble(const Options *options, const Input *input, const char *output) {
  g_autoptr(GPtrArray) words = g_ptr_array_copy(options->compile_words, NULL, NULL);
  g_ptr_array_extend(words, options->assembler_words, NULL, NULL);
  const char *stage = options->stage == STAGE_ASSEMBLY ? "-S" : "-c";
  const char *const rest[] = {stage, "-Qunused-arguments", "-x", input->language, input->path, "-o",
                              output};
  for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
    g_ptr_array_add(words, (gpointer)rest[i]);
  return run_clang(words, options->is_verbose);
}

static bool process(Options *options, const Input *input, bool is_last) {
  const bool links = options->stage == STAGE_LINK;
  const Format format = output_format(options);
  if (input->kind == INPUT_FOR_LINKER) {
    if (!links)
      (void)fprintf(stderr, "billow-cc: warning: %s: 'linker' input unused\n", input->path);
    return true;
  }
  if (g_str_equal(input->language, "c-header") && format != FORMAT_NOTHING) {
    report_error("'%s' is a header, and billow makes no precompiled headers", input->path);
    return false;
  }
  const char *output = links             ? temporary_path(default_output(input, format))
                       : options->output ? options->output
                                         : default_output(input, format);
  if (!output)
    return false;
  if (links)
    options->link_words->pdata[input->link_index] = (gpointer)output;
  if (input->kind == INPUT_ASSEMBLY)
    return format == FORMAT_NOTHING || assemble(options, input, output);
  const bool is_done = compile(options, input, format, output, options->output, is_last);
  if (!is_done && format != FORMAT_NOTHING)
    remove_output(output);
  return is_done;
}

static bool link_program(const Options *options) {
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
  if (!check_request(options))
    return false;
  if (options->stage == STAGE_PREPROCESS)
    return run_clang(options->all_words, false);

  bool is_done = true;
  for (unsigned i = 0; i < options->inputs->len; i++)
    is_done &=
        process(options, &g_array_index(options->inputs, Input, i), i + 1 == options->inputs->len);
  return is_done && (options->stage != STAGE_LINK || link_program(options));
}

int main(int argc, char **argv) {
  install_guards();
  Options options;
  const bool is_done = parse_options(argc, argv, &options) && run(&options);
  free_options(&options);
  remove_temporaries();
  const int status = fflush(stdout) == 0 && is_done ? EXIT_SUCCESS : EXIT_FAILURE;
  if (!frees_everything())
    _Exit(status);
  return status;
}

/* One C file, from its text to its output. */
#include "config.h"

#include "driver/driver.h"

#include <llvm-c/Core.h>
#include <unistd.h>

/* Clang's parser is quadratic in some kinds of nesting, so its stack is only as large as the
 * documented limits need: it then fails early. The passes after it have room for MAX_NESTING. */
static const size_t parser_stack_size = (size_t)16 << 20;
static const size_t translator_stack_size = (size_t)1 << 30;

typedef struct {
  GPtrArray *words;
  const char *name;
  GBytes *source; /* if it is not in a regular file */
  Format format;
  const Lowering *lowering;
  bool are_options_refused;
  Unit *unit;
  LLVMContextRef context;
  GBytes *result;
} Job;

bool frees_everything(void) {
#ifdef BILLOW_CHECKS_LEAKS
  return true;
#else
  return false;
#endif
}

static void add_word(GPtrArray *words, const char *word) {
  g_ptr_array_add(words, (gpointer)word);
}

static GPtrArray *parser_words(const Options *options, const Input *input, const char *name,
                               const char *named_output) {
  GPtrArray *words = g_ptr_array_new();
  add_word(words, CLANG_PATH);
  add_word(words, "-fspell-checking"); /* libclang would turn "did you mean" off */
  add_word(words, "-Qunused-arguments");
  g_ptr_array_extend(words, options->compile_words, NULL, NULL);
  if (named_output) {
    add_word(words, "-o");
    add_word(words, named_output);
  }
  /* libclang takes no preprocessed input, so it is read as C, without the predefined macros. */
  if (g_str_equal(input->language, "cpp-output")) {
    add_word(words, "-undef");
    add_word(words, "-Wno-gnu-line-marker");
  }
  add_word(words, "-x");
  add_word(words, g_str_equal(input->language, "c-header") ? "c-header" : "c");
  add_word(words, name);
  return words;
}

static void parse(void *argument) {
  Job *job = argument;
  job->unit = ast_parse(job->words, job->name, job->source, &job->are_options_refused);
}

static void translate(void *argument) {
  Job *job = argument;
  job->context = LLVMContextCreate();
  LLVMModuleRef module = translate_unit(job->unit, job->lowering, job->context);
  if (module)
    job->result = finish_module(job->unit, module, job->format);
}

/* Clang's driver has the words for it. */
static void explain_refusal(const Options *options, const char *name) {
  g_autoptr(GPtrArray) words = g_ptr_array_copy(options->compile_words, NULL, NULL);
  add_word(words, "-fsyntax-only");
  add_word(words, "-xc");
  add_word(words, "/dev/null");
  (void)run_clang(words, false);
  report_error("cannot parse '%s' with these options", name);
}

static bool open_source(Job *job, const char *path) {
  job->name = g_str_equal(path, "-") ? "<stdin>" : path;
  if (job->name == path && g_file_test(path, G_FILE_TEST_IS_REGULAR) && access(path, R_OK) == 0)
    return true;
  job->source = read_input(path);
  return job->source != NULL;
}

bool compile(const Options *options, const Input *input, Format format, const char *output,
             const char *named_output, bool is_last) {
  Job job = {.format = format, .lowering = &options->lowering};
  if (!open_source(&job, input->path))
    return false;
  job.words = parser_words(options, input, job.name, named_output);
  bool is_done = run_on_stack(parser_stack_size, job.name, parse, &job) && job.unit;
  if (job.are_options_refused)
    explain_refusal(options, job.name);
  if (is_done && format != FORMAT_NOTHING)
    is_done = run_on_stack(translator_stack_size, job.name, translate, &job) && job.result &&
              write_output(output, job.result);
  if (job.unit)
    ast_print_totals(job.unit);

  g_bytes_unref(job.result);
  g_ptr_array_unref(job.words);
  if (is_last && !frees_everything())
    return is_done;
  if (job.context)
    LLVMContextDispose(job.context);
  if (job.unit)
    ast_close(job.unit);
  g_bytes_unref(job.source);
  return is_done;
}

/* From the options and one input to a parsed unit. */
#include "config.h"

#include "frontend/frontend.h"

#include <unistd.h>

/* Clang's parser is quadratic in some kinds of nesting, so its stack is only as large as the
 * documented limits need: it then fails early. */
static const size_t parser_stack_size = (size_t)16 << 20;

typedef struct {
  ParseRequest request;
  ParseReport *report;
  GString *text; /* if it is only to be preprocessed */
  Unit *unit;
  bool is_done;
} Parse;

static void add_word(GPtrArray *words, const char *word) {
  g_ptr_array_add(words, (gpointer)word);
}

static GPtrArray *parser_words(const Options *options, const Input *input, const char *name) {
  GPtrArray *words = g_ptr_array_new();
  add_word(words, CLANG_PATH);
  add_word(words, "-fspell-checking"); /* libclang would turn "did you mean" off */
  add_word(words, "-Qunused-arguments");
  const bool is_preprocessed = g_str_equal(input->language, "cpp-output");
  guest_add_options(options->guest, words,
                    is_preprocessed ? options->preprocessed_words : options->compile_words);
  if (options->stage == STAGE_PREPROCESS)
    add_word(words, options->preprocessing);
  /* The files beside the output, such as those of --coverage, take their names from these. */
  if (options->stage == STAGE_LINK) {
    g_autofree char *prefix = g_strconcat(options->output ? options->output : "a", "-", NULL);
    add_word(words, "-dumpdir");
    add_word(words, g_intern_string(prefix));
  } else if (options->stage >= STAGE_ASSEMBLY) {
    add_word(words, "-c");
  }
  if (options->is_verbose)
    add_word(words, "-Wp,-v");
  if (options->output) {
    add_word(words, "-o");
    add_word(words, options->output);
  }
  /* libclang takes no preprocessed input, so it is read as C whose macros are not expanded. */
  if (is_preprocessed)
    add_word(words, "-Wno-gnu-line-marker");
  add_word(words, "-x");
  add_word(words, g_str_equal(input->language, "c-header") ? "c-header" : "c");
  add_word(words, name);
  return words;
}

static void parse(void *argument) {
  Parse *task = argument;
  if (task->text)
    task->is_done = preprocess_request(&task->request, task->report, task->text);
  else
    task->unit = parse_request(&task->request, task->report);
}

/* From where the descriptor stands, whatever kind of file it is. */
static bool read_standard_input(char **contents, gsize *size, GError **error) {
  g_autoptr(GIOChannel) channel = g_io_channel_unix_new(STDIN_FILENO);
  return g_io_channel_set_encoding(channel, NULL, error) == G_IO_STATUS_NORMAL &&
         g_io_channel_read_to_end(channel, contents, size, error) == G_IO_STATUS_NORMAL;
}

static GBytes *read_input(const char *path, Log *log) {
  char *contents;
  gsize size;
  g_autoptr(GError) error = NULL;
  if (g_str_equal(path, "-") ? read_standard_input(&contents, &size, &error)
                             : g_file_get_contents(path, &contents, &size, &error))
    return g_bytes_new_take(contents, size);
  if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    log_error(log, "no such file or directory: '%s'", path);
  else
    log_error(log, "cannot read '%s': %s", path, error ? error->message : "it would block");
  return NULL;
}

/* Preprocessed text goes by the name in its first line, `# 1 "a.c"`, as it does in Clang. Under
 * distcc its own name is a random one, which would end up in the object. */
static const char *original_name(GBytes *contents, const char *own_name) {
  gsize size;
  const char *text = g_bytes_get_data(contents, &size);
  g_autofree char *start = g_strndup(size ? text : "", MIN(size, PATH_MAX));
  g_auto(GStrv) parts = g_strsplit(start, "\"", 3);
  const bool has_plain_name =
      g_strv_length(parts) == 3 && g_pattern_match_simple("# ? ", parts[0]) && *parts[1] &&
      !strchr("-@", *parts[1]) && !strpbrk(parts[1], "\\\n") && *parts[2] == '\n';
  return has_plain_name ? g_intern_string(parts[1]) : own_name;
}

static const char *dependency_stream(const Options *options) {
  const char *path = options->dependency_file;
  if (!path && options->stage == STAGE_PREPROCESS && !g_str_equal(options->preprocessing, "-E"))
    path = options->output ? options->output : "-";
  return path && is_stream(path) ? path : NULL;
}

static void run_parser(const Options *options, const Input *input, Log *log, Parse *task) {
  *task->report = (ParseReport){0};
  const char *path = input->path;
  const bool is_preprocessed = g_str_equal(input->language, "cpp-output");
  const bool parser_reads_it = !is_preprocessed && !task->text && !g_str_equal(path, "-") &&
                               g_file_test(path, G_FILE_TEST_IS_REGULAR) && access(path, R_OK) == 0;
  g_autoptr(GBytes) contents = parser_reads_it ? NULL : read_input(path, log);
  if (!parser_reads_it && !contents)
    return;
  const char *name = is_preprocessed ? original_name(contents, log->input_name) : log->input_name;
  g_autoptr(GPtrArray) words = parser_words(options, input, name);
  task->request =
      (ParseRequest){.arguments = words,
                     .command = options->command,
                     .name = name,
                     .contents = contents,
                     .files = options->own_files ? options->own_files : guest_files(options->guest),
                     .messages = log->text,
                     .slices_headers = options->slices_headers,
                     .guest = guest_headers(options->guest),
                     .whole_headers = whole_guest_headers,
                     .is_preprocessed = is_preprocessed,
                     .must_run_once = options->preprocessor_prints,
                     .dependency_stream = is_preprocessed ? NULL : dependency_stream(options),
                     .denies = denies,
                     .context = &options->lowering};
  (void)run_on_stack(parser_stack_size, log, parse, task);
}

Unit *parse_input(const Options *options, const Input *input, Log *log, ParseReport *report) {
  Parse task = {.report = report};
  run_parser(options, input, log, &task);
  return task.unit;
}

bool preprocess_input(const Options *options, const Input *input, Log *log, ParseReport *report,
                      GString *text) {
  Parse task = {.report = report, .text = text};
  run_parser(options, input, log, &task);
  return task.is_done;
}

/* Clang's driver has the words for it. */
void explain_refusal(const Options *options, const Log *log) {
  g_autoptr(GPtrArray) words = g_ptr_array_copy(options->compile_words, NULL, NULL);
  add_word(words, "-fsyntax-only");
  add_word(words, "-xc");
  add_word(words, "/dev/null");
  (void)run_clang(words, false);
  report_error("cannot parse '%s' with these options", log->input_name);
}

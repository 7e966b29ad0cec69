/* Sorts the command line into inputs, and options for the parser, the assembler and the linker. */
#include "frontend/frontend.h"

static const struct {
  const char *name;
  Stage stage;
} stage_options[] = {{"-E", STAGE_PREPROCESS},  {"-M", STAGE_PREPROCESS},
                     {"-MM", STAGE_PREPROCESS}, {"-fsyntax-only", STAGE_CHECK},
                     {"-S", STAGE_ASSEMBLY},    {"-c", STAGE_OBJECT}};

static const struct {
  const char *suffix, *language;
  InputKind kind;
} languages[] = {{".c", "c", INPUT_C},
                 {".i", "cpp-output", INPUT_C},
                 {".h", "c-header", INPUT_C},
                 {".s", "assembler", INPUT_ASSEMBLY},
                 {".S", "assembler-with-cpp", INPUT_ASSEMBLY},
                 {".sx", "assembler-with-cpp", INPUT_ASSEMBLY}};

static const char *const foreign_suffixes[] = {
    ".cc", ".cp", ".cpp", ".cxx", ".c++", ".C",  ".CC", ".CPP", ".CXX",  ".ii", ".cppm", ".hpp",
    ".hh", ".m",  ".mi",  ".mm",  ".M",   ".cl", ".cu", ".hip", ".hlsl", ".ll", ".bc",   NULL};

typedef struct {
  Options *options;
  const char *language;  /* of the latest -x */
  GPtrArray *unhonoured; /* they do not matter if nothing is translated */
  GPtrArray *passed_on;  /* the values of -Wp, and -Xpreprocessor */
  bool is_valid;
  bool follows_j; /* a number is then the count of threads */
} Sorter;

static void add_words(GPtrArray *list, const CommandArgument *argument) {
  for (const char *const *word = argument->words; *word; word++)
    g_ptr_array_add(list, (gpointer)g_intern_string(*word));
}

static void add_input(Sorter *sorter, const char *written) {
  Options *options = sorter->options;
  /* After --, a name may look like an option. */
  g_autofree char *path = g_strconcat(written[0] == '-' && written[1] ? "./" : "", written, NULL);
  const char *suffix = strrchr(path, '.') ? strrchr(path, '.') : "";
  const char *language = sorter->language ? sorter->language : g_str_equal(path, "-") ? "c" : NULL;
  Input input = {INPUT_FOR_LINKER, g_intern_string(path), NULL, options->link_words->len};
  for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
    if (language ? g_str_equal(language, languages[i].language)
                 : g_str_equal(suffix, languages[i].suffix)) {
      input.kind = languages[i].kind;
      input.language = languages[i].language;
    }
  if (!input.language && (language || g_strv_contains(foreign_suffixes, suffix))) {
    report_error("'%s' is not C or assembly, the only languages that billow-cc takes", path);
    sorter->is_valid = false;
  }
  g_array_append_val(options->inputs, input);
  g_ptr_array_add(options->link_words, (gpointer)input.path);
}

/* Returns false if it is not one of the driver's own. */
static bool read_driver_option(Sorter *sorter, const char *name, const char *value) {
  Options *options = sorter->options;
  for (size_t i = 0; i < G_N_ELEMENTS(stage_options); i++)
    if (g_str_equal(name, stage_options[i].name)) {
      options->stage = MIN(options->stage, stage_options[i].stage);
      if (stage_options[i].stage == STAGE_PREPROCESS && (!options->preprocessing || name[1] == 'M'))
        options->preprocessing = stage_options[i].name;
      return true;
    }
  if (g_str_equal(name, "-o"))
    options->output = g_intern_string(value);
  else if (g_str_equal(name, "-x"))
    sorter->language = g_str_equal(value, "none") ? NULL : g_intern_string(value);
  else if (g_str_equal(name, "-emit-llvm"))
    options->emits_llvm = options->lowering.stops_at_ir = true;
  else if (g_str_equal(name, "-v"))
    options->is_verbose = options->preprocessor_prints = true;
  else if (g_str_equal(name, "-save-temps="))
    options->kept_stages = g_intern_string(value);
  else if (g_str_equal(name, "-help"))
    options->wants_help = true;
  else if (g_str_equal(name, "--version"))
    options->wants_version = true;
  else if (g_str_equal(name, "-ftime-report"))
    options->reports_time = true;
  else if (is_question(name))
    options->is_question = true;
  else
    return false;
  return true;
}

static void refuse(Sorter *sorter, const char *const *words) {
  g_autofree char *written = g_strjoinv(" ", (char **)words);
  g_ptr_array_add(sorter->unhonoured, (gpointer)g_intern_string(written));
}

static void note_preprocessor_output(Options *options, const char *name, const char *value) {
  options->writes_dependencies |= g_str_equal(name, "-MD") || g_str_equal(name, "-MMD");
  if (g_str_equal(name, "-MF"))
    options->dependency_file = g_intern_string(value);
  options->preprocessor_prints |= g_str_equal(name, "-H") || g_str_equal(name, "-MJ") ||
                                  g_str_equal(name, "-v") ||
                                  (g_str_equal(name, "-MF") && is_stream(value));
}

static void note_passed_on(Sorter *sorter, const CommandArgument *argument) {
  const char *const *values = argument->values;
  /* Clang's driver itself reads -Wp,-MD,file, and nothing after the file. */
  if (g_str_equal(argument->name, "-Wp,") && values[0] &&
      (g_str_equal(values[0], "-MD") || g_str_equal(values[0], "-MMD"))) {
    note_preprocessor_output(sorter->options, values[0], NULL);
    if (values[1])
      note_preprocessor_output(sorter->options, "-MF", values[1]);
    return;
  }
  for (; *values; values++)
    g_ptr_array_add(sorter->passed_on, (gpointer)g_intern_string(*values));
}

/* These go straight to Clang's front end, which would take any of its options there. */
static void check_passed_on(void *context, const CommandArgument *argument) {
  static const char *const harmless[] = {"-v", "-w", "-undef", "-dependency-file", NULL};
  Sorter *sorter = context;
  if (argument->kind != ARGUMENT_OPTION)
    refuse(sorter, (const char *const[]){argument->value ? argument->value : argument->name, NULL});
  else if (!(is_for_preprocessor(argument) && is_honoured(argument)) &&
           !g_strv_contains(harmless, argument->name) &&
           !g_strv_contains(argument->groups, "<W group>"))
    refuse(sorter, argument->words);
  else
    note_preprocessor_output(
        sorter->options, g_str_equal(argument->name, "-dependency-file") ? "-MF" : argument->name,
        argument->value);
}

/* Clang's driver would keep some from C, or from a run that writes no object. */
static void add_for_parser(GPtrArray *list, const CommandArgument *argument) {
  static const struct {
    const char *written, *for_front_end;
  } withheld[] = {{"-fcoroutines", "-fcoroutines"},
                  {"--fatal-warnings", "-massembler-fatal-warnings"},
                  {"-mrelax-relocations=no", "-mrelax-relocations=no"},
                  {"--noexecstack", "-mnoexecstack"}};
  const bool is_for_assembler =
      g_str_equal(argument->name, "-Wa,") || g_str_equal(argument->name, "-Xassembler");
  for (size_t i = 0; i < G_N_ELEMENTS(withheld); i++)
    if (g_str_equal(is_for_assembler ? argument->value : argument->name, withheld[i].written)) {
      g_ptr_array_add(list, "-Xclang");
      g_ptr_array_add(list, (gpointer)withheld[i].for_front_end);
      return;
    }
  add_words(list, argument);
}

static void sort_option(Sorter *sorter, const CommandArgument *argument) {
  Options *options = sorter->options;
  if (read_driver_option(sorter, argument->name, argument->value))
    return;
  add_words(options->link_words, argument);
  options->has_linker_inputs |= argument->is_linker_input;
  if (is_for_linker(argument))
    return;
  add_words(options->assembler_words, argument);
  note_preprocessor_output(options, argument->name, argument->value);
  if (g_str_equal(argument->name, "-Wp,") || g_str_equal(argument->name, "-Xpreprocessor"))
    note_passed_on(sorter, argument);
  if (!is_honoured(argument)) {
    refuse(sorter, argument->words);
    return;
  }
  GPtrArray *const lists[] = {options->compile_words, options->preprocessed_words};
  for (size_t i = 0; i < (is_for_preprocessor(argument) ? 1 : 2); i++) {
    add_for_parser(lists[i], argument);
  }
}

static void read_thread_count(Sorter *sorter, const char *text) {
  guint64 count = g_get_num_processors();
  sorter->follows_j = !*text;
  if (*text && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &count, NULL)) {
    report_error("-j takes a number of threads from 1 up, not '%s'", text);
    sorter->is_valid = false;
  }
  sorter->options->threads = (unsigned)count;
}

static void choose_level(Lowering *lowering, unsigned level) {
  lowering->is_portable = level;
  lowering->final_level = level == BILLOW_PORTABLE ? 0 : level;
}

/* Clang's table does not know these, and its driver must never see them. */
static bool read_own_option(Sorter *sorter, const char *word) {
  Options *options = sorter->options;
  if (g_str_equal(word, "-fportable-builtins"))
    choose_level(&options->lowering, BILLOW_PORTABLE);
  else if (g_str_equal(word, "-fportable-builtins=plain"))
    choose_level(&options->lowering, BILLOW_PLAIN);
  else if (g_str_equal(word, "-fportable-builtins=scalar"))
    choose_level(&options->lowering, BILLOW_SCALAR);
  else if (g_str_equal(word, "-fno-portable-builtins"))
    choose_level(&options->lowering, 0);
  else if (g_str_has_prefix(word, "-fdefinitions="))
    g_ptr_array_add(options->definition_paths,
                    (gpointer)g_intern_string(word + strlen("-fdefinitions=")));
  else if (g_str_equal(word, "-fslice-headers"))
    options->slices_headers = true;
  else if (g_str_equal(word, "-fno-slice-headers"))
    options->slices_headers = false;
  else if (g_str_equal(word, "--print-admitted"))
    options->wants_list = true;
  else if (g_str_has_prefix(word, "-j"))
    read_thread_count(sorter, word + strlen("-j"));
  else
    return false;
  return true;
}

static void sort_argument(void *context, const CommandArgument *argument) {
  Sorter *sorter = context;
  const bool follows_j = sorter->follows_j;
  sorter->follows_j = false;
  if (follows_j && argument->kind == ARGUMENT_INPUT && *argument->value &&
      !argument->value[strspn(argument->value, "0123456789")]) {
    read_thread_count(sorter, argument->value);
    return;
  }
  if (argument->kind == ARGUMENT_UNKNOWN && read_own_option(sorter, argument->value))
    return;
  if (guest_takes(sorter->options->guest, argument))
    return;
  if (argument->kind == ARGUMENT_INPUT || argument->kind == ARGUMENT_OPTION)
    add_words(sorter->options->all_words, argument);
  if (argument->kind == ARGUMENT_INPUT) {
    add_input(sorter, argument->value);
  } else if (argument->kind == ARGUMENT_OPTION && g_str_equal(argument->name, "--")) {
    for (const char *const *path = argument->values; *path; path++)
      add_input(sorter, *path);
  } else if (argument->kind == ARGUMENT_OPTION) {
    sort_option(sorter, argument);
  } else {
    report_error(argument->kind == ARGUMENT_UNKNOWN      ? "unknown argument: '%s'"
                 : argument->kind == ARGUMENT_INCOMPLETE ? "argument to '%s' is missing"
                                                         : "%s",
                 argument->kind == ARGUMENT_UNKNOWN ? argument->value : argument->name);
    sorter->is_valid = false;
  }
}

static bool translates_something(const Options *options) {
  for (unsigned i = 0; i < options->inputs->len; i++)
    if (g_array_index(options->inputs, Input, i).kind == INPUT_C)
      return options->stage != STAGE_PREPROCESS;
  return false;
}

/* As Clang records one: a backslash keeps a space in its word. */
static const char *joined_command(int count, char *const *words) {
  g_autoptr(GString) text = g_string_new("");
  for (int i = 0; i < count; i++) {
    for (const char *letter = words[i]; *letter; letter++)
      g_string_append_printf(text, strchr(" \\", *letter) ? "\\%c" : "%c", *letter);
    g_string_append(text, i + 1 < count ? " " : "");
  }
  return g_intern_string(text->str);
}

bool parse_options(int argc, char **argv, Options *options) {
  *options = (Options){.stage = STAGE_LINK,
                       .slices_headers = true,
                       .threads = 1,
                       .command = joined_command(argc, argv),
                       .inputs = g_array_new(false, false, sizeof(Input)),
                       .compile_words = g_ptr_array_new(),
                       .preprocessed_words = g_ptr_array_new(),
                       .assembler_words = g_ptr_array_new(),
                       .link_words = g_ptr_array_new(),
                       .all_words = g_ptr_array_new(),
                       .definition_paths = g_ptr_array_new()};
  g_autoptr(GError) error = NULL;
  options->guest = guest_open((const char *const *)argv + 1, argc - 1, false, &error);
  if (error) {
    report_error("%s", error->message);
    return false;
  }
  g_autoptr(GPtrArray) unhonoured = g_ptr_array_new();
  g_autoptr(GPtrArray) passed_on = g_ptr_array_new();
  Sorter sorter = {
      .options = options, .unhonoured = unhonoured, .passed_on = passed_on, .is_valid = true};
  split_arguments((const char *const *)argv + 1, argc - 1, sort_argument, &sorter);
  if (passed_on->len)
    split_arguments((const char *const *)passed_on->pdata, (int)passed_on->len, check_passed_on,
                    &sorter);
  options->has_unhonoured = unhonoured->len > 0;
  sorter.is_valid = sorter.is_valid && load_definitions(options);
  if (!translates_something(options))
    return sorter.is_valid;
  for (unsigned i = 0; i < unhonoured->len; i++)
    report_error("billow does not support the option '%s'", (const char *)unhonoured->pdata[i]);
  return sorter.is_valid && unhonoured->len == 0;
}

void free_options(Options *options) {
  guest_close(options->guest);
  billow_target_close(options->lowering.definitions);
  g_clear_pointer(&options->own_files, g_hash_table_unref);
  g_ptr_array_unref(options->definition_paths);
  g_array_unref(options->inputs);
  g_ptr_array_unref(options->compile_words);
  g_ptr_array_unref(options->preprocessed_words);
  g_ptr_array_unref(options->assembler_words);
  g_ptr_array_unref(options->link_words);
  g_ptr_array_unref(options->all_words);
}

/* One file to scan, and those of its flags that bear on what it means. */
#include "tool/tool.h"

typedef struct {
  Command *command;
  const char *language; /* of the latest -x, or NULL */
  GPtrArray *passed_on; /* the values of -Xclang and its kin */
  bool is_passed_on;    /* those are what is being read */
} Reader;

static void clear_command(gpointer command) {
  g_ptr_array_unref(((Command *)command)->flags);
}

GArray *new_commands(void) {
  GArray *commands = g_array_new(false, false, sizeof(Command));
  g_array_set_clear_func(commands, clear_command);
  return commands;
}

static void refuse_command(Command *command, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void refuse_command(Command *command, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  command->fault = command->fault ? command->fault : g_intern_string(message);
}

static bool only_chooses_output(const CommandArgument *argument) {
  static const char *const names[] = {
      "-o", "-c", "-S", "-E", "-emit-llvm", "-v", "-H", "-dependency-file", NULL};
  /* As in -Wp,-MD,file. */
  const bool passes_on_dependencies =
      g_str_equal(argument->name, "-Wp,") &&
      g_regex_match_simple("^-MM?D$", argument->value ? argument->value : "", G_REGEX_RAW, 0);
  return g_strv_contains(names, argument->name) || g_str_has_prefix(argument->name, "-M") ||
         passes_on_dependencies || is_for_linker(argument);
}

static bool passes_flags_on(const CommandArgument *argument) {
  static const char *const names[] = {"-Xclang", "-Xpreprocessor", "-Wp,", NULL};
  return g_strv_contains(names, argument->name);
}

/* What Clang's table takes for an input may be the remains of a flag. */
static void read_input(Reader *reader, const char *word) {
  Command *command = reader->command;
  if (*word == '@')
    refuse_command(command, "cannot read the response file '%s'", word + 1);
  else if (g_regex_match_simple("^`|^\\$[({\\w]", word, G_REGEX_RAW, 0))
    refuse_command(command, "only a shell could expand '%s'", word);
  else if (is_same_path(word, command->path))
    command->language = reader->language;
  else if (!g_regex_match_simple("\\.(?:[aciosS]|cc|cpp|cxx|lo|obj|so[.\\d]*)$", word, G_REGEX_RAW,
                                 0))
    warn_once("scanning without '%s'", word);
}

static void keep_words(const Reader *reader, const CommandArgument *argument) {
  for (const char *const *word = argument->words; *word; word++)
    g_ptr_array_add(reader->command->flags, (gpointer)g_intern_string(*word));
}

static void read_option(Reader *reader, const CommandArgument *argument) {
  /* CMake names a precompiled header in both ways, and the text will do. */
  if (only_chooses_output(argument) ||
      (reader->is_passed_on && g_str_equal(argument->name, "-include-pch")))
    return;
  if (g_str_equal(argument->name, "-x"))
    reader->language =
        g_str_equal(argument->value, "none") ? NULL : g_intern_string(argument->value);
  else if (passes_flags_on(argument) && !reader->is_passed_on)
    for (const char *const *value = argument->values; *value; value++)
      g_ptr_array_add(reader->passed_on, (gpointer)g_intern_string(*value));
  else if (is_honoured(argument))
    keep_words(reader, argument);
  else /* A project built with another compiler has such flags on every file. */
    warn_once("scanning without '%s'", argument->name);
}

static void read_argument(void *context, const CommandArgument *argument) {
  Reader *reader = context;
  if (guest_takes(NULL, argument) ||
      (argument->kind == ARGUMENT_UNKNOWN && g_str_has_prefix(argument->value, "-fdefinitions=")))
    keep_words(reader, argument);
  else if (argument->kind == ARGUMENT_INPUT)
    read_input(reader, argument->value);
  else if (argument->kind == ARGUMENT_OPTION)
    read_option(reader, argument);
  else if (argument->kind == ARGUMENT_UNKNOWN)
    warn_once("scanning without '%s'", argument->value);
  else if (argument->kind == ARGUMENT_INCOMPLETE)
    refuse_command(reader->command, "the argument of '%s' is missing", argument->name);
  else
    refuse_command(reader->command, "%s", argument->name);
}

Command read_command(const char *path, char *const *flags) {
  Command command = {.path = g_intern_string(path), .flags = g_ptr_array_new()};
  g_autoptr(GPtrArray) passed_on = g_ptr_array_new();
  Reader reader = {.command = &command, .passed_on = passed_on};
  split_arguments((const char *const *)flags, (int)g_strv_length((char **)flags), read_argument,
                  &reader);
  reader.is_passed_on = true;
  if (passed_on->len)
    split_arguments((const char *const *)passed_on->pdata, (int)passed_on->len, read_argument,
                    &reader);
  return command;
}

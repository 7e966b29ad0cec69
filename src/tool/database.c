/* The files to scan, and their flags. */
#include "tool/tool.h"

#include <stdio.h>

static void clear_command(gpointer command) {
  g_ptr_array_unref(((Command *)command)->flags);
}

GArray *new_commands(void) {
  GArray *commands = g_array_new(false, false, sizeof(Command));
  g_array_set_clear_func(commands, clear_command);
  return commands;
}

static bool only_chooses_output(const CommandArgument *argument) {
  static const char *const names[] = {"-o", "-c", "-S", "-x", "-emit-llvm", "-v", "-H", NULL};
  return g_strv_contains(names, argument->name) || g_str_has_prefix(argument->name, "-M") ||
         dependency_file_of(argument) || is_for_linker(argument);
}

static void keep_flag(void *flags, const CommandArgument *argument) {
  if (argument->kind == ARGUMENT_INPUT ||
      (argument->kind == ARGUMENT_OPTION && only_chooses_output(argument)))
    return;
  if (argument->kind == ARGUMENT_OPTION && is_honoured(argument)) {
    for (const char *const *word = argument->words; *word; word++)
      g_ptr_array_add(flags, (gpointer)g_intern_string(*word));
    return;
  }
  /* A project built with another compiler has such flags on every file. */
  const char *flag = argument->kind == ARGUMENT_UNKNOWN ? argument->value : argument->name;
  g_autofree char *warning = g_strdup_printf("billow: warning: scanning without '%s'\n", flag);
  if (!g_quark_try_string(warning))
    (void)fputs(g_intern_string(warning), stderr);
}

void add_command(GArray *commands, const char *path, const char *directory, char *const *flags) {
  const Command command = {g_intern_string(path), g_intern_string(directory), g_ptr_array_new()};
  bridge_split_arguments((const char *const *)flags, (int)g_strv_length((char **)flags), keep_flag,
                         command.flags);
  g_array_append_val(commands, command);
}

/* A cross compiler has its target in its name, as aarch64-linux-gnu-gcc-12 does. */
static void add_compiler_target(GStrvBuilder *flags, const char *compiler) {
  g_autofree char *name = g_path_get_basename(compiler);
  g_auto(GStrv) parts = g_regex_split_simple("-(?:gcc|cc|clang)(?:-[0-9.]+)?$", name, 0, 0);
  if (!parts[0] || !parts[1] || !strchr(parts[0], '-'))
    return;
  g_autofree char *flag = g_strconcat("--target=", parts[0], NULL);
  g_strv_builder_add(flags, flag);
}

static GStrv words_of(const json_t *entry) {
  const json_t *arguments = json_object_get(entry, "arguments");
  GStrv words = NULL;
  if (!arguments)
    return text_at(entry, "command") &&
                   g_shell_parse_argv(text_at(entry, "command"), NULL, &words, NULL)
               ? words
               : NULL;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (size_t i = 0; i < json_array_size(arguments); i++) {
    if (!json_is_string(json_array_get(arguments, i)))
      return NULL;
    g_strv_builder_add(builder, json_string_value(json_array_get(arguments, i)));
  }
  return json_array_size(arguments) ? g_strv_builder_end(builder) : NULL;
}

static bool add_entry(GArray *commands, const json_t *entry, char *const *extra_flags) {
  g_auto(GStrv) words = words_of(entry);
  const char *file = text_at(entry, "file");
  const char *directory = text_at(entry, "directory");
  if (!words || !file || !directory)
    return false;
  if (!g_str_has_suffix(file, ".c")) {
    (void)fprintf(stderr, "billow: warning: skipping '%s', which is not C\n", file);
    return true;
  }
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  add_compiler_target(builder, words[0]);
  for (char **word = words + 1; *word; word++) {
    g_autofree char *response =
        **word == '@' ? g_canonicalize_filename(*word + 1, directory) : NULL;
    g_autofree char *flag = response ? g_strconcat("@", response, NULL) : g_strdup(*word);
    g_strv_builder_add(builder, flag);
  }
  g_strv_builder_addv(builder, (const char **)extra_flags);
  g_auto(GStrv) flags = g_strv_builder_end(builder);
  add_command(commands, file, directory, flags);
  return true;
}

bool read_compile_commands(GArray *commands, const char *path, char *const *extra_flags) {
  g_autofree char *file = g_file_test(path, G_FILE_TEST_IS_DIR)
                              ? g_build_filename(path, "compile_commands.json", NULL)
                              : g_strdup(path);
  g_autofree char *text = NULL;
  gsize size;
  g_autoptr(GError) error = NULL;
  if (!g_file_get_contents(file, &text, &size, &error))
    return !complain("%s", error->message);
  const size_t mark = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
  json_error_t fault;
  g_autoptr(json_t) entries = json_loadb(text + mark, size - mark, 0, &fault);
  if (!entries)
    return !complain("%s:%d:%d: %s", file, fault.line, fault.column, fault.text);
  if (!json_is_array(entries))
    return !complain("%s: expected an array of commands", file);
  for (size_t i = 0; i < json_array_size(entries); i++) {
    json_t *entry = json_array_get(entries, i);
    if (!add_entry(commands, entry, extra_flags))
      return !complain(
          "%s: entry %zu needs a \"directory\", a \"file\", and a \"command\" or \"arguments\"",
          file, i + 1);
  }
  return true;
}

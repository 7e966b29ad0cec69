/* What the subcommands share: options, messages, JSON and child processes. */
#include "tool/tool.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

Status complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  (void)fprintf(stderr, "billow: error: %s\n", message);
  return STATUS_TROUBLE;
}

void warn_once(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!g_quark_try_string(message))
    (void)fprintf(stderr, "billow: warning: %s\n", g_intern_string(message));
}

char *path_from(const char *folder, const char *path) {
  return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

bool is_same_path(const char *a, const char *b) {
  struct stat first;
  struct stat second;
  if (stat(a, &first) == 0 && stat(b, &second) == 0)
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
  g_autofree char *plain_a = g_canonicalize_filename(a, NULL);
  g_autofree char *plain_b = g_canonicalize_filename(b, NULL);
  return g_str_equal(plain_a, plain_b);
}

bool read_options(int *argc, char ***argv, const char *usage, const char *summary,
                  const GOptionEntry *options, gboolean *wants_json) {
  const GOptionEntry json[] = {{"json", 0, 0, G_OPTION_ARG_NONE, wants_json, "Print JSON", NULL},
                               G_OPTION_ENTRY_NULL};
  g_autoptr(GOptionContext) context = g_option_context_new(usage);
  g_option_context_set_summary(context, summary);
  g_option_context_add_main_entries(context, options, NULL);
  if (wants_json)
    g_option_context_add_main_entries(context, json, NULL);
  g_autoptr(GError) error = NULL;
  if (g_option_context_parse(context, argc, argv, &error))
    return true;
  if (g_error_matches(error, G_MARKUP_ERROR, BILLOW_BAD_DEFINITIONS))
    (void)fprintf(stderr, "%s\n", error->message);
  else
    complain("%s", error->message);
  return false;
}

char **cut_compiler_flags(int *argc, char **argv) {
  int own = 1;
  while (own < *argc && !g_str_equal(argv[own], "--"))
    own++;
  char **flags = argv + own + (own < *argc);
  argv[own] = NULL;
  *argc = own;
  return flags;
}

json_t *text_json(const char *text) {
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  return text ? json_string(valid) : json_null();
}

const char *text_at(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

void add_new_once(json_t *array, json_t *new_item) {
  g_autoptr(json_t) item = new_item;
  for (size_t i = 0; i < json_array_size(array); i++)
    if (json_equal(json_array_get(array, i), item))
      return;
  json_array_append(array, item);
}

void add_once(json_t *array, const char *text) {
  add_new_once(array, text_json(text));
}

char *join_texts_of(const json_t *array, const char *separator) {
  GString *text = g_string_new("");
  for (size_t i = 0; i < json_array_size(array); i++)
    g_string_append_printf(text, "%s%s", i ? separator : "",
                           json_string_value(json_array_get(array, i)));
  return g_string_free(text, false);
}

GStrv first_groups(const char *pattern, const char *text) {
  g_autoptr(GStrvBuilder) groups = g_strv_builder_new();
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *group = g_match_info_fetch(match, 1);
    g_strv_builder_add(groups, group);
  }
  return g_strv_builder_end(groups);
}

void print_json(const json_t *report) {
  json_dumpf(report, stdout, JSON_INDENT(2));
  (void)putchar('\n');
}

json_t *run_apart(json_t *(*function)(const void *), const void *data) {
  int ends[2];
  if (pipe(ends) != 0)
    return NULL;
  (void)fflush(NULL);
  const pid_t child = fork();
  if (child == 0) {
    close(ends[0]);
    const json_t *result = function(data);
    _exit(result && json_dumpfd(result, ends[1], JSON_ENCODE_ANY) == 0 ? 0 : 1);
  }
  close(ends[1]);
  FILE *stream = fdopen(ends[0], "r");
  json_t *result = stream ? json_loadf(stream, JSON_DECODE_ANY, NULL) : NULL;
  if (stream)
    (void)fclose(stream);
  if (child > 0)
    waitpid(child, NULL, 0);
  return result;
}

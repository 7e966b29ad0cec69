/* Reads the names of a vendor's headers from their preprocessed text. Macros are in no syntax tree,
 * and the parser is given only the functions that a unit names. */
#include "config.h"

#include "tool/explain.h"

#include <stdlib.h>

char *include_lines(const Showcase *showcase) {
  g_auto(GStrv) headers = g_strsplit(showcase->headers, " ", -1);
  GString *text = g_string_new("");
  for (char **header = headers; *header; header++)
    g_string_append_printf(text, "#include <%s>\n", *header);
  return g_string_free(text, false);
}

static void add_flag(GPtrArray *flags, const char *start, const char *rest) {
  g_autofree char *flag = g_strconcat(start, rest, NULL);
  g_ptr_array_add(flags, (gpointer)g_intern_string(flag));
}

GPtrArray *showcase_flags(const Showcase *showcase, Machine machine) {
  GPtrArray *flags = g_ptr_array_new();
  add_flag(flags, "--target=", machine.triple);
  add_flag(flags, "-ffreestanding", "");
  if (machine.cpu)
    add_flag(flags, showcase->cpu_flag, machine.cpu);
  if (showcase->flag)
    add_flag(flags, showcase->flag, "");
  return flags;
}

char *preprocess(const Showcase *showcase, const char *text) {
  g_autofree char *includes = include_lines(showcase);
  g_autofree char *source = g_strconcat(includes, text, NULL);
  const char *path = temporary_path("headers.c");
  if (!path || !g_file_set_contents_full(path, source, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
    return NULL;
  g_autoptr(GPtrArray) words =
      showcase_flags(showcase, (Machine){showcase->triple, showcase->cpu, ""});
  g_ptr_array_insert(words, 0, CLANG_PATH);
  const char *const rest[] = {"-E", *text ? "-P" : "-dD", path, NULL};
  for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
    g_ptr_array_add(words, (gpointer)rest[i]);
  char *output = NULL;
  g_autoptr(GError) error = NULL;
  if (!g_spawn_sync(NULL, (char **)words->pdata, NULL, 0, NULL, NULL, &output, NULL, NULL, &error))
    complain("%s", error->message);
  return output;
}

static size_t word_length(const char *text) {
  size_t length = 0;
  while (g_ascii_isalnum(text[length]) || text[length] == '_')
    length++;
  return length;
}

/* `open` is at a parenthesis. */
static const char *after_parentheses(const char *open) {
  int depth = 0;
  do
    depth += (*open == '(') - (*open == ')');
  while (*++open && depth);
  return open;
}

static GStrv split_parameters(const char *open) {
  g_autofree char *list = g_strndup(open + 1, (gsize)(after_parentheses(open) - open - 2));
  g_strstrip(g_strdelimit(list, "\n", ' '));
  return g_regex_split_simple("\\s*,\\s*", g_str_equal(list, "void") ? "" : list, 0, 0);
}

/* The last line marker before `at` says where that is. */
static void note_place(Declarations *found, const char *text, const char *at) {
  const char *marker = found->place ? NULL : g_strrstr_len(text, at - text, "\n# ");
  if (!marker)
    return;
  char *file;
  unsigned long line = strtoul(marker + strlen("\n# "), &file, 10) - 1;
  for (const char *next = file; next < at; next++)
    line += *next == '\n';
  file += strlen(" \"");
  found->place = g_strdup_printf("%.*s:%lu", (int)strcspn(file, "\""), file, line);
}

/* Returns whether it is the macro that was asked for. */
static bool read_macro(const char *start, const char *name, Declarations *found,
                       GHashTable *names) {
  const size_t length = word_length(start);
  g_autofree char *word = g_strndup(start, length);
  const char *rest = start + length;
  const size_t body = *rest == ' ' ? word_length(rest + 1) : 0;
  const bool is_alias = body && !g_ascii_isdigit(rest[1]) && rest[1 + body] == '\n';
  if (*rest != '(' && !is_alias)
    return false;
  g_hash_table_add(names, g_strdup(word));
  if (!g_str_equal(word, name) || found->alias || found->macro_parameters)
    return false;
  if (is_alias)
    found->alias = g_strndup(rest + 1, body);
  else
    found->macro_parameters = split_parameters(rest);
  return true;
}

/* Only a definition is sure to name its parameters, so a declaration's are given names. */
static void add_overload(GPtrArray *overloads, const char *open, bool is_definition) {
  GStrv parameters = split_parameters(open);
  for (unsigned i = 0; !is_definition && parameters[i]; i++) {
    g_autofree char *type = parameters[i];
    parameters[i] = g_strdup_printf("%s %c", type, 'a' + i);
  }
  g_ptr_array_add(overloads, (gpointer)parameters);
}

static void free_words(gpointer words) {
  g_strfreev((GStrv)words);
}

Declarations find_declarations(const char *preprocessed, const char *name, GHashTable *names) {
  Declarations found = {.overloads = g_ptr_array_new_with_free_func(free_words)};
  g_autoptr(GPtrArray) declared = g_ptr_array_new_with_free_func(free_words);
  int depth = 0;
  for (const char *next = preprocessed; *next;) {
    const size_t length = word_length(next);
    if (*next == '#') {
      if (g_str_has_prefix(next, "#define ") &&
          read_macro(next + strlen("#define "), name, &found, names))
        note_place(&found, preprocessed, next);
      next += strcspn(next, "\n");
    } else if (length && depth == 0 && next[length] == '(') {
      g_autofree char *word = g_strndup(next, length);
      const char *open = next + length;
      next = after_parentheses(open);
      const bool is_definition = next[strspn(next, " \n")] != ';';
      g_hash_table_add(names, g_strdup(word));
      if (g_str_equal(word, name)) {
        add_overload(is_definition ? found.overloads : declared, open, is_definition);
        note_place(&found, preprocessed, open);
      }
    } else {
      depth += (*next == '{') - (*next == '}');
      next += length ? length : 1;
    }
  }
  if (!found.overloads->len)
    g_ptr_array_extend_and_steal(found.overloads, g_steal_pointer(&declared));
  return found;
}

void clear_declarations(Declarations *declarations) {
  g_ptr_array_unref(declarations->overloads);
  g_free(declarations->alias);
  g_free(declarations->place);
  g_strfreev(declarations->macro_parameters);
}

/* What `billow scan` finds, as text. */
#include "tool/scan.h"

#include <stdio.h>

static json_int_t number_at(const json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

static const char *plural(json_int_t count) {
  return count == 1 ? "" : "s";
}

static const char *name_of(const json_t *use) {
  const char *builtin = json_string_value(json_array_get(json_object_get(use, "builtins"), 0));
  return text_at(use, "intrinsic") ? text_at(use, "intrinsic")
         : builtin                 ? builtin
                                   : "inline assembly";
}

static void print_use(const json_t *use) {
  g_autofree char *builtins = join_texts_of(json_object_get(use, "builtins"), ", ");
  g_autofree char *features = join_texts_of(json_object_get(use, "features"), ", ");
  const bool is_assembly = json_is_true(json_object_get(use, "assembly"));
  g_autofree char *reached = g_strconcat(builtins, *builtins && is_assembly ? ", " : "",
                                         is_assembly ? "inline assembly" : "", NULL);
  const char *intrinsic = text_at(use, "intrinsic");
  if (number_at(use, "line"))
    (void)printf("%s:%lld:%lld: ", text_at(use, "file"), number_at(use, "line"),
                 number_at(use, "column"));
  else
    (void)printf(*text_at(use, "function") ? "%s: in '%s': " : "%s: %s", text_at(use, "file"),
                 text_at(use, "function"));
  (void)fputs(intrinsic ? intrinsic : reached, stdout);
  if (intrinsic && *reached)
    (void)printf(" (%s)", reached);
  if (*features)
    (void)printf(" needs %s", features);
  if (json_is_true(json_object_get(use, "guarded")))
    (void)printf(", which '%s' enables", text_at(use, "function"));
  if (json_is_false(json_object_get(use, "allowed")))
    (void)fputs("; NOT ALLOWED by --require", stdout);
  if (json_is_integer(json_object_get(use, "cost")))
    (void)printf("; %lld instruction%s", number_at(use, "cost"), plural(number_at(use, "cost")));
  if (text_at(use, "blocker"))
    (void)printf("; BLOCKS THE PORT: %s\n", text_at(use, "blocker"));
  else
    (void)puts(json_is_true(json_object_get(use, "portable")) ? "" : "; not portable");
}

void print_file(const json_t *report) {
  const json_t *uses = json_object_get(report, "uses");
  g_autoptr(json_t) obstacles = json_array();
  for (size_t i = 0; i < json_array_size(uses); i++) {
    const json_t *use = json_array_get(uses, i);
    print_use(use);
    if (json_is_false(json_object_get(use, "portable")))
      add_once(obstacles, name_of(use));
  }
  if (json_is_false(json_object_get(report, "reached"))) {
    (void)printf("%s: no function is reached; scan a file that calls them\n",
                 text_at(report, "file"));
    return;
  }
  g_autofree char *features = join_texts_of(json_object_get(report, "features"), ", ");
  g_autofree char *names = join_texts_of(obstacles, ", ");
  (void)printf("%s: needs %s; %s%s\n", text_at(report, "file"), *features ? features : "no feature",
               *names ? "not portable because of " : "portable", names);
}

typedef struct {
  const char *name, *blocker;
  json_int_t uses, total, most;
  bool is_counted;
} Line;

static gint compare_lines(gconstpointer first, gconstpointer second) {
  const Line *a = first;
  const Line *b = second;
  const json_int_t order = !a->blocker != !b->blocker ? !a->blocker - !b->blocker
                           : a->blocker               ? b->uses - a->uses
                                                      : b->total - a->total;
  return order ? (order > 0) - (order < 0) : strcmp(a->name, b->name);
}

static void count_use(GArray *lines, GHashTable *places, const json_t *use) {
  const char *blocker = text_at(use, "blocker");
  char *key = g_strconcat(blocker ? "!" : "", name_of(use), NULL);
  const unsigned place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
  if (!place)
    g_array_append_val(lines, ((Line){.name = name_of(use), .blocker = blocker}));
  g_hash_table_insert(places, key, GUINT_TO_POINTER(place ? place : lines->len));
  Line *line = &g_array_index(lines, Line, (place ? place : lines->len) - 1);
  line->uses++;
  line->total += number_at(use, "cost");
  line->most = MAX(line->most, number_at(use, "cost"));
  line->is_counted |= json_is_integer(json_object_get(use, "cost"));
}

void print_summary(const json_t *reports, Machine machine) {
  g_autoptr(GArray) lines = g_array_new(false, false, sizeof(Line));
  g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (size_t file = 0; file < json_array_size(reports); file++) {
    const json_t *uses = json_object_get(json_array_get(reports, file), "uses");
    for (size_t i = 0; i < json_array_size(uses); i++)
      count_use(lines, places, json_array_get(uses, i));
  }
  g_array_sort(lines, compare_lines);
  (void)printf("\nOn %s%s%s, worst first:\n%7s %6s %6s\n", machine.triple, machine.cpu ? ", " : "",
               machine.cpu ? machine.cpu : "", "in all", "each", "uses");
  for (unsigned i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index(lines, Line, i);
    if (line->blocker)
      (void)printf("%-14s %6lld  %s: %s\n", "BLOCKS", line->uses, line->name, line->blocker);
    else if (line->is_counted)
      (void)printf("%7lld %6lld %6lld  %s\n", line->total, line->most, line->uses, line->name);
    else
      (void)printf("%-14s %6lld  %s\n", "not counted", line->uses, line->name);
  }
}

/* The features of a function's `target` attribute. */
#include "tool/tool.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* Those of `processor` that the unit's command line lacks. */
static const char *added_features(const Settings *settings, const Processor *processor) {
  g_auto(GStrv) given = g_strsplit(settings->processor.features, ",", -1);
  g_auto(GStrv) all = g_strsplit(processor->features, ",", -1);
  g_autoptr(GString) added = g_string_new("");
  for (char **feature = all; *feature; feature++)
    if (**feature == '+' && !g_strv_contains((const char *const *)given, *feature))
      g_string_append_printf(added, "%s%s", added->len ? "," : "", *feature + 1);
  return g_intern_string(added->str);
}

/* Only Clang knows what "arch=haswell" or "+fp16" brings. So it gets the attribute alone, with no
 * flags. NULL if it refuses that. */
static const char *ask_parser(const char *triple, const char *text) {
  const int file = memfd_create("billow-attribute", MFD_CLOEXEC);
  g_autofree char *escaped = g_strescape(text, NULL);
  if (dprintf(file, "__attribute__((target(\"%s\"))) void f(void) {}\n", escaped) < 0)
    return NULL;
  g_autofree char *path = g_strdup_printf("/dev/fd/%d", file);
  Log log;
  open_log(&log, path, false);
  Unit *unit = parse_for(triple, (char *[]){NULL}, path, &(Lowering){0}, &log);
  const char *features =
      unit ? added_features(ast_settings(unit), ast_find_global(unit, "f")->processor) : NULL;
  if (unit)
    ast_close(unit);
  close_log(&log);
  close(file);
  return features;
}

const char *attribute_features(const char *triple, const Decl *function) {
  static GHashTable *answers; /* a process scans one file, and so has one triple */
  const Attribute *attribute = find_attribute(function, "target");
  if (!attribute)
    return "";
  answers = answers ? answers : g_hash_table_new(g_str_hash, g_str_equal);
  const char *features = g_hash_table_lookup(answers, attribute->text);
  if (features)
    return features;
  features = ask_parser(triple, attribute->text);
  features = features ? features : g_intern_string(function->processor->required);
  g_hash_table_insert(answers, (gpointer)g_intern_string(attribute->text), (gpointer)features);
  return features;
}

/* The attribute's own words say it best, if each of them is a feature. */
char *inlining_features(const char *triple, const Decl *function) {
  g_autofree char *named = named_features(function);
  g_auto(GStrv) names = g_strsplit(named, ",", -1);
  const Attribute *attribute = find_attribute(function, "target");
  bool are_features = !attribute || !strchr(attribute->text, '=');
  for (char **name = names; *name; name++)
    are_features = are_features && is_feature_of(triple, *name);
  return g_strdup(are_features ? named : attribute_features(triple, function));
}

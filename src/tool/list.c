/* billow list */
#include "lower/targets/features.h"
#include "tool/tool.h"

#include <fnmatch.h>
#include <llvm-c/Core.h>
#include <stdio.h>

typedef struct {
  char *triple, *cpu, *feature;
  gboolean only_portable;
  char **patterns;
} Filter;

/* With no wildcard, it may be any part of the name. */
static bool fits_patterns(char *const *patterns, const char *name) {
  for (char *const *pattern = patterns; *pattern; pattern++)
    if (strpbrk(*pattern, "*?[") ? fnmatch(*pattern, name, 0) == 0 : strstr(name, *pattern) != NULL)
      return true;
  return !*patterns;
}

static bool mentions_feature(const billow_builtin *form, const char *feature) {
  for (FeatureTerm term = {0}; next_feature_term(billow_builtin_features(form), &term);)
    if (!term.is_unwanted && term.name_length == strlen(feature) &&
        g_str_has_prefix(term.name, feature))
      return true;
  return false;
}

static bool passes(const Filter *filter, const billow_target *target, const billow_builtin *form) {
  return fits_patterns(filter->patterns, billow_builtin_name(form)) &&
         (!filter->feature || mentions_feature(form, filter->feature)) &&
         (!filter->cpu ||
          !billow_target_require(target, billow_builtin_features(form), "", NULL)) &&
         (!filter->only_portable || billow_builtin_portability(form) != BILLOW_NEVER_PORTABLE);
}

/* Namesakes stay in the library's order. */
static gint compare_forms(gconstpointer a, gconstpointer b, gpointer unused) {
  (void)unused;
  const int order = strcmp(billow_builtin_name(a), billow_builtin_name(b));
  return order ? order : ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void add_forms(GTree *found, const Filter *filter, const billow_target *target,
                      LLVMContextRef context) {
  for (const billow_builtin *form = NULL; (form = billow_builtin_next(target, form)) != NULL;) {
    if (!passes(filter, target, form))
      continue;
    json_t *row = g_tree_lookup(found, form);
    if (!row) {
      row = describe_form(target, form, context);
      json_object_set_new(row, "architectures", json_array());
      g_tree_insert(found, (gpointer)form, row);
    }
    add_once(json_object_get(row, "architectures"), billow_target_architecture(target));
  }
}

static gboolean append_row(gpointer form, gpointer row, gpointer rows) {
  (void)form;
  return json_array_append_new(rows, row) != 0;
}

static json_t *find_forms(const Filter *filter) {
  g_autoptr(GTree) found = g_tree_new_with_data(compare_forms, NULL);
  LLVMContextRef context = LLVMContextCreate();
  billow_error error = {0};
  bool is_feature_known = !filter->feature;
  for (size_t i = 0; filter->triple ? i == 0 : billow_architecture(i) != NULL; i++) {
    const char *triple = filter->triple ? filter->triple : billow_architecture(i);
    g_autoptr(billow_target) target = open_target(triple, filter->cpu, NULL, &error);
    if (target)
      add_forms(found, filter, target, context);
    is_feature_known = is_feature_known || is_feature_of(triple, filter->feature);
  }
  LLVMContextDispose(context);
  if (error.status != BILLOW_OK) {
    complain("%s", error.message);
    return NULL;
  }
  if (!is_feature_known) {
    complain("%s has no feature '%s'", filter->triple ? filter->triple : "billow", filter->feature);
    return NULL;
  }
  json_t *rows = json_array();
  g_tree_foreach(found, append_row, rows);
  return rows;
}

static void print_row(const json_t *row, bool names_architectures) {
  const json_t *architectures = json_object_get(row, "architectures");
  const bool is_everywhere = !billow_architecture(json_array_size(architectures));
  g_autofree char *places = join_texts_of(architectures, ", ");
  (void)fputs(text_at(row, "signature"), stdout);
  if (*text_at(row, "features"))
    (void)printf("  [%s]", text_at(row, "features"));
  if (names_architectures && !is_everywhere)
    (void)printf("  on %s", places);
  (void)putchar('\n');
}

Status run_list(int argc, char **argv) {
  Filter filter = {0};
  gboolean wants_json = false;
  const GOptionEntry options[] = {
      {"target", 't', 0, G_OPTION_ARG_STRING, &filter.triple, "Only this target's", "TRIPLE"},
      {"cpu", 'c', 0, G_OPTION_ARG_STRING, &filter.cpu,
       "Only those that this processor of the target has", "CPU"},
      {"feature", 'f', 0, G_OPTION_ARG_STRING, &filter.feature, "Only those that need this feature",
       "FEATURE"},
      {"portable", 0, 0, G_OPTION_ARG_NONE, &filter.only_portable,
       "Only those with a portable meaning", NULL},
      DEFINITIONS_OPTION,
      G_OPTION_ENTRY_NULL};
  const bool is_read = read_options(&argc, &argv, "[PATTERN...]",
                                    "Lists builtins and vendors' intrinsics. A pattern is a part "
                                    "of a name, or a whole one with wildcards.",
                                    options, &wants_json);
  g_autofree char *triple = filter.triple;
  g_autofree char *cpu = filter.cpu;
  g_autofree char *feature = filter.feature;
  if (!is_read)
    return STATUS_TROUBLE;
  if (cpu && !triple)
    return complain("--cpu needs --target");
  filter.patterns = argv + 1;
  for (char **pattern = filter.patterns; *pattern; pattern++)
    *pattern = (char *)without_types(*pattern);
  g_autoptr(json_t) rows = find_forms(&filter);
  if (!rows)
    return STATUS_TROUBLE;
  if (wants_json)
    print_json(rows);
  for (size_t i = 0; !wants_json && i < json_array_size(rows); i++)
    print_row(json_array_get(rows, i), !triple);
  if (json_array_size(rows))
    return STATUS_YES;
  (void)fputs("billow: no builtin matches\n", stderr);
  return STATUS_NO;
}

/* Questions about features, for the programs that report what code needs. */
#include "lower/targets/features.h"
#include "frontend/frontend.h"

void add_feature_item(GString *list, const char *feature) {
  FeatureTerm term = {0};
  if (next_feature_term(feature, &term) && !term.is_unwanted)
    g_string_append_printf(list, "+%.*s,", (int)term.name_length, term.name);
}

GStrv feature_groups(const char *expression) {
  g_autoptr(GStrvBuilder) groups = g_strv_builder_new();
  const char *start = expression;
  for (FeatureTerm term = {0}; next_feature_term(expression, &term);) {
    if (term.starts_group)
      start = term.text;
    g_autofree char *group = g_strndup(start, (gsize)(term.text + term.text_length - start));
    if (term.ends_group)
      g_strv_builder_add(groups, group);
  }
  return g_strv_builder_end(groups);
}

static char *text_of(FeatureTerm term) {
  return g_strndup(term.text, term.text_length);
}

bool is_feature_of(const char *triple, const char *feature) {
  g_autoptr(GString) list = g_string_new("");
  add_feature_item(list, feature);
  g_autoptr(billow_target) target = billow_target_open_exact(triple, list->str, NULL);
  return list->len && target;
}

static bool has(const billow_target *target, const char *needed) {
  return billow_target_require(target, needed, "", NULL) == BILLOW_OK;
}

/* Either it is a later version, or it cannot stay when the other is taken away. */
bool implies(const char *architecture, const char *feature, const char *other) {
  g_autoptr(GString) alone = g_string_new("");
  add_feature_item(alone, feature);
  g_autofree char *without = g_strconcat(alone->str, "-", other, NULL);
  g_autoptr(billow_target) exact = billow_target_open_exact(architecture, alone->str, NULL);
  g_autoptr(billow_target) reduced = billow_target_open(architecture, NULL, without, NULL);
  return g_str_equal(feature, other) || has(exact, other) || (reduced && !has(reduced, feature));
}

bool is_implied(const char *architecture, const char *features, const char *choices) {
  for (FeatureTerm choice = {0}; next_feature_term(choices, &choice);)
    for (FeatureTerm given = {0}; next_feature_term(features, &given);) {
      g_autofree char *feature = text_of(given);
      g_autofree char *other = text_of(choice);
      if (implies(architecture, feature, other))
        return true;
    }
  return false;
}

char *named_features(const Decl *function) {
  const Attribute *attribute = find_attribute(function, "target");
  g_auto(GStrv) words = g_strsplit_set(attribute ? attribute->text : "", ",+ ", -1);
  GString *names = g_string_new("");
  for (char **word = words; *word; word++)
    if (**word && !strchr(*word, '=') && !g_str_has_prefix(*word, "no"))
      g_string_append_printf(names, "%s%s", names->len ? "," : "", *word);
  return g_string_free(names, false);
}

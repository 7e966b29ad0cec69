/* Working out the fewest features that some code needs. */
#include "lower/targets/features.h"
#include "tool/tool.h"

billow_target *open_with(const char *triple, const char *cpu, const json_t *features,
                         billow_error *error) {
  g_autoptr(GString) list = g_string_new("");
  for (size_t i = 0; i < json_array_size(features); i++) {
    const char *feature = json_string_value(json_array_get(features, i));
    if (is_feature_of(triple, feature))
      add_feature_item(list, feature);
  }
  return open_target(triple, cpu, list->str, error);
}

static void choose(const char *architecture, json_t *chosen, const char *choices) {
  g_autofree char *so_far = join_texts_of(chosen, ",");
  FeatureTerm choice = {0};
  if (!next_feature_term(choices, &choice) || choice.is_unwanted ||
      is_implied(architecture, so_far, choices))
    return;
  g_autofree char *first = g_strndup(choice.text, choice.text_length);
  for (size_t i = json_array_size(chosen); i--;)
    if (implies(architecture, first, json_string_value(json_array_get(chosen, i))))
      json_array_remove(chosen, i);
  add_once(chosen, first);
}

static bool has_choices(const char *group) {
  FeatureTerm first = {0};
  return next_feature_term(group, &first) && !first.ends_group;
}

json_t *least_features(const char *architecture, const json_t *needs) {
  json_t *chosen = json_array();
  /* What leaves no choice goes first, since it may settle the rest. */
  for (int with_choices = 0; with_choices <= 1; with_choices++)
    for (size_t i = 0; i < json_array_size(needs); i++) {
      g_auto(GStrv) groups = feature_groups(json_string_value(json_array_get(needs, i)));
      for (char **group = groups; *group; group++)
        if (has_choices(*group) == with_choices)
          choose(architecture, chosen, *group);
    }
  return chosen;
}

/* Checks that each feature which a definition names is one of its architecture's. */
#include "lower/targets/features.h"
#include "gen/targets.h"
#include "lower/operations/operations.h"

#include <string.h>

/* A bit for each architecture that has it. */
static uint32_t owners_of(const Tables *tables, const FeatureTerm *term) {
  uint32_t owners = 0;
  for (unsigned i = 0; i < tables->architecture_count; i++) {
    const Implications rows = tables->architectures[i].features;
    for (unsigned row = rows.first; row < rows.first + rows.count; row++) {
      const char *name = tables->text + tables->implications[row].name;
      if (strncmp(name, term->name, term->name_length) == 0 && !name[term->name_length])
        owners |= 1U << i;
    }
  }
  return owners;
}

/* Each of its architectures has each feature. Without any, one architecture is enough. */
static void check_use(const Tables *tables, FeatureUse use) {
  for (FeatureTerm term = {0}; next_feature_term(use.expression, &term);) {
    const uint32_t owners = owners_of(tables, &term);
    for (unsigned i = 0; i < tables->architecture_count; i++)
      if ((use.architectures & ~owners) >> i & 1)
        fail_at(use.location, "%s has no feature '%.*s'",
                tables->text + tables->architectures[i].name, (int)term.name_length, term.name);
    if (!owners)
      fail_at(use.location, "no architecture has the feature '%.*s'", (int)term.name_length,
              term.name);
  }
}

void refuse_unknown_features(const Draft *draft) {
  const Tables tables = view_draft(draft);
  for (unsigned i = 0; i < draft->feature_uses->len; i++)
    check_use(lowest_layer(&tables), g_array_index(draft->feature_uses, FeatureUse, i));
  /* An entry's `target` may have come after its `feature`. */
  for (unsigned i = 0; i < tables.entry_count; i++) {
    const Entry *entry = &tables.entries[i];
    if (!i || entry->features != entry[-1].features ||
        entry->architectures != entry[-1].architectures)
      check_use(lowest_layer(&tables),
                (FeatureUse){tables.text + entry->features, entry_location(&tables, entry),
                             entry->architectures});
  }
  for (NodeId id = 0; id < draft->nodes->len; id++) {
    const Node *node = &tables.nodes[id];
    if (node->kind == NODE_OPERATION && node->detail == OP_HAS_FEATURE &&
        tables.nodes[node_child(&tables, node, 0)].kind == NODE_TEXT)
      check_use(lowest_layer(&tables),
                (FeatureUse){child_text(&tables, node, 0),
                             g_array_index(draft->node_locations, Location, id), 0});
  }
}

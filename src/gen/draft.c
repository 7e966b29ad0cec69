/* The growing tables, and constant folding as nodes are added. */
#include "gen/targets.h"

#include <string.h>

Draft new_draft(void) {
  Draft draft = {.text = g_string_new(""),
                 .text_ids = g_hash_table_new(g_str_hash, g_str_equal),
                 .intrinsic_ids = g_hash_table_new(NULL, NULL),
                 .intrinsics = g_array_new(false, true, sizeof(Intrinsic)),
                 .nodes = g_array_new(false, true, sizeof(Node)),
                 .node_locations = g_array_new(false, true, sizeof(Location)),
                 .children = g_array_new(false, true, sizeof(NodeId)),
                 .parameters = g_array_new(false, true, sizeof(Parameter)),
                 .entries = g_array_new(false, true, sizeof(Entry)),
                 .meanings = g_array_new(false, true, sizeof(Entry)),
                 .services = g_array_new(false, true, sizeof(Entry)),
                 .implications = g_array_new(false, true, sizeof(Implication)),
                 .architectures = g_array_new(false, true, sizeof(Architecture)),
                 .properties = g_array_new(false, true, sizeof(Property)),
                 .feature_uses = g_array_new(false, true, sizeof(FeatureUse)),
                 .context = LLVMContextCreate()};
  (void)add_text(&draft, "");
  (void)add_literal(&draft, (Location){"", 0, 0}, NODE_NONE, 0);
  return draft;
}

Tables view_draft(const Draft *draft) {
  return (Tables){.beneath = draft->beneath,
                  .text = draft->text->str,
                  .nodes = (const Node *)draft->nodes->data,
                  .children = (const NodeId *)draft->children->data,
                  .parameters = (const Parameter *)draft->parameters->data,
                  .entries = (const Entry *)draft->entries->data,
                  .architectures = (const Architecture *)draft->architectures->data,
                  .meanings = (const Entry *)draft->meanings->data,
                  .entry_count = draft->entries->len,
                  .meaning_count = draft->meanings->len,
                  .services = (const Entry *)draft->services->data,
                  .service_count = draft->services->len,
                  .intrinsics = (const Intrinsic *)draft->intrinsics->data,
                  .implications = (const Implication *)draft->implications->data,
                  .architecture_count = draft->architectures->len};
}

TextId add_text(Draft *draft, const char *text) {
  gpointer id;
  if (!g_hash_table_lookup_extended(draft->text_ids, text, NULL, &id)) {
    id = GSIZE_TO_POINTER(draft->text->len);
    g_string_append_len(draft->text, text, (gssize)strlen(text) + 1);
    g_hash_table_insert(draft->text_ids, g_strdup(text), id);
  }
  return GPOINTER_TO_UINT(id);
}

unsigned add_intrinsic(Draft *draft, const char *name) {
  const TextId text = add_text(draft, name);
  gpointer index;
  if (!g_hash_table_lookup_extended(draft->intrinsic_ids, GUINT_TO_POINTER(text), NULL, &index)) {
    Intrinsic facts = study_intrinsic(draft->context, name);
    facts.name = text;
    index = GUINT_TO_POINTER(draft->intrinsics->len);
    g_array_append_val(draft->intrinsics, facts);
    g_hash_table_insert(draft->intrinsic_ids, GUINT_TO_POINTER(text), index);
  }
  return GPOINTER_TO_UINT(index);
}

const Node *draft_node(const Draft *draft, NodeId id) {
  return &g_array_index(draft->nodes, Node, id);
}

Location entry_location(const Tables *tables, const Entry *entry) {
  return (Location){tables->text + entry->file, entry->line, entry->column};
}

static NodeId append_node(Draft *draft, Location location, Node node) {
  g_array_append_val(draft->nodes, node);
  g_array_append_val(draft->node_locations, location);
  return draft->nodes->len - 1;
}

NodeId add_literal(Draft *draft, Location location, NodeKind kind, int64_t payload) {
  return append_node(draft, location, (Node){.kind = (uint8_t)kind, .payload = payload});
}

static bool can_fold(const Draft *draft, Node node, const NodeId *children) {
  if (node.kind != NODE_OPERATION && node.kind != NODE_HELPER)
    return false;
  for (unsigned i = node.kind == NODE_HELPER; i < node.child_count; i++) {
    const NodeKind kind = draft_node(draft, children[i])->kind;
    if (kind != NODE_NUMBER && kind != NODE_TYPE && kind != NODE_TEXT)
      return false;
  }
  return true;
}

NodeId add_node(Draft *draft, Location location, Node node, const NodeId *children) {
  if (node.kind == NODE_IF && draft_node(draft, children[0])->kind == NODE_NUMBER)
    return children[draft_node(draft, children[0])->payload ? 1 : 2];
  node.first_child = draft->children->len;
  g_array_append_vals(draft->children, children, node.child_count);
  const NodeId id = append_node(draft, location, node);

  /* What fails here may be in a branch that is never taken; the checks decide that. */
  const Tables tables = view_draft(draft);
  Evaluator evaluator = {.tables = &tables, .context = draft->context};
  Value value;
  int64_t literal;
  if (!can_fold(draft, node, children) || !try_evaluate(&evaluator, id, &value))
    return id;
  if (value.kind == VALUE_NUMBER)
    return add_literal(draft, location, NODE_NUMBER, value.number);
  if (value.kind == VALUE_TEXT)
    return add_literal(draft, location, NODE_TEXT, add_text(draft, g_intern_string(value.text)));
  if (value.kind == VALUE_TYPE && encode_type(value.type, &literal))
    return add_literal(draft, location, NODE_TYPE, literal);
  return id;
}

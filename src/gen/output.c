/* Hands the tables over, in memory or as C. Equal nodes and equal parameter lists are written once,
 * which is what keeps a family of hundreds of instances small. */
#include "gen/gen.h"
#include "lower/image.h"

#include <inttypes.h>

typedef struct {
  Tables draft;
  GString *nodes, *children, *parameters;
  unsigned node_count, child_count, parameter_count, row_count;
  NodeId *renumbered;  /* by draft node; 0 until it is written */
  GHashTable *written; /* from the text of a row to its index */
} Writer;

/* The index of `rows` in `array`, where they are added unless they are there already. */
static unsigned write_once(Writer *writer, GString *array, unsigned *length, const char *rows,
                           unsigned row_count) {
  gpointer index;
  if (!g_hash_table_lookup_extended(writer->written, rows, NULL, &index)) {
    index = GUINT_TO_POINTER(*length);
    g_hash_table_insert(writer->written, g_strdup(rows), index);
    g_string_append_printf(array, "%s\n", rows);
    *length += row_count;
  }
  return GPOINTER_TO_UINT(index);
}

static NodeId write_node(Writer *writer, NodeId id) {
  if (!id || writer->renumbered[id])
    return writer->renumbered[id];
  const Node *node = &writer->draft.nodes[id];
  g_autoptr(GString) row = g_string_new("");
  for (unsigned i = 0; i < node->child_count; i++)
    g_string_append_printf(row, "%u,", write_node(writer, node_child(&writer->draft, node, i)));
  const unsigned first_child =
      write_once(writer, writer->children, &writer->child_count, row->str, node->child_count);
  g_string_printf(row, "{%u,%u,%u,%u,(int64_t)%" PRIu64 "U},", node->kind, node->child_count,
                  node->detail, first_child, (uint64_t)node->payload);
  return writer->renumbered[id] =
             write_once(writer, writer->nodes, &writer->node_count, row->str, 1);
}

static void write_entry(Writer *writer, GString *out, const Entry *entry) {
  g_autoptr(GString) rows = g_string_new("");
  for (unsigned i = 0; i < entry->parameter_count; i++) {
    const Parameter *parameter = &entry_parameters(&writer->draft, entry)[i];
    const NodeId type = write_node(writer, parameter->type);
    g_string_append_printf(rows, "{%u,%u,%u,%u,%u,%u,%u,%d},", parameter->name, type,
                           write_node(writer, parameter->values), parameter->dependent_spelling,
                           parameter->kind, parameter->classes, parameter->address_space,
                           parameter->points_to_const);
  }
  const unsigned first_parameter =
      entry->parameter_count ? write_once(writer, writer->parameters, &writer->parameter_count,
                                          rows->str, entry->parameter_count)
                             : 0;
  g_string_append_printf(out, "{%u,%u,%uU,%u,%u,", entry->name, entry->features,
                         entry->architectures, first_parameter, entry->parameter_count);
  g_string_append_printf(out, "%u,%u,", write_node(writer, entry->result), entry->result_spelling);
  g_string_append_printf(out, "%u,%u,", write_node(writer, entry->requirement),
                         entry->requirement_text);
  g_string_append_printf(out, "%u,", write_node(writer, entry->native));
  g_string_append_printf(out, "%u,%u,%u,%u,%u,%u,%u,%u}, /* %s */\n",
                         write_node(writer, entry->portable), entry->gaps, entry->traits,
                         entry->column, entry->line, entry->file, entry->prototype,
                         writer->row_count++, writer->draft.text + entry->name);
}

static void write_entries(Writer *writer, GString *out, const GArray *list) {
  for (unsigned i = 0; i < list->len; i++)
    write_entry(writer, out, &g_array_index(list, Entry, i));
}

static void write_architecture(Writer *writer, GString *out, const Architecture *architecture) {
  g_string_append_printf(out, "{%u,%u,%u,%u,%u,%u,%u,{%u,%u},{%u,%u},%u,{", architecture->name,
                         architecture->names, architecture->intrinsics, architecture->enable,
                         architecture->own_features, architecture->lasting_features,
                         architecture->passing_features, architecture->processors.first,
                         architecture->processors.count, architecture->features.first,
                         architecture->features.count, architecture->platform_count);
  for (unsigned i = 0; i < architecture->platform_count; i++) {
    const Platform *platform = &architecture->platforms[i];
    g_string_append_printf(out, "{%u,%u},", platform->systems,
                           write_node(writer, platform->record));
  }
  g_string_append_printf(out, "},%u,{", architecture->flaws);
  for (unsigned flaw = 0; flaw < FLAW_COUNT; flaw++)
    g_string_append_printf(out, "%u,", architecture->cures[flaw]);
  g_string_append(out, "}},\n");
}

static void write_intrinsics(GString *out, const GArray *list) {
  g_string_append(out, "static const Intrinsic intrinsics[] = {\n");
  for (unsigned i = 0; i < list->len; i++) {
    const Intrinsic *facts = &g_array_index(list, Intrinsic, i);
    g_string_append_printf(out, "{%u,%u,%u,{", facts->name, facts->id, facts->overload_count);
    for (unsigned slot = 0; slot < facts->overload_count; slot++)
      g_string_append_printf(out, "%u,", facts->sources[slot]);
    g_string_append(out, facts->overload_count ? "}},\n" : "0}},\n");
  }
  g_string_append(out, "{0}};\n");
}

/* Returns the mask. At most two thirds are in use. */
static uint32_t write_slots(GString *out, const Tables *tables) {
  const Entry *entries = tables->entries;
  unsigned names = 0;
  for (unsigned row = 0; row < tables->entry_count; row++)
    names += !row || entries[row].name != entries[row - 1].name;
  const uint32_t mask = (1U << g_bit_storage(names + names / 2)) - 1;
  g_autofree uint32_t *slots = g_new0(uint32_t, mask + 1);
  for (unsigned row = 0; row < tables->entry_count; row++) {
    if (row && entries[row].name == entries[row - 1].name)
      continue;
    uint32_t hash = hash_name(tables->text + entries[row].name);
    while (slots[hash & mask])
      hash++;
    slots[hash & mask] = row + 1;
  }
  g_string_append(out, "static const uint32_t slots[] = {");
  for (uint32_t i = 0; i <= mask; i++)
    g_string_append_printf(out, "%u,%s", slots[i], i % 32 ? "" : "\n");
  g_string_append(out, "};\n");
  return mask;
}

static void write_text(GString *out, const GString *text) {
  g_string_append(out, "static const char text[] =\n");
  for (const char *next = text->str; next < text->str + text->len; next += strlen(next) + 1) {
    g_autofree char *escaped = g_strescape(next, NULL);
    g_string_append_printf(out, "\"%s\\0\"\n", escaped);
  }
  g_string_append(out, ";\n");
}

GString *format_tables(const Draft *draft) {
  Writer writer = {.draft = view_draft(draft),
                   .nodes = g_string_new("{0},\n"),
                   .node_count = 1,
                   .children = g_string_new(""),
                   .parameters = g_string_new(""),
                   .renumbered = g_new0(NodeId, draft->nodes->len),
                   .written = g_hash_table_new(g_str_hash, g_str_equal)};
  GString *out = g_string_new("/* Made by billow-gen from the definition files. */\n"
                              "#include \"lower/tables.h\"\n");
  write_text(out, draft->text);
  g_string_append(out, "static const Architecture architectures[] = {\n");
  for (unsigned i = 0; i < writer.draft.architecture_count; i++)
    write_architecture(&writer, out, &writer.draft.architectures[i]);
  g_string_append(out, "{0}};\nstatic const Implication implications[] = {\n");
  for (unsigned i = 0; i < draft->implications->len; i++)
    g_string_append_printf(out, "{%u,%u},\n", writer.draft.implications[i].name,
                           writer.draft.implications[i].features);
  g_string_append(out, "{0}};\n");
  write_intrinsics(out, draft->intrinsics);
  const uint32_t slot_mask = write_slots(out, &writer.draft);
  g_autoptr(GString) rows = g_string_new("");
  write_entries(&writer, rows, draft->entries);
  write_entries(&writer, rows, draft->meanings);
  write_entries(&writer, rows, draft->services);
  const Tables *counts = &writer.draft;
  g_string_append_printf(out,
                         "static const Node nodes[] = {\n%s};\n"
                         "static const NodeId children[] = {\n%s0};\n"
                         "static const Parameter parameters[] = {\n%s{0}};\n",
                         writer.nodes->str, writer.children->str, writer.parameters->str);
  const bool is_lowest = !draft->beneath;
  g_string_append_printf(
      out,
      "%s { Tables tables; Entry rows[%u]; } BLOCK = {\n"
      "{%s, text, nodes, children, parameters, BLOCK.rows, BLOCK.rows + %u, BLOCK.rows + %u, "
      "architectures, implications, intrinsics, %u, %u, %u, %u, %u, slots, %u}, {\n%s{0}}};\n"
      "const Tables *const %s = &BLOCK.tables;\n",
      is_lowest ? "#define BLOCK own_block\nconst struct OwnBlock"
                : "extern const struct OwnBlock own_block;\nstatic const struct",
      writer.row_count + 1, is_lowest ? "NULL" : "(const Tables *)&own_block", counts->entry_count,
      counts->entry_count + counts->meaning_count, counts->entry_count, counts->meaning_count,
      counts->service_count, counts->architecture_count, draft->first_target_intrinsic, slot_mask,
      rows->str, is_lowest ? "generated_tables" : "installed_tables");
  return out;
}

/* Returns its offset. */
static uint64_t append_array(GString *image, const void *bytes, size_t size) {
  while (image->len % sizeof(uint64_t))
    g_string_append_c(image, '\0');
  return g_string_append_len(image, size ? bytes : "", (gssize)size)->len - size;
}

static uint64_t append_list(GString *image, GArray *list) {
  return append_array(image, list->data, (size_t)list->len * g_array_get_element_size(list));
}

static void append_rows(GString *image, uint32_t *count, const GArray *list) {
  for (unsigned i = 0; i < list->len; i++) {
    Entry row = g_array_index(list, Entry, i);
    row.row = (*count)++;
    g_string_append_len(image, (const char *)&row, sizeof row);
  }
}

GString *format_image(const Draft *draft) {
  Image head = {.mark = IMAGE_MARK};
  const Tables counts = {.entry_count = draft->entries->len, .meaning_count = draft->meanings->len};
  GString *image = g_string_new_len((const char *)&head, sizeof head);
  g_string_append_len(image, (const char *)&counts, offsetof(TableBlock, rows));
  uint32_t row_count = 0;
  append_rows(image, &row_count, draft->entries);
  append_rows(image, &row_count, draft->meanings);
  head.nodes = append_list(image, draft->nodes);
  head.children = append_list(image, draft->children);
  head.parameters = append_list(image, draft->parameters);
  head.intrinsics = append_list(image, draft->intrinsics);
  head.text = append_array(image, draft->text->str, draft->text->len);
  head.size = image->len;
  return g_string_overwrite_len(image, 0, (const char *)&head, sizeof head);
}

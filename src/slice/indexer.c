/* Usage: billow-index FOLDER OUTPUT.c */
#include "slice/indexer.h"

#include <stdio.h>
#include <stdlib.h>

uint32_t add_node(Index *index, const char *name) {
  Node *node = g_new0(Node, 1);
  node->name = g_strdup(name);
  node->edges = g_array_new(false, false, sizeof(uint32_t));
  g_ptr_array_add(index->nodes, node);
  return index->nodes->len - 1;
}

uint32_t mention(Index *index, unsigned family, const char *word, size_t length) {
  g_autofree char *name = g_strndup(word, length);
  uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(index->numbers, name));
  if (number == ALWAYS) {
    number = add_node(index, name);
    g_hash_table_insert(index->numbers, node_at(index, number)->name, GUINT_TO_POINTER(number));
  }
  node_at(index, number)->families |= 1U << family;
  return number;
}

static void print_numbers(GString *out, const char *name, const uint32_t *numbers, size_t count) {
  g_string_append_printf(out, "const uint32_t %s[] = {", name);
  for (size_t i = 0; i < count; i++)
    g_string_append_printf(out, "%u,%s", numbers[i], i % 16 == 15 ? "\n" : "");
  g_string_append(out, "0};\n");
}

/* An edge matters once, and only if it leads to a name that has pieces or to a conditional. */
static void add_edges(const Index *index, uint32_t from, GArray *edges, uint32_t *last_source) {
  const GArray *all = node_at(index, from)->edges;
  for (unsigned i = 0; i < all->len; i++) {
    const uint32_t to = g_array_index(all, uint32_t, i);
    const Node *target = node_at(index, to);
    if (to != ALWAYS && to != from && last_source[to] != from + 1 &&
        (target->owns_pieces || !*target->name))
      g_array_append_val(edges, to);
    last_source[to] = from + 1;
  }
}

static void print_graph(GString *out, const Index *index) {
  g_autoptr(GString) names = g_string_new("const char index_names[] = \"\"\n");
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(uint32_t));
  g_autofree uint32_t *last_source = g_new0(uint32_t, index->nodes->len);
  size_t offset = 0;
  g_string_append(out, "const IndexNode index_nodes[] = {\n");
  for (uint32_t i = 0; i < index->nodes->len; i++) {
    const Node *node = node_at(index, i);
    g_string_append_printf(out, "{%zu,%u,%zu,%u,%d},\n", offset, edges->len, strlen(node->name),
                           node->families, node->owns_pieces);
    if (*node->name)
      g_string_append_printf(names, "\"%s\"\n", node->name);
    offset += strlen(node->name);
    add_edges(index, i, edges, last_source);
  }
  g_string_append_printf(out, "{0,%u,0,0,0}};\n%s;\n", edges->len, names->str);
  print_numbers(out, "index_edges", (const uint32_t *)edges->data, edges->len);
  g_string_append_printf(out, "const uint32_t index_node_count = %u;\n", index->nodes->len);
}

static void print_buckets(GString *out, const Index *index) {
  const uint32_t mask = (2U << g_bit_storage(g_hash_table_size(index->numbers))) - 1;
  g_autofree uint32_t *buckets = g_new0(uint32_t, mask + 1);
  for (uint32_t i = 0; i < index->nodes->len; i++) {
    const char *name = node_at(index, i)->name;
    if (!*name)
      continue;
    uint32_t hash = hash_word(name, strlen(name));
    while (buckets[hash & mask] != ALWAYS)
      hash++;
    buckets[hash & mask] = i;
  }
  print_numbers(out, "index_buckets", buckets, mask + 1);
  g_string_append_printf(out, "const uint32_t index_bucket_mask = %u;\n", mask);
}

static int compare_headers(gconstpointer a, gconstpointer b) {
  return strcmp(((const IndexedHeader *)a)->name, ((const IndexedHeader *)b)->name);
}

static void print_headers(GString *out, const Index *index) {
  g_string_append(out, "const Piece index_pieces[] = {\n");
  for (unsigned i = 0; i < index->pieces->len; i++) {
    const Piece *piece = &g_array_index(index->pieces, Piece, i);
    g_string_append_printf(out, "{%u,%u,%u,%u,%u},\n", piece->offset, piece->size, piece->line,
                           (unsigned)piece->owner, (unsigned)piece->probe);
  }
  g_string_append(out, "{0}};\nconst IndexedHeader index_headers[] = {\n");
  g_array_sort(index->headers, compare_headers);
  for (unsigned i = 0; i < index->headers->len; i++) {
    const IndexedHeader *header = &g_array_index(index->headers, IndexedHeader, i);
    g_string_append_printf(out, "{\"%s\",%" G_GUINT64_FORMAT "U,%u,%u,%u,%u,%d},\n", header->name,
                           header->checksum, header->size, header->first_piece, header->piece_count,
                           header->family, header->is_public);
  }
  g_string_append_printf(out, "{.name = \"\"}};\nconst uint32_t index_header_count = %u;\n",
                         index->headers->len);
}

int main(int argc, char **argv) {
  if (argc != 3) {
    (void)fputs("usage: billow-index FOLDER OUTPUT.c\n", stderr);
    return EXIT_FAILURE;
  }
  Index index = {argv[1],
                 g_ptr_array_new(),
                 g_hash_table_new(g_str_hash, g_str_equal),
                 g_array_new(false, false, sizeof(Piece)),
                 g_array_new(false, false, sizeof(IndexedHeader)),
                 g_hash_table_new(g_str_hash, g_str_equal)};
  (void)add_node(&index, ""); /* ALWAYS */
  for (unsigned family = 0; family < G_N_ELEMENTS(families); family++) {
    /* A macro of one family may be a function of another. */
    for (uint32_t i = 0; i < index.nodes->len; i++)
      node_at(&index, i)->traits = 0;
    /* A program that defines one of these itself is then noticed. */
    for (const char *const *macro = families[family].conditions; *macro; macro++)
      (void)mention(&index, family, *macro, strlen(*macro));
    for (const char *const *name = families[family].public_headers; *name; name++)
      index_header(&index, family, *name);
    const char *witness = families[family].witness;
    if (witness) {
      const uint32_t node = mention(&index, family, witness, strlen(witness));
      g_array_append_val(node_at(&index, ALWAYS)->edges, node);
    }
  }

  g_autoptr(GString) out =
      g_string_new("/* Made by billow-index. */\n#include \"slice/index.h\"\n");
  print_graph(out, &index);
  print_buckets(out, &index);
  print_headers(out, &index);
  g_autoptr(GError) error = NULL;
  if (g_file_set_contents(argv[2], out->str, (gssize)out->len, &error))
    return EXIT_SUCCESS;
  (void)fprintf(stderr, "billow-index: error: %s\n", error->message);
  return EXIT_FAILURE;
}

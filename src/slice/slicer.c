/* Looks words up in the index, follows its graph, and puts the kept pieces together. */
#include "slice/slicer.h"

#include <stdlib.h>

static int compare_header(const void *name, const void *header) {
  return strcmp(name, ((const IndexedHeader *)header)->name);
}

const IndexedHeader *find_indexed_header(const char *name, size_t length) {
  char key[sizeof index_headers->name] = {0};
  if (length >= sizeof key)
    return NULL;
  memcpy(key, name, length);
  return bsearch(key, index_headers, index_header_count, sizeof *index_headers, compare_header);
}

FamilySet header_family(const IndexedHeader *header) {
  return 1U << header->family;
}

bool is_public_header(const IndexedHeader *header) {
  return header->is_public;
}

const char *const *header_conditions(const IndexedHeader *header) {
  return families[header->family].conditions;
}

uint32_t find_node(const char *word, size_t length, uint32_t hash) {
  for (;; hash++) {
    const uint32_t found = index_buckets[hash & index_bucket_mask];
    const IndexNode *node = &index_nodes[found];
    if (found == ALWAYS ||
        (node->length == length && memcmp(index_names + node->name, word, length) == 0))
      return found;
  }
}

static uint32_t find_word(const char *word, size_t length) {
  return find_node(word, length, hash_word(word, length));
}

FamilySet families_that_mention(const char *word, size_t length) {
  return index_nodes[find_word(word, length)].families;
}

bool is_defined_by_headers(const char *word, size_t length) {
  return index_nodes[find_word(word, length)].owns_pieces;
}

/* Moves past the pragma's name, which follows any "GCC" or "clang". */
static Token scan_pragma_name(const char **text) {
  const Token first = scan_token(text);
  return TOKEN_IS_ONE_OF(first, "GCC", "clang") ? scan_token(text) : first;
}

FamilySet families_upset_by_pragma(const char *text) {
  // clang-format off
  static const char *const harmless[] = {
      "once", "diagnostic", "system_header", "visibility", "message", "warning", "region",
      "endregion", "mark", "loop", "unroll", "nounroll", "ivdep", "omp", "push_options",
      "pop_options", "target", "pack", "billow", NULL};
  static const char *const about_names[] = {
      "push_macro", "pop_macro", "poison", "weak", "redefine_extname", "deprecated", NULL};
  // clang-format on
  const Token name = scan_pragma_name(&text);
  if (token_is_one_of(name, harmless))
    return 0;
  if (!token_is_one_of(name, about_names))
    return ~0U;
  FamilySet upset = 0;
  const char *end = text;
  skip_line(&end);
  for (Token word; (word = scan_inner_word(&text, end)).kind != TOKEN_END;)
    upset |= families_that_mention(word.text, word.length);
  return upset;
}

bool pragma_needs_whole_headers(const char *text) {
  return TOKEN_IS_ONE_OF(scan_pragma_name(&text), "max_tokens_here", "max_tokens_total", "__debug");
}

void keep_node(Slicer *slicer, uint32_t node) {
  if (slicer->states[node] & KEPT)
    return;
  slicer->states[node] |= KEPT;
  for (uint32_t i = index_nodes[node].first_edge; i < index_nodes[node + 1].first_edge; i++)
    keep_node(slicer, index_edges[i]);
}

Slicer *slicer_new(FamilySet family) {
  Slicer *slicer = g_new(Slicer, 1);
  *slicer = (Slicer){family, g_malloc0(index_node_count), g_string_new(NULL)};
  keep_node(slicer, ALWAYS);
  return slicer;
}

void slicer_free(Slicer *slicer) {
  g_string_free(slicer->result, true);
  g_free(slicer->states);
  g_free(slicer);
}

bool slicer_keep(Slicer *slicer, const char *word, size_t length) {
  const uint32_t node = find_word(word, length);
  keep_node(slicer, node);
  return !(slicer->states[node] & DROPPED);
}

/* Clang's lexer runs through a comment many times faster than through blank lines. */
static void add_blank_lines(GString *result, size_t count) {
  const bool is_long = count > 16;
  const size_t start = result->len;
  g_string_set_size(result, start + count + (is_long ? 4 : 0));
  memset(result->str + start, '\n', result->len - start);
  if (is_long) {
    memcpy(result->str + start, (const char[]){'/', '*'}, 2);
    memcpy(result->str + result->len - 3, (const char[]){'*', '/'}, 2);
  }
}

static uint32_t add_lines(GString *result, const char *text, size_t size) {
  uint32_t count = 0;
  for (const char *at = text; (at = memchr(at, '\n', size - (size_t)(at - text))); at++)
    count++;
  g_string_append_len(result, text, (gssize)size);
  return count;
}

const char *slicer_cut(Slicer *slicer, const IndexedHeader *header, bool is_outermost,
                       const char *text, size_t *size) {
  static const char stdint_probe[] =
      "_Static_assert((uint8_t)-1 == 0xff && (uint16_t)-1 == 0xffff && (uint32_t)-1 == 0xffffffff "
      "&& (uint64_t)-1 == ~0ULL && sizeof(int8_t) == 1 && sizeof(int16_t) == 2 && "
      "sizeof(int32_t) == 4 && sizeof(int64_t) == 8, \"\");\n";
  static const char *const probes[] = {
      [PROBE_SCOPE] = "_Static_assert(1, \"\"); static void __billow_file_scope(void);\n",
      [PROBE_STDINT] = stdint_probe,
      [PROBE_STDDEF] = "_Static_assert((size_t)1, \"\");\n",
      [PROBE_STDBOOL] = "_Static_assert((bool)true, \"\");\n"};
  if (*size != header->size || checksum_of(text, *size) != header->checksum)
    return NULL;
  GString *result = g_string_truncate(slicer->result, 0);
  uint32_t line = 0;
  const Piece *piece = &index_pieces[header->first_piece];
  for (const Piece *end = piece + header->piece_count; piece < end; piece++) {
    if (!(slicer->states[piece->owner] & KEPT)) {
      slicer->states[piece->owner] |= DROPPED;
    } else if (piece->probe != PROBE_SCOPE || is_outermost) {
      add_blank_lines(result, piece->line - line);
      const char *probe = probes[piece->probe];
      line = piece->line + (probe ? add_lines(result, probe, strlen(probe))
                                  : add_lines(result, text + piece->offset, piece->size));
    }
  }
  *size = result->len;
  return result->str;
}

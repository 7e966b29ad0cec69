/* billow-index: reads Clang's intrinsic headers, and writes the tables of index.h. */
#ifndef BILLOW_SLICE_INDEXER_H
#define BILLOW_SLICE_INDEXER_H

#include "slice/index.h"

#include <glib.h>

/* What the definitions of a macro have in them, as far as they have been read. */
typedef enum {
  MACRO_STATIC = 1,    /* `static` */
  MACRO_OTHER = 2,     /* a definition without it */
  MACRO_ATTRIBUTE = 4, /* `__attribute__` */
  MACRO_CODE = 8,      /* a semicolon or a brace */
  MACRO_EFFECT = 16    /* something that acts even in a function that nothing calls */
} MacroTrait;

typedef struct {
  char *name;
  GArray *edges; /* of uint32_t */
  FamilySet families;
  unsigned traits;
  bool owns_pieces;
} Node;

typedef struct {
  const char *folder;
  GPtrArray *nodes;
  GHashTable *numbers; /* of the nodes, by name */
  GArray *pieces, *headers;
  GHashTable *visited; /* the names of headers */
} Index;

/* ---- indexer.c ---- */

static inline Node *node_at(const Index *index, uint32_t number) {
  return index->nodes->pdata[number];
}

uint32_t add_node(Index *index, const char *name);
/* Finds or makes the word's node, and notes that the family has the word. */
uint32_t mention(Index *index, unsigned family, const char *word, size_t length);

/* ---- pieces.c ---- */

/* Adds the header and those that it includes. One that cannot be split is left out with a warning,
 * and billow-cc then parses its family whole. */
void index_header(Index *index, unsigned family, const char *name);

#endif

/* The inside of a Unit, for the files of the walker. */
#ifndef BILLOW_AST_UNIT_H
#define BILLOW_AST_UNIT_H

#include "ast/arena.h"
#include "ast/ast.h"
#include "ast/bridge/bridge.h"
#include "ast/opening.h"

enum { RECENT_TYPES = 1024 };

/* The children that wait to be walked. They move as it grows. */
typedef struct {
  CXCursor *cursors;
  size_t count, capacity;
} CursorStack;

struct Unit {
  CXTranslationUnit parsed;
  Origin origin;
  Bridge *bridge;
  Settings settings;
  CXSourceLocation start; /* of the main file */
  Node defaults;          /* the options for floats and atomics that the command line gives */
  bool has_errors;
  GArray *numbered_locations, *assembly_lines; /* Location */
  Arena memory, node_memory;
  Node *spare_nodes; /* in `node_memory`, where they are made many at a time */
  unsigned spare_count;
  CursorStack waiting;
  GHashTable *types, *declarations, *attributes, *type_expressions; /* by handle */
  Type *recent_types[RECENT_TYPES]; /* nearly every node asks for one, and mostly the same few */
  GHashTable *processors;           /* by the text of a `target` attribute */
  GHashTable *versions;             /* lists of Decl, by the name of their function */
  GHashTable *globals;              /* handles by symbol */
};

/* libclang's views of a handle. Its queries look at the node, whatever the kind says. */
static inline CXType type_cursor(const Unit *unit, Handle type) {
  return (CXType){CXType_Unexposed, {(void *)type, unit->parsed}};
}

static inline CXCursor declaration_cursor(const Unit *unit, Handle declaration) {
  return (CXCursor){CXCursor_UnexposedDecl, 0, {declaration, NULL, unit->parsed}};
}

/* For an expression or a function's body that libclang has not visited, or for NULL. */
static inline CXCursor statement_cursor(const Unit *unit, Handle statement) {
  return (CXCursor){statement ? bridge_cursor_kind(statement) : CXCursor_UnexposedExpr,
                    0,
                    {NULL, statement, unit->parsed}};
}

/* The reverse. Either is NULL for the null cursor. */
static inline Handle declaration_handle(CXCursor cursor) {
  return cursor.data[0];
}

static inline Handle statement_handle(CXCursor cursor) {
  return cursor.data[1];
}

static inline Location cursor_location(CXCursor cursor) {
  return clang_getCursorLocation(cursor).int_data;
}

/* ---- attributes.c ---- */

/* Those of all its declarations, the latest first. */
const Attribute *declaration_attributes(Unit *unit, Handle declaration);
/* Those of this very declaration, with what it inherits. */
bool has_own_attribute(CXCursor declaration, const char *name);
/* Adds to an array of Attribute, unless it is one of Clang's notes to itself. */
void append_attribute(Unit *unit, GArray *list, Handle attribute);
/* Frees the array. */
const Attribute *finish_attributes(Unit *unit, GArray *list);

/* ---- nodes.c ---- */

typedef struct {
  NodeFacts facts; /* first, so that its callback can find the rest */
  Unit *unit;
  Node *node;
  CXCursor cursor;
} Reading;

/* Fills in all that does not depend on the children or on other nodes, but for the atomic options:
 * the node comes with those of the statement around it. The children go on `unit->waiting`. */
void read_node(Reading *reading, Handle parent);

/* ---- processors.c ---- */

/* For the function's `target` attribute; for the command line if it has none, or is NULL. */
const Processor *find_processor(Unit *unit, const Decl *function);
const Processor *version_processor(Unit *unit, const Version *version);

/* ---- jumps.c ---- */

Span join_spans(Span a, Span b);
/* Sets `is_never_bypassed` in the tree. Returns where the jumps to its labels come from. */
Span mark_bypasses(Node *node);

/* ---- unit.c ---- */

/* Disposes of the string. */
const char *intern_string(CXString string);

#endif

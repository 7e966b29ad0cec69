/* Builds the tree of a function's body or of an initializer. On the way it notes where jumps can
 * enter, so that the translator knows what is dead without a search. */
#include "ast/unit.h"

typedef struct {
  Unit *unit;
  unsigned depth;
  unsigned labels;                             /* seen so far */
  unsigned open_cases;                         /* seen so far, in switches that have not ended */
  Node **next_case;                            /* where the innermost switch wants its next label */
  unsigned nodes, kept_statics, cleanup_calls; /* seen so far */
  unsigned switch_number;                      /* of the innermost one */
  bool has_jumps, has_computed_goto;
  uint8_t atomic_options;
  bool is_past_limit;
} Walker;

static Node *walk(Walker *walker, const CXCursor *cursor, Handle parent);

static Node *walk_handle(Walker *walker, Handle handle) {
  const CXCursor cursor = statement_cursor(walker->unit, handle);
  return walk(walker, &cursor, NULL);
}

static inline Node *new_node(const Walker *walker) {
  enum { BATCH = 32 };
  Unit *unit = walker->unit;
  if (!unit->spare_count) {
    unit->spare_nodes = ARENA_NEW(&unit->node_memory, Node, BATCH);
    unit->spare_count = BATCH;
  }
  unit->spare_count--;
  return unit->spare_nodes++;
}

/* The caller fills in every one. */
static inline Node **new_children(const Walker *walker, size_t count) {
  static Node *none[1];
  return count ? obstack_alloc(&walker->unit->node_memory, count * sizeof(Node *)) : none;
}

/* A statement expression in a bound has labels, which count among the function's. */
static void walk_type(Walker *walker, const Type *type) {
  GHashTable *walked = walker->unit->type_expressions;
  for (; type && type->is_variably_modified; type = type->inner) {
    const Handle handles[] = {type->operand, type->bound};
    for (size_t i = 0; i < G_N_ELEMENTS(handles); i++)
      if (handles[i] && !g_hash_table_contains(walked, handles[i]))
        g_hash_table_insert(walked, (gpointer)handles[i], walk_handle(walker, handles[i]));
  }
}

static Node *walk_declaration(Walker *walker, CXCursor cursor) {
  Node *node = new_node(walker);
  Decl *decl = ast_declaration(walker->unit, declaration_handle(cursor));
  const unsigned statics_before = walker->kept_statics;
  *node = (Node){.kind = STMT_DECLARATION, .location = decl->location, .decl = decl};
  node->span.first = ++walker->nodes;
  walk_type(walker, decl->type);
  node->first_label = walker->labels;
  node->count = 1;
  node->children = new_children(walker, 1);
  const bool is_automatic = decl->kind == DECL_VARIABLE && !decl->has_static_storage;
  node->children[0] = is_automatic ? walk_handle(walker, decl->contents) : NULL;
  if (decl->attributes) {
    walker->kept_statics +=
        decl->is_static_local && (find_attribute(decl, "used") || find_attribute(decl, "retain"));
    walker->cleanup_calls += find_attribute(decl, "cleanup") != NULL;
  }
  node->has_kept_static = walker->kept_statics != statics_before;
  return node;
}

static const Node *embedded_bytes(const Node *node) {
  while (node && node->kind == EXPR_CAST)
    node = node->children[0];
  return node && node->kind == EXPR_EMBED ? node : NULL;
}

/* One byte of an #embed, under copies of the conversions that the whole has. */
static Node *embedded_element(const Walker *walker, const Node *model, unsigned char byte) {
  Node *node = new_node(walker);
  *node = *model;
  node->handle = NULL;
  if (model->kind == EXPR_EMBED) {
    node->kind = EXPR_INTEGER;
    node->number = byte;
  } else {
    node->children = new_children(walker, 1);
    node->children[0] = embedded_element(walker, model->children[0], byte);
  }
  return node;
}

static void expand_embeds(const Walker *walker, Node *list) {
  size_t count = 0;
  for (unsigned i = 0; i < list->count; i++)
    count += embedded_bytes(list->children[i]) ? embedded_bytes(list->children[i])->number : 1;
  if (count == list->count)
    return;
  Node **expanded = new_children(walker, count);
  Node **next = expanded;
  for (unsigned i = 0; i < list->count; i++) {
    const Node *embed = embedded_bytes(list->children[i]);
    if (!embed) {
      *next++ = list->children[i];
      continue;
    }
    Node *elements[256] = {NULL};
    for (uint64_t k = 0; k < embed->number; k++) {
      const unsigned char byte = (unsigned char)embed->text[k];
      if (!elements[byte])
        elements[byte] = embedded_element(walker, list->children[i], byte);
      *next++ = elements[byte];
    }
  }
  list->children = expanded;
  list->count = (unsigned)count;
}

static inline void walk_children(Walker *walker, Node *node) {
  const CursorStack *waiting = &walker->unit->waiting;
  const size_t first = waiting->count - node->count;
  node->children = new_children(walker, node->count);
  for (unsigned i = 0; i < node->count; i++) {
    const CXCursor *child = &waiting->cursors[first + i];
    node->children[i] = node->kind == STMT_DECLARATIONS ? walk_declaration(walker, *child)
                                                        : walk(walker, child, node->handle);
  }
}

static void walk_switch(Walker *walker, Node *node) {
  Node **const outer_next = walker->next_case;
  const unsigned outer_cases = walker->open_cases;
  const unsigned outer_number = walker->switch_number;
  walker->next_case = &node->next_case;
  walker->switch_number = node->span.first;
  walk_children(walker, node);
  walker->switch_number = outer_number;
  walker->next_case = outer_next;
  walker->open_cases = outer_cases;
}

static void note_jumps(Walker *walker, const Node *node) {
  walker->has_jumps |= node->kind == STMT_LABEL || node->kind == STMT_CASE;
  walker->has_computed_goto |= node->kind == STMT_COMPUTED_GOTO;
  /* The latter is also how `asm goto` names its labels. */
  if (node->kind == STMT_GOTO || node->kind == EXPR_LABEL_ADDRESS)
    node->decl->jumps = join_spans(node->decl->jumps, (Span){node->span.first, node->span.first});
}

/* libclang takes `f` for the callee of f()(), and sees none in (*f)(). */
static Decl *named_callee(const Node *callee) {
  while (callee && callee->count &&
         (callee->kind == EXPR_CAST ? !callee->is_explicit
                                    : callee->kind == EXPR_UNARY && (callee->op == OP_DEREFERENCE ||
                                                                     callee->op == OP_ADDRESS)))
    callee = callee->children[0];
  return callee && callee->kind == EXPR_REFERENCE && callee->decl->kind == DECL_FUNCTION
             ? callee->decl
             : NULL;
}

static void fill_node(Walker *walker, Node *node, const CXCursor *cursor, Handle parent) {
  Unit *unit = walker->unit;
  Reading reading = {.unit = unit, .node = node, .cursor = *cursor};
  const uint8_t outer_options = node->atomic_options = walker->atomic_options;
  const size_t waiting_before = unit->waiting.count;
  read_node(&reading, parent);
  walker->atomic_options = node->atomic_options;
  if (node->kind == STMT_LABEL)
    node->decl->label_number = walker->labels++;
  if (node->kind == STMT_CASE && walker->next_case) {
    *walker->next_case = node;
    walker->next_case = &node->next_case;
    walker->open_cases++;
    node->number = walker->switch_number;
  }
  note_jumps(walker, node);
  if (walker->depth > MAX_NESTING) {
    if (!walker->is_past_limit)
      ast_error(unit, node->location, "statement or expression is too deeply nested");
    walker->is_past_limit = true;
    node->count = 0;
  }
  if (node->kind == STMT_SWITCH)
    walk_switch(walker, node);
  else
    walk_children(walker, node);
  unit->waiting.count = waiting_before;
  if (node->kind == EXPR_CALL && node->count)
    node->decl = named_callee(node->children[0]);
  if (node->type && node->type->is_variably_modified)
    walk_type(walker, node->type);
  if (reading.facts.operand_type)
    walk_type(walker, node->operand_type);
  walker->atomic_options = outer_options;
}

static Node *walk(Walker *walker, const CXCursor *cursor, Handle parent) {
  if (!statement_handle(*cursor) || walker->is_past_limit)
    return NULL;
  const unsigned entries_before = walker->labels + walker->open_cases;
  const unsigned statics_before = walker->kept_statics;
  const unsigned calls_before = walker->cleanup_calls;
  Node *node = new_node(walker);
  node->span.first = ++walker->nodes;
  node->first_label = walker->labels;
  walker->depth++;
  fill_node(walker, node, cursor, parent);
  walker->depth--;

  node->has_entry = walker->labels + walker->open_cases != entries_before;
  node->span.last = walker->nodes;
  node->has_kept_static = walker->kept_statics != statics_before;
  node->has_cleanup_calls = walker->cleanup_calls != calls_before;
  if (node->kind == STMT_BLOCK || node->kind == STMT_FOR)
    node->number = walker->labels;
  if (node->kind == EXPR_LIST)
    expand_embeds(walker, node);
  if (!node->location && node->count && node->children[0])
    node->location = node->children[0]->location;
  return node;
}

Node *ast_walk(Unit *unit, Handle handle) {
  Walker walker = {.unit = unit, .atomic_options = unit->defaults.atomic_options};
  Node *root = walk_handle(&walker, handle);
  if (walker.is_past_limit)
    *root = (Node){.kind = NODE_UNSUPPORTED, .type = root->type};
  else if (walker.has_jumps && !walker.has_computed_goto)
    (void)mark_bypasses(root);
  return root;
}

const Node *ast_type_expression(Unit *unit, Handle handle) {
  const Node *node = g_hash_table_lookup(unit->type_expressions, handle);
  return node ? node : ast_walk(unit, handle);
}

void ast_forget_nodes(Unit *unit) {
  if (g_hash_table_size(unit->type_expressions))
    g_hash_table_remove_all(unit->type_expressions);
  arena_close(&unit->node_memory);
  arena_open(&unit->node_memory);
  unit->spare_count = 0;
}

const Constant *ast_evaluate(Unit *unit, const Node *node, bool is_required) {
  return node->handle ? bridge_evaluate(unit->bridge, node->handle, is_required) : NULL;
}

bool ast_has_side_effects(Unit *unit, const Node *node) {
  return node->handle && bridge_has_side_effects(unit->bridge, node->handle);
}

bool ast_object_size(Unit *unit, const Node *pointer, unsigned kind, uint64_t *size) {
  return bridge_object_size(unit->bridge, pointer->handle, kind, size);
}

Directive ast_directive(Unit *unit, const Node *node) {
  return bridge_directive(unit->bridge, node->handle);
}

Counter ast_counter(Unit *unit, const Field *field) {
  Counter counter = {0};
  counter.type = ast_type(
      unit, bridge_counter(unit->bridge, field->handle, &counter.distance, &counter.counts_bytes));
  return counter;
}

/* `#pragma omp simd`. The loop runs as it is written, with copies of the variables that its clauses
 * name, and the vectoriser is told what the pragma promises. */
#include "translate/translator.h"

struct SimdLoop {
  Directive directive;
  const Node *loop;
  Place count;          /* of the iterations so far */
  LLVMValueRef *starts; /* of each linear item */
  LLVMValueRef *steps;
};

static Decl *variable_of(Translator *t, const ClauseItem *item) {
  return ast_declaration(t->unit, item->variable);
}

static LLVMValueRef linear_value(Translator *t, const SimdLoop *simd, unsigned index) {
  Type *type = variable_of(t, &simd->directive.items[index])->type;
  LLVMValueRef distance =
      LLVMBuildMul(t->builder, load_as(t, simd->count, t->size_type), simd->steps[index], "");
  if (type->kind == TYPE_POINTER)
    return offset_pointer(t, simd->starts[index], type->inner, distance, true, false);
  return LLVMBuildAdd(t->builder, simd->starts[index],
                      LLVMBuildIntCast2(t->builder, distance, value_type(t, type), true, ""), "");
}

static void advance_linear_items(Translator *t, const SimdLoop *simd) {
  for (unsigned i = 0; i < simd->directive.item_count; i++)
    if (simd->starts[i])
      (void)store_place(t, variable_place(t, variable_of(t, &simd->directive.items[i])),
                        linear_value(t, simd, i));
}

void start_simd_iteration(Translator *t, const Node *loop) {
  const SimdLoop *simd = t->function->simd;
  if (!simd || simd->loop != loop || !is_reachable(t))
    return;
  advance_linear_items(t, simd);
  (void)store_as(
      t, simd->count,
      LLVMBuildAdd(t->builder, load_as(t, simd->count, t->size_type), size_constant(t, 1), ""));
}

static bool refers_to(const Node *node, const Decl *variable) {
  bool is_found = node && node->kind == EXPR_REFERENCE && node->decl == variable;
  for (unsigned i = 0; node && i < node->count && !is_found; i++)
    is_found = refers_to(node->children[i], variable);
  return is_found;
}

/* Its step begins with it, as in `i++` and `i = i + 2`. */
static Decl *counter_of(const Node *loop) {
  const Node *target = loop->children[2];
  while (target->kind != EXPR_REFERENCE)
    target = target->children[0];
  return target->decl;
}

/* The one loop of a nest that is directly in this statement, or NULL. */
static Node *loop_in(Node *node) {
  if (!node || node->kind == STMT_FOR)
    return node;
  Node *loop = NULL;
  for (unsigned i = 0; node->kind == STMT_BLOCK && i < node->count && !loop; i++)
    loop = loop_in(node->children[i]);
  return loop;
}

static bool is_counter(Node *nest, unsigned depth, const Decl *variable) {
  for (Node *loop = loop_in(nest); loop && depth; loop = loop_in(loop->children[3]), depth--)
    if (counter_of(loop) == variable)
      return true;
  return false;
}

/* Iterations that run at once would share an array of their own, since it has one slot. A directive
 * inside orders them. */
static bool needs_order(const Node *node) {
  if (!node)
    return false;
  bool needs = node->kind == STMT_DIRECTIVE || node->kind == EXPR_COMPOUND_LITERAL ||
               (node->kind == STMT_DECLARATION && node->decl->kind == DECL_VARIABLE &&
                is_aggregate(node->decl->type));
  for (unsigned i = 0; i < node->count && !needs; i++)
    needs = needs_order(node->children[i]);
  return needs;
}

static bool is_parallel(Translator *t, const SimdLoop *simd) {
  const Directive *directive = &simd->directive;
  for (unsigned i = 0; i < directive->item_count; i++) {
    const ClauseItem *item = &directive->items[i];
    if (item->sharing != SHARING_ALIGNED &&
        (!item->variable || is_aggregate(variable_of(t, item)->type)))
      return false;
  }
  return !directive->has_limit && !needs_order(simd->loop->children[3]);
}

/* As `#pragma clang loop` would give them. */
static const Attribute *hints_for(Translator *t, const SimdLoop *simd, bool is_wanted) {
  Attribute *hints = NEW(t, Attribute, 3);
  int64_t *numbers = NEW(t, int64_t, 4);
  numbers[0] = !is_wanted ? HINT_DISABLE : is_parallel(t, simd) ? HINT_ASSUME_SAFETY : HINT_ENABLE;
  numbers[2] = HINT_FIXED_WIDTH;
  numbers[3] = simd->directive.width;
  hints[0] = (Attribute){.name = "loop", .text = "vectorize", .numbers = numbers};
  if (is_wanted && simd->directive.width)
    hints[1] = (Attribute){.name = "loop", .text = "vectorize_width", .numbers = numbers + 2};
  return hints;
}

static void prepare_item(Translator *t, SimdLoop *simd, unsigned index, Node *nest) {
  const ClauseItem *item = &simd->directive.items[index];
  Decl *variable = variable_of(t, item);
  const Place original = variable_place(t, variable);
  if (item->sharing == SHARING_ALIGNED) {
    assume_alignment(
        t, variable->type->kind == TYPE_POINTER ? load_place(t, original) : original.address,
        size_constant(t, item->alignment), 0);
    return;
  }
  if (item->sharing == SHARING_LINEAR && !is_counter(nest, simd->directive.depth, variable)) {
    const Node *step = item->step ? ast_walk(t->unit, item->step) : NULL;
    simd->starts[index] = load_place(t, original);
    simd->steps[index] = step ? LLVMBuildIntCast2(t->builder, emit_value(t, step), t->size_type,
                                                  step->type->is_signed, "")
                              : size_constant(t, 1);
  }
  if (variable->type->kind == TYPE_VLA) {
    if (item->sharing == SHARING_PRIVATE)
      error_at(t, t->location, "billow does not support a private variable-length array");
    return;
  }
  const Place copy =
      place_at(variable->type,
               new_slot(t, memory_type(t, variable->type), original.alignment, variable->name),
               original.alignment);
  if (is_aggregate(variable->type))
    copy_place(t, copy, original);
  else
    (void)store_place(t, copy, load_place(t, original));
  decl_translation(t, variable)->private_copy = copy.address;
}

static void finish_item(Translator *t, const ClauseItem *item, LLVMValueRef outer_copy) {
  Decl *variable = variable_of(t, item);
  const Place copy = variable_place(t, variable);
  decl_translation(t, variable)->private_copy = outer_copy;
  if (item->sharing == SHARING_PRIVATE || item->sharing == SHARING_ALIGNED || !is_reachable(t) ||
      variable->type->kind == TYPE_VLA)
    return;
  if (is_aggregate(variable->type))
    copy_place(t, variable_place(t, variable), copy);
  else
    (void)store_place(t, variable_place(t, variable), load_place(t, copy));
}

/* The vectoriser has to know the number of iterations, and a store might seem to change the bound.
 */
static void emit_with_fixed_bound(Translator *t, Node *loop) {
  Node *comparison = loop->children[1];
  const bool is_plain = comparison->kind == EXPR_BINARY;
  const unsigned side = is_plain && refers_to(comparison->children[0], counter_of(loop));
  if (!is_plain || !is_reachable(t)) {
    emit_statement(t, loop);
    return;
  }
  const Argument bound = emit_argument(t, comparison->children[side]);
  const Argument *const outer = t->function->shared;
  Node *shared = NEW(t, Node, 1);
  *shared = (Node){.kind = EXPR_SHARED, .type = bound.type, .rounding = ROUND_TO_NEAREST};
  comparison->children[side] = shared;
  comparison->handle = NULL;
  t->function->shared = &bound;
  emit_statement(t, loop);
  t->function->shared = outer;
}

static void emit_simd_loop(Translator *t, Directive directive, Node *nest) {
  Node *loop = loop_in(nest);
  for (unsigned depth = 1; depth < directive.depth && loop_in(loop->children[3]); depth++)
    loop = loop_in(loop->children[3]);
  const unsigned count = directive.item_count;
  const unsigned word = LLVMPointerSize(t->layout);
  SimdLoop simd = {
      directive, loop,
      place_at(ast_int_type(t->unit), new_slot(t, t->size_type, word, "iteration"), word),
      NEW(t, LLVMValueRef, count), NEW(t, LLVMValueRef, count)};
  /* A condition that is not constant may be false, and then the iterations must keep their order.
   */
  const Node *condition = directive.condition ? ast_walk(t->unit, directive.condition) : NULL;
  const int truth = condition ? known_truth(t, condition) : 1;
  simd.directive.has_limit |= truth < 0;
  if (truth < 0)
    emit_discarded(t, condition);
  loop->attributes = hints_for(t, &simd, truth != 0);
  LLVMValueRef *outer_copies = NEW(t, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    if (directive.items[i].variable) {
      outer_copies[i] = decl_translation(t, variable_of(t, &directive.items[i]))->private_copy;
      prepare_item(t, &simd, i, nest);
    }
  (void)store_as(t, simd.count, size_constant(t, 0));
  const SimdLoop *const outer = t->function->simd;
  t->function->simd = &simd;
  if (nest == loop)
    emit_with_fixed_bound(t, loop);
  else
    emit_statement(t, nest);
  t->function->simd = outer;
  if (is_reachable(t))
    advance_linear_items(t, &simd);
  for (unsigned i = count; i-- > 0;)
    if (directive.items[i].variable)
      finish_item(t, &directive.items[i], outer_copies[i]);
}

void emit_directive(Translator *t, const Node *node) {
  const Directive directive = ast_directive(t->unit, node);
  Node *statement = node->children[0];
  if (directive.is_simd && loop_in(statement) && is_reachable(t))
    emit_simd_loop(t, directive, statement);
  else if (statement)
    emit_statement(t, statement);
}

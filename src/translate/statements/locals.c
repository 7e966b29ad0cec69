/* Local variables, temporaries, and the bounds of variable-length arrays. */
#include "translate/checks/checks.h"

LLVMValueRef as_generic(Translator *t, LLVMValueRef slot) {
  return LLVMBuildPointerCast(t->function->alloca_builder, slot, t->pointer, "");
}

static LLVMValueRef raw_slot(LLVMValueRef address) {
  return LLVMIsAAddrSpaceCastInst(address) ? LLVMGetOperand(address, 0) : address;
}

LLVMValueRef new_slot(Translator *t, LLVMTypeRef type, unsigned alignment, const char *name) {
  LLVMValueRef slot = LLVMBuildAlloca(t->function->alloca_builder, type, name);
  LLVMSetAlignment(slot, alignment);
  return as_generic(t, slot);
}

Place new_temporary(Translator *t, Type *type) {
  const unsigned alignment = MAX(type->alignment, type->canonical->alignment);
  Place place = place_at(type, new_slot(t, memory_type(t, type), alignment, "tmp"), alignment);
  place.is_volatile = false;
  place.has_known_alignment = true;
  return place;
}

static void mark_lifetime(Translator *t, const char *intrinsic, LLVMValueRef slot) {
  LLVMTypeRef type = LLVMTypeOf(slot);
  (void)build_intrinsic(t, intrinsic, &type, 1, &slot, 1);
}

/* ASan finds a use after a variable's scope by the same marks. */
static bool marks_lifetimes(const Translator *t) {
  return t->settings->speed_level || t->settings->checking.finds_use_after_scope;
}

void start_temporary(Translator *t, LLVMValueRef address) {
  if (!marks_lifetimes(t) || !is_reachable(t))
    return;
  mark_lifetime(t, "llvm.lifetime.start", raw_slot(address));
  g_ptr_array_add(t->function->temporaries, raw_slot(address));
}

void end_temporaries(Translator *t, unsigned kept) {
  for (GPtrArray *slots = t->function->temporaries; slots->len > kept;) {
    LLVMValueRef slot = g_ptr_array_steal_index(slots, slots->len - 1);
    if (is_reachable(t))
      mark_lifetime(t, "llvm.lifetime.end", slot);
  }
}

void evaluate_bounds(Translator *t, Type *type) {
  for (; type && type->is_variably_modified; type = type->inner) {
    Handle expression = type->operand ? type->operand : type->bound;
    if (type->operand && !g_hash_table_contains(t->function->bounds, expression)) {
      emit_discarded(t, ast_type_expression(t->unit, expression));
      g_hash_table_add(t->function->bounds, (gpointer)expression);
    }
    if (type->bound && !g_hash_table_contains(t->function->bounds, type->bound)) {
      const Node *bound = ast_type_expression(t->unit, type->bound);
      LLVMValueRef count = emit_value(t, bound);
      check_vla_bound(t, bound, count);
      count = LLVMBuildIntCast2(t->builder, count, t->size_type, false, "");
      g_hash_table_insert(t->function->bounds, (gpointer)type->bound, count);
      debug_bound(t, type, count);
    }
  }
}

LLVMValueRef element_count(Translator *t, Type *vla) {
  LLVMValueRef count = g_hash_table_lookup(t->function->bounds, vla->bound);
  if (count)
    return count;
  error_at(t, t->location, "the size of this variable-length array is not known here");
  return size_constant(t, 1);
}

LLVMValueRef fixed_element_count(Translator *t, Type *vla, Type **element) {
  LLVMValueRef count = element_count(t, vla);
  for (*element = vla->inner; (*element)->kind == TYPE_VLA; *element = (*element)->inner)
    count = LLVMBuildNUWMul(t->builder, count, element_count(t, *element), "");
  return count;
}

LLVMValueRef size_of(Translator *t, Type *type) {
  if (type->kind == TYPE_VLA) {
    LLVMValueRef count = fixed_element_count(t, type, &type);
    return LLVMBuildNUWMul(t->builder, count, size_of(t, type), "");
  }
  /* As GNU C has it. */
  return size_constant(t, type->kind == TYPE_VOID || type->kind == TYPE_FUNCTION ? 1 : type->size);
}

static LLVMValueRef allocate_vla(Translator *t, const Node *node) {
  const Decl *decl = node->decl;
  LLVMTypeRef stack_pointer = LLVMTypeOf(t->function->last_slot);
  push_cleanup(t, CLEANUP_STACK, node,
               build_intrinsic(t, "llvm.stacksave", &stack_pointer, 1, NULL, 0));
  Type *element;
  LLVMValueRef count = fixed_element_count(t, decl->type, &element);
  LLVMValueRef slot = LLVMBuildArrayAlloca(t->builder, memory_type(t, element), count, decl->name);
  LLVMSetAlignment(slot, decl->alignment);
  return slot;
}

/* A jump could pass over the start of the variable's life, or start it twice. */
static bool can_mark_lifetime(const Translator *t, const Node *declaration) {
  return marks_lifetimes(t) && is_reachable(t) &&
         (!t->function->scope->has_entry || declaration->is_never_bypassed);
}

static LLVMValueRef allocate_variable(Translator *t, const Node *node) {
  const Decl *decl = node->decl;
  if (decl->type->kind == TYPE_VLA)
    return LLVMBuildPointerCast(t->builder, allocate_vla(t, node), t->pointer, "");
  /* A cleanup could change the variable after its value has been returned. */
  if (decl->is_result && decl->type->kind == TYPE_RECORD && !t->function->body->has_cleanup_calls &&
      decl->alignment <= result_place(t).alignment)
    return result_place(t).address;
  LLVMValueRef address = new_slot(t, memory_type(t, decl->type), decl->alignment, decl->name);
  if (can_mark_lifetime(t, node)) {
    mark_lifetime(t, "llvm.lifetime.start", raw_slot(address));
    push_cleanup(t, CLEANUP_LIFETIME, node, raw_slot(address));
  }
  return address;
}

/* Under -fmerge-all-constants a constant table need not be copied. NULL if it is not one. */
static LLVMValueRef shared_table(Translator *t, const Node *node) {
  const Decl *decl = node->decl;
  const bool may_share = t->settings->merges_constants && decl->is_read_only &&
                         !decl->type->is_volatile && !decl->attributes && !decl->is_result &&
                         is_aggregate(decl->type) && node->children[0];
  LLVMValueRef contents =
      may_share ? fold_initializer(t, decl->type, node->children[0], false) : NULL;
  return contents ? anonymous_global(t, decl->type, contents, decl->alignment, true) : NULL;
}

static void give_first_value(Translator *t, Decl *decl, const Node *initializer) {
  const Place place = variable_place(t, decl);
  if (!find_attribute(decl, "uninitialized"))
    prefill_variable(t, place);
  if (!initializer)
    return;
  initialize_variable(t, place, initializer);
  if (decl->type->is_never_null && is_checked(t, SANITIZE_NULLABILITY_ASSIGNMENT))
    check_nonnull_target(t, ast_reported_location(initializer, ITSELF), decl->type,
                         load_place(t, place));
}

static void emit_local_variable(Translator *t, const Node *node) {
  Decl *decl = node->decl;
  check_attributes(t, decl->attributes, decl->name, decl->location);
  LLVMValueRef table = shared_table(t, node);
  LLVMValueRef address = decl_translation(t, decl)->address =
      table ? table : allocate_variable(t, node);
  debug_local(t, decl, raw_slot(address), 0);
  (void)annotate(t, "llvm.var.annotation", raw_slot(address), decl->attributes, decl->location);
  if (!table && is_reachable(t))
    give_first_value(t, decl, node->children[0]);
  if (find_attribute(decl, "cleanup"))
    push_cleanup(t, CLEANUP_CALL, node, address);
}

void emit_declaration(Translator *t, const Node *node) {
  Decl *decl = node->decl;
  if (decl->kind != DECL_VARIABLE && decl->kind != DECL_TYPEDEF)
    return;
  set_location(t, decl->location);
  if (decl->type->is_variably_modified) {
    ensure_block(t);
    evaluate_bounds(t, decl->type);
  }
  if (decl->is_static_local)
    require_definition(t, decl);
  else if (decl->kind == DECL_VARIABLE && !decl->has_static_storage)
    emit_local_variable(t, node);
}

/* The child that a constant condition rules out, or 0. As in Clang, that one counts for nothing. */
static unsigned dropped_child(Translator *t, const Node *node) {
  const bool is_logical =
      node->kind == EXPR_BINARY && (node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR);
  const int truth = is_logical || node->kind == STMT_IF || node->kind == EXPR_CONDITIONAL
                        ? known_truth(t, node->children[0])
                        : -1;
  if (truth < 0)
    return 0;
  return is_logical ? truth == (node->op == OP_LOGICAL_OR) : 1 + (unsigned)truth;
}

void define_kept_statics(Translator *t, const Node *node) {
  if (!node || !node->has_kept_static)
    return;
  if (node->kind == STMT_DECLARATION && node->decl->is_static_local)
    require_definition(t, node->decl);
  const unsigned dropped = dropped_child(t, node);
  for (unsigned i = 0; i < node->count; i++)
    if (!dropped || i != dropped)
      define_kept_statics(t, node->children[i]);
}

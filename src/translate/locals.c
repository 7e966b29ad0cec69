/* Local variables, temporaries, and the bounds of variable-length arrays. */
#include "translate/translator.h"

LLVMValueRef as_generic(Translator *t, LLVMValueRef slot) {
  return LLVMBuildPointerCast(t->function->alloca_builder, slot, t->pointer, "");
}

static LLVMValueRef raw_slot(LLVMValueRef address) {
  return LLVMIsAAllocaInst(address) ? address : LLVMGetOperand(address, 0);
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

void evaluate_bounds(Translator *t, Type *type) {
  for (; type && type->is_variably_modified; type = type->inner) {
    Handle expression = type->operand ? type->operand : type->bound;
    if (type->operand && !g_hash_table_contains(t->function->bounds, expression)) {
      emit_discarded(t, ast_walk(t->unit, expression));
      g_hash_table_add(t->function->bounds, (gpointer)expression);
    }
    if (type->bound && !g_hash_table_contains(t->function->bounds, type->bound)) {
      const Node *bound = ast_walk(t->unit, type->bound);
      LLVMValueRef count = emit_value(t, bound);
      g_hash_table_insert(
          t->function->bounds, (gpointer)type->bound,
          LLVMBuildIntCast2(t->builder, count, t->size_type, bound->type->is_signed, ""));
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

LLVMValueRef size_of(Translator *t, Type *type) {
  if (type->kind == TYPE_VLA)
    return LLVMBuildNUWMul(t->builder, element_count(t, type), size_of(t, type->inner), "");
  /* As GNU C has it. */
  return size_constant(t, type->kind == TYPE_VOID || type->kind == TYPE_FUNCTION ? 1 : type->size);
}

static LLVMValueRef allocate_vla(Translator *t, const Node *node) {
  const Decl *decl = node->decl;
  LLVMTypeRef stack_pointer = LLVMTypeOf(t->function->last_slot);
  push_cleanup(t, CLEANUP_STACK, node,
               build_intrinsic(t, "llvm.stacksave", &stack_pointer, 1, NULL, 0));
  LLVMValueRef slot = LLVMBuildArrayAlloca(t->builder, t->i8, size_of(t, decl->type), decl->name);
  LLVMSetAlignment(slot, decl->alignment);
  return LLVMBuildPointerCast(t->builder, slot, t->pointer, "");
}

/* A jump into the variable's block could pass over the start of its lifetime, or start it twice. */
static bool can_mark_lifetime(const Translator *t) {
  return t->settings->speed_level && is_reachable(t) && !t->function->scope->has_entry;
}

static LLVMValueRef allocate_variable(Translator *t, const Node *node) {
  const Decl *decl = node->decl;
  if (decl->type->kind == TYPE_VLA)
    return allocate_vla(t, node);
  LLVMValueRef address = new_slot(t, memory_type(t, decl->type), decl->alignment, decl->name);
  if (can_mark_lifetime(t)) {
    LLVMValueRef slot = raw_slot(address);
    LLVMTypeRef type = LLVMTypeOf(slot);
    (void)build_intrinsic(t, "llvm.lifetime.start", &type, 1, &slot, 1);
    push_cleanup(t, CLEANUP_LIFETIME, node, slot);
  }
  return address;
}

static void emit_local_variable(Translator *t, const Node *node) {
  Decl *decl = node->decl;
  check_attributes(t, decl);
  LLVMValueRef address = decl_translation(t, decl)->address = allocate_variable(t, node);
  debug_local(t, decl, raw_slot(address), 0);
  if (node->children[0] && is_reachable(t))
    emit_initializer(t, variable_place(t, decl), node->children[0]);
  if (!find_attribute(decl, "cleanup"))
    return;
  if (t->settings->has_exceptions)
    error_at(t, decl->location, "billow does not support 'cleanup' with -fexceptions");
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
  if (decl->is_static_local) {
    require_definition(t, decl);
    define_global(t, decl);
  } else if (decl->kind == DECL_VARIABLE && !decl->has_static_storage) {
    emit_local_variable(t, node);
  }
}

/* What the sanitizers' reports say of the source, and what they leave alone. */
#include "ast/unit.h"

Location ast_reported_location(const Node *node, int child) {
  return node->handle ? bridge_reported_location(node->handle, child) : node->location;
}

Location ast_start(const Node *node) {
  return node->handle ? bridge_start(node->handle) : node->location;
}

Location ast_nonnull_location(const Decl *decl) {
  return decl->handle ? bridge_nonnull_location(decl->handle) : 0;
}

const char *ast_reported_type(Unit *unit, const Type *type) {
  return bridge_reported_type(unit->bridge, type->handle);
}

uint32_t ast_type_hash(Unit *unit, const Type *type) {
  return bridge_type_hash(unit->bridge, type->handle);
}

bool ast_may_be_longer(Unit *unit, const Node *array) {
  return array->handle && bridge_may_be_longer(unit->bridge, array->handle);
}

bool ast_is_ignored_type(Unit *unit, Sanitizer sanitizer, const Type *type) {
  return type->handle && bridge_is_ignored_type(unit->bridge, sanitizer, type->handle);
}

/* The versions of a function with `target_clones`, `target_version` or several `target`s. */
#include "ast/unit.h"

static Decl *declare_version(Unit *unit, const Version *version) {
  Decl *decl = ARENA_NEW(&unit->memory, Decl, 1);
  *decl = *ast_declaration(unit, version->declaration);
  decl->has_versions = false;
  decl->version = version;
  decl->processor = version_processor(unit, version);
  decl->translation = NULL;
  if (decl->linkage == LINKAGE_INLINE_ONLY)
    decl->linkage = LINKAGE_DISCARDABLE;
  bridge_scale_of_version(unit->bridge, decl);
  return decl;
}

Decl *const *ast_versions(Unit *unit, const Decl *function) {
  Decl **list = g_hash_table_lookup(unit->versions, function->symbol);
  if (list)
    return list;
  unsigned count;
  const Version *versions = bridge_versions(unit->bridge, function->handle, &count);
  list = ARENA_NEW(&unit->memory, Decl *, count + 1);
  for (unsigned i = 0; i < count; i++)
    list[i] = declare_version(unit, &versions[i]);
  g_hash_table_insert(unit->versions, (gpointer)function->symbol, list);
  return list;
}

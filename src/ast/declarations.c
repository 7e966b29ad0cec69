/* Reads declarations, and finds those that the output must hold. */
#include "ast/unit.h"

static void read_parameters(Unit *unit, Decl *function) {
  const CXCursor cursor = declaration_cursor(unit, function->handle);
  function->parameter_count = (unsigned)clang_Cursor_getNumArguments(cursor);
  function->parameters = ARENA_NEW(&unit->memory, Decl *, function->parameter_count);
  for (unsigned i = 0; i < function->parameter_count; i++)
    function->parameters[i] = ast_declaration(unit, clang_Cursor_getArgument(cursor, i).data[0]);
}

Decl *ast_declaration(Unit *unit, Handle handle) {
  if (!handle)
    return NULL;
  handle = bridge_first_declaration(handle);
  Decl *decl = g_hash_table_lookup(unit->declarations, handle);
  if (decl)
    return decl;
  decl = ARENA_NEW(&unit->memory, Decl, 1);
  g_hash_table_insert(unit->declarations, (gpointer)handle, decl);

  DeclFacts facts = {0};
  decl->handle = handle;
  bridge_declaration(unit->bridge, decl, &facts);
  decl->type = ast_type(unit, facts.type);
  decl->written_type = ast_type(unit, facts.written_type);
  if (decl->kind == DECL_FUNCTION)
    read_parameters(unit, decl);
  else if (decl->has_static_storage)
    decl->is_thread_local =
        clang_getCursorTLSKind(declaration_cursor(unit, decl->handle)) != CXTLS_None;
  return decl;
}

Decl *ast_find_global(Unit *unit, const char *symbol) {
  return ast_declaration(unit, bridge_find_global(unit->bridge, symbol));
}

const Attribute *find_attribute(const Decl *decl, const char *name) {
  for (unsigned i = 0; i < decl->attribute_count; i++)
    if (strcmp(decl->attributes[i].name, name) == 0)
      return &decl->attributes[i];
  return NULL;
}

typedef struct {
  Unit *unit;
  const RootVisitor *visitor;
} RootSearch;

static enum CXChildVisitResult visit_top_level(CXCursor cursor, CXCursor parent,
                                               CXClientData data) {
  const RootSearch *search = data;
  const RootVisitor *visitor = search->visitor;
  Bridge *bridge = search->unit->bridge;
  (void)parent;
  if (!clang_isDeclaration(cursor.kind))
    return CXChildVisit_Continue;
  const char *assembly = bridge_file_scope_assembly(bridge, cursor.data[0]);
  if (assembly)
    visitor->assembly(visitor->context, assembly);
  else if (bridge_must_be_emitted(bridge, cursor.data[0]))
    visitor->declaration(visitor->context, ast_declaration(search->unit, cursor.data[0]));
  return CXChildVisit_Continue;
}

void ast_visit_roots(Unit *unit, const RootVisitor *visitor) {
  RootSearch search = {unit, visitor};
  clang_visitChildren(clang_getTranslationUnitCursor(unit->parsed), visit_top_level, &search);
}

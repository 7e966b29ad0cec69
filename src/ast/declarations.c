/* Reads declarations, and finds those that the output must hold. */
#include "ast/unit.h"

static Decl *new_size_parameter(Unit *unit, const Decl *pointer, Type *size_type) {
  Decl *decl = ARENA_NEW(&unit->memory, Decl, 1);
  *decl = (Decl){.kind = DECL_VARIABLE,
                 .name = "",
                 .location = pointer->location,
                 .type = size_type,
                 .alignment = size_type->alignment};
  return decl;
}

/* The hidden parameters go into the function's type, where a calling convention looks. */
static void retype_function(Unit *unit, Decl *function) {
  Type *type = ARENA_NEW(&unit->memory, Type, 1);
  *type = *function->type;
  type->canonical = type;
  type->translation = NULL;
  type->prototype.parameter_count = function->parameter_count;
  type->prototype.parameters = ARENA_NEW(&unit->memory, Type *, function->parameter_count);
  for (unsigned i = 0; i < function->parameter_count; i++)
    type->prototype.parameters[i] = function->parameters[i]->type;
  function->type = type;
  function->has_size_parameters = true;
}

static void read_parameters(Unit *unit, Decl *function, CXCursor cursor) {
  const unsigned count = (unsigned)clang_Cursor_getNumArguments(cursor);
  Decl **next = function->parameters = ARENA_NEW(&unit->memory, Decl *, (size_t)2 * count);
  for (unsigned i = 0; i < count; i++) {
    Decl *parameter = *next++ =
        ast_declaration(unit, declaration_handle(clang_Cursor_getArgument(cursor, i)));
    if (find_attribute(parameter, "pass_object_size"))
      parameter->size_parameter = *next++ =
          new_size_parameter(unit, parameter, ast_type(unit, bridge_size_type(unit->bridge)));
  }
  function->parameter_count = (unsigned)(next - function->parameters);
  if (function->parameter_count > count)
    retype_function(unit, function);
}

/* Of all the declarations of an entity, this is the one that says most. */
static void choose_declaration(Decl *decl, CXCursor chosen) {
  decl->handle = declaration_handle(chosen);
  decl->location = cursor_location(chosen);
}

static Linkage declared_linkage(CXCursor declaration) {
  return clang_getCursorLinkage(declaration) == CXLinkage_External ? LINKAGE_EXTERNAL
                                                                   : LINKAGE_INTERNAL;
}

static const char *symbol_of(const Unit *unit, Handle latest) {
  const char *symbol = bridge_symbol(unit->bridge, latest);
  return symbol ? symbol : bridge_name(latest);
}

static void read_symbol(const Unit *unit, Decl *decl, CXCursor latest) {
  decl->symbol = symbol_of(unit, declaration_handle(latest));
  if (unit->settings.checking.enabled)
    decl->sanitizers =
        bridge_sanitizers(unit->bridge, decl->handle, unit->settings.checking.enabled);
  const enum CXVisibilityKind visibility = clang_getCursorVisibility(latest);
  /* On most targets, -fvisibility does not apply to what is only declared. */
  if (visibility != CXVisibility_Default &&
      ((decl->is_defined && decl->linkage != LINKAGE_INLINE_ONLY) ||
       bridge_has_own_visibility(unit->bridge, declaration_handle(latest))))
    decl->visibility = visibility == CXVisibility_Hidden ? VISIBILITY_HIDDEN : VISIBILITY_PROTECTED;
}

static enum CXChildVisitResult find_body(CXCursor child, CXCursor parent, CXClientData function) {
  (void)parent;
  if (clang_getCursorKind(child) == CXCursor_CompoundStmt)
    ((Decl *)function)->contents = statement_handle(child);
  return CXChildVisit_Continue;
}

static void read_function(Unit *unit, Decl *decl, CXCursor latest) {
  const CXCursor definition = clang_getCursorDefinition(latest);
  const CXCursor chosen = declaration_handle(definition) ? definition : latest;
  choose_declaration(decl, chosen);
  if (declaration_handle(definition))
    clang_visitChildren(definition, find_body, decl);
  decl->kind = DECL_FUNCTION;
  decl->has_static_storage = true;
  decl->is_inline = clang_Cursor_isFunctionInlined(chosen);
  decl->linkage = declared_linkage(latest);
  decl->is_defined = bridge_is_defined(decl->handle);
  bridge_function(unit->bridge, decl);
  read_symbol(unit, decl, latest);
  decl->attributes = declaration_attributes(unit, decl->handle);
  decl->processor = find_processor(unit, decl);
  decl->type = ast_type(unit, clang_getCursorType(chosen).data[0]);
  read_parameters(unit, decl, chosen);
}

/* libclang takes none of them for a definition. */
static Handle tentative_definition(Handle latest) {
  Handle definition = NULL;
  for (Handle other = latest; other && !definition; other = bridge_previous_declaration(other))
    definition = bridge_tentative_definition(other);
  return definition;
}

static void read_variable(Unit *unit, Decl *decl, CXCursor latest) {
  const Handle definition = declaration_handle(clang_getCursorDefinition(latest));
  const Handle tentative = definition ? NULL : tentative_definition(declaration_handle(latest));
  decl->is_defined = definition || tentative;
  const CXCursor chosen =
      decl->is_defined ? declaration_cursor(unit, definition ? definition : tentative) : latest;
  choose_declaration(decl, chosen);
  decl->kind = DECL_VARIABLE;
  decl->contents = statement_handle(clang_Cursor_getVarDeclInitializer(chosen));
  decl->has_static_storage = clang_Cursor_hasVarDeclGlobalStorage(chosen) == 1;
  decl->is_thread_local = decl->has_static_storage && clang_getCursorTLSKind(chosen) != CXTLS_None;
  decl->attributes = declaration_attributes(unit, decl->handle);
  Handle written_type = NULL;
  decl->type = ast_type(unit, bridge_variable(unit->bridge, decl, &written_type));
  decl->written_type = ast_type(unit, written_type);
  if (clang_Cursor_getStorageClass(chosen) == CX_SC_Register)
    decl->register_name = bridge_assembler_name(unit->bridge, declaration_handle(latest));
  if (decl->register_name || !decl->has_static_storage)
    return;
  decl->linkage = declared_linkage(latest);
  read_symbol(unit, decl, latest);
  if (decl->is_defined && find_attribute(decl, "selectany"))
    decl->linkage = LINKAGE_MERGEABLE;
  if (tentative && decl->linkage == LINKAGE_EXTERNAL)
    decl->linkage = LINKAGE_TENTATIVE;
}

static void read_declaration(Unit *unit, Decl *decl, CXCursor first) {
  const CXCursor latest =
      declaration_cursor(unit, bridge_latest_declaration(declaration_handle(first)));
  decl->name = decl->symbol = bridge_name(declaration_handle(latest));
  switch (clang_getCursorKind(first)) {
  case CXCursor_FunctionDecl:
    read_function(unit, decl, latest);
    return;
  case CXCursor_VarDecl:
  case CXCursor_ParmDecl:
    read_variable(unit, decl, latest);
    return;
  case CXCursor_TypedefDecl:
    decl->kind = DECL_TYPEDEF;
    decl->type = ast_type(unit, clang_getTypedefDeclUnderlyingType(latest).data[0]);
    break;
  case CXCursor_LabelStmt: /* which is what libclang calls the declaration too */
    decl->kind = DECL_LABEL;
    break;
  default:
    break;
  }
  choose_declaration(decl, latest);
}

Decl *ast_declaration(Unit *unit, Handle handle) {
  Decl *decl = handle ? g_hash_table_lookup(unit->declarations, handle) : NULL;
  if (decl || !handle)
    return decl;
  const CXCursor first = clang_getCanonicalCursor(declaration_cursor(unit, handle));
  const bool is_first = declaration_handle(first) == handle;
  decl = is_first ? ARENA_NEW(&unit->memory, Decl, 1)
                  : ast_declaration(unit, declaration_handle(first));
  g_hash_table_insert(unit->declarations, (gpointer)handle, decl);
  if (is_first)
    read_declaration(unit, decl, first);
  return decl;
}

/* Where several declarations share a symbol, the one that says most about it is wanted. */
static int rank(const Unit *unit, Handle handle) {
  return has_own_attribute(declaration_cursor(unit, handle), "weakref")
             ? 0
             : 1 + bridge_is_defined(handle);
}

static void list_globals(Unit *unit) {
  for (Handle next = NULL; (next = bridge_next_declaration(unit->bridge, next));) {
    const enum CXCursorKind kind =
        clang_getCursorKind(clang_getCanonicalCursor(declaration_cursor(unit, next)));
    if (kind != CXCursor_FunctionDecl && kind != CXCursor_VarDecl)
      continue;
    const char *symbol = symbol_of(unit, bridge_latest_declaration(next));
    const Handle rival = g_hash_table_lookup(unit->globals, symbol);
    if (!rival || rank(unit, next) >= rank(unit, rival))
      g_hash_table_insert(unit->globals, (gpointer)symbol, (gpointer)next);
  }
}

Decl *ast_find_global(Unit *unit, const char *symbol) {
  /* C keeps no look-up table for a unit. Few units ask, and the first question makes one. */
  if (!g_hash_table_size(unit->globals))
    list_globals(unit);
  return ast_declaration(unit, g_hash_table_lookup(unit->globals, symbol));
}

void ast_visit_roots(Unit *unit, const RootVisitor *visitor) {
  for (Handle next = NULL; (next = bridge_next_declaration(unit->bridge, next));) {
    RootText text = {0};
    if (!bridge_is_root(unit->bridge, next, &text))
      continue;
    const Location location = cursor_location(declaration_cursor(unit, next));
    if (text.assembly)
      visitor->assembly(visitor->context, text.assembly, location);
    else if (text.library)
      visitor->library(visitor->context, text.library, location);
    else if (text.linker_option)
      visitor->linker_option(visitor->context, text.linker_option);
    else
      visitor->declaration(visitor->context, ast_declaration(unit, next));
  }
}

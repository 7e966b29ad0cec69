/* Reads attributes. libclang visits them, but names only a few and gives no arguments. */
#include "ast/unit.h"

/* One name for the spellings of an attribute that the translator looks for. NULL for a note of
 * Clang's to itself; for an asm label, which is part of the symbol; and for `declare simd`, of
 * which Clang makes no code either. */
static const char *attribute_name(Handle attribute) {
  static const struct {
    const char *spelling, *name;
  } synonyms[] = {{"_Alignas", "aligned"},
                  {"_Noreturn", "noreturn"},
                  {"__asm", NULL},
                  {"__asm__", NULL},
                  {"__cdecl", "cdecl"},
                  {"__const", "const"},
                  {"__forceinline", "always_inline"},
                  {"align", "aligned"},
                  {"alignas", "aligned"},
                  {"allocate", "section"},
                  {"asm", NULL},
                  {"builtin_alias", "clang_builtin_alias"},
                  {"declare simd", NULL},
                  {"nounroll", "loop"},
                  {"nounroll_and_jam", "loop"},
                  {"pass_dynamic_object_size", "pass_object_size"},
                  {"restrict", "malloc"},
                  {"safebuffers", "no_stack_protector"},
                  {"unroll", "loop"},
                  {"unroll_and_jam", "loop"}};
  const char *spelling = bridge_attribute_spelling(attribute);
  for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
    if (*spelling == *synonyms[i].spelling && g_str_equal(spelling, synonyms[i].spelling))
      return synonyms[i].name;
  if (!g_str_has_prefix(spelling, "__") || !g_str_has_suffix(spelling, "__"))
    return *spelling == '(' ? NULL : spelling;
  g_autofree char *bare = g_strndup(spelling + 2, strlen(spelling) - 4);
  return g_intern_string(bare);
}

void append_attribute(Unit *unit, GArray *list, Handle attribute) {
  Attribute result = {.name = attribute_name(attribute)};
  if (!result.name)
    return;
  result.location =
      cursor_location((CXCursor){CXCursor_UnexposedAttr, 0, {NULL, attribute, unit->parsed}});
  bridge_attribute_arguments(unit->bridge, attribute, &result);
  g_array_append_val(list, result);
}

const Attribute *finish_attributes(Unit *unit, GArray *list) {
  Attribute *result = list->len ? ARENA_NEW(&unit->memory, Attribute, list->len + 1) : NULL;
  if (result)
    memcpy(result, list->data, list->len * sizeof *result);
  g_array_unref(list);
  return result;
}

typedef struct {
  Unit *unit;
  GArray *list;
  bool is_latest;
} Gathering;

/* Attributes are the first children. A declaration inherits most of those before it, but not
 * `alias` and its kin. */
static enum CXChildVisitResult gather_attribute(CXCursor child, CXCursor parent,
                                                CXClientData data) {
  (void)parent;
  const Gathering *gathering = data;
  if (!clang_isAttribute(clang_getCursorKind(child)))
    return CXChildVisit_Break;
  if (gathering->is_latest || !bridge_is_inheritable(child.data[1]))
    append_attribute(gathering->unit, gathering->list, child.data[1]);
  return CXChildVisit_Continue;
}

static void add_implied_attributes(const Unit *unit, GArray *list, Handle declaration) {
  static const char *const names[SECTION_PRAGMAS] = {"text-section", "data-section", "bss-section",
                                                     "rodata-section", "relro-section"};
  const ImpliedAttributes implied = bridge_implied_attributes(unit->bridge, declaration);
  for (size_t i = 0; i < SECTION_PRAGMAS; i++)
    if (implied.sections[i])
      g_array_append_vals(list, &(Attribute){.name = names[i], .text = implied.sections[i]}, 1);
}

const Attribute *declaration_attributes(Unit *unit, Handle declaration) {
  const Handle latest = bridge_latest_declaration(declaration);
  gpointer known = NULL;
  if ((!clang_Cursor_hasAttrs(declaration_cursor(unit, latest)) &&
       !bridge_previous_declaration(latest)) ||
      g_hash_table_lookup_extended(unit->attributes, declaration, NULL, &known))
    return known;
  GArray *list = g_array_new(false, false, sizeof(Attribute));
  add_implied_attributes(unit, list, declaration);
  for (Handle other = latest; other; other = bridge_previous_declaration(other)) {
    const CXCursor cursor = declaration_cursor(unit, other);
    if (clang_Cursor_hasAttrs(cursor))
      clang_visitChildren(cursor, gather_attribute, &(Gathering){unit, list, other == latest});
  }
  const Attribute *attributes = finish_attributes(unit, list);
  g_hash_table_insert(unit->attributes, (gpointer)declaration, (gpointer)attributes);
  return attributes;
}

typedef struct {
  const char *name;
  bool is_found;
} Search;

static enum CXChildVisitResult match_attribute(CXCursor child, CXCursor parent, CXClientData data) {
  (void)parent;
  Search *search = data;
  if (!clang_isAttribute(clang_getCursorKind(child)))
    return CXChildVisit_Break;
  search->is_found = g_strcmp0(attribute_name(child.data[1]), search->name) == 0;
  return search->is_found ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool has_own_attribute(CXCursor declaration, const char *name) {
  Search search = {name, false};
  if (clang_Cursor_hasAttrs(declaration))
    clang_visitChildren(declaration, match_attribute, &search);
  return search.is_found;
}

const Attribute *attribute_named(const Attribute *list, const char *name) {
  for (; list && list->name; list++)
    if (*list->name == *name && strcmp(list->name, name) == 0)
      return list;
  return NULL;
}

const Attribute *find_attribute(const Decl *decl, const char *name) {
  return attribute_named(decl->attributes, name);
}

/* Runs the parser, and reports at places in the source. */
#include "ast/unit.h"

#include <stdio.h>

const char *intern_string(CXString string) {
  const char *interned = g_intern_string(clang_getCString(string));
  clang_disposeString(string);
  return interned ? interned : "";
}

const char *ast_clang_version(void) {
  return bridge_clang_version();
}

static bool versions_match(void) {
  const char *loaded = intern_string(clang_getClangVersion());
  g_autofree char *expected = g_strconcat("version ", bridge_clang_version(), NULL);
  const char *found = strstr(loaded, expected);
  if (found && !g_ascii_isdigit(found[strlen(expected)]))
    return true;
  (void)fprintf(stderr, "billow-cc: error: built for Clang %s, but libclang is '%s'\n",
                bridge_clang_version(), loaded);
  return false;
}

Unit *ast_parse(const GPtrArray *arguments, const char *name, GBytes *contents,
                bool *are_options_refused) {
  if (!versions_match())
    return NULL;
  struct CXUnsavedFile unsaved = {.Filename = name};
  if (contents) {
    unsaved.Length = g_bytes_get_size(contents);
    unsaved.Contents = unsaved.Length ? g_bytes_get_data(contents, NULL) : "";
  }
  CXIndex index = clang_createIndex(false, false);
  /* A crash must reach the program's own handler, which knows a stack overflow. */
  clang_toggleCrashRecovery(false);
  CXTranslationUnit parsed;
  if (clang_parseTranslationUnit2FullArgv(
          index, NULL, (const char *const *)arguments->pdata, (int)arguments->len, &unsaved,
          contents != NULL, CXTranslationUnit_IncludeAttributedTypes, &parsed) != CXError_Success) {
    *are_options_refused = true;
    clang_disposeIndex(index);
    return NULL;
  }

  Unit *unit = g_new0(Unit, 1);
  unit->index = index;
  unit->parsed = parsed;
  unit->bridge = bridge_open(parsed, &unit->settings);
  unit->types = g_hash_table_new(NULL, NULL);
  unit->declarations = g_hash_table_new(NULL, NULL);
  arena_open(&unit->memory);
  arena_open(&unit->node_memory);
  if (bridge_print_diagnostics(unit->bridge) == 0)
    return unit;
  ast_print_totals(unit);
  ast_close(unit);
  return NULL;
}

void ast_print_totals(Unit *unit) {
  bridge_print_totals(unit->bridge);
}

void ast_close(Unit *unit) {
  arena_close(&unit->node_memory);
  arena_close(&unit->memory);
  g_hash_table_unref(unit->declarations);
  g_hash_table_unref(unit->types);
  bridge_close(unit->bridge);
  clang_disposeTranslationUnit(unit->parsed);
  clang_disposeIndex(unit->index);
  g_free(unit);
}

const Settings *ast_settings(const Unit *unit) {
  return &unit->settings;
}

void ast_error(Unit *unit, Location location, const char *message) {
  unit->has_errors = true;
  bridge_report(unit->bridge, location, true, message);
}

void ast_note(Unit *unit, Location location, const char *message) {
  bridge_report(unit->bridge, location, false, message);
}

bool ast_has_errors(const Unit *unit) {
  return unit->has_errors;
}

bool ast_is_in_main_file(Unit *unit, Location location) {
  return clang_Location_isFromMainFile(bridge_source_location(unit->bridge, location));
}

bool ast_is_in_compiler_header(Unit *unit, Location location) {
  return bridge_is_in_compiler_header(unit->bridge, location);
}

const char *ast_intrinsic_macro(Unit *unit, Location *location) {
  return bridge_intrinsic_macro(unit->bridge, location);
}

Position ast_position(Unit *unit, Location location) {
  Position position;
  CXString file;
  clang_getPresumedLocation(bridge_source_location(unit->bridge, location), &file, &position.line,
                            &position.column);
  position.file = intern_string(file);
  return position;
}

const char *ast_debug_path(Unit *unit, const char *path) {
  return bridge_debug_path(unit->bridge, path);
}

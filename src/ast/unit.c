/* Opens and closes a unit, and reports at places in the source. */
#include "ast/unit.h"

#include <clang/Basic/Version.inc>

const char *intern_string(CXString string) {
  const char *interned = g_intern_string(clang_getCString(string));
  clang_disposeString(string);
  return interned ? interned : "";
}

const char *ast_clang_version(void) {
  return CLANG_VERSION_STRING;
}

Unit *ast_open(CXTranslationUnit parsed, const Settings *settings, Origin origin) {
  Unit *unit = g_new(Unit, 1);
  const CXCursor root = clang_getTranslationUnitCursor(parsed);
  *unit = (Unit){.parsed = parsed,
                 .origin = origin,
                 .bridge = bridge_open(parsed),
                 .settings = *settings,
                 .start = clang_getRangeStart(clang_getCursorExtent(root)),
                 .numbered_locations = g_array_new(false, false, sizeof(Location)),
                 .assembly_lines = g_array_new(false, false, sizeof(Location)),
                 .types = g_hash_table_new(NULL, NULL),
                 .declarations = g_hash_table_new(NULL, NULL),
                 .attributes = g_hash_table_new(NULL, NULL),
                 .type_expressions = g_hash_table_new(NULL, NULL),
                 .processors = g_hash_table_new(g_str_hash, g_str_equal),
                 .versions = g_hash_table_new(g_str_hash, g_str_equal),
                 .globals = g_hash_table_new(g_str_hash, g_str_equal)};
  arena_open(&unit->memory);
  arena_open(&unit->node_memory);
  bridge_default_options(unit->bridge, &unit->defaults);
  unit->settings.float_options = unit->defaults.float_options;
  unit->settings.processor = *find_processor(unit, NULL);
  return unit;
}

void ast_print_totals(Unit *unit) {
  const Reporter *reporter = &unit->origin.reporter;
  reporter->print_totals(reporter->printer);
}

void ast_close(Unit *unit) {
  g_free(unit->waiting.cursors);
  arena_close(&unit->node_memory);
  arena_close(&unit->memory);
  g_hash_table_unref(unit->globals);
  g_hash_table_unref(unit->versions);
  g_hash_table_unref(unit->processors);
  g_hash_table_unref(unit->type_expressions);
  g_hash_table_unref(unit->attributes);
  g_hash_table_unref(unit->declarations);
  g_hash_table_unref(unit->types);
  g_array_unref(unit->assembly_lines);
  g_array_unref(unit->numbered_locations);
  bridge_close(unit->bridge);
  unit->origin.release(unit->origin.owner);
  g_free(unit);
}

const Settings *ast_settings(const Unit *unit) {
  return &unit->settings;
}

void ast_error(Unit *unit, Location location, const char *message) {
  const Reporter *reporter = &unit->origin.reporter;
  unit->has_errors = true;
  reporter->report(reporter->printer, location, SEVERITY_ERROR, message);
}

void ast_note(Unit *unit, Location location, const char *message) {
  const Reporter *reporter = &unit->origin.reporter;
  reporter->report(reporter->printer, location, SEVERITY_NOTE, message);
}

void ast_remark(Unit *unit, Location location, const char *message) {
  const Reporter *reporter = &unit->origin.reporter;
  reporter->report(reporter->printer, location, SEVERITY_REMARK, message);
}

void ast_warning(Unit *unit, WarningKind kind, Location location, const char *message) {
  const Reporter *reporter = &unit->origin.reporter;
  unit->has_errors |= reporter->warn(reporter->printer, kind, location, message);
}

bool ast_is_warning_on(Unit *unit, WarningKind kind, Location location) {
  const Reporter *reporter = &unit->origin.reporter;
  return reporter->is_warning_on(reporter->printer, kind, location);
}

bool ast_has_errors(const Unit *unit) {
  return unit->has_errors;
}

static CXSourceLocation source_location(const Unit *unit, Location location) {
  CXSourceLocation result = unit->start;
  result.int_data = location;
  return result;
}

bool ast_is_in_main_file(Unit *unit, Location location) {
  return clang_Location_isFromMainFile(source_location(unit, location));
}

bool ast_is_in_compiler_header(Unit *unit, Location location) {
  /* In preprocessed text, the line markers say where it came from. */
  const char *file = ast_position(unit, bridge_spelling(unit->bridge, location)).file;
  const char *last_slash = strrchr(file, '/');
  /* The folder is known by its contents, since libclang has its own idea of -resource-dir. */
  g_autofree char *witness =
      g_strdup_printf("%.*s/__stddef_null.h", last_slash ? (int)(last_slash - file) : 0, file);
  return *file && clang_getFile(unit->parsed, witness);
}

const char *ast_intrinsic_macro(Unit *unit, Location *location) {
  const char *name = NULL;
  while (ast_is_in_compiler_header(unit, *location) &&
         bridge_leave_macro(unit->bridge, location, &name))
    continue;
  return name;
}

unsigned ast_number_location(Unit *unit, Location location) {
  return g_array_append_val(unit->numbered_locations, location)->len;
}

static Location listed_location(const GArray *locations, unsigned number) {
  return number - 1 < locations->len ? g_array_index(locations, Location, number - 1) : 0;
}

Location ast_numbered_location(const Unit *unit, unsigned number) {
  return listed_location(unit->numbered_locations, number);
}

void ast_number_assembly(Unit *unit, Location location, const char *text) {
  for (; *text; text++)
    if (*text == '\n' || !text[1])
      g_array_append_val(unit->assembly_lines, location);
}

Location ast_assembly_location(const Unit *unit, unsigned line) {
  return listed_location(unit->assembly_lines, line);
}

Location ast_location_at(Unit *unit, Position position) {
  CXFile file = clang_getFile(unit->parsed, position.file);
  return file && position.line
             ? clang_getLocation(unit->parsed, file, position.line, MAX(position.column, 1))
                   .int_data
             : 0;
}

Position ast_position(Unit *unit, Location location) {
  Position position;
  CXString file;
  clang_getPresumedLocation(source_location(unit, location), &file, &position.line,
                            &position.column);
  position.file = intern_string(file);
  return position;
}

Position ast_debug_position(Unit *unit, Location location) {
  return ast_position(unit, bridge_file_location(unit->bridge, location));
}

const char *ast_debug_path(Unit *unit, const char *path) {
  for (const char *const *pair = unit->settings.debug_prefixes; *pair; pair += 2)
    if ((*pair[0] || *pair[1]) && g_str_has_prefix(path, pair[0])) {
      g_autofree char *mapped = g_strconcat(pair[1], path + strlen(pair[0]), NULL);
      return g_intern_string(mapped);
    }
  return g_intern_string(path);
}

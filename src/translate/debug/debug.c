/* Debug information for lines, scopes, functions and variables. */
#include "config.h"

#include "translate/debug/debug.h"
#include "translate/target/target.h"

LLVMMetadataRef debug_file(Translator *t, const char *name) {
  LLVMMetadataRef file = g_hash_table_lookup(t->debug->files, name);
  if (!file) {
    const char *path = ast_debug_path(t->unit, name);
    const char *directory = ast_debug_path(t->unit, t->settings->directory);
    file = LLVMDIBuilderCreateFile(t->debug->builder, path, strlen(path), directory,
                                   strlen(directory));
    g_hash_table_insert(t->debug->files, (gpointer)name, file);
  }
  return file;
}

static void name_coverage_files(Translator *t) {
  const Profiling *profiling = &t->settings->profiling;
  LLVMMetadataRef items[] = {text_item(t, profiling->gcov_notes ? profiling->gcov_notes : ""),
                             text_item(t, profiling->gcov_data ? profiling->gcov_data : ""),
                             t->debug->unit};
  if (profiling->gcov_notes || profiling->gcov_data)
    add_module_metadata(t, "llvm.gcov", metadata_list(t, items, G_N_ELEMENTS(items)));
}

void debug_open(Translator *t) {
  static const LLVMDWARFEmissionKind kinds[] = {[DEBUG_LOCATIONS] = LLVMDWARFEmissionNone,
                                                [DEBUG_LINES] = LLVMDWARFEmissionLineTablesOnly,
                                                [DEBUG_FULL] = LLVMDWARFEmissionFull};
  const Settings *settings = t->settings;
  if (settings->debug_level == DEBUG_NONE)
    return;
  DebugInfo *debug = t->debug = NEW(t, DebugInfo, 1);
  debug->builder = LLVMCreateDIBuilder(t->module);
  debug->files = g_hash_table_new(NULL, NULL);
  debug->scopes = g_ptr_array_new();
  debug->bounds = g_hash_table_new(NULL, NULL);
  const char *flags = settings->command_in_debug_info ? settings->command_in_debug_info : "";
  const char *split_name = settings->split_debug_name ? settings->split_debug_name : "";
  debug->unit = LLVMDIBuilderCreateCompileUnit(
      debug->builder,
      settings->is_c11 && !(settings->is_strict_dwarf && settings->dwarf_version < 5)
          ? LLVMDWARFSourceLanguageC11
      : settings->is_c99 ? LLVMDWARFSourceLanguageC99
                         : LLVMDWARFSourceLanguageC89,
      debug_file(t, g_intern_string(settings->source_name)), PACKAGE_STRING, strlen(PACKAGE_STRING),
      settings->speed_level > 0, flags, strlen(flags), 0, split_name, strlen(split_name),
      kinds[settings->debug_level], 0, false, false, "", 0, "", 0);
  if (settings->dwarf_version && settings->debug_level >= DEBUG_LINES)
    add_module_flag(t, MERGE_MAX, "Dwarf Version", settings->dwarf_version);
  if (settings->writes_codeview)
    add_module_flag(t, MERGE_WARN, "CodeView", 1);
  add_module_flag(t, MERGE_WARN, "Debug Info Version", LLVMDebugMetadataVersion());
  name_coverage_files(t);
}

void debug_close(Translator *t) {
  if (!t->debug)
    return;
  LLVMDIBuilderFinalize(t->debug->builder);
  LLVMDisposeDIBuilder(t->debug->builder);
  g_hash_table_unref(t->debug->files);
  g_hash_table_unref(t->debug->bounds);
  g_ptr_array_unref(t->debug->scopes);
}

static LLVMMetadataRef current_scope(const Translator *t) {
  const GPtrArray *scopes = t->debug ? t->debug->scopes : NULL;
  return scopes && scopes->len ? scopes->pdata[scopes->len - 1] : NULL;
}

static bool describes(const Translator *t, const Decl *variable) {
  return t->settings->debug_level == DEBUG_FULL && !find_attribute(variable, "nodebug");
}

/* A line belongs to the file of its scope, so one from an #include needs a scope of its own. */
static LLVMMetadataRef debug_location(Translator *t, Location location) {
  const Position position = ast_debug_position(t->unit, location);
  LLVMMetadataRef scope = current_scope(t);
  LLVMMetadataRef file = debug_file(t, position.file);
  if (file != LLVMDIScopeGetFile(scope))
    scope = LLVMDIBuilderCreateLexicalBlockFile(t->debug->builder, scope, file, 0);
  return LLVMDIBuilderCreateDebugLocation(
      t->context, position.line, t->settings->has_debug_columns ? position.column : 0, scope, NULL);
}

void debug_set_location(Translator *t) {
  if (current_scope(t))
    LLVMSetCurrentDebugLocation2(t->builder, debug_location(t, t->location));
}

void debug_start_function(Translator *t) {
  const Decl *decl = t->function->decl;
  if (!t->debug || find_attribute(decl, "nodebug"))
    return;
  const Position position = ast_debug_position(t->unit, decl->location);
  LLVMMetadataRef file = debug_file(t, position.file);
  LLVMMetadataRef type =
      t->settings->debug_level == DEBUG_FULL
          ? debug_type(t, decl->type->canonical)
          : LLVMDIBuilderCreateSubroutineType(t->debug->builder, file, NULL, 0, LLVMDIFlagZero);
  const char *symbol = decl->symbol == decl->name ? "" : decl->symbol + (*decl->symbol == '\1');
  LLVMMetadataRef function = LLVMDIBuilderCreateFunction(
      t->debug->builder, file, decl->name, strlen(decl->name), symbol, strlen(symbol), file,
      position.line, type, decl->linkage == LINKAGE_INTERNAL, true, position.line,
      (decl->type->prototype.has_prototype ? LLVMDIFlagPrototyped : LLVMDIFlagZero) |
          (find_attribute(decl, "artificial") ? LLVMDIFlagArtificial : LLVMDIFlagZero),
      t->settings->speed_level > 0);
  LLVMSetSubprogram(t->function->value, function);
  /* The builder has no location yet, which keeps the stores of the parameters in the prologue. */
  g_ptr_array_add(t->debug->scopes, function);
}

void debug_end_function(Translator *t) {
  if (!current_scope(t))
    return;
  LLVMDIBuilderFinalizeSubprogram(t->debug->builder, t->debug->scopes->pdata[0]);
  g_ptr_array_set_size(t->debug->scopes, 0);
  g_hash_table_remove_all(t->debug->bounds);
  LLVMSetCurrentDebugLocation2(t->builder, NULL);
}

void debug_enter_scope(Translator *t, Location location) {
  if (!current_scope(t))
    return;
  const Position position = ast_debug_position(t->unit, location);
  g_ptr_array_add(t->debug->scopes,
                  LLVMDIBuilderCreateLexicalBlock(t->debug->builder, current_scope(t),
                                                  debug_file(t, position.file), position.line,
                                                  position.column));
}

void debug_leave_scope(Translator *t) {
  if (current_scope(t))
    g_ptr_array_set_size(t->debug->scopes, (gint)t->debug->scopes->len - 1);
}

void debug_local(Translator *t, const Decl *decl, LLVMValueRef slot, unsigned argument_number) {
  if (!current_scope(t) || !describes(t, decl) || !decl->name[0])
    return;
  LLVMDIBuilderRef builder = t->debug->builder;
  const Position position = ast_debug_position(t->unit, decl->location);
  LLVMMetadataRef file = debug_file(t, position.file);
  LLVMMetadataRef type = debug_type(t, decl->type);
  const bool is_kept = t->settings->speed_level > 0;
  LLVMMetadataRef variable =
      argument_number
          ? LLVMDIBuilderCreateParameterVariable(builder, current_scope(t), decl->name,
                                                 strlen(decl->name), argument_number, file,
                                                 position.line, type, is_kept, LLVMDIFlagZero)
          : LLVMDIBuilderCreateAutoVariable(builder, current_scope(t), decl->name,
                                            strlen(decl->name), file, position.line, type, is_kept,
                                            LLVMDIFlagZero, 0);
  LLVMMetadataRef expression = LLVMDIBuilderCreateExpression(builder, NULL, 0);
  LLVMMetadataRef location = debug_location(t, decl->location);
  if (is_reachable(t))
    LLVMDIBuilderInsertDeclareRecordAtEnd(builder, slot, variable, expression, location,
                                          LLVMGetInsertBlock(t->builder));
  else
    LLVMDIBuilderInsertDeclareRecordBefore(builder, slot, variable, expression, location,
                                           t->function->last_slot);
}

LLVMMetadataRef bound_variable(Translator *t, const Type *vla) {
  DebugInfo *debug = t->debug;
  LLVMMetadataRef variable = g_hash_table_lookup(debug->bounds, vla->bound);
  if (variable || !current_scope(t) || !vla->bound)
    return variable;
  enum { ENCODING_UNSIGNED = 7 };
  static const char type_name[] = "__ARRAY_SIZE_TYPE__";
  g_autofree char *name = g_strdup_printf("__vla_expr%u", g_hash_table_size(debug->bounds));
  LLVMMetadataRef type = LLVMDIBuilderCreateBasicType(debug->builder, type_name, strlen(type_name),
                                                      LLVMGetIntTypeWidth(t->size_type),
                                                      ENCODING_UNSIGNED, LLVMDIFlagZero);
  variable =
      LLVMDIBuilderCreateAutoVariable(debug->builder, debug->scopes->pdata[0], name, strlen(name),
                                      NULL, 0, type, true, LLVMDIFlagArtificial, 0);
  g_hash_table_insert(debug->bounds, (gpointer)vla->bound, variable);
  return variable;
}

void debug_bound(Translator *t, const Type *vla, LLVMValueRef count) {
  if (!current_scope(t) || t->settings->debug_level != DEBUG_FULL)
    return;
  LLVMValueRef slot =
      new_slot(t, t->size_type, LLVMABIAlignmentOfType(t->layout, t->size_type), "bound");
  LLVMBuildStore(t->builder, count, slot);
  LLVMDIBuilderInsertDeclareRecordAtEnd(
      t->debug->builder, slot, bound_variable(t, vla),
      LLVMDIBuilderCreateExpression(t->debug->builder, NULL, 0),
      LLVMDIBuilderCreateDebugLocation(t->context, 0, 0, t->debug->scopes->pdata[0], NULL),
      LLVMGetInsertBlock(t->builder));
}

void debug_global(Translator *t, const Decl *decl, LLVMValueRef global) {
  if (!t->debug || !describes(t, decl) || (decl->is_static_local && !current_scope(t)))
    return;
  LLVMDIBuilderRef builder = t->debug->builder;
  const Position position = ast_debug_position(t->unit, decl->location);
  LLVMMetadataRef variable = LLVMDIBuilderCreateGlobalVariableExpression(
      builder, decl->is_static_local ? t->debug->scopes->pdata[0] : t->debug->unit, decl->name,
      strlen(decl->name), "", 0, debug_file(t, position.file), position.line,
      debug_type(t, decl->type), decl->linkage == LINKAGE_INTERNAL,
      LLVMDIBuilderCreateExpression(builder, NULL, 0), NULL, 0);
  LLVMGlobalSetMetadata(global, LLVMGetMDKindIDInContext(t->context, "dbg", 3), variable);
}

void debug_string(Translator *t, const Node *string, LLVMValueRef global) {
  if (!t->debug || !checks_addresses(t->settings->checking.enabled) ||
      t->settings->debug_level != DEBUG_FULL || !LLVMIsAGlobalVariable(global))
    return;
  LLVMDIBuilderRef builder = t->debug->builder;
  const Position position = ast_debug_position(t->unit, string->location);
  LLVMGlobalSetMetadata(global, metadata_kind(t, "dbg"),
                        LLVMDIBuilderCreateGlobalVariableExpression(
                            builder, NULL, "", 0, "", 0, debug_file(t, position.file),
                            position.line, debug_type(t, string->type), true,
                            LLVMDIBuilderCreateExpression(builder, NULL, 0), NULL, 0));
}

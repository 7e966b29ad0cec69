/* A unit from start to end: its roots, what they reach, and the module's own lists and flags. */
#include "config.h"

#include "translate/target/target.h"

/* `features` lasts as long as the unit, and its address stands for it. */
static const billow_target *target_with(Translator *t, const char *features) {
  billow_target *target = g_hash_table_lookup(t->targets, features);
  if (!target) {
    g_autoptr(GString) all = g_string_new(features);
    if (t->record->ir_feature && t->lowering->stops_at_ir)
      g_string_append_printf(all, ",+%s", t->record->ir_feature);
    if (t->record->version_feature && t->settings->processor.code_object_version)
      g_string_append_printf(all, ",+%s%u", t->record->version_feature,
                             t->settings->processor.code_object_version / 100);
    billow_error error;
    target = billow_target_open_exact(t->settings->triple, all->str, &error);
    if (!target) {
      error_at(t, t->location, "%s", error.message);
      target = billow_target_open_exact(t->settings->triple, "", NULL);
    }
    billow_target_borrow(target, t->lowering->definitions);
    g_hash_table_insert(t->targets, (gpointer)features, target);
  }
  return target;
}

const billow_target *target_for(Translator *t, const Processor *processor) {
  return target_with(t, processor->builtin_features);
}

const billow_target *target_for_atomics(Translator *t, unsigned options) {
  if (!t->record->has_atomic_options || !options)
    return t->function->target;
  g_autofree char *features =
      g_strconcat(t->function->decl->processor->builtin_features,
                  options & ATOMIC_REMOTE_MEMORY ? ",+remote-memory" : "",
                  options & ATOMIC_FINE_GRAINED_MEMORY ? ",+fine-grained-memory" : "",
                  options & ATOMIC_IGNORES_DENORMAL_MODE ? ",+ignore-denormal-mode" : "", NULL);
  return target_with(t, g_intern_string(features));
}

/* LLVMAddModuleFlag has no way to say "min" or "max". */
void add_module_flag_item(Translator *t, ModuleFlagMerge merge, const char *name,
                          LLVMMetadataRef value) {
  LLVMMetadataRef items[] = {number_item(t->i32, merge), text_item(t, name), value};
  add_module_metadata(t, "llvm.module.flags", metadata_list(t, items, 3));
}

void add_module_flag(Translator *t, ModuleFlagMerge merge, const char *name, unsigned number) {
  add_module_flag_item(t, merge, name, number_item(t->i32, number));
}

static void describe_module(Translator *t) {
  const Settings *settings = t->settings;
  add_module_flag(t, MERGE_MUST_AGREE, "wchar_size", settings->wchar_size);
  if (settings->pic_level)
    add_module_flag(t, MERGE_MIN, "PIC Level", settings->pic_level);
  if (settings->is_pie)
    add_module_flag(t, MERGE_MAX, "PIE Level", settings->pic_level);
  if (settings->accesses_extern_data_directly != !settings->pic_level)
    add_module_flag(t, MERGE_MAX, "direct-access-external-data",
                    settings->accesses_extern_data_directly);
  if (settings->interposition_is_semantic)
    add_module_flag(t, MERGE_MUST_AGREE, "SemanticInterposition", 1);
  if (settings->code_model != CODE_MODEL_DEFAULT)
    add_module_flag(t, MERGE_MUST_AGREE, "Code Model", settings->code_model);
  if (settings->code_model != CODE_MODEL_DEFAULT && t->record->has_large_data)
    add_module_flag_item(t, MERGE_MUST_AGREE, "Large Data Threshold",
                         number_item(t->i64, settings->large_data_threshold));
  describe_errno(t);
  if (settings->unwind_tables)
    add_module_flag(t, MERGE_MAX, "uwtable", settings->unwind_tables);
  if (settings->no_plt)
    add_module_flag(t, MERGE_MAX, "RtLibUseGOT", 1);
  if (settings->frame_pointer)
    add_module_flag(t, MERGE_MAX, "frame-pointer", settings->frame_pointer_rank);
  if (settings->register_parameters)
    add_module_flag(t, MERGE_MUST_AGREE, "NumRegisterParameters", settings->register_parameters);
  if (settings->stack_alignment)
    add_module_flag(t, MERGE_MUST_AGREE, "override-stack-alignment", settings->stack_alignment);
  if (settings->skips_vector_count)
    add_module_flag(t, MERGE_OVERRIDE, "SkipRaxSetup", 1);
  instrument_module(t);
}

void add_module_text(Translator *t, const char *list, const char *text) {
  add_module_metadata(t, list, metadata_list(t, (LLVMMetadataRef[]){text_item(t, text)}, 1));
}

static void describe_compiler(Translator *t) {
  if (t->settings->names_compiler)
    add_module_text(t, "llvm.ident", PACKAGE_STRING);
  if (t->settings->recorded_command)
    add_module_text(t, "llvm.commandline", t->settings->recorded_command);
}

static LLVMValueRef add_list(Translator *t, const char *name, const GPtrArray *items) {
  LLVMValueRef contents =
      LLVMConstArray2(LLVMTypeOf(items->pdata[0]), (LLVMValueRef *)items->pdata, items->len);
  LLVMValueRef list = LLVMAddGlobalInAddressSpace(t->module, LLVMTypeOf(contents), name,
                                                  t->settings->global_address_space);
  LLVMSetInitializer(list, contents);
  LLVMSetLinkage(list, LLVMAppendingLinkage);
  return list;
}

static void list_structors(Translator *t, const char *name, const GPtrArray *functions,
                           const char *attribute) {
  g_autoptr(GPtrArray) items = g_ptr_array_new();
  for (unsigned i = 0; i < functions->len; i++) {
    Decl *function = functions->pdata[i];
    LLVMValueRef parts[] = {int_constant(t, find_attribute(function, attribute)->numbers[0]),
                            declare_global(t, function),
                            LLVMConstNull(LLVMPointerTypeInContext(t->context, 0))};
    g_ptr_array_add(items, LLVMConstStructInContext(t->context, parts, 3, false));
  }
  if (items->len)
    (void)add_list(t, name, items);
}

static void list_used(Translator *t, const char *name, const GPtrArray *decls) {
  g_autoptr(GPtrArray) items = g_ptr_array_new();
  for (unsigned i = 0; i < decls->len; i++)
    g_ptr_array_add(items, LLVMConstPointerCast(declare_global(t, decls->pdata[i]),
                                                LLVMPointerTypeInContext(t->context, 0)));
  if (items->len)
    LLVMSetSection(add_list(t, name, items), "llvm.metadata");
}

/* Each root is finished with all that it reaches, so that errors come in the order of the source.
 */
static void finish_root(Translator *t, Decl *root) {
  t->current = NULL;
  (root->has_versions ? require_versions : require_definition)(t, root);
  while (!g_queue_is_empty(&t->pending)) {
    t->current = g_queue_pop_head(&t->pending);
    t->location = t->current->location;
    define_global(t, t->current);
    ast_forget_nodes(t->unit);
  }
}

static void translate_root(void *translator, Decl *root) {
  Translator *t = translator;
  /* They run in the order of their definitions, whichever is needed first. */
  const bool has_code = root->contents && root->linkage != LINKAGE_INLINE_ONLY;
  if (has_code && find_attribute(root, "constructor"))
    g_ptr_array_add(t->constructors, root);
  if (has_code && find_attribute(root, "destructor"))
    g_ptr_array_add(t->destructors, root);
  /* C defines it at the end of the unit, which shows in the order within a section. */
  if (root->linkage == LINKAGE_TENTATIVE)
    g_ptr_array_add(t->tentative, root);
  else
    finish_root(t, root);
}

static void add_assembly(void *translator, const char *text, Location location) {
  const Translator *t = translator;
  ast_number_assembly(t->unit, location, text);
  LLVMAppendModuleInlineAsm(t->module, text, strlen(text));
}

static void add_library(void *translator, const char *name, Location location) {
  Translator *t = translator;
  if (t->format->ask_for_library)
    t->format->ask_for_library(t, name);
  else
    error_at(t, location, "billow does not support '#pragma comment(lib)' on this target");
}

static void add_linker_option(void *translator, const char *text) {
  Translator *t = translator;
  if (t->format->pass_to_linker)
    t->format->pass_to_linker(t, text);
}

static void add_libraries_of_options(Translator *t) {
  g_auto(GStrv) names = g_strsplit(t->settings->libraries ? t->settings->libraries : "", ",", 0);
  for (char **name = names; *name; name++)
    add_library(t, *name, 0);
}

static void close_target(gpointer target) {
  billow_target_close(target);
}

static void open_translator(Translator *t) {
  const Settings *settings = t->settings;
  LLVMContextSetDiscardValueNames(t->context, !settings->keeps_value_names);
  t->module = LLVMModuleCreateWithNameInContext(settings->source_name, t->context);
  LLVMSetTarget(t->module, settings->triple);
  LLVMSetDataLayout(t->module, settings->data_layout);
  t->layout = LLVMGetModuleDataLayout(t->module);
  t->builder = LLVMCreateBuilderInContext(t->context);
  t->i1 = integer_type(t, 1);
  t->i8 = integer_type(t, 8);
  t->i32 = integer_type(t, 32);
  t->i64 = integer_type(t, 64);
  t->size_type = integer_type(t, t->record->size_bits);
  t->pointer = LLVMPointerTypeInContext(t->context, t->record->generic_space);
  arena_open(&t->memory);
  t->symbols = g_hash_table_new(g_str_hash, g_str_equal);
  t->literals = g_hash_table_new(NULL, NULL);
  t->facts = g_hash_table_new(NULL, NULL);
  t->string_objects = g_hash_table_new(NULL, NULL);
  t->targets = g_hash_table_new_full(NULL, NULL, NULL, close_target);
  t->constructors = g_ptr_array_new();
  t->destructors = g_ptr_array_new();
  t->annotated = g_ptr_array_new();
  t->tentative = g_ptr_array_new();
  t->used = g_ptr_array_new();
  t->retained = g_ptr_array_new();
  debug_open(t);
}

static void close_translator(Translator *t) {
  debug_close(t);
  g_ptr_array_unref(t->retained);
  g_ptr_array_unref(t->used);
  g_ptr_array_unref(t->annotated);
  g_ptr_array_unref(t->tentative);
  g_ptr_array_unref(t->destructors);
  g_ptr_array_unref(t->constructors);
  g_hash_table_unref(t->targets);
  g_hash_table_unref(t->literals);
  g_hash_table_unref(t->facts);
  g_hash_table_unref(t->string_objects);
  g_hash_table_unref(t->symbols);
  arena_close(&t->memory);
  LLVMDisposeBuilder(t->builder);
}

LLVMModuleRef translate_unit(Unit *unit, const Lowering *lowering, LLVMContextRef context) {
  static const Dialect usual_dialect;
  const Settings *settings = ast_settings(unit);
  const TargetRecord *record = find_record(settings->triple);
  Translator t = {.unit = unit, .settings = settings, .lowering = lowering, .context = context};
  if (!record || !record->convention || !record->format) {
    error_at(&t, 0, "billow does not support the target '%s'", settings->triple);
    return NULL;
  }
  if (settings->refusal) {
    error_at(&t, 0, "billow does not support %s", settings->refusal);
    return NULL;
  }
  t.record = record;
  t.convention = lowering->keep ? &keeping_convention : record->convention;
  t.format = record->format;
  t.dialect = record->dialect ? record->dialect : &usual_dialect;
  open_translator(&t);
  describe_module(&t);
  describe_compiler(&t);
  add_libraries_of_options(&t);
  ast_visit_roots(unit,
                  &(RootVisitor){translate_root, add_assembly, add_library, add_linker_option, &t});
  for (unsigned i = 0; i < t.tentative->len; i++)
    finish_root(&t, t.tentative->pdata[i]);
  if (t.convention->describe_module)
    t.convention->describe_module(&t);
  if (t.format->describe_module)
    t.format->describe_module(&t);
  list_structors(&t, "llvm.global_ctors", t.constructors, "constructor");
  list_structors(&t, "llvm.global_dtors", t.destructors, "destructor");
  g_autoptr(GPtrArray) notes = global_annotations(&t);
  if (notes->len)
    LLVMSetSection(add_list(&t, "llvm.global.annotations", notes), "llvm.metadata");
  list_used(&t, "llvm.compiler.used", t.used);
  list_used(&t, "llvm.used", t.retained);
  follow_modes(&t);
  close_translator(&t);
  if (!ast_has_errors(unit))
    return t.module;
  LLVMDisposeModule(t.module);
  return NULL;
}

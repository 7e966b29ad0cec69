/* C's attributes, and the LLVM attributes that they and the command line turn into. */
#include "translate/abi.h"

/* Each is a list of words, with a space on both sides of every one. */
static const char handled_attributes[] =
    " alias aligned _Alignas alignas always_inline __forceinline asm __asm__ cleanup cold common"
    " const constructor destructor error flatten gnu_inline hot ifunc loader_uninitialized malloc"
    " minsize mode naked no_stack_protector nocommon nodebug noduplicate noinline nomerge noreturn"
    " _Noreturn not_tail_called disable_tail_calls nothrow optnone overloadable packed pure retain"
    " returns_twice section target tls_model used visibility warning weak weak_import weakref"
    " .text .data .bss .rodata .data.rel.ro pass_object_size"
    " internal_linkage convergent __clang_arm_builtin_alias builtin_alias ";

/* For warnings, for other tools, or promises that the code is right without. */
static const char harmless_attributes[] =
    " access alloc_align alloc_size align_value analyzer_noreturn annotate artificial "
    "assume_aligned"
    " availability btf_decl_tag callback counted_by deprecated diagnose_as_builtin diagnose_if"
    " disable_sanitizer_instrumentation enable_if format format_arg format_matches leaf"
    " lifetimebound malloc_with_deallocator may_alias maybe_unused min_vector_width modular_format"
    " no_address_safety_analysis no_instrument_function no_profile_instrument_function no_sanitize"
    " no_sanitize_address no_sanitize_memory no_sanitize_thread no_split_stack nodiscard noescape"
    " nonnull nonstring ownership_holds ownership_returns ownership_takes reproducible"
    " returns_nonnull sentinel unavailable uninitialized unsequenced unused warn_unused_result"
    " argument_with_type_tag pointer_with_type_tag type_tag_for_datatype unsafe_buffer_usage"
    " guarded_by pt_guarded_by acquire_capability release_capability requires_capability"
    " try_acquire_capability assert_capability locks_excluded no_thread_safety_analysis"
    " reqd_work_group_size work_group_size_hint vec_type_hint ";

/* LLVM's `memory` attribute has two bits, read and write, for each kind of location. */
enum { MEMORY_NONE = 0, MEMORY_READ = 0x555 };

static void attach(LLVMValueRef function_or_call, unsigned index, LLVMAttributeRef attribute) {
  (LLVMIsAFunction(function_or_call) ? LLVMAddAttributeAtIndex : LLVMAddCallSiteAttribute)(
      function_or_call, index, attribute);
}

static unsigned attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

void add_attribute(Translator *t, LLVMValueRef function_or_call, unsigned index, const char *name,
                   uint64_t number) {
  attach(function_or_call, index,
         LLVMCreateEnumAttribute(t->context, attribute_kind(name), number));
}

void add_type_attribute(Translator *t, LLVMValueRef function_or_call, unsigned index,
                        const char *name, LLVMTypeRef type) {
  attach(function_or_call, index, LLVMCreateTypeAttribute(t->context, attribute_kind(name), type));
}

void add_text_attribute(Translator *t, LLVMValueRef function_or_call, const char *name,
                        const char *text) {
  attach(function_or_call, LLVMAttributeFunctionIndex,
         LLVMCreateStringAttribute(t->context, name, (unsigned)strlen(name), text,
                                   (unsigned)strlen(text)));
}

static void add_flag_if(Translator *t, LLVMValueRef function, bool condition, const char *name) {
  if (condition)
    add_attribute(t, function, LLVMAttributeFunctionIndex, name, 0);
}

static void add_text_if(Translator *t, LLVMValueRef function, const char *name, const char *text) {
  if (text && *text)
    add_text_attribute(t, function, name, text);
}

static bool is_listed(const char *list, const char *word) {
  const size_t length = strlen(word);
  for (const char *found = strstr(list, word); found; found = strstr(found + 1, word))
    if (found[-1] == ' ' && found[length] == ' ')
      return true;
  return false;
}

void check_attributes(Translator *t, Decl *decl) {
  for (unsigned i = 0; i < decl->attribute_count; i++) {
    const Attribute *attribute = &decl->attributes[i];
    if (!is_listed(handled_attributes, attribute->name) &&
        !is_listed(harmless_attributes, attribute->name) &&
        !(t->abi->attributes && is_listed(t->abi->attributes, attribute->name)))
      error_at(t, attribute->location ? attribute->location : decl->location,
               "billow does not support the attribute '%s' on '%s'", attribute->name, decl->name);
  }
}

bool never_returns(const Decl *decl, const Type *function_type) {
  return function_type->prototype.is_noreturn ||
         (decl && (find_attribute(decl, "noreturn") || find_attribute(decl, "_Noreturn")));
}

bool returns_twice(const Decl *decl) {
  /* The library's headers do not say so, and under -fno-builtin neither does the parser. */
  static const char known[] = " setjmp _setjmp sigsetjmp __sigsetjmp savectx vfork getcontext ";
  return find_attribute(decl, "returns_twice") ||
         (!decl->is_defined && is_listed(known, decl->name));
}

/* Tells LLVM not to take a function for the library's one of that name. */
static void add_no_builtins(Translator *t, LLVMValueRef function) {
  if (t->settings->no_builtins_at_all)
    add_text_attribute(t, function, "no-builtins", "");
  if (!t->settings->no_builtins[0])
    return;
  g_auto(GStrv) names = g_strsplit(t->settings->no_builtins, ",", 0);
  for (char **name = names; *name; name++) {
    g_autofree char *key = g_strconcat("no-builtin-", *name, NULL);
    add_text_attribute(t, function, key, "");
  }
}

static bool passes_through_memory(const Signature *signature) {
  for (unsigned i = 0; i < signature->count; i++)
    if (is_indirect(&signature->arguments[i]))
      return true;
  return is_indirect(&signature->result);
}

void add_promises(Translator *t, LLVMValueRef function_or_call, const Decl *decl,
                  const Signature *signature) {
  LLVMValueRef f = function_or_call;
  add_flag_if(t, f, t->settings->is_convergent, "convergent");
  add_flag_if(t, f, decl && returns_twice(decl), "returns_twice");
  if (!decl || (decl->attribute_count == 0 && !decl->type->prototype.is_noreturn))
    return;
  const bool is_const = find_attribute(decl, "const");
  if ((is_const || find_attribute(decl, "pure")) && !passes_through_memory(signature) &&
      !decl->has_strict_floats) {
    add_attribute(t, f, LLVMAttributeFunctionIndex, "memory", is_const ? MEMORY_NONE : MEMORY_READ);
    add_flag_if(t, f, !never_returns(decl, decl->type), "willreturn");
    add_flag_if(t, f, true, "nounwind");
  }
  add_flag_if(t, f, never_returns(decl, decl->type), "noreturn");
  add_flag_if(t, f, find_attribute(decl, "nothrow"), "nounwind");

  add_flag_if(t, f, find_attribute(decl, "cold"), "cold");
  add_flag_if(t, f, find_attribute(decl, "hot"), "hot");
  add_flag_if(t, f, find_attribute(decl, "noduplicate"), "noduplicate");
  add_flag_if(t, f, find_attribute(decl, "nomerge"), "nomerge");
  add_flag_if(t, f, find_attribute(decl, "convergent"), "convergent");
  if (find_attribute(decl, "malloc") && signature->result.type->kind == TYPE_POINTER)
    add_attribute(t, f, LLVMAttributeReturnIndex, "noalias", 0);
  const Attribute *error = find_attribute(decl, "error");
  const Attribute *warning = find_attribute(decl, "warning");
  if ((error || warning) && LLVMIsAFunction(f))
    add_text_attribute(t, f, error ? "dontcall-error" : "dontcall-warn",
                       (error ? error : warning)->text);
}

static void add_inlining_attributes(Translator *t, LLVMValueRef f, const Decl *decl) {
  const Settings *settings = t->settings;
  const bool is_naked = find_attribute(decl, "naked");
  const bool forbids = find_attribute(decl, "noinline") || is_naked;
  const bool demands =
      find_attribute(decl, "always_inline") || find_attribute(decl, "__forceinline");
  const bool is_unoptimized =
      find_attribute(decl, "optnone") ||
      (!settings->speed_level && !demands && !find_attribute(decl, "minsize"));
  add_flag_if(t, f, is_naked, "naked");
  add_flag_if(t, f, is_unoptimized, "optnone");
  if (is_unoptimized || forbids || (settings->no_inlining && !demands))
    add_flag_if(t, f, true, "noinline");
  else
    add_flag_if(t, f, demands || decl->is_inline, demands ? "alwaysinline" : "inlinehint");
  if (!is_unoptimized) {
    add_flag_if(t, f, settings->size_level || find_attribute(decl, "cold"), "optsize");
    add_flag_if(t, f, settings->size_level > 1 || find_attribute(decl, "minsize"), "minsize");
  }
}

static void add_frame_attributes(Translator *t, LLVMValueRef f, const Decl *decl) {
  static const char *const frame_pointers[] = {[FRAME_POINTER_NON_LEAF] = "non-leaf",
                                               [FRAME_POINTER_ALL] = "all"};
  static const char *const protectors[] = {
      [PROTECT_BUFFERS] = "ssp", [PROTECT_STRONG] = "sspstrong", [PROTECT_ALL] = "sspreq"};
  const Settings *settings = t->settings;
  if (settings->unwind_tables)
    add_attribute(t, f, LLVMAttributeFunctionIndex, "uwtable", settings->unwind_tables);
  add_flag_if(t, f, !settings->has_exceptions, "nounwind");
  add_flag_if(t, f, settings->no_red_zone, "noredzone");
  add_flag_if(t, f, settings->no_implicit_float, "noimplicitfloat");
  add_text_if(t, f, "frame-pointer", frame_pointers[settings->frame_pointer]);
  if (settings->stack_protector && !find_attribute(decl, "no_stack_protector")) {
    g_autofree char *size = g_strdup_printf("%u", settings->protector_buffer_size);
    add_flag_if(t, f, true, protectors[settings->stack_protector]);
    add_text_attribute(t, f, "stack-protector-buffer-size", size);
  }
  if (settings->probes_stack)
    add_text_attribute(t, f, "probe-stack", "inline-asm");
  if (settings->no_tail_calls || find_attribute(decl, "disable_tail_calls"))
    add_text_attribute(t, f, "disable-tail-calls", "true");
}

void add_definition_attributes(Translator *t, LLVMValueRef function, const Decl *decl) {
  const Settings *settings = t->settings;
  add_inlining_attributes(t, function, decl);
  add_frame_attributes(t, function, decl);
  add_no_builtins(t, function);
  add_flag_if(t, function, settings->null_is_valid, "null_pointer_is_valid");
  add_flag_if(t, function, decl->has_strict_floats, "strictfp");
  add_text_if(t, function, "target-cpu", decl->processor->cpu);
  add_text_if(t, function, "tune-cpu", decl->processor->tune);
  add_text_if(t, function, "target-features", decl->processor->features);
  add_text_if(t, function, "prefer-vector-width", settings->vector_width);
  add_text_if(t, function, "denormal-fp-math", settings->denormal_mode);
  add_text_if(t, function, "no-trapping-math", decl->has_strict_floats ? NULL : "true");
  add_text_if(t, function, "use-soft-float", settings->soft_float ? "true" : NULL);
  add_text_if(t, function, "no-jump-tables", settings->no_jump_tables ? "true" : NULL);
  if (decl->alignment)
    LLVMSetAlignment(function, decl->alignment);
  if (t->abi->describe_function)
    t->abi->describe_function(t, function, decl);
}

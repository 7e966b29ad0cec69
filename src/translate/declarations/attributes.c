/* The LLVM attributes that a definition gets from C's attributes and from the command line. */
#include "translate/target/target.h"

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

void add_flag_if(Translator *t, LLVMValueRef function_or_call, bool condition, const char *name) {
  if (condition)
    add_attribute(t, function_or_call, LLVMAttributeFunctionIndex, name, 0);
}

bool call_has_flag(LLVMValueRef call, const char *name) {
  return LLVMGetCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, attribute_kind(name));
}

void add_number_text(Translator *t, LLVMValueRef function, const char *name, uint64_t number) {
  char text[24];
  (void)g_snprintf(text, sizeof text, "%" G_GUINT64_FORMAT, number);
  add_text_attribute(t, function, name, text);
}

void add_text_if(Translator *t, LLVMValueRef function, const char *name, const char *text) {
  if (text && *text)
    add_text_attribute(t, function, name, text);
}

bool is_listed(const char *list, const char *word) {
  const size_t length = strlen(word);
  for (const char *found = strstr(list, word); found; found = strstr(found + 1, word))
    if (found[-1] == ' ' && found[length] == ' ')
      return true;
  return false;
}

bool forbids_builtin(const Decl *function, const char *name) {
  const Attribute *attribute = find_attribute(function, "no_builtin");
  g_auto(GStrv) names = attribute ? g_strsplit(attribute->text, ",", 0) : NULL;
  return names && (g_strv_contains((const char *const *)names, "*") ||
                   g_strv_contains((const char *const *)names, name));
}

/* Tells LLVM not to take a function for the library's one of that name. */
static void add_no_builtins(Translator *t, LLVMValueRef function, const char *list) {
  g_auto(GStrv) names = *list ? g_strsplit(list, ",", 0) : NULL;
  for (char **name = names; name && *name; name++) {
    g_autofree char *key = g_strconcat("no-builtin-", *name, NULL);
    add_text_attribute(t, function, g_str_equal(*name, "*") ? "no-builtins" : key, "");
  }
}

static void add_inlining_attributes(Translator *t, LLVMValueRef f, const Decl *decl) {
  const Settings *settings = t->settings;
  const bool is_naked = find_attribute(decl, "naked");
  const bool forbids = find_attribute(decl, "noinline") || is_naked;
  const bool demands = find_attribute(decl, "always_inline");
  const bool is_allowed = settings->inlining == INLINE_FREELY || demands ||
                          (settings->inlining == INLINE_IF_HINTED && decl->is_inline);
  const bool is_unoptimized =
      find_attribute(decl, "optnone") ||
      (!settings->speed_level && !demands && !find_attribute(decl, "minsize"));
  add_flag_if(t, f, is_naked, "naked");
  add_flag_if(t, f, is_unoptimized, "optnone");
  if (is_unoptimized || forbids || !is_allowed)
    add_flag_if(t, f, true, "noinline");
  else
    add_flag_if(t, f, demands || decl->is_inline, demands ? "alwaysinline" : "inlinehint");
  if (!is_unoptimized) {
    add_flag_if(t, f, settings->size_level || find_attribute(decl, "cold"), "optsize");
    add_flag_if(t, f, settings->size_level > 1 || find_attribute(decl, "minsize"), "minsize");
  }
}

static void add_frame_attributes(Translator *t, LLVMValueRef f, const Decl *decl) {
  static const char *const protectors[] = {
      [PROTECT_BUFFERS] = "ssp", [PROTECT_STRONG] = "sspstrong", [PROTECT_ALL] = "sspreq"};
  const Settings *settings = t->settings;
  if (settings->unwind_tables && !find_attribute(decl, "nouwtable"))
    add_attribute(t, f, LLVMAttributeFunctionIndex, "uwtable", settings->unwind_tables);
  add_flag_if(t, f, !settings->has_exceptions, "nounwind");
  add_flag_if(t, f, settings->no_red_zone, "noredzone");
  add_flag_if(t, f, settings->no_implicit_float, "noimplicitfloat");
  add_text_if(t, f, "frame-pointer", settings->frame_pointer);
  if (settings->stack_protector && !find_attribute(decl, "no_stack_protector")) {
    const bool is_strict =
        find_attribute(decl, "strict_gs_check") && settings->stack_protector == PROTECT_BUFFERS;
    add_flag_if(t, f, true, protectors[is_strict ? PROTECT_STRONG : settings->stack_protector]);
    add_number_text(t, f, "stack-protector-buffer-size", settings->protector_buffer_size);
  }
  if (settings->largest_quiet_frame != UINT32_MAX &&
      ast_is_warning_on(t->unit, WARNING_FRAME_SIZE, decl->location))
    add_number_text(t, f, "warn-stack-size", settings->largest_quiet_frame);
  if (settings->realigns_stack || find_attribute(decl, "force_align_arg_pointer"))
    add_text_attribute(t, f, "stackrealign", "");
  if (settings->splits_stack && !find_attribute(decl, "no_split_stack"))
    add_text_attribute(t, f, "split-stack", "");
  if (settings->probes_no_arguments)
    add_text_attribute(t, f, "no-stack-arg-probe", "");
  if (settings->probes_stack)
    add_text_attribute(t, f, "probe-stack", "inline-asm");
  if (settings->no_tail_calls || find_attribute(decl, "disable_tail_calls"))
    add_text_attribute(t, f, "disable-tail-calls", "true");
}

static void add_float_attributes(Translator *t, LLVMValueRef f, const Decl *decl) {
  const Settings *settings = t->settings;
  const unsigned options = settings->float_options;
  add_flag_if(t, f, decl->has_strict_floats, "strictfp");
  add_text_if(t, f, "denormal-fp-math", settings->denormal_mode);
  add_text_if(t, f, "no-trapping-math", settings->floats_may_trap ? NULL : "true");
  add_text_if(t, f, "use-soft-float", settings->soft_float ? "true" : NULL);
  /* These hold for the whole function, so nothing in it may be exempt. */
  if (t->lowering->guest || t->lowering->is_portable || decl->has_strict_floats ||
      !keeps_float_options(t->function->body, options))
    return;
  add_text_if(t, f, "no-nans-fp-math", options & FLOAT_NO_NANS ? "true" : NULL);
  add_text_if(t, f, "no-infs-fp-math", options & FLOAT_NO_INFINITIES ? "true" : NULL);
  add_text_if(t, f, "no-signed-zeros-fp-math", options & FLOAT_NO_SIGNED_ZEROS ? "true" : NULL);
}

void add_definition_attributes(Translator *t, LLVMValueRef function, const Decl *decl) {
  const Settings *settings = t->settings;
  add_inlining_attributes(t, function, decl);
  add_frame_attributes(t, function, decl);
  add_float_attributes(t, function, decl);
  add_flags(t, function, decl, DEFINITION_FLAG);
  add_no_builtins(t, function, settings->no_builtins_at_all ? "*" : settings->no_builtins);
  if (find_attribute(decl, "no_builtin"))
    add_no_builtins(t, function, find_attribute(decl, "no_builtin")->text);
  instrument_function(t, function, decl);
  add_flag_if(t, function, settings->null_is_valid, "null_pointer_is_valid");
  add_flag_if(t, function, decl->type->prototype.is_unchecked_target, "nocf_check");
  add_text_if(t, function, "target-cpu", decl->processor->cpu);
  add_text_if(t, function, "tune-cpu", decl->processor->tune);
  add_text_if(t, function, "target-features", decl->processor->features);
  add_text_if(t, function, "prefer-vector-width", settings->vector_width);
  add_text_if(t, function, "no-jump-tables", settings->no_jump_tables ? "true" : NULL);
  if (decl->alignment || settings->function_alignment)
    LLVMSetAlignment(function, decl->alignment ? decl->alignment : settings->function_alignment);
  if (decl->least_scale)
    add_attribute(t, function, LLVMAttributeFunctionIndex, "vscale_range",
                  (uint64_t)decl->least_scale << 32 | decl->most_scale);
  if (t->convention->describe_function)
    t->convention->describe_function(t, function, decl);
  if (t->format->describe_function)
    t->format->describe_function(t, function, decl);
}

static uint64_t vector_bits(Translator *t, LLVMTypeRef type) {
  uint64_t bits = 0;
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
    return LLVMSizeOfTypeInBits(t->layout, type);
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
    for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
      bits = MAX(bits, vector_bits(t, LLVMStructGetTypeAtIndex(type, i)));
  return bits;
}

static void widen_for_call(Translator *t, LLVMValueRef instruction, void *context) {
  uint64_t *width = context;
  if (!is_call(instruction))
    return;
  *width = MAX(*width, vector_bits(t, LLVMTypeOf(instruction)));
  for (unsigned i = 0; i < LLVMGetNumArgOperands(instruction); i++)
    *width = MAX(*width, vector_bits(t, LLVMTypeOf(LLVMGetOperand(instruction, i))));
}

/* Unless it is told what the function needs, the back end uses the widest registers that there are,
 * whatever the processor or -mprefer-vector-width prefers. */
void add_vector_width(Translator *t) {
  LLVMValueRef function = t->function->value;
  const Decl *decl = t->function->decl;
  if (!t->convention->wide_vector_feature ||
      (!t->settings->speed_level &&
       !strstr(decl->processor->features, t->convention->wide_vector_feature)))
    return;
  const Attribute *least = find_attribute(decl, "min_vector_width");
  uint64_t width = MAX(least ? (uint64_t)least->numbers[0] : 0,
                       vector_bits(t, LLVMGetReturnType(LLVMGlobalGetValueType(function))));
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    width = MAX(width, vector_bits(t, LLVMTypeOf(LLVMGetParam(function, i))));
  visit_instructions(t, LLVMGetFirstBasicBlock(function), widen_for_call, &width);
  add_number_text(t, function, "min-legal-vector-width", width);
}

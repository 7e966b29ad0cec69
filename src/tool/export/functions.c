/* Makes the function for a form. Where a vendor's intrinsic calls a builtin, so does its function.
 */
#include "tool/export/export.h"

typedef struct {
  Export *export;
  const billow_target *target;
  const billow_builtin *form;
  Example example;
  LLVMBuilderRef builder;
  billow_error *error;
  bool has_failed; /* in a call of a builtin */
} Maker;

const char *text_of(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return g_intern_string(text);
}

const char *name_of_value(LLVMValueRef value) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  return length ? g_intern_string(name) : "";
}

GPtrArray *instructions_of(LLVMValueRef function) {
  GPtrArray *all = g_ptr_array_new();
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef step = LLVMGetFirstInstruction(block); step;
         step = LLVMGetNextInstruction(step))
      g_ptr_array_add(all, step);
  return all;
}

bool open_example(const billow_target *target, const billow_builtin *form, LLVMContextRef context,
                  Example *example) {
  *example = (Example){.count = billow_builtin_parameter_count(form)};
  for (size_t i = 0; i < example->count; i++) {
    billow_parameter parameter;
    (void)billow_builtin_parameter(target, form, context, NULL, i, &parameter, NULL);
    if (!parameter.type)
      return false;
    LLVMTypeRef type =
        parameter.kind == BILLOW_POINTER ? LLVMPointerTypeInContext(context, 0) : parameter.type;
    example->operands[i].flags = parameter.flags & BILLOW_UNSIGNED;
    example->operands[i].value = parameter.kind == BILLOW_TYPE_FLAG
                                     ? LLVMConstInt(type, (uint64_t)parameter.ranges[0].first, true)
                                     : LLVMGetPoison(type);
  }
  return true;
}

const billow_builtin *next_by_range(const billow_target *target, const billow_builtin *form,
                                    LLVMContextRef context) {
  const billow_builtin *next = intrinsic_of(form) || billow_builtin_prototype(form)
                                   ? NULL
                                   : billow_builtin_next(target, form);
  if (!next || !g_str_equal(billow_builtin_name(next), billow_builtin_name(form)) ||
      billow_builtin_parameter_count(next) != billow_builtin_parameter_count(form))
    return NULL;
  billow_parameter parameter;
  for (size_t i = 0; !billow_builtin_parameter(target, form, context, NULL, i, &parameter, NULL);
       i++)
    if (parameter.kind == BILLOW_TYPE_FLAG || parameter.kind == BILLOW_TEXT)
      return NULL;
  return next;
}

static LLVMValueRef call_function(const Maker *maker, const billow_builtin *form, Example example,
                                  const billow_operand *operands) {
  LLVMValueRef arguments[BILLOW_MAX_OPERANDS];
  unsigned count = 0;
  for (size_t i = 0; i < example.count; i++) {
    billow_parameter parameter;
    (void)billow_builtin_parameter(maker->target, form, maker->export->context, NULL, i, &parameter,
                                   NULL);
    LLVMValueRef value = operands[i].value;
    if (parameter.kind != BILLOW_VALUE && LLVMIsAConstantInt(value))
      example.operands[i] = operands[i];
    else
      arguments[count++] =
          parameter.kind == BILLOW_IMMEDIATE
              ? LLVMBuildIntCast2(maker->builder, value, parameter.type,
                                  !(operands[i].flags & BILLOW_UNSIGNED), "")
              : LLVMBuildBitCast(maker->builder, value, LLVMTypeOf(example.operands[i].value), "");
  }
  LLVMValueRef function = function_for(maker->export, maker->target, form, example, maker->error);
  return function ? LLVMBuildCall2(maker->builder, LLVMGlobalGetValueType(function), function,
                                   arguments, count, "")
                  : NULL;
}

/* A builtin for any type is short, and goes where it is called. */
static LLVMValueRef keep_call(void *data, const billow_builtin *form,
                              const billow_operand *operands) {
  Maker *maker = data;
  Example example;
  LLVMValueRef value = NULL;
  const BareCall call = {
      maker->target, form, maker->builder, operands, BILLOW_PORTABLE, .takes_late_numbers = true};
  if (maker->has_failed)
    return NULL;
  if (open_example(maker->target, form, maker->export->context, &example))
    maker->has_failed = !(value = call_function(maker, form, example, operands));
  else
    maker->has_failed = emit_bare(&call, &value, maker->error) != BILLOW_OK;
  return value && LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMVoidTypeKind ? value : NULL;
}

/* Makes it plain. Returns what it then still needs of a host, in words, or NULL. */
static const char *unmet_need(LLVMValueRef function, bool is_for_c) {
  LLVMValueRef left = make_function_plain(function, is_for_c);
  if (left)
    return name_of_value(LLVMGetCalledValue(left));
  g_autoptr(GPtrArray) steps = instructions_of(function);
  for (unsigned i = 0; i < steps->len; i++) {
    LLVMValueRef step = steps->pdata[i];
    LLVMValueRef callee = LLVMIsACallInst(step) ? LLVMGetCalledValue(step) : NULL;
    const bool is_external = callee && LLVMIsDeclaration(callee) && !LLVMGetIntrinsicID(callee);
    if (is_external && g_str_has_prefix(name_of_value(callee), "billow."))
      return "the host's floating-point modes";
    if (is_for_c && (is_external || LLVMIsAtomic(step)))
      return is_external ? text_of("the function %s", name_of_value(callee))
                         : "an atomic operation or a fence, which C99 lacks";
  }
  return NULL;
}

/* Targets differ on how vectors are aligned, and a caller may have followed another. */
static void forget_alignments(Maker *maker) {
  billow_parameter parameter;
  for (size_t i = 0; !billow_builtin_parameter(maker->target, maker->form, maker->export->context,
                                               NULL, i, &parameter, NULL);
       i++)
    if (parameter.kind == BILLOW_POINTER && parameter.type &&
        (is_vector_type(parameter.type) || is_aggregate_type(parameter.type)))
      maker->example.operands[i].alignment = 1;
}

static LLVMValueRef make_variant(void *data, const Example *fixed, billow_error *error) {
  Maker maker = *(const Maker *)data;
  maker.error = error;
  maker.builder = LLVMCreateBuilderInContext(maker.export->context);
  LLVMValueRef function = start_example(maker.target, maker.form, &maker.example,
                                        maker.export->module, maker.builder, error);
  for (size_t i = 0; fixed && i < fixed->count; i++)
    maker.example.operands[i] =
        fixed->operands[i].value ? fixed->operands[i] : maker.example.operands[i];
  forget_alignments(&maker);
  if (fixed && next_by_range(maker.target, maker.form, maker.export->context))
    maker.form = billow_builtin_choose(maker.target, maker.form, maker.example.operands,
                                       maker.example.count, NULL);
  const BareCall call = {maker.target,    maker.form, maker.builder, maker.example.operands,
                         BILLOW_PORTABLE, true,       keep_call,     &maker};
  LLVMValueRef value = NULL;
  billow_error own;
  billow_status status = function ? emit_bare(&call, &value, &own) : BILLOW_CANNOT_LOWER;
  if (function && status != BILLOW_OK && !maker.has_failed)
    *error = own;
  if (status == BILLOW_OK && !maker.has_failed) {
    (void)(value ? LLVMBuildRet(maker.builder, value) : LLVMBuildRetVoid(maker.builder));
    const char *need = unmet_need(function, maker.export->is_for_c);
    maker.has_failed = need != NULL;
    (void)g_snprintf(error->message, sizeof error->message, "it needs %s", need ? need : "");
  }
  LLVMDisposeBuilder(maker.builder);
  if (function && (status != BILLOW_OK || maker.has_failed))
    LLVMDeleteFunction(g_steal_pointer(&function));
  return function;
}

static const char *short_name(const billow_builtin *form, const Example *example) {
  const char *name = intrinsic_of(form) ? intrinsic_of(form) : billow_builtin_name(form);
  name += g_str_has_prefix(name, "__builtin_") ? strlen("__builtin_") : strspn(name, "_");
  name = text_of("billow_%s", name);
  for (size_t i = 0; i < example->count; i++)
    if (LLVMIsAConstantInt(example->operands[i].value))
      name = text_of("%s_%llu", name, LLVMConstIntGetZExtValue(example->operands[i].value));
  return name;
}

static void give_name(LLVMValueRef function, const char *wanted) {
  g_autofree char *stem = g_strdelimit(g_strdup(wanted), ".", '_');
  const char *name = stem;
  for (unsigned number = 2; LLVMGetNamedFunction(LLVMGetGlobalParent(function), name); number++)
    name = text_of("%s_form%u", stem, number);
  LLVMSetValueName2(function, name, strlen(name));
  LLVMSetLinkage(function, LLVMInternalLinkage);
}

/* An immediate that the body only converts can be a parameter as it is. */
LLVMValueRef function_for(Export *export, const billow_target *target, const billow_builtin *form,
                          Example example, billow_error *error) {
  const char *key = text_of("%p %s", (const void *)form, short_name(form, &example));
  LLVMValueRef function = g_hash_table_lookup(export->functions, key);
  if (function)
    return function;
  Maker maker = {export, target, form, example, .error = error};
  const bool may_be_late = billow_builtin_prototype(form) ||
                           (billow_builtin_portability(form) != BILLOW_PARTLY_PORTABLE &&
                            !next_by_range(target, form, export->context));
  function = may_be_late ? make_variant(&maker, NULL, error) : NULL;
  if (!function && !billow_builtin_prototype(form))
    function = merge_variants(export, target, form, &example, make_variant, &maker, error);
  if (function) {
    give_name(function, short_name(form, &example));
    g_hash_table_insert(export->functions, (gpointer)key, function);
  }
  return function;
}

LLVMValueRef lane_function(Export *export, LLVMValueRef call) {
  size_t length;
  const unsigned id = LLVMGetIntrinsicID(LLVMGetCalledValue(call));
  LLVMTypeRef lane = element_type(LLVMTypeOf(call));
  const char *name = text_of("billow_%s_%c%u", LLVMIntrinsicGetName(id, &length) + strlen("llvm."),
                             has_float_lanes(lane) ? 'f' : 'i', element_bits(lane));
  LLVMValueRef function = g_hash_table_lookup(export->functions, name);
  if (function)
    return function;
  LLVMValueRef callee = LLVMGetIntrinsicDeclaration(export->module, id, &lane, 1);
  LLVMTypeRef types[] = {lane, lane, lane};
  LLVMValueRef operands[G_N_ELEMENTS(types)];
  unsigned count = 0;
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
    count += LLVMTypeOf(LLVMGetOperand(call, i)) == LLVMTypeOf(call);
  function = LLVMAddFunction(export->module, "", LLVMFunctionType(lane, types, count, false));
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    operands[i] =
        i < count ? LLVMGetParam(function, i) : LLVMConstNull(LLVMTypeOf(LLVMGetOperand(call, i)));
    if (i < count)
      LLVMSetValueName2(operands[i], &"abc"[i], 1);
  }
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(export->context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(export->context, function, ""));
  LLVMBuildRet(builder, LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, operands,
                                       LLVMGetNumArgOperands(call), ""));
  LLVMDisposeBuilder(builder);
  (void)make_function_plain(function, false);
  give_name(function, name);
  g_hash_table_insert(export->functions, (gpointer)name, function);
  return function;
}

/* Functions that hold one call of a form. */
#include "lower/traits.h"
#include "tool/explain.h"

#include <llvm-c/Core.h>

typedef struct {
  Example example;
  int score;
} Best;

/* Zero immediates often make the whole call vanish, and 32 bits is the type that people expect. */
static int score_of(const billow_operand *operand) {
  if (LLVMIsAConstantInt(operand->value))
    return !LLVMIsNull(operand->value);
  LLVMTypeRef type = operand->pointee ? operand->pointee : LLVMTypeOf(operand->value);
  return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) == 32;
}

static Example example_of(const billow_operand *operands, size_t count) {
  Example example = {.count = count};
  for (size_t i = 0; i < count; i++)
    example.operands[i] = operands[i];
  return example;
}

static void consider(void *data, const billow_operand *operands, size_t count) {
  Best *best = data;
  int score = 1;
  for (size_t i = 0; i < count; i++)
    score += score_of(&operands[i]);
  if (score > best->score)
    *best = (Best){example_of(operands, count), score};
}

Example typical_example(const billow_target *target, const billow_builtin *form,
                        LLVMContextRef context) {
  Best best = {0};
  (void)billow_builtin_examples(target, form, context, consider, &best, NULL);
  return best.example;
}

LLVMValueRef start_example(const billow_target *target, const billow_builtin *form,
                           Example *example, LLVMModuleRef module, LLVMBuilderRef builder,
                           billow_error *error) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  billow_parameter result;
  if (billow_builtin_result(target, form, context, NULL, &result, error) ||
      (!result.type &&
       billow_builtin_result(target, form, context, example->operands, &result, error)))
    return NULL;
  LLVMTypeRef types[BILLOW_MAX_OPERANDS];
  unsigned count = 0;
  for (size_t i = 0; i < example->count; i++)
    if (LLVMIsPoison(example->operands[i].value))
      types[count++] = LLVMTypeOf(example->operands[i].value);
  LLVMValueRef function =
      LLVMAddFunction(module, EXAMPLE, LLVMFunctionType(result.type, types, count, false));
  if (has_trait(form, TRAIT_STREAMING))
    LLVMAddTargetDependentFunctionAttr(function, STREAMING_ATTRIBUTE, "");
  LLVMValueRef next = LLVMGetFirstParam(function);
  for (size_t i = 0; i < example->count; i++) {
    billow_parameter parameter;
    if (!LLVMIsPoison(example->operands[i].value) ||
        billow_builtin_parameter(target, form, context, NULL, i, &parameter, NULL))
      continue;
    LLVMSetValueName2(next, parameter.name, strlen(parameter.name));
    example->operands[i].value = next;
    next = LLVMGetNextParam(next);
  }
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
  return function;
}

static billow_status emit_intrinsic(const BareCall *call, size_t count, LLVMValueRef *value,
                                    billow_error *error) {
  if (call->flags || is_older_intrinsic(call->form))
    return emit_bare(call, value, error);
  LLVMTypeRef result = LLVMGetReturnType(
      LLVMGlobalGetValueType(LLVMGetBasicBlockParent(LLVMGetInsertBlock(call->builder))));
  LLVMValueRef operands[BILLOW_MAX_OPERANDS];
  for (size_t i = 0; i < count; i++)
    operands[i] = call->operands[i].value;
  LLVMValueRef site = billow_call_intrinsic(call->builder, intrinsic_of(call->form), result,
                                            operands, count, error);
  *value = LLVMGetTypeKind(result) == LLVMVoidTypeKind ? NULL : site;
  return site ? BILLOW_OK : BILLOW_CANNOT_LOWER;
}

LLVMValueRef emit_example(const billow_target *target, const billow_builtin *form, Example example,
                          unsigned flags, LLVMModuleRef module, billow_error *error) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMValueRef function = start_example(target, form, &example, module, builder, error);
  LLVMValueRef value = NULL;
  const BareCall call = {.target = target,
                         .form = form,
                         .builder = builder,
                         .operands = example.operands,
                         .flags = flags};
  const bool is_emitted =
      function &&
      (intrinsic_of(form) ? emit_intrinsic(&call, example.count, &value, error)
                          : billow_builtin_emit(target, form, builder, example.operands,
                                                example.count, flags, &value, error)) == BILLOW_OK;
  if (is_emitted) {
    (void)(value ? LLVMBuildRet(builder, value) : LLVMBuildRetVoid(builder));
    LLVMAddAttributeAtIndex(
        function, LLVMAttributeFunctionIndex,
        LLVMCreateEnumAttribute(
            context, LLVMGetEnumAttributeKindForName("nounwind", strlen("nounwind")), 0));
  }
  LLVMDisposeBuilder(builder);
  return is_emitted ? function : NULL;
}

typedef struct {
  BareCall call;
  GArray *called;
} Listener;

static LLVMValueRef note_call(void *data, const billow_builtin *form,
                              const billow_operand *operands) {
  const Listener *listener = data;
  const Called called = {form, example_of(operands, billow_builtin_parameter_count(form))};
  g_array_append_val(listener->called, called);
  billow_parameter result = {0};
  (void)billow_builtin_result(listener->call.target, form,
                              LLVMGetBuilderContext(listener->call.builder), operands, &result,
                              NULL);
  return result.type && LLVMTypeIsSized(result.type)
             ? LLVMBuildFreeze(listener->call.builder, LLVMGetPoison(result.type), "")
             : NULL;
}

GArray *called_builtins(const billow_target *target, const billow_builtin *form, Example example,
                        LLVMContextRef context) {
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext(EXAMPLE, context);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  Listener listener = {{.target = target,
                        .form = form,
                        .builder = builder,
                        .operands = example.operands,
                        .keep = note_call,
                        .data = &listener},
                       g_array_new(false, false, sizeof(Called))};
  LLVMValueRef value;
  if (start_example(target, form, &example, module, builder, NULL))
    (void)emit_bare(&listener.call, &value, NULL);
  for (unsigned n = 0; n < listener.called->len; n++) {
    Example *operands = &g_array_index(listener.called, Called, n).example;
    for (size_t i = 0; i < operands->count; i++)
      operands->operands[i].value = LLVMIsAConstantInt(operands->operands[i].value);
  }
  LLVMDisposeBuilder(builder);
  LLVMDisposeModule(module);
  return listener.called;
}

/* Explains a builtin, by emitting an example of each of its forms. */
#include "tool/explain.h"

#include <llvm-c/Core.h>

typedef struct {
  billow_operand operands[BILLOW_MAX_OPERANDS];
  size_t count;
  int score;
} Example;

/* Zero immediates often make the whole call vanish, and 32 bits is the type that people expect. */
static int score_of(const billow_operand *operand) {
  if (LLVMIsAConstantInt(operand->value))
    return !LLVMIsNull(operand->value);
  LLVMTypeRef type = operand->pointee ? operand->pointee : LLVMTypeOf(operand->value);
  return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) == 32;
}

static void consider(void *data, const billow_operand *operands, size_t count) {
  Example *best = data;
  int score = 1;
  for (size_t i = 0; i < count; i++)
    score += score_of(&operands[i]);
  if (score <= best->score)
    return;
  *best = (Example){.count = count, .score = score};
  for (size_t i = 0; i < count; i++)
    best->operands[i] = operands[i];
}

/* A function whose parameters are the run-time operands; or NULL. */
static LLVMValueRef emit_example(const billow_target *target, const billow_builtin *form,
                                 Example example, unsigned flags, LLVMModuleRef module,
                                 billow_error *error) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  billow_parameter result;
  if (billow_builtin_result(target, form, context, example.operands, &result, error))
    return NULL;
  LLVMTypeRef types[BILLOW_MAX_OPERANDS];
  unsigned count = 0;
  for (size_t i = 0; i < example.count; i++)
    if (LLVMIsPoison(example.operands[i].value))
      types[count++] = LLVMTypeOf(example.operands[i].value);
  LLVMValueRef function =
      LLVMAddFunction(module, EXAMPLE, LLVMFunctionType(result.type, types, count, false));
  static const char nounwind[] = "nounwind";
  LLVMAddAttributeAtIndex(
      function, LLVMAttributeFunctionIndex,
      LLVMCreateEnumAttribute(context, LLVMGetEnumAttributeKindForName(nounwind, strlen(nounwind)),
                              0));
  LLVMValueRef next = LLVMGetFirstParam(function);
  for (size_t i = 0; i < example.count; i++) {
    billow_parameter parameter;
    if (!LLVMIsPoison(example.operands[i].value) ||
        billow_builtin_parameter(target, form, context, NULL, i, &parameter, NULL))
      continue;
    LLVMSetValueName2(next, parameter.name, strlen(parameter.name));
    example.operands[i].value = next;
    next = LLVMGetNextParam(next);
  }
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
  LLVMValueRef value = NULL;
  const billow_status status = billow_builtin_emit(target, form, builder, example.operands,
                                                   example.count, flags, &value, error);
  (void)(value ? LLVMBuildRet(builder, value) : LLVMBuildRetVoid(builder));
  LLVMDisposeBuilder(builder);
  return status == BILLOW_OK ? function : NULL;
}

static json_t *list_example(const billow_target *target, const billow_builtin *form,
                            const Example *example, unsigned flags, Machine machine,
                            LLVMContextRef context) {
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext(EXAMPLE, context);
  prepare_module(module, machine);
  billow_error error;
  LLVMValueRef function = emit_example(target, form, *example, flags, module, &error);
  json_t *listing =
      function ? make_listing(function, machine) : json_pack("{ss}", "error", error.message);
  LLVMDisposeModule(module);
  return listing;
}

/* The machine, with what the form needs. */
static billow_target *open_capable(const Question *question, const Showcase *showcase,
                                   const billow_builtin *form, Machine *machine) {
  const char *needed = billow_builtin_features(form);
  g_autoptr(billow_target) plain = billow_target_open(machine->triple, machine->cpu, NULL, NULL);
  const char *better = showcase->picks_processor && !question->chosen.cpu
                           ? billow_target_suggest(plain, needed)
                           : NULL;
  machine->cpu = better ? better : machine->cpu;
  g_autoptr(json_t) needs = json_pack("[ss*]", needed, showcase->feature);
  g_autoptr(json_t) features = least_features(machine->triple, needs);
  billow_target *target = open_with(machine->triple, machine->cpu, features, NULL);
  machine->features = target ? billow_target_features(target) : "";
  return target;
}

static json_t *explain_form(const Question *question, const Showcase *showcase,
                            const billow_builtin *form, LLVMContextRef context) {
  Machine machine = native_machine(question, showcase);
  g_autoptr(billow_target) target = open_capable(question, showcase, form, &machine);
  Example example = {0};
  (void)billow_builtin_examples(target, form, context, consider, &example, NULL);
  json_t *builtin = describe_form(target, form, context);
  json_t *report = json_pack("{ss ss ss ss s[o] so}", "kind", "builtin", "architecture",
                             showcase->architecture, "signature", text_at(builtin, "signature"),
                             "features", billow_builtin_features(form), "builtins", builtin,
                             "native", list_example(target, form, &example, 0, machine, context));
  json_object_set_new(report, "portable",
                      list_example(target, form, &example, BILLOW_PORTABLE,
                                   portable_machine(question, showcase), context));
  return report;
}

void explain_builtin(const Question *question, const Showcase *showcase, json_t *forms) {
  g_autoptr(billow_target) target = billow_target_open(showcase->triple, NULL, NULL, NULL);
  LLVMContextRef context = LLVMContextCreate();
  for (const billow_builtin *form = billow_builtin_find(target, question->name);
       form && g_str_equal(billow_builtin_name(form), question->name);
       form = billow_builtin_next(target, form))
    json_array_append_new(forms, explain_form(question, showcase, form, context));
  LLVMContextDispose(context);
}

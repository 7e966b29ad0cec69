/* The IR of an example, and the instructions that it compiles to. */
#include "backend/backend.h"
#include "tool/explain.h"

#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>

Machine portable_machine(const Question *question, const Showcase *showcase) {
  return question->chosen.triple ? question->chosen
                                 : (Machine){showcase->triple, showcase->cpu, ""};
}

Machine native_machine(const Question *question, const Showcase *showcase) {
  if (!question->architecture || !g_str_equal(question->architecture, showcase->architecture))
    return (Machine){showcase->triple, showcase->cpu, ""};
  return (Machine){question->chosen.triple,
                   question->chosen.cpu ? question->chosen.cpu : showcase->cpu, ""};
}

/* NULL if LLVM has no back end for it. */
static LLVMTargetMachineRef open_machine(Machine machine) {
  register_back_ends();
  char *triple = LLVMNormalizeTargetTriple(machine.triple);
  LLVMTargetRef target;
  LLVMTargetMachineRef result =
      LLVMGetTargetFromTriple(triple, &target, NULL)
          ? NULL
          : LLVMCreateTargetMachine(target, triple, machine.cpu ? machine.cpu : "",
                                    machine.features, LLVMCodeGenLevelDefault, LLVMRelocStatic,
                                    LLVMCodeModelDefault);
  LLVMDisposeMessage(triple);
  return result;
}

void prepare_module(LLVMModuleRef module, Machine machine) {
  LLVMTargetMachineRef opened = open_machine((Machine){machine.triple, NULL, ""});
  if (!opened)
    return;
  char *triple = LLVMGetTargetMachineTriple(opened);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(opened);
  LLVMSetTarget(module, triple);
  LLVMSetModuleDataLayout(module, layout);
  LLVMDisposeTargetData(layout);
  LLVMDisposeMessage(triple);
  LLVMDisposeTargetMachine(opened);
}

static void run_passes(LLVMModuleRef module, const char *passes, LLVMTargetMachineRef machine) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMConsumeError(LLVMRunPasses(module, passes, machine, options));
  LLVMDisposePassBuilderOptions(options);
}

void optimize_example(LLVMModuleRef module) {
  run_passes(module,
             "always-inline,function(sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg),"
             "globaldce",
             NULL);
}

static json_t *lines_matching(const char *text, const char *pattern) {
  json_t *lines = json_array();
  g_auto(GStrv) found = first_groups(pattern, text);
  for (char **line = found; *line; line++)
    json_array_append_new(lines, text_json(g_strdelimit(*line, "\t", ' ')));
  return lines;
}

typedef struct {
  LLVMValueRef function;
  Machine machine;
} Compilation;

static void isolate(LLVMValueRef function) {
  static const char *const keys[] = {"target-cpu", "target-features", "tune-cpu", "frame-pointer"};
  for (LLVMValueRef other = LLVMGetFirstFunction(LLVMGetGlobalParent(function)); other;
       other = LLVMGetNextFunction(other)) {
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
      LLVMRemoveStringAttributeAtIndex(other, LLVMAttributeFunctionIndex, keys[i],
                                       (unsigned)strlen(keys[i]));
    if (other != function && !LLVMIsDeclaration(other))
      LLVMSetLinkage(other, LLVMInternalLinkage);
  }
}

/* It runs apart, since a back end that cannot select something ends the process. */
static json_t *compile_example(const void *data) {
  const Compilation *compilation = data;
  if (!freopen("/dev/null", "w", stderr))
    return NULL;
  LLVMModuleRef module = LLVMGetGlobalParent(compilation->function);
  LLVMTargetMachineRef machine = open_machine(compilation->machine);
  if (!machine)
    return NULL;
  isolate(compilation->function);
  prepare_module(module, compilation->machine);
  run_passes(module, "default<O2>", machine);
  LLVMMemoryBufferRef buffer;
  char *error;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMAssemblyFile, &error, &buffer))
    return NULL;
  const char *text = g_strndup(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
  /* What is indented and is no directive, comment or return. */
  return lines_matching(
      text,
      "^\\t(?!ret[lq]?;?$|bx\\tlr|blr$|br\\t%r14|s_set_?pc|end_function)([A-Za-z@%].*?)\\s*$");
}

json_t *make_listing(LLVMValueRef function, Machine machine) {
  char *text = LLVMPrintValueToString(function);
  /* Hints for the optimiser would only hide the point. */
  g_autoptr(GRegex) hints = g_regex_new(
      " #\\d+|, !\\w+ !\\d+|\\b(dso_local|noundef|local_unnamed_addr) ", G_REGEX_RAW, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal(hints, text, -1, 0, "", 0, NULL);
  LLVMDisposeMessage(text);
  json_t *instructions = run_apart(compile_example, &(Compilation){function, machine});
  return json_pack("{ss ss? so so?}", "target", machine.triple, "cpu", machine.cpu, "ir",
                   lines_matching(plain, "^([^;\\n].*?)\\s*(?:; preds.*)?$"), "instructions",
                   instructions);
}

/* Runs LLVM's optimiser and code generator. */
#include "driver/driver.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>

static void report_llvm(Unit *unit, const char *what, char *message) {
  g_autofree char *text = g_strconcat(what, g_strchomp(message), NULL);
  ast_error(unit, 0, text);
}

/* Code generation claims success even after one of these, such as bad inline assembly. */
static void handle_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *unit) {
  const LLVMDiagnosticSeverity severity = LLVMGetDiagInfoSeverity(diagnostic);
  if (severity != LLVMDSError && severity != LLVMDSWarning)
    return;
  char *message = LLVMGetDiagInfoDescription(diagnostic);
  if (severity == LLVMDSError)
    report_llvm(unit, "", message);
  else
    ast_warning(unit, g_strchomp(message));
  LLVMDisposeMessage(message);
}

static bool verify(Unit *unit, LLVMModuleRef module) {
  if (!g_getenv("BILLOW_VERIFY"))
    return true;
  char *message;
  const bool is_valid = !LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
  if (!is_valid)
    report_llvm(unit, "billow made invalid IR, which is a bug: ", message);
  LLVMDisposeMessage(message);
  return is_valid;
}

static LLVMCodeModel code_model(const char *name) {
  static const char *const names[] = {[LLVMCodeModelTiny] = "tiny",
                                      [LLVMCodeModelSmall] = "small",
                                      [LLVMCodeModelKernel] = "kernel",
                                      [LLVMCodeModelMedium] = "medium",
                                      [LLVMCodeModelLarge] = "large"};
  for (LLVMCodeModel model = LLVMCodeModelTiny; model <= LLVMCodeModelLarge; model++)
    if (g_str_equal(name, names[model]))
      return model;
  return LLVMCodeModelDefault;
}

void register_back_ends(void) {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
  LLVMInitializeAllAsmParsers();
}

/* LLVM's targets and options belong to the process. Every unit has the same settings. */
static gpointer initialize_llvm(gpointer settings) {
  register_back_ends();
  /* LLVM-C cannot mark a unit as wanting no .debug_names, which gdb does not read. */
  if (((const Settings *)settings)->debug_level != DEBUG_NONE)
    LLVMParseCommandLineOptions(2, (const char *const[]){"billow-cc", "-accel-tables=Disable"}, "");
  return NULL;
}

/* NULL if this LLVM has no back end for the triple. */
static LLVMTargetRef find_target(const Settings *settings) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, initialize_llvm, (gpointer)settings);
  LLVMTargetRef target;
  return LLVMGetTargetFromTriple(settings->triple, &target, NULL) ? NULL : target;
}

bool needs_assembler(const Settings *settings) {
  LLVMTargetRef target = find_target(settings);
  return target && !LLVMTargetHasAsmBackend(target);
}

static LLVMTargetMachineRef create_machine(LLVMTargetRef target, const Settings *settings) {
  LLVMTargetMachineOptionsRef options = LLVMCreateTargetMachineOptions();
  LLVMTargetMachineOptionsSetCPU(options, settings->processor.cpu);
  LLVMTargetMachineOptionsSetFeatures(options, settings->processor.features);
  LLVMTargetMachineOptionsSetABI(options, settings->backend_abi);
  LLVMTargetMachineOptionsSetCodeModel(options, code_model(settings->code_model));
  LLVMTargetMachineOptionsSetCodeGenOptLevel(options, (LLVMCodeGenOptLevel)settings->speed_level);
  LLVMTargetMachineOptionsSetRelocMode(options,
                                       settings->pic_level ? LLVMRelocPIC : LLVMRelocStatic);
  LLVMTargetMachineRef machine =
      LLVMCreateTargetMachineWithOptions(target, settings->triple, options);
  LLVMDisposeTargetMachineOptions(options);
  LLVMSetTargetMachineAsmVerbosity(machine, true);
  return machine;
}

static bool optimize(Unit *unit, LLVMModuleRef module, LLVMTargetMachineRef machine) {
  const Settings *settings = ast_settings(unit);
  g_autofree char *pipeline =
      g_strdup_printf("default<O%c>", settings->size_level ? "sz"[settings->size_level - 1]
                                                           : '0' + (int)settings->speed_level);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopVectorization(options, settings->vectorize_loops);
  LLVMPassBuilderOptionsSetSLPVectorization(options, settings->vectorize_straight_code);
  LLVMPassBuilderOptionsSetLoopUnrolling(options, settings->unroll_loops);
  LLVMPassBuilderOptionsSetLoopInterleaving(options, settings->unroll_loops);
  LLVMErrorRef error = LLVMRunPasses(module, pipeline, machine, options);
  LLVMDisposePassBuilderOptions(options);
  if (error) {
    char *message = LLVMGetErrorMessage(error);
    report_llvm(unit, "", message);
    LLVMDisposeErrorMessage(message);
  }
  report_forbidden_calls(unit, module);
  return !ast_has_errors(unit);
}

static void dispose_buffer(gpointer buffer) {
  LLVMDisposeMemoryBuffer(buffer);
}

static void dispose_message(gpointer message) {
  LLVMDisposeMessage(message);
}

static GBytes *emit(Unit *unit, LLVMModuleRef module, LLVMTargetMachineRef machine, Format format) {
  char *text = NULL;
  LLVMMemoryBufferRef buffer = NULL;
  if (format == FORMAT_IR) {
    text = LLVMPrintModuleToString(module);
    return g_bytes_new_with_free_func(text, strlen(text), dispose_message, text);
  }
  if (format == FORMAT_BITCODE) {
    buffer = LLVMWriteBitcodeToMemoryBuffer(module);
  } else {
    if (!check_awaited_constants(unit, module))
      return NULL;
    assign_sections(module, ast_settings(unit));
    if (LLVMTargetMachineEmitToMemoryBuffer(
            machine, module, format == FORMAT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile, &text,
            &buffer))
      report_llvm(unit, "", text);
    LLVMDisposeMessage(text);
  }
  if (!ast_has_errors(unit))
    return g_bytes_new_with_free_func(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer),
                                      dispose_buffer, buffer);
  LLVMDisposeMemoryBuffer(buffer);
  return NULL;
}

GBytes *finish_module(Unit *unit, const Lowering *lowering, LLVMModuleRef module, Format format,
                      Stopwatch *watch) {
  LLVMContextSetDiagnosticHandler(LLVMGetModuleContext(module), handle_diagnostic, unit);
  const Settings *settings = ast_settings(unit);
  LLVMTargetRef target = find_target(settings);
  if (!target && format >= FORMAT_ASSEMBLY) {
    g_autofree char *message =
        g_strdup_printf("this LLVM has no back end for '%s'; use -emit-llvm", settings->triple);
    ast_error(unit, 0, message);
    return NULL;
  }
  LLVMTargetMachineRef machine = target ? create_machine(target, settings) : NULL;
  bool is_optimized = verify(unit, module) && optimize(unit, module, machine);
  if (is_optimized)
    keep_subnormals(module, settings, lowering);
  is_optimized = is_optimized && verify(unit, module);
  lap(watch, PHASE_OPTIMIZE);
  GBytes *result = is_optimized ? emit(unit, module, machine, format) : NULL;
  LLVMDisposeTargetMachine(machine);
  lap(watch, PHASE_EMIT);
  return result;
}

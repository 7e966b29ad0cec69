/* Runs LLVM's optimiser and code generator. */
#include "backend/backend.h"
#include "backend/machine.h"
#include "lower/exact/bfloats.h"
#include "lower/insights.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/Support.h>

static void report_llvm(Unit *unit, const char *what, char *message) {
  g_autofree char *text = g_strconcat(what, g_strchomp(message), NULL);
  ast_error(unit, 0, text);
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

static void dispose_buffer(gpointer buffer) {
  LLVMDisposeMemoryBuffer(buffer);
}

static void dispose_message(gpointer message) {
  LLVMDisposeMessage(message);
}

static GBytes *emit(Unit *unit, LLVMModuleRef module, LLVMTargetMachineRef machine, Format format) {
  LLVMMemoryBufferRef buffer = NULL;
  if (format == FORMAT_IR) {
    char *text = LLVMPrintModuleToString(module);
    return g_bytes_new_with_free_func(text, strlen(text), dispose_message, text);
  }
  if (format == FORMAT_BITCODE) {
    buffer = LLVMWriteBitcodeToMemoryBuffer(module);
  } else {
    buffer = generate_code(module, machine, format == FORMAT_OBJECT);
    if (!buffer)
      report_llvm(unit, "", "it cannot write that kind of file for this target");
  }
  if (!ast_has_errors(unit))
    return g_bytes_new_with_free_func(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer),
                                      dispose_buffer, buffer);
  LLVMDisposeMemoryBuffer(buffer);
  return NULL;
}

/* Variable arguments and arrays of variable length are C's own, and IR has no other way to say
 * them. */
static void report_leftover(void *unit, LLVMValueRef call, const billow_error *error) {
  size_t length;
  const char *name =
      LLVMGetValueName2(LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)), &length);
  const Decl *function = ast_find_global(unit, name);
  g_autofree char *message = g_strdup_printf("in '%s', %s", name, error->message);
  if (strstr(error->message, "'llvm.va_") || strstr(error->message, "'llvm.stack"))
    ast_warning(unit, WARNING_BACK_END, function ? function->location : 0, message);
  else
    ast_error(unit, function ? function->location : 0, message);
}

static void finish_portable(Unit *unit, const Lowering *lowering, LLVMModuleRef module,
                            Format format) {
  if (lowering->guest)
    billow_module_keep_exact(module);
  else if (lowering->is_portable)
    keep_bfloats_exact(module);
  if (lowering->is_portable && format < FORMAT_ASSEMBLY)
    shed_processors(module);
  if (lowering->final_level)
    make_module_plain(module, lowering->final_level, report_leftover, unit);
}

GBytes *finish_module(Unit *unit, const Lowering *lowering, LLVMModuleRef module, Format format,
                      Stopwatch *watch) {
  watch_back_end(LLVMGetModuleContext(module), unit);
  const Settings *settings = ast_settings(unit);
  LLVMTargetRef target = find_target(settings);
  if (!target && format >= FORMAT_ASSEMBLY) {
    g_autofree char *message =
        g_strdup_printf("this LLVM has no back end for '%s'; use -emit-llvm", settings->triple);
    ast_error(unit, 0, message);
    return NULL;
  }
  LLVMTargetMachineRef machine = target ? create_machine(target, settings) : NULL;
  bool is_optimized = verify(unit, module);
  if (is_optimized)
    run_optimizer(module, machine, settings);
  if (!ast_has_errors(unit))
    finish_portable(unit, lowering, module, format);
  is_optimized = !ast_has_errors(unit) && verify(unit, module);
  lap(watch, PHASE_OPTIMIZE);
  GBytes *result = is_optimized ? emit(unit, module, machine, format) : NULL;
  LLVMDisposeTargetMachine(machine);
  lap(watch, PHASE_EMIT);
  return result;
}

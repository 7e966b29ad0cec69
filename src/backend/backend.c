/* Runs LLVM's optimiser and code generator. */
#include "backend/backend.h"
#include "backend/machine.h"
#include "lower/exact/finishing.h"
#include "lower/insights.h"
#include "lower/tuning/tuning.h"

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
  if (((const Settings *)settings)->debug_level >= DEBUG_LINES)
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
  return target && !LLVMTargetHasAsmBackend(target) && settings->lto == LTO_NONE;
}

static void dispose_buffer(gpointer buffer) {
  LLVMDisposeMemoryBuffer(buffer);
}

static void dispose_message(gpointer message) {
  LLVMDisposeMessage(message);
}

static GBytes *as_bytes(LLVMMemoryBufferRef buffer) {
  return buffer ? g_bytes_new_with_free_func(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer),
                                             dispose_buffer, buffer)
                : NULL;
}

typedef struct {
  Unit *unit;
  LLVMModuleRef module;
  LLVMTargetMachineRef machine;
  Settings settings;
  Products *products;
} Finishing;

static bool is_left_to_linker(const Settings *settings) {
  return settings->lto != LTO_NONE && !settings->has_fat_objects;
}

static GBytes *emit_code(const Finishing *f, LLVMModuleRef module, bool is_object) {
  const bool splits = is_object && f->settings.split_debug_output;
  LLVMMemoryBufferRef debug = NULL;
  GBytes *code = as_bytes(generate_code(module, f->machine, is_object, splits ? &debug : NULL));
  if (!code)
    report_llvm(f->unit, "", (char[]){"it cannot write that kind of file for this target"});
  if (debug) {
    f->products->split_debug = as_bytes(debug);
    f->products->split_debug_path = f->settings.split_debug_output;
  }
  return code;
}

static GBytes *emit(const Finishing *f, Format format) {
  const bool is_for_linker = is_left_to_linker(&f->settings);
  if (format == FORMAT_IR || (format == FORMAT_ASSEMBLY && is_for_linker)) {
    char *text = LLVMPrintModuleToString(f->module);
    return g_bytes_new_with_free_func(text, strlen(text), dispose_message, text);
  }
  if (is_for_linker)
    return as_bytes(write_for_linker(f->module, f->machine, &f->settings));
  if (format == FORMAT_BITCODE)
    return as_bytes(LLVMWriteBitcodeToMemoryBuffer(f->module));
  if (format == FORMAT_OBJECT && f->products->keeps_stages) {
    LLVMModuleRef copy = LLVMCloneModule(f->module);
    f->products->assembly = emit_code(f, copy, false);
    LLVMDisposeModule(copy);
  }
  return ast_has_errors(f->unit) ? NULL : emit_code(f, f->module, format == FORMAT_OBJECT);
}

static void add_flag(LLVMModuleRef module, const char *name, bool value) {
  LLVMTypeRef type = LLVMInt32TypeInContext(LLVMGetModuleContext(module));
  LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorError, name, strlen(name),
                    LLVMValueAsMetadata(LLVMConstInt(type, value, false)));
}

/* The linker's optimiser could undo what keeps portable code exact, so a module that needs that
 * becomes an ordinary object. */
static void choose_lto(Finishing *f, const Lowering *lowering) {
  Settings *settings = &f->settings;
  if (settings->lto != LTO_NONE && (lowering->guest || lowering->is_portable) &&
      has_use_for_remedies(f->module))
    settings->lto = LTO_NONE;
  if (settings->lto == LTO_FULL)
    add_flag(f->module, "ThinLTO", false);
  if (settings->lto != LTO_NONE)
    add_flag(f->module, "EnableSplitLTOUnit",
             settings->lto == LTO_FULL || settings->splits_lto_unit);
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
  if (lowering->guest && !lowering->is_portable)
    fold_idioms(module);
  if (lowering->guest)
    billow_module_keep_exact(module);
  else if (lowering->is_portable)
    keep_bfloats_exact(module);
  if (lowering->is_portable && format < FORMAT_ASSEMBLY)
    shed_processors(module);
  if (lowering->final_level)
    make_module_plain(module, lowering->final_level, report_leftover, unit);
}

void finish_module(Unit *unit, const Lowering *lowering, LLVMModuleRef module, Format format,
                   Products *products, Stopwatch *watch) {
  watch_back_end(LLVMGetModuleContext(module), unit);
  const Settings *settings = ast_settings(unit);
  LLVMTargetRef target = find_target(settings);
  if (!target && format >= FORMAT_ASSEMBLY) {
    g_autofree char *message =
        g_strdup_printf("this LLVM has no back end for '%s'; use -emit-llvm", settings->triple);
    ast_error(unit, 0, message);
    return;
  }
  Finishing f = {unit, module, target ? create_machine(target, settings) : NULL, *settings,
                 products};
  if (lowering->guest)
    settle_forms(module);
  choose_lto(&f, lowering);
  if (products->keeps_stages)
    products->first_bitcode = as_bytes(LLVMWriteBitcodeToMemoryBuffer(module));
  if (verify(unit, module))
    run_optimizer(module, f.machine, &f.settings);
  if (!ast_has_errors(unit))
    finish_portable(unit, lowering, module, format);
  const bool is_optimized = !ast_has_errors(unit) && verify(unit, module);
  lap(watch, PHASE_OPTIMIZE);
  products->output = is_optimized ? emit(&f, format) : NULL;
  if (ast_has_errors(unit))
    clear_products(products);
  LLVMDisposeTargetMachine(f.machine);
  lap(watch, PHASE_EMIT);
}

void clear_products(Products *products) {
  g_clear_pointer(&products->output, g_bytes_unref);
  g_clear_pointer(&products->split_debug, g_bytes_unref);
  g_clear_pointer(&products->first_bitcode, g_bytes_unref);
  g_clear_pointer(&products->assembly, g_bytes_unref);
}

/* The two passes over a whole module: lowering builtins, and making intrinsics portable. */
#include "lower/assembly/assembly.h"
#include "lower/insights.h"
#include "lower/modes/modes.h"
#include "lower/passes/guests.h"
#include "lower/passes/named_calls.h"
#include "lower/plain/plain.h"
#include "lower/traits.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

typedef struct {
  const billow_target *target;
  LLVMModuleRef module;
  unsigned flags;
  billow_reporter *report;
  void *data;
  billow_status status;   /* of the first failure */
  LLVMBuilderRef builder; /* NULL while calls are only checked */
  billow_target *local;   /* of the function being walked, once it is needed */
  bool uses_modes;        /* a call that it replaces does */
} Pass;

typedef void CallVisitor(Pass *pass, LLVMValueRef call, LLVMValueRef callee);

static void note_failure(Pass *pass, LLVMValueRef where, const billow_error *error) {
  if (pass->status == BILLOW_OK)
    pass->status = error->status;
  if (pass->report)
    pass->report(pass->data, where, error);
}

static bool is_call(LLVMValueRef value) {
  return LLVMIsACallInst(value) || LLVMIsAInvokeInst(value);
}

/* A visitor may replace its call. If that splits the block, what follows stays in the block. */
static void visit_calls(Pass *pass, CallVisitor *visit) {
  for (LLVMValueRef function = LLVMGetFirstFunction(pass->module); function;
       function = LLVMGetNextFunction(function)) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef next = LLVMGetFirstInstruction(block); next;) {
        LLVMValueRef call = next;
        next = LLVMGetNextInstruction(call);
        if (is_call(call) && LLVMIsAFunction(LLVMGetCalledValue(call)))
          visit(pass, call, LLVMGetCalledValue(call));
      }
    billow_target_close(pass->local);
    pass->local = NULL;
  }
}

static void stand_before(const Pass *pass, LLVMValueRef call) {
  LLVMPositionBuilderBefore(pass->builder, call);
  LLVMSetCurrentDebugLocation2(pass->builder, LLVMInstructionGetDebugLoc(call));
}

static void replace_call(const Pass *pass, LLVMValueRef call, LLVMValueRef value) {
  if (value)
    LLVMReplaceAllUsesWith(call, value);
  /* LLVM-C cannot take an edge out of a phi, so an invoke that does nothing keeps both edges. */
  if (LLVMIsAInvokeInst(call)) {
    static const char name[] = "llvm.donothing";
    LLVMValueRef nothing = LLVMGetIntrinsicDeclaration(
        pass->module, LLVMLookupIntrinsicID(name, strlen(name)), NULL, 0);
    stand_before(pass, call);
    (void)LLVMBuildInvoke2(pass->builder, LLVMGlobalGetValueType(nothing), nothing, NULL, 0,
                           LLVMGetNormalDest(call), LLVMGetUnwindDest(call), "");
  }
  LLVMValueRef callee = LLVMGetCalledValue(call);
  LLVMInstructionEraseFromParent(call);
  if (!LLVMGetFirstUse(callee))
    LLVMDeleteFunction(callee);
}

static billow_status rewrite_calls(Pass *pass, CallVisitor *visit) {
  /* The mark comes first, since it keeps meanings from being folded. */
  if (pass->uses_modes)
    mark_modes(pass->module);
  pass->builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(pass->module));
  visit_calls(pass, visit);
  LLVMDisposeBuilder(pass->builder);
  const billow_status status =
      pass->uses_modes ? billow_module_follow_modes(pass->module, false, pass->report, pass->data)
                       : BILLOW_OK;
  return pass->status == BILLOW_OK ? status : pass->status;
}

/* ---- Builtins ---- */

static void lower_call(Pass *pass, LLVMValueRef call, LLVMValueRef callee) {
  const Entry *builtin = builtin_declared_by(pass->target, callee);
  if (!builtin)
    return;
  billow_error error = {0};
  /* Portable lowering needs no features, and the function may be for another architecture. */
  const bool is_portable = pass->flags & BILLOW_PORTABLE;
  pass->uses_modes |= is_portable && has_trait(builtin, TRAIT_USES_MODES);
  if (!pass->local && !is_portable)
    pass->local = target_of_function(pass->target, function_of(call), &error);
  const billow_target *target = is_portable ? pass->target : pass->local;
  if (pass->builder)
    stand_before(pass, call);
  LLVMValueRef value = NULL;
  if (!target ||
      !lower_named_call(target, builtin, call, pass->builder, pass->flags, &value, &error))
    note_failure(pass, call, &error);
  else if (pass->builder)
    replace_call(pass, call, value);
}

static bool is_only_called(LLVMValueRef function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
    if (!is_call(LLVMGetUser(use)) || LLVMGetCalledValue(LLVMGetUser(use)) != function)
      return false;
  return true;
}

static void check_declarations(Pass *pass) {
  for (LLVMValueRef function = LLVMGetFirstFunction(pass->module); function;
       function = LLVMGetNextFunction(function)) {
    size_t length;
    const char *name = LLVMGetValueName2(function, &length);
    const bool is_known = builtin_declared_by(pass->target, function);
    const bool sounds_like_one =
        LLVMIsDeclaration(function) && LLVMGetFirstUse(function) &&
        strncmp(symbol_of(function), "__builtin_", strlen("__builtin_")) == 0;
    billow_error error = {0};
    if (is_known && !is_only_called(function))
      refuse(&error, BILLOW_CANNOT_LOWER, -1, "'%s' is a builtin, and has no address", name);
    else if (!is_known && sounds_like_one)
      refuse(&error, BILLOW_UNKNOWN_BUILTIN, -1, "billow has no builtin '%.300s'", name);
    if (error.status != BILLOW_OK)
      note_failure(pass, function, &error);
  }
}

billow_status billow_module_lower(const billow_target *target, LLVMModuleRef module, unsigned flags,
                                  billow_reporter *report, void *data) {
  if (!target || !module)
    return target ? BILLOW_CANNOT_LOWER : BILLOW_UNKNOWN_TARGET;
  Pass pass = {.target = target, .module = module, .flags = flags, .report = report, .data = data};
  check_declarations(&pass);
  visit_calls(&pass, lower_call);
  return pass.status == BILLOW_OK ? rewrite_calls(&pass, lower_call) : pass.status;
}

/* ---- Intrinsics ---- */

typedef struct {
  const char *name;
  LLVMTypeRef signature;
  LLVMValueRef *result;
} Replacement;

static void perform_meaning(Evaluator *e, const billow_operand *operands, const void *data) {
  const Replacement *replacement = data;
  LLVMValueRef arguments[MAX_OPERANDS];
  for (unsigned i = 0; i < LLVMCountParamTypes(replacement->signature); i++)
    arguments[i] = operands[i].value;
  *replacement->result = emit_meaning(e, replacement->name, replacement->signature, arguments);
}

/* NULL unless the call reads or writes the modes. */
static const Entry *meaning_with_modes(LLVMValueRef call) {
  const Tables *tables = generated_tables;
  const Entry *meaning =
      first_named(tables, tables->meanings, tables->meaning_count, intrinsic_called_by(call));
  return has_trait(meaning, TRAIT_USES_MODES) ? meaning : NULL;
}

static void note_modes(Pass *pass, LLVMValueRef call, LLVMValueRef callee) {
  pass->uses_modes |= LLVMGetIntrinsicID(callee) && meaning_with_modes(call);
}

static bool can_honour(LLVMValueRef call, const char *name, billow_error *error) {
  const Entry *meaning = meaning_with_modes(call);
  if (!meaning)
    return true;
  LLVMValueRef written =
      parameters_of(meaning)->points_to_const ? stored_before(call, LLVMGetOperand(call, 0)) : NULL;
  return check_modes(NULL, function_of(call), name, written, error) == BILLOW_OK;
}

static void replace_intrinsic(Pass *pass, LLVMValueRef call, LLVMValueRef callee) {
  size_t length;
  const unsigned id = LLVMGetIntrinsicID(callee);
  /* One that this LLVM does not know has only its name. */
  const char *name = id ? LLVMIntrinsicGetName(id, &length) : LLVMGetValueName2(callee, &length);
  if (length < strlen("llvm.") || strncmp(name, "llvm.", strlen("llvm.")) != 0)
    return;
  const Tables *tables = generated_tables;
  const bool is_shared = id && id < tables->first_target_intrinsic;
  if (is_shared && !is_target_intrinsic(tables, name + strlen("llvm.")))
    return;
  LLVMValueRef value = NULL;
  const Replacement replacement = {name + strlen("llvm."), LLVMGetCalledFunctionType(call), &value};
  const unsigned count = LLVMGetNumArgOperands(call);
  billow_operand operands[MAX_OPERANDS];
  for (unsigned i = 0; i < count && i < MAX_OPERANDS; i++)
    operands[i] = (billow_operand){.value = LLVMGetOperand(call, i)};

  Evaluator evaluator = {0};
  start_evaluator(&evaluator, NULL, NULL, LLVMGetValueContext(call), BILLOW_PORTABLE);
  evaluator.top = pass->target ? pass->target->top : tables;
  evaluator.builder = pass->builder;
  evaluator.may_change_mode = pass->uses_modes;
  stand_before(pass, call);
  if (count > MAX_OPERANDS)
    refuse(&evaluator.error, BILLOW_NOT_PORTABLE, -1, "'%s' has no portable meaning", name);
  LLVMValueRef start = begin_exact(pass->builder);
  const bool is_emitted =
      count <= MAX_OPERANDS && can_honour(call, name, &evaluator.error) &&
      rehearse(&evaluator, function_of(call), operands, count, perform_meaning, &replacement) &&
      try_perform(&evaluator, perform_meaning, operands, &replacement);
  value = end_exact(NULL, pass->builder, start, is_emitted ? value : NULL);
  if (pass->uses_modes)
    bind_modes(NULL, pass->module);
  if (is_emitted)
    replace_call(pass, call, value);
  else
    note_failure(pass, call, &evaluator.error);
}

void port_call(LLVMValueRef call) {
  Pass pass = {.module = LLVMGetGlobalParent(function_of(call)),
               .builder = LLVMCreateBuilderInContext(LLVMGetValueContext(call))};
  replace_intrinsic(&pass, call, LLVMGetCalledValue(call));
  LLVMDisposeBuilder(pass.builder);
}

/* A target's own intrinsic has been reported already. */
static void note_leftover(void *pass, LLVMValueRef call, const billow_error *error) {
  if (LLVMGetIntrinsicID(LLVMGetCalledValue(call)) < generated_tables->first_target_intrinsic ||
      ((Pass *)pass)->uses_modes)
    note_failure(pass, call, error);
}

billow_status billow_module_port(const billow_target *definitions, LLVMModuleRef module,
                                 unsigned flags, billow_reporter *report, void *data) {
  Pass pass = {.target = definitions, .module = module, .report = report, .data = data};
  if (!module)
    return BILLOW_CANNOT_LOWER;
  make_module_exact(module, false);
  (void)lower_module_assembly(NULL, module, NULL, NULL);
  visit_calls(&pass, note_modes);
  pass.status = rewrite_calls(&pass, replace_intrinsic);
  shed_processors(module);
  if (has_level(flags, BILLOW_PLAIN))
    make_module_plain(module, flags, note_leftover, &pass);
  return report_ties(module, report, data) && pass.status == BILLOW_OK ? BILLOW_NOT_PORTABLE
                                                                       : pass.status;
}

billow_status billow_module_make_portable(LLVMModuleRef module, billow_reporter *report,
                                          void *data) {
  return billow_module_port(NULL, module, BILLOW_PORTABLE, report, data);
}

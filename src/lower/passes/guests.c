/* Does for a module of Clang's what billow-cc does as it translates for a guest. */
#include "lower/passes/guests.h"

#include "lower/assembly/assembly.h"
#include "lower/modes/modes.h"
#include "lower/passes/named_calls.h"
#include "lower/traits.h"
#include "lower/tuning/tuning.h"

#include <stdlib.h>
#include <string.h>

static const char guest_flag[] = "billow.guest";

/* The back end would only complain again. */
static void discard(LLVMValueRef call) {
  if (!LLVMIsACallInst(call))
    return;
  if (LLVMGetFirstUse(call))
    LLVMReplaceAllUsesWith(call, LLVMGetPoison(LLVMTypeOf(call)));
  LLVMInstructionEraseFromParent(call);
}

bool lower_module_assembly(const billow_target *guest, LLVMModuleRef module,
                           billow_reporter *report, void *data) {
  bool is_whole = true;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef next = LLVMGetFirstInstruction(block); next;) {
        LLVMValueRef call = next;
        next = LLVMGetNextInstruction(call);
        const bool is_guests = is_guest_assembly(call);
        LLVMValueRef result;
        billow_error error;
        if (!is_tied_assembly(call) || (guest && !is_guests && !is_bare_assembly(call)) ||
            lower_assembly(guest, call, &result, &error) || !is_guests || !guest)
          continue;
        is_whole = false;
        report(data, call, &error);
        discard(call);
      }
  return is_whole;
}

/* Takes the line out. NULL if there is none, or after an error. */
static billow_target *take_mark(LLVMModuleRef module, billow_error *error) {
  size_t length;
  const char *text = LLVMGetModuleInlineAsm(module, &length);
  const char *mark = length ? strstr(text, GUEST_MARK " ") : NULL;
  char *others = mark ? strdup(text) : NULL;
  if (!others)
    return NULL;
  const char *rest = mark + strlen(GUEST_MARK);
  billow_target *guest = open_marked_processor(&rest, error);
  rest += *rest == '\n';
  memcpy(others + (mark - text), rest, strlen(rest) + 1);
  LLVMSetModuleInlineAsm2(module, others, strlen(others));
  free(others);
  return guest;
}

/* The attribute was there to give each call a place, and to fail without this pass. */
static void restore_names(LLVMModuleRef module) {
  static const char forbidden[] = "dontcall-error";
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    const char *symbol = symbol_of(function);
    char *name =
        strncmp(symbol, GUEST_PREFIX, strlen(GUEST_PREFIX)) == 0 && LLVMIsDeclaration(function)
            ? strdup(symbol + strlen(GUEST_PREFIX))
            : NULL;
    if (!name)
      continue;
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, forbidden,
                                     strlen(forbidden));
    LLVMSetValueName2(function, name, strlen(name));
    free(name);
  }
}

bool has_builtins_for_modes(const billow_target *target) {
  const billow_builtin *builtin = billow_builtin_next(target, NULL);
  while (builtin && !has_trait(builtin, TRAIT_USES_MODES))
    builtin = billow_builtin_next(target, builtin);
  return builtin != NULL;
}

/* That is how -frounding-math shows, under which another unit may set the modes. */
static bool has_strict_function(LLVMModuleRef module) {
  const unsigned strict = LLVMGetEnumAttributeKindForName("strictfp", strlen("strictfp"));
  LLVMValueRef function = LLVMGetFirstFunction(module);
  while (function && !LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, strict))
    function = LLVMGetNextFunction(function);
  return function != NULL;
}

bool lower_marked_guest(const billow_target *definitions, LLVMModuleRef module,
                        billow_reporter *report, void *data) {
  billow_error error = {0};
  billow_target *guest = take_mark(module, &error);
  if (error.status != BILLOW_OK)
    report(data, NULL, &error);
  if (!guest)
    return error.status != BILLOW_OK;
  billow_target_borrow(guest, definitions);
  LLVMTypeRef i32 = LLVMInt32TypeInContext(LLVMGetModuleContext(module));
  LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorWarning, guest_flag, strlen(guest_flag),
                    LLVMValueAsMetadata(LLVMConstInt(i32, 1, false)));
  restore_names(module);
  (void)lower_module_assembly(guest, module, report, data);
  if (billow_module_lower(guest, module, EMIT_TUNED, report, data) == BILLOW_OK &&
      !uses_modes(module) && has_strict_function(module) && has_builtins_for_modes(guest))
    (void)billow_module_follow_modes(module, true, report, data);
  settle_forms(module);
  billow_target_close(guest);
  return true;
}

bool finish_guest(LLVMModuleRef module) {
  const bool is_guests = LLVMGetModuleFlag(module, guest_flag, strlen(guest_flag));
  if (is_guests) {
    fold_idioms(module);
    billow_module_keep_exact(module);
  }
  return is_guests;
}

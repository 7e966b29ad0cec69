#include "plugin/passes.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <string.h>

static bool names_a_builtin(LLVMModuleRef module) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    size_t length;
    const char *name = LLVMGetValueName2(function, &length);
    if (length && LLVMIsDeclaration(function) && strstr(name, "__builtin_"))
      return true;
  }
  return false;
}

static bool load_definitions(billow_target *target, const PassRequest *request) {
  billow_error error;
  for (const char *const *path = request->definitions; *path; path++)
    if (billow_target_load(target, *path, &error) != BILLOW_OK) {
      request->report_error(request->data, NULL, &error);
      return false;
    }
  return true;
}

void lower_builtins(LLVMModuleRef module, const PassRequest *request) {
  char *host = LLVMGetDefaultTargetTriple();
  const char *own = *LLVMGetTarget(module) ? LLVMGetTarget(module) : host;
  billow_error error;
  billow_target *target =
      billow_target_open(*request->guest ? request->guest : own, NULL, NULL, &error);
  LLVMDisposeMessage(host);
  const bool is_ready = (!target || load_definitions(target, request)) &&
                        !lower_marked_guest(target, module, request->report_error, request->data);
  if (is_ready && target)
    (void)billow_module_lower(target, module, request->flags, request->report_error, request->data);
  /* A build may load the plugin for every file, whatever its target. */
  else if (is_ready && (*request->guest || *request->definitions || names_a_builtin(module)))
    request->report_error(request->data, NULL, &error);
  billow_target_close(target);
}

/* Any target can hold definitions for all. */
void make_portable(LLVMModuleRef module, const PassRequest *request) {
  billow_target *definitions = billow_target_open(billow_architecture(0), NULL, NULL, NULL);
  if (load_definitions(definitions, request))
    (void)billow_module_port(definitions, module, request->flags, request->report_leftover,
                             request->data);
  billow_target_close(definitions);
}

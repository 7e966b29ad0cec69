/* The plugin's passes. entry.cpp only registers them, and hands their reports to LLVM. */
#ifndef BILLOW_PLUGIN_PASSES_H
#define BILLOW_PLUGIN_PASSES_H

#include "lower/passes/guests.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTNEXTLINE(modernize-use-using): this is a C header too. */
typedef struct {
  unsigned flags;    /* billow_emit_flag */
  const char *guest; /* the architecture whose builtins the module calls, or "" for its own */
  const char *const *definitions; /* paths, and then NULL */
  /* `where` is NULL in a report on the whole module. */
  billow_reporter *report_error, *report_leftover;
  void *data;
} PassRequest;

void lower_builtins(LLVMModuleRef module, const PassRequest *request);
void make_portable(LLVMModuleRef module, const PassRequest *request);

#ifdef __cplusplus
}
#endif

#endif

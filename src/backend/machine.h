/* The parts of LLVM's optimiser and back end that LLVM-C has no way to set or to ask. */
#ifndef BILLOW_BACKEND_MACHINE_H
#define BILLOW_BACKEND_MACHINE_H

#include "ast/tree.h"

#include <llvm-c/TargetMachine.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is a C header too. */

/* ---- machine.cpp ---- */

LLVMTargetMachineRef create_machine(LLVMTargetRef target, const Settings *settings);
/* An object or assembly, or NULL if the target has no such thing. LLVM-C would hold it twice.
 * `split_debug` may be NULL. */
LLVMMemoryBufferRef generate_code(LLVMModuleRef module, LLVMTargetMachineRef machine,
                                  bool is_object, LLVMMemoryBufferRef *split_debug);

/* ---- optimizer.cpp; the machine may be NULL ---- */

void run_optimizer(LLVMModuleRef module, LLVMTargetMachineRef machine, const Settings *settings);
/* Bitcode with the summary that link-time optimisation reads. */
LLVMMemoryBufferRef write_for_linker(LLVMModuleRef module, LLVMTargetMachineRef machine,
                                     const Settings *settings);

/* ---- diagnostics.cpp ---- */

/* Before a handler is set. */
void ask_for_remarks(LLVMContextRef context, const Remarks *remarks);

/* A message of the back end's, and all that it tells of its place. The caller frees the strings. */
typedef struct {
  WarningKind kind;
  char *text;            /* NULL for a remark that nobody has asked for */
  char *function, *file; /* or NULL */
  unsigned line, column; /* in that file; without one, in the module's own assembly */
  unsigned numbered_location;
} BackEndMessage;

BackEndMessage read_message(LLVMDiagnosticInfoRef diagnostic);
/* The symbol of the function that this thread is generating code for, or NULL. */
char *function_in_progress(void);

/* NOLINTEND(modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif

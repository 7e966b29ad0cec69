/* What billow's own programs ask of the library, beyond <billow.h>. */
#ifndef BILLOW_LOWER_INSIGHTS_H
#define BILLOW_LOWER_INSIGHTS_H

#include "lower/billow.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- plain/levels.c ---- */

/* `flags` is BILLOW_PLAIN or BILLOW_SCALAR. Reports each call of an intrinsic that stays. */
void make_module_plain(LLVMModuleRef module, unsigned flags, billow_reporter *report, void *data);

/* For an export, whose host is not known. It may keep each intrinsic that works lane by lane on
 * operands of its own type. Returns the first other call of one that stays, or NULL. */
LLVMValueRef make_function_plain(LLVMValueRef function, bool keeps_lanewise_calls);

/* ---- passes/named_calls.c ---- */

/* NULL for an ordinary function. */
const billow_builtin *builtin_declared_by(const billow_target *target, LLVMValueRef function);

/* ---- passes/processors.c ---- */

/* Takes from each function the processor and the features that it no longer needs. */
void shed_processors(LLVMModuleRef module);

/* ---- api/insights.c ---- */

/* The meanings of target intrinsics are described as builtins are, and so are the intrinsics of
 * older LLVMs. Both lists start from NULL. */
const billow_builtin *next_meaning(const billow_target *target, const billow_builtin *previous);
const billow_builtin *next_older_intrinsic(const billow_target *target,
                                           const billow_builtin *previous);
/* For either, its name without "llvm."; else NULL. Only an older one's has its overloaded types. */
const char *intrinsic_of(const billow_builtin *form);
bool is_older_intrinsic(const billow_builtin *form);
/* Whether that is the name of a target's intrinsic, without "llvm.". */
bool names_target_intrinsic(const char *name);

/* Emits what stands for a builtin that a vendor's intrinsic calls, and returns its value. */
typedef LLVMValueRef CallKeeper(void *data, const billow_builtin *form,
                                const billow_operand *operands);

typedef struct {
  const billow_target *target;
  const billow_builtin *form; /* or a meaning */
  LLVMBuilderRef builder;
  const billow_operand *operands;
  unsigned flags;
  bool takes_late_numbers; /* an immediate may be a run-time value, if the body only converts it */
  CallKeeper *keep;        /* or NULL */
  void *data;
} BareCall;

/* Emits just the body of that very form: with no check of features, no remedy for the host, and no
 * care for the function if it fails. */
billow_status emit_bare(const BareCall *call, LLVMValueRef *result, billow_error *error);

#ifdef __cplusplus
}
#endif

#endif

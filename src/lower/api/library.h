/* What the files behind billow.h share. */
#ifndef BILLOW_LOWER_LIBRARY_H
#define BILLOW_LOWER_LIBRARY_H

#include "lower/evaluator/evaluator.h"

/* ---- errors.c ---- */

/* Fills in `error`, if there is one, and returns `status`. */
billow_status refuse(billow_error *error, billow_status status, int operand, const char *format,
                     ...) __attribute__((format(printf, 4, 5)));
/* Passes on why the evaluator failed to emit `name`. */
billow_status refuse_evaluation(billow_error *error, const Evaluator *e, const char *name);
/* The builder's function, or NULL after an error. */
LLVMValueRef function_of_builder(LLVMBuilderRef builder, billow_error *error);
/* Whether an instruction of `function` could use the value. */
bool check_usable(LLVMValueRef function, LLVMValueRef value, size_t index, const char *user,
                  billow_error *error);

/* ---- targets.c ---- */

struct billow_target {
  const Tables *tables; /* the lowest layer */
  const Tables *top;
  unsigned own_layers; /* how many, from the top, it has loaded and must free */
  unsigned architecture, platform;
  char features[]; /* those that it has, each once */
};

static inline const Architecture *architecture_of(const billow_target *target) {
  return &target->tables->architectures[target->architecture];
}

static inline bool has_layer(const billow_target *target, const Tables *layer) {
  const Tables *tables = target->top;
  while (tables && tables != layer)
    tables = tables->beneath;
  return tables != NULL;
}

static inline bool has_entry(const billow_target *target, const Entry *entry) {
  return has_layer(target, tables_of(entry)) && entry->architectures >> target->architecture & 1;
}

/* As `base`, but with the processor and the features that `function` names, if it does. */
billow_target *target_of_function(const billow_target *base, LLVMValueRef function,
                                  billow_error *error);

/* The architecture alone, so it serves a system that billow does not know too. May be NULL. */
billow_target *open_baseline(const char *triple);
/* The processor that the function is compiled for, or NULL if billow does not know it. */
billow_target *open_processor_of(LLVMValueRef function);

/* ---- loading.c ---- */

void unload_layers(billow_target *target);

/* ---- overloads.c ---- */

/* Only in the library: the operand's sign is not known, as in IR. */
enum { OPERAND_HAS_NO_SIGN = 1 << 16 };

/* Among the forms of a vendor's intrinsic, for those billow_emit_flags. NULL after an error. */
const Entry *choose_overload(const billow_target *target, const Entry *given,
                             const billow_operand *operands, size_t count, unsigned flags,
                             billow_error *error);

/* ---- modules.c ---- */

/* Replaces a call of a target intrinsic with its meaning, if it has one. */
void port_call(LLVMValueRef call);

/* ---- ties.c ---- */

/* Reports assembly, and the types, conventions and scopes that only some targets have. Returns
 * whether there are any. `report` may be NULL. */
bool report_ties(LLVMModuleRef module, billow_reporter *report, void *data);

/* ---- builtins.c ---- */

/* As billow_builtin_choose, for those billow_emit_flags. */
const Entry *choose_form(const billow_target *target, const Entry *given,
                         const billow_operand *operands, size_t count, unsigned flags,
                         billow_error *error);
/* `target` may be NULL for what does not depend on one, and `entry` if it is in the lowest layer.
 */
void start_evaluator(Evaluator *e, const billow_target *target, const Entry *entry,
                     LLVMContextRef context, unsigned flags);
/* Whether billow_builtin_emit would succeed in that function. Poison may stand for an operand. */
billow_status check_builtin(const billow_target *target, const Entry *entry, LLVMValueRef function,
                            const billow_operand *operands, unsigned flags, billow_error *error);
/* Emits an entry of builtins/services.def, and returns its value or else its last instruction.
 * Unless the caller has checked the types, it is rehearsed first. */
LLVMValueRef emit_service(const billow_target *target, LLVMBuilderRef builder, const char *name,
                          const billow_operand *operands, bool are_types_checked,
                          billow_error *error);

/* ---- direct.c ---- */

/* Emits the native form on operands that are usable, unless it is more than one call on them. */
bool emit_directly(const Entry *entry, LLVMBuilderRef builder, LLVMValueRef function,
                   const billow_operand *operands, LLVMValueRef *result);

/* ---- rehearsal.c ---- */

/* Emits with e->builder. It may fail as the evaluator does. */
typedef void Performance(Evaluator *e, const billow_operand *operands, const void *data);

/* On failure, e->error says why. */
bool try_perform(Evaluator *e, Performance *perform, const billow_operand *operands,
                 const void *data);
/* Runs `perform` in a scratch copy of `function`, and has LLVM's verifier read the result. So what
 * fails halfway, or is invalid, never touches the host's module. On failure, e->error says why. */
bool rehearse(Evaluator *e, LLVMValueRef function, const billow_operand *operands, size_t count,
              Performance *perform, const void *data);

#endif

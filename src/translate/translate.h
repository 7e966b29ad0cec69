/* Translates a parsed C unit to LLVM IR. */
#ifndef BILLOW_TRANSLATE_TRANSLATE_H
#define BILLOW_TRANSLATE_TRANSLATE_H

#include "ast/ast.h"
#include "lower/billow.h"
#include "lower/passes/guests.h"

#include <llvm-c/Types.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(billow_target, billow_target_close)

/* The architecture that -fguest names. The parser took its builtins for plain functions, and they
 * are always portable. */
typedef struct GuestLowering {
  billow_target *target;
  GHashTable *builtins; /* billow_builtin, by name */
  /* Whether the text of a `target` attribute is about the guest, and not the real target. */
  bool (*owns_target)(const struct GuestLowering *guest, const char *text);
} GuestLowering;

/* Something that the code of a function comes to: a builtin, a call, or inline assembly. */
typedef struct {
  const Decl *function;
  Location location;
  const char *name;               /* of a builtin, for as long as the observer runs */
  const char *alias;              /* the name by which a header declares that, or NULL */
  const billow_builtin *builtin;  /* its form, unless the translator does it itself */
  const billow_operand *operands; /* of that form, for as long as the observer runs */
  const Decl *callee;
  const char *passing_feature; /* that a call's two sides must both have, or both lack; or NULL */
  bool is_assembly, is_portable;
} Reach;

/* A call of a builtin that is kept as one. */
typedef struct {
  LLVMBuilderRef builder;
  const billow_target *target;
  const billow_builtin *builtin;
  const billow_operand *operands;
  unsigned count;
  /* For an operand that is written `__builtin_constant_p(x) ? x : 1`, the value of x; else NULL. */
  const LLVMValueRef *late_values;
} KeptCall;

/* The choices that are billow's own, and so not among Clang's Settings. */
typedef struct {
  bool is_portable;           /* builtins get their portable meanings */
  unsigned final_level;       /* BILLOW_PLAIN or BILLOW_SCALAR, after optimising; or 0 */
  billow_target *definitions; /* it has loaded the user's files; or NULL */
  bool stops_at_ir;           /* so a builtin may do without its instruction, where Clang lets it */
  const GuestLowering *guest; /* or NULL */
  /* With an observer, no feature is needed and the module is not fit to be compiled. */
  void (*observe)(void *observer, const Reach *reach);
  void *observer;
  /* If the observer has this, it emits what stands for each builtin of the tables. Functions then
   * take and give their values as they are, with no calling convention. */
  LLVMValueRef (*keep)(void *observer, const KeptCall *call);
} Lowering;

/* Reports every error through the unit, and then returns NULL. The caller owns the module. */
LLVMModuleRef translate_unit(Unit *unit, const Lowering *lowering, LLVMContextRef context);

/* For ParseRequest.denies, with a Lowering as its context. */
bool denies(const void *lowering, const char *triple, Query question, const char *name);
/* Prints each attribute that billow honours anywhere, with the test of its effect. */
void print_admitted_attributes(void);

#endif

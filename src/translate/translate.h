/* Translates a parsed C unit to LLVM IR. */
#ifndef BILLOW_TRANSLATE_TRANSLATE_H
#define BILLOW_TRANSLATE_TRANSLATE_H

#include "ast/ast.h"

#include <llvm-c/Types.h>

/* The choices that are billow's own, and so not among Clang's Settings. */
typedef struct {
  bool is_portable; /* builtins get their portable meanings */
  bool stops_at_ir; /* so a builtin may do without its instruction, where Clang lets it */
} Lowering;

/* Reports every error through the unit, and then returns NULL. The caller owns the module. */
LLVMModuleRef translate_unit(Unit *unit, const Lowering *lowering, LLVMContextRef context);

/* After optimisation: reports the calls of `error("...")` functions that are still there. */
void report_forbidden_calls(Unit *unit, LLVMModuleRef module);

/* Before code generation: reports the operands of builtins that inlining should have made constant,
 * and did not. False if the unit has errors. */
bool check_awaited_constants(Unit *unit, LLVMModuleRef module);

/* Before code generation: does what LLVM-C has no target options for. */
void assign_sections(LLVMModuleRef module, const Settings *settings);

#endif

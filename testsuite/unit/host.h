/* A small host compiler, for the tests that use libbillow through billow.h alone. */
#ifndef BILLOW_TESTSUITE_HOST_H
#define BILLOW_TESTSUITE_HOST_H

#include "lower/billow.h"
#include "unit.h"

#include <llvm-c/Core.h>
#include <llvm-c/ExecutionEngine.h>

typedef struct {
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMValueRef function;
  LLVMBuilderRef builder;
  billow_target *target;
} Host;

typedef struct {
  LLVMExecutionEngineRef engine;
  void (*run)(const void *, const void *, void *);
} Program;

extern const char x86[];
/* Anything that a test may pass is a parameter of its @f or an operand of its call of @constants.
 */
extern const char operand_module[];

/* The builder stands before the last instruction of the first block of @f. */
Host open_host(const char *ir, const char *features);
void close_host(const Host *host);
char *module_text(const Host *host);
void expect_valid(const Host *host, const char *builtin);
/* A parameter's or a global's name, or the digits of an i32. */
LLVMValueRef value_named(const Host *host, const char *name);
LLVMValueRef instruction_named(const Host *host, const char *name);
/* One of operand_module's. */
billow_operand random_operand(const Host *host, GRand *random);
/* @f, for this machine. The engine takes the module. */
Program compile(const Host *host);

#endif

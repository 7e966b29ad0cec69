/* A JIT that calls SSE builtins: it compiles a function that adds up the products of eight pairs of
 * 16-bit numbers. On a processor that is not x86, the same builtins are lowered portably. */
#include <billow.h>
#include <llvm-c/Core.h>
#include <llvm-c/ExecutionEngine.h>
#include <llvm-c/TargetMachine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
enum { FLAGS = 0 };
#else
enum { FLAGS = BILLOW_PORTABLE };
#endif

static _Noreturn void fail(const char *message) {
  (void)fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

static LLVMValueRef emit(const billow_target *target, LLVMBuilderRef builder, const char *name,
                         LLVMValueRef first, LLVMValueRef second) {
  const billow_operand operands[] = {{.value = first}, {.value = second}};
  LLVMValueRef result;
  billow_error error;
  if (billow_builtin_emit(target, billow_builtin_find(target, name), builder, operands, 2, FLAGS,
                          &result, &error) != BILLOW_OK)
    fail(error.message);
  return result;
}

/* int32_t dot(const int16_t a[8], const int16_t b[8]), with both aligned to 16 bytes. */
static void define_dot(const billow_target *target, LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef i32 = LLVMInt32TypeInContext(context);
  LLVMTypeRef words = LLVMVectorType(LLVMInt16TypeInContext(context), 8);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
  LLVMValueRef dot = LLVMAddFunction(
      module, "dot", LLVMFunctionType(i32, (LLVMTypeRef[]){pointer, pointer}, 2, false));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, dot, ""));

  LLVMValueRef a = LLVMBuildLoad2(builder, words, LLVMGetParam(dot, 0), "a");
  LLVMValueRef b = LLVMBuildLoad2(builder, words, LLVMGetParam(dot, 1), "b");
  LLVMValueRef sums = emit(target, builder, "__builtin_ia32_pmaddwd128", a, b);
  /* Add the other half, and then the neighbour. */
  const unsigned orders[] = {0x4e, 0xb1};
  for (int i = 0; i < 2; i++) {
    LLVMValueRef order = LLVMConstInt(i32, orders[i], false);
    sums = LLVMBuildAdd(builder, sums, emit(target, builder, "__builtin_ia32_pshufd", sums, order),
                        "");
  }
  LLVMBuildRet(builder, LLVMBuildExtractElement(builder, sums, LLVMConstNull(i32), ""));
  LLVMDisposeBuilder(builder);
}

int main(void) {
  billow_error error;
  billow_target *target = billow_target_open("x86_64-linux-gnu", "x86-64", NULL, &error);
  if (!target)
    fail(error.message);
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("jit", context);
  define_dot(target, module);
  billow_target_close(target);

  LLVMLinkInMCJIT();
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMExecutionEngineRef engine;
  char *message;
  if (LLVMCreateExecutionEngineForModule(&engine, module, &message))
    fail(message);
  int32_t (*dot)(const int16_t *, const int16_t *);
  const uintptr_t address = LLVMGetFunctionAddress(engine, "dot");
  memcpy((void *)&dot, &address, sizeof dot);

  _Alignas(16) const int16_t a[] = {1, 2, 3, 4, 5, 6, 7, 8};
  _Alignas(16) const int16_t b[] = {1000, 1000, 1000, 1000, -1, -1, -1, -1};
  (void)printf("%d\n", dot(a, b));
  LLVMDisposeExecutionEngine(engine);
  LLVMContextDispose(context);
  return 0;
}

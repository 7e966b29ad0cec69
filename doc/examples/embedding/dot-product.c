/* A dot product made with the vector builder, for the processor that it runs on. */
#include <billow.h>
#include <llvm-c/Core.h>
#include <llvm-c/ExecutionEngine.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 8, LENGTH = 64 };

static _Noreturn void fail(const char *message) {
  (void)fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

/* float dot(const float a[LENGTH], const float b[LENGTH]) */
static LLVMValueRef define_dot(const billow_target *target, LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef element = LLVMFloatTypeInContext(context);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
  LLVMValueRef dot = LLVMAddFunction(
      module, "dot", LLVMFunctionType(element, (LLVMTypeRef[]){pointer, pointer}, 2, false));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, dot, ""));

  billow_error error;
  billow_vectors *v = billow_vectors_open(target, builder, element, LANES, 0, &error);
  if (!v)
    fail(error.message);
  LLVMValueRef total = billow_vector_variable(v, billow_vector_splat(v, LLVMConstNull(element)));
  for (int i = 0; i < LENGTH; i += LANES) {
    LLVMValueRef offset = LLVMConstInt(LLVMInt32TypeInContext(context), i, false);
    LLVMValueRef a = billow_vector_load(v, LLVMGetParam(dot, 0), offset);
    LLVMValueRef b = billow_vector_load(v, LLVMGetParam(dot, 1), offset);
    billow_vector_set(v, total, billow_vector_multiply_add(v, a, b, billow_vector_get(v, total)));
  }
  LLVMValueRef sum = billow_vector_sum(v, billow_vector_get(v, total));
  if (billow_vectors_error(v))
    fail(billow_vectors_error(v)->message);
  LLVMBuildRet(builder, sum);
  billow_vectors_close(v);
  LLVMDisposeBuilder(builder);
  return dot;
}

static void define_for_this_processor(LLVMModuleRef module) {
  char *triple = LLVMGetDefaultTargetTriple();
  char *features = LLVMGetHostCPUFeatures();
  billow_error error;
  billow_target *target = billow_target_open(triple, NULL, features, &error);
  if (!target)
    fail(error.message);
  LLVMAddTargetDependentFunctionAttr(define_dot(target, module), "target-features", features);
  billow_target_close(target);
  LLVMDisposeMessage(features);
  LLVMDisposeMessage(triple);

  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMConsumeError(LLVMRunPasses(module, "mem2reg", NULL, options));
  LLVMDisposePassBuilderOptions(options);
}

int main(void) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("dot", context);
  define_for_this_processor(module);

  LLVMLinkInMCJIT();
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMExecutionEngineRef engine;
  char *message;
  if (LLVMCreateExecutionEngineForModule(&engine, module, &message))
    fail(message);
  float (*dot)(const float *, const float *);
  const uintptr_t address = LLVMGetFunctionAddress(engine, "dot");
  memcpy((void *)&dot, &address, sizeof dot);

  float a[LENGTH];
  float b[LENGTH];
  for (int i = 0; i < LENGTH; i++) {
    a[i] = (float)i;
    b[i] = 0.5F;
  }
  (void)printf("%g\n", dot(a, b));
  LLVMDisposeExecutionEngine(engine);
  LLVMContextDispose(context);
  return 0;
}

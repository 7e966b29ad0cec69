/* The library's speed, for `make bench`: emitting a builtin beside the bare LLVM-C calls that it
 * stands for, and opening a target. */
#include "lower/billow.h"

#include <glib.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <stdio.h>
#include <stdlib.h>

enum { CALLS = 5000, ROUNDS = 101, OPENINGS = 20 };

typedef struct {
  const char *triple, *builtin, *intrinsic;
  bool is_overloaded; /* and then the builtin takes NEON's type flag */
  unsigned flags;
} Subject;

static const Subject subjects[] = {
    {"x86_64-linux-gnu", "__builtin_ia32_pmaddwd128", "llvm.x86.sse2.pmadd.wd", false, 0},
    {"aarch64-linux-gnu", "__builtin_neon_vqaddq_v", "llvm.aarch64.neon.sqadd", true, 0},
    {"aarch64-linux-gnu", "__builtin_neon_vqaddq_v", "llvm.sadd.sat", true, BILLOW_PORTABLE}};

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *samples) {
  qsort(samples, ROUNDS, sizeof *samples, compare);
  return samples[ROUNDS / 2];
}

/* With no target, the bare calls. */
static double nanoseconds_per_call(const Subject *subject, const billow_target *target,
                                   LLVMContextRef context) {
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
  LLVMTypeRef words = LLVMVectorType(LLVMInt16TypeInContext(context), 8);
  LLVMValueRef function = LLVMAddFunction(
      module, "f", LLVMFunctionType(words, (LLVMTypeRef[]){words, words}, 2, false));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
  LLVMValueRef values[] = {LLVMGetParam(function, 0), LLVMGetParam(function, 1)};
  const billow_operand operands[] = {
      {.value = values[0]},
      {.value = values[1]},
      {.value = LLVMConstInt(LLVMInt32TypeInContext(context), 33, false)}};
  const gint64 start = g_get_monotonic_time();
  for (int i = 0; i < CALLS && target; i++)
    if (billow_builtin_emit(target, billow_builtin_find(target, subject->builtin), builder,
                            operands, 2 + subject->is_overloaded, subject->flags, NULL,
                            NULL) != BILLOW_OK)
      abort();
  for (int i = 0; i < CALLS && !target; i++) {
    const unsigned id = LLVMLookupIntrinsicID(subject->intrinsic, strlen(subject->intrinsic));
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(module, id, &words, subject->is_overloaded);
    LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, values, 2, "");
  }
  const gint64 time = g_get_monotonic_time() - start;
  LLVMDisposeBuilder(builder);
  LLVMDisposeModule(module);
  return 1000.0 * (double)time / CALLS;
}

static void measure_emission(const Subject *subject) {
  LLVMContextRef context = LLVMContextCreate();
  billow_target *target = billow_target_open(subject->triple, NULL, NULL, NULL);
  double library[ROUNDS];
  double bare[ROUNDS];
  double ratios[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    library[round] = nanoseconds_per_call(subject, target, context);
    bare[round] = nanoseconds_per_call(subject, NULL, context);
    ratios[round] = library[round] / bare[round];
  }
  (void)printf("find and emit %-26s %-8s %5.0f ns, bare LLVM-C %5.0f ns, ratio %.2f\n",
               subject->builtin, subject->flags ? "portably" : "", median(library), median(bare),
               median(ratios));
  billow_target_close(target);
  LLVMContextDispose(context);
}

static void measure_opening(const char *triple, const char *cpu, const char *features) {
  double times[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    const gint64 start = g_get_monotonic_time();
    for (int i = 0; i < OPENINGS; i++) {
      billow_target *target = billow_target_open(triple, cpu, features, NULL);
      if (!target)
        abort();
      billow_target_close(target);
    }
    times[round] = (double)(g_get_monotonic_time() - start) / OPENINGS / 1000;
  }
  (void)printf("open %-37s %.3f ms\n", cpu ? cpu : "this machine's list of features",
               median(times));
}

int main(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++)
    measure_emission(&subjects[i]);
  measure_opening("x86_64-linux-gnu", "x86-64-v3", "+aes");
  measure_opening("amdgcn-amd-amdhsa", "gfx1100", "+wavefrontsize64");
  char *triple = LLVMGetDefaultTargetTriple();
  char *features = LLVMGetHostCPUFeatures();
  measure_opening(triple, NULL, features);
  LLVMDisposeMessage(features);
  LLVMDisposeMessage(triple);
  return 0;
}

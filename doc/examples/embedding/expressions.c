/* A compiler for expressions of intrinsics, under their vendors' names. `x` and `y` are vectors of
 * eight 16-bit lanes. The code is portable, so any architecture's will run here:
 *
 *     expressions x86_64 '_mm_srai_epi16(_mm_adds_epi16(x, y), 1)'
 *     expressions aarch64 'vqrdmulhq_s16(x, vdupq_n_s16(16384))' [DEFINITIONS] */
#include <billow.h>
#include <ctype.h>
#include <llvm-c/Core.h>
#include <llvm-c/ExecutionEngine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static billow_target *target;
static LLVMBuilderRef builder;
static LLVMValueRef x, y;
static const char *rest; /* of the source */
static billow_error error;

static void require(bool holds, const char *message) {
  if (!holds) {
    (void)fprintf(stderr, "error: %s, before '%s'\n", message, rest);
    exit(EXIT_FAILURE);
  }
}

static bool take(char mark) {
  rest += strspn(rest, " ");
  const bool is_there = *rest == mark;
  rest += is_there;
  return is_there;
}

/* A number takes the parameter's type, and a vector is reinterpreted as that. */
static LLVMValueRef as_type(LLVMValueRef value, LLVMTypeRef type) {
  require(value && type, "expected a value of a fixed type");
  if (LLVMIsAConstantInt(value) && LLVMGetTypeKind(type) == LLVMIntegerTypeKind)
    return LLVMConstInt(type, (uint64_t)LLVMConstIntGetSExtValue(value), true);
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(
      LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder))));
  require(LLVMSizeOfTypeInBits(layout, type) == LLVMSizeOfTypeInBits(layout, LLVMTypeOf(value)),
          "the size is wrong");
  return LLVMBuildBitCast(builder, value, type, "");
}

static LLVMValueRef expression(LLVMContextRef context) {
  char name[64];
  int length = 0;
  require(sscanf(rest, " %63[-_a-zA-Z0-9]%n", name, &length) == 1, "expected a name or a number");
  rest += length;
  if (isdigit(*name) || *name == '-')
    return LLVMConstInt(LLVMInt64TypeInContext(context), (uint64_t)strtoll(name, NULL, 0), true);
  if (!take('('))
    return strcmp(name, "x") == 0 ? x : strcmp(name, "y") == 0 ? y : NULL;

  const billow_builtin *intrinsic = billow_builtin_find(target, name);
  require(intrinsic, "no intrinsic has that name");
  billow_operand operands[BILLOW_MAX_OPERANDS];
  size_t count = 0;
  for (; !take(')'); count++) {
    billow_parameter parameter;
    require(!count || take(','), "expected ',' or ')'");
    require(!billow_builtin_parameter(target, intrinsic, context, NULL, count, &parameter, &error),
            error.message);
    operands[count] = (billow_operand){.value = as_type(expression(context), parameter.type)};
  }
  LLVMValueRef result;
  require(!billow_builtin_emit(target, intrinsic, builder, operands, count, BILLOW_PORTABLE,
                               &result, &error),
          error.message);
  return result;
}

int main(int argc, char **argv) {
  rest = argc > 2 ? argv[2] : "";
  require(argc > 2, "expected an architecture and an expression");
  require((target = billow_target_open(argv[1], NULL, NULL, &error)) != NULL, error.message);
  require(argc < 4 || !billow_target_load(target, argv[3], &error), error.message);

  /* void f(int16_t x[8], int16_t y[8]) leaves the result in x. */
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("expression", context);
  LLVMTypeRef lanes = LLVMVectorType(LLVMInt16TypeInContext(context), 8);
  LLVMTypeRef pointers[] = {LLVMPointerTypeInContext(context, 0),
                            LLVMPointerTypeInContext(context, 0)};
  LLVMValueRef function = LLVMAddFunction(
      module, "f", LLVMFunctionType(LLVMVoidTypeInContext(context), pointers, 2, false));
  builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
  x = LLVMBuildLoad2(builder, lanes, LLVMGetParam(function, 0), "x");
  y = LLVMBuildLoad2(builder, lanes, LLVMGetParam(function, 1), "y");
  LLVMBuildStore(builder, as_type(expression(context), lanes), LLVMGetParam(function, 0));
  require(!rest[strspn(rest, " ")], "expected the end");
  LLVMBuildRetVoid(builder);

  LLVMLinkInMCJIT();
  require(!LLVMInitializeNativeTarget() && !LLVMInitializeNativeAsmPrinter(),
          "LLVM has no JIT here");
  LLVMExecutionEngineRef engine;
  char *message = "";
  const bool has_failed = LLVMCreateExecutionEngineForModule(&engine, module, &message);
  require(!has_failed, message);
  void (*run)(int16_t *, int16_t *);
  const uintptr_t address = LLVMGetFunctionAddress(engine, "f");
  memcpy((void *)&run, &address, sizeof run);
  _Alignas(16) int16_t first[] = {0, 1, -1, 100, -100, 30000, 32767, -32768};
  _Alignas(16) int16_t second[] = {7, 7, 7, 7, 7, 30000, 1, -1};
  run(first, second);
  for (int i = 0; i < 8; i++)
    (void)printf("%d%c", first[i], i < 7 ? ' ' : '\n');
  return EXIT_SUCCESS;
}

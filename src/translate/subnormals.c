/* Keeps a guest's floats exact on a target whose vector unit flushes subnormals to zero, which LLVM
 * uses for vector IR all the same. The scalar unit is exact, so each lane goes there. */
#include "translate/abi.h"

enum { MOST_OPERANDS = 3 };

static bool is_narrow_float_vector(LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
    return false;
  const LLVMTypeKind kind = LLVMGetTypeKind(LLVMGetElementType(type));
  return kind == LLVMFloatTypeKind || kind == LLVMHalfTypeKind;
}

/* The name of the intrinsic that it calls, if that computes lane by lane; or NULL. */
static const char *lanewise_intrinsic(LLVMValueRef instruction) {
  static const char *const names[] = {"llvm.fma",
                                      "llvm.fmuladd",
                                      "llvm.minnum",
                                      "llvm.maxnum",
                                      "llvm.minimum",
                                      "llvm.maximum",
                                      "llvm.minimumnum",
                                      "llvm.maximumnum",
                                      "llvm.ceil",
                                      "llvm.floor",
                                      NULL};
  size_t length;
  const char *name =
      LLVMIsAIntrinsicInst(instruction)
          ? LLVMIntrinsicGetName(LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)), &length)
          : NULL;
  return name && g_strv_contains(names, name) ? name : NULL;
}

/* Other operations only move bits, or give the same for a subnormal as for zero. */
static bool could_flush(LLVMValueRef instruction) {
  return (LLVMIsABinaryOperator(instruction) || LLVMIsAFCmpInst(instruction) ||
          LLVMIsAFPTruncInst(instruction) || LLVMIsAFPExtInst(instruction) ||
          lanewise_intrinsic(instruction)) &&
         is_narrow_float_vector(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
}

static LLVMValueRef compute_lane(LLVMBuilderRef builder, LLVMValueRef whole, LLVMValueRef lane) {
  const char *intrinsic = lanewise_intrinsic(whole);
  const unsigned count =
      intrinsic ? LLVMGetNumArgOperands(whole) : (unsigned)LLVMGetNumOperands(whole);
  LLVMValueRef operands[MOST_OPERANDS] = {0};
  for (unsigned i = 0; i < count; i++)
    operands[i] = LLVMBuildExtractElement(builder, LLVMGetOperand(whole, i), lane, "");
  LLVMTypeRef type = LLVMGetElementType(LLVMTypeOf(whole));
  if (intrinsic) {
    LLVMValueRef callee =
        LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(LLVMGetCalledValue(whole)),
                                    LLVMLookupIntrinsicID(intrinsic, strlen(intrinsic)), &type, 1);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, operands, count, "");
  }
  if (LLVMIsAFCmpInst(whole))
    return LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(whole), operands[0], operands[1], "");
  if (LLVMIsACastInst(whole))
    return LLVMBuildCast(builder, LLVMGetInstructionOpcode(whole), operands[0], type, "");
  return LLVMBuildBinOp(builder, LLVMGetInstructionOpcode(whole), operands[0], operands[1], "");
}

static void split(LLVMBuilderRef builder, LLVMValueRef whole) {
  LLVMPositionBuilderBefore(builder, whole);
  LLVMTypeRef index = LLVMInt32TypeInContext(LLVMGetValueContext(whole));
  LLVMValueRef result = LLVMGetPoison(LLVMTypeOf(whole));
  for (unsigned i = 0; i < LLVMGetVectorSize(LLVMTypeOf(whole)); i++) {
    LLVMValueRef lane = LLVMConstInt(index, i, false);
    result = LLVMBuildInsertElement(builder, result, compute_lane(builder, whole, lane), lane, "");
  }
  LLVMReplaceAllUsesWith(whole, result);
  LLVMInstructionEraseFromParent(whole);
}

/* Under fast-math, the program has asked for speed. */
static bool may_be_inexact(LLVMValueRef instruction) {
  return LLVMCanValueUseFastMathFlags(instruction) &&
         LLVMGetFastMathFlags(instruction) == LLVMFastMathAll;
}

void keep_subnormals(LLVMModuleRef module, const Settings *settings, const Lowering *lowering) {
  if (!lowering->guest || !find_abi(settings->triple)->flushes_vector_subnormals)
    return;
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef next = LLVMGetFirstInstruction(block); next;) {
        LLVMValueRef instruction = next;
        next = LLVMGetNextInstruction(next);
        if (could_flush(instruction) && !may_be_inexact(instruction))
          split(builder, instruction);
      }
  LLVMDisposeBuilder(builder);
}

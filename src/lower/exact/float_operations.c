/* One view of floating-point instructions and intrinsics, constrained or not, so that they can be
 * built again with other operands. */
#include "lower/exact/exact.h"

#include <stdio.h>
#include <string.h>

/* By the names that they have as intrinsics, or as constrained ones. */
static const struct {
  char name[12];
  LLVMOpcode opcode;
  unsigned count;
} known[] = {{"fadd", LLVMFAdd, 2},       {"fsub", LLVMFSub, 2},       {"fmul", LLVMFMul, 2},
             {"fdiv", LLVMFDiv, 2},       {"frem", LLVMFRem, 2},       {"fcmp", LLVMFCmp, 2},
             {"fcmps", LLVMFCmp, 2},      {"fpext", LLVMFPExt, 1},     {"fptrunc", LLVMFPTrunc, 1},
             {"fptosi", LLVMFPToSI, 1},   {"fptoui", LLVMFPToUI, 1},   {"sitofp", LLVMSIToFP, 1},
             {"uitofp", LLVMUIToFP, 1},   {"fma", LLVMCall, 3},        {"fmuladd", LLVMCall, 3},
             {"sqrt", LLVMCall, 1},       {"floor", LLVMCall, 1},      {"ceil", LLVMCall, 1},
             {"trunc", LLVMCall, 1},      {"rint", LLVMCall, 1},       {"nearbyint", LLVMCall, 1},
             {"round", LLVMCall, 1},      {"roundeven", LLVMCall, 1},  {"minnum", LLVMCall, 2},
             {"maxnum", LLVMCall, 2},     {"minimum", LLVMCall, 2},    {"maximum", LLVMCall, 2},
             {"minimumnum", LLVMCall, 2}, {"maximumnum", LLVMCall, 2}, {"ldexp", LLVMCall, 2},
             {"fptosi.sat", LLVMCall, 1}, {"fptoui.sat", LLVMCall, 1}};

bool has_lanes_of(LLVMTypeRef type, LLVMTypeKind kind) {
  return LLVMGetTypeKind(element_type(type)) == kind;
}

LLVMTypeRef with_element(LLVMTypeRef type, LLVMTypeRef element) {
  return is_vector_type(type) ? LLVMVectorType(element, lane_count(type)) : element;
}

LLVMTypeRef as_integer(LLVMTypeRef type) {
  return with_element(type, LLVMIntTypeInContext(LLVMGetTypeContext(type), element_bits(type)));
}

const char *intrinsic_called_by(LLVMValueRef instruction) {
  const unsigned id =
      LLVMIsAIntrinsicInst(instruction) ? LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)) : 0;
  size_t length;
  return id ? LLVMIntrinsicGetName(id, &length) + strlen("llvm.") : "";
}

static LLVMRealPredicate constrained_predicate(LLVMValueRef call) {
  /* In the order of LLVMRealPredicate. */
  static const char names[] = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une";
  unsigned length;
  const char *text = LLVMGetMDString(LLVMGetOperand(call, 2), &length);
  char name[4];
  (void)snprintf(name, sizeof name, "%.*s", (int)length, text);
  return (LLVMRealPredicate)word_position(name, names);
}

bool read_float_operation(LLVMValueRef instruction, FloatOperation *operation) {
  static const char prefix[] = "experimental.constrained.";
  const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  /* These are most of what is not optimised. */
  if (opcode == LLVMLoad || opcode == LLVMStore || opcode == LLVMAlloca || opcode == LLVMBitCast)
    return false;
  const char *name = intrinsic_called_by(instruction);
  const bool is_constrained = strncmp(name, prefix, strlen(prefix)) == 0;
  name += is_constrained ? strlen(prefix) : 0;
  size_t row = 0;
  while (opcode == LLVMCall ? strcmp(name, known[row].name) != 0 : opcode != known[row].opcode)
    if (++row == sizeof known / sizeof *known)
      return false;

  *operation = (FloatOperation){.name = known[row].name,
                                .opcode = known[row].opcode,
                                .intrinsic = known[row].opcode == LLVMCall ? name : "",
                                .is_constrained = is_constrained,
                                .count = known[row].count,
                                .type = LLVMTypeOf(instruction)};
  for (unsigned i = 0; i < operation->count; i++)
    operation->operands[i] = LLVMGetOperand(instruction, i);
  if (operation->opcode == LLVMFCmp)
    operation->predicate =
        is_constrained ? constrained_predicate(instruction) : LLVMGetFCmpPredicate(instruction);
  return true;
}

bool may_be_inexact(LLVMValueRef instruction) {
  return LLVMCanValueUseFastMathFlags(instruction) &&
         LLVMGetFastMathFlags(instruction) == LLVMFastMathAll;
}

LLVMValueRef build_overloaded(LLVMBuilderRef builder, const char *name, LLVMTypeRef *overloads,
                              unsigned overload_count, LLVMValueRef *operands, unsigned count) {
  char full_name[64];
  const size_t length = (size_t)snprintf(full_name, sizeof full_name, "llvm.%s", name);
  LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
  LLVMValueRef callee = LLVMGetIntrinsicDeclaration(
      module, LLVMLookupIntrinsicID(full_name, length), overloads, overload_count);
  return LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, operands, count, "");
}

LLVMValueRef build_float_operation(LLVMBuilderRef builder, FloatOperation operation) {
  LLVMValueRef *operands = operation.operands;
  if (operation.opcode == LLVMCall) {
    /* Overloaded on the result, and then on a last operand of another type. */
    LLVMTypeRef overloads[] = {operation.type, LLVMTypeOf(operands[operation.count - 1])};
    return build_overloaded(builder, operation.intrinsic, overloads,
                            overloads[0] == overloads[1] ? 1 : 2, operands, operation.count);
  }
  if (operation.opcode == LLVMFCmp)
    return LLVMBuildFCmp(builder, operation.predicate, operands[0], operands[1], "");
  return operation.count == 1
             ? LLVMBuildCast(builder, operation.opcode, operands[0], operation.type, "")
             : LLVMBuildBinOp(builder, operation.opcode, operands[0], operands[1], "");
}

static const char fence_name[] = "arithmetic.fence";

bool is_fence(LLVMValueRef value) {
  return strcmp(intrinsic_called_by(value), fence_name) == 0;
}

LLVMValueRef build_fence(LLVMBuilderRef builder, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return is_fence(value) ? value : build_overloaded(builder, fence_name, &type, 1, &value, 1);
}

LLVMValueRef build_integer_fence(LLVMBuilderRef builder, LLVMValueRef bits) {
  LLVMTypeRef type = LLVMTypeOf(bits);
  const unsigned size = element_bits(type) * lane_count(type);
  if (size % 64)
    return bits;
  LLVMTypeRef unit = LLVMDoubleTypeInContext(LLVMGetTypeContext(type));
  LLVMValueRef doubles =
      LLVMBuildBitCast(builder, bits, size == 64 ? unit : LLVMVectorType(unit, size / 64), "");
  return LLVMBuildBitCast(builder, build_fence(builder, doubles), type, "");
}

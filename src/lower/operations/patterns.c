/* What a fold asks about the IR that it is given. */
#include "lower/operations/operations.h"

#include <string.h>

static const char *comparison_name(LLVMIntPredicate predicate) {
  return predicate == LLVMIntEQ ? "equal" : predicate == LLVMIntNE ? "unequal" : "";
}

static const struct {
  LLVMOpcode opcode;
  const char *name;
} opcodes[] = {{LLVMAdd, "add"},
               {LLVMSub, "sub"},
               {LLVMMul, "mul"},
               {LLVMFAdd, "fadd"},
               {LLVMFSub, "fsub"},
               {LLVMFMul, "fmul"},
               {LLVMAnd, "and"},
               {LLVMOr, "or"},
               {LLVMXor, "xor"},
               {LLVMShl, "shl"},
               {LLVMLShr, "lshr"},
               {LLVMAShr, "ashr"},
               {LLVMSExt, "sext"},
               {LLVMZExt, "zext"},
               {LLVMTrunc, "trunc"},
               {LLVMSelect, "select"},
               {LLVMBitCast, "bitcast"},
               {LLVMIntToPtr, "inttoptr"},
               {LLVMShuffleVector, "shuffle"},
               {LLVMExtractElement, "extract"},
               {LLVMInsertElement, "insert"},
               {LLVMFCmp, "fcmp"},
               {LLVMLoad, "load"}};

const char *maker_of(LLVMValueRef value) {
  size_t length;
  if (LLVMIsAIntrinsicInst(value) && LLVMGetIntrinsicID(LLVMGetCalledValue(value)))
    return LLVMIntrinsicGetName(LLVMGetIntrinsicID(LLVMGetCalledValue(value)), &length) +
           strlen("llvm.");
  if (LLVMIsAICmpInst(value))
    return comparison_name(LLVMGetICmpPredicate(value));
  for (size_t i = 0; LLVMIsAInstruction(value) && i < sizeof opcodes / sizeof *opcodes; i++)
    if (opcodes[i].opcode == LLVMGetInstructionOpcode(value))
      return opcodes[i].name;
  return "";
}

Value op_maker(const OperationCall *call) {
  return text_value(maker_of(expect_ir(call->evaluator, call->operands[0])));
}

/* input(x, index) */
Value op_input(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef value = expect_ir(e, call->operands[0]);
  if (!*maker_of(value))
    ILL_FORMED(e, "this value has no maker");
  const unsigned count =
      LLVMIsACallInst(value) ? LLVMGetNumArgOperands(value) : (unsigned)LLVMGetNumOperands(value);
  const unsigned index = expect_count(e, call->operands[1], 0, count - 1);
  return truth_if_one_bit(ir_value(LLVMGetOperand(value, index), false));
}

/* source_lane(x, lane) */
Value op_source_lane(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef value = expect_ir(e, call->operands[0]);
  if (!LLVMIsAShuffleVectorInst(value))
    ILL_FORMED(e, "expected a shuffle");
  const unsigned lane = expect_count(e, call->operands[1], 0, LLVMGetNumMaskElements(value) - 1);
  return number_value(LLVMGetMaskValue(value, lane));
}

/* is_same(x, y) */
Value op_is_same(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef value = expect_ir(e, call->operands[0]);
  const Value other = call->operands[1];
  return number_value(
      value ==
      (other.kind == VALUE_IR ? other.ir : expect_ir_of_type(e, other, LLVMTypeOf(value))));
}

Value op_is_literal(const OperationCall *call) {
  return number_value(LLVMIsConstant(expect_ir(call->evaluator, call->operands[0])));
}

Value op_is_tuned(const OperationCall *call) {
  (void)expect_builder(call->evaluator);
  call->evaluator->has_asked_for_host = true;
  return number_value(call->evaluator->host_features != NULL);
}

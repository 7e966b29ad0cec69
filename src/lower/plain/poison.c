/* Gives a value to all that could be poison. Any will do, since nothing may depend on it. */
#include "lower/plain/plain.h"

static bool has_poison(LLVMValueRef constant) {
  const bool has_parts = LLVMIsAConstantVector(constant) || LLVMIsAConstantStruct(constant) ||
                         LLVMIsAConstantArray(constant);
  for (int i = 0; has_parts && i < LLVMGetNumOperands(constant); i++)
    if (has_poison(LLVMGetOperand(constant, (unsigned)i)))
      return true;
  return LLVMIsUndef(constant);
}

static LLVMValueRef without_poison(LLVMBuilderRef builder, LLVMValueRef constant) {
  LLVMValueRef result = LLVMConstNull(LLVMTypeOf(constant));
  for (unsigned i = 0; !LLVMIsUndef(constant) && i < (unsigned)LLVMGetNumOperands(constant); i++) {
    LLVMValueRef part = LLVMGetOperand(constant, i);
    part = has_poison(part) ? without_poison(builder, part) : part;
    result = LLVMIsAConstantVector(constant)
                 ? LLVMConstInsertElement(result, part, lane_index(constant, i))
                 : LLVMBuildInsertValue(builder, result, part, i, "");
  }
  return result;
}

static LLVMValueRef in_every_lane(LLVMTypeRef type, uint64_t number) {
  LLVMValueRef scalar = LLVMConstInt(element_type(type), number, false);
  LLVMValueRef result = is_vector_type(type) ? LLVMConstNull(type) : scalar;
  for (unsigned lane = 0; is_vector_type(type) && lane < lane_count(type); lane++)
    result = LLVMConstInsertElement(result, scalar, lane_index(scalar, lane));
  return result;
}

static bool is_known_below(LLVMValueRef number, unsigned limit) {
  if (LLVMGetInstructionOpcode(number) == LLVMAnd)
    return is_known_below(LLVMGetOperand(number, 1), limit);
  if (LLVMIsAExtractElementInst(number) || LLVMIsAZExtInst(number))
    return is_known_below(LLVMGetOperand(number, 0), limit);
  const bool is_vector = is_vector_type(LLVMTypeOf(number));
  for (unsigned lane = 0; LLVMIsConstant(number) && lane < lane_count(LLVMTypeOf(number)); lane++) {
    LLVMValueRef scalar = is_vector ? LLVMGetAggregateElement(number, lane) : number;
    if (!scalar || !LLVMIsAConstantInt(scalar) || element_bits(LLVMTypeOf(scalar)) > 64 ||
        LLVMConstIntGetZExtValue(scalar) >= limit)
      return false;
  }
  return LLVMIsConstant(number);
}

static void keep_below(LLVMBuilderRef builder, LLVMValueRef instruction, unsigned operand,
                       unsigned limit) {
  LLVMValueRef number = LLVMGetOperand(instruction, operand);
  LLVMTypeRef type = LLVMTypeOf(number);
  if (!has_integer_lanes(type) || is_known_below(number, limit) ||
      (element_bits(type) < 32 && limit >> element_bits(type)))
    return;
  LLVMSetOperand(instruction, operand,
                 limit & (limit - 1)
                     ? LLVMBuildURem(builder, number, in_every_lane(type, limit), "")
                     : LLVMBuildAnd(builder, number, in_every_lane(type, limit - 1), ""));
}

static LLVMValueRef fill_shuffle(LLVMBuilderRef builder, LLVMValueRef shuffle) {
  LLVMValueRef mask =
      LLVMConstNull(with_element(LLVMTypeOf(shuffle), LLVMTypeOf(lane_index(shuffle, 0))));
  bool has_gap = false;
  for (unsigned lane = 0; lane < LLVMGetNumMaskElements(shuffle); lane++) {
    const int source = LLVMGetMaskValue(shuffle, lane);
    has_gap |= source < 0;
    mask = LLVMConstInsertElement(mask, lane_index(shuffle, source < 0 ? 0 : (unsigned)source),
                                  lane_index(shuffle, lane));
  }
  return has_gap ? LLVMBuildShuffleVector(builder, LLVMGetOperand(shuffle, 0),
                                          LLVMGetOperand(shuffle, 1), mask, "")
                 : NULL;
}

static void limit_conversion(LLVMBuilderRef builder, LLVMValueRef conversion, bool is_unsigned) {
  const billow_operand operands[] = {
      {.value = LLVMGetOperand(conversion, 0)},
      {.value = LLVMGetPoison(LLVMTypeOf(conversion)), .flags = is_unsigned ? BILLOW_UNSIGNED : 0}};
  LLVMValueRef limited = emit_service(NULL, builder, "plain_convertible", operands, true, NULL);
  if (limited)
    LLVMSetOperand(conversion, 0, limited);
}

/* Whether the insertions that start here give every member a value. */
static bool starts_whole_aggregate(LLVMValueRef insertion) {
  const uint64_t count = member_count(LLVMTypeOf(insertion));
  for (uint64_t member = 0; LLVMIsAInsertValueInst(insertion) &&
                            LLVMGetNumIndices(insertion) == 1 &&
                            *LLVMGetIndices(insertion) == member;) {
    LLVMUseRef use = LLVMGetFirstUse(insertion);
    if (++member == count)
      return true;
    if (!use || LLVMGetNextUse(use) || LLVMGetOperand(LLVMGetUser(use), 0) != insertion)
      return false;
    insertion = LLVMGetUser(use);
  }
  return false;
}

static void limit_operands(LLVMBuilderRef builder, LLVMValueRef instruction) {
  const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  /* LLVM's interpreter has no other constant of such a type. */
  const bool needs_no_start = opcode == LLVMInsertValue &&
                              LLVMIsConstant(LLVMGetOperand(instruction, 0)) &&
                              starts_whole_aggregate(instruction);
  if (needs_no_start)
    LLVMSetOperand(instruction, 0, LLVMGetUndef(LLVMTypeOf(instruction)));
  for (unsigned i = needs_no_start; i < (unsigned)LLVMGetNumOperands(instruction); i++)
    if (has_poison(LLVMGetOperand(instruction, i)))
      LLVMSetOperand(instruction, i, without_poison(builder, LLVMGetOperand(instruction, i)));
  if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr)
    keep_below(builder, instruction, 1, element_bits(LLVMTypeOf(instruction)));
  else if ((opcode == LLVMExtractElement || opcode == LLVMInsertElement) &&
           is_vector_type(LLVMTypeOf(LLVMGetOperand(instruction, 0))))
    keep_below(builder, instruction, opcode == LLVMInsertElement ? 2 : 1,
               lane_count(LLVMTypeOf(LLVMGetOperand(instruction, 0))));
  else if (opcode == LLVMFPToSI || opcode == LLVMFPToUI)
    limit_conversion(builder, instruction, opcode == LLVMFPToUI);
}

/* Built again, an instruction has none of the flags that promise something. */
static LLVMValueRef define(Stretch *stretch, LLVMValueRef instruction) {
  limit_operands(stretch->builder, instruction);
  if (LLVMIsAFreezeInst(instruction))
    return LLVMGetOperand(instruction, 0);
  if (LLVMIsAShuffleVectorInst(instruction) && is_vector_type(LLVMTypeOf(instruction)))
    return fill_shuffle(stretch->builder, instruction);
  if (LLVMIsAGetElementPtrInst(instruction))
    LLVMGEPSetNoWrapFlags(instruction, 0);
  if (!is_lanewise(instruction) || LLVMIsAGetElementPtrInst(instruction))
    return NULL;
  LLVMValueRef operands[MAX_FLOAT_OPERANDS] = {0};
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    operands[i] = LLVMGetOperand(instruction, (unsigned)i);
  return build_like(stretch->builder, instruction, operands, LLVMTypeOf(instruction));
}

void remove_poison(Stretch *stretch) {
  (void)apply_remedy(stretch, define);
  if (stretch->end && has_poison(LLVMGetOperand(stretch->end, 0)))
    LLVMSetOperand(stretch->end, 0,
                   without_poison(stretch->builder, LLVMGetOperand(stretch->end, 0)));
}

/* No optimiser may follow the plain level, since it would bring intrinsics back. This is what
 * little the code needs of one. */
#include "lower/plain/plain.h"

/* What was put into that lane, or NULL if that cannot be seen. `*vector` and `*lane` move towards
 * where it came from. */
static LLVMValueRef trace_lane(LLVMValueRef *vector, unsigned *lane) {
  for (;;) {
    LLVMValueRef whole = *vector;
    if (LLVMIsAShuffleVectorInst(whole) && LLVMGetMaskValue(whole, *lane) >= 0) {
      const unsigned source = (unsigned)LLVMGetMaskValue(whole, *lane);
      const unsigned count = lane_count(LLVMTypeOf(LLVMGetOperand(whole, 0)));
      *vector = LLVMGetOperand(whole, source / count);
      *lane = source % count;
    } else if (LLVMIsAInsertElementInst(whole) && LLVMIsAConstantInt(LLVMGetOperand(whole, 2))) {
      if (LLVMConstIntGetZExtValue(LLVMGetOperand(whole, 2)) == *lane)
        return LLVMGetOperand(whole, 1);
      *vector = LLVMGetOperand(whole, 0);
    } else {
      return LLVMIsConstant(whole) ? LLVMGetAggregateElement(whole, *lane) : NULL;
    }
  }
}

static LLVMValueRef find_lane(LLVMBuilderRef builder, LLVMValueRef extraction) {
  LLVMValueRef vector = LLVMGetOperand(extraction, 0);
  if (!LLVMIsAConstantInt(LLVMGetOperand(extraction, 1)) || !is_vector_type(LLVMTypeOf(vector)))
    return NULL;
  unsigned lane = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(extraction, 1));
  LLVMValueRef found = trace_lane(&vector, &lane);
  return found || vector == LLVMGetOperand(extraction, 0)
             ? found
             : LLVMBuildExtractElement(builder, vector, lane_index(vector, lane), "");
}

static LLVMValueRef find_member(LLVMValueRef extraction) {
  LLVMValueRef whole = LLVMGetOperand(extraction, 0);
  const unsigned member = *LLVMGetIndices(extraction);
  if (LLVMGetNumIndices(extraction) != 1)
    return NULL;
  for (; LLVMIsAInsertValueInst(whole) && LLVMGetNumIndices(whole) == 1;
       whole = LLVMGetOperand(whole, 0))
    if (*LLVMGetIndices(whole) == member)
      return LLVMGetOperand(whole, 1);
  return LLVMIsConstant(whole) ? LLVMGetAggregateElement(whole, member) : NULL;
}

static LLVMValueRef choose(LLVMValueRef selection) {
  LLVMValueRef condition = LLVMGetOperand(selection, 0);
  if (!LLVMIsConstant(condition))
    return NULL;
  return LLVMIsNull(condition)                                  ? LLVMGetOperand(selection, 2)
         : condition == LLVMConstAllOnes(LLVMTypeOf(condition)) ? LLVMGetOperand(selection, 1)
                                                                : NULL;
}

static LLVMValueRef simplify(Stretch *stretch, LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMExtractElement:
    return find_lane(stretch->builder, instruction);
  case LLVMExtractValue:
    return find_member(instruction);
  case LLVMSelect:
    return choose(instruction);
  case LLVMBitCast:
    return LLVMIsABitCastInst(LLVMGetOperand(instruction, 0))
               ? LLVMBuildBitCast(stretch->builder,
                                  LLVMGetOperand(LLVMGetOperand(instruction, 0), 0),
                                  LLVMTypeOf(instruction), "")
               : NULL;
  default:
    return NULL;
  }
}

static bool is_dead(LLVMValueRef instruction) {
  return !LLVMGetFirstUse(instruction) &&
         (is_lanewise(instruction) || LLVMIsABitCastInst(instruction) ||
          LLVMIsAExtractElementInst(instruction) || LLVMIsAInsertElementInst(instruction) ||
          LLVMIsAShuffleVectorInst(instruction) || LLVMIsAExtractValueInst(instruction) ||
          LLVMIsAInsertValueInst(instruction) || LLVMIsAPHINode(instruction));
}

static LLVMValueRef last_up_to(LLVMBasicBlockRef block) {
  while (block && !LLVMGetLastInstruction(block))
    block = LLVMGetPreviousBasicBlock(block);
  return block ? LLVMGetLastInstruction(block) : NULL;
}

static LLVMValueRef preceding(LLVMValueRef instruction) {
  LLVMValueRef previous = LLVMGetPreviousInstruction(instruction);
  return previous ? previous
                  : last_up_to(LLVMGetPreviousBasicBlock(LLVMGetInstructionParent(instruction)));
}

void tidy(Stretch *stretch) {
  (void)apply_remedy(stretch, simplify);
  for (LLVMValueRef next = stretch->end ? preceding(stretch->end)
                                        : last_up_to(LLVMGetLastBasicBlock(stretch->function));
       next != stretch->start;) {
    LLVMValueRef instruction = next;
    next = preceding(instruction);
    if (is_dead(instruction))
      LLVMInstructionEraseFromParent(instruction);
  }
}

/* Takes operations on vectors apart into those on their lanes, and accesses of structs likewise. */
#include "lower/plain/plain.h"

enum { MAX_LANEWISE_OPERANDS = 8, MAX_MEMBERS = 64 };

bool is_lanewise(LLVMValueRef instruction) {
  if (LLVMIsABitCastInst(instruction))
    return lane_count(LLVMTypeOf(instruction)) ==
               lane_count(LLVMTypeOf(LLVMGetOperand(instruction, 0))) &&
           is_vector_type(LLVMTypeOf(instruction)) ==
               is_vector_type(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
  return LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
         LLVMIsACmpInst(instruction) || LLVMIsASelectInst(instruction) ||
         LLVMGetInstructionOpcode(instruction) == LLVMFNeg ||
         (LLVMIsAGetElementPtrInst(instruction) &&
          LLVMGetNumOperands(instruction) <= MAX_LANEWISE_OPERANDS);
}

LLVMValueRef build_like(LLVMBuilderRef builder, LLVMValueRef instruction, LLVMValueRef *operands,
                        LLVMTypeRef type) {
  const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  switch (opcode) {
  case LLVMICmp:
    return LLVMBuildICmp(builder, LLVMGetICmpPredicate(instruction), operands[0], operands[1], "");
  case LLVMFCmp:
    return LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(instruction), operands[0], operands[1], "");
  case LLVMSelect:
    return LLVMBuildSelect(builder, operands[0], operands[1], operands[2], "");
  case LLVMFNeg:
    return LLVMBuildFNeg(builder, operands[0], "");
  case LLVMGetElementPtr:
    return LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(instruction), operands[0],
                         operands + 1, (unsigned)LLVMGetNumOperands(instruction) - 1, "");
  default:
    return LLVMIsACastInst(instruction)
               ? LLVMBuildCast(builder, opcode, operands[0], type, "")
               : LLVMBuildBinOp(builder, opcode, operands[0], operands[1], "");
  }
}

uint64_t member_count(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMCountStructElementTypes(type)
                                                     : LLVMGetArrayLength2(type);
}

LLVMValueRef lane_index(LLVMValueRef beside, unsigned lane) {
  return LLVMConstInt(LLVMInt32TypeInContext(LLVMGetValueContext(beside)), lane, false);
}

/* tidy() finds what each extraction gives. */
static LLVMValueRef split(Stretch *stretch, LLVMValueRef instruction) {
  LLVMTypeRef type = LLVMTypeOf(instruction);
  if (!is_vector_type(type) || !is_lanewise(instruction))
    return NULL;
  LLVMValueRef result = LLVMConstNull(type);
  for (unsigned lane = 0; lane < lane_count(type); lane++) {
    LLVMValueRef index = lane_index(instruction, lane);
    LLVMValueRef operands[MAX_LANEWISE_OPERANDS] = {0};
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++) {
      operands[i] = LLVMGetOperand(instruction, i);
      if (is_vector_type(LLVMTypeOf(operands[i])))
        operands[i] = LLVMBuildExtractElement(stretch->builder, operands[i], index, "");
    }
    result = LLVMBuildInsertElement(
        stretch->builder, result,
        build_like(stretch->builder, instruction, operands, element_type(type)), index, "");
  }
  return result;
}

static LLVMValueRef split_if_unusual(Stretch *stretch, LLVMValueRef instruction) {
  const bool is_unusual = has_pointer_lanes(LLVMTypeOf(instruction)) ||
                          (LLVMGetNumOperands(instruction) &&
                           has_pointer_lanes(LLVMTypeOf(LLVMGetOperand(instruction, 0))));
  return is_unusual ? split(stretch, instruction) : NULL;
}

void split_lanes(Stretch *stretch, bool splits_all) {
  (void)apply_remedy(stretch, splits_all ? split : split_if_unusual);
}

/* It may leave accesses of members that have members themselves. */
static LLVMValueRef split_access(Stretch *stretch, LLVMValueRef access) {
  const bool is_load = LLVMIsALoadInst(access);
  LLVMValueRef whole = is_load                    ? access
                       : LLVMIsAStoreInst(access) ? LLVMGetOperand(access, 0)
                                                  : NULL;
  if (!whole || !is_aggregate_type(LLVMTypeOf(whole)) ||
      member_count(LLVMTypeOf(whole)) > MAX_MEMBERS)
    return NULL;
  LLVMBuilderRef builder = stretch->builder;
  LLVMTypeRef type = LLVMTypeOf(whole);
  LLVMValueRef result = is_load ? LLVMGetPoison(type) : access;
  for (unsigned i = 0; i < member_count(type); i++) {
    LLVMValueRef address =
        LLVMBuildGEP2(builder, type, LLVMGetOperand(access, !is_load),
                      (LLVMValueRef[]){lane_index(access, 0), lane_index(access, i)}, 2, "");
    LLVMValueRef member =
        LLVMBuildExtractValue(builder, is_load ? LLVMGetPoison(type) : whole, i, "");
    LLVMValueRef part = is_load ? LLVMBuildLoad2(builder, LLVMTypeOf(member), address, "")
                                : LLVMBuildStore(builder, member, address);
    LLVMSetAlignment(part, i ? 1 : LLVMGetAlignment(access));
    LLVMSetVolatile(part, LLVMGetVolatile(access));
    result = is_load ? LLVMBuildInsertValue(builder, result, part, i, "") : result;
  }
  return result;
}

void split_accesses(Stretch *stretch) {
  while (apply_remedy(stretch, split_access))
    continue;
}

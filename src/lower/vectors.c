/* Operations on lanes, and the loop that runs at compile time. */
#include "lower/operations.h"

static LLVMTypeRef expect_vector_type(Evaluator *e, Value value) {
  if (!is_vector_type(expect_type(e, value)))
    ILL_FORMED(e, "expected a vector, not %s", describe_value(value).text);
  return value.type;
}

static Value apply_to_lane(Evaluator *e, Value function, unsigned lane) {
  const Value argument = number_value(lane);
  return apply_function(e, function, &argument, 1);
}

static LLVMValueRef lane_constant(Evaluator *e, unsigned lane) {
  return LLVMConstInt(LLVMInt32TypeInContext(e->context), lane, false);
}

/* shuffle(first, [second,] [count,] lane => source) */
Value op_shuffle(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Value *next = call->operands;
  const Value *function = call->operands + call->count - 1;
  LLVMTypeRef type = expect_vector_type(e, *next);
  LLVMValueRef first = expect_ir(e, *next++);
  const bool has_second = next->kind == VALUE_IR && next != function;
  LLVMValueRef second = has_second ? expect_ir_of_type(e, *next++, type) : LLVMGetPoison(type);
  const unsigned count =
      expect_count(e, next == function ? number_value(lane_count(type)) : *next++, 1, MAX_LANES);
  if (next != function)
    ILL_FORMED(e, "shuffle takes one or two vectors, a count and a function");

  const unsigned last_source = lane_count(type) * (has_second ? 2 : 1) - 1;
  LLVMValueRef sources[MAX_LANES];
  for (unsigned lane = 0; lane < count; lane++) {
    const Value source = apply_to_lane(e, *function, lane);
    sources[lane] = expect_number(e, source) == -1
                        ? LLVMGetPoison(LLVMInt32TypeInContext(e->context))
                        : lane_constant(e, expect_count(e, source, 0, last_source));
  }
  return ir_value(
      LLVMBuildShuffleVector(expect_builder(e), first, second, LLVMConstVector(sources, count), ""),
      call->operands[0].is_unsigned);
}

Value op_build(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMTypeRef type = expect_vector_type(e, call->operands[0]);
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned lane = 0; lane < lane_count(type); lane++) {
    LLVMValueRef value =
        expect_ir_of_type(e, apply_to_lane(e, call->operands[1], lane), element_type(type));
    result = LLVMBuildInsertElement(expect_builder(e), result, value, lane_constant(e, lane), "");
  }
  return ir_value(result, call->operands[0].is_unsigned);
}

static LLVMValueRef lane_index(Evaluator *e, LLVMTypeRef vector, Value index) {
  if (index.kind == VALUE_IR && type_class(index.type) == CLASS_INTEGER)
    return index.ir;
  return lane_constant(e, expect_count(e, index, 0, lane_count(vector) - 1));
}

Value op_extract(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Value whole = call->operands[0];
  LLVMValueRef value = expect_ir(e, whole);
  LLVMValueRef part;
  if (LLVMGetTypeKind(whole.type) == LLVMStructTypeKind) {
    const unsigned last = LLVMCountStructElementTypes(whole.type) - 1;
    part = LLVMBuildExtractValue(expect_builder(e), value,
                                 expect_count(e, call->operands[1], 0, last), "");
  } else {
    LLVMValueRef index = lane_index(e, expect_vector_type(e, whole), call->operands[1]);
    part = LLVMBuildExtractElement(expect_builder(e), value, index, "");
  }
  return ir_value(part, whole.is_unsigned || element_bits(LLVMTypeOf(part)) == 1);
}

Value op_insert(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMTypeRef type = expect_vector_type(e, call->operands[0]);
  LLVMValueRef vector = expect_ir(e, call->operands[0]);
  LLVMValueRef index = lane_index(e, type, call->operands[1]);
  LLVMValueRef value = expect_ir_of_type(e, call->operands[2], element_type(type));
  return ir_value(LLVMBuildInsertElement(expect_builder(e), vector, value, index, ""),
                  call->operands[0].is_unsigned);
}

/* fold(count, start, (so_far, index) => next) */
Value op_fold(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const unsigned count = expect_count(e, call->operands[0], 0, MAX_LANES);
  Value result = call->operands[1];
  for (unsigned i = 0; i < count; i++)
    result = apply_function(e, call->operands[2], (const Value[]){result, number_value(i)}, 2);
  return result;
}

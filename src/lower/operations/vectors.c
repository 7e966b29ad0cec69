/* Operations on lanes, and the loop that runs at compile time. */
#include "lower/operations/operations.h"

static Type expect_vector_type(Evaluator *e, Value value) {
  if (!is_vector(expect_type(e, value)))
    ILL_FORMED(e, "expected a vector, not %s", describe_value(value).text);
  return value.type;
}

/* For what names every lane. */
static Type expect_fixed_vector(Evaluator *e, Value value) {
  if (expect_vector_type(e, value).is_scalable)
    ILL_FORMED(e, "the lanes of %s are counted only at run time", describe_value(value).text);
  return value.type;
}

static Value apply_to_lane(Evaluator *e, Value function, unsigned lane) {
  const Value argument = number_value(lane);
  return apply_function(e, function, &argument, 1);
}

static LLVMValueRef lane_constant(Evaluator *e, unsigned lane) {
  return LLVMConstInt(LLVMInt32TypeInContext(e->context), lane, false);
}

static LLVMValueRef source_constant(Evaluator *e, Value source, unsigned source_count) {
  return expect_number(e, source) == -1
             ? LLVMGetPoison(LLVMInt32TypeInContext(e->context))
             : lane_constant(e, expect_count(e, source, 0, source_count - 1));
}

/* shuffle(first, [second,] [count,] lane => source) */
Value op_shuffle(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Value *next = call->operands;
  const Value *function = call->operands + call->count - 1;
  LLVMTypeRef type = expect_fixed_vector(e, *next).llvm;
  LLVMValueRef first = expect_ir(e, *next++);
  const bool has_second = next->kind == VALUE_IR && next != function;
  LLVMValueRef second = has_second ? expect_ir_of_type(e, *next++, type) : LLVMGetPoison(type);
  const unsigned count =
      expect_count(e, next == function ? number_value(lane_count(type)) : *next++, 1, MAX_LANES);
  if (next != function)
    ILL_FORMED(e, "shuffle takes one or two vectors, a count and a function");

  const unsigned source_count = lane_count(type) * (has_second ? 2 : 1);
  LLVMValueRef sources[MAX_LANES];
  for (unsigned lane = 0; lane < count; lane++)
    sources[lane] = source_constant(e, apply_to_lane(e, *function, lane), source_count);
  return ir_like(
      LLVMBuildShuffleVector(expect_builder(e), first, second, LLVMConstVector(sources, count), ""),
      call->operands[0].type);
}

/* shuffle_by(first, second, sources...) */
Value op_shuffle_by(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Type type = expect_fixed_vector(e, call->operands[0]);
  const unsigned count = call->count - 2;
  LLVMValueRef sources[MAX_OPERANDS];
  for (unsigned lane = 0; lane < count; lane++)
    sources[lane] = source_constant(e, call->operands[2 + lane], 2 * type.lanes);
  LLVMValueRef first = expect_ir(e, call->operands[0]);
  LLVMValueRef second = expect_ir_of_type(e, call->operands[1], type.llvm);
  return ir_like(
      LLVMBuildShuffleVector(expect_builder(e), first, second, LLVMConstVector(sources, count), ""),
      type);
}

/* The lanes of a vector, or the members of a struct or an array. */
static unsigned part_count(Evaluator *e, Value whole) {
  LLVMTypeRef type = expect_type(e, whole).llvm;
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind && LLVMCountStructElementTypes(type) > 0)
    return LLVMCountStructElementTypes(type);
  if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
    return (unsigned)LLVMGetArrayLength2(type);
  return expect_vector_type(e, whole).lanes;
}

static unsigned part_number(Evaluator *e, Value whole, Value index) {
  return expect_count(e, index, 0, part_count(e, whole) - 1);
}

static LLVMValueRef lane_index(Evaluator *e, Value vector, Value index) {
  (void)expect_vector_type(e, vector);
  if (index.kind == VALUE_IR && class_of(index.type) == CLASS_INTEGER)
    return index.ir;
  return lane_constant(e, part_number(e, vector, index));
}

static Value insert_part(Evaluator *e, Value whole, Value index, Value part) {
  LLVMValueRef into = expect_ir(e, whole);
  if (!is_aggregate_type(whole.type.llvm)) {
    LLVMValueRef lane = lane_index(e, whole, index);
    LLVMValueRef value = expect_ir_of_type(e, part, element_of(whole.type).llvm);
    return ir_like(LLVMBuildInsertElement(expect_builder(e), into, value, lane, ""), whole.type);
  }
  const unsigned member = part_number(e, whole, index);
  LLVMValueRef value = expect_ir_of_type(e, part,
                                         LLVMGetTypeKind(whole.type.llvm) == LLVMStructTypeKind
                                             ? LLVMStructGetTypeAtIndex(whole.type.llvm, member)
                                             : LLVMGetElementType(whole.type.llvm));
  return ir_like(LLVMBuildInsertValue(expect_builder(e), into, value, member, ""), whole.type);
}

Value op_build(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const unsigned count = part_count(e, call->operands[0]);
  if (is_vector(call->operands[0].type))
    (void)expect_fixed_vector(e, call->operands[0]);
  Value result = ir_like(LLVMGetPoison(call->operands[0].type.llvm), call->operands[0].type);
  for (unsigned i = 0; i < count; i++)
    result = insert_part(e, result, number_value(i), apply_to_lane(e, call->operands[1], i));
  return result;
}

/* vector_of(type, lanes...) */
Value op_vector_of(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Type type = expect_type(e, call->operands[0]);
  const unsigned count =
      type.tuple_count ? type.tuple_count : expect_fixed_vector(e, call->operands[0]).lanes;
  (void)expect_count(e, number_value(call->count - 1), count, count);
  Value result = ir_like(LLVMGetPoison(type.llvm), type);
  for (unsigned lane = 0; lane < count; lane++)
    result = insert_part(e, result, number_value(lane), call->operands[1 + lane]);
  return result;
}

Value op_extract(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Value whole = call->operands[0];
  const Value index = call->operands[1];
  LLVMValueRef value = expect_ir(e, whole);
  LLVMBuilderRef builder = expect_builder(e);
  LLVMValueRef part =
      is_aggregate_type(whole.type.llvm)
          ? LLVMBuildExtractValue(builder, value, part_number(e, whole, index), "")
          : LLVMBuildExtractElement(builder, value, lane_index(e, whole, index), "");
  return truth_if_one_bit(ir_like(part, whole.type));
}

Value op_insert(const OperationCall *call) {
  return insert_part(call->evaluator, call->operands[0], call->operands[1], call->operands[2]);
}

/* broadcast(x, type) */
Value op_broadcast(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Type type = expect_vector_type(e, call->operands[1]);
  const Type index = type_from_llvm(LLVMInt32TypeInContext(e->context), false);
  LLVMValueRef unused = LLVMGetPoison(type.llvm);
  const Value first = insert_part(e, ir_like(unused, type), number_value(0), call->operands[0]);
  return ir_like(LLVMBuildShuffleVector(expect_builder(e), first.ir, unused,
                                        LLVMConstNull(with_shape(index, type).llvm), ""),
                 type);
}

Value op_has_one_lane(const OperationCall *call) {
  LLVMValueRef value = expect_ir(call->evaluator, call->operands[0]);
  return number_value(LLVMIsAInsertElementInst(value) && LLVMIsPoison(LLVMGetOperand(value, 0)) &&
                      LLVMIsNull(LLVMGetOperand(value, 2)));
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

/* Types as values: questions about them, and ways to make one from another. */
#include "lower/operations/operations.h"

enum { MAX_INTEGER_BITS = 1 << 23, MAX_TYPE_LANES = 1 << 16, MAX_ADDRESS_SPACE = (1 << 24) - 1 };

static Type first_type(const OperationCall *call) {
  return expect_type(call->evaluator, call->operands[0]);
}

static Value plain_type(LLVMTypeRef llvm) {
  return type_value(type_from_llvm(llvm, false));
}

Value op_type(const OperationCall *call) {
  return type_value(first_type(call));
}

Value op_element(const OperationCall *call) {
  return type_value(element_of(first_type(call)));
}

Value op_lanes(const OperationCall *call) {
  return number_value(lanes_of(first_type(call)));
}

Value op_bits(const OperationCall *call) {
  const unsigned bits = first_type(call).bits;
  if (bits == 0)
    ILL_FORMED(call->evaluator, "%s has no width", describe_value(call->operands[0]).text);
  return number_value(bits);
}

static Value shaped(Evaluator *e, Value element, Type shape) {
  const Type type = expect_type(e, element);
  if (shape.lanes && !type.bits && !is_pointer(type))
    ILL_FORMED(e, "no vector holds %s", describe_value(element).text);
  return type_value(with_shape(type, shape));
}

Value op_vector(const OperationCall *call) {
  const unsigned lanes = expect_count(call->evaluator, call->operands[1], 1, MAX_TYPE_LANES);
  return shaped(call->evaluator, call->operands[0],
                (Type){.lanes = lanes, .is_scalable = call->id == OP_SCALABLE});
}

/* with_element(shape, element) */
Value op_with_element(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Type shape = first_type(call);
  if (!shape.lanes)
    return type_value(expect_type(e, call->operands[1]));
  const Value vector = shaped(e, call->operands[1], shape);
  return shape.tuple_count ? type_value(tuple_of(vector.type, shape.tuple_count)) : vector;
}

Value op_tuple(const OperationCall *call) {
  if (!is_vector(first_type(call)))
    ILL_FORMED(call->evaluator, "no tuple holds %s", describe_value(call->operands[0]).text);
  return type_value(
      tuple_of(first_type(call), expect_count(call->evaluator, call->operands[1], 2, MAX_TUPLE)));
}

Value op_tuple_count(const OperationCall *call) {
  return number_value(first_type(call).tuple_count);
}

/* target_type(name, [type, number]) */
Value op_target_type(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  if (call->count == 2)
    ILL_FORMED(e, "target_type takes a type and a number, or neither");
  const unsigned count = call->count == 3;
  Type part = count ? expect_type(e, call->operands[1]) : (Type){0};
  unsigned number = count ? expect_count(e, call->operands[2], 0, MAX_TUPLE) : 0;
  return plain_type(LLVMTargetExtTypeInContext(e->context, expect_text(e, call->operands[0]),
                                               &part.llvm, count, &number, count));
}

/* parameter_of(target type, 0 for its type or 1 for its number) */
Value op_parameter_of(const OperationCall *call) {
  LLVMTypeRef type = first_type(call).llvm;
  if (class_of(first_type(call)) != CLASS_TARGET_TUPLE)
    ILL_FORMED(call->evaluator, "%s has no parameters", describe_value(call->operands[0]).text);
  return expect_count(call->evaluator, call->operands[1], 0, 1)
             ? number_value(LLVMGetTargetExtTypeIntParam(type, 0))
             : plain_type(LLVMGetTargetExtTypeTypeParam(type, 0));
}

Value op_c_type(const OperationCall *call) {
  Type type = first_type(call);
  type.c_name = expect_text(call->evaluator, call->operands[1]);
  return type_value(type);
}

static LLVMTypeRef expect_member_type(Evaluator *e, Value value) {
  const Type type = expect_type(e, value);
  if (!LLVMTypeIsSized(type.llvm))
    ILL_FORMED(e, "no struct or array holds %s", describe_value(value).text);
  return type.llvm;
}

Value op_array(const OperationCall *call) {
  LLVMTypeRef member = expect_member_type(call->evaluator, call->operands[0]);
  const unsigned count = expect_count(call->evaluator, call->operands[1], 1, MAX_LANES);
  return type_value(type_like(LLVMArrayType2(member, count), first_type(call)));
}

Value op_struct(const OperationCall *call) {
  LLVMTypeRef members[MAX_OPERANDS];
  for (unsigned i = 0; i < call->count; i++)
    members[i] = expect_member_type(call->evaluator, call->operands[i]);
  return type_value(
      type_like(LLVMStructTypeInContext(call->evaluator->context, members, call->count, false),
                first_type(call)));
}

Value op_int(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  return plain_type(
      LLVMIntTypeInContext(e->context, expect_count(e, call->operands[0], 1, MAX_INTEGER_BITS)));
}

Value op_float(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const unsigned bits = expect_count(e, call->operands[0], 16, 128);
  LLVMTypeRef type = float_of_width(e->context, bits);
  if (!type)
    ILL_FORMED(e, "no floating-point type has %u bits", bits);
  return plain_type(type);
}

Value op_pointer(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  return plain_type(LLVMPointerTypeInContext(
      e->context, expect_count(e, call->operands[0], 0, MAX_ADDRESS_SPACE)));
}

/* signed, unsigned and polynomial */
Value op_with_kind(const OperationCall *call) {
  const Type old = first_type(call);
  const Type lane = type_from_llvm(element_of(old).llvm, call->id != OP_SIGNED);
  if (call->id == OP_POLYNOMIAL && lane.element != ELEMENT_UNSIGNED)
    ILL_FORMED(call->evaluator, "%s cannot be a polynomial",
               describe_value(call->operands[0]).text);
  Value result = call->operands[0];
  result.type.element = call->id == OP_POLYNOMIAL ? ELEMENT_POLYNOMIAL : lane.element;
  result.type.is_unsigned = lane.is_unsigned;
  if (result.type.element != old.element)
    result.type.c_name = NULL;
  return result;
}

Value op_pointee(const OperationCall *call) {
  const Value pointer = call->operands[0];
  (void)expect_pointer(call->evaluator, pointer);
  if (!pointer.pointee)
    ILL_FORMED(call->evaluator, "the type that this pointer points to is not known");
  return type_value(type_from_llvm(pointer.pointee, pointer.type.is_unsigned));
}

Value op_type_test(const OperationCall *call) {
  const Type type = first_type(call);
  switch (call->id) {
  case OP_IS_SIGNED:
    return number_value(type.element == ELEMENT_SIGNED);
  case OP_IS_POLYNOMIAL:
    return number_value(type.element == ELEMENT_POLYNOMIAL);
  case OP_IS_FLOAT:
    return number_value(is_float(element_of(type)));
  case OP_IS_POINTER:
    return number_value(is_pointer(type));
  case OP_IS_SCALABLE:
    return number_value(type.is_scalable);
  default:
    return number_value(is_vector(type));
  }
}

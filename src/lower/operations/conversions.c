/* Changing the type of a value, and values that are left unspecified. */
#include "lower/operations/operations.h"

static LLVMValueRef convert_lanes(Evaluator *e, Value value, Type to) {
  LLVMBuilderRef builder = expect_builder(e);
  const Type from = value.type;
  if (from.llvm == to.llvm)
    return value.ir;
  if (is_integer(from) && is_integer(to))
    return LLVMBuildIntCast2(builder, value.ir, to.llvm, !from.is_unsigned, "");
  if (is_integer(from) && is_float(to))
    return LLVMBuildCast(builder, from.is_unsigned ? LLVMUIToFP : LLVMSIToFP, value.ir, to.llvm,
                         "");
  if (is_float(from) && is_integer(to))
    return LLVMBuildCast(builder, to.is_unsigned ? LLVMFPToUI : LLVMFPToSI, value.ir, to.llvm, "");
  if (is_float(from) && is_float(to) && from.bits != to.bits)
    return LLVMBuildFPCast(builder, value.ir, to.llvm, "");
  if (is_integer(from) && is_pointer(to))
    return LLVMBuildIntToPtr(builder, value.ir, to.llvm, "");
  if (is_pointer(from) && (is_integer(to) || is_pointer(to)))
    return LLVMBuildPointerCast(builder, value.ir, to.llvm, "");
  ILL_FORMED(e, "cannot convert %s to %s", describe_value(value).text, describe_type(to).text);
}

Value op_convert(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  Value from = call->operands[0];
  Type to = expect_type(e, call->operands[1]);
  if (from.kind == VALUE_LATE_NUMBER && class_of(to) == CLASS_INTEGER)
    from.kind = VALUE_IR;
  if (from.kind != VALUE_IR)
    return ir_like(expect_ir_of_type(e, from, to.llvm), to);
  if (is_vector(from.type) && class_of(to) && !is_vector(to))
    to = with_shape(to, from.type);
  if (!have_same_shape(from.type, to))
    ILL_FORMED(e, "cannot convert %s to %s: the lanes differ in number", describe_value(from).text,
               describe_type(to).text);
  return ir_like(convert_lanes(e, from, to), to);
}

Value op_reinterpret(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef value = expect_ir(e, call->operands[0]);
  const Type from = call->operands[0].type;
  const Type to = expect_type(e, call->operands[1]);
  if (from.llvm != to.llvm && !have_same_size(from, to))
    ILL_FORMED(e, "cannot reinterpret %s as %s: the sizes differ",
               describe_value(call->operands[0]).text, describe_type(to).text);
  return ir_like(LLVMBuildBitCast(expect_builder(e), value, to.llvm, ""), to);
}

Value op_unspecified(const OperationCall *call) {
  const Type type = expect_type(call->evaluator, call->operands[0]);
  return ir_like((call->id == OP_POISON ? LLVMGetPoison : LLVMGetUndef)(type.llvm), type);
}

Value op_freeze(const OperationCall *call) {
  LLVMValueRef value = expect_ir(call->evaluator, call->operands[0]);
  return ir_like(LLVMBuildFreeze(expect_builder(call->evaluator), value, ""),
                 call->operands[0].type);
}

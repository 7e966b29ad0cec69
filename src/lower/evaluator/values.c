/* Making values, demanding a kind of value, and naming values in messages. */
#include "lower/evaluator/evaluator.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

Value number_value(int64_t number) {
  return (Value){.kind = VALUE_NUMBER, .number = number};
}

Value type_value(Type type) {
  return (Value){.kind = VALUE_TYPE, .type = type};
}

Value ir_value(LLVMValueRef ir, bool is_unsigned) {
  return (Value){.kind = VALUE_IR, .ir = ir, .type = type_from_llvm(LLVMTypeOf(ir), is_unsigned)};
}

Value ir_like(LLVMValueRef ir, Type model) {
  return (Value){.kind = VALUE_IR, .ir = ir, .type = type_like(LLVMTypeOf(ir), model)};
}

Value truth_if_one_bit(Value value) {
  return value.type.bits == 1 ? ir_value(value.ir, true) : value;
}

bool is_known_integer(Value value) {
  return value.kind == VALUE_NUMBER || (value.kind == VALUE_IR && LLVMIsAConstantInt(value.ir) &&
                                        !is_vector(value.type) && value.type.bits <= 64);
}

int64_t known_integer(Value value) {
  if (value.kind == VALUE_NUMBER)
    return value.number;
  return value.type.is_unsigned ? (int64_t)LLVMConstIntGetZExtValue(value.ir)
                                : LLVMConstIntGetSExtValue(value.ir);
}

Description describe_value(Value value) {
  Description result = {"a function"};
  if (value.kind == VALUE_NUMBER)
    (void)snprintf(result.text, sizeof result.text, "the number %" PRId64, value.number);
  else if (value.kind == VALUE_REAL)
    (void)snprintf(result.text, sizeof result.text, "the number %g", value.real);
  else if (value.kind == VALUE_TEXT)
    (void)snprintf(result.text, sizeof result.text, "the text \"%.64s\"", value.text);
  else if (value.kind != VALUE_FUNCTION)
    (void)snprintf(result.text, sizeof result.text, "%s %.64s",
                   value.kind == VALUE_TYPE ? "the type" : "a value of type",
                   describe_type(value.type).text);
  return result;
}

static _Noreturn void unexpected(Evaluator *e, const char *expected, Value value) {
  ILL_FORMED(e, "expected %s, not %s", expected, describe_value(value).text);
}

int64_t expect_number(Evaluator *e, Value value) {
  if (value.kind != VALUE_NUMBER)
    unexpected(e, "a number known at compile time", value);
  return value.number;
}

unsigned expect_count(Evaluator *e, Value value, unsigned least, unsigned most) {
  const int64_t number = expect_number(e, value);
  if (number < least || number > most)
    ILL_FORMED(e, "expected a number from %u to %u, not %" PRId64, least, most, number);
  return (unsigned)number;
}

const char *expect_text(Evaluator *e, Value value) {
  if (value.kind != VALUE_TEXT)
    unexpected(e, "text in quotes", value);
  return value.text;
}

Type expect_type(Evaluator *e, Value type_or_ir) {
  if (type_or_ir.kind != VALUE_TYPE && type_or_ir.kind != VALUE_IR)
    unexpected(e, "a type, or a value that has one", type_or_ir);
  return type_or_ir.type;
}

LLVMValueRef expect_ir(Evaluator *e, Value value) {
  if (value.kind != VALUE_IR)
    unexpected(e, "a run-time value", value);
  return value.ir;
}

LLVMValueRef expect_pointer(Evaluator *e, Value value) {
  if (value.kind != VALUE_IR || class_of(value.type) != CLASS_POINTER)
    unexpected(e, "a pointer", value);
  return value.ir;
}

/* Either sign will do: 255 and -1 both fit in 8 bits. */
static bool fits(int64_t number, unsigned bits) {
  return bits >= 64 || number >> bits == 0 || number >> (bits - 1) == -1;
}

static LLVMValueRef scalar_constant(Evaluator *e, Value value, LLVMTypeRef type) {
  if (has_float_lanes(type) && value.kind == VALUE_REAL)
    return LLVMConstReal(type, value.real);
  if (value.kind == VALUE_NUMBER) {
    if (has_float_lanes(type))
      return LLVMConstReal(type, (double)value.number);
    if (has_integer_lanes(type) && fits(value.number, element_bits(type)))
      return LLVMConstInt(type, (uint64_t)value.number, value.number < 0);
    if ((has_pointer_lanes(type) || LLVMGetTypeKind(type) == LLVMTokenTypeKind) &&
        value.number == 0)
      return LLVMConstNull(type);
  }
  unexpected(e, describe_llvm_type(type, false).text, value);
}

LLVMValueRef expect_ir_of_type(Evaluator *e, Value value, LLVMTypeRef type) {
  if (value.kind == VALUE_IR && value.type.llvm == type)
    return value.ir;
  if (value.kind == VALUE_LATE_NUMBER && type_class(type) == CLASS_INTEGER)
    return LLVMBuildIntCast2(expect_builder(e), value.ir, type, !value.type.is_unsigned, "");
  if (value.kind == VALUE_TEXT && LLVMGetTypeKind(type) == LLVMMetadataTypeKind)
    return LLVMMetadataAsValue(e->context,
                               LLVMMDStringInContext2(e->context, value.text, strlen(value.text)));
  if (value.kind != VALUE_NUMBER && value.kind != VALUE_REAL)
    unexpected(e, describe_llvm_type(type, value.type.is_unsigned).text, value);

  const Type whole = type_from_llvm(type, false);
  if (!is_vector(whole))
    return scalar_constant(e, value, type);
  const Type index = type_from_llvm(LLVMInt32TypeInContext(e->context), false);
  LLVMValueRef first =
      LLVMConstInsertElement(LLVMGetPoison(type), scalar_constant(e, value, element_of(whole).llvm),
                             LLVMConstNull(index.llvm));
  return LLVMConstShuffleVector(first, first, LLVMConstNull(with_shape(index, whole).llvm));
}

LLVMBuilderRef expect_builder(Evaluator *e) {
  if (!e->builder)
    ILL_FORMED(e, "this must be known at compile time");
  return e->builder;
}

LLVMValueRef expect_function(Evaluator *e) {
  return LLVMGetBasicBlockParent(LLVMGetInsertBlock(expect_builder(e)));
}

LLVMModuleRef expect_module(Evaluator *e) {
  return LLVMGetGlobalParent(expect_function(e));
}

/* Calls of library functions and of assembly, and the attributes and metadata of instructions. */
#include "lower/operations.h"

#include <string.h>

typedef struct {
  LLVMValueRef values[MAX_OPERANDS];
  unsigned count;
  LLVMTypeRef function_type;
} Arguments;

/* The first operand is the result's type, and the arguments start at `first`. */
static Arguments collect_arguments(const OperationCall *call, unsigned first) {
  Arguments arguments = {.count = call->count - first};
  LLVMTypeRef types[MAX_OPERANDS];
  for (unsigned i = 0; i < arguments.count; i++) {
    arguments.values[i] = expect_ir(call->evaluator, call->operands[first + i]);
    types[i] = call->operands[first + i].type;
  }
  LLVMTypeRef result = expect_type(call->evaluator, call->operands[0]);
  arguments.function_type = LLVMFunctionType(result, types, arguments.count, false);
  return arguments;
}

static Value build_call(const OperationCall *call, LLVMValueRef callee, Arguments *arguments) {
  return ir_value(LLVMBuildCall2(expect_builder(call->evaluator), arguments->function_type, callee,
                                 arguments->values, arguments->count, ""),
                  call->operands[0].is_unsigned);
}

/* call(result type, name, arguments...) */
Value op_call(const OperationCall *call) {
  const char *name = expect_text(call->evaluator, call->operands[1]);
  Arguments arguments = collect_arguments(call, 2);
  LLVMValueRef callee = LLVMGetOrInsertFunction(expect_module(call->evaluator), name, strlen(name),
                                                arguments.function_type);
  return build_call(call, callee, &arguments);
}

/* asm(result type, template, constraints, arguments...) */
Value op_asm(const OperationCall *call) {
  const char *text = expect_text(call->evaluator, call->operands[1]);
  const char *constraints = expect_text(call->evaluator, call->operands[2]);
  Arguments arguments = collect_arguments(call, 3);
  LLVMValueRef callee =
      LLVMGetInlineAsm(arguments.function_type, text, strlen(text), constraints,
                       strlen(constraints), true, false, LLVMInlineAsmDialectATT, false);
  return build_call(call, callee, &arguments);
}

/* attribute(call, position, name, [number]): position -1 is the call, 0 its result. */
Value op_attribute(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef site = expect_ir(e, call->operands[0]);
  const int64_t position = expect_number(e, call->operands[1]);
  const char *name = expect_text(e, call->operands[2]);
  if (!LLVMIsACallInst(site) || position < -1 || position > LLVMGetNumArgOperands(site))
    ILL_FORMED(e, "an attribute needs a call, and a position in it");
  const unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
  if (!kind)
    ILL_FORMED(e, "LLVM has no attribute \"%s\"", name);
  LLVMAttributeRef attribute;
  if (call->count == 4 && call->operands[3].kind == VALUE_TYPE)
    attribute = LLVMCreateTypeAttribute(e->context, kind, call->operands[3].type);
  else
    attribute = LLVMCreateEnumAttribute(
        e->context, kind, call->count == 4 ? (uint64_t)expect_number(e, call->operands[3]) : 0);
  LLVMAddCallSiteAttribute(site, (LLVMAttributeIndex)position, attribute);
  return call->operands[0];
}

/* annotate(instruction, kind, constants...): a number is an i32. */
Value op_annotate(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef instruction = expect_ir(e, call->operands[0]);
  const char *kind = expect_text(e, call->operands[1]);
  if (!LLVMIsAInstruction(instruction))
    ILL_FORMED(e, "only an instruction takes metadata");
  LLVMMetadataRef items[MAX_OPERANDS];
  for (unsigned i = 2; i < call->count; i++) {
    const Value item = call->operands[i];
    items[i - 2] = LLVMValueAsMetadata(expect_ir_of_type(
        e, item, item.kind == VALUE_IR ? item.type : LLVMInt32TypeInContext(e->context)));
  }
  LLVMSetMetadata(
      instruction, LLVMGetMDKindIDInContext(e->context, kind, (unsigned)strlen(kind)),
      LLVMMetadataAsValue(e->context, LLVMMDNodeInContext2(e->context, items, call->count - 2)));
  return call->operands[0];
}

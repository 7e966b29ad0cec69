/* Loads, stores and addresses. */
#include "lower/operations/operations.h"

#include <llvm-c/Target.h>
#include <string.h>

enum { MAX_ALIGNMENT = 1 << 30 };

static LLVMTypeRef expect_sized_type(Evaluator *e, Value value) {
  if (!LLVMTypeIsSized(expect_type(e, value).llvm))
    ILL_FORMED(e, "memory cannot hold %s", describe_value(value).text);
  return value.type.llvm;
}

Value op_alignment(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Value pointer = call->operands[0];
  (void)expect_pointer(e, pointer);
  if (pointer.alignment || !pointer.pointee)
    return number_value(pointer.alignment ? pointer.alignment : 1);
  return number_value(
      LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(expect_module(e)), pointer.pointee));
}

Value op_is_volatile(const OperationCall *call) {
  (void)expect_pointer(call->evaluator, call->operands[0]);
  return number_value(call->operands[0].is_volatile);
}

static unsigned expect_alignment(Evaluator *e, Value bytes) {
  const unsigned alignment = expect_count(e, bytes, 1, MAX_ALIGNMENT);
  if (alignment & (alignment - 1))
    ILL_FORMED(e, "the alignment %u is not a power of two", alignment);
  return alignment;
}

Value op_aligned(const OperationCall *call) {
  Value pointer = call->operands[0];
  (void)expect_pointer(call->evaluator, pointer);
  pointer.alignment = expect_alignment(call->evaluator, call->operands[1]);
  return pointer;
}

Value op_pointing_to(const OperationCall *call) {
  Value pointer = call->operands[0];
  (void)expect_pointer(call->evaluator, pointer);
  pointer.pointee = expect_sized_type(call->evaluator, call->operands[1]);
  pointer.type.is_unsigned = call->operands[1].type.is_unsigned;
  return pointer;
}

Value op_volatile(const OperationCall *call) {
  Value pointer = call->operands[0];
  (void)expect_pointer(call->evaluator, pointer);
  pointer.is_volatile = call->count == 1 || expect_number(call->evaluator, call->operands[1]);
  return pointer;
}

Value op_size(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMTypeRef type = expect_sized_type(e, call->operands[0]);
  if (call->operands[0].type.is_scalable)
    ILL_FORMED(e, "the size of %s is known only at run time",
               describe_value(call->operands[0]).text);
  return number_value((int64_t)LLVMABISizeOfType(LLVMGetModuleDataLayout(expect_module(e)), type));
}

static LLVMValueRef finish_access(Evaluator *e, LLVMValueRef access, Value pointer, Value bytes) {
  LLVMSetAlignment(access, expect_alignment(e, bytes));
  LLVMSetVolatile(access, pointer.is_volatile);
  return access;
}

/* load(type, pointer, alignment) */
Value op_load(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMTypeRef type = expect_sized_type(e, call->operands[0]);
  LLVMValueRef address = expect_pointer(e, call->operands[1]);
  LLVMValueRef load = LLVMBuildLoad2(expect_builder(e), type, address, "");
  return ir_like(finish_access(e, load, call->operands[1], call->operands[2]),
                 call->operands[0].type);
}

/* store(pointer, value, alignment) */
Value op_store(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef address = expect_pointer(e, call->operands[0]);
  LLVMValueRef value = expect_ir(e, call->operands[1]);
  (void)expect_sized_type(e, call->operands[1]);
  LLVMValueRef store = LLVMBuildStore(expect_builder(e), value, address);
  return ir_value(finish_access(e, store, call->operands[0], call->operands[2]), false);
}

/* offset(pointer, count, [unit]): a vector of offsets gives a vector of pointers. */
Value op_offset(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef base = expect_pointer(e, call->operands[0]);
  const Value bytes = call->operands[1];
  LLVMValueRef index = bytes.kind == VALUE_IR && is_integer(bytes.type)
                           ? bytes.ir
                           : expect_ir_of_type(e, bytes, LLVMInt64TypeInContext(e->context));
  LLVMTypeRef unit = call->count == 3 ? expect_sized_type(e, call->operands[2])
                                      : LLVMInt8TypeInContext(e->context);
  Value result = ir_value(LLVMBuildGEP2(expect_builder(e), unit, base, &index, 1, ""), false);
  result.is_volatile = call->operands[0].is_volatile;
  return result;
}

/* The slot is made in the entry block, so that a loop does not grow the stack. */
LLVMValueRef new_stack_slot(LLVMValueRef function, LLVMTypeRef type) {
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(type));
  LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef slot = LLVMBuildAlloca(builder, type, "");
  LLVMDisposeBuilder(builder);
  return slot;
}

/* local(type, [alignment]) */
Value op_local(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMTypeRef type = expect_sized_type(e, call->operands[0]);
  Value result = ir_like(new_stack_slot(expect_function(e), type), call->operands[0].type);
  if (call->count == 2)
    LLVMSetAlignment(result.ir, expect_alignment(e, call->operands[1]));
  result.pointee = type;
  result.alignment = LLVMGetAlignment(result.ir);
  return result;
}

/* allocate(bytes, alignment): the space lasts until the function returns. */
Value op_allocate(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef bytes = expect_ir(e, call->operands[0]);
  if (type_class(LLVMTypeOf(bytes)) != CLASS_INTEGER)
    ILL_FORMED(e, "a size cannot be %s", describe_value(call->operands[0]).text);
  Value result = ir_value(
      LLVMBuildArrayAlloca(expect_builder(e), LLVMInt8TypeInContext(e->context), bytes, ""), false);
  result.alignment = expect_alignment(e, call->operands[1]);
  LLVMSetAlignment(result.ir, result.alignment);
  return result;
}

/* global(type, name, [is linked in statically]): declares it, unless the module has it. */
Value op_global(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMTypeRef type = expect_sized_type(e, call->operands[0]);
  const char *name = expect_text(e, call->operands[1]);
  LLVMModuleRef module = expect_module(e);
  LLVMValueRef global = LLVMGetNamedGlobal(module, name);
  if (!global && LLVMGetNamedFunction(module, name))
    ILL_FORMED(e, "'%s' is a function here, not a variable", name);
  const bool is_local = call->count == 3 && expect_number(e, call->operands[2]);
  if (!global) {
    global = LLVMAddGlobal(module, type, name);
    /* LLVM-C has no other way to say dso_local, which outlasts the visibility that implied it. */
    LLVMSetVisibility(global, is_local ? LLVMHiddenVisibility : LLVMDefaultVisibility);
    LLVMSetVisibility(global, LLVMDefaultVisibility);
  }
  Value result = ir_like(global, call->operands[0].type);
  result.pointee = type;
  return result;
}

/* thread_variable(name, type): it starts as zero, and only this module sees it. */
Value op_thread_variable(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const char *name = join_texts(e, text_value("billow."), call->operands[0]).text;
  LLVMTypeRef type = expect_sized_type(e, call->operands[1]);
  LLVMValueRef global = LLVMGetNamedGlobal(expect_module(e), name);
  if (!global) {
    global = LLVMAddGlobal(expect_module(e), type, name);
    LLVMSetInitializer(global, LLVMConstNull(type));
    LLVMSetLinkage(global, LLVMInternalLinkage);
    LLVMSetThreadLocal(global, true);
  }
  if (!LLVMIsThreadLocal(global) || LLVMGlobalGetValueType(global) != type)
    ILL_FORMED(e, "the module has another '%s'", name);
  return ir_value(global, false);
}

static bool is_table(LLVMValueRef global, LLVMTypeRef type) {
  return global && LLVMGetLinkage(global) == LLVMPrivateLinkage && LLVMIsGlobalConstant(global) &&
         LLVMGlobalGetValueType(global) == type;
}

/* table(name, type, count, index => member): only the first use in a module computes it. */
Value op_table(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const char *name = join_texts(e, text_value("billow."), call->operands[0]).text;
  LLVMTypeRef member_type = expect_sized_type(e, call->operands[1]);
  const unsigned count = expect_count(e, call->operands[2], 1, MAX_LANES);
  LLVMTypeRef type = LLVMArrayType2(member_type, count);
  LLVMValueRef global = LLVMGetNamedGlobal(expect_module(e), name);
  if (!is_table(global, type)) {
    LLVMValueRef members[MAX_LANES];
    for (unsigned i = 0; i < count; i++) {
      const Value member = apply_function(e, call->operands[3], (Value[]){number_value(i)}, 1);
      members[i] = expect_ir_of_type(e, number_value(expect_number(e, member)), member_type);
    }
    global = LLVMAddGlobal(expect_module(e), type, name);
    LLVMSetInitializer(global, LLVMConstArray2(member_type, members, count));
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
  }
  Value result = ir_like(global, call->operands[1].type);
  result.pointee = member_type;
  return result;
}

/* string(text): the address of a constant copy, which ends in a NUL. */
Value op_string(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const char *text = expect_text(e, call->operands[0]);
  return ir_value(LLVMBuildGlobalString(expect_builder(e), text, ".str"), false);
}

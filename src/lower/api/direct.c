/* Most builtins are one call of an intrinsic on their operands, which needs no evaluator. */
#include "lower/api/library.h"

static bool takes_as_it_is(const Tables *tables, const Parameter *parameter, LLVMContextRef context,
                           LLVMValueRef operand) {
  const Node *type = &tables->nodes[parameter->type];
  return parameter->kind == PARAMETER_VALUE && type->kind == NODE_TYPE &&
         decode_type(context, type->payload).llvm == LLVMTypeOf(operand);
}

/* Whether the call's operands are the entry's in their order, but for a type flag at the end. */
static bool passes_operands(const Entry *entry, const Node *call, LLVMContextRef context,
                            const billow_operand *operands) {
  const Tables *tables = tables_of(entry);
  const Parameter *parameters = parameters_of(entry);
  const unsigned count = call->child_count;
  if (entry->parameter_count != count &&
      !(entry->parameter_count == count + 1 && parameters[count].kind == PARAMETER_FLAG &&
        is_known_integer(ir_value(operands[count].value, false))))
    return false;
  for (unsigned i = 0; i < count; i++) {
    const Node *operand = &tables->nodes[node_child(tables, call, i)];
    const bool repeats = i && parameters[i].kind == PARAMETER_VALUE &&
                         parameters[i].type == parameters[i - 1].type &&
                         LLVMTypeOf(operands[i].value) == LLVMTypeOf(operands[i - 1].value);
    if (operand->kind != NODE_VARIABLE || operand->detail != i ||
        !(repeats || takes_as_it_is(tables, &parameters[i], context, operands[i].value)))
      return false;
  }
  return true;
}

bool emit_directly(const Entry *entry, LLVMBuilderRef builder, LLVMValueRef function,
                   const billow_operand *operands, LLVMValueRef *result) {
  const Tables *tables = tables_of(entry);
  const Node *call = &tables->nodes[entry->native];
  if (call->kind != NODE_INTRINSIC || call->detail || entry->requirement || entry->traits ||
      !passes_operands(entry, call, LLVMGetValueContext(function), operands))
    return false;
  const Intrinsic *intrinsic = &tables->intrinsics[call->payload];
  LLVMTypeRef overloads[MAX_OVERLOADS];
  for (unsigned slot = 0; slot < intrinsic->overload_count; slot++) {
    if (intrinsic->sources[slot] >= call->child_count)
      return false;
    overloads[slot] = LLVMTypeOf(operands[intrinsic->sources[slot]].value);
  }
  if (!is_intrinsic_named(intrinsic->id, tables->text + intrinsic->name))
    return false;
  LLVMValueRef arguments[MAX_OPERANDS];
  for (unsigned i = 0; i < call->child_count; i++)
    arguments[i] = operands[i].value;
  LLVMValueRef callee = LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(function), intrinsic->id,
                                                    overloads, intrinsic->overload_count);
  LLVMValueRef value = LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, arguments,
                                      call->child_count, "");
  if (result)
    *result = (uint8_t)tables->nodes[entry->result].payload == ELEMENT_VOID &&
                      tables->nodes[entry->result].kind == NODE_TYPE
                  ? NULL
                  : value;
  return true;
}

/* Calls of the builtins in a lower layer, which is most of what a vendor's intrinsic does. */
#include "lower/operations/operations.h"

#include <string.h>

static billow_operand operand_of(Evaluator *e, Value value) {
  if (value.kind == VALUE_TEXT)
    return (billow_operand){
        .value = LLVMConstStringInContext2(e->context, value.text, strlen(value.text), false)};
  if (value.kind == VALUE_REAL)
    return (billow_operand){.value =
                                LLVMConstReal(LLVMDoubleTypeInContext(e->context), value.real)};
  if (value.kind == VALUE_NUMBER) {
    const bool is_int = value.number == (int32_t)value.number;
    LLVMTypeRef type = LLVMIntTypeInContext(e->context, is_int ? 32 : 64);
    return (billow_operand){.value = LLVMConstInt(type, (uint64_t)value.number, true)};
  }
  if (value.kind == VALUE_LATE_NUMBER)
    return (billow_operand){.value = value.ir};
  return (billow_operand){.value = expect_ir(e, value),
                          .pointee = value.pointee,
                          .alignment = value.alignment,
                          .flags = (value.type.is_unsigned ? BILLOW_UNSIGNED : 0) |
                                   (value.is_volatile ? BILLOW_VOLATILE : 0)};
}

static LLVMValueRef emit_form(Evaluator *e, const Entry *form, const billow_operand *operands) {
  const NodeId body = e->is_portable ? portable_body(top_layer(e), form) : form->native;
  if (!body)
    evaluator_fail(e, BILLOW_NOT_PORTABLE, "'%s' has no portable meaning",
                   entry_text(form, form->name));
  const Tables *former = enter_layer(e, tables_of(form));
  LLVMValueRef result = emit_entry(e, form, body, expect_builder(e), operands);
  leave_layer(e, former);
  return result;
}

static const Entry *find_form(const OperationCall *call, billow_operand *operands) {
  Evaluator *e = call->evaluator;
  const char *name = expect_text(e, call->operands[0]);
  if (!e->architecture)
    ILL_FORMED(e, "this depends on the target");
  const unsigned architecture =
      (unsigned)(e->architecture - lowest_layer(e->tables)->architectures);
  for (unsigned i = 1; i < call->count; i++)
    operands[i - 1] = operand_of(e, call->operands[i]);
  int flag;
  const Entry *form = select_form(find_entry(e->tables->beneath, architecture, name), architecture,
                                  operands, call->count - 1, &flag);
  if (!form)
    evaluator_fail(e, BILLOW_UNKNOWN_BUILTIN, "billow has no '%s' for these operands", name);
  return form;
}

/* builtin(name, operands...): the result's integers are signed. */
Value op_builtin(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  billow_operand operands[MAX_OPERANDS];
  const Entry *form = find_form(call, operands);
  LLVMValueRef result = e->stand_in ? e->stand_in(e, form, operands) : emit_form(e, form, operands);
  return result ? truth_if_one_bit(ir_value(result, false)) : number_value(0);
}

/* takes(name, operands...): whether they meet that builtin's requirement. */
Value op_takes(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  billow_operand operands[MAX_OPERANDS];
  const Entry *form = find_form(call, operands);
  const Tables *former = enter_layer(e, tables_of(form));
  Value variables[MAX_VARIABLES];
  for (unsigned i = 0; i < form->parameter_count; i++)
    variables[i] = bind_operand(e, form, i, &operands[i], variables);
  const Value holds =
      form->requirement ? evaluate(e, form->requirement, variables) : number_value(1);
  leave_layer(e, former);
  return holds;
}

/* Ties an entry's `means` to the intrinsic that its body calls. The body is emitted and its IR is
 * read, so a helper or a choice that folds away does not hide the call. */
#include "gen/gen.h"

#include <string.h>

/* What all the samples of one body have in common. */
typedef struct {
  const Draft *draft;
  const Entry *row;
  unsigned intrinsic; /* LLVM's number for the first target intrinsic that it calls, or 0 */
  LLVMTypeRef signature;
  bool does_more;
  uint64_t strangers[MAX_OPERANDS]; /* for each argument, a bit for each parameter that it is not */
} Call;

static const char *intrinsic_name(unsigned id) {
  size_t length;
  return LLVMIntrinsicGetName(id, &length) + strlen("llvm.");
}

static unsigned target_intrinsic(const Draft *draft, LLVMValueRef instruction) {
  if (!LLVMIsAIntrinsicInst(instruction))
    return 0;
  const Tables tables = view_draft(draft);
  const unsigned id = LLVMGetIntrinsicID(LLVMGetCalledValue(instruction));
  return is_target_intrinsic(&tables, intrinsic_name(id)) ? id : 0;
}

/* An immediate may have another width in the intrinsic. */
static bool is_operand(LLVMValueRef argument, const billow_operand *operand) {
  const Value passed = ir_value(argument, operand->flags & BILLOW_UNSIGNED);
  const Value given = ir_value(operand->value, passed.type.is_unsigned);
  return argument == operand->value || (is_known_integer(passed) && is_known_integer(given) &&
                                        known_integer(passed) == known_integer(given));
}

static void note_call(void *context, LLVMValueRef function, const billow_operand *operands,
                      LLVMValueRef result) {
  Call *call = context;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef step = LLVMGetFirstInstruction(block); step && !call->intrinsic;
         step = LLVMGetNextInstruction(step))
      call->intrinsic = target_intrinsic(call->draft, step);

  LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(function));
  if (!call->intrinsic || target_intrinsic(call->draft, first) != call->intrinsic ||
      !LLVMIsAReturnInst(LLVMGetNextInstruction(first)) || (result && result != first)) {
    call->does_more = true;
    return;
  }
  call->signature = LLVMGetCalledFunctionType(first);
  for (unsigned argument = 0; argument < LLVMGetNumArgOperands(first); argument++)
    for (unsigned i = 0; i < call->row->parameter_count; i++)
      if (!is_operand(LLVMGetOperand(first, argument), &operands[i]))
        call->strangers[argument] |= UINT64_C(1) << i;
}

static _Noreturn void refuse_tie(const Call *call, Location location) {
  fail_at(location,
          "the body is not just one call of 'llvm.%s' on the parameters; "
          "give that its meaning in an entry that starts with @",
          intrinsic_name(call->intrinsic));
}

static Parameter row_parameter(const Draft *draft, const Entry *row, unsigned index) {
  return g_array_index(draft->parameters, Parameter, row->first_parameter + index);
}

/* Adds the intrinsic's parameters, and sets `sources` to what each of the entry's is in their
 * terms. Returns whether the two lists are the same. */
static bool add_parameters(Draft *draft, const Call *call, Location location, NodeId *sources) {
  const unsigned count = call->row->parameter_count;
  const unsigned argument_count = LLVMCountParamTypes(call->signature);
  LLVMTypeRef types[MAX_OPERANDS];
  LLVMGetParamTypes(call->signature, types);
  for (unsigned i = 0; i < count; i++)
    if (row_parameter(draft, call->row, i).kind == PARAMETER_FLAG)
      sources[i] = row_parameter(draft, call->row, i).values;

  bool are_same = argument_count == count;
  for (unsigned argument = 0; argument < argument_count; argument++) {
    unsigned i = 0;
    while (i < count && (sources[i] || call->strangers[argument] >> i & 1))
      i++;
    if (i == count)
      refuse_tie(call, location);
    are_same = are_same && i == argument;
    sources[i] = add_node(draft, location,
                          (Node){.kind = NODE_VARIABLE, .detail = (uint16_t)argument}, NULL);
    Parameter parameter = row_parameter(draft, call->row, i);
    if (parameter.kind == PARAMETER_IMMEDIATE && has_integer_lanes(types[argument])) {
      const bool is_unsigned =
          (uint8_t)draft_node(draft, parameter.type)->payload != ELEMENT_SIGNED;
      parameter.type = add_literal(draft, location, NODE_TYPE,
                                   type_literal(is_unsigned ? ELEMENT_UNSIGNED : ELEMENT_SIGNED,
                                                element_bits(types[argument]), 0));
    }
    g_array_append_val(draft->parameters, parameter);
  }
  for (unsigned i = 0; i < count; i++)
    if (!sources[i])
      refuse_tie(call, location);
  return are_same;
}

bool tie_meaning(Draft *draft, const Entry *row, NodeId body, Location location) {
  Call call = {.draft = draft, .row = row};
  inspect_entry(draft, row, false, note_call, &call);
  if (!call.intrinsic)
    return false;
  if (call.does_more)
    refuse_tie(&call, location);

  Entry meaning = *row;
  meaning.name = add_text(draft, intrinsic_name(call.intrinsic));
  meaning.features = 0;
  meaning.line = location.line;
  meaning.column = (uint16_t)location.column;
  meaning.first_parameter = draft->parameters->len;
  meaning.parameter_count = LLVMCountParamTypes(call.signature);
  /* The body names the entry's parameters, so it is called as a helper that has those. */
  NodeId parts[MAX_OPERANDS + 1] = {body};
  const Node helper = {.kind = NODE_HELPER, .child_count = (uint8_t)(row->parameter_count + 1)};
  meaning.native = add_parameters(draft, &call, location, parts + 1)
                       ? body
                       : add_node(draft, location, helper, parts);
  add_meaning(draft, &meaning);
  return true;
}

void add_meaning(Draft *draft, Entry *meaning) {
  const Tables tables = view_draft(draft);
  bool is_fixed = !meaning->requirement && !meaning->result_spelling;
  for (unsigned i = 0; i < meaning->parameter_count; i++) {
    const Parameter *parameter = &entry_parameters(&tables, meaning)[i];
    is_fixed = is_fixed && parameter->type && parameter->kind != PARAMETER_FLAG &&
               !parameter->dependent_spelling;
  }
  if (!is_fixed || !meaning->architectures || meaning->architectures == UINT32_MAX)
    fail_at(entry_location(&tables, meaning),
            "an intrinsic's meaning needs a target, and fixed types and ranges");
  meaning->portable = meaning->native;
  g_array_append_val(draft->meanings, *meaning);
}

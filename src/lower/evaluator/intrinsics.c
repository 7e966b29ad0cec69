/* Calls an intrinsic by name, with its overload types inferred and its operands checked.
 *
 * LLVM-C does not say how many overload types an intrinsic has or where they occur, and crashes
 * when given too few. So we ask for its signature with more than enough marker types, and see
 * where each marker turns up. */
#include "lower/operations/operations.h"

#include <stdio.h>
#include <string.h>

/* A marker can be halved, doubled or split without becoming another marker. */
enum { MARKER_LANES = 840, FIRST_MARKER_BITS = 132, MARKER_BITS_STEP = 4 };

/* LLVM crashes on an overload type from which it cannot make the types that depend on it. */
typedef struct {
  bool is_vector, is_integer;
  unsigned least_bits, lane_multiple;
} Demands;

typedef struct {
  LLVMTypeRef types[MAX_OVERLOADS];
  Demands demands[MAX_OVERLOADS];
  unsigned count;
} Overloads;

static unsigned marker_bits(unsigned slot) {
  return FIRST_MARKER_BITS + MARKER_BITS_STEP * slot;
}

static void note_marker(Overloads *overloads, unsigned slot, unsigned bits, unsigned lanes,
                        LLVMTypeRef actual) {
  Demands *demands = &overloads->demands[slot];
  const unsigned own_bits = marker_bits(slot);
  if (bits == own_bits && lanes == MARKER_LANES && !overloads->types[slot])
    overloads->types[slot] = actual;
  demands->is_vector |= lanes != MARKER_LANES;
  demands->is_integer |= bits > own_bits;
  if (bits < own_bits && demands->least_bits < 8 * own_bits / bits)
    demands->least_bits = 8 * own_bits / bits;
  if (lanes > 1 && lanes < MARKER_LANES)
    demands->lane_multiple = MARKER_LANES / lanes;
  if (overloads->count <= slot)
    overloads->count = slot + 1;
}

/* `marked` is one type of the marked signature, and `actual` what the call has there, if known. */
static void note_position(Overloads *overloads, LLVMTypeRef marked, LLVMTypeRef actual) {
  if (LLVMGetTypeKind(marked) == LLVMStructTypeKind) {
    const bool is_struct = actual && LLVMGetTypeKind(actual) == LLVMStructTypeKind;
    const unsigned known = is_struct ? LLVMCountStructElementTypes(actual) : 0;
    for (unsigned i = 0; i < LLVMCountStructElementTypes(marked); i++)
      note_position(overloads, LLVMStructGetTypeAtIndex(marked, i),
                    i < known ? LLVMStructGetTypeAtIndex(actual, i) : NULL);
  }
  const unsigned bits = has_integer_lanes(marked) ? element_bits(marked) : 0;
  for (unsigned slot = 0; slot < MAX_OVERLOADS; slot++) {
    const unsigned own = marker_bits(slot);
    if (bits == own || bits == 2 * own || bits == own / 2 || bits == own / 4)
      note_marker(overloads, slot, bits, lane_count(marked), actual);
  }
}

/* The marker of `float_slot`, if that is a slot, is a vector of floats. */
static LLVMTypeRef marked_signature(LLVMContextRef context, unsigned id, unsigned float_slot) {
  LLVMTypeRef markers[MAX_OVERLOADS];
  for (unsigned slot = 0; slot < MAX_OVERLOADS; slot++)
    markers[slot] =
        LLVMVectorType(slot == float_slot ? LLVMFP128TypeInContext(context)
                                          : LLVMIntTypeInContext(context, marker_bits(slot)),
                       MARKER_LANES);
  return LLVMIntrinsicGetType(context, id, markers, MAX_OVERLOADS);
}

static Overloads infer_overloads(Evaluator *e, unsigned id, const IntrinsicCall *call) {
  Overloads overloads = {0};
  for (unsigned slot = 0; slot < call->type_count && slot < MAX_OVERLOADS; slot++)
    overloads.types[slot] = expect_type(e, call->types[slot]).llvm;
  LLVMTypeRef marked = marked_signature(e->context, id, MAX_OVERLOADS);
  LLVMTypeRef parameters[MAX_OPERANDS];
  const unsigned count =
      expect_count(e, number_value(LLVMCountParamTypes(marked)), 0, MAX_OPERANDS);
  LLVMGetParamTypes(marked, parameters);
  note_position(&overloads, LLVMGetReturnType(marked), call->result);
  for (unsigned i = 0; i < count; i++) {
    const bool is_known = i < call->operand_count && call->operands[i].kind == VALUE_IR;
    note_position(&overloads, parameters[i], is_known ? call->operands[i].type.llvm : NULL);
  }
  return overloads;
}

/* Whether the signature has "the same vector, but of integers", which an integer marker hides. */
static bool is_seen_as_integers(LLVMContextRef context, unsigned id, unsigned slot) {
  LLVMTypeRef integers = LLVMVectorType(LLVMInt128TypeInContext(context), MARKER_LANES);
  LLVMTypeRef marked = marked_signature(context, id, slot);
  LLVMTypeRef parameters[MAX_OPERANDS];
  LLVMGetParamTypes(marked, parameters);
  for (unsigned i = 0; i < LLVMCountParamTypes(marked); i++)
    if (parameters[i] == integers)
      return true;
  return LLVMGetReturnType(marked) == integers;
}

static bool meets_demands(LLVMTypeRef type, Demands demands) {
  const bool is_vector =
      is_vector_type(type) || LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind;
  LLVMTypeRef element = is_vector ? LLVMGetElementType(type) : type;
  const unsigned bits = element_bits(element);
  /* Of the floats, LLVM can narrow only vectors, and only to half or float. */
  const bool can_narrow = has_integer_lanes(element)
                              ? bits >= demands.least_bits
                              : is_vector && bits >= 2 * demands.least_bits && bits <= 64;
  return (is_vector || !demands.is_vector) && (has_integer_lanes(element) || !demands.is_integer) &&
         (!demands.least_bits || can_narrow) &&
         (!demands.lane_multiple || LLVMGetVectorSize(type) % demands.lane_multiple == 0);
}

bool is_intrinsic_named(unsigned id, const char *name) {
  size_t length;
  return id && strcmp(LLVMIntrinsicGetName(id, &length) + strlen("llvm."), name) == 0;
}

static unsigned look_up(const char *name) {
  char full_name[256];
  const size_t length = (size_t)snprintf(full_name, sizeof full_name, "llvm.%s", name);
  const unsigned id = length < sizeof full_name ? LLVMLookupIntrinsicID(full_name, length) : 0;
  /* LLVM also accepts a name with anything after it. */
  return is_intrinsic_named(id, name) ? id : 0;
}

static unsigned find_intrinsic(Evaluator *e, const char *name) {
  const unsigned id = look_up(name);
  if (!id)
    evaluator_fail(e, BILLOW_UNKNOWN_BUILTIN, "LLVM has no intrinsic 'llvm.%s'", name);
  return id;
}

Intrinsic study_intrinsic(LLVMContextRef context, const char *name) {
  Intrinsic facts = {.id = look_up(name)};
  memset(facts.sources, NO_SOURCE, sizeof facts.sources);
  if (!facts.id || !LLVMIntrinsicIsOverloaded(facts.id))
    return facts;
  LLVMTypeRef marked = marked_signature(context, facts.id, MAX_OVERLOADS);
  if (LLVMCountParamTypes(marked) > MAX_OPERANDS)
    return (Intrinsic){0};
  LLVMTypeRef parameters[MAX_OPERANDS];
  LLVMGetParamTypes(marked, parameters);
  Overloads overloads = {0};
  note_position(&overloads, LLVMGetReturnType(marked), NULL);
  for (unsigned i = 0; i < LLVMCountParamTypes(marked); i++) {
    note_position(&overloads, parameters[i], parameters[i]);
    for (unsigned slot = 0; slot < overloads.count; slot++)
      if (facts.sources[slot] == NO_SOURCE && overloads.types[slot] == parameters[i])
        facts.sources[slot] = (uint8_t)i;
  }
  facts.overload_count = (uint8_t)overloads.count;
  return facts;
}

/* The quick way, for a call that the generator or a rehearsal has checked. */
static bool recall_overloads(Evaluator *e, const IntrinsicCall *call, Overloads *overloads) {
  const Intrinsic *known = call->known;
  if (!known || (e->is_rehearsal && !e->layer_depth) || !is_intrinsic_named(known->id, call->name))
    return false;
  overloads->count = known->overload_count;
  for (unsigned slot = 0; slot < overloads->count; slot++) {
    const unsigned source = known->sources[slot];
    if (slot < call->type_count)
      overloads->types[slot] = expect_type(e, call->types[slot]).llvm;
    else if (source < call->operand_count && call->operands[source].kind == VALUE_IR)
      overloads->types[slot] = call->operands[source].type.llvm;
    else
      return false;
  }
  return true;
}

/* The result's integers are of the kind of the first type written, or else of the first run-time
 * operand. */
static Type result_model(const IntrinsicCall *call) {
  if (call->type_count)
    return call->types[0].type;
  for (unsigned i = 0; i < call->operand_count; i++)
    if (call->operands[i].kind == VALUE_IR)
      return call->operands[i].type;
  return (Type){0};
}

static void check_overloads(Evaluator *e, unsigned id, const IntrinsicCall *call,
                            const Overloads *overloads) {
  if (call->type_count > overloads->count)
    ILL_FORMED(e, "'llvm.%s' has %u overload types, not %u", call->name, overloads->count,
               call->type_count);
  for (unsigned slot = 0; slot < overloads->count; slot++) {
    LLVMTypeRef type = overloads->types[slot];
    if (!type)
      ILL_FORMED(e, "the operands do not give overload type %u of 'llvm.%s'; %s", slot + 1,
                 call->name, call->is_from_host ? "give the result's type" : "write it in <>");
    const bool is_plain_vector = is_vector_type(type) && element_bits(type);
    const bool is_scalable = LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind &&
                             element_bits(LLVMGetElementType(type));
    if (!meets_demands(type, overloads->demands[slot]) ||
        (call->is_from_host && !is_plain_vector && !is_scalable &&
         !overloads->demands[slot].least_bits && is_seen_as_integers(e->context, id, slot)))
      ILL_FORMED(e, "overload type %u of 'llvm.%s' cannot be %s", slot + 1, call->name,
                 describe_llvm_type(type, false).text);
  }
}

static void convert_operands(Evaluator *e, const IntrinsicCall *call, LLVMTypeRef signature,
                             LLVMValueRef *arguments) {
  const unsigned fixed = LLVMCountParamTypes(signature);
  const unsigned count = call->operand_count;
  if (count < fixed || (count > fixed && !LLVMIsFunctionVarArg(signature)))
    evaluator_fail(e, BILLOW_WRONG_OPERAND_COUNT, "'llvm.%s' takes %u operands, not %u", call->name,
                   fixed, count);
  LLVMTypeRef parameters[MAX_OPERANDS];
  LLVMGetParamTypes(signature, parameters);
  for (unsigned i = 0; i < count; i++) {
    const Value operand = call->operands[i];
    if (i < fixed && operand.kind == VALUE_IR && operand.type.llvm != parameters[i])
      evaluator_fail(e, BILLOW_WRONG_OPERAND_TYPE, "operand %u of 'llvm.%s' must be %s, not %s",
                     i + 1, call->name, describe_llvm_type(parameters[i], false).text,
                     describe_value(operand).text);
    arguments[i] = i < fixed ? expect_ir_of_type(e, operand, parameters[i]) : expect_ir(e, operand);
  }
  if (call->result && call->result != LLVMGetReturnType(signature))
    ILL_FORMED(e, "'llvm.%s' gives %s, not %s", call->name,
               describe_llvm_type(LLVMGetReturnType(signature), false).text,
               describe_llvm_type(call->result, false).text);
}

static Value call_with_operands(Evaluator *e, const IntrinsicCall *call) {
  LLVMModuleRef module = expect_module(e);
  Overloads overloads;
  const bool is_known = recall_overloads(e, call, &overloads);
  const unsigned id = is_known ? call->known->id : find_intrinsic(e, call->name);
  if (!is_known) {
    overloads = LLVMIntrinsicIsOverloaded(id) ? infer_overloads(e, id, call) : (Overloads){0};
    check_overloads(e, id, call, &overloads);
  }

  LLVMValueRef arguments[MAX_OPERANDS];
  LLVMValueRef result;
  if (needs_meaning(e, call->name)) {
    LLVMTypeRef signature = LLVMIntrinsicGetType(e->context, id, overloads.types, overloads.count);
    convert_operands(e, call, signature, arguments);
    result = emit_meaning(e, call->name, signature, arguments);
    if (!result)
      return number_value(0);
  } else {
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(module, id, overloads.types, overloads.count);
    LLVMTypeRef signature = LLVMGlobalGetValueType(callee);
    convert_operands(e, call, signature, arguments);
    result = LLVMBuildCall2(e->builder, signature, callee, arguments, call->operand_count, "");
    if (e->host_form && is_target_intrinsic(e->tables, call->name))
      LLVMSetMetadata(result, form_mark(e->context),
                      LLVMMetadataAsValue(e->context, LLVMMDNodeInContext2(e->context, NULL, 0)));
  }
  return truth_if_one_bit(ir_like(result, result_model(call)));
}

static bool is_absent(Value operand) {
  return operand.kind == VALUE_TYPE && operand.type.element == ELEMENT_VOID;
}

static bool needs_spreading(const IntrinsicCall *call) {
  for (unsigned i = 0; i < call->operand_count; i++)
    if (is_absent(call->operands[i]) ||
        (call->operands[i].kind == VALUE_IR && call->operands[i].type.tuple_count))
      return true;
  return false;
}

/* No intrinsic takes a tuple, so one stands for its members; and void stands for no operand. */
Value call_intrinsic(Evaluator *e, const IntrinsicCall *call) {
  if (call->is_from_host || !needs_spreading(call))
    return call_with_operands(e, call);
  Value operands[MAX_OPERANDS];
  IntrinsicCall spread = *call;
  spread.operands = operands;
  spread.operand_count = 0;
  for (unsigned i = 0; i < call->operand_count; i++) {
    const Value operand = call->operands[i];
    const unsigned members = operand.kind == VALUE_IR ? operand.type.tuple_count : 0;
    (void)expect_count(e, number_value(spread.operand_count + members), 0, MAX_OPERANDS - 1);
    if (!members && !is_absent(operand))
      operands[spread.operand_count++] = operand;
    for (unsigned member = 0; member < members; member++)
      operands[spread.operand_count++] =
          ir_like(LLVMBuildExtractValue(e->builder, operand.ir, member, ""), operand.type);
  }
  return call_with_operands(e, &spread);
}

/* intrinsic(name, count, i => operand) */
Value op_intrinsic(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  Value operands[MAX_OPERANDS];
  const unsigned count = expect_count(e, call->operands[1], 0, MAX_OPERANDS);
  for (unsigned i = 0; i < count; i++)
    operands[i] = apply_function(e, call->operands[2], (const Value[]){number_value(i)}, 1);
  return call_intrinsic(e, &(IntrinsicCall){.name = expect_text(e, call->operands[0]),
                                            .operands = operands,
                                            .operand_count = count});
}

/* earlier(name): the function's call of that intrinsic, which another builtin has made. */
Value op_earlier(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const char *name = expect_text(e, call->operands[0]);
  const unsigned id = find_intrinsic(e, name);
  if (LLVMIntrinsicIsOverloaded(id))
    ILL_FORMED(e, "'llvm.%s' is overloaded", name);
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(expect_function(e)); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef site = LLVMGetFirstInstruction(block); site;
         site = LLVMGetNextInstruction(site))
      if (LLVMIsAIntrinsicInst(site) && LLVMGetIntrinsicID(LLVMGetCalledValue(site)) == id)
        return ir_value(site, false);
  if (!e->is_rehearsal)
    ILL_FORMED(e, "this function has not called 'llvm.%s' yet", name);
  LLVMTypeRef type = LLVMGetReturnType(LLVMIntrinsicGetType(e->context, id, NULL, 0));
  return ir_value(expect_ir_of_type(e, number_value(0), type), false);
}

/* Operators. Two numbers give a number; otherwise the type and sign choose the instruction. */
#include "lower/operations/operations.h"

#include <math.h>
#include <string.h>

typedef struct {
  int for_signed, for_unsigned, for_float; /* an LLVMOpcode or a predicate; 0 if there is none */
} Instruction;

static const Instruction instructions[OPERATION_COUNT] = {
    [OP_ADD] = {LLVMAdd, LLVMAdd, LLVMFAdd},
    [OP_SUBTRACT] = {LLVMSub, LLVMSub, LLVMFSub},
    [OP_MULTIPLY] = {LLVMMul, LLVMMul, LLVMFMul},
    [OP_DIVIDE] = {LLVMSDiv, LLVMUDiv, LLVMFDiv},
    [OP_REMAINDER] = {LLVMSRem, LLVMURem, LLVMFRem},
    [OP_AND] = {LLVMAnd, LLVMAnd, 0},
    [OP_OR] = {LLVMOr, LLVMOr, 0},
    [OP_XOR] = {LLVMXor, LLVMXor, 0},
    [OP_SHIFT_LEFT] = {LLVMShl, LLVMShl, 0},
    [OP_SHIFT_RIGHT] = {LLVMAShr, LLVMLShr, 0},
    [OP_EQUAL] = {LLVMIntEQ, LLVMIntEQ, LLVMRealOEQ},
    [OP_NOT_EQUAL] = {LLVMIntNE, LLVMIntNE, LLVMRealUNE},
    [OP_LESS] = {LLVMIntSLT, LLVMIntULT, LLVMRealOLT},
    [OP_LESS_OR_EQUAL] = {LLVMIntSLE, LLVMIntULE, LLVMRealOLE},
    [OP_GREATER] = {LLVMIntSGT, LLVMIntUGT, LLVMRealOGT},
    [OP_GREATER_OR_EQUAL] = {LLVMIntSGE, LLVMIntUGE, LLVMRealOGE},
};

typedef struct {
  LLVMValueRef left, right;
  Type type;
} Pair;

/* A number takes the type of its partner. */
static Pair pair_up(Evaluator *e, Value left, Value right) {
  const Value typed = left.kind == VALUE_IR ? left : right;
  LLVMTypeRef type = LLVMTypeOf(expect_ir(e, typed));
  return (Pair){expect_ir_of_type(e, left, type), expect_ir_of_type(e, right, type), typed.type};
}

static int choose_instruction(const OperationCall *call, Pair pair) {
  const Instruction *row = &instructions[call->id];
  const Value left = call->operands[0];
  const Value right = call->operands[1];
  if (is_float(pair.type) && row->for_float)
    return row->for_float;
  /* Polynomials do not carry, so no instruction for integers is their arithmetic. */
  const bool carries = call->id <= OP_REMAINDER || call->id >= OP_LESS;
  if (!is_integer(pair.type) || (carries && pair.type.element == ELEMENT_POLYNOMIAL))
    ILL_FORMED(call->evaluator, "this operator does not take %s", describe_type(pair.type).text);
  if (row->for_signed != row->for_unsigned && call->id != OP_SHIFT_RIGHT &&
      left.kind == right.kind && left.type.is_unsigned != right.type.is_unsigned)
    ILL_FORMED(call->evaluator, "one operand is signed and the other is unsigned");
  return pair.type.is_unsigned ? row->for_unsigned : row->for_signed;
}

static int64_t fold_numbers(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const int64_t a = call->operands[0].number;
  const int64_t b = call->operands[1].number;
  switch (call->id) {
  case OP_ADD:
    return (int64_t)((uint64_t)a + (uint64_t)b);
  case OP_SUBTRACT:
    return (int64_t)((uint64_t)a - (uint64_t)b);
  case OP_MULTIPLY:
    return (int64_t)((uint64_t)a * (uint64_t)b);
  case OP_DIVIDE:
  case OP_REMAINDER:
    if (b <= 0)
      ILL_FORMED(e, "a divisor must be positive");
    return call->id == OP_DIVIDE ? a / b : a % b;
  case OP_AND:
    return a & b;
  case OP_OR:
    return a | b;
  case OP_XOR:
    return a ^ b;
  case OP_SHIFT_LEFT:
    return (int64_t)((uint64_t)a << expect_count(e, call->operands[1], 0, 63));
  case OP_SHIFT_RIGHT:
    return a >> expect_count(e, call->operands[1], 0, 63);
  case OP_EQUAL:
    return a == b;
  case OP_NOT_EQUAL:
    return a != b;
  case OP_LESS:
    return a < b;
  case OP_LESS_OR_EQUAL:
    return a <= b;
  case OP_GREATER:
    return a > b;
  default:
    return a >= b;
  }
}

static bool both_are(const OperationCall *call, ValueKind kind) {
  return call->operands[0].kind == kind && call->operands[1].kind == kind;
}

Value op_arithmetic(const OperationCall *call) {
  if (both_are(call, VALUE_NUMBER))
    return number_value(fold_numbers(call));
  Evaluator *e = call->evaluator;
  if (call->id == OP_ADD && call->operands[0].kind == VALUE_TEXT)
    return join_texts(e, call->operands[0], call->operands[1]);
  const Pair pair = pair_up(e, call->operands[0], call->operands[1]);
  const LLVMOpcode opcode = (LLVMOpcode)choose_instruction(call, pair);
  /* A shift by the width or more would be poison, which no instruction gives. */
  if ((call->id == OP_SHIFT_LEFT || call->id == OP_SHIFT_RIGHT) &&
      call->operands[1].kind == VALUE_NUMBER)
    (void)expect_count(e, call->operands[1], 0, pair.type.bits - 1);
  return ir_like(LLVMBuildBinOp(expect_builder(e), opcode, pair.left, pair.right, ""), pair.type);
}

/* `order` is negative, zero or positive, as strcmp's result is. */
static Value compare_orders(const OperationCall *call, int order) {
  const Value operands[] = {number_value(order), number_value(0)};
  return number_value(fold_numbers(&(OperationCall){call->evaluator, call->id, 2, operands}));
}

Value op_comparison(const OperationCall *call) {
  const Value left = call->operands[0];
  const Value right = call->operands[1];
  if (both_are(call, VALUE_NUMBER))
    return number_value(fold_numbers(call));
  if (both_are(call, VALUE_TEXT))
    return compare_orders(call, strcmp(left.text, right.text));
  if (both_are(call, VALUE_REAL))
    return isunordered(left.real, right.real)
               ? number_value(call->id == OP_NOT_EQUAL)
               : compare_orders(call, (left.real > right.real) - (left.real < right.real));
  if (both_are(call, VALUE_TYPE) && (call->id == OP_EQUAL || call->id == OP_NOT_EQUAL)) {
    return number_value(is_same_type(left.type, right.type) == (call->id == OP_EQUAL));
  }
  const Pair pair = pair_up(call->evaluator, left, right);
  const int predicate = choose_instruction(call, pair);
  LLVMBuilderRef builder = expect_builder(call->evaluator);
  return ir_value(
      is_float(pair.type)
          ? LLVMBuildFCmp(builder, (LLVMRealPredicate)predicate, pair.left, pair.right, "")
          : LLVMBuildICmp(builder, (LLVMIntPredicate)predicate, pair.left, pair.right, ""),
      true);
}

Value op_negate(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const Value operand = call->operands[0];
  if (operand.kind == VALUE_REAL)
    return (Value){.kind = VALUE_REAL, .real = -operand.real};
  if (operand.kind == VALUE_IR && is_float(operand.type))
    return ir_value(LLVMBuildFNeg(expect_builder(e), operand.ir, ""), false);
  const Value operands[] = {number_value(0), operand};
  return op_arithmetic(&(OperationCall){e, OP_SUBTRACT, 2, operands});
}

/* Whether the program may look at the exception flags there. */
static bool is_strict(Evaluator *e) {
  static const char name[] = "strictfp";
  return LLVMGetEnumAttributeAtIndex(expect_function(e), LLVMAttributeFunctionIndex,
                                     LLVMGetEnumAttributeKindForName(name, sizeof name - 1));
}

Value op_is_strict(const OperationCall *call) {
  return number_value(is_strict(call->evaluator));
}

static LLVMValueRef text_metadata(LLVMContextRef context, const char *text) {
  return LLVMMetadataAsValue(context, LLVMMDStringInContext2(context, text, strlen(text)));
}

static LLVMValueRef compare_strictly(Evaluator *e, const char *predicate, Pair pair, bool signals) {
  const char *name =
      signals ? "llvm.experimental.constrained.fcmps" : "llvm.experimental.constrained.fcmp";
  LLVMContextRef context = LLVMGetTypeContext(pair.type.llvm);
  LLVMValueRef callee = LLVMGetIntrinsicDeclaration(
      expect_module(e), LLVMLookupIntrinsicID(name, strlen(name)), &pair.type.llvm, 1);
  LLVMValueRef operands[] = {pair.left, pair.right, text_metadata(context, predicate),
                             text_metadata(context, "fpexcept.strict")};
  return LLVMBuildCall2(expect_builder(e), LLVMGlobalGetValueType(callee), callee, operands, 4, "");
}

static LLVMValueRef compare_floats(const OperationCall *call, LLVMRealPredicate predicate,
                                   const char *name, Pair pair) {
  Evaluator *e = call->evaluator;
  const bool signals = call->count > 3 && expect_number(e, call->operands[3]);
  if (!is_strict(e))
    return LLVMBuildFCmp(expect_builder(e), predicate, pair.left, pair.right, "");
  if (predicate != LLVMRealPredicateFalse && predicate != LLVMRealPredicateTrue)
    return compare_strictly(e, name, pair, signals);
  /* LLVM has no strict form of these two, which raise the exception all the same. */
  LLVMTypeRef truth = LLVMTypeOf(compare_strictly(e, "uno", pair, signals));
  return predicate == LLVMRealPredicateTrue ? LLVMConstAllOnes(truth) : LLVMConstNull(truth);
}

/* In the order of LLVMRealPredicate. */
static const char relations[][6] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                    "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};

Value op_relation(const OperationCall *call) {
  LLVMValueRef comparison = expect_ir(call->evaluator, call->operands[0]);
  if (!LLVMIsAFCmpInst(comparison))
    ILL_FORMED(call->evaluator, "expected a comparison of floats");
  return text_value(relations[LLVMGetFCmpPredicate(comparison)]);
}

Value op_fcmp(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const char *name = expect_text(e, call->operands[0]);
  const Pair pair = pair_up(e, call->operands[1], call->operands[2]);
  if (!is_float(pair.type))
    ILL_FORMED(e, "fcmp does not take %s", describe_type(pair.type).text);
  for (unsigned i = 0; i < sizeof relations / sizeof *relations; i++)
    if (strcmp(name, relations[i]) == 0)
      return ir_value(compare_floats(call, (LLVMRealPredicate)i, name, pair), true);
  ILL_FORMED(e, "\"%s\" is not a floating-point predicate", name);
}

Value op_select(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  LLVMValueRef condition = expect_ir(e, call->operands[0]);
  const Type condition_type = call->operands[0].type;
  const Pair pair = pair_up(e, call->operands[1], call->operands[2]);
  if (!is_integer(condition_type) || condition_type.bits != 1 ||
      (condition_type.lanes && !have_same_shape(condition_type, pair.type)))
    ILL_FORMED(e, "%s cannot select between values of type %s",
               describe_value(call->operands[0]).text, describe_type(pair.type).text);
  return ir_like(LLVMBuildSelect(expect_builder(e), condition, pair.left, pair.right, ""),
                 pair.type);
}

Value op_no_wrap(const OperationCall *call) {
  LLVMValueRef value = expect_ir(call->evaluator, call->operands[0]);
  if (LLVMIsConstant(value))
    return call->operands[0];
  const LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  if (opcode != LLVMAdd && opcode != LLVMSub && opcode != LLVMMul && opcode != LLVMShl)
    ILL_FORMED(call->evaluator, "only +, -, * and << can promise not to wrap");
  (call->id == OP_NSW ? LLVMSetNSW : LLVMSetNUW)(value, true);
  return call->operands[0];
}

Value op_in_bounds(const OperationCall *call) {
  LLVMValueRef address = expect_ir(call->evaluator, call->operands[0]);
  if (LLVMIsAGetElementPtrInst(address))
    LLVMSetIsInBounds(address, true);
  else if (!LLVMIsConstant(address))
    ILL_FORMED(call->evaluator, "only an offset can promise to stay in bounds");
  return call->operands[0];
}

/* fast_math(instruction, flags...) */
Value op_fast_math(const OperationCall *call) {
  /* In the order of the bits of LLVMFastMathFlags. */
  static const char names[][9] = {"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"};
  Evaluator *e = call->evaluator;
  LLVMValueRef value = expect_ir(e, call->operands[0]);
  LLVMFastMathFlags flags = 0;
  for (unsigned i = 1; i < call->count; i++) {
    const char *name = expect_text(e, call->operands[i]);
    unsigned bit = 0;
    while (strcmp(name, names[bit]) != 0)
      if (++bit == sizeof names / sizeof *names)
        ILL_FORMED(e, "\"%s\" is not a fast-math flag", name);
    flags |= 1U << bit;
  }
  if (LLVMIsConstant(value))
    return call->operands[0];
  if (!LLVMIsAInstruction(value) || !LLVMCanValueUseFastMathFlags(value))
    ILL_FORMED(e, "only a floating-point instruction takes fast-math flags");
  LLVMSetFastMathFlags(value, LLVMGetFastMathFlags(value) | flags);
  return call->operands[0];
}

Value op_is_constant(const OperationCall *call) {
  return number_value(is_known_integer(call->operands[0]));
}

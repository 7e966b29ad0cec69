/* What the floating-point options change: fast-math flags, contraction, and strict semantics. */
#include "translate/translator.h"

LLVMValueRef with_float_options(LLVMValueRef value, const Node *node) {
  const unsigned flags = node->float_options & FLOAT_FAST_MATH_FLAGS;
  if (flags && value && LLVMIsAInstruction(value) && LLVMCanValueUseFastMathFlags(value))
    LLVMSetFastMathFlags(value, flags);
  return value;
}

static bool is_unused(LLVMValueRef value, LLVMOpcode opcode) {
  return LLVMGetInstructionOpcode(value) == opcode && !LLVMGetFirstUse(value);
}

/* A product, or a negated one, that was made for this operand alone. */
static LLVMValueRef fusable_product(LLVMValueRef value) {
  if (!is_unused(value, LLVMFNeg))
    return is_unused(value, LLVMFMul) ? value : NULL;
  LLVMValueRef product = LLVMGetOperand(value, 0);
  return LLVMGetInstructionOpcode(product) == LLVMFMul && !LLVMGetNextUse(LLVMGetFirstUse(product))
             ? product
             : NULL;
}

/* The left product is preferred. Results depend on the choice, so it is the same as Clang's. */
static LLVMValueRef try_to_fuse(Translator *t, const Node *node, bool is_subtraction,
                                LLVMValueRef left, LLVMValueRef right) {
  const bool takes_left = fusable_product(left) != NULL;
  LLVMValueRef term = takes_left ? left : right;
  LLVMValueRef product = fusable_product(term);
  if (!product)
    return NULL;
  LLVMValueRef arguments[] = {LLVMGetOperand(product, 0), LLVMGetOperand(product, 1),
                              takes_left ? right : left};
  if ((term != product) != (is_subtraction && !takes_left))
    arguments[0] = with_float_options(LLVMBuildFNeg(t->builder, arguments[0], ""), node);
  if (is_subtraction && takes_left)
    arguments[2] = with_float_options(LLVMBuildFNeg(t->builder, arguments[2], ""), node);
  if (term != product)
    LLVMInstructionEraseFromParent(term);
  LLVMInstructionEraseFromParent(product);
  LLVMTypeRef type = LLVMTypeOf(arguments[0]);
  return build_intrinsic(t, "llvm.fmuladd", &type, 1, arguments, 3);
}

LLVMValueRef float_operation(Translator *t, const Node *node, Operator op, LLVMValueRef left,
                             LLVMValueRef right) {
  static const LLVMOpcode opcodes[] = {[OP_ADD] = LLVMFAdd,
                                       [OP_SUBTRACT] = LLVMFSub,
                                       [OP_MULTIPLY] = LLVMFMul,
                                       [OP_DIVIDE] = LLVMFDiv};
  LLVMValueRef result = NULL;
  if (op <= OP_SUBTRACT && node->float_options & FLOAT_CONTRACT_IN_EXPRESSION)
    result = try_to_fuse(t, node, op == OP_SUBTRACT, left, right);
  return with_float_options(
      result ? result : LLVMBuildBinOp(t->builder, opcodes[op], left, right, ""), node);
}

LLVMValueRef guard_from_folding(Translator *t, LLVMValueRef value) {
  if (t->function && t->function->decl->has_strict_floats && LLVMIsConstant(value) &&
      is_reachable(t))
    return LLVMBuildFreeze(t->builder, value, "");
  return value;
}

bool keeps_float_options(const Node *node, unsigned options) {
  options &= FLOAT_FAST_MATH_FLAGS;
  if (!node || !options)
    return true;
  for (unsigned i = 0; i < node->count; i++)
    if (!keeps_float_options(node->children[i], options))
      return false;
  return !node->type || !node->handle || (node->float_options & options) == options;
}

/* The most that any part of a function asks for. */
typedef struct {
  bool may_change_rounding;
  FloatExceptions exceptions;
} Strictness;

static void find_strictness(const Node *node, Strictness *strictness) {
  if (node->type && node->handle) {
    strictness->may_change_rounding |= node->rounding != ROUND_TO_NEAREST;
    strictness->exceptions = MAX(strictness->exceptions, node->float_exceptions);
  }
  for (unsigned i = 0; i < node->count; i++)
    if (node->children[i])
      find_strictness(node->children[i], strictness);
}

static LLVMValueRef text_operand(Translator *t, const char *text) {
  return LLVMMetadataAsValue(t->context, text_item(t, text));
}

/* The name of an instruction among the constrained intrinsics, or NULL. */
static const char *operation_name(LLVMValueRef instruction) {
  static const char *const names[] = {
      [LLVMFAdd] = "fadd",       [LLVMFSub] = "fsub",     [LLVMFMul] = "fmul",
      [LLVMFDiv] = "fdiv",       [LLVMFRem] = "frem",     [LLVMFPToUI] = "fptoui",
      [LLVMFPToSI] = "fptosi",   [LLVMUIToFP] = "uitofp", [LLVMSIToFP] = "sitofp",
      [LLVMFPTrunc] = "fptrunc", [LLVMFPExt] = "fpext"};
  const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (opcode == LLVMFCmp) {
    /* <, <=, > and >= raise an exception on any NaN. */
    const LLVMRealPredicate predicate = LLVMGetFCmpPredicate(instruction);
    if (predicate == LLVMRealPredicateFalse || predicate == LLVMRealPredicateTrue)
      return NULL;
    return predicate >= LLVMRealOGT && predicate <= LLVMRealOLE ? "fcmps" : "fcmp";
  }
  if (!LLVMIsAIntrinsicInst(instruction))
    return opcode < G_N_ELEMENTS(names) ? names[opcode] : NULL;
  size_t length;
  return LLVMIntrinsicGetName(LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)), &length) +
         strlen("llvm.");
}

static void constrain(Translator *t, LLVMValueRef instruction, void *context) {
  static const char *const exceptions[] = {"fpexcept.ignore", "fpexcept.maytrap",
                                           "fpexcept.strict"};
  static const char predicates[][4] = {"",    "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                       "uno", "ueq", "ugt", "uge", "ult", "ule", "une"};
  const Strictness *strictness = context;
  add_flag_if(t, instruction, LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction),
              "strictfp");
  const char *operation = operation_name(instruction);
  if (!operation)
    return;
  g_autofree char *name = g_strconcat("llvm.experimental.constrained.", operation, NULL);
  const unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
  if (!id)
    return;

  LLVMValueRef arguments[6] = {NULL};
  unsigned count = LLVMIsACallInst(instruction) ? LLVMGetNumArgOperands(instruction)
                                                : (unsigned)LLVMGetNumOperands(instruction);
  for (unsigned i = 0; i < count; i++)
    arguments[i] = LLVMGetOperand(instruction, i);
  /* Overloaded on the result, and then on an operand of another type; a comparison on its operands.
   */
  LLVMTypeRef overloads[] = {LLVMTypeOf(instruction),
                             LLVMTypeOf(LLVMGetOperand(instruction, count - 1))};
  unsigned overload_count = overloads[0] == overloads[1] || g_str_equal(operation, "powi") ? 1 : 2;
  if (LLVMIsAFCmpInst(instruction)) {
    overloads[0] = overloads[1];
    overload_count = 1;
    arguments[count++] = text_operand(t, predicates[LLVMGetFCmpPredicate(instruction)]);
  }
  if (LLVMCountParamTypes(LLVMIntrinsicGetType(t->context, id, overloads, overload_count)) >
      count + 1)
    arguments[count++] =
        text_operand(t, strictness->may_change_rounding ? "round.dynamic" : "round.tonearest");
  arguments[count++] = text_operand(t, exceptions[strictness->exceptions]);

  LLVMPositionBuilderBefore(t->builder, instruction);
  LLVMValueRef call = build_intrinsic(t, name, overloads, overload_count, arguments, count);
  add_attribute(t, call, LLVMAttributeFunctionIndex, "strictfp", 0);
  LLVMReplaceAllUsesWith(instruction, call);
  LLVMInstructionEraseFromParent(instruction);
}

/* LLVM wants all of a function's operations constrained or none. They all get the strictest form
 * that any of them needs. */
void constrain_floats(Translator *t) {
  Strictness strictness = {0};
  find_strictness(t->function->body, &strictness);
  t->may_change_rounding |= strictness.may_change_rounding;
  visit_instructions(t, LLVMGetFirstBasicBlock(t->function->value), constrain, &strictness);
  end_block(t);
}

/* Arithmetic, comparisons and the unary operators, on integers, floats, pointers and vectors. */
#include "translate/checks/checks.h"
#include "translate/target/target.h"

static bool is_comparison(Operator op) {
  return op >= OP_EQUAL && op <= OP_GREATER_OR_EQUAL;
}

/* True is all ones in a lane of a fixed vector. It is 1 in a scalar, and as in Clang in a scalable
 * one. */
static LLVMValueRef truth_as(Translator *t, LLVMValueRef truth, Type *type) {
  return LLVMBuildIntCast2(t->builder, truth, value_type(t, type), type->kind == TYPE_VECTOR, "");
}

static LLVMValueRef compare(Translator *t, const Node *node, Operator op, Operand left,
                            Operand right) {
  /* From OP_EQUAL on. */
  static const struct {
    LLVMIntPredicate for_signed, for_unsigned;
    LLVMRealPredicate for_float;
  } predicates[] = {{LLVMIntEQ, LLVMIntEQ, LLVMRealOEQ},   {LLVMIntNE, LLVMIntNE, LLVMRealUNE},
                    {LLVMIntSLT, LLVMIntULT, LLVMRealOLT}, {LLVMIntSLE, LLVMIntULE, LLVMRealOLE},
                    {LLVMIntSGT, LLVMIntUGT, LLVMRealOGT}, {LLVMIntSGE, LLVMIntUGE, LLVMRealOGE}};
  const unsigned row = op - OP_EQUAL;
  const Type *type = scalar_of(left.type);
  if (type->kind == TYPE_FLOAT)
    return with_float_options(
        LLVMBuildFCmp(t->builder, predicates[row].for_float, left.value, right.value, ""), node);
  return LLVMBuildICmp(t->builder,
                       type->is_signed ? predicates[row].for_signed : predicates[row].for_unsigned,
                       left.value, right.value, "");
}

static LLVMValueRef compare_whole_vectors(Translator *t, Operator op, Operand left, Operand right) {
  if (t->dialect->compare_vectors)
    return t->dialect->compare_vectors(t, op, left, right);
  error_at(t, t->location, "billow cannot compare whole vectors on this target");
  return LLVMGetPoison(t->i1);
}

static LLVMValueRef pointer_difference(Translator *t, Operand left, Operand right, Type *result) {
  LLVMTypeRef type = value_type(t, result);
  LLVMValueRef minuend = LLVMBuildPtrToInt(t->builder, left.value, type, "");
  LLVMValueRef bytes =
      LLVMBuildSub(t->builder, minuend, LLVMBuildPtrToInt(t->builder, right.value, type, ""), "");
  LLVMValueRef size = LLVMBuildIntCast2(t->builder, size_of(t, left.type->inner), type, false, "");
  if (LLVMIsAConstantInt(size) && LLVMConstIntGetZExtValue(size) == 1)
    return bytes;
  return LLVMBuildExactSDiv(t->builder, bytes, size, "");
}

static LLVMValueRef integer_operation(Translator *t, Operator op, Operand left, LLVMValueRef right,
                                      bool may_wrap) {
  static const LLVMOpcode opcodes[][2] = {[OP_ADD] = {LLVMAdd, LLVMAdd},
                                          [OP_SUBTRACT] = {LLVMSub, LLVMSub},
                                          [OP_MULTIPLY] = {LLVMMul, LLVMMul},
                                          [OP_DIVIDE] = {LLVMUDiv, LLVMSDiv},
                                          [OP_REMAINDER] = {LLVMURem, LLVMSRem},
                                          [OP_AND] = {LLVMAnd, LLVMAnd},
                                          [OP_OR] = {LLVMOr, LLVMOr},
                                          [OP_XOR] = {LLVMXor, LLVMXor},
                                          [OP_SHIFT_LEFT] = {LLVMShl, LLVMShl},
                                          [OP_SHIFT_RIGHT] = {LLVMLShr, LLVMAShr}};
  LLVMValueRef result = LLVMBuildBinOp(t->builder, opcodes[op][scalar_of(left.type)->is_signed],
                                       left.value, right, "");
  if (op <= OP_MULTIPLY && !may_wrap && LLVMIsAInstruction(result))
    LLVMSetNSW(result, true);
  return result;
}

/* Lanes wrap. So does what is narrower than int, which only ++ and -- leave unpromoted. */
static bool wraps(const Translator *t, const Type *type) {
  return t->settings->signed_overflow_wraps || !type->is_signed ||
         (type->bits < 32 && !type->is_bit_precise);
}

LLVMValueRef emit_operation(Translator *t, const Node *node, Operator op, Operand left,
                            Operand right, Type *result) {
  set_location(t, node->location);
  if (left.type->kind == TYPE_COMPLEX || right.type->kind == TYPE_COMPLEX) {
    LLVMValueRef value = complex_operation(t, node, op, left, right);
    return is_comparison(op) ? truth_as(t, value, result) : value;
  }
  if (is_comparison(op) && left.type->kind == TYPE_VECTOR && result->kind != TYPE_VECTOR)
    return truth_as(t, compare_whole_vectors(t, op, left, right), result);
  if (is_comparison(op))
    return truth_as(t, compare(t, node, op, left, right), result);
  if (op == OP_LOGICAL_AND || op == OP_LOGICAL_OR) {
    LLVMValueRef first = is_nonzero(t, left.value, left.type);
    return truth_as(t,
                    LLVMBuildBinOp(t->builder, op == OP_LOGICAL_AND ? LLVMAnd : LLVMOr, first,
                                   is_nonzero(t, right.value, right.type), ""),
                    result);
  }
  if (left.type->kind == TYPE_POINTER && right.type->kind == TYPE_POINTER)
    return pointer_difference(t, left, right, result);
  if (left.type->kind == TYPE_POINTER || right.type->kind == TYPE_POINTER) {
    const Operand pointer = left.type->kind == TYPE_POINTER ? left : right;
    const Operand index = left.type->kind == TYPE_POINTER ? right : left;
    if (node->kind == EXPR_BINARY)
      check_index(t, node, node->children[left.type->kind != TYPE_POINTER], pointer.value, index,
                  false);
    check_offset(t, node, pointer, index, op == OP_SUBTRACT);
    return offset_pointer(t, pointer.value, pointer.type->inner, index.value, index.type->is_signed,
                          op == OP_SUBTRACT);
  }
  LLVMValueRef checked = check_operation(t, node, op, left, right, result);
  if (checked)
    return checked;
  if (scalar_of(left.type)->kind == TYPE_FLOAT)
    return float_operation(t, node, op, left.value, right.value);
  if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) {
    if (has_lanes(left.type) && !has_lanes(right.type))
      right.value = splat(t, right.value, left.type);
    right.value = LLVMBuildIntCast2(t->builder, right.value, LLVMTypeOf(left.value), false, "");
  }
  return integer_operation(t, op, left, right.value, wraps(t, left.type));
}

static LLVMValueRef negate(Translator *t, const Node *node, Operand operand) {
  if (operand.type->kind == TYPE_COMPLEX)
    return complex_negate(t, node, operand, false);
  if (scalar_of(operand.type)->kind == TYPE_FLOAT)
    return with_float_options(LLVMBuildFNeg(t->builder, operand.value, ""), node);
  LLVMValueRef checked = check_negation(t, node->location, operand);
  if (checked)
    return checked;
  const Operand zero = {operand.type, LLVMConstNull(LLVMTypeOf(operand.value))};
  return integer_operation(t, OP_SUBTRACT, zero, operand.value, wraps(t, operand.type));
}

static Operand emit_operand(Translator *t, const Node *node) {
  return (Operand){without_atomic(node->type), emit_value(t, node)};
}

/* Without hardware for _Float16, a whole expression is computed in float and rounded once. */
Operand emit_promoted(Translator *t, const Node *node) {
  Type *promoted = node->type->promoted;
  if (!promoted)
    return emit_operand(t, node);
  if (node->kind == EXPR_BINARY && node->op <= OP_DIVIDE) {
    const Operand left = emit_promoted(t, node->children[0]);
    const Operand right = emit_promoted(t, node->children[1]);
    return (Operand){promoted, emit_operation(t, node, node->op, left, right, promoted)};
  }
  if (node->kind == EXPR_UNARY && (node->op == OP_PLUS || node->op == OP_NEGATE)) {
    const Operand operand = emit_promoted(t, node->children[0]);
    return (Operand){promoted, node->op == OP_PLUS ? operand.value : negate(t, node, operand)};
  }
  return (Operand){promoted, convert(t, emit_value(t, node), node->type, promoted)};
}

LLVMValueRef emit_binary(Translator *t, const Node *node) {
  if (node->type->promoted && node->op <= OP_DIVIDE)
    return convert(t, emit_promoted(t, node).value, node->type->promoted, node->type);
  const Operand left = emit_operand(t, node->children[0]);
  const Operand right = emit_operand(t, node->children[1]);
  return emit_operation(t, node, node->op, left, right, node->type);
}

static LLVMValueRef emit_complex_part(Translator *t, const Node *node) {
  if (node->is_lvalue)
    return load_place(t, emit_place(t, node));
  const Operand operand = emit_operand(t, node->children[0]);
  if (operand.type->kind == TYPE_COMPLEX)
    return complex_part(t, operand.value, node->op == OP_IMAGINARY);
  return node->op == OP_REAL ? operand.value : LLVMConstNull(value_type(t, node->type));
}

LLVMValueRef emit_unary(Translator *t, const Node *node) {
  const Node *child = node->children[0];
  switch (node->op) {
  case OP_ADDRESS:
    return emit_pointee(t, node).address;
  case OP_DEREFERENCE:
    return load_place(t, emit_pointee(t, child));
  case OP_PLUS:
    return emit_value(t, child);
  case OP_NEGATE: {
    const Operand operand = emit_promoted(t, child);
    return convert(t, negate(t, node, operand), operand.type, node->type);
  }
  case OP_COMPLEMENT:
    if (node->type->kind == TYPE_COMPLEX)
      return complex_negate(t, node, emit_operand(t, child), true);
    return LLVMBuildNot(t->builder, emit_value(t, child), "");
  case OP_NOT:
    return truth_as(t, LLVMBuildNot(t->builder, emit_condition(t, child), ""), node->type);
  case OP_REAL:
  case OP_IMAGINARY:
    return emit_complex_part(t, node);
  default:
    return emit_increment(t, node);
  }
}

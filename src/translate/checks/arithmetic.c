/* Checks of overflow, of division and of shifts. */
#include "translate/checks/checks.h"

static LLVMValueRef like(LLVMValueRef value, int64_t number) {
  return LLVMConstInt(LLVMTypeOf(value), (uint64_t)number, true);
}

static LLVMValueRef differs(Translator *t, LLVMValueRef value, LLVMValueRef other) {
  return LLVMBuildICmp(t->builder, LLVMIntNE, value, other, "");
}

/* What is narrower than int, as it may be for ++ and --, is computed as an int and so has room. */
static bool checks_overflow(Translator *t, Type *type, Sanitizer *sanitizer) {
  *sanitizer = !type->is_signed                          ? SANITIZE_UNSIGNED_OVERFLOW
               : is_checked(t, SANITIZE_SIGNED_OVERFLOW) ? SANITIZE_SIGNED_OVERFLOW
                                                         : SANITIZE_TRAPV;
  return is_checked(t, *sanitizer) && type->kind == TYPE_INTEGER &&
         (type->bits >= 32 || type->is_bit_precise) &&
         !ast_is_ignored_type(t->unit, *sanitizer, type);
}

static LLVMValueRef compute_with_flag(Translator *t, Operator op, Operand left, LLVMValueRef right,
                                      LLVMValueRef *fits) {
  static const char *const names[] = {
      [OP_ADD] = "add", [OP_SUBTRACT] = "sub", [OP_MULTIPLY] = "mul"};
  g_autofree char *name =
      g_strdup_printf("llvm.%c%s.with.overflow", left.type->is_signed ? 's' : 'u', names[op]);
  LLVMTypeRef type = LLVMTypeOf(right);
  LLVMValueRef pair = build_intrinsic(t, name, &type, 1, (LLVMValueRef[]){left.value, right}, 2);
  LLVMValueRef result = LLVMBuildExtractValue(t->builder, pair, 0, "");
  *fits = LLVMBuildNot(t->builder, LLVMBuildExtractValue(t->builder, pair, 1, ""), "");
  return result;
}

static LLVMValueRef check_overflow(Translator *t, const Node *node, Operator op, Operand left,
                                   LLVMValueRef right, Type *result) {
  static const Handler handlers[] = {
      [OP_ADD] = HANDLER_ADD, [OP_SUBTRACT] = HANDLER_SUBTRACT, [OP_MULTIPLY] = HANDLER_MULTIPLY};
  Condition fits;
  if (!checks_overflow(t, result, &fits.sanitizer))
    return NULL;
  LLVMValueRef value = compute_with_flag(t, op, left, right, &fits.holds);
  emit_check(
      t,
      &(Check){handlers[op], {fits}, node->location, {type_fact(t, result)}, {left.value, right}});
  return value;
}

LLVMValueRef check_negation(Translator *t, Location location, Operand operand) {
  Condition fits;
  if (!checks_overflow(t, operand.type, &fits.sanitizer))
    return NULL;
  LLVMValueRef value = compute_with_flag(
      t, OP_SUBTRACT, (Operand){operand.type, like(operand.value, 0)}, operand.value, &fits.holds);
  emit_check(t, &(Check){fits.sanitizer == SANITIZE_TRAPV ? HANDLER_SUBTRACT : HANDLER_NEGATE,
                         {fits},
                         location,
                         {type_fact(t, operand.type)},
                         {operand.value}});
  return value;
}

static void check_division(Translator *t, const Node *node, Operand left, LLVMValueRef right,
                           Type *result) {
  Condition has_divisor = {
      left.type->kind == TYPE_FLOAT ? SANITIZE_FLOAT_DIVISION : SANITIZE_DIVISION, NULL};
  Condition fits = {SANITIZE_SIGNED_OVERFLOW, NULL};
  if (is_checked(t, has_divisor.sanitizer))
    has_divisor.holds = is_nonzero(t, right, left.type);
  if (is_checked(t, fits.sanitizer) && left.type->is_signed &&
      !ast_is_ignored_type(t->unit, fits.sanitizer, result)) {
    LLVMValueRef least =
        LLVMBuildShl(t->builder, like(right, -1), like(right, left.type->bits - 1), "");
    LLVMValueRef is_not_least = differs(t, left.value, least);
    fits.holds = LLVMBuildOr(t->builder, is_not_least, differs(t, right, like(right, -1)), "");
  }
  if (has_divisor.holds || fits.holds)
    emit_check(t, &(Check){HANDLER_DIVIDE,
                           {has_divisor, fits},
                           node->location,
                           {type_fact(t, result)},
                           {left.value, right}});
}

/* No bit may leave the value; nor, if it is signed, reach its sign. */
static LLVMValueRef keeps_every_bit(Translator *t, Operand left, LLVMValueRef count) {
  LLVMBuilderRef builder = t->builder;
  count = LLVMBuildIntCast2(builder, count, LLVMTypeOf(left.value), false, "");
  LLVMValueRef lost = LLVMBuildLShr(
      builder, left.value, LLVMBuildSub(builder, like(count, left.type->bits - 1), count, ""), "");
  return LLVMBuildICmp(builder, LLVMIntULE, lost,
                       LLVMConstInt(LLVMTypeOf(lost), !left.type->is_signed, false), "");
}

static void check_shift(Translator *t, const Node *node, Operator op, Operand left, Operand right) {
  Condition base = {left.type->is_signed ? SANITIZE_SHIFT_BASE : SANITIZE_UNSIGNED_SHIFT_BASE,
                    NULL};
  const bool checks_base = op == OP_SHIFT_LEFT && is_checked(t, base.sanitizer) &&
                           !(left.type->is_signed && t->settings->signed_overflow_wraps);
  if (!checks_base && !is_checked(t, SANITIZE_SHIFT_EXPONENT))
    return;
  LLVMValueRef count = right.type->bits < 32 ? LLVMBuildIntCast2(t->builder, right.value, t->i32,
                                                                 right.type->is_signed, "")
                                             : right.value;
  LLVMValueRef is_in_range =
      LLVMBuildICmp(t->builder, LLVMIntULE, count, like(count, left.type->bits - 1), "");
  if (checks_base)
    base.holds = LLVMBuildSelect(t->builder, is_in_range, keeps_every_bit(t, left, count),
                                 LLVMConstAllOnes(t->i1), "");
  const Condition exponent = {SANITIZE_SHIFT_EXPONENT,
                              is_checked(t, SANITIZE_SHIFT_EXPONENT) ? is_in_range : NULL};
  emit_check(t, &(Check){HANDLER_SHIFT,
                         {exponent, base},
                         node->location,
                         {type_fact(t, node->children[0]->type), type_fact(t, right.type)},
                         {left.value, right.value}});
}

LLVMValueRef check_operation(Translator *t, const Node *node, Operator op, Operand left,
                             Operand right, Type *result) {
  if (!t->function->sanitizers || has_lanes(left.type))
    return NULL;
  if (op == OP_DIVIDE || op == OP_REMAINDER)
    check_division(t, node, left, right.value, result);
  else if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
    check_shift(t, node, op, left, right);
  return op <= OP_MULTIPLY ? check_overflow(t, node, op, left, right.value, result) : NULL;
}

void check_vla_bound(Translator *t, const Node *bound, LLVMValueRef value) {
  if (!is_checked(t, SANITIZE_VLA_BOUND))
    return;
  LLVMValueRef is_positive = LLVMBuildICmp(
      t->builder, bound->type->is_signed ? LLVMIntSGT : LLVMIntUGT, value, like(value, 0), "");
  emit_check(t, &(Check){HANDLER_VLA_BOUND,
                         {{SANITIZE_VLA_BOUND, is_positive}},
                         ast_start(bound),
                         {type_fact(t, bound->type)},
                         {value}});
}

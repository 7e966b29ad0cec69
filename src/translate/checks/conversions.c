/* Checks that a value fits the type that it is given, or that it is read as. */
#include "translate/checks/checks.h"

#include <math.h>

/* The library's numbers for what a conversion has done. */
typedef enum { CUT_UNSIGNED = 1, CUT_SIGNED, CHANGED_SIGN, CUT_OR_CHANGED_SIGN } Loss;

static LLVMValueRef compare_with(Translator *t, LLVMRealPredicate predicate, LLVMValueRef value,
                                 double limit) {
  return LLVMBuildFCmp(t->builder, predicate, value, LLVMConstReal(LLVMTypeOf(value), limit), "");
}

/* One less than the least integer may round to that integer, so the two are tried apart. */
static void check_float_cast(Translator *t, Location location, Operand from, Type *to) {
  LLVMBuilderRef builder = t->builder;
  LLVMValueRef value = from.type->size < 4 ? LLVMBuildFPExt(builder, from.value,
                                                            LLVMFloatTypeInContext(t->context), "")
                                           : from.value;
  LLVMTypeRef type = LLVMTypeOf(value);
  const double end = ldexp(1, (int)to->bits - to->is_signed);
  const double least = to->is_signed ? -end : 0;
  LLVMValueRef below =
      LLVMBuildFSub(builder, LLVMConstReal(type, least), LLVMConstReal(type, 1), "");
  LLVMValueRef is_above = LLVMBuildFCmp(builder, LLVMRealOGT, value, below, "");
  is_above = LLVMBuildOr(builder, is_above, compare_with(t, LLVMRealOEQ, value, least), "");
  LLVMValueRef fits = LLVMBuildAnd(builder, is_above, compare_with(t, LLVMRealOLT, value, end), "");
  emit_check(t, &(Check){HANDLER_FLOAT_CAST,
                         {{SANITIZE_FLOAT_CAST, fits}},
                         location,
                         {type_fact(t, from.type), type_fact(t, to->canonical)},
                         {from.value}});
}

static LLVMValueRef keeps_bits(Translator *t, Operand from, Operand to) {
  LLVMValueRef again =
      LLVMBuildIntCast2(t->builder, to.value, LLVMTypeOf(from.value), to.type->is_signed, "");
  return LLVMBuildICmp(t->builder, LLVMIntEQ, again, from.value, "");
}

static LLVMValueRef is_negative(Translator *t, Operand operand) {
  return operand.type->is_signed ? LLVMBuildICmp(t->builder, LLVMIntSLT, operand.value,
                                                 LLVMConstNull(LLVMTypeOf(operand.value)), "")
                                 : LLVMConstNull(t->i1);
}

static LLVMValueRef keeps_sign(Translator *t, Operand from, Operand to) {
  LLVMValueRef was_negative = is_negative(t, from);
  return LLVMBuildICmp(t->builder, LLVMIntEQ, was_negative, is_negative(t, to), "");
}

static void report_loss(Translator *t, Check check, Loss loss, Operand from, Operand to,
                        unsigned field_width) {
  check.handler = HANDLER_CONVERSION;
  check.facts[0] = type_fact(t, from.type);
  check.facts[1] = type_fact(t, to.type);
  check.facts[2] = byte_fact(t, loss);
  check.facts[3] = int_constant(t, field_width);
  check.values[0] = from.value;
  check.values[1] = to.value;
  emit_check(t, &check);
}

static Loss cut_of(Operand from, Operand to) {
  return from.type->is_signed || to.type->is_signed ? CUT_SIGNED : CUT_UNSIGNED;
}

static bool may_change_sign(const Type *from, const Type *to, unsigned to_bits) {
  if (to_bits > from->bits)
    return from->is_signed && !to->is_signed;
  return to_bits == from->bits ? from->is_signed != to->is_signed
                               : from->is_signed || to->is_signed;
}

static void check_integer_conversion(Translator *t, Location location, Operand from, Operand to) {
  const Loss cut = cut_of(from, to);
  Condition bits = {cut == CUT_SIGNED ? SANITIZE_SIGNED_TRUNCATION : SANITIZE_UNSIGNED_TRUNCATION,
                    NULL};
  Condition sign = {SANITIZE_SIGN_CHANGE, NULL};
  if (is_checked(t, bits.sanitizer) && to.type->bits < from.type->bits &&
      !ast_is_ignored_type(t->unit, bits.sanitizer, to.type))
    bits.holds = keeps_bits(t, from, to);
  /* A signed value that keeps its bits when it is cut keeps its sign too. */
  if (is_checked(t, sign.sanitizer) && may_change_sign(from.type, to.type, to.type->bits) &&
      !(bits.holds && from.type->is_signed) &&
      !ast_is_ignored_type(t->unit, sign.sanitizer, to.type))
    sign.holds = keeps_sign(t, from, to);
  if (bits.holds || sign.holds)
    report_loss(t, (Check){.conditions = {bits, sign}, .location = location},
                !sign.holds  ? cut
                : bits.holds ? CUT_OR_CHANGED_SIGN
                             : CHANGED_SIGN,
                from, to, 0);
}

LLVMValueRef checked_conversion(Translator *t, const Node *node, Operand from, Type *to) {
  if (!t->function || !t->function->sanitizers || to->kind != TYPE_INTEGER)
    return convert(t, from.value, from.type, to);
  from.type = without_atomic(from.type);
  const Location location = ast_reported_location(node, ITSELF);
  if (from.type->kind == TYPE_FLOAT && is_checked(t, SANITIZE_FLOAT_CAST))
    check_float_cast(t, location, from, to);
  LLVMValueRef result = convert(t, from.value, from.type, to);
  if (from.type->kind == TYPE_INTEGER && !node->is_explicit)
    check_integer_conversion(t, location, from, (Operand){to, result});
  return result;
}

void check_bit_field(Translator *t, const Node *node, Operand given, Place place,
                     LLVMValueRef stored) {
  if (!is_checked(t, SANITIZE_BIT_FIELD) || place.kind != PLACE_BIT_FIELD ||
      given.type->kind != TYPE_INTEGER || place.type->kind != TYPE_INTEGER)
    return;
  const Operand kept = {place.type, stored};
  const unsigned width = place.bit_field.width;
  const bool is_cut = width < given.type->bits;
  if (!is_cut && !may_change_sign(given.type, place.type, width))
    return;
  LLVMValueRef holds = (is_cut ? keeps_bits : keeps_sign)(t, given, kept);
  report_loss(t, (Check){.conditions = {{SANITIZE_BIT_FIELD, holds}}, .location = node->location},
              is_cut ? cut_of(given, kept) : CHANGED_SIGN, given, kept, width);
}

LLVMValueRef checked_load(Translator *t, const Node *node, Place place) {
  set_location(t, node->location);
  if (place.type->kind != TYPE_BOOL || place.kind != PLACE_MEMORY || !is_checked(t, SANITIZE_BOOL))
    return load_place(t, place);
  LLVMValueRef byte = load_as(t, place, integer_type(t, 8 * place.type->size));
  add_alias_tag(t, byte, place);
  LLVMValueRef is_valid =
      LLVMBuildICmp(t->builder, LLVMIntULE, byte, LLVMConstInt(LLVMTypeOf(byte), 1, false), "");
  emit_check(t, &(Check){HANDLER_INVALID_VALUE,
                         {{SANITIZE_BOOL, is_valid}},
                         ast_reported_location(node, ITSELF),
                         {type_fact(t, place.type)},
                         {byte}});
  return LLVMBuildTrunc(t->builder, byte, t->i1, "");
}

/* Choosing among the forms of a vendor's intrinsic, as C chooses by the types of the arguments. */
#include "lower/api/library.h"

#include <limits.h>

/* What counts against a form. Each outweighs any number of those before it. */
enum {
  FAULT_OF_FEATURES = 1,
  FAULT_OF_MEANING = 2,
  FAULT_OF_SIGN = 4,
  FAULT_OF_LANES = FAULT_OF_SIGN * (MAX_OPERANDS + 1),
  FAULT_OF_RANGE = FAULT_OF_LANES * (MAX_OPERANDS + 1),
  NO_FIT = INT_MAX
};

static int fault_of_sign(const billow_operand *operand, Type type) {
  const bool is_unsigned = operand->flags & BILLOW_UNSIGNED;
  const bool has_sign = is_integer(element_of(type)) || type.element == ELEMENT_OTHER;
  return has_sign && !(operand->flags & OPERAND_HAS_NO_SIGN) && is_unsigned != type.is_unsigned
             ? FAULT_OF_SIGN
             : 0;
}

static int fault_of_operand(const Parameter *parameter, Type type, const billow_operand *operand) {
  const Type given = type_from_llvm(LLVMTypeOf(operand->value), false);
  if (parameter->kind == PARAMETER_IMMEDIATE)
    return class_of(given) != class_of(type) ? NO_FIT
           : LLVMIsAConstantInt(operand->value) || LLVMIsAConstantFP(operand->value)
               ? 0
               : FAULT_OF_RANGE;
  if (parameter->kind == PARAMETER_POINTER) {
    if (class_of(given) != CLASS_POINTER)
      return NO_FIT;
    if (!operand->pointee || type.element == ELEMENT_VOID)
      return 0;
    return operand->pointee == type.llvm ? fault_of_sign(operand, type) : NO_FIT;
  }
  if (given.llvm == type.llvm)
    return fault_of_sign(operand, type);
  /* A calling convention may have changed the lanes. */
  return operand->flags & OPERAND_HAS_NO_SIGN && is_vector(type) && have_same_size(given, type)
             ? FAULT_OF_LANES
             : NO_FIT;
}

static int fault_of_form(const billow_target *target, const Entry *form,
                         const billow_operand *operands, unsigned flags) {
  int total = spans_immediates(form, operands) ? 0 : FAULT_OF_RANGE;
  if (billow_target_require(target, entry_text(form, form->features), "", NULL) != BILLOW_OK)
    total += FAULT_OF_FEATURES;
  if (flags & BILLOW_PORTABLE && !portable_body(target->top, form))
    total += FAULT_OF_MEANING;
  for (unsigned i = 0; i < form->parameter_count; i++) {
    const Parameter *parameter = &parameters_of(form)[i];
    if (!operands[i].value)
      return NO_FIT;
    Evaluator evaluator;
    start_evaluator(&evaluator, target, form, LLVMGetValueContext(operands[i].value), 0);
    Value type;
    if (!parameter->type || uses_variables(tables_of(form), parameter->type) ||
        !try_evaluate(&evaluator, parameter->type, &type))
      continue;
    const int fault = fault_of_operand(parameter, type.type, &operands[i]);
    if (fault == NO_FIT)
      return NO_FIT;
    total += fault;
  }
  return total;
}

/* Equal expressions are stored once. Forms with the same types may be for different processors. */
static bool are_alike(const Entry *a, const Entry *b) {
  bool differs_in_processor = a->features != b->features;
  for (unsigned i = 0; i < a->parameter_count; i++)
    differs_in_processor &= parameters_of(a)[i].type == parameters_of(b)[i].type;
  return a->native == b->native || a->prototype == b->prototype || differs_in_processor;
}

const Entry *choose_overload(const billow_target *target, const Entry *given,
                             const billow_operand *operands, size_t count, unsigned flags,
                             billow_error *error) {
  const Entry *first = first_form(given, target->architecture);
  const Entry *best = NULL;
  const Entry *rival = NULL;
  int least = NO_FIT;
  bool takes_count = false;
  for (const Entry *form = first; form; form = next_form(form, target->architecture)) {
    takes_count |= form->parameter_count == count;
    const int fault =
        form->parameter_count == count ? fault_of_form(target, form, operands, flags) : NO_FIT;
    if (fault == NO_FIT || fault > least)
      continue;
    /* A host that holds a later form has picked it. The first is only what a search finds. */
    const bool is_picked = fault == least && best == given && given != first;
    if (fault < least || (form == given && given != first))
      rival = NULL;
    else if (!is_picked && !are_alike(form, best))
      rival = best;
    best = is_picked ? best : form;
    least = fault;
  }

  const char *name = entry_text(given, given->name);
  if (!takes_count)
    refuse(error, BILLOW_WRONG_OPERAND_COUNT, -1, "'%s' takes %u arguments, not %zu", name,
           given->parameter_count, count);
  else if (!best)
    refuse(error, BILLOW_WRONG_OPERAND_TYPE, -1, "no overload of '%s' takes these types", name);
  else if (rival)
    refuse(error, BILLOW_WRONG_OPERAND_TYPE, -1,
           "'%s' is ambiguous without signs and pointees: it may be '%s' or '%s'", name,
           entry_text(rival, rival->prototype), entry_text(best, best->prototype));
  return rival ? NULL : best;
}

/* Checks a call's operands against an entry, and then emits it. Nothing is emitted until every
 * check has passed, since LLVM would build wrong IR without a word. */
#include "lower/evaluator/evaluator.h"
#include "lower/traits.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  Evaluator *evaluator;
  const Entry *entry;
  const Parameter *parameter;
  unsigned index;
  const billow_operand *operand;
  Value *variables;
} Binding;

static _Noreturn void reject(const Binding *binding, billow_status status, const char *expected,
                             const char *found) {
  Evaluator *e = binding->evaluator;
  const char *text = e->tables->text;
  e->error.operand = (int)binding->index;
  evaluator_fail(e, status, "argument %u ('%s') of '%s' must be %s, not %s", binding->index + 1,
                 text + binding->parameter->name, text + binding->entry->name, expected, found);
}

static void append(Description *description, const char *separator, const char *text) {
  const size_t used = strlen(description->text);
  const size_t room = sizeof description->text - used;
  if (snprintf(description->text + used, room, "%s%s", used ? separator : "", text) >= (int)room)
    memcpy(description->text + sizeof description->text - sizeof "...", "...", sizeof "...");
}

static Type declared_type(const Binding *binding) {
  Evaluator *e = binding->evaluator;
  return expect_type(e, evaluate(e, binding->parameter->type, binding->variables));
}

static bool operand_is_unsigned(const Binding *binding, LLVMTypeRef type) {
  return (binding->operand->flags & BILLOW_UNSIGNED) || element_bits(type) == 1;
}

static void check_class(const Binding *binding, LLVMTypeRef type) {
  if (type && (type_class(type) & binding->parameter->classes))
    return;
  Description classes = {""};
  for (unsigned i = 0; i < CLASS_COUNT; i++)
    if (binding->parameter->classes >> i & 1)
      append(&classes, " or ", type_class_names[i]);
  Description expected = {""};
  append(&expected, "", binding->parameter->kind == PARAMETER_POINTER ? "a pointer to any" : "any");
  append(&expected, " ", classes.text);
  reject(binding, BILLOW_WRONG_OPERAND_TYPE, expected.text,
         type ? describe_llvm_type(type, operand_is_unsigned(binding, type)).text
              : "an unknown type");
}

static bool has_type_flag(const Tables *tables, const Entry *entry) {
  for (unsigned i = 0; i < entry->parameter_count; i++)
    if (entry_parameters(tables, entry)[i].kind == PARAMETER_FLAG)
      return true;
  return false;
}

/* Where a flag states the type, any vector of the right size will do. A vendor's intrinsic takes
 * integers in any lanes, as it does in C. */
static bool can_reinterpret(const Binding *binding, Type given, Type wanted) {
  if (!is_vector(given) || !have_same_size(given, wanted))
    return false;
  return binding->entry->prototype ? is_vector(wanted) && is_integer(given) && is_integer(wanted)
                                   : has_type_flag(binding->evaluator->tables, binding->entry);
}

/* The value keeps its own IR type until the checks are over. */
static Value bind_value(const Binding *binding) {
  LLVMValueRef operand = binding->operand->value;
  Value value = ir_value(operand, operand_is_unsigned(binding, LLVMTypeOf(operand)));
  if (binding->parameter->classes) {
    check_class(binding, value.type.llvm);
    return value;
  }
  const Type type = declared_type(binding);
  if (value.type.llvm != type.llvm && !can_reinterpret(binding, value.type, type))
    reject(binding, BILLOW_WRONG_OPERAND_TYPE, describe_type(type).text,
           describe_type(value.type).text);
  value.type = type;
  return value;
}

static Value bind_pointer(const Binding *binding) {
  const billow_operand *operand = binding->operand;
  const unsigned address_space = binding->parameter->address_space;
  Value value = ir_value(operand->value, false);
  if (class_of(value.type) != CLASS_POINTER ||
      (address_space != ANY_ADDRESS_SPACE &&
       address_space != LLVMGetPointerAddressSpace(value.type.llvm))) {
    Description expected = {"a pointer"};
    if (address_space != ANY_ADDRESS_SPACE)
      (void)snprintf(expected.text, sizeof expected.text, "a pointer into address space %u",
                     address_space);
    reject(binding, BILLOW_WRONG_OPERAND_TYPE, expected.text, describe_type(value.type).text);
  }
  if (operand->alignment & (operand->alignment - 1))
    reject(binding, BILLOW_WRONG_OPERAND_TYPE, "aligned to a power of two", "to another number");
  value.alignment = operand->alignment;
  value.is_volatile = operand->flags & BILLOW_VOLATILE;
  if (binding->parameter->classes) {
    check_class(binding, operand->pointee);
    value.pointee = operand->pointee;
    value.type.is_unsigned = operand_is_unsigned(binding, operand->pointee);
  } else {
    const Type type = declared_type(binding);
    value.pointee = LLVMTypeIsSized(type.llvm) ? type.llvm : NULL;
    value.type.is_unsigned = type.is_unsigned;
  }
  return value;
}

bool immediate_range(Evaluator *e, const Parameter *parameter, Value *variables, unsigned index,
                     Range *range) {
  const Node *ranges = &e->tables->nodes[parameter->values];
  if (3 * index >= ranges->child_count)
    return false;
  int64_t numbers[3];
  for (unsigned i = 0; i < 3; i++)
    numbers[i] =
        expect_number(e, evaluate(e, node_child(e->tables, ranges, 3 * index + i), variables));
  *range = (Range){numbers[0], numbers[1], numbers[2]};
  if (range->step < 1 || range->first > range->last)
    ILL_FORMED(e, "the range of '%s' is empty", e->tables->text + parameter->name);
  return true;
}

bool immediate_span(const Tables *tables, const Parameter *parameter, Range *span) {
  if (parameter->kind != PARAMETER_IMMEDIATE || !parameter->values)
    return false;
  const Node *ranges = &tables->nodes[parameter->values];
  *span = (Range){INT64_MAX, INT64_MIN, 1};
  for (unsigned i = 0; i < ranges->child_count; i += 3) {
    const Node *first = &tables->nodes[node_child(tables, ranges, i)];
    const Node *last = &tables->nodes[node_child(tables, ranges, i + 1)];
    if (first->kind != NODE_NUMBER || last->kind != NODE_NUMBER)
      return false;
    span->first = first->payload < span->first ? first->payload : span->first;
    span->last = last->payload > span->last ? last->payload : span->last;
  }
  return true;
}

static bool is_in_ranges(Evaluator *e, const Parameter *parameter, Value *variables,
                         int64_t number) {
  Range range;
  for (unsigned i = 0; immediate_range(e, parameter, variables, i, &range); i++)
    if (number >= range.first && number <= range.last &&
        ((uint64_t)number - (uint64_t)range.first) % (uint64_t)range.step == 0)
      return true;
  return false;
}

bool immediate_takes(Evaluator *e, const Parameter *parameter, LLVMValueRef operand) {
  if (parameter->kind != PARAMETER_IMMEDIATE)
    return true;
  const Value value = ir_value(operand, evaluate(e, parameter->type, NULL).type.is_unsigned);
  return is_known_integer(value) &&
         (!parameter->values || is_in_ranges(e, parameter, NULL, known_integer(value)));
}

static _Noreturn void reject_immediate(const Binding *binding, int64_t number) {
  Description allowed = {""};
  Description part;
  Range range;
  for (unsigned i = 0;
       immediate_range(binding->evaluator, binding->parameter, binding->variables, i, &range);
       i++) {
    (void)snprintf(part.text, sizeof part.text,
                   range.first == range.last ? "%" PRId64
                   : range.step == 1         ? "from %" PRId64 " to %" PRId64
                                             : "from %" PRId64 " to %" PRId64 " by %" PRId64,
                   range.first, range.last, range.step);
    append(&allowed, " or ", part.text);
  }
  (void)snprintf(part.text, sizeof part.text, "%" PRId64, number);
  reject(binding, BILLOW_OUT_OF_RANGE, allowed.text, part.text);
}

static Value bind_real(const Binding *binding) {
  LLVMValueRef constant = bind_value(binding).ir;
  if (!LLVMIsAConstantFP(constant))
    reject(binding, BILLOW_NOT_CONSTANT, "a constant", "a value computed at run time");
  LLVMBool is_inexact;
  return (Value){.kind = VALUE_REAL, .real = LLVMConstRealGetDouble(constant, &is_inexact)};
}

bool text_parameter_takes(const Tables *tables, const Parameter *parameter, const char *text) {
  const Node *choices = &tables->nodes[parameter->values];
  for (unsigned i = 0; i < choices->child_count; i++)
    if (strcmp(text, child_text(tables, choices, i)) == 0)
      return true;
  return choices->detail;
}

static Value bind_text(const Binding *binding) {
  const Tables *tables = binding->evaluator->tables;
  const char *text = constant_text(binding->operand->value);
  if (!text)
    reject(binding, BILLOW_NOT_CONSTANT, "a string literal", "another value");
  if (text_parameter_takes(tables, binding->parameter, text))
    return text_value(text);
  const Node *choices = &tables->nodes[binding->parameter->values];
  Description allowed = {""};
  Description quoted;
  for (unsigned i = 0; i < choices->child_count; i++) {
    (void)snprintf(quoted.text, sizeof quoted.text, "\"%.64s\"", child_text(tables, choices, i));
    append(&allowed, " or ", quoted.text);
  }
  (void)snprintf(quoted.text, sizeof quoted.text, "\"%.64s\"", text);
  reject(binding, BILLOW_OUT_OF_RANGE, allowed.text, quoted.text);
}

static Value bind_immediate(const Binding *binding) {
  LLVMValueRef constant = binding->operand->value;
  LLVMTypeRef type = LLVMTypeOf(constant);
  if (class_of(declared_type(binding)) == CLASS_FLOAT)
    return bind_real(binding);
  if (type_class(type) != CLASS_INTEGER || element_bits(type) > 64)
    reject(binding, BILLOW_WRONG_OPERAND_TYPE, "an integer of at most 64 bits",
           describe_llvm_type(type, false).text);
  if (!LLVMIsAConstantInt(constant) && binding->evaluator->takes_late_numbers)
    return (Value){.kind = VALUE_LATE_NUMBER, .ir = constant, .type = declared_type(binding)};
  if (!LLVMIsAConstantInt(constant))
    reject(binding, BILLOW_NOT_CONSTANT, "a constant", "a value computed at run time");

  /* Bits of the declared width mean what the declaration says: a char of -1 is a u8 of 255. */
  const Type declared = declared_type(binding);
  const bool is_unsigned =
      type == declared.llvm ? declared.is_unsigned : operand_is_unsigned(binding, type);
  const int64_t number = is_unsigned ? (int64_t)LLVMConstIntGetZExtValue(constant)
                                     : LLVMConstIntGetSExtValue(constant);
  if (binding->parameter->kind == PARAMETER_FLAG)
    return number_value(number);
  if (!binding->parameter->values) {
    const unsigned bits = declared.bits;
    if (bits < 64 && (declared.is_unsigned ? number >> bits != 0
                                           : number >> (bits - 1) != (number < 0 ? -1 : 0)))
      reject(binding, BILLOW_OUT_OF_RANGE, describe_type(declared).text,
             describe_value(number_value(number)).text);
    return number_value(number);
  }
  if (!is_in_ranges(binding->evaluator, binding->parameter, binding->variables, number))
    reject_immediate(binding, number);
  return number_value(number);
}

Value bind_operand(Evaluator *e, const Entry *entry, unsigned index, const billow_operand *operand,
                   Value *variables) {
  const Binding binding = {e,     entry,   &entry_parameters(e->tables, entry)[index],
                           index, operand, variables};
  if (!operand->value)
    reject(&binding, BILLOW_WRONG_OPERAND_TYPE, "a value", "NULL");
  if (binding.parameter->kind == PARAMETER_VALUE)
    return bind_value(&binding);
  if (binding.parameter->kind == PARAMETER_POINTER)
    return bind_pointer(&binding);
  if (binding.parameter->kind == PARAMETER_TEXT)
    return bind_text(&binding);
  return bind_immediate(&binding);
}

/* The builder folds arithmetic on constants, and does so in the default mode. */
static bool could_be_rounded(LLVMValueRef operand, LLVMTypeRef result) {
  LLVMTypeRef type = LLVMTypeOf(operand);
  return LLVMIsConstant(operand) &&
         (has_float_lanes(type) || (has_integer_lanes(type) && has_float_lanes(result)));
}

bool has_unknown_length(const Entry *entry, const Value *bound, LLVMTypeRef result) {
  for (unsigned i = 0; i < entry->parameter_count; i++)
    if (bound[i].kind == VALUE_IR && has_unknown_size(bound[i].type.llvm))
      return true;
  return has_unknown_size(result);
}

LLVMValueRef emit_entry(Evaluator *e, const Entry *entry, NodeId body, LLVMBuilderRef builder,
                        const billow_operand *operands) {
  Value variables[MAX_VARIABLES];
  for (unsigned i = 0; i < entry->parameter_count; i++)
    variables[i] = bind_operand(e, entry, i, &operands[i], variables);
  if (entry->requirement && !expect_number(e, evaluate(e, entry->requirement, variables)))
    evaluator_fail(e, BILLOW_WRONG_OPERAND_TYPE, "'%s' requires %s", e->tables->text + entry->name,
                   e->tables->text + entry->requirement_text);
  LLVMTypeRef result_type = expect_type(e, evaluate(e, entry->result, variables)).llvm;

  e->builder = builder;
  if (e->is_portable)
    expect_byte_order(e, entry);
  if (e->is_portable && has_unknown_length(entry, variables, result_type))
    evaluator_fail(e, BILLOW_NOT_PORTABLE, "'%s' has no portable meaning",
                   e->tables->text + entry->name);
  for (unsigned i = 0; i < entry->parameter_count; i++)
    if (variables[i].kind == VALUE_IR) {
      variables[i].ir = LLVMBuildBitCast(builder, variables[i].ir, variables[i].type.llvm, "");
      if (e->may_change_mode && could_be_rounded(variables[i].ir, result_type))
        variables[i].ir = LLVMBuildFreeze(builder, variables[i].ir, "");
      variables[i].loads_late = entry->traits & TRAIT_LOADS_LATE;
    }
  const Value result = evaluate(e, body, variables);
  if (!e->layer_depth)
    e->node = e->entry_node = body;
  e->last_effect = result.kind == VALUE_IR ? result.ir : NULL;
  if (LLVMGetTypeKind(result_type) == LLVMVoidTypeKind)
    return NULL;
  return expect_ir_of_type(e, result, result_type);
}

bool try_emit_entry(Evaluator *e, const Entry *entry, NodeId body, LLVMBuilderRef builder,
                    const billow_operand *operands, LLVMValueRef *result) {
  e->builder = NULL;
  e->error.operand = -1;
  if (setjmp(e->on_error))
    return false;
  *result = emit_entry(e, entry, body, builder, operands);
  return true;
}

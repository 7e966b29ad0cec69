#include "lower/evaluator/samples.h"

#include <string.h>

/* One immediate varies at a time. Meanwhile the others keep their first value, their last, or, for
 * a requirement that they differ, each a value of its own. */
typedef enum { OTHERS_FIRST, OTHERS_LAST, OTHERS_DISTINCT } Others;

typedef struct {
  Evaluator *evaluator;
  const Entry *entry;
  SampleDepth depth;
  SampleVisitor *visit;
  void *context;
  unsigned varied;
  Others others;
  billow_operand operands[MAX_OPERANDS];
  Value variables[MAX_VARIABLES];
} Sampler;

static const struct {
  ElementKind kind;
  unsigned bits, lanes;
} sample_types[] = {
    {ELEMENT_SIGNED, 8, 0},    {ELEMENT_UNSIGNED, 8, 0},  {ELEMENT_UNSIGNED, 16, 0},
    {ELEMENT_SIGNED, 32, 0},   {ELEMENT_UNSIGNED, 32, 0}, {ELEMENT_SIGNED, 64, 0},
    {ELEMENT_UNSIGNED, 64, 0}, {ELEMENT_SIGNED, 128, 0},  {ELEMENT_UNSIGNED, 128, 0},
    {ELEMENT_FLOAT, 32, 0},    {ELEMENT_FLOAT, 64, 0},    {ELEMENT_SIGNED, 32, 4},
    {ELEMENT_UNSIGNED, 8, 16}, {ELEMENT_FLOAT, 32, 4},    {ELEMENT_FLOAT, 64, 2},
    {ELEMENT_UNSIGNED, 1, 4}};

/* Most have equal lanes, so that they fit one another. The last is a part of another. */
static const struct {
  ElementKind kind;
  unsigned bits, lanes;
} scalable_samples[] = {
    {ELEMENT_UNSIGNED, 1, 2},  {ELEMENT_UNSIGNED, 8, 2}, {ELEMENT_SIGNED, 16, 2},
    {ELEMENT_UNSIGNED, 32, 2}, {ELEMENT_SIGNED, 64, 2},  {ELEMENT_BFLOAT, 16, 2},
    {ELEMENT_FLOAT, 32, 2},    {ELEMENT_FLOAT, 64, 2},   {ELEMENT_SIGNED, 64, 1}};

static void sample_from(Sampler *sampler, unsigned index);

static const Parameter *parameter_at(const Sampler *sampler, unsigned index) {
  return &entry_parameters(sampler->evaluator->tables, sampler->entry)[index];
}

static void continue_with(Sampler *sampler, unsigned index, billow_operand operand) {
  sampler->operands[index] = operand;
  sampler->variables[index] =
      bind_operand(sampler->evaluator, sampler->entry, index, &operand, sampler->variables);
  sample_from(sampler, index + 1);
}

static void sample_type(Sampler *sampler, unsigned index, Value type) {
  Evaluator *e = sampler->evaluator;
  const Parameter *parameter = parameter_at(sampler, index);
  billow_operand operand = {.flags = type.type.is_unsigned ? BILLOW_UNSIGNED : 0};
  LLVMTypeRef value_type = expect_type(e, type).llvm;
  if (parameter->kind == PARAMETER_POINTER) {
    operand.pointee = value_type;
    value_type = LLVMPointerTypeInContext(
        e->context, parameter->address_space == ANY_ADDRESS_SPACE ? 0 : parameter->address_space);
  } else if (!LLVMTypeIsSized(value_type)) {
    ILL_FORMED(e, "a parameter cannot be void");
  }
  operand.value = LLVMGetPoison(value_type);
  continue_with(sampler, index, operand);
}

static void sample_tuples(Sampler *sampler, unsigned index) {
  LLVMContextRef context = sampler->evaluator->context;
  LLVMTypeRef bytes = LLVMScalableVectorType(LLVMInt8TypeInContext(context), 8);
  for (unsigned count = 2; count <= 8; count++) {
    LLVMTypeRef tuple =
        LLVMTargetExtTypeInContext(context, "riscv.vector.tuple", &bytes, 1, &count, 1);
    sample_type(sampler, index, type_value(type_from_llvm(tuple, false)));
  }
}

static void sample_classes(Sampler *sampler, unsigned index, unsigned classes) {
  Evaluator *e = sampler->evaluator;
  for (size_t i = 0; i < sizeof sample_types / sizeof *sample_types; i++) {
    const Value type =
        type_value(decode_type(e->context, type_literal(sample_types[i].kind, sample_types[i].bits,
                                                        sample_types[i].lanes)));
    if (class_of(type.type) & classes)
      sample_type(sampler, index, type);
  }
  for (size_t i = 0; i < sizeof scalable_samples / sizeof *scalable_samples; i++) {
    const Type type =
        decode_type(e->context, scalable_literal(type_literal(scalable_samples[i].kind,
                                                              scalable_samples[i].bits,
                                                              scalable_samples[i].lanes)));
    if (class_of(type) & classes)
      sample_type(sampler, index, type_value(type));
  }
  if (classes & CLASS_TARGET_TUPLE)
    sample_tuples(sampler, index);
  const Value long_double = evaluate_property(e, PROPERTY_LONG_DOUBLE, NULL);
  if (classes & CLASS_FLOAT && long_double.type.bits > 64)
    sample_type(sampler, index, long_double);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(e->context, 0);
  if (classes & CLASS_POINTER)
    sample_type(sampler, index, type_value(type_from_llvm(pointer, false)));
  if (classes & CLASS_POINTER_VECTOR)
    sample_type(sampler, index, type_value(type_from_llvm(LLVMVectorType(pointer, 4), false)));
}

static void sample_number(Sampler *sampler, unsigned index, Value type, int64_t number) {
  LLVMValueRef constant =
      expect_ir_of_type(sampler->evaluator, number_value(number), type.type.llvm);
  continue_with(
      sampler, index,
      (billow_operand){.value = constant, .flags = type.type.is_unsigned ? BILLOW_UNSIGNED : 0});
}

static uint64_t step_count(Range range) {
  return ((uint64_t)range.last - (uint64_t)range.first) / (uint64_t)range.step;
}

/* The last one, if the range has no more. */
static int64_t nth_value(Range range, uint64_t n) {
  const uint64_t steps = step_count(range);
  return (int64_t)((uint64_t)range.first + (n < steps ? n : steps) * (uint64_t)range.step);
}

static void sample_range(Sampler *sampler, unsigned index, Value type, Range range) {
  const uint64_t steps = step_count(range);
  const bool takes_all = steps < (sampler->depth == SAMPLE_VALUES ? 256 : 5);
  const uint64_t edges[] = {0, 1, steps / 2, steps - 1, steps};
  for (uint64_t i = 0; i <= (takes_all ? steps : 4); i++)
    sample_number(sampler, index, type, nth_value(range, takes_all ? i : edges[i]));
}

static void sample_immediate(Sampler *sampler, unsigned index, Value type) {
  Evaluator *e = sampler->evaluator;
  const Parameter *parameter = parameter_at(sampler, index);
  if (class_of(expect_type(e, type)) == CLASS_FLOAT && !parameter->values) {
    continue_with(sampler, index, (billow_operand){.value = LLVMConstReal(type.type.llvm, 0.5)});
    return;
  }
  if (class_of(type.type) != CLASS_INTEGER || type.type.bits > 64)
    ILL_FORMED(e, "an immediate must be an integer of at most 64 bits");
  Range ranges[MAX_RANGES] = {{0, type.type.bits == 1 ? 1 : 127, 1}};
  unsigned count = parameter->values ? 0 : 1;
  while (parameter->values && count < MAX_RANGES &&
         immediate_range(e, parameter, sampler->variables, count, &ranges[count]))
    count++;
  if (index == sampler->varied)
    for (unsigned i = 0; i < count; i++)
      sample_range(sampler, index, type, ranges[i]);
  else if (sampler->others == OTHERS_DISTINCT)
    sample_number(sampler, index, type, nth_value(ranges[0], index));
  else
    sample_number(sampler, index, type,
                  sampler->others == OTHERS_LAST ? nth_value(ranges[count - 1], UINT64_MAX)
                                                 : ranges[0].first);
}

static void sample_texts(Sampler *sampler, unsigned index) {
  const Evaluator *e = sampler->evaluator;
  const Node *texts = &e->tables->nodes[parameter_at(sampler, index)->values];
  for (unsigned i = 0; i < texts->child_count; i++) {
    const char *text = child_text(e->tables, texts, i);
    LLVMValueRef string = LLVMConstStringInContext2(e->context, text, strlen(text), false);
    continue_with(sampler, index, (billow_operand){.value = string});
  }
}

static void sample_from(Sampler *sampler, unsigned index) {
  Evaluator *e = sampler->evaluator;
  const Entry *entry = sampler->entry;
  if (index == entry->parameter_count) {
    if (!entry->requirement ||
        expect_number(e, evaluate(e, entry->requirement, sampler->variables)))
      sampler->visit(sampler->context, sampler->operands, sampler->variables);
    return;
  }
  const Parameter *parameter = parameter_at(sampler, index);
  if (parameter->classes) {
    sample_classes(sampler, index, parameter->classes);
    return;
  }
  if (parameter->kind == PARAMETER_TEXT) {
    sample_texts(sampler, index);
    return;
  }
  const Value type = evaluate(e, parameter->type, sampler->variables);
  if (parameter->kind == PARAMETER_FLAG)
    sample_number(sampler, index, type, e->tables->nodes[parameter->values].payload);
  else if (parameter->kind == PARAMETER_IMMEDIATE)
    sample_immediate(sampler, index, type);
  else
    sample_type(sampler, index, type);
}

static void sample_entry(Sampler *sampler) {
  const unsigned count = sampler->entry->parameter_count;
  unsigned immediates = 0;
  for (unsigned i = 0; i < count; i++)
    immediates += parameter_at(sampler, i)->kind == PARAMETER_IMMEDIATE;
  if (immediates == 0)
    sample_from(sampler, 0);
  Others final = OTHERS_FIRST;
  if (immediates > 1)
    final = sampler->entry->requirement ? OTHERS_DISTINCT : OTHERS_LAST;
  for (sampler->varied = 0; sampler->varied < count; sampler->varied++)
    if (parameter_at(sampler, sampler->varied)->kind == PARAMETER_IMMEDIATE)
      for (sampler->others = OTHERS_FIRST; sampler->others <= final; sampler->others++)
        sample_from(sampler, 0);
}

bool visit_samples(Evaluator *e, const Entry *entry, SampleDepth depth, SampleVisitor *visit,
                   void *context) {
  Sampler sampler = {.evaluator = e, .entry = entry, .depth = depth, visit, context};
  e->builder = NULL;
  if (setjmp(e->on_error))
    return false;
  sample_entry(&sampler);
  return true;
}

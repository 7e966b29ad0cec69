/* Describing builtins to a host. */
#include "lower/api/library.h"
#include "lower/evaluator/samples.h"
#include "lower/traits.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Static_assert((int)BILLOW_MAX_OPERANDS == (int)MAX_OPERANDS, "billow.h states the limit");
_Static_assert((int)BILLOW_MAX_RANGES == (int)MAX_RANGES, "billow.h states the limit");
_Static_assert((int)BILLOW_TEXT == (int)PARAMETER_TEXT, "the kinds are in the same order");

/* The first form, on the target's architecture, of the first name in that layer after this one. */
static const Entry *first_after(const billow_target *target, const Tables *layer,
                                const char *name) {
  const Entry *entry = first_from_name(layer, layer->entries, layer->entry_count, name);
  for (; entry < layer->entries + layer->entry_count; entry++)
    if (entry->architectures >> target->architecture & 1 &&
        strcmp(layer->text + entry->name, name) != 0)
      return entry;
  return NULL;
}

const billow_builtin *billow_builtin_next(const billow_target *target,
                                          const billow_builtin *previous) {
  if (!target || (previous && !has_layer(target, tables_of(previous))))
    return NULL;
  const Entry *best = previous ? next_form(previous, target->architecture) : NULL;
  if (best)
    return best;
  for (const Tables *layer = target->top; layer; layer = layer->beneath) {
    const Entry *entry = first_after(target, layer, previous ? billow_builtin_name(previous) : "");
    if (entry && (!best || strcmp(billow_builtin_name(entry), billow_builtin_name(best)) < 0))
      best = entry;
  }
  return best;
}

const char *billow_builtin_name(const billow_builtin *builtin) {
  return builtin ? entry_text(builtin, builtin->name) : NULL;
}

const char *billow_builtin_prototype(const billow_builtin *builtin) {
  return builtin && builtin->prototype ? entry_text(builtin, builtin->prototype) : NULL;
}

const char *billow_builtin_features(const billow_builtin *builtin) {
  return builtin ? entry_text(builtin, builtin->features) : NULL;
}

const char *billow_builtin_requirement(const billow_builtin *builtin) {
  return builtin ? entry_text(builtin, builtin->requirement_text) : NULL;
}

billow_portability billow_builtin_portability(const billow_builtin *builtin) {
  if (!builtin || !builtin->portable)
    return BILLOW_NEVER_PORTABLE;
  return builtin->gaps ? BILLOW_PARTLY_PORTABLE : BILLOW_ALWAYS_PORTABLE;
}

const char *billow_builtin_source(const billow_builtin *builtin, unsigned *line) {
  if (builtin && line)
    *line = builtin->line;
  return builtin ? entry_text(builtin, builtin->file) : NULL;
}

size_t billow_builtin_parameter_count(const billow_builtin *builtin) {
  return builtin ? builtin->parameter_count : 0;
}

__attribute__((format(printf, 2, 3))) static void spell(billow_parameter *out, const char *format,
                                                        ...) {
  const size_t used = strlen(out->spelling);
  const size_t room = sizeof out->spelling - used;
  va_list arguments;
  va_start(arguments, format);
  if (vsnprintf(out->spelling + used, room, format, arguments) >= (int)room)
    memcpy(out->spelling + sizeof out->spelling - sizeof "...", "...", sizeof "...");
  va_end(arguments);
}

static void spell_classes(billow_parameter *out, unsigned classes) {
  const char *separator = "any ";
  for (unsigned i = 0; i < CLASS_COUNT; i++)
    if (classes >> i & 1) {
      spell(out, "%s%s", separator, type_class_names[i]);
      separator = "|";
    }
}

static void spell_ranges(billow_parameter *out) {
  for (size_t i = 0; i < out->range_count; i++) {
    const billow_range range = out->ranges[i];
    spell(out, "%s%" PRId64, i ? " | " : "", range.first);
    if (range.last != range.first)
      spell(out, "..%" PRId64, range.last);
    if (range.step != 1)
      spell(out, " by %" PRId64, range.step);
  }
}

static void spell_texts(billow_parameter *out, const Tables *tables, const Node *texts) {
  spell(out, "%s", texts->detail ? "text like " : "");
  for (unsigned i = 0; i < texts->child_count; i++)
    spell(out, "%s\"%s\"", i ? " | " : "", child_text(tables, texts, i));
}

static void describe_immediate(Evaluator *e, const Parameter *parameter, Value *variables,
                               const char *type, billow_parameter *out) {
  if (!parameter->values) {
    spell(out, "constant %s", type);
    return;
  }
  if (strcmp(type, "i32") != 0)
    spell(out, "%s in ", type);
  Range range;
  while (out->range_count < BILLOW_MAX_RANGES &&
         immediate_range(e, parameter, variables, (unsigned)out->range_count, &range))
    out->ranges[out->range_count++] = (billow_range){range.first, range.last, range.step};
  spell_ranges(out);
}

/* `variables` is NULL if the earlier operands are not known. */
static void describe(Evaluator *e, const Parameter *parameter, Value *variables,
                     billow_parameter *out) {
  const Tables *tables = e->tables;
  Value unused[MAX_VARIABLES];
  *out = (billow_parameter){.name = tables->text + parameter->name,
                            .kind = (billow_parameter_kind)parameter->kind,
                            .flags = parameter->points_to_const ? BILLOW_CONST : 0,
                            .address_space = parameter->address_space == ANY_ADDRESS_SPACE
                                                 ? BILLOW_ANY_ADDRESS_SPACE
                                                 : parameter->address_space};
  if (parameter->dependent_spelling && !variables) {
    spell(out, "%s", tables->text + parameter->dependent_spelling);
    if (!parameter->type || uses_variables(tables, parameter->type))
      return;
  }
  Description type = {""};
  if (parameter->type) {
    const Value value = evaluate(e, parameter->type, variables ? variables : unused);
    out->type = expect_type(e, value).llvm;
    out->flags |= value.type.is_unsigned && is_integer(value.type) ? BILLOW_UNSIGNED : 0;
    type = describe_type(value.type);
  }
  if (*out->spelling)
    return;

  if (parameter->kind == PARAMETER_POINTER)
    spell(out, "*%s", parameter->points_to_const ? "const " : "");
  if (parameter->address_space == ANY_ADDRESS_SPACE)
    spell(out, "addrspace(any) ");
  else if (parameter->address_space)
    spell(out, "addrspace(%d) ", parameter->address_space);

  if (parameter->kind == PARAMETER_TEXT) {
    spell_texts(out, tables, &tables->nodes[parameter->values]);
  } else if (parameter->kind == PARAMETER_FLAG) {
    const int64_t flag = tables->nodes[parameter->values].payload;
    out->ranges[out->range_count++] = (billow_range){flag, flag, 1};
    spell(out, "is %" PRId64, flag);
  } else if (parameter->kind == PARAMETER_IMMEDIATE) {
    describe_immediate(e, parameter, variables ? variables : unused, type.text, out);
  } else {
    spell_classes(out, parameter->classes);
    spell(out, "%s", type.text);
  }
}

static billow_status check_query(const billow_target *target, const Entry *entry,
                                 LLVMContextRef context, billow_error *error) {
  if (!target || !entry || !has_entry(target, entry))
    return refuse(error, BILLOW_UNKNOWN_BUILTIN, -1, "the target has no such builtin");
  return context ? BILLOW_OK : refuse(error, BILLOW_CANNOT_LOWER, -1, "a context is needed");
}

/* The result is the parameter after the last. */
static billow_status query(const billow_target *target, const Entry *entry, LLVMContextRef context,
                           const billow_operand *operands, size_t index, billow_parameter *out,
                           billow_error *error) {
  const billow_status status = check_query(target, entry, context, error);
  if (status != BILLOW_OK || !out)
    return status;
  Evaluator evaluator;
  start_evaluator(&evaluator, target, entry, context, 0);
  if (setjmp(evaluator.on_error))
    return refuse_evaluation(error, &evaluator, entry_text(entry, entry->name));
  Value variables[MAX_VARIABLES];
  for (unsigned i = 0; operands && i < index; i++)
    variables[i] = bind_operand(&evaluator, entry, i, &operands[i], variables);
  const Parameter result = {.type = entry->result, .dependent_spelling = entry->result_spelling};
  describe(&evaluator, index < entry->parameter_count ? &parameters_of(entry)[index] : &result,
           operands ? variables : NULL, out);
  return BILLOW_OK;
}

billow_status billow_builtin_parameter(const billow_target *target, const billow_builtin *builtin,
                                       LLVMContextRef context, const billow_operand *operands,
                                       size_t index, billow_parameter *parameter,
                                       billow_error *error) {
  if (builtin && index >= builtin->parameter_count)
    return refuse(error, BILLOW_WRONG_OPERAND_COUNT, -1, "'%s' has %u parameters",
                  entry_text(builtin, builtin->name), builtin->parameter_count);
  return query(target, builtin, context, operands, index, parameter, error);
}

billow_status billow_builtin_result(const billow_target *target, const billow_builtin *builtin,
                                    LLVMContextRef context, const billow_operand *operands,
                                    billow_parameter *result, billow_error *error) {
  return query(target, builtin, context, operands, billow_builtin_parameter_count(builtin), result,
               error);
}

typedef struct {
  billow_example_visitor *visit;
  void *data;
  size_t count;
} Audience;

static void show_example(void *context, const billow_operand *operands, Value *bound) {
  const Audience *audience = context;
  (void)bound;
  audience->visit(audience->data, operands, audience->count);
}

billow_status billow_builtin_examples(const billow_target *target, const billow_builtin *builtin,
                                      LLVMContextRef context, billow_example_visitor *visit,
                                      void *data, billow_error *error) {
  const billow_status status = check_query(target, builtin, context, error);
  if (status != BILLOW_OK || !visit)
    return status;
  Evaluator evaluator;
  start_evaluator(&evaluator, target, builtin, context, 0);
  Audience audience = {visit, data, builtin->parameter_count};
  return visit_samples(&evaluator, builtin, SAMPLE_EDGES, show_example, &audience)
             ? BILLOW_OK
             : refuse_evaluation(error, &evaluator, entry_text(builtin, builtin->name));
}

bool has_trait(const billow_builtin *builtin, Trait trait) {
  return builtin && builtin->traits & trait;
}

unsigned order_parameter(const billow_builtin *builtin) {
  for (unsigned i = 0; i < builtin->parameter_count; i++)
    if (strcmp(entry_text(builtin, parameters_of(builtin)[i].name), "order") == 0)
      return i;
  return 0;
}

bool is_loaded(const billow_builtin *builtin) {
  return builtin && !builtin->prototype && tables_of(builtin) != generated_tables;
}

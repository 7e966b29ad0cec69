#include "lower/insights.h"

#include "lower/api/library.h"

#include <string.h>

static const char older_prefix[] = "older_";

bool is_older_intrinsic(const billow_builtin *form) {
  return form->row >= tables_of(form)->entry_count + tables_of(form)->meaning_count;
}

const char *intrinsic_of(const billow_builtin *form) {
  if (form->row < tables_of(form)->entry_count)
    return NULL;
  return entry_text(form, form->name) + (is_older_intrinsic(form) ? strlen(older_prefix) : 0);
}

const billow_builtin *next_older_intrinsic(const billow_target *target,
                                           const billow_builtin *previous) {
  const Tables *tables = target->tables;
  const Entry *entry =
      previous ? previous + 1
               : first_from_name(tables, tables->services, tables->service_count, older_prefix);
  for (; entry < tables->services + tables->service_count &&
         strncmp(entry_text(entry, entry->name), older_prefix, strlen(older_prefix)) == 0;
       entry++)
    if (has_entry(target, entry))
      return entry;
  return NULL;
}

const billow_builtin *next_meaning(const billow_target *target, const billow_builtin *previous) {
  for (const Tables *layer = previous ? tables_of(previous) : target->top; layer;
       layer = layer->beneath, previous = NULL)
    for (const Entry *entry = previous ? previous + 1 : layer->meanings;
         entry < layer->meanings + layer->meaning_count; entry++)
      if (entry->architectures >> target->architecture & 1)
        return entry;
  return NULL;
}

bool names_target_intrinsic(const char *name) {
  return is_target_intrinsic(generated_tables, name);
}

static LLVMValueRef keep(Evaluator *e, const Entry *builtin, const billow_operand *operands) {
  const BareCall *call = e->host;
  return call->keep(call->data, builtin, operands);
}

billow_status emit_bare(const BareCall *call, LLVMValueRef *result, billow_error *error) {
  const Entry *form = call->form;
  const char *name = entry_text(form, form->name);
  Evaluator evaluator;
  start_evaluator(&evaluator, call->target, form, LLVMGetBuilderContext(call->builder),
                  call->flags);
  evaluator.takes_late_numbers = call->takes_late_numbers;
  evaluator.stand_in = call->keep ? keep : NULL;
  evaluator.host = (void *)call;
  const NodeId body = evaluator.is_portable ? portable_body(evaluator.top, form) : form->native;
  if (!body)
    return refuse(error, BILLOW_NOT_PORTABLE, -1, "'%s' has no portable meaning", name);
  return try_emit_entry(&evaluator, form, body, call->builder, call->operands, result)
             ? BILLOW_OK
             : refuse_evaluation(error, &evaluator, name);
}

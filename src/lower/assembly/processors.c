/* The processor that a guest's code finds, and the services that only answer questions. */
#include "lower/assembly/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Takes `base`. */
static billow_target *with_every_feature(billow_target *base, const char *triple,
                                         const char *changes, billow_error *error) {
  const Tables *tables = base->tables;
  const Implications known = architecture_of(base)->features;
  billow_target_close(base);
  char *list = NULL;
  size_t size;
  FILE *stream = open_memstream(&list, &size);
  for (unsigned i = 0; stream && i < known.count; i++)
    (void)fprintf(stream, "+%s,", tables->text + tables->implications[known.first + i].name);
  billow_target *target = NULL;
  if (stream && fputs(changes, stream) >= 0 && fclose(stream) == 0)
    target = billow_target_open(triple, NULL, list, error);
  else
    refuse(error, BILLOW_NO_MEMORY, -1, "out of memory");
  free(list);
  return target;
}

billow_target *open_guest_processor(const char *triple, const char *limit, billow_error *error) {
  const int length = *limit == '+' || *limit == '-' ? 0 : (int)strcspn(limit, ",");
  const char *changes = limit + length + (limit[length] == ',');
  char name[2 * MAX_WORD];
  (void)snprintf(name, sizeof name, "%.*s", length, limit);
  if (length && strcmp(name, ANY_PROCESSOR) != 0)
    return billow_target_open(triple, name, changes, error);
  billow_target *base = billow_target_open(triple, NULL, NULL, error);
  return base ? with_every_feature(base, triple, changes, error) : NULL;
}

static char *copy_word(const char **text) {
  *text += strspn(*text, " ");
  const size_t length = strcspn(*text, " \n");
  *text += length;
  return strndup(*text - length, length);
}

billow_target *open_marked_processor(const char **text, billow_error *error) {
  char *triple = copy_word(text);
  char *limit = copy_word(text);
  if (!triple || !limit)
    refuse(error, BILLOW_NO_MEMORY, -1, "out of memory");
  billow_target *processor = triple && limit ? open_guest_processor(triple, limit, error) : NULL;
  free(triple);
  free(limit);
  return processor;
}

const Entry *next_service(const billow_target *target, const char *name, const Entry *last) {
  const Tables *tables = target->tables;
  const Entry *entry =
      last ? last + 1 : first_named(tables, tables->services, tables->service_count, name);
  for (; entry && entry < tables->services + tables->service_count &&
         strcmp(entry_text(entry, entry->name), name) == 0;
       entry++)
    if (has_entry(target, entry))
      return entry;
  return NULL;
}

static Value answer_of(Evaluator *e, const Entry *service, const Value *arguments, unsigned count) {
  Value variables[MAX_VARIABLES];
  for (unsigned i = 0; i < count; i++)
    variables[i] = arguments[i];
  return evaluate(e, service->native, variables);
}

const char *ask_text(Evaluator *e, const billow_target *target, const char *name,
                     const Value *arguments, unsigned count) {
  const Entry *service = next_service(target, name, NULL);
  return service ? expect_text(e, answer_of(e, service, arguments, count)) : "";
}

typedef struct {
  const Entry *service;
  const char *subject;
  int *answer;
} Question;

static void perform_question(Evaluator *e, const billow_operand *operands, const void *data) {
  (void)operands;
  const Question *question = data;
  const Value subject = text_value(question->subject ? question->subject : "");
  *question->answer = (int)expect_number(
      e, answer_of(e, question->service, &subject, question->service->parameter_count));
}

static bool takes_subject(const Entry *service, const char *subject) {
  return service->parameter_count
             ? subject && text_parameter_takes(tables_of(service), parameters_of(service), subject)
             : !subject;
}

int ask_processor(const billow_target *processor, const char *builtin, const char *subject) {
  const Entry *service = next_service(processor, builtin, NULL);
  while (service && !takes_subject(service, subject))
    service = next_service(processor, builtin, service);
  int answer = -1;
  if (!service)
    return answer;
  Evaluator evaluator;
  start_evaluator(&evaluator, processor, NULL, LLVMContextCreate(), 0);
  evaluator.builder = LLVMCreateBuilderInContext(evaluator.context);
  (void)try_perform(&evaluator, perform_question, NULL, &(Question){service, subject, &answer});
  LLVMDisposeBuilder(evaluator.builder);
  LLVMContextDispose(evaluator.context);
  return answer;
}

/* Finds the definition of an instruction. Its first parameter is a text that lists the operands. */
#include "lower/assembly/parts.h"

#include <stdio.h>
#include <string.h>

static void read_form(const char *text, Form *form) {
  form->text = text;
  form->count = form->written_count = 0;
  for (bool is_implicit = false; *text; text += strspn(text, ", ")) {
    if (*text == ';') {
      is_implicit = true;
      text++;
      continue;
    }
    Role *role = &form->roles[form->count++];
    role->is_read = *text != '=';
    role->is_written = *text == '=' || *text == '+';
    text += role->is_written;
    const int length = (int)strcspn(text, ",;");
    (void)snprintf(role->shape, sizeof role->shape, "%.*s", length, text);
    text += length;
    form->written_count += !is_implicit;
  }
}

/* `.byte` is how programs spell what their assembler may not know. */
static const Entry *next_instruction(const billow_target *target, const Written *written,
                                     const Entry *last) {
  char name[2 * MAX_WORD];
  (void)snprintf(name, sizeof name, "instruction_%s",
                 written->mnemonic + (strcmp(written->mnemonic, ".byte") == 0));
  return next_service(target, name, last);
}

bool has_mnemonic(const billow_target *target, const Written *written) {
  return next_instruction(target, written, NULL) != NULL;
}

bool find_form(const billow_target *target, const Written *written, FormTest *test,
               const void *context, Form *form) {
  const Tables *tables = target->tables;
  for (form->entry = written->is_too_long ? NULL : next_instruction(target, written, NULL);
       form->entry; form->entry = next_instruction(target, written, form->entry)) {
    const Node *texts = &tables->nodes[parameters_of(form->entry)->values];
    for (unsigned i = 0; i < texts->child_count; i++) {
      read_form(child_text(tables, texts, i), form);
      if (form->written_count == written->count && test(form, context))
        return true;
    }
  }
  return false;
}

/* Of the operands, only numbers can be judged without their constraints. */
static bool has_these_numbers(const Form *form, const void *written) {
  for (unsigned i = 0; i < form->written_count; i++)
    if (*form->roles[i].shape == '0' &&
        !is_same_number(form->roles[i].shape, ((const Written *)written)->operands[i]))
      return false;
  return true;
}

bool starts_with_instruction(const billow_target *guest, const char *text) {
  Evaluator evaluator;
  start_evaluator(&evaluator, guest, NULL, NULL, 0);
  if (setjmp(evaluator.on_error))
    return false;
  Reader reader = {.next = text,
                   .comment = ask_text(&evaluator, guest, "assembly_comment", NULL, 0)};
  Written written;
  Form form;
  return read_instruction(&reader, &written) &&
         find_form(guest, &written, has_these_numbers, &written, &form);
}

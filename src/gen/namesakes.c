/* Sorts the entries by name, and refuses those that a call could not tell apart. */
#include "gen/gen.h"

#include <stdlib.h>
#include <string.h>

/* The first entry that takes a text gets it, so one that takes any text must come last. */
static bool leaves_texts_to(const Tables *tables, const Parameter *older, const Parameter *newer) {
  const Node *texts = &tables->nodes[newer->values];
  for (unsigned i = 0; i < texts->child_count; i++)
    if (text_parameter_takes(tables, older, child_text(tables, texts, i)))
      return false;
  return true;
}

/* `a` is the newer. */
static bool can_be_told_apart(const Tables *tables, const Entry *a, const Entry *b) {
  if (!(a->architectures & b->architectures) || a->parameter_count != b->parameter_count ||
      (a->prototype && b->prototype))
    return true;
  for (unsigned i = 0; i < a->parameter_count; i++) {
    const Parameter *first = &entry_parameters(tables, a)[i];
    const Parameter *second = &entry_parameters(tables, b)[i];
    if (first->kind == PARAMETER_FLAG && second->kind == PARAMETER_FLAG &&
        tables->nodes[first->values].payload != tables->nodes[second->values].payload)
      return true;
    Range spans[2];
    if (immediate_span(tables, first, &spans[0]) && immediate_span(tables, second, &spans[1]) &&
        (spans[0].last < spans[1].first || spans[1].last < spans[0].first))
      return true;
    if (first->kind == PARAMETER_TEXT && second->kind == PARAMETER_TEXT &&
        leaves_texts_to(tables, second, first))
      return true;
  }
  return false;
}

static bool differ_in_type(const Draft *draft, const Entry *a, const Entry *b) {
  const Tables tables = view_draft(draft);
  Evaluator evaluator = {.tables = &tables, .context = draft->context};
  if (setjmp(evaluator.on_error))
    fail_at(entry_location(&tables, a), "%s", evaluator.error.message);
  return meaning_signature(&evaluator, a) != meaning_signature(&evaluator, b);
}

static gint compare_names(gconstpointer a, gconstpointer b, gpointer text) {
  return strcmp((const char *)text + ((const Entry *)a)->name,
                (const char *)text + ((const Entry *)b)->name);
}

static void append_function(void *text, LLVMValueRef function, const billow_operand *operands,
                            LLVMValueRef result) {
  (void)operands;
  char *ir = LLVMPrintValueToString(function);
  char *value = result ? LLVMPrintValueToString(result) : NULL;
  g_string_append_printf(text, "%s%s", ir, value ? value : "");
  LLVMDisposeMessage(ir);
  LLVMDisposeMessage(value);
}

static GString *meaning_as_ir(const Draft *draft, const Entry *meaning) {
  GString *text = g_string_new("");
  inspect_entry(draft, meaning, true, append_function, text);
  return text;
}

/* Rows of a family may share an intrinsic, as signed and unsigned ones do, if they agree. */
static void expect_repetition(const Draft *draft, const GArray *list, const Entry *newer,
                              const Entry *older) {
  const Tables tables = view_draft(draft);
  const Location location = entry_location(&tables, newer);
  if (list != draft->meanings || newer->file != older->file || newer->line != older->line) {
    report(location, "error", "'%s' is already defined", tables.text + newer->name);
    report(entry_location(&tables, older), "note", "the first definition is here");
    exit(EXIT_FAILURE);
  }
  g_autoptr(GString) first = meaning_as_ir(draft, older);
  g_autoptr(GString) second = meaning_as_ir(draft, newer);
  if (!g_string_equal(first, second))
    fail_at(location, "two rows of this family give 'llvm.%s' different meanings",
            tables.text + newer->name);
}

/* The sort is stable, so namesakes stay in the order in which they were written. */
static void sort_list(const Draft *draft, GArray *list) {
  g_array_sort_with_data(list, compare_names, draft->text->str);
  const Tables tables = view_draft(draft);
  const Entry *entries = (const Entry *)list->data;
  for (unsigned newer = 0; newer < list->len; newer++)
    for (unsigned next = newer; next && entries[next - 1].name == entries[newer].name; next--) {
      const Entry *a = &entries[newer];
      const Entry *b = &entries[next - 1];
      if (can_be_told_apart(&tables, a, b) ||
          (list == draft->services && a->features != b->features) ||
          ((list == draft->meanings || is_host_form(&tables, a)) && differ_in_type(draft, a, b)))
        continue;
      expect_repetition(draft, list, a, b);
      g_array_remove_index(list, newer--);
      break;
    }
}

void sort_entries(Draft *draft) {
  sort_list(draft, draft->entries);
  sort_list(draft, draft->meanings);
  sort_list(draft, draft->services);
}

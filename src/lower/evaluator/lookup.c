/* Finding an entry by its name, and among namesakes by a call's constants. */
#include "lower/evaluator/evaluator.h"

#include <string.h>

const Entry *first_from_name(const Tables *tables, const Entry *entries, size_t count,
                             const char *name) {
  size_t low = 0;
  for (size_t high = count; low < high;) {
    const size_t middle = low + (high - low) / 2;
    if (strcmp(tables->text + entries[middle].name, name) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return count ? entries + low : entries;
}

const Entry *first_named(const Tables *tables, const Entry *entries, size_t count,
                         const char *name) {
  const Entry *entry = first_from_name(tables, entries, count, name);
  return count && entry < entries + count && strcmp(tables->text + entry->name, name) == 0 ? entry
                                                                                           : NULL;
}

static const Entry *namesake_from(const Tables *tables, const Entry *entry, TextId name,
                                  unsigned architecture) {
  for (; entry < tables->entries + tables->entry_count && entry->name == name; entry++)
    if (entry->architectures >> architecture & 1)
      return entry;
  return NULL;
}

const Entry *find_entry(const Tables *top, unsigned architecture, const char *name) {
  for (const Tables *tables = top; tables; tables = tables->beneath) {
    const Entry *entry = first_named(tables, tables->entries, tables->entry_count, name);
    entry = entry ? namesake_from(tables, entry, entry->name, architecture) : NULL;
    if (entry)
      return entry;
  }
  return NULL;
}

const Entry *first_form(const Entry *entry, unsigned architecture) {
  while (entry->row && entry[-1].name == entry->name)
    entry--;
  return namesake_from(tables_of(entry), entry, entry->name, architecture);
}

const Entry *next_form(const Entry *entry, unsigned architecture) {
  return namesake_from(tables_of(entry), entry + 1, entry->name, architecture);
}

/* An operand that is no constant is left for the operand checks to report. */
static bool selects_another(const Tables *tables, const Parameter *parameter,
                            LLVMValueRef operand) {
  if (operand && parameter->kind == PARAMETER_TEXT) {
    const char *text = constant_text(operand);
    return text && !text_parameter_takes(tables, parameter, text);
  }
  return operand && parameter->kind == PARAMETER_FLAG &&
         is_known_integer(ir_value(operand, false)) &&
         known_integer(ir_value(operand, false)) != tables->nodes[parameter->values].payload;
}

/* The index of a flag or a text that selects some other entry, or -1. */
static int mismatched_flag(const Entry *entry, const billow_operand *operands) {
  for (unsigned i = 0; i < entry->parameter_count; i++)
    if (selects_another(tables_of(entry), &parameters_of(entry)[i], operands[i].value))
      return (int)i;
  return -1;
}

static bool is_within(Range span, int64_t number) {
  return number >= span.first && number <= span.last;
}

bool spans_immediates(const Entry *entry, const billow_operand *operands) {
  for (unsigned i = 0; i < entry->parameter_count; i++) {
    Range span;
    LLVMValueRef value = operands[i].value;
    if (value && immediate_span(tables_of(entry), &parameters_of(entry)[i], &span) &&
        is_known_integer(ir_value(value, false)) &&
        !is_within(span, known_integer(ir_value(value, span.first >= 0))))
      return false;
  }
  return true;
}

/* If the immediates are beyond every namesake, the last one is chosen to say so. */
const Entry *select_form(const Entry *first, unsigned architecture, const billow_operand *operands,
                         size_t count, int *flag) {
  const Entry *candidate = NULL;
  *flag = -1;
  for (const Entry *entry = first; entry; entry = next_form(entry, architecture)) {
    if (entry->parameter_count != count)
      continue;
    *flag = mismatched_flag(entry, operands);
    if (*flag >= 0)
      continue;
    candidate = entry;
    if (spans_immediates(entry, operands))
      break;
  }
  return candidate;
}

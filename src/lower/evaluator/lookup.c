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

static const Entry *first_entry_named(const Tables *tables, const char *name, uint32_t hash) {
  if (!tables->slots)
    return first_named(tables, tables->entries, tables->entry_count, name);
  for (uint32_t row; (row = tables->slots[hash & tables->slot_mask]); hash++)
    if (strcmp(tables->text + tables->entries[row - 1].name, name) == 0)
      return &tables->entries[row - 1];
  return NULL;
}

const Entry *find_entry(const Tables *top, unsigned architecture, const char *name) {
  const uint32_t hash = hash_name(name);
  for (const Tables *tables = top; tables; tables = tables->beneath) {
    const Entry *entry = first_entry_named(tables, name, hash);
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

/* Namesakes mostly have their flag in one place, so it is read once. */
typedef struct {
  LLVMValueRef operand;
  bool is_known;
  int64_t number;
} Flag;

/* An operand that is no constant is left for the operand checks to report. */
static bool selects_another(const Tables *tables, const Parameter *parameter, LLVMValueRef operand,
                            Flag *flag) {
  if (operand && parameter->kind == PARAMETER_TEXT) {
    const char *text = constant_text(operand);
    return text && !text_parameter_takes(tables, parameter, text);
  }
  if (!operand || parameter->kind != PARAMETER_FLAG)
    return false;
  if (operand != flag->operand) {
    const Value value = ir_value(operand, false);
    const bool is_known = is_known_integer(value);
    *flag = (Flag){operand, is_known, is_known ? known_integer(value) : 0};
  }
  return flag->is_known && flag->number != tables->nodes[parameter->values].payload;
}

/* The index of a flag or a text that selects some other entry, or -1. */
static int mismatched_flag(const Entry *entry, const billow_operand *operands, Flag *flag) {
  const Tables *tables = tables_of(entry);
  const Parameter *parameters = entry_parameters(tables, entry);
  for (unsigned i = 0; i < entry->parameter_count; i++)
    if (selects_another(tables, &parameters[i], operands[i].value, flag))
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
  Flag latest = {0};
  *flag = -1;
  for (const Entry *entry = first; entry; entry = next_form(entry, architecture)) {
    if (entry->parameter_count != count)
      continue;
    *flag = mismatched_flag(entry, operands, &latest);
    if (*flag >= 0)
      continue;
    candidate = entry;
    if (spans_immediates(entry, operands))
      break;
  }
  return candidate;
}

/* The public API: targets, features, and finding the entry that a call means. */
#include "lower/evaluator.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct billow_target {
  unsigned architecture;
  char features[];
};

static const Tables *const tables = &generated_tables;

__attribute__((format(printf, 4, 5))) static billow_status
fail(billow_error *error, billow_status status, int operand, const char *format, ...) {
  if (error) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    error->operand = operand;
  }
  return status;
}

static bool serves(const Architecture *architecture, const char *triple) {
  for (const char *pattern = tables->text + architecture->triples; *pattern;
       pattern += strlen(pattern) + 1)
    if (fnmatch(pattern, triple, 0) == 0)
      return true;
  return false;
}

billow_target *billow_target_open(const char *triple, const char *features, billow_error *error) {
  triple = triple ? triple : "";
  features = features ? features : "";
  unsigned architecture = 0;
  while (architecture < tables->architecture_count &&
         !serves(&tables->architectures[architecture], triple))
    architecture++;
  if (architecture == tables->architecture_count) {
    fail(error, BILLOW_UNKNOWN_TARGET, -1, "billow does not support the target '%s'", triple);
    return NULL;
  }
  const size_t size = strlen(features) + 1;
  billow_target *target = malloc(sizeof *target + size);
  if (!target) {
    fail(error, BILLOW_NO_MEMORY, -1, "out of memory");
    return NULL;
  }
  target->architecture = architecture;
  memcpy(target->features, features, size);
  return target;
}

void billow_target_close(billow_target *target) {
  free(target);
}

/* A % in it stands for the feature. */
static const char *enabling_flag(const Architecture *architecture, const char *feature) {
  for (const char *pattern = tables->text + architecture->enable;;) {
    const char *flag = pattern + strlen(pattern) + 1;
    if (fnmatch(pattern, feature, 0) == 0)
      return flag;
    pattern = flag + strlen(flag) + 1;
  }
}

static billow_status report_missing(const billow_target *target, const char *feature,
                                    const char *user, billow_error *error) {
  char name[128];
  const size_t length = strcspn(feature, ",|+");
  (void)snprintf(name, sizeof name, "%.*s", (int)length, feature);
  const char *flag = enabling_flag(&tables->architectures[target->architecture], name);
  const char *gap = strchr(flag, '%');
  return fail(error, BILLOW_MISSING_FEATURE, -1,
              "'%s' needs target feature '%s'%s; enable it with %.*s%s%s", user, name,
              feature[length] == '+' ? " or later" : "", (int)strcspn(flag, "%"), flag,
              gap ? name : "", gap ? gap + 1 : "");
}

billow_status billow_target_require(const billow_target *target, const char *needed,
                                    const char *user, billow_error *error) {
  if (!target || !needed || !user)
    return fail(error, BILLOW_UNKNOWN_TARGET, -1, "a target, features and a name are needed");
  for (const char *next = needed; *next; next += *next == ',') {
    const char *first_choice = next;
    bool found = false;
    for (; *next && *next != ','; next += *next == '|') {
      const size_t length = strcspn(next, ",|");
      found = found || has_feature(target->features, next, length);
      next += length;
    }
    if (!found)
      return report_missing(target, first_choice, user, error);
  }
  return BILLOW_OK;
}

static const Entry *namesake_from(const billow_target *target, const Entry *entry, TextId name) {
  for (; entry < tables->entries + tables->entry_count && entry->name == name; entry++)
    if (entry->architectures >> target->architecture & 1)
      return entry;
  return NULL;
}

const billow_builtin *billow_builtin_find(const billow_target *target, const char *name) {
  if (!target || !name)
    return NULL;
  const Entry *entry = first_named(tables, tables->entries, tables->entry_count, name);
  return entry ? namesake_from(target, entry, entry->name) : NULL;
}

/* An operand that is no constant is left for the operand checks to report. */
static bool selects_another(const Parameter *parameter, LLVMValueRef operand) {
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
    if (selects_another(&entry_parameters(tables, entry)[i], operands[i].value))
      return (int)i;
  return -1;
}

static bool is_within(Range span, int64_t number) {
  return number >= span.first && number <= span.last;
}

static bool spans_immediates(const Entry *entry, const billow_operand *operands) {
  for (unsigned i = 0; i < entry->parameter_count; i++) {
    Range span;
    LLVMValueRef value = operands[i].value;
    if (value && immediate_span(tables, &entry_parameters(tables, entry)[i], &span) &&
        is_known_integer(ir_value(value, false)) &&
        !is_within(span, known_integer(ir_value(value, span.first >= 0))))
      return false;
  }
  return true;
}

/* If the immediates are beyond every namesake, the last one is chosen to say so. */
static billow_status choose_entry(const billow_target *target, const Entry **chosen,
                                  const billow_operand *operands, size_t count,
                                  billow_error *error) {
  const Entry *first = *chosen;
  const char *name = tables->text + first->name;
  const Entry *candidate = NULL;
  int flag = -1;
  for (const Entry *entry = namesake_from(target, first, first->name); entry;
       entry = namesake_from(target, entry + 1, first->name)) {
    if (entry->parameter_count != count)
      continue;
    flag = mismatched_flag(entry, operands);
    if (flag >= 0)
      continue;
    candidate = entry;
    if (spans_immediates(entry, operands))
      break;
  }
  if (candidate) {
    *chosen = candidate;
    return BILLOW_OK;
  }
  if (flag >= 0 && constant_text(operands[flag].value))
    return fail(error, BILLOW_OUT_OF_RANGE, flag, "'%s' does not take \"%.200s\"", name,
                constant_text(operands[flag].value));
  if (flag >= 0)
    return fail(error, BILLOW_OUT_OF_RANGE, flag, "billow has no '%s' for the type flag %lld", name,
                LLVMConstIntGetSExtValue(operands[flag].value));
  if (!namesake_from(target, first, first->name))
    return fail(error, BILLOW_UNKNOWN_BUILTIN, -1, "'%s' belongs to another target", name);
  return fail(error, BILLOW_WRONG_OPERAND_COUNT, -1, "'%s' takes %u arguments, not %zu", name,
              first->parameter_count, count);
}

billow_status billow_builtin_emit(const billow_target *target, const billow_builtin *builtin,
                                  LLVMBuilderRef builder, const billow_operand *operands,
                                  size_t operand_count, unsigned flags, LLVMValueRef *result,
                                  billow_error *error) {
  if (!target || !builtin)
    return fail(error, BILLOW_UNKNOWN_BUILTIN, -1, "no such builtin");
  LLVMBasicBlockRef block = builder ? LLVMGetInsertBlock(builder) : NULL;
  if (!block || !LLVMGetBasicBlockParent(block))
    return fail(error, BILLOW_CANNOT_LOWER, -1, "the builder is not inside a function");
  const Entry *entry = builtin;
  billow_status status =
      choose_entry(target, &entry, operands, operands ? operand_count : 0, error);
  if (status != BILLOW_OK)
    return status;

  const char *name = tables->text + entry->name;
  const NodeId body = flags & BILLOW_PORTABLE ? entry->portable : entry->native;
  if (!body)
    return fail(error, BILLOW_NOT_PORTABLE, -1, "'%s' has no portable meaning", name);
  if (!(flags & BILLOW_PORTABLE))
    status = billow_target_require(target, tables->text + entry->features, name, error);
  if (status != BILLOW_OK)
    return status;

  Evaluator evaluator = {.tables = tables,
                         .architecture = &tables->architectures[target->architecture],
                         .context = LLVMGetBuilderContext(builder),
                         .is_portable = flags & BILLOW_PORTABLE,
                         .features = flags & BILLOW_PORTABLE ? "" : target->features};
  LLVMValueRef value;
  if (try_emit_entry(&evaluator, entry, body, builder, operands, result ? result : &value))
    return BILLOW_OK;
  const billow_error *cause = &evaluator.error;
  if (cause->status == BILLOW_NOT_PORTABLE)
    return fail(error, cause->status, -1, "'%s' has no portable meaning for these operands", name);
  if (cause->status == BILLOW_CANNOT_LOWER)
    return fail(error, cause->status, -1, "cannot lower '%s': %.400s", name, cause->message);
  return fail(error, cause->status, cause->operand, "%s", cause->message);
}

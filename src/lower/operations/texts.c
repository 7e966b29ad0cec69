/* Texts: reading one from an operand, taking it apart, and joining two. */
#include "lower/operations/operations.h"
#include "lower/targets/features.h"
#include "lower/targets/triples.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXT = 4096 };

Value text_value(const char *text) {
  return (Value){.kind = VALUE_TEXT, .text = text};
}

/* The context owns the copy, as a metadata string, so a failure has nothing to release. */
static Value lasting_text(Evaluator *e, const char *text, size_t length) {
  char copy[MAX_TEXT];
  if (length >= sizeof copy)
    ILL_FORMED(e, "a text has at most %d bytes", MAX_TEXT - 1);
  memcpy(copy, text, length);
  copy[length] = '\0';
  LLVMMetadataRef string = LLVMMDStringInContext2(e->context, copy, length + 1);
  unsigned size;
  return text_value(LLVMGetMDString(LLVMMetadataAsValue(e->context, string), &size));
}

const char *constant_text(LLVMValueRef value) {
  while (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMAddrSpaceCast)
    value = LLVMGetOperand(value, 0);
  if (LLVMIsAGlobalVariable(value))
    value = LLVMIsGlobalConstant(value) ? LLVMGetInitializer(value) : NULL;
  if (!value || LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMArrayTypeKind)
    return NULL;
  if (LLVMIsAConstantAggregateZero(value))
    return "";
  if (!LLVMIsAConstantDataArray(value) || !LLVMIsConstantString(value))
    return NULL;
  size_t size;
  const char *text = LLVMGetAsString(value, &size);
  return memchr(text, '\0', size) ? text : NULL;
}

Value join_texts(Evaluator *e, Value left, Value right) {
  char joined[MAX_TEXT];
  const int length =
      right.kind == VALUE_NUMBER
          ? snprintf(joined, sizeof joined, "%s%" PRId64, left.text, right.number)
          : snprintf(joined, sizeof joined, "%s%s", left.text, expect_text(e, right));
  return lasting_text(e, joined, (size_t)length);
}

int64_t word_position(const char *word, const char *words) {
  const size_t wanted = strlen(word);
  for (int64_t position = 0; *(words += strspn(words, " ")); position++) {
    const size_t length = strcspn(words, " ");
    if (length == wanted && memcmp(words, word, length) == 0)
      return position;
    words += length;
  }
  return -1;
}

static const char *text_operand(const OperationCall *call, unsigned index) {
  return expect_text(call->evaluator, call->operands[index]);
}

Value op_matches(const OperationCall *call) {
  const char *text = text_operand(call, 0);
  return number_value(fnmatch(text_operand(call, 1), text, FNM_CASEFOLD) == 0);
}

Value op_position(const OperationCall *call) {
  const char *word = text_operand(call, 0);
  return number_value(word_position(word, text_operand(call, 1)));
}

/* field(text, separators, index) */
Value op_field(const OperationCall *call) {
  const char *text = text_operand(call, 0);
  const char *separators = text_operand(call, 1);
  unsigned index = expect_count(call->evaluator, call->operands[2], 0, MAX_TEXT);
  for (text += strspn(text, separators); index > 0; index--) {
    text += strcspn(text, separators);
    text += strspn(text, separators);
  }
  return lasting_text(call->evaluator, text, strcspn(text, separators));
}

Value op_number(const OperationCall *call) {
  const Value value = call->operands[0];
  if (value.kind != VALUE_TEXT)
    return number_value(is_known_integer(value) ? known_integer(value)
                                                : expect_number(call->evaluator, value));
  const size_t digits = strspn(value.text, "0123456789");
  return number_value(digits && !value.text[digits] ? strtoll(value.text, NULL, 10) : -1);
}

Value op_has_feature(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const char *name = text_operand(call, 0);
  (void)expect_builder(e);
  e->has_asked_for_feature = true;
  return number_value(!e->features || meets_features(e->features, name, NULL));
}

Value op_host_system(const OperationCall *call) {
  const char *triple = LLVMGetTarget(expect_module(call->evaluator));
  const char *system = triple + strcspn(triple, "-");
  return lasting_text(call->evaluator, system, strlen(system));
}

/* c_number(text): as C writes it, in any of its bases. The empty text is 0. */
Value op_c_number(const OperationCall *call) {
  const char *text = text_operand(call, 0);
  char *end;
  const unsigned long long number = strtoull(text, &end, 0);
  return number_value(*end || number > INT64_MAX || (*text && !isdigit((unsigned char)*text))
                          ? -1
                          : (int64_t)number);
}

Value op_on_host(const OperationCall *call) {
  Evaluator *e = call->evaluator;
  const char *triple = LLVMGetTarget(expect_module(e));
  const Architecture *own_architecture = e->architecture;
  const unsigned own_platform = e->platform;
  if (*triple) {
    unsigned architecture;
    unsigned platform;
    if (!match_triple(lowest_layer(e->tables), triple, &architecture, &platform))
      evaluator_fail(e, BILLOW_NOT_PORTABLE, "billow does not know the target '%.200s'", triple);
    e->architecture = &lowest_layer(e->tables)->architectures[architecture];
    e->platform = platform;
  }
  const Value value = apply_function(e, call->operands[0], (const Value[]){number_value(0)}, 1);
  e->architecture = own_architecture;
  e->platform = own_platform;
  return value;
}

Value op_not_portable(const OperationCall *call) {
  evaluator_fail(call->evaluator, BILLOW_NOT_PORTABLE, "%s", text_operand(call, 0));
}

#include "lower/targets/features.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FEATURE_LENGTH = 94 };

bool next_feature_term(const char *expression, FeatureTerm *term) {
  const bool starts_group = !term->text || term->ends_group;
  const char *text = term->text ? term->text + term->text_length : expression;
  text += strspn(text, ",|");
  const size_t length = strcspn(text, ",|");
  if (!length)
    return false;
  const bool is_unwanted = *text == '!';
  const bool is_least_version = text[length - 1] == '+';
  *term = (FeatureTerm){.text = text,
                        .text_length = length,
                        .name = text + is_unwanted,
                        .name_length = length - is_unwanted - is_least_version,
                        .is_unwanted = is_unwanted,
                        .is_least_version = is_least_version,
                        .starts_group = starts_group,
                        .ends_group = text[length] != '|' || !strcspn(text + length + 1, ",")};
  return true;
}

const char *find_feature(const char *list, const char *name, size_t length) {
  char wanted[MAX_FEATURE_LENGTH + sizeof "+"] = "+";
  if (length > MAX_FEATURE_LENGTH)
    return NULL;
  memcpy(wanted + 1, name, length);
  for (const char *item = strstr(list, wanted); item; item = strstr(item + 1, wanted))
    if (item[1 + length] == ',' || item[1 + length] == '\0')
      return item;
  return NULL;
}

static bool has_version(const char *list, const char *least) {
  const size_t stem = strcspn(least, "0123456789+");
  const long number = strtol(least + stem, NULL, 10);
  for (const char *item = strchr(list, '+'); item; item = strchr(item + 1, '+'))
    if (strncmp(item + 1, least, stem) == 0 && strtol(item + 1 + stem, NULL, 10) >= number)
      return true;
  return false;
}

bool meets_term(const char *list, const FeatureTerm *term) {
  const bool is_present = term->is_least_version
                              ? has_version(list, term->name)
                              : find_feature(list, term->name, term->name_length) != NULL;
  return is_present != term->is_unwanted;
}

bool meets_features(const char *list, const char *expression, FeatureTerm *missing) {
  const size_t length = strcspn(expression, ",|!+");
  if (!expression[length] && find_feature(list, expression, length))
    return true;
  bool is_met = false;
  for (FeatureTerm term = {0}; next_feature_term(expression, &term);) {
    if (term.starts_group && missing)
      *missing = term;
    is_met = (is_met && !term.starts_group) || meets_term(list, &term);
    if (term.ends_group && !is_met)
      return false;
  }
  return true;
}

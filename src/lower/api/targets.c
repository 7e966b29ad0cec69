/* Targets: an architecture, and the features that a processor and a list give it. */
#include "lower/api/library.h"
#include "lower/targets/features.h"
#include "lower/targets/triples.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A part of a longer text. */
typedef struct {
  const char *start;
  size_t length;
} Name;

static const char *text_of(const billow_target *target, TextId id) {
  return target->tables->text + id;
}

typedef struct {
  const char *text;
  Name name;
} Key;

static int compare_name(const void *wanted, const void *row) {
  const Key *key = wanted;
  const char *other = key->text + ((const Implication *)row)->name;
  const int order = strncmp(key->name.start, other, key->name.length);
  return order ? order : -(other[key->name.length] != '\0');
}

static const Implication *find_implication(const billow_target *target, Implications list,
                                           Name name) {
  return bsearch(&(Key){target->tables->text, name}, target->tables->implications + list.first,
                 list.count, sizeof(Implication), compare_name);
}

static bool has(const char *features, Name name) {
  return find_feature(features, name.start, name.length) != NULL;
}

static void add_one(billow_target *target, Name name) {
  if (has(target->features, name))
    return;
  char *end = target->features + strlen(target->features);
  if (end != target->features)
    *end++ = ',';
  *end++ = '+';
  memcpy(end, name.start, name.length);
  end[name.length] = '\0';
}

static void remove_one(billow_target *target, Name name) {
  char *item = (char *)find_feature(target->features, name.start, name.length);
  if (!item)
    return;
  const char *rest = item + 1 + name.length;
  if (*rest)
    memmove(item, rest + 1, strlen(rest));
  else
    item[item == target->features ? 0 : -1] = '\0';
}

/* `known` has the features whose implications count. As in LLVM, the last mention decides. */
static void apply_list(billow_target *target, const char *list, Implications known) {
  for (const char *item = list; *item; item += *item == ',') {
    const size_t length = strcspn(item, ",");
    const Name name = {item + 1, length - 1};
    if (*item == '+' && length > 1) {
      add_one(target, name);
      const Implication *row = find_implication(target, known, name);
      if (row)
        apply_list(target, text_of(target, row->features), (Implications){0});
    } else if (*item == '-' && length > 1 && has(target->features, name)) {
      remove_one(target, name);
      for (unsigned i = 0; i < known.count; i++) {
        const Implication *row = &target->tables->implications[known.first + i];
        if (has(text_of(target, row->features), name))
          remove_one(target,
                     (Name){text_of(target, row->name), strlen(text_of(target, row->name))});
      }
    }
    item += length;
  }
}

static bool is_feature_list(const billow_target *target, const char *list, billow_error *error) {
  const Architecture *architecture = architecture_of(target);
  for (const char *item = list; *item; item += *item == ',') {
    const size_t length = strcspn(item, ",");
    if (length && (length == 1 || (*item != '+' && *item != '-'))) {
      refuse(error, BILLOW_UNKNOWN_TARGET, -1, "the feature '%.*s' needs a + or a -, and a name",
             (int)length, item);
      return false;
    }
    if (length && !find_implication(target, architecture->features, (Name){item + 1, length - 1})) {
      refuse(error, BILLOW_UNKNOWN_TARGET, -1, "%s has no feature '%.*s'",
             text_of(target, architecture->name), (int)length - 1, item + 1);
      return false;
    }
    item += length;
  }
  return true;
}

/* A target on the same platform as `base`. `start` is a complete list, and `changes` goes on top of
 * it. */
static billow_target *new_target(const billow_target *base, const char *start, const char *changes,
                                 Implications known, billow_error *error) {
  if (!is_feature_list(base, changes, error))
    return NULL;
  size_t room = strlen(start) + strlen(changes) + sizeof ",";
  for (unsigned i = 0; i < known.count; i++)
    room += strlen(text_of(base, base->tables->implications[known.first + i].name)) + strlen(",+");
  billow_target *target = malloc(sizeof *target + room);
  if (!target) {
    refuse(error, BILLOW_NO_MEMORY, -1, "out of memory");
    return NULL;
  }
  *target = *base;
  target->own_layers = 0;
  memcpy(target->features, start, strlen(start) + 1);
  apply_list(target, changes, known);
  return target;
}

static bool find_platform(const char *triple, billow_target *found, billow_error *error) {
  *found = (billow_target){.tables = generated_tables, .top = installed_tables};
  const bool is_found =
      match_triple(found->tables, triple ? triple : "", &found->architecture, &found->platform);
  if (!is_found)
    refuse(error, BILLOW_UNKNOWN_TARGET, -1, "billow does not support the target '%s'",
           triple ? triple : "");
  return is_found;
}

/* The processor with no name is the baseline, and the only one if LLVM has no back end. */
static const char *features_of_processor(const billow_target *target, const char *cpu,
                                         billow_error *error) {
  const Architecture *architecture = architecture_of(target);
  const Implication *row =
      find_implication(target, architecture->processors, (Name){cpu, strlen(cpu)});
  if (!row && strcmp(cpu, "generic") == 0)
    return features_of_processor(target, "", error);
  if (!row)
    refuse(error, BILLOW_UNKNOWN_TARGET, -1, "%s has no processor '%s'",
           text_of(target, architecture->name), cpu);
  return row ? text_of(target, row->features) : NULL;
}

billow_target *billow_target_open(const char *triple, const char *cpu, const char *features,
                                  billow_error *error) {
  billow_target base;
  if (!find_platform(triple, &base, error))
    return NULL;
  const char *start = features_of_processor(&base, cpu ? cpu : "", error);
  return start ? new_target(&base, start, features ? features : "",
                            architecture_of(&base)->features, error)
               : NULL;
}

billow_target *billow_target_open_exact(const char *triple, const char *features,
                                        billow_error *error) {
  billow_target base;
  if (!find_platform(triple, &base, error))
    return NULL;
  return new_target(&base, "", features ? features : "", (Implications){0}, error);
}

/* LLVM ends the value with a NUL. */
static const char *text_attribute(LLVMValueRef function, const char *key) {
  LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                             key, (unsigned)strlen(key));
  unsigned length = 0;
  const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
  return length ? value : NULL;
}

billow_target *target_of_function(const billow_target *base, LLVMValueRef function,
                                  billow_error *error) {
  const char *cpu = text_attribute(function, "target-cpu");
  const char *features = text_attribute(function, "target-features");
  const char *start = cpu ? features_of_processor(base, cpu, error) : base->features;
  return start ? new_target(base, start, features ? features : "", architecture_of(base)->features,
                            error)
               : NULL;
}

billow_target *open_baseline(const char *triple) {
  char architecture[32];
  (void)snprintf(architecture, sizeof architecture, "%.*s", (int)strcspn(triple, "-"), triple);
  return billow_target_open(architecture, NULL, NULL, NULL);
}

billow_target *open_processor_of(LLVMValueRef function) {
  billow_target *baseline = open_baseline(LLVMGetTarget(LLVMGetGlobalParent(function)));
  billow_target *host = baseline ? target_of_function(baseline, function, NULL) : NULL;
  billow_target_close(baseline);
  return host;
}

void billow_target_close(billow_target *target) {
  if (target)
    unload_layers(target);
  free(target);
}

const char *billow_architecture(size_t index) {
  const Tables *tables = generated_tables;
  return index < tables->architecture_count ? tables->text + tables->architectures[index].name
                                            : NULL;
}

const char *billow_target_architecture(const billow_target *target) {
  return target ? text_of(target, architecture_of(target)->name) : NULL;
}

const char *billow_target_features(const billow_target *target) {
  return target ? target->features : NULL;
}

/* The plainest processor that has all that is needed, or failing that the missing feature. */
const char *billow_target_suggest(const billow_target *target, const char *needed) {
  FeatureTerm missing;
  if (!target || !needed || meets_features(target->features, needed, &missing))
    return NULL;
  const Implications processors = architecture_of(target)->processors;
  const Implication *best = NULL;
  size_t least_cost = SIZE_MAX;
  for (unsigned i = 0; i < processors.count; i++) {
    const Implication *row = &target->tables->implications[processors.first + i];
    const char *features = text_of(target, row->features);
    const size_t cost =
        strlen(features) + (meets_features(features, needed, NULL) ? 0 : UINT16_MAX);
    if (row->name && !strstr(text_of(target, row->name), "generic") &&
        meets_term(features, &missing) && cost < least_cost) {
      best = row;
      least_cost = cost;
    }
  }
  return best ? text_of(target, best->name) : NULL;
}

/* A % in it stands for the feature. */
static const char *advice_for(const billow_target *target, const char *feature) {
  for (const char *pattern = text_of(target, architecture_of(target)->enable);;) {
    const char *advice = pattern + strlen(pattern) + 1;
    if (fnmatch(pattern, feature, 0) == 0)
      return advice;
    pattern = advice + strlen(advice) + 1;
  }
}

billow_status billow_target_require(const billow_target *target, const char *needed,
                                    const char *user, billow_error *error) {
  if (!target || !needed || !user)
    return refuse(error, BILLOW_UNKNOWN_TARGET, -1, "a target, features and a name are needed");
  FeatureTerm missing;
  if (meets_features(target->features, needed, &missing))
    return BILLOW_OK;
  const bool is_version = missing.is_least_version;
  const bool is_unwanted = missing.is_unwanted;
  char name[128];
  (void)snprintf(name, sizeof name, "%.*s", (int)missing.text_length - is_version, missing.text);
  const char *advice = advice_for(target, name);
  const char *gap = strchr(advice, '%');
  /* Advice that is not itself a flag asks for a processor. */
  const char *example = *advice == '-' || !error ? NULL : billow_target_suggest(target, needed);
  return refuse(error, BILLOW_MISSING_FEATURE, -1,
                "'%s' %s target feature '%s'%s; enable it with %.*s%s%s%s%s", user,
                is_unwanted ? "needs a processor without" : "needs", name + is_unwanted,
                is_version ? " or later" : "", (int)strcspn(advice, "%"), advice, gap ? name : "",
                gap ? gap + 1 : "", example ? ", such as " : "", example ? example : "");
}

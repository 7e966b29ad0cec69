/* Where billow's answer to __has_attribute, __has_builtin or __has_feature is not Clang's. */
#include "translate/target/target.h"

/* For other languages, for other systems' libraries, or for extensions that billow lacks. */
static const char *const missing_builtins[] = {"__builtin___NSString*",
                                               "__builtin_infer_alloc_token",
                                               "__builtin_matrix_*",
                                               "__builtin_os_log_format*",
                                               "__builtin_preserve_access_index",
                                               "__builtin_ptrauth_*",
                                               "__hip_atomic_*",
                                               "__opencl_atomic_*",
                                               "*_abnormal_termination",
                                               "*_exception_code",
                                               "*_exception_info",
                                               "__GetExceptionInfo",
                                               NULL};

static const char *const missing_features[] = {
    "arc_*", "attribute_cf_*", "attribute_ns_*", "*objc*", "matrix_types*", "swift*", NULL};

static bool matches(const char *const *patterns, const char *name) {
  while (*patterns && !g_pattern_match_simple(*patterns, name))
    patterns++;
  return *patterns != NULL;
}

static bool has_target_builtin(const Lowering *lowering, const char *triple, const char *name) {
  const TargetRecord *record = find_record(triple);
  const Dialect *dialect = record ? record->dialect : NULL;
  if (find_syntax_builtin(name) ||
      (dialect && dialect->find_builtin && dialect->find_builtin(name)))
    return true;
  g_autoptr(billow_target) target = billow_target_open_exact(triple, "", NULL);
  billow_target_borrow(target, lowering->definitions);
  const billow_builtin *builtin = target ? billow_builtin_find(target, name) : NULL;
  return builtin && !(lowering->is_portable && !lowering->definitions &&
                      billow_builtin_portability(builtin) == BILLOW_NEVER_PORTABLE);
}

bool denies(const void *lowering, const char *triple, Query question, const char *name) {
  switch (question) {
  case ASKS_ATTRIBUTE:
    return !admits_attribute(triple, name);
  case ASKS_BUILTIN:
    return matches(missing_builtins, name);
  case ASKS_TARGET_BUILTIN:
    return !has_target_builtin(lowering, triple, name);
  default:
    return matches(missing_features, name);
  }
}

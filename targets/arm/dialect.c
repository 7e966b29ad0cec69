/* Where AArch64's C departs from the usual: SVE's types, the versions of a function, and Windows's
 * setjmp. */
#include "translate/target/target.h"

#include <stdlib.h>

static LLVMTypeRef opaque_type(Translator *t, const char *name) {
  return g_str_equal(name, "__SVCount_t")
             ? LLVMTargetExtTypeInContext(t->context, "aarch64.svcount", NULL, 0, NULL, 0)
             : NULL;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* In the order of the alphabet, and under their main names. */
static char *joined_features(const Version *version, const char *separator) {
  g_autoptr(GString) text = g_string_new(version->features);
  (void)g_string_replace(text, "rdma", "rdm", 0);
  g_auto(GStrv) names = g_strsplit(text->str, ",", 0);
  qsort(names, g_strv_length(names), sizeof *names, compare_names);
  return g_strjoinv(separator, names);
}

static char *version_suffix(const Version *version) {
  g_autofree char *features = joined_features(version, "M");
  return g_strconcat(*features ? "._M" : ".default", features, NULL);
}

static LLVMValueRef is_usable(Translator *t, const Version *version) {
  g_autofree char *features = joined_features(version, "+");
  return query_processor(t, "__builtin_cpu_supports", features);
}

/* With it, the optimiser can call one version directly from another. */
static void describe_version(Translator *t, LLVMValueRef function, const Version *version) {
  g_autofree char *features = joined_features(version, ",");
  add_text_attribute(t, function, "fmv-features", features);
}

static const VersionRules versions = {.setup_routine = "__init_cpu_features_resolver",
                                      .chooses_beside_default = true,
                                      .suffix = version_suffix,
                                      .is_usable = is_usable,
                                      .describe = describe_version};

/* The register is VG, which counts 64 bits. */
#define AARCH64_RULES                                                                              \
  .opaque_type = opaque_type, .length_register = 46, .length_unit = 2, .versions = &versions

const Dialect aarch64_dialect = {AARCH64_RULES};

static LLVMValueRef set_jump(Translator *t, const BuiltinCall *call) {
  return call_with_frame(t, call, "_setjmpex",
                         build_intrinsic(t, "llvm.sponentry", &t->pointer, 1, NULL, 0));
}

static SyntaxBuiltin *find_windows_builtin(const char *name) {
  return g_str_equal(name, "_setjmp") || g_str_equal(name, "_setjmpex") ? set_jump : NULL;
}

const Dialect windows_arm64_dialect = {AARCH64_RULES, .find_builtin = find_windows_builtin};

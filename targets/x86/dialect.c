/* Where x86's C departs from the usual: its versions of a function, and Windows's setjmp. */
#include "translate/target/target.h"

static char *version_suffix(const Version *version) {
  GString *suffix = g_string_new(".");
  if (*version->cpu)
    g_string_append_printf(suffix, "arch_%s%s", version->cpu, *version->features ? "_" : "");
  g_string_append(suffix, version->features);
  (void)g_string_replace(suffix, ",", "_", 0);
  const bool is_default = suffix->len == 1;
  if (version->kind == VERSIONED_BY_CLONES)
    g_string_append_printf(suffix, "%s.%u", is_default ? "default" : "", version->number);
  else if (is_default)
    g_string_truncate(suffix, 0);
  return g_string_free(suffix, false);
}

static LLVMValueRef is_usable(Translator *t, const Version *version) {
  LLVMValueRef holds = NULL;
  /* The levels of the psABI are sets of features, and not models. */
  if (*version->cpu)
    holds = query_processor(
        t, g_str_has_prefix(version->cpu, "x86-64") ? "__builtin_cpu_supports" : "__builtin_cpu_is",
        version->cpu);
  g_auto(GStrv) features = g_strsplit(version->features, ",", 0);
  for (char **feature = features; *feature; feature++) {
    LLVMValueRef has_it = query_processor(t, "__builtin_cpu_supports", *feature);
    holds = holds ? LLVMBuildAnd(t->builder, holds, has_it, "") : has_it;
  }
  return holds;
}

static const VersionRules versions = {.setup_routine = "__cpu_indicator_init",
                                      .alias_of_clones = ".ifunc",
                                      .suffix = version_suffix,
                                      .is_usable = is_usable};

const Dialect x86_dialect = {.versions = &versions};

static LLVMValueRef set_jump(Translator *t, const BuiltinCall *call) {
  LLVMValueRef level = int_constant(t, 0);
  return call_with_frame(t, call, call->name,
                         build_intrinsic(t, "llvm.frameaddress", &t->pointer, 1, &level, 1));
}

static SyntaxBuiltin *find_windows_builtin(const char *name) {
  return g_str_equal(name, "_setjmp") || g_str_equal(name, "_setjmpex") ? set_jump : NULL;
}

const Dialect windows_x64_dialect = {.find_builtin = find_windows_builtin, .versions = &versions};

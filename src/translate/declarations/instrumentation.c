/* The attributes and module flags by which LLVM's own passes check, profile and harden the code. */
#include "translate/llvm/gaps.h"
#include "translate/target/target.h"

/* The text has the words of -mbranch-protection, which the parser has checked. */
static bool has_word(const char *text, const char *word) {
  g_auto(GStrv) words = g_strsplit(text ? text : "", "+", 0);
  return g_strv_contains((const char *const *)words, word);
}

void protect_branches(Translator *t, LLVMValueRef f, const Processor *processor) {
  const char *text = processor->branch_protection ? processor->branch_protection
                                                  : t->settings->hardening.branch_protection;
  if (!text)
    return;
  const bool is_standard = has_word(text, "standard");
  if (is_standard || has_word(text, "pac-ret")) {
    add_text_attribute(t, f, "sign-return-address", has_word(text, "leaf") ? "all" : "non-leaf");
    add_text_attribute(t, f, "sign-return-address-key",
                       has_word(text, "b-key") ? "b_key" : "a_key");
  }
  if (is_standard || has_word(text, "bti"))
    add_text_attribute(t, f, "branch-target-enforcement", "");
  if (is_standard || has_word(text, "gcs"))
    add_text_attribute(t, f, "guarded-control-stack", "");
  if (has_word(text, "pc") || (is_standard && strstr(t->settings->processor.features, "+pauth-lr")))
    add_text_attribute(t, f, "branch-protection-pauth-lr", "");
}

static void harden(Translator *t, LLVMValueRef f, const Decl *decl) {
  const Hardening *hardening = &t->settings->hardening;
  const Attribute *cleared = find_attribute(decl, "zero_call_used_regs");
  const Attribute *returns = find_attribute(decl, "function_return");
  protect_branches(t, f, decl->processor);
  /* What a program's `main` leaves in its registers is seen by nobody. */
  add_text_if(t, f, "zero-call-used-regs",
              cleared         ? cleared->text
              : decl->is_main ? NULL
                              : hardening->cleared_registers);
  add_flag_if(t, f, returns ? !g_str_equal(returns->text, "keep") : hardening->thunks_returns,
              "fn_ret_thunk_extern");
  add_flag_if(t, f,
              hardening->hardens_loads && !find_attribute(decl, "no_speculative_load_hardening"),
              "speculative_load_hardening");
}

static void sanitize(Translator *t, LLVMValueRef f, const Decl *decl) {
  const bool is_exempt = find_attribute(decl, "disable_sanitizer_instrumentation");
  const Sanitizers wanted = decl->sanitizers;
  const Sanitizers unwanted = t->settings->checking.enabled & ~wanted;
  add_flag_if(t, f, is_exempt, "disable_sanitizer_instrumentation");
  add_flag_if(t, f, !is_exempt && checks_addresses(wanted), "sanitize_address");
  add_flag_if(t, f, !is_exempt && has_sanitizer(wanted, SANITIZE_THREAD), "sanitize_thread");
  add_flag_if(t, f, has_sanitizer(wanted, SANITIZE_SAFE_STACK), "safestack");
  add_flag_if(t, f, has_sanitizer(wanted, SANITIZE_SHADOW_CALL_STACK), "shadowcallstack");
  add_flag_if(t, f,
              has_sanitizer(wanted, SANITIZE_FUZZER) ||
                  has_sanitizer(wanted, SANITIZE_FUZZER_NO_LINK),
              "optforfuzzing");
  add_flag_if(t, f, has_sanitizer(unwanted, SANITIZE_COVERAGE), "nosanitize_coverage");
  add_flag_if(t, f, has_sanitizer(unwanted, SANITIZE_LOCAL_BOUNDS), "nosanitize_bounds");
}

static void add_hooks(Translator *t, LLVMValueRef f) {
  const Profiling *profiling = &t->settings->profiling;
  if (profiling->brackets_functions) {
    add_text_attribute(t, f, "instrument-function-entry", "__cyg_profile_func_enter");
    add_text_attribute(t, f, "instrument-function-exit", "__cyg_profile_func_exit");
  }
  if (profiling->brackets_after_inlining) {
    add_text_attribute(t, f, "instrument-function-entry-inlined", "__cyg_profile_func_enter");
    add_text_attribute(t, f, "instrument-function-exit-inlined", "__cyg_profile_func_exit");
  }
  if (profiling->entry_hook && profiling->hooks_before_prologue)
    add_text_attribute(t, f, "fentry-call", "true");
  else
    add_text_if(t, f, "instrument-function-entry-inlined", profiling->entry_hook);
}

static void make_patchable(Translator *t, LLVMValueRef f, const Decl *decl) {
  const Profiling *profiling = &t->settings->profiling;
  const Attribute *own = find_attribute(decl, "patchable_function_entry");
  const uint64_t count = own ? (uint64_t)own->numbers[0] : profiling->patchable_nops;
  const uint64_t before = own ? (uint64_t)own->numbers[1] : profiling->nops_before_entry;
  if (!count || before > count)
    return;
  add_number_text(t, f, "patchable-function-entry", count - before);
  if (before)
    add_number_text(t, f, "patchable-function-prefix", before);
  add_text_if(t, f, "patchable-function-entry-section", own ? own->text : NULL);
}

void instrument_function(Translator *t, LLVMValueRef function, const Decl *decl) {
  harden(t, function, decl);
  sanitize(t, function, decl);
  if (!find_attribute(decl, "no_instrument_function"))
    add_hooks(t, function);
  make_patchable(t, function, decl);
  add_flag_if(t, function, find_attribute(decl, "no_profile_instrument_function"), "noprofile");
  if (t->settings->profiling.used_samples)
    add_text_attribute(t, function, "use-sample-profile", "");
}

void instrument_variable(Translator *t, LLVMValueRef variable, const Decl *decl) {
  if (checks_addresses(t->settings->checking.enabled) &&
      (!checks_addresses(decl->sanitizers) ||
       find_attribute(decl, "disable_sanitizer_instrumentation")))
    keep_from_address_checks(variable);
}

/* The object's notes come from these. 2 says that each function has its own attributes too. */
static void describe_branch_protection(Translator *t, const char *text) {
  static const struct {
    const char *word, *flag;
  } flags[] = {{"bti", "branch-target-enforcement"}, {"pc", "branch-protection-pauth-lr"},
               {"gcs", "guarded-control-stack"},     {"pac-ret", "sign-return-address"},
               {"leaf", "sign-return-address-all"},  {"b-key", "sign-return-address-with-bkey"}};
  for (size_t i = 0; text && i < G_N_ELEMENTS(flags); i++)
    if (has_word(text, flags[i].word))
      add_module_flag(t, MERGE_MIN, flags[i].flag, 2);
}

static void add_text_flag(Translator *t, const char *name, const char *text) {
  if (text)
    add_module_flag_item(t, MERGE_MUST_AGREE, name, text_item(t, text));
}

void instrument_module(Translator *t) {
  const Hardening *hardening = &t->settings->hardening;
  describe_branch_protection(t, hardening->branch_protection);
  if (t->settings->protects_branches)
    add_module_flag(t, MERGE_MIN, "cf-protection-branch", 1);
  if (t->settings->protects_returns)
    add_module_flag(t, MERGE_MIN, "cf-protection-return", 1);
  if (hardening->thunks_returns)
    add_module_flag(t, MERGE_OVERRIDE, "function_return_thunk_extern", 1);
  if (hardening->prefixes_indirect_branches)
    add_module_flag(t, MERGE_OVERRIDE, "indirect_branch_cs_prefix", 1);
  add_text_flag(t, "stack-protector-guard", hardening->guard_kind);
  add_text_flag(t, "stack-protector-guard-reg", hardening->guard_register);
  add_text_flag(t, "stack-protector-guard-symbol", hardening->guard_symbol);
  if (hardening->guard_offset != INT32_MAX)
    add_module_flag(t, MERGE_MUST_AGREE, "stack-protector-guard-offset",
                    (unsigned)hardening->guard_offset);
}

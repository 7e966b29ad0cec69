// The settings that add to a program's code: for checking, profiling and hardening it.
#include "frontend/parser/collector.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/CodeGenOptions.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/Preprocessor.h>

// Leaves in the set those that billow lacks.
static Sanitizers take_sanitizers(clang::SanitizerSet &set) {
#define AS_SPELLING(name, spelling) spelling,
  static const char *const spellings[] = {EVERY_SANITIZER(AS_SPELLING)};
#undef AS_SPELLING
  Sanitizers taken = 0;
  for (const auto &[index, spelling] : llvm::enumerate(spellings)) {
    const clang::SanitizerMask mask = clang::parseSanitizerValue(spelling, /*AllowGroups=*/false);
    taken |= set.has(mask) ? only_sanitizer(static_cast<Sanitizer>(index)) : 0;
    set.clear(mask);
  }
  return taken;
}

static Sanitizers sanitizers_in(clang::SanitizerSet set) {
  return take_sanitizers(set);
}

static void read_tracing(const clang::CodeGenOptions &code, Tracing &tracing) {
  tracing.granularity = code.SanitizeCoverageType;
  tracing.indirect_calls = code.SanitizeCoverageIndirectCalls;
  tracing.comparisons = code.SanitizeCoverageTraceCmp;
  tracing.divisions = code.SanitizeCoverageTraceDiv;
  tracing.indices = code.SanitizeCoverageTraceGep;
  tracing.loads = code.SanitizeCoverageTraceLoads;
  tracing.stores = code.SanitizeCoverageTraceStores;
  tracing.stack_depth = code.SanitizeCoverageStackDepth;
  tracing.control_flow = code.SanitizeCoverageControlFlow;
  tracing.calls_back = code.SanitizeCoverageTracePC;
  tracing.calls_back_with_guard = code.SanitizeCoverageTracePCGuard;
  tracing.counts_inline = code.SanitizeCoverageInline8bitCounters;
  tracing.flags_inline = code.SanitizeCoverageInlineBoolFlag;
  tracing.lists_addresses = code.SanitizeCoveragePCTable;
  tracing.keeps_every_block = code.SanitizeCoverageNoPrune;
}

static void read_checking(const clang::LangOptions &language, const clang::CodeGenOptions &code,
                          Settings &settings) {
  Checking &checking = settings.checking;
  clang::SanitizerSet wanted = language.Sanitize;
  checking.enabled = take_sanitizers(wanted);
  llvm::SmallVector<llvm::StringRef> missing;
  clang::serializeSanitizerSet(wanted, missing);
  if (!missing.empty())
    settings.refusal = interned(("the option '-fsanitize=" + missing.front() + "'").str());
  if (code.hasSanitizeCoverage())
    checking.enabled |= only_sanitizer(SANITIZE_COVERAGE);
  if (language.getSignedOverflowBehavior() == clang::LangOptions::SOB_Trapping)
    checking.enabled |= only_sanitizer(SANITIZE_TRAPV);
  checking.recovered = sanitizers_in(code.SanitizeRecover);
  checking.trapped = sanitizers_in(code.SanitizeTrap) | only_sanitizer(SANITIZE_TRAPV);
  checking.merged = sanitizers_in(code.SanitizeMergeHandlers) | only_sanitizer(SANITIZE_TRAPV);
  checking.has_minimal_runtime = code.SanitizeMinimalRuntime;
  checking.stripped_folders = code.EmitCheckPathComponentsToStrip;
  checking.finds_use_after_scope = code.SanitizeAddressUseAfterScope;
  checking.lets_linker_drop_globals = code.SanitizeAddressGlobalsDeadStripping;
  checking.marks_definitions = code.SanitizeAddressUseOdrIndicator;
  checking.use_after_return = static_cast<unsigned>(code.getSanitizeAddressUseAfterReturn());
  checking.destructor = static_cast<unsigned>(code.getSanitizeAddressDtor());
  read_tracing(code, checking.tracing);
}

static void read_profiling(const clang::TargetInfo &target, const clang::CodeGenOptions &code,
                           Settings &settings) {
  Profiling &profiling = settings.profiling;
  if (code.hasProfileIRInstr())
    profiling.counts_file =
        code.InstrProfileOutput.empty() ? "default_%m.profraw" : interned(code.InstrProfileOutput);
  if (code.hasProfileClangUse())
    settings.refusal = "a profile from -fprofile-instr-generate; make it with -fprofile-generate";
  profiling.used_counts = interned_if_any(code.ProfileInstrumentUsePath);
  profiling.used_samples = interned_if_any(code.SampleProfileFile);
  profiling.gcov_notes = interned_if_any(code.CoverageNotesFile);
  profiling.gcov_data = interned_if_any(code.CoverageDataFile);
  profiling.gcov_filter = interned_if_any(code.ProfileFilterFiles);
  profiling.gcov_exclusions = interned_if_any(code.ProfileExcludeFiles);
  llvm::copy(code.CoverageVersion, profiling.gcov_version);
  profiling.counts_atomically = code.AtomicProfileUpdate;
  profiling.entry_hook = code.InstrumentForProfiling ? interned(target.getMCountName()) : nullptr;
  profiling.hooks_before_prologue = code.CallFEntry;
  profiling.brackets_functions = code.InstrumentFunctions;
  profiling.brackets_after_inlining = code.InstrumentFunctionsAfterInlining;
  profiling.patchable_nops = code.PatchableFunctionEntryCount;
  profiling.nops_before_entry = code.PatchableFunctionEntryOffset;
  if (!code.PatchableFunctionEntrySection.empty())
    settings.refusal = "a section in -fpatchable-function-entry";
}

static const char *branch_protection(const clang::LangOptions &language) {
  const bool signs = language.hasSignReturnAddress();
  const std::pair<bool, llvm::StringRef> words[] = {
      {signs, "+pac-ret"},
      {signs && language.isSignReturnAddressScopeAll(), "+leaf"},
      {signs && !language.isSignReturnAddressWithAKey(), "+b-key"},
      {language.BranchProtectionPAuthLR != 0, "+pc"},
      {language.BranchTargetEnforcement != 0, "+bti"},
      {language.GuardedControlStack != 0, "+gcs"}};
  std::string text;
  for (const auto &[applies, word] : words)
    text += applies ? word : "";
  return interned_if_any(text);
}

static void read_hardening(const clang::LangOptions &language, const clang::CodeGenOptions &code,
                           Hardening &hardening) {
  static_assert(PREFILL_PATTERN ==
                static_cast<int>(clang::LangOptions::TrivialAutoVarInitKind::Pattern));
  using Cleared = clang::ZeroCallUsedRegsAttr;
  using Kind = llvm::ZeroCallUsedRegs::ZeroCallUsedRegsKind;
  static const std::pair<Kind, Cleared::ZeroCallUsedRegsKind> kinds[] = {
      {Kind::UsedGPRArg, Cleared::UsedGPRArg}, {Kind::UsedGPR, Cleared::UsedGPR},
      {Kind::UsedArg, Cleared::UsedArg},       {Kind::Used, Cleared::Used},
      {Kind::AllGPRArg, Cleared::AllGPRArg},   {Kind::AllGPR, Cleared::AllGPR},
      {Kind::AllArg, Cleared::AllArg},         {Kind::All, Cleared::All}};
  for (const auto &[of_option, of_attribute] : kinds)
    if (code.getZeroCallUsedRegs() == of_option)
      hardening.cleared_registers = Cleared::ConvertZeroCallUsedRegsKindToStr(of_attribute);
  hardening.branch_protection = branch_protection(language);
  hardening.prefill = static_cast<Prefill>(language.getTrivialAutoVarInit());
  hardening.guard_kind = interned_if_any(code.StackProtectorGuard);
  hardening.guard_register = interned_if_any(code.StackProtectorGuardReg);
  hardening.guard_symbol = interned_if_any(code.StackProtectorGuardSymbol);
  hardening.guard_offset = code.StackProtectorGuardOffset;
  hardening.thunks_returns = code.FunctionReturnThunks;
  hardening.prefixes_indirect_branches = code.IndirectBranchCSPrefix;
  hardening.hardens_loads = code.SpeculativeLoadHardening;
}

static const char *pattern_of(const clang::CodeGenOptions::OptRemark &remark) {
  return remark.hasValidPattern() ? interned(remark.Pattern) : nullptr;
}

void read_instrumentation(const clang::Preprocessor &preprocessor,
                          const clang::CodeGenOptions &code, Settings &settings) {
  read_checking(preprocessor.getLangOpts(), code, settings);
  read_profiling(preprocessor.getTargetInfo(), code, settings);
  read_hardening(preprocessor.getLangOpts(), code, settings.hardening);
  settings.remarks = {pattern_of(code.OptimizationRemark),
                      pattern_of(code.OptimizationRemarkMissed),
                      pattern_of(code.OptimizationRemarkAnalysis)};
}

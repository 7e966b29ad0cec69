// What Clang's driver made of the command line.
#include "frontend/parser/collector.h"

#include <clang/Basic/CodeGenOptions.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/DataLayout.h>

using clang::CodeGenOptions;
using clang::LangOptions;

static_assert(+INLINE_IF_HINTED == CodeGenOptions::OnlyHintInlining &&
              +INLINE_IF_DEMANDED == CodeGenOptions::OnlyAlwaysInlining &&
              +LOOPS_ALWAYS_END == CodeGenOptions::Always &&
              +LOOPS_MAY_NOT_END == CodeGenOptions::Never);

static void read_language_settings(const LangOptions &language, const clang::TargetInfo &target,
                                   Settings &settings) {
  const llvm::Triple &triple = target.getTriple();
  settings.triple = interned(triple.str());
  settings.data_layout = target.getDataLayoutString();
  settings.global_address_space =
      llvm::DataLayout(settings.data_layout).getDefaultGlobalsAddressSpace();
  settings.abi = interned(target.getABI());
  settings.backend_abi = interned(target.getTargetOpts().ABI);
  settings.has_indirect_functions = target.supportsIFunc();
  if (triple.getObjectFormat() !=
      llvm::Triple(triple.getArchName(), triple.getVendorName(), triple.getOSName())
          .getObjectFormat())
    settings.refusal = interned("the target '" + triple.str() + "'");
  settings.has_comdats = triple.supportsCOMDAT();
  settings.wchar_size = target.getWCharWidth() / 8;
  settings.enum_size = language.ShortEnums ? 1 : 4;
  settings.pic_level = language.PICLevel;
  settings.is_pie = language.PIE;
  settings.is_c99 = language.C99;
  settings.is_c11 = language.C11;
  settings.signed_overflow_wraps = language.isSignedOverflowDefined();
  settings.pointer_overflow_wraps = language.PointerOverflowDefined;
  settings.no_builtins_at_all = language.NoBuiltin;
  settings.no_builtins = interned(llvm::join(language.NoBuiltinFuncs, ","));
  settings.register_size = target.getRegisterWidth() / 8;
  settings.least_global_alignment = target.getMinGlobalAlign(0, true) / 8;
  settings.widest_inline_atomic = target.getMaxAtomicInlineWidth() / 8;
  settings.has_cheap_unaligned_access = target.hasCheapUnalignedBitFieldAccess();
  settings.volatile_bit_fields_keep_width = target.getABI().starts_with("aapcs");
  settings.floats_may_trap = language.getDefaultExceptionMode() != LangOptions::FPE_Ignore;
  settings.interposition_is_semantic = language.SemanticInterposition;
  settings.functions_bind_locally =
      !language.SemanticInterposition && !language.HalfNoSemanticInterposition;
  settings.function_alignment = language.FunctionAlignment ? 1U << language.FunctionAlignment : 0;
  settings.has_exceptions = language.Exceptions;
  settings.is_convergent = language.assumeFunctionsAreConvergent();
  const LangOptions::StackProtectorMode protector = language.getStackProtector();
  settings.stack_protector = protector == LangOptions::SSPOn       ? PROTECT_BUFFERS
                             : protector == LangOptions::SSPStrong ? PROTECT_STRONG
                             : protector == LangOptions::SSPReq    ? PROTECT_ALL
                                                                   : PROTECT_NONE;
}

static unsigned frame_pointer_rank(CodeGenOptions::FramePointerKind kind) {
  using Kind = CodeGenOptions::FramePointerKind;
  using Rank = llvm::FramePointerKind;
  return static_cast<unsigned>(kind == Kind::All                ? Rank::All
                               : kind == Kind::NonLeaf          ? Rank::NonLeaf
                               : kind == Kind::NonLeafNoReserve ? Rank::NonLeafNoReserve
                               : kind == Kind::Reserved         ? Rank::Reserved
                                                                : Rank::None);
}

static void read_code_settings(const CodeGenOptions &code, Settings &settings) {
  settings.speed_level = code.OptimizationLevel;
  settings.size_level = code.OptimizeSize;
  settings.float_abi = interned(code.FloatABI);
  settings.soft_float = code.SoftFloat;
  settings.vector_width = interned(code.PreferVectorWidth);
  if (code.FPDenormalMode != llvm::DenormalMode::getIEEE())
    settings.denormal_mode = interned(code.FPDenormalMode.str());
  settings.directory = interned(code.DebugCompilationDir);
  settings.unwind_tables = code.UnwindTables;
  settings.dwarf_version = code.DwarfVersion;
  settings.protector_buffer_size = code.SSPBufferSize;
  if (code.getFramePointer() != CodeGenOptions::FramePointerKind::None)
    settings.frame_pointer =
        interned(CodeGenOptions::getFramePointerKindName(code.getFramePointer()));
  settings.frame_pointer_rank = frame_pointer_rank(code.getFramePointer());
  settings.strict_aliasing = !code.RelaxedAliasing;
  settings.null_is_valid = code.NullPointerIsValid;
  settings.no_red_zone = code.DisableRedZone;
  settings.no_plt = code.NoPLT;
  settings.inlining = static_cast<Inlining>(code.getInlining());
  settings.no_jump_tables = code.NoUseJumpTables;
  settings.no_tail_calls = code.DisableTailCalls;
  settings.finite_loops = static_cast<FiniteLoops>(code.getFiniteLoops());
  settings.keeps_value_names = !code.DiscardValueNames;
  settings.no_implicit_float = code.NoImplicitFloat;
  settings.protects_branches = code.CFProtectionBranch;
  settings.protects_returns = code.CFProtectionReturn;
  settings.largest_quiet_frame = code.WarnStackSize;
  settings.merges_constants = code.MergeAllConstants;
  settings.realigns_stack = code.StackRealignment;
  settings.probes_stack = code.StackClashProtector;
  settings.vectorize_loops = code.VectorizeLoop;
  settings.vectorize_straight_code = code.VectorizeSLP;
  settings.unroll_loops = code.UnrollLoops;
  settings.loop_alignment = code.LoopAlignment;
  settings.stack_alignment = code.StackAlignment;
  settings.register_parameters = code.NumRegisterParameters;
  settings.returns_records_in_registers =
      code.getStructReturnConvention() == CodeGenOptions::SRCK_InRegs;
  settings.skips_vector_count = code.SkipRaxSetup;
  settings.splits_stack = code.EnableSegmentedStacks;
  settings.probes_no_arguments = code.NoStackArgProbe;
  settings.lto = code.PrepareForThinLTO ? LTO_THIN : code.PrepareForLTO ? LTO_FULL : LTO_NONE;
  settings.has_fat_objects = code.FatLTO;
  settings.splits_lto_unit = code.EnableSplitLTOUnit;
}

static void read_object_settings(const CodeGenOptions &code, Settings &settings) {
  static const char *const models[] = {"tiny", "small", "kernel", "medium", "large"};
  settings.code_model = static_cast<CodeModel>(llvm::find(models, code.CodeModel) - models);
  settings.large_data_threshold = code.LargeDataThreshold;
  settings.function_sections = code.FunctionSections;
  settings.data_sections = code.DataSections;
  settings.common_symbols = !code.NoCommon;
  settings.accesses_extern_data_directly = code.DirectAccessExternalData;
  settings.uses_init_array = code.UseInitArray;
  settings.emulates_tls = code.EmulatedTLS;
  settings.uses_tls_descriptors = code.EnableTLSDESC;
  settings.lists_significant_addresses = code.Addrsig;
  settings.has_external_assembler = code.DisableIntegratedAS;
  settings.comments_assembly = code.AsmVerbose;
  settings.no_executable_stack = code.NoExecStack;
  settings.thread_model = static_cast<ThreadModel>(code.getDefaultTLSModel());
  settings.names_compiler = code.EmitVersionIdentMetadata;
  settings.imports_automatically = code.AutoImport;
  settings.zeros_in_bss = !code.NoZeroInitializedInBSS;
  settings.unique_section_names = code.UniqueSectionNames;
  settings.relaxes_relocations = code.X86RelaxRelocations;
  settings.assembler_warnings_are_errors = code.FatalWarnings;
  settings.lists_stack_sizes = code.StackSizeSection;
  settings.stack_usage_output = interned_if_any(code.StackUsageOutput);
  settings.libraries = interned_if_any(llvm::join(code.DependentLibraries, ","));
}

// Clang's record of the command would be that of the parser's.
static void read_debug_settings(const CodeGenOptions &code, const char *command,
                                Settings &settings) {
  using namespace llvm::codegenoptions;
  settings.debug_level = code.hasReducedDebugInfo()               ? DEBUG_FULL
                         : code.getDebugInfo() > LocTrackingOnly  ? DEBUG_LINES
                         : code.getDebugInfo() == LocTrackingOnly ? DEBUG_LOCATIONS
                                                                  : DEBUG_NONE;
  if (settings.debug_level == DEBUG_NONE &&
      !(code.CoverageNotesFile.empty() && code.CoverageDataFile.empty()))
    settings.debug_level = DEBUG_LOCATIONS;
  settings.tunes_for_gdb = code.getDebuggerTuning() == llvm::DebuggerKind::GDB;
  settings.writes_codeview = code.EmitCodeView;
  settings.has_debug_columns = code.DebugColumnInfo;
  settings.is_strict_dwarf = code.DebugStrictDwarf;
  settings.debug_compression = static_cast<unsigned>(code.getCompressDebugSections());
  settings.split_debug_name = interned_if_any(code.SplitDwarfFile);
  settings.split_debug_output = interned_if_any(code.SplitDwarfOutput);
  settings.recorded_command = code.RecordCommandLine.empty() ? nullptr : command;
  settings.command_in_debug_info = code.DwarfDebugFlags.empty() ? nullptr : command;
}

static GStrv include_folders(const clang::HeaderSearchOptions &search) {
  g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
  for (const auto &entry : search.UserEntries)
    if (entry.Group == clang::frontend::Quoted || entry.Group == clang::frontend::Angled ||
        entry.Group == clang::frontend::System)
      g_strv_builder_add(folders,
                         ((entry.IgnoreSysRoot ? "" : search.Sysroot) + entry.Path).c_str());
  return g_strv_builder_end(folders);
}

static GStrv debug_prefixes(const CodeGenOptions &code) {
  g_autoptr(GStrvBuilder) prefixes = g_strv_builder_new();
  for (const auto &[from, to] : llvm::reverse(code.DebugPrefixMap))
    g_strv_builder_add_many(prefixes, from.c_str(), to.c_str(), nullptr);
  return g_strv_builder_end(prefixes);
}

Settings read_settings(CXTranslationUnit parsed, const char *command) {
  const clang::ASTUnit &unit = clang_unit(parsed);
  const clang::Preprocessor &preprocessor = unit.getPreprocessor();
  Settings settings = {};
  settings.source_name = interned(unit.getMainFileName());
  settings.include_folders =
      include_folders(preprocessor.getHeaderSearchInfo().getHeaderSearchOpts());
  settings.debug_prefixes = debug_prefixes(unit.getCodeGenOpts());
  read_language_settings(preprocessor.getLangOpts(), preprocessor.getTargetInfo(), settings);
  read_code_settings(unit.getCodeGenOpts(), settings);
  read_object_settings(unit.getCodeGenOpts(), settings);
  read_debug_settings(unit.getCodeGenOpts(), command, settings);
  read_instrumentation(preprocessor, unit.getCodeGenOpts(), settings);
  return settings;
}

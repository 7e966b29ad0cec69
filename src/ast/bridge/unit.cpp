// The unit as a whole: its settings, and its diagnostics in Clang's own format.
#include "ast/bridge/collector.h"
#include "ast/bridge/state.h"

#include <clang/Basic/CodeGenOptions.h>
#include <clang/Basic/DiagnosticFrontend.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/ASTUnit.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/Support/Path.h>

using clang::CodeGenOptions;
using clang::DiagnosticsEngine;
using clang::LangOptions;

struct CountingPrinter : clang::TextDiagnosticPrinter {
  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void count(DiagnosticsEngine::Level level) {
    (level >= DiagnosticsEngine::Error ? NumErrors : NumWarnings)++;
  }
};

struct MessageStream : llvm::raw_ostream {
  explicit MessageStream(GString *text) : raw_ostream(/*unbuffered=*/true), text(text) {
    enable_colors(true); // the options decide whether any are used
  }

  void write_impl(const char *bytes, size_t size) override {
    g_string_append_len(text, bytes, size);
  }

  uint64_t current_pos() const override {
    return text->len;
  }

  GString *text;
};

// libclang keeps diagnostics but has no way to print them with their source lines.
struct DiagnosticPrinter {
  DiagnosticPrinter(clang::ASTUnit &unit, GString *messages)
      : unit(unit), options(unit.getDiagnostics().getDiagnosticOptions()), stream(messages),
        client(stream, options),
        engine(unit.getDiagnostics().getDiagnosticIDs(), options, &client, false) {
    engine.setSourceManager(&unit.getSourceManager());
    client.BeginSourceFile(unit.getLangOpts(), &unit.getPreprocessor());
  }

  clang::ASTUnit &unit;
  clang::DiagnosticOptions &options;
  MessageStream stream;
  CountingPrinter client;
  DiagnosticsEngine engine;
  bool is_past_limit = false;
};

const char *bridge_clang_version() {
  return CLANG_VERSION_STRING;
}

static void read_language_settings(Bridge &bridge, Settings &settings) {
  const LangOptions &language = bridge.context.getLangOpts();
  const clang::TargetInfo &target = bridge.context.getTargetInfo();
  const llvm::Triple &triple = target.getTriple();
  settings.triple = bridge.save(triple.str());
  settings.data_layout = target.getDataLayoutString();
  settings.global_address_space =
      llvm::DataLayout(settings.data_layout).getDefaultGlobalsAddressSpace();
  settings.abi = bridge.save(target.getABI());
  settings.backend_abi = bridge.save(target.getTargetOpts().ABI);
  settings.is_little_endian_elf = triple.isLittleEndian() && triple.isOSBinFormatELF();
  settings.processor = *find_processor(bridge, nullptr);
  settings.wchar_size = target.getWCharWidth() / 8;
  settings.enum_size = language.ShortEnums ? 1 : 4;
  settings.pic_level = language.PICLevel;
  settings.is_pie = language.PIE;
  settings.is_c99 = language.C99;
  settings.is_c11 = language.C11;
  settings.signed_overflow_wraps = language.isSignedOverflowDefined();
  settings.pointer_overflow_wraps = language.PointerOverflowDefined;
  settings.no_builtins_at_all = language.NoBuiltin;
  settings.no_builtins = bridge.save(llvm::join(language.NoBuiltinFuncs, ","));
  settings.has_exceptions = language.Exceptions;
  settings.is_convergent = language.assumeFunctionsAreConvergent();
  const LangOptions::StackProtectorMode protector = language.getStackProtector();
  settings.stack_protector = protector == LangOptions::SSPOn       ? PROTECT_BUFFERS
                             : protector == LangOptions::SSPStrong ? PROTECT_STRONG
                             : protector == LangOptions::SSPReq    ? PROTECT_ALL
                                                                   : PROTECT_NONE;
}

static void read_code_settings(Bridge &bridge, const CodeGenOptions &code, Settings &settings) {
  settings.speed_level = code.OptimizationLevel;
  settings.size_level = code.OptimizeSize;
  settings.float_abi = bridge.save(code.FloatABI);
  settings.soft_float = code.SoftFloat;
  settings.vector_width = bridge.save(code.PreferVectorWidth);
  if (code.FPDenormalMode != llvm::DenormalMode::getIEEE())
    settings.denormal_mode = bridge.save(code.FPDenormalMode.str());
  settings.directory = bridge.save(code.DebugCompilationDir);
  settings.unwind_tables = code.UnwindTables;
  settings.dwarf_version = code.DwarfVersion;
  settings.protector_buffer_size = code.SSPBufferSize;
  const CodeGenOptions::FramePointerKind frame = code.getFramePointer();
  settings.frame_pointer = frame == CodeGenOptions::FramePointerKind::All ? FRAME_POINTER_ALL
                           : frame == CodeGenOptions::FramePointerKind::None
                               ? FRAME_POINTER_NONE
                               : FRAME_POINTER_NON_LEAF;
  settings.debug_level = code.hasReducedDebugInfo()                                    ? DEBUG_FULL
                         : code.getDebugInfo() > llvm::codegenoptions::LocTrackingOnly ? DEBUG_LINES
                                                                                       : DEBUG_NONE;
  settings.strict_aliasing = !code.RelaxedAliasing;
  settings.null_is_valid = code.NullPointerIsValid;
  settings.no_red_zone = code.DisableRedZone;
  settings.no_plt = code.NoPLT;
  settings.no_inlining = code.getInlining() != CodeGenOptions::NormalInlining;
  settings.no_jump_tables = code.NoUseJumpTables;
  settings.no_tail_calls = code.DisableTailCalls;
  settings.loops_may_be_infinite = code.getFiniteLoops() == CodeGenOptions::FiniteLoopsKind::Never;
  settings.keeps_value_names = !code.DiscardValueNames;
  settings.function_sections = code.FunctionSections;
  settings.data_sections = code.DataSections;
  settings.common_symbols = !code.NoCommon;
  settings.code_model = bridge.save(code.CodeModel);
  settings.no_implicit_float = code.NoImplicitFloat;
  settings.protects_branches = code.CFProtectionBranch;
  settings.protects_returns = code.CFProtectionReturn;
  settings.probes_stack = code.StackClashProtector;
  settings.vectorize_loops = code.VectorizeLoop;
  settings.vectorize_straight_code = code.VectorizeSLP;
  settings.unroll_loops = code.UnrollLoops;
}

Bridge *bridge_open(CXTranslationUnit unit, GString *messages, Settings *settings) {
  clang::ASTUnit &parsed = clang_unit(unit);
  auto *bridge = new Bridge(parsed.getASTContext());
  bridge->printer = new DiagnosticPrinter(parsed, messages);
  settings->source_name = bridge->save(parsed.getMainFileName());
  read_language_settings(*bridge, *settings);
  read_code_settings(*bridge, parsed.getCodeGenOpts(), *settings);
  return bridge;
}

void bridge_close(Bridge *bridge) {
  delete bridge->printer;
  delete bridge;
}

// libclang serves editors, so it drops a statement that holds <#placeholder#> without a word.
static void reject_placeholders(Bridge &bridge) {
  const clang::SourceManager &sources = bridge.context.getSourceManager();
  for (const auto &identifier : bridge.context.Idents) {
    if (!identifier.getKey().starts_with("<#"))
      continue;
    Location location = 0;
    for (unsigned i = 0; i < sources.local_sloc_entry_size() && !location; i++) {
      const clang::SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(i);
      const auto text =
          entry.isFile() ? entry.getFile().getContentCache().getBufferDataIfLoaded() : std::nullopt;
      if (text && text->contains(identifier.getKey()))
        location = entry.getOffset() + text->find(identifier.getKey());
    }
    bridge_report(&bridge, location, true, "editor placeholder in source file");
  }
}

unsigned bridge_print_diagnostics(Bridge *bridge) {
  DiagnosticPrinter &printer = *bridge->printer;
  const auto &collector = *static_cast<Collector *>(printer.unit.getDiagnostics().getClient());
  for (const auto &[index, diagnostic] : llvm::enumerate(collector.diagnostics)) {
    if (collector.has_printed_unknown_options &&
        diagnostic.getID() == clang::diag::warn_unknown_diag_option) {
      printer.client.count(diagnostic.getLevel());
      continue;
    }
    printer.client.setPrefix(index < collector.from_driver ? "billow-cc" : "");
    printer.engine.Report(diagnostic);
  }
  printer.client.setPrefix("");
  reject_placeholders(*bridge);
  return printer.client.getNumErrors();
}

void bridge_report(Bridge *bridge, Location location, bool is_error, const char *message) {
  DiagnosticPrinter &printer = *bridge->printer;
  const unsigned limit = printer.options.ErrorLimit;
  if (printer.is_past_limit)
    return;
  printer.is_past_limit = is_error && limit && printer.client.getNumErrors() >= limit;
  DiagnosticsEngine::Level level = is_error ? DiagnosticsEngine::Error : DiagnosticsEngine::Note;
  if (printer.is_past_limit) {
    level = DiagnosticsEngine::Fatal;
    message = "too many errors emitted, stopping now [-ferror-limit=]";
    location = 0;
  }
  const clang::FullSourceLoc place(clang::SourceLocation::getFromRawEncoding(location),
                                   bridge->context.getSourceManager());
  printer.engine.Report(clang::StoredDiagnostic(level, printer.engine.getCustomDiagID(level, "%0"),
                                                message, place, {}, {}));
}

void bridge_print_totals(Bridge *bridge) {
  const unsigned warnings = bridge->printer->client.getNumWarnings();
  const unsigned errors = bridge->printer->client.getNumErrors();
  if (!bridge->printer->options.ShowCarets || warnings + errors == 0)
    return;
  llvm::raw_ostream &stream = bridge->printer->stream;
  if (warnings)
    stream << warnings << (warnings == 1 ? " warning" : " warnings") << (errors ? " and " : "");
  if (errors)
    stream << errors << (errors == 1 ? " error" : " errors");
  stream << " generated.\n";
}

const char *bridge_debug_path(Bridge *bridge, const char *path) {
  llvm::SmallString<256> mapped(path);
  for (const auto &[from, to] :
       llvm::reverse(bridge->printer->unit.getCodeGenOpts().DebugPrefixMap))
    if (llvm::sys::path::replace_path_prefix(mapped, from, to))
      break;
  return bridge->save(mapped);
}

CXSourceLocation bridge_source_location(Bridge *bridge, Location location) {
  return {{&bridge->context.getSourceManager(), &bridge->context.getLangOpts()}, location};
}

// Prints diagnostics in Clang's own format: the parser's, and then billow's.
#include "frontend/parser/collector.h"

#include <clang/Basic/DiagnosticFrontend.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>

using clang::DiagnosticsEngine;

namespace {

// libclang keeps diagnostics but has no way to print them with their source lines.
struct DiagnosticPrinter {
  DiagnosticPrinter(clang::ASTUnit &unit, GString *messages)
      : unit(unit), options(collector_of(unit).invocation->getDiagnosticOpts()), stream(messages),
        client(stream, options),
        engine(unit.getDiagnostics().getDiagnosticIDs(), options, &client, false) {
    engine.setSourceManager(&unit.getSourceManager());
    client.BeginSourceFile(unit.getLangOpts(), &unit.getPreprocessor());
  }

  clang::ASTUnit &unit;
  clang::DiagnosticOptions &options;
  TextStream stream;
  clang::TextDiagnosticPrinter client;
  DiagnosticsEngine engine;
  bool is_past_limit = false;
};

} // namespace

static DiagnosticPrinter &printer_at(void *printer) {
  return *static_cast<DiagnosticPrinter *>(printer);
}

static void print_diagnostic(DiagnosticPrinter &printer, DiagnosticsEngine::Level level,
                             unsigned id, Location location, const char *message) {
  const unsigned limit = printer.options.ErrorLimit;
  if (printer.is_past_limit)
    return;
  printer.is_past_limit =
      level >= DiagnosticsEngine::Error && limit && printer.client.getNumErrors() >= limit;
  if (printer.is_past_limit) {
    level = DiagnosticsEngine::Fatal;
    message = "too many errors emitted, stopping now [-ferror-limit=]";
    id = location = 0;
  }
  const clang::FullSourceLoc place(clang::SourceLocation::getFromRawEncoding(location),
                                   printer.unit.getSourceManager());
  printer.engine.Report(clang::StoredDiagnostic(
      level, id ? id : printer.engine.getCustomDiagID(level, "%0"), message, place, {}, {}));
}

static void print_message(void *printer, Location location, Severity severity,
                          const char *message) {
  static const DiagnosticsEngine::Level levels[] = {
      DiagnosticsEngine::Note, DiagnosticsEngine::Remark, DiagnosticsEngine::Error};
  print_diagnostic(printer_at(printer), levels[severity], 0, location, message);
}

// In the order of WarningKind.
static const unsigned warning_ids[] = {clang::diag::warn_fe_backend_plugin,
                                       clang::diag::warn_fe_inline_asm,
                                       clang::diag::warn_fe_backend_warning_attr,
                                       clang::diag::warn_fe_frame_larger_than,
                                       clang::diag::warn_fe_backend_optimization_failure,
                                       clang::diag::warn_atomic_op_misaligned,
                                       clang::diag::warn_avx_calling_convention};

static DiagnosticsEngine::Level level_of(void *printer, WarningKind kind, Location location) {
  return printer_at(printer).unit.getDiagnostics().getDiagnosticLevel(
      warning_ids[kind], clang::SourceLocation::getFromRawEncoding(location));
}

static bool print_warning(void *printer, WarningKind kind, Location location, const char *message) {
  const DiagnosticsEngine::Level level = level_of(printer, kind, location);
  if (level != DiagnosticsEngine::Ignored)
    print_diagnostic(printer_at(printer), level, warning_ids[kind], location, message);
  return level >= DiagnosticsEngine::Error;
}

static bool is_warning_on(void *printer, WarningKind kind, Location location) {
  return level_of(printer, kind, location) != DiagnosticsEngine::Ignored;
}

static void print_totals(void *printer) {
  const unsigned warnings = printer_at(printer).client.getNumWarnings();
  const unsigned errors = printer_at(printer).client.getNumErrors();
  if (!printer_at(printer).options.ShowCarets || warnings + errors == 0)
    return;
  llvm::raw_ostream &stream = printer_at(printer).stream;
  if (warnings)
    stream << warnings << (warnings == 1 ? " warning" : " warnings") << (errors ? " and " : "");
  if (errors)
    stream << errors << (errors == 1 ? " error" : " errors");
  stream << " generated.\n";
}

// libclang serves editors, so it drops a statement that holds <#placeholder#> without a word.
static void reject_placeholders(DiagnosticPrinter &printer) {
  const clang::SourceManager &sources = printer.unit.getSourceManager();
  for (const auto &identifier : printer.unit.getPreprocessor().getIdentifierTable()) {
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
    print_message(&printer, location, SEVERITY_ERROR, "editor placeholder in source file");
  }
}

unsigned print_parser_diagnostics(const Reporter *reporter) {
  DiagnosticPrinter &printer = printer_at(reporter->printer);
  const Collector &collector = collector_of(printer.unit);
  for (const auto &[index, diagnostic] : llvm::enumerate(collector.diagnostics)) {
    printer.client.setPrefix(index < collector.from_driver ? "billow-cc" : "");
    printer.engine.Report(diagnostic);
  }
  printer.client.setPrefix("");
  reject_placeholders(printer);
  return printer.client.getNumErrors();
}

Reporter open_reporter(CXTranslationUnit parsed, GString *messages) {
  return {new DiagnosticPrinter(clang_unit(parsed), messages), print_message, print_warning,
          is_warning_on, print_totals};
}

void close_reporter(const Reporter *reporter) {
  delete &printer_at(reporter->printer);
}

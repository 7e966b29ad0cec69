// libclang has no way to watch a parse. So it first parses an empty text, which settles the options
// and gives us its unit. With a Collector in that unit, a "reparse" then reads the real text.
#include "frontend/parser/collector.h"
#include "frontend/parser/embedding.h"
#include "frontend/parser/private_members.h"
#include "headers/headers.h"
#include "steering/steering.h"

#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Lex/PreprocessorOptions.h>

void Collector::BeginSourceFile(const clang::LangOptions &,
                                const clang::Preprocessor *preprocessor) {
  auto &pp = const_cast<clang::Preprocessor &>(*preprocessor);
  pp.getDiagnostics().setSuppressAllDiagnostics(is_silent);
  refuse_changed_embeds(pp);
  watch_questions(pp, *request);
  if (request->guest)
    pp.AddPragmaHandler(new SteeringPragma);
  if (request->is_preprocessed)
    pp.SetMacroExpansionOnlyInDirectives();
  if (slicing)
    slicing->begin(pp);
}

void Collector::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                 const clang::Diagnostic &diagnostic) {
  diagnostics.emplace_back(level, diagnostic);
  if (slicing)
    slicing->notice(diagnostics.back());
}

static void install_collector(clang::ASTUnit &unit, const ParseRequest *request) {
  auto *collector = new Collector;
  collector->from_driver = unit.stored_diag_afterDriver_begin() - unit.stored_diag_begin();
  collector->diagnostics.assign(unit.stored_diag_begin(), unit.stored_diag_afterDriver_begin());
  collector->request = request;
  collector->invocation = &invocation_of(unit);
  unit.getDiagnostics().setClient(collector);
}

// It reads no file and prints nothing: libclang would warn of unknown -W options on stderr.
CXTranslationUnit parser_set_up(CXIndex index, const ParseRequest *request) {
  static const char quiet[] = "-Wno-unknown-warning-option";
  const auto *first = reinterpret_cast<const char *const *>(request->arguments->pdata);
  std::vector<const char *> words(first, first + request->arguments->len);
  words.push_back(quiet);
  if (request->dependency_stream)
    words.insert(words.end(), {"-Xclang", "-dependency-file", "-Xclang", ""});
  CXUnsavedFile nothing = {request->name, "", 0};
  CXTranslationUnit unit = nullptr;
  if (clang_parseTranslationUnit2FullArgv(index, nullptr, words.data(), words.size(), &nothing, 1,
                                          CXTranslationUnit_SingleFileParse |
                                              CXTranslationUnit_IncludeAttributedTypes |
                                              CXTranslationUnit_VisitImplicitAttributes,
                                          &unit) != CXError_Success)
    return nullptr;
  clang::CompilerInvocation &invocation = invocation_of(clang_unit(unit));
  invocation.getPreprocessorOpts().SingleFileParseMode = false;
  invocation.getHeaderSearchOpts().Verbose = false; // it has printed the folders
  if (request->dependency_stream && !invocation.getDependencyOutputOpts().Targets.empty())
    invocation.getDependencyOutputOpts().OutputFile = request->dependency_stream;
  // That mode also takes the text for the start of a unit, whose tentative definitions stay open.
  kind_of(clang_unit(unit)) = clang::TU_Complete;
  std::vector<std::string> &warnings = invocation.getDiagnosticOpts().Warnings;
  if (const auto added = std::find(warnings.rbegin(), warnings.rend(), &quiet[strlen("-W")]);
      added != warnings.rend())
    warnings.erase(std::next(added).base());
  install_collector(clang_unit(unit), request);
  return unit;
}

static bool reparse(CXTranslationUnit unit, Collector &collector,
                    llvm::MutableArrayRef<CXUnsavedFile> texts) {
  collector.diagnostics.resize(collector.from_driver);
  return clang_reparseTranslationUnit(unit, texts.size(), texts.data(), CXReparse_None) == 0;
}

std::vector<CXUnsavedFile> unsaved_files(const ParseRequest &request, const std::string &triple,
                                         GHashTable **corrected, bool will_be_sliced) {
  *corrected = corrected_headers(triple.c_str());
  std::vector<CXUnsavedFile> files;
  const GHFunc add = [](gpointer path, gpointer contents, gpointer list) {
    gsize size = 0;
    const void *text = g_bytes_get_data(static_cast<GBytes *>(contents), &size);
    static_cast<std::vector<CXUnsavedFile> *>(list)->push_back(
        {static_cast<const char *>(path), size ? static_cast<const char *>(text) : "", size});
  };
  if (request.contents)
    add(const_cast<char *>(request.name), request.contents, &files);
  if (request.files)
    g_hash_table_foreach(request.files, add, &files);
  if (request.guest && !will_be_sliced)
    g_hash_table_foreach(request.whole_headers(request.guest->guest), add, &files);
  g_hash_table_foreach(*corrected, add, &files);
  return files;
}

void write_dependencies(CXTranslationUnit unit) {
  Collector &collector = collector_of(clang_unit(unit));
  clang::DependencyOutputOptions &options = collector.invocation->getDependencyOutputOpts();
  const bool shows_headers = options.ShowHeaderIncludes;
  g_autoptr(GHashTable) corrected = nullptr;
  std::vector<CXUnsavedFile> texts =
      unsaved_files(*collector.request, collector.invocation->getTargetOpts().Triple, &corrected);
  options.ShowHeaderIncludes = false;
  collector.is_silent = true;
  (void)reparse(unit, collector, texts);
  collector.diagnostics.resize(collector.from_driver);
  collector.is_silent = false;
  options.ShowHeaderIncludes = shows_headers;
}

static void report_slicing(ParseReport &report, const SlicingReport &slicing) {
  report.sliced_headers = slicing.sliced_headers;
  report.header_bytes = slicing.header_bytes;
  report.kept_bytes = slicing.kept_bytes;
  report.doubt = slicing.doubt;
  report.slicing_time = slicing.time;
}

// Each of these returns whether it has left a parse that stands.

static bool parse_text(CXTranslationUnit unit, const ParseRequest &request, bool will_be_sliced) {
  Collector &collector = collector_of(clang_unit(unit));
  g_autoptr(GHashTable) corrected = nullptr;
  std::vector<CXUnsavedFile> texts = unsaved_files(
      request, collector.invocation->getTargetOpts().Triple, &corrected, will_be_sliced);
  return reparse(unit, collector, texts);
}

static bool parse_with_slices(CXTranslationUnit unit, const ParseRequest &request,
                              ParseReport &report) {
  Collector &collector = collector_of(clang_unit(unit));
  const std::unique_ptr<Slicing> slicing = Slicing::create(request.guest);
  collector.slicing = slicing.get();
  const bool is_parsed = parse_text(unit, request, true);
  collector.slicing = nullptr;
  const bool stands = is_parsed && slicing->finish(clang_unit(unit).getASTContext());
  report_slicing(report, slicing->report);
  report.has_parsed_twice = !stands;
  return stands;
}

// An error may suggest a dropped name, and a note may cite the first use of a builtin.
static bool parse_sliced_text(CXTranslationUnit unit, ParseRequest request, ParseReport &report) {
  if (!clang_unit(unit).getDiagnostics().getSuppressSystemWarnings())
    return false;
  const gint64 start = g_get_monotonic_time();
  g_autoptr(GBytes) sliced =
      slice_preprocessed(request.contents, &report.sliced_headers, &report.doubt);
  report.slicing_time = g_get_monotonic_time() - start;
  if (!sliced)
    return false;
  report.header_bytes = g_bytes_get_size(std::exchange(request.contents, sliced));
  report.kept_bytes = g_bytes_get_size(sliced);
  report.has_parsed_twice =
      !parse_text(unit, request, false) ||
      llvm::any_of(collector_of(clang_unit(unit)).diagnostics, [](const auto &diagnostic) {
        return diagnostic.getLevel() >= clang::DiagnosticsEngine::Error ||
               (diagnostic.getLevel() == clang::DiagnosticsEngine::Note &&
                diagnostic.getMessage().contains("builtin"));
      });
  report.doubt = report.has_parsed_twice ? "there is an error" : nullptr;
  return !report.has_parsed_twice;
}

CXTranslationUnit parser_parse(CXIndex index, const ParseRequest *request, ParseReport *report) {
  const gint64 start = g_get_monotonic_time();
  CXTranslationUnit unit = parser_set_up(index, request);
  if (!unit)
    return nullptr;
  report->setup_time = g_get_monotonic_time() - start;
  if (request->must_run_once)
    report->doubt = "the preprocessor writes to a stream";
  else if (request->slices_headers &&
           (request->is_preprocessed ? parse_sliced_text(unit, *request, *report)
                                     : parse_with_slices(unit, *request, *report)))
    return unit;
  if (parse_text(unit, *request, false))
    return unit;
  clang_disposeTranslationUnit(unit);
  return nullptr;
}

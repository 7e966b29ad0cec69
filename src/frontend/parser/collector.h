// What parsing.cpp leaves in libclang's unit, for the other files of this folder.
#ifndef BILLOW_FRONTEND_PARSER_COLLECTOR_H
#define BILLOW_FRONTEND_PARSER_COLLECTOR_H

#include "frontend/parser/parser.h"
#include "slice/hook.h"

#include <clang/Frontend/ASTUnit.h>

// A CXTranslationUnit starts with its index, and then Clang's own unit.
inline clang::ASTUnit &clang_unit(CXTranslationUnit unit) {
  return *reinterpret_cast<clang::ASTUnit **>(unit)[1];
}

// It takes the place of libclang's keeper of diagnostics. It is also the way to the preprocessor,
// which Clang shows to it as each parse begins.
struct Collector : clang::DiagnosticConsumer {
  void BeginSourceFile(const clang::LangOptions &language,
                       const clang::Preprocessor *preprocessor) override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override;

  std::vector<clang::StoredDiagnostic> diagnostics;
  size_t from_driver = 0;                // they come first
  const ParseRequest *request = nullptr; // during a parse
  bool is_silent = false;
  clang::CompilerInvocation *invocation = nullptr;
  Slicing *slicing = nullptr; // during a sliced parse
};

inline Collector &collector_of(clang::ASTUnit &unit) {
  return *static_cast<Collector *>(unit.getDiagnostics().getClient());
}

struct TextStream : llvm::raw_ostream {
  explicit TextStream(GString *text) : raw_ostream(/*unbuffered=*/true), text(text) {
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

inline const char *interned(llvm::StringRef text) {
  return g_intern_string(text.str().c_str());
}

inline const char *interned_if_any(llvm::StringRef text) {
  return text.empty() ? nullptr : interned(text);
}

// ---- instrumentation.cpp ----

void read_instrumentation(const clang::Preprocessor &preprocessor,
                          const clang::CodeGenOptions &code, Settings &settings);

// ---- parsing.cpp ----

// What stands for the files on disk. `corrected` receives the table that owns some of it.
std::vector<CXUnsavedFile> unsaved_files(const ParseRequest &request, const std::string &triple,
                                         GHashTable **corrected, bool will_be_sliced = false);

// Only a parse can, since Clang's writer is not among the parts that billow links. It is
// silent.
void write_dependencies(CXTranslationUnit unit);

// ---- questions.cpp ----

// Lets the request overrule __has_attribute and its kin.
void watch_questions(clang::Preprocessor &preprocessor, const ParseRequest &request);

#endif

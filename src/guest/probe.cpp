#include "config.h"

#include "guest/probe.h"

#include <clang-c/Index.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/ASTUnit.h>
#include <clang/Lex/Preprocessor.h>

static char *copy_of(llvm::StringRef text) {
  return g_strndup(text.data(), text.size());
}

static char *enabled_features(const clang::TargetInfo &target) {
  std::vector<std::string> features;
  for (const auto &feature : target.getTargetOpts().FeatureMap)
    if (feature.second)
      features.push_back("+" + feature.getKey().str());
  return copy_of(llvm::join(features, ","));
}

// Some builtins are keywords, and __is_target_arch and its kin are macros.
static bool may_be_builtin(clang::Preprocessor &preprocessor,
                           const clang::IdentifierInfo &identifier) {
  if (const unsigned id = identifier.getBuiltinID())
    return clang::Builtin::evaluateRequiredTargetFeatures(
        preprocessor.getBuiltinInfo().getRequiredFeatures(id),
        preprocessor.getTargetInfo().getTargetOpts().FeatureMap);
  return identifier.getName().starts_with("__builtin_") ||
         identifier.getName().starts_with("__is_");
}

static void note_folder(CXFile file, CXSourceLocation * /*stack*/, unsigned depth,
                        CXClientData data) {
  auto *probe = static_cast<Probe *>(data);
  const CXString path = clang_getFileName(file);
  if (depth && !probe->header_folder)
    probe->header_folder = g_path_get_dirname(clang_getCString(path));
  clang_disposeString(path);
}

static Probe *read_probe(CXTranslationUnit unit, bool lists_builtins) {
  // A CXTranslationUnit starts with its index, and then Clang's own unit.
  clang::Preprocessor &preprocessor =
      reinterpret_cast<clang::ASTUnit **>(unit)[1]->getPreprocessor();
  const clang::TargetInfo &target = preprocessor.getTargetInfo();
  Probe *probe = g_new0(Probe, 1);
  probe->triple = copy_of(target.getTriple().str());
  probe->features = enabled_features(target);
  probe->predefines = copy_of(preprocessor.getPredefines());
  clang_getInclusions(unit, note_folder, probe);
  probe->builtins = g_ptr_array_new_with_free_func(g_free);
  if (!lists_builtins)
    return probe;
  for (const auto &identifier : preprocessor.getIdentifierTable())
    if (may_be_builtin(preprocessor, *identifier.second))
      g_ptr_array_add(probe->builtins, copy_of(identifier.getKey()));
  return probe;
}

// libclang gives no reason when it refuses the options outright.
static void explain_refusal(const GPtrArray *words, CXTranslationUnit unit, GError **error) {
  std::string message = "Clang refuses these options:";
  for (unsigned i = 0; i < words->len; i++)
    message += std::string(" ") + static_cast<const char *>(words->pdata[i]);
  if (unit) {
    const CXString reason = clang_getDiagnosticSpelling(clang_getDiagnostic(unit, 0));
    message = clang_getCString(reason);
    clang_disposeString(reason);
  }
  g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message.c_str());
}

Probe *probe_clang(const GPtrArray *words, bool lists_builtins, GError **error) {
  static const char text[] =
      "#if __has_include(<__stddef_null.h>)\n#include <__stddef_null.h>\n#endif\n";
  CXUnsavedFile source = {"probe.c", text, sizeof text - 1};
  std::vector<const char *> command = {CLANG_PATH, "-w", "-Qunused-arguments", "-nogpulib"};
  for (unsigned i = 0; i < words->len; i++)
    command.push_back(static_cast<const char *>(words->pdata[i]));
  CXIndex index = clang_createIndex(false, false);
  clang_toggleCrashRecovery(false);
  CXTranslationUnit unit = nullptr;
  clang_parseTranslationUnit2FullArgv(index, source.Filename, command.data(),
                                      static_cast<int>(command.size()), &source, 1, 0, &unit);
  Probe *probe =
      unit && clang_getNumDiagnostics(unit) == 0 ? read_probe(unit, lists_builtins) : nullptr;
  if (!probe)
    explain_refusal(words, unit, error);
  clang_disposeTranslationUnit(unit);
  clang_disposeIndex(index);
  return probe;
}

void probe_free(Probe *probe) {
  if (!probe)
    return;
  g_ptr_array_unref(probe->builtins);
  g_free(probe->header_folder);
  g_free(probe->predefines);
  g_free(probe->features);
  g_free(probe->triple);
  g_free(probe);
}

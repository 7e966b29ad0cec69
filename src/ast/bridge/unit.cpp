// Questions about the unit as a whole: its macros, and the processors that it is for.
#include "ast/bridge/state.h"

#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

using clang::SourceLocation;

Bridge *bridge_open(CXTranslationUnit unit) {
  const CXCursor root = clang_getTranslationUnitCursor(unit);
  return new Bridge(as_declaration(root.data[0])->getASTContext());
}

void bridge_close(Bridge *bridge) {
  delete bridge;
}

Location bridge_spelling(Bridge *bridge, Location location) {
  const auto place = SourceLocation::getFromRawEncoding(location);
  return bridge->context.getSourceManager().getSpellingLoc(place).getRawEncoding();
}

Location bridge_file_location(Bridge *bridge, Location location) {
  const auto place = SourceLocation::getFromRawEncoding(location);
  return bridge->context.getSourceManager().getFileLoc(place).getRawEncoding();
}

bool bridge_leave_macro(Bridge *bridge, Location *location, const char **name) {
  const clang::SourceManager &sources = bridge->context.getSourceManager();
  const auto place = SourceLocation::getFromRawEncoding(*location);
  if (place.isMacroID() && !sources.isMacroArgExpansion(place))
    *name = bridge->save(
        clang::Lexer::getImmediateMacroName(place, sources, bridge->context.getLangOpts()));
  *location = sources.getImmediateMacroCallerLoc(place).getRawEncoding();
  return place.isMacroID();
}

ProcessorFacts bridge_processor(Bridge *bridge, Handle function, unsigned position) {
  const clang::TargetInfo &target = bridge->context.getTargetInfo();
  const clang::TargetOptions &options = target.getTargetOpts();
  llvm::StringMap<bool> map = options.FeatureMap;
  clang::ParsedTargetAttr chosen;
  if (function) {
    const auto *source = as_declaration<clang::FunctionDecl>(function);
    map.clear();
    bridge->context.getFunctionFeatureMap(map, clang::GlobalDecl(source, position));
    if (const auto *attribute = source->getAttr<clang::TargetAttr>())
      chosen = bridge->context.filterFunctionTargetAttrs(attribute);
  }
  std::vector<std::string> known, settable;
  for (const auto &feature : map) {
    known.push_back((feature.second ? "+" : "-") + feature.getKey().str());
    if (!target.isReadOnlyFeature(feature.getKey()))
      settable.push_back(known.back());
  }
  // A target may add some that are in no map, as Arm does for -mfpmath.
  for (const std::string &setting : options.Features)
    if (!map.contains(setting.substr(1)) && !options.FeatureMap.contains(setting.substr(1)))
      settable.push_back(setting);
  const llvm::StringRef tune = chosen.CPU.empty() ? llvm::StringRef(options.TuneCPU) : "";
  return {bridge->save(chosen.CPU.empty() ? llvm::StringRef(options.CPU) : chosen.CPU),
          bridge->save(chosen.Tune.empty() ? tune : chosen.Tune),
          chosen.BranchProtection.empty() ? nullptr : bridge->save(chosen.BranchProtection),
          bridge->save(llvm::join(known, ",")),
          bridge->save(llvm::join(settable, ",")),
          bridge->save(llvm::join(chosen.Features, ",")),
          options.CodeObjectVersion};
}

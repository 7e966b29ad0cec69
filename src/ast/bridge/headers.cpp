// Tells the text of Clang's own headers, which hold the vendors' intrinsics, from the user's.
#include "ast/bridge/state.h"

#include <clang/Basic/FileManager.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

bool bridge_is_in_compiler_header(Bridge *bridge, Location location) {
  const clang::SourceManager &sources = bridge->context.getSourceManager();
  const auto place = clang::SourceLocation::getFromRawEncoding(location);
  const auto file = sources.getFileEntryRefForID(sources.getFileID(sources.getSpellingLoc(place)));
  // The folder is known by its contents, since libclang has its own idea of -resource-dir.
  return file && sources.getFileManager().getOptionalFileRef(
                     (file->getDir().getName() + "/__stddef_null.h").str());
}

const char *bridge_intrinsic_macro(Bridge *bridge, Location *location) {
  const clang::SourceManager &sources = bridge->context.getSourceManager();
  const char *name = nullptr;
  auto place = clang::SourceLocation::getFromRawEncoding(*location);
  while (place.isMacroID() && bridge_is_in_compiler_header(bridge, place.getRawEncoding())) {
    if (sources.isMacroArgExpansion(place)) {
      place = sources.getImmediateSpellingLoc(place);
      continue;
    }
    name = bridge->save(
        clang::Lexer::getImmediateMacroName(place, sources, bridge->context.getLangOpts()));
    place = sources.getImmediateExpansionRange(place).getBegin();
  }
  *location = place.getRawEncoding();
  return name;
}

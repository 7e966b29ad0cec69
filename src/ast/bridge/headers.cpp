// Tells the text of Clang's own headers, which hold the vendors' intrinsics, from the user's.
#include "ast/bridge/state.h"

#include <clang/Basic/FileManager.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/Path.h>

bool bridge_is_in_compiler_header(Bridge *bridge, Location location) {
  const clang::SourceManager &sources = bridge->context.getSourceManager();
  const auto place = clang::SourceLocation::getFromRawEncoding(location);
  // In preprocessed text, the line markers say where it came from.
  const clang::PresumedLoc written = sources.getPresumedLoc(sources.getSpellingLoc(place));
  // The folder is known by its contents, since libclang has its own idea of -resource-dir.
  return written.isValid() &&
         sources.getFileManager().getOptionalFileRef(
             (llvm::sys::path::parent_path(written.getFilename()) + "/__stddef_null.h").str());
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

// What the sanitizers' reports say of the source, and what they leave alone.
#include "ast/bridge/state.h"

#include <clang/AST/ASTDiagnostic.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/NoSanitizeList.h>
#include <llvm/Support/xxhash.h>

// Sanitizer's own members come after these.
static llvm::ArrayRef<clang::SanitizerMask> clangs_sanitizers() {
#define AS_MASK(name, spelling) clang::parseSanitizerValue(spelling, /*AllowGroups=*/false),
  static const clang::SanitizerMask masks[] = {EVERY_SANITIZER(AS_MASK)};
#undef AS_MASK
  return masks;
}

static bool is_on_ignore_list(const clang::ASTContext &context, const clang::ValueDecl *source,
                              clang::SanitizerMask mask) {
  const clang::NoSanitizeList &list = context.getNoSanitizeList();
  const clang::SourceManager &sources = context.getSourceManager();
  const auto main_file = sources.getFileEntryRefForID(sources.getMainFileID());
  if (list.containsLocation(mask, source->getLocation()) ||
      (main_file && list.containsMainFile(mask, main_file->getName())))
    return true;
  if (llvm::isa<clang::FunctionDecl>(source))
    return list.containsFunction(mask, source->getName());
  const clang::QualType element = context.getBaseElementType(source->getType().getCanonicalType());
  return list.containsGlobal(mask, source->getName()) ||
         (element->isRecordType() &&
          list.containsType(mask,
                            element.getUnqualifiedType().getAsString(context.getPrintingPolicy())));
}

Sanitizers bridge_sanitizers(Bridge *bridge, Handle declaration, Sanitizers enabled) {
  const auto *source = as_declaration<clang::ValueDecl>(declaration);
  const clang::SanitizerMask addresses =
      clang::SanitizerKind::Address | clang::SanitizerKind::KernelAddress;
  clang::SanitizerMask unwanted;
  for (const auto *attribute :
       source->getMostRecentDecl()->specific_attrs<clang::NoSanitizeAttr>()) {
    unwanted |= attribute->getMask();
    if (attribute->hasCoverage())
      enabled &= ~only_sanitizer(SANITIZE_COVERAGE);
  }
  if (unwanted & addresses)
    unwanted |= addresses;
  for (const auto &[index, mask] : llvm::enumerate(clangs_sanitizers()))
    if (const auto sanitizer = static_cast<Sanitizer>(index);
        has_sanitizer(enabled, sanitizer) &&
        (unwanted & mask || is_on_ignore_list(bridge->context, source, mask)))
      enabled &= ~only_sanitizer(sanitizer);
  return enabled;
}

bool bridge_is_ignored_type(Bridge *bridge, Sanitizer sanitizer, Handle type) {
  return sanitizer < clangs_sanitizers().size() &&
         bridge->context.isTypeIgnoredBySanitizer(clangs_sanitizers()[sanitizer],
                                                  clang::QualType::getFromOpaquePtr(type));
}

Location bridge_reported_location(Handle expression, int child) {
  const clang::Stmt *source = as_statement(expression);
  if (child >= 0)
    source = *std::next(source->child_begin(), child);
  return cast<clang::Expr>(source)->getExprLoc().getRawEncoding();
}

Location bridge_start(Handle expression) {
  return as_statement(expression)->getBeginLoc().getRawEncoding();
}

Location bridge_nonnull_location(Handle declaration) {
  const auto *source = as_declaration<clang::DeclaratorDecl>(declaration);
  if (!source->getTypeSourceInfo())
    return 0;
  clang::TypeLoc written = source->getTypeSourceInfo()->getTypeLoc();
  if (const auto function = written.getAsAdjusted<clang::FunctionTypeLoc>();
      function && llvm::isa<clang::FunctionDecl>(source))
    written = function.getReturnLoc();
  return written.findNullabilityLoc().getRawEncoding();
}

const char *bridge_reported_type(Bridge *bridge, Handle type) {
  llvm::SmallString<64> text;
  clang::FormatASTNodeDiagnosticArgument(clang::DiagnosticsEngine::ak_qualtype,
                                         reinterpret_cast<intptr_t>(type), "", "", {}, text,
                                         &bridge->context, {});
  return bridge->save(text);
}

uint32_t bridge_type_hash(Bridge *bridge, Handle type) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  bridge->mangler->mangleCanonicalTypeName(clang::QualType::getFromOpaquePtr(type), stream);
  return static_cast<uint32_t>(llvm::xxh3_64bits(name));
}

bool bridge_may_be_longer(Bridge *bridge, Handle array) {
  return as_statement<clang::Expr>(array)->isFlexibleArrayMemberLike(
      bridge->context, bridge->context.getLangOpts().getStrictFlexArraysLevel());
}

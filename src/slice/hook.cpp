// Hands the preprocessor a slice of each intrinsic header as it is included, and watches for
// anything by which the dropped text could have mattered. Each such thing is a `doubt`.
//
// Dropped text defines names and does nothing else, provided that it compiles. So there are two
// things to prove. No dropped name is ever spelled: every word that is lexed or pasted goes through
// the identifier table, which asks us about each new one. And the text means what it did when it
// was indexed: nothing has redefined a word of it, and the options are those of its family.
#include "slice/hook.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <deque>
#include <glib.h>
#include <llvm/Support/Path.h>

using clang::SourceLocation;
using llvm::StringRef;

namespace {

struct MacroChange {
  const clang::IdentifierInfo *name;
  SourceLocation place;
  bool is_object_like;
};

class Attempt : public Slicing, public clang::IdentifierInfoLookup {
public:
  explicit Attempt(const GuestHeaders *guest) : guest(guest) {}

  void begin(clang::Preprocessor &preprocessor) override;
  void notice(const clang::StoredDiagnostic &diagnostic) override;
  bool finish(const clang::ASTContext &context) override;
  clang::IdentifierInfo *get(StringRef name) override;

  void include(clang::FileEntryRef file, bool is_system);
  void embed(clang::FileEntryRef file);
  void enter(clang::FileID file);
  void change_macro(const clang::Token &name, bool is_object_like);
  void read_pragma();

private:
  void doubt(const char *reason);
  bool is_upset(FamilySet wanted);
  bool is_sliced(clang::FileID file) const;
  bool is_in_prelude(SourceLocation place) const;
  bool applies(const IndexedHeader *header) const;
  bool are_options_safe() const;
  bool plan(const IndexedHeader *header, StringRef folder);
  void slice(const IndexedHeader *header, clang::FileEntryRef file);
  bool could_break_headers(const clang::Decl &declaration) const;
  void read_symbols(const clang::DeclContext &scope);
  bool lacks_prototype() const;

  const GuestHeaders *guest;
  clang::Preprocessor *pp = nullptr;
  std::unique_ptr<Slicer, void (*)(Slicer *)> slicer{nullptr, slicer_free};
  std::unique_ptr<GHashTable, void (*)(GHashTable *)> declared{
      g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_unref};
  llvm::SmallPtrSet<const clang::FileEntry *, 16> sliced, embedded;
  FamilySet family = 0, upset_families = 0;
  std::vector<MacroChange> changes;
  bool is_in_sliced_header = false;
  SourceLocation last_header_end;
};

// The preprocessor owns this, and outlives the Attempt. It lexes nothing after the parse.
struct Callbacks : clang::PPCallbacks {
  explicit Callbacks(Attempt &attempt) : attempt(attempt) {}

  void InclusionDirective(SourceLocation, const clang::Token &, StringRef, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef file, StringRef,
                          StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind kind) override {
    if (file)
      attempt.include(*file, clang::SrcMgr::isSystem(kind));
  }

  void EmbedDirective(SourceLocation, StringRef, bool, clang::OptionalFileEntryRef file,
                      const clang::LexEmbedParametersResult &) override {
    if (file)
      attempt.embed(*file);
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID, SourceLocation) override {
    attempt.enter(file);
  }

  void MacroDefined(const clang::Token &name, const clang::MacroDirective *macro) override {
    attempt.change_macro(name, macro->getMacroInfo()->isObjectLike());
  }

  void MacroUndefined(const clang::Token &name, const clang::MacroDefinition &macro,
                      const clang::MacroDirective *) override {
    if (macro)
      attempt.change_macro(name, false);
  }

  void PragmaDirective(SourceLocation, clang::PragmaIntroducerKind) override {
    attempt.read_pragma();
  }

  Attempt &attempt;
};

} // namespace

std::unique_ptr<Slicing> Slicing::create(const GuestHeaders *guest) {
  return std::make_unique<Attempt>(guest);
}

void Attempt::begin(clang::Preprocessor &preprocessor) {
  pp = &preprocessor;
  pp->addPPCallbacks(std::make_unique<Callbacks>(*this));
}

// If nothing has been dropped yet, the parse simply goes on. Otherwise it is of no use, and the
// parser is made to see the end of the file.
void Attempt::doubt(const char *reason) {
  if (report.doubt)
    return;
  report.doubt = reason;
  if (sliced.empty() && !guest)
    return;
  pp->setPreprocessToken(false); // a directive must still see its own end
  pp->setTokenWatcher([](const clang::Token &token) {
    const_cast<clang::Token &>(token).setKind(clang::tok::eof);
  });
}

clang::IdentifierInfo *Attempt::get(StringRef name) {
  if (!slicer_keep(slicer.get(), name.data(), name.size()))
    doubt("a name was not foreseen");
  return nullptr;
}

// An error may come from what is missing, or suggest it as a correction. A builtin counts as
// declared where it is first used, which a note may cite.
void Attempt::notice(const clang::StoredDiagnostic &diagnostic) {
  if (diagnostic.getLevel() >= clang::DiagnosticsEngine::Error) {
    doubt("there is an error");
  } else if (!sliced.empty() && diagnostic.getLevel() == clang::DiagnosticsEngine::Note &&
             diagnostic.getLocation().isValid()) {
    llvm::SmallString<64> buffer;
    const StringRef word = pp->getSpelling(diagnostic.getLocation().getSpellingLoc(), buffer);
    if (word.starts_with("__builtin_") && families_that_mention(word.data(), word.size()) & family)
      doubt("a note cites a builtin");
  }
}

bool Attempt::is_sliced(clang::FileID file) const {
  return !sliced.empty() && sliced.contains(pp->getSourceManager().getFileEntryForID(file));
}

bool Attempt::is_in_prelude(SourceLocation place) const {
  return guest && llvm::sys::path::filename(pp->getSourceManager().getFilename(place)) ==
                      guest->prelude_file;
}

void Attempt::enter(clang::FileID file) {
  is_in_sliced_header = is_sliced(file);
  if (!is_in_sliced_header)
    return;
  if (is_upset(family))
    doubt("a macro or a pragma could change the header");
  if (const SourceLocation end = pp->getSourceManager().getLocForEndOfFile(file);
      last_header_end.isInvalid() ||
      pp->getSourceManager().isBeforeInTranslationUnit(last_header_end, end))
    last_header_end = end;
}

void Attempt::change_macro(const clang::Token &name, bool is_object_like) {
  if (!is_in_sliced_header && !report.doubt)
    changes.push_back({name.getIdentifierInfo(), name.getLocation(), is_object_like});
}

// The changes wait until now, so that a unit with no intrinsics never reads the index.
bool Attempt::is_upset(FamilySet wanted) {
  const clang::SourceManager &sources = pp->getSourceManager();
  for (const auto &[name, place, is_object_like] : std::exchange(changes, {})) {
    const StringRef word = name->getName();
    const FamilySet families = families_that_mention(word.data(), word.size());
    // The headers are written to live with the compiler's macros, and three of the C library's.
    const bool is_standard = word == "NULL" || word == "bool" || (word == "__P" && !is_object_like);
    if (families && !sources.isWrittenInBuiltinFile(place) &&
        !(is_standard && sources.isInSystemHeader(place)) && !is_in_prelude(place) &&
        !(guest && sources.isWrittenInCommandLineFile(place) &&
          guest->defines(guest->guest, word.str().c_str())))
      upset_families |= families;
  }
  return upset_families & wanted;
}

void Attempt::read_pragma() {
  if (is_in_sliced_header)
    return;
  // Microsoft's __pragma has no lexer, and is no matter: those extensions rule slicing out.
  const auto *lexer = static_cast<const clang::Lexer *>(pp->getCurrentLexer());
  const char *text = lexer ? lexer->getBufferLocation() : "";
  upset_families |= families_upset_by_pragma(text);
  if (pragma_needs_whole_headers(text))
    doubt("a pragma looks at the whole unit");
}

bool Attempt::applies(const IndexedHeader *header) const {
  if (family)
    return header_family(header) == family;
  if (guest)
    return header_family(header) ==
           header_family(find_indexed_header(guest->header, strlen(guest->header)));
  for (const char *const *macro = header_conditions(header); *macro; macro++)
    if (!pp->isMacroDefined(*macro))
      return false;
  return true;
}

// With the other options, whole headers have been seen to compile in silence.
bool Attempt::are_options_safe() const {
  const clang::LangOptions &language = pp->getLangOpts();
  const llvm::Triple &triple = pp->getTargetInfo().getTriple();
  return triple.isLittleEndian() && (triple.isOSBinFormatELF() || triple.isOSBinFormatWasm()) &&
         pp->getDiagnostics().getSuppressSystemWarnings() && !language.MicrosoftExt &&
         language.BracketDepth >= 256 &&
         language.getAltivecSrcCompat() != clang::LangOptions::AltivecSrcCompatKind::GCC &&
         pp->getPreprocessorOpts().UsePredefines &&
         pp->getPreprocessorOpts().ImplicitPCHInclude.empty();
}

bool Attempt::plan(const IndexedHeader *header, StringRef folder) {
  family = header_family(header);
  slicer.reset(slicer_new(family));
  for (const auto &identifier : pp->getIdentifierTable())
    if (!identifier.getKey().starts_with("__builtin_"))
      get(identifier.getKey());
  pp->getIdentifierTable().setExternalIdentifierLookup(this);

  const clang::HeaderSearch &search = pp->getHeaderSearchInfo();
  std::deque<std::string> strings;
  const auto save = [&](StringRef text) { return strings.emplace_back(text).c_str(); };
  std::vector<const char *> folders;
  for (const clang::DirectoryLookup &lookup : search.search_dir_range())
    folders.push_back(save(lookup.getName()));
  folders.push_back(nullptr);
  const clang::SourceManager &files = pp->getSourceManager();
  const std::string &predefines = pp->getPredefines();
  const Sources sources = {
      save(files.getFileEntryRefForID(files.getMainFileID())->getName()),
      files.getBufferOrFake(files.getMainFileID()).getBufferStart(),
      &predefines[std::min(predefines.find("\"<command line>\""), predefines.size())],
      folders.data(),
      static_cast<size_t>(std::distance(search.quoted_dir_begin(), search.quoted_dir_end())),
      save(folder)};
  return slicer_forecast(slicer.get(), &sources);
}

void Attempt::slice(const IndexedHeader *header, clang::FileEntryRef file) {
  if (embedded.contains(&file.getFileEntry()))
    return doubt("a header is embedded");
  if (!slicer && !are_options_safe())
    return doubt("the options could change the header");
  if (is_upset(header_family(header)))
    return doubt("a macro or a pragma could change the header");
  if (!slicer && !plan(header, file.getDir().getName()))
    return doubt("an #include is computed");
  // This is the corrected text, if the header has one.
  const auto whole = pp->getSourceManager().getMemoryBufferForFileOrNone(file);
  const size_t whole_size = whole ? whole->getBufferSize() : 0;
  size_t size = whole_size;
  const char *text =
      whole ? slicer_cut(slicer.get(), header, !is_in_sliced_header, whole->getBufferStart(), &size)
            : nullptr;
  if (!text)
    return doubt("a header is not the one that was indexed");
  const std::string name = llvm::sys::path::filename(file.getName()).str();
  g_autofree char *rewritten =
      guest ? guest->rewrite(guest->guest, name.c_str(), text, declared.get()) : nullptr;
  pp->getSourceManager().overrideFileContents(
      file, llvm::MemoryBuffer::getMemBufferCopy(rewritten ? rewritten : StringRef(text, size),
                                                 file.getName()));
  sliced.insert(&file.getFileEntry());
  report.sliced_headers++;
  report.header_bytes += whole_size;
  report.kept_bytes += size;
}

void Attempt::include(clang::FileEntryRef file, bool is_system) {
  if (report.doubt || sliced.contains(&file.getFileEntry()))
    return;
  if (file.isNamedPipe())
    return doubt("a pipe cannot be read twice");
  const StringRef name = llvm::sys::path::filename(file.getName());
  const IndexedHeader *header = find_indexed_header(name.data(), name.size());
  if (!header || !applies(header)) {
    if (is_in_sliced_header &&
        (header || pp->getHeaderSearchInfo().getFileDirFlavor(file) == clang::SrcMgr::C_User))
      doubt("a header of the program stands in for one of the system");
    if (is_in_sliced_header && guest && guest->owns(name.str().c_str()))
      doubt("a header of the guest is not indexed");
    return;
  }
  if (!is_system || !(is_in_sliced_header || is_public_header(header)))
    return doubt("a header is not included as the system's");
  const gint64 start = g_get_monotonic_time();
  slice(header, file);
  report.time += g_get_monotonic_time() - start;
}

// Clang keeps one text for each file, whether it is included or embedded, and in either order.
void Attempt::embed(clang::FileEntryRef file) {
  embedded.insert(&file.getFileEntry());
  if (sliced.contains(&file.getFileEntry()))
    doubt("a header is embedded");
}

// A symbol's name in a string is no word to the lexer, and may be joined from several.
void Attempt::read_symbols(const clang::DeclContext &scope) {
  for (const clang::Decl *declaration : scope.decls()) {
    for (const clang::Attr *attribute : declaration->attrs())
      if (const auto *alias = llvm::dyn_cast<clang::AliasAttr>(attribute))
        get(alias->getAliasee());
      else if (const auto *indirect = llvm::dyn_cast<clang::IFuncAttr>(attribute))
        get(indirect->getResolver());
      else if (const auto *label = llvm::dyn_cast<clang::AsmLabelAttr>(attribute))
        get(label->getLabel().ltrim('\1'));
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
      read_symbols(*function);
  }
}

// A variable that is named like a parameter does no harm, but the program must not have declared
// a function or a type that dropped text uses.
bool Attempt::could_break_headers(const clang::Decl &declaration) const {
  if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(&declaration))
    return llvm::any_of(tag->decls(), [&](const clang::Decl *member) {
      return llvm::isa<clang::EnumConstantDecl>(member) && could_break_headers(*member);
    });
  const auto *named = llvm::dyn_cast<clang::NamedDecl>(&declaration);
  if (!named || !named->getIdentifier() || named->isImplicit())
    return false;
  const StringRef name = named->getName();
  if (!(families_that_mention(name.data(), name.size()) & family))
    return false;
  const clang::SourceManager &sources = pp->getSourceManager();
  const SourceLocation place = sources.getExpansionLoc(named->getLocation());
  return !is_sliced(sources.getFileID(place)) && !is_in_prelude(place) &&
         (is_defined_by_headers(name.data(), name.size()) || name.starts_with("__builtin_") ||
          (llvm::isa<clang::TypedefNameDecl>(named) && !sources.isInSystemHeader(place))) &&
         sources.isBeforeInTranslationUnit(place, last_header_end);
}

bool Attempt::lacks_prototype() const {
  return guest && guest->needs_prototype &&
         llvm::any_of(pp->getIdentifierTable(), [&](const auto &identifier) {
           return !identifier.second->getBuiltinID() &&
                  guest->needs_prototype(guest->guest, identifier.getKeyData()) &&
                  !g_hash_table_contains(declared.get(), identifier.getKeyData());
         });
}

bool Attempt::finish(const clang::ASTContext &context) {
  if (lacks_prototype())
    doubt("the program names a builtin of the guest");
  if (slicer)
    pp->getIdentifierTable().setExternalIdentifierLookup(nullptr);
  if (sliced.empty())
    return !guest || !report.doubt;
  read_symbols(*context.getTranslationUnitDecl());
  if (!report.doubt && llvm::any_of(context.getTranslationUnitDecl()->decls(),
                                    [&](const clang::Decl *d) { return could_break_headers(*d); }))
    doubt("a declaration could change the header");
  return !report.doubt;
}

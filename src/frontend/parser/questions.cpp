// __has_attribute and its kin answer for Clang. A program that asks before it uses something must
// get billow's answer, so the token that they expand to is changed on its way.
#include "frontend/parser/collector.h"

#include <clang/Basic/Builtins.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringSwitch.h>

namespace {

struct Questions : clang::PPCallbacks {
  Questions(clang::Preprocessor &pp, const ParseRequest &request) : pp(pp), request(request) {}

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &macro,
                    clang::SourceRange, const clang::MacroArgs *) override {
    if (!macro.getMacroInfo()->isBuiltinMacro())
      return;
    const auto asked =
        llvm::StringSwitch<std::optional<Query>>(name.getIdentifierInfo()->getName())
            .Cases({"__has_attribute", "__has_c_attribute", "__has_declspec_attribute"},
                   ASKS_ATTRIBUTE)
            .Cases({"__has_builtin", "__has_constexpr_builtin"}, ASKS_BUILTIN)
            .Cases({"__has_feature", "__has_extension"}, ASKS_FEATURE)
            .Default(std::nullopt);
    if (!asked)
      return;
    question = asked;
    may_be_guests = name.getIdentifierInfo()->isStr("__has_builtin");
    subject = nullptr;
    follows_parenthesis = false;
    is_watching = true;
    pp.setPreprocessToken(true);
    pp.setTokenWatcher(
        [this](const clang::Token &token) { see(const_cast<clang::Token &>(token)); });
  }

  // The watcher costs a call for each token, and cannot remove itself while it runs.
  void Endif(clang::SourceLocation, clang::SourceLocation) override {
    if (!question && std::exchange(is_watching, false))
      pp.setTokenWatcher(nullptr);
  }

  // The last name before the answer is the subject, after any scope and any macros.
  void see(clang::Token &token) {
    if (!question)
      return;
    const bool is_answer = follows_parenthesis && token.is(clang::tok::numeric_constant);
    if (is_answer && subject && (is_guests() || is_denied())) {
      token.setLiteralData(is_guests() ? "1" : "0");
      token.setLength(1);
    }
    if (is_answer || token.isOneOf(clang::tok::eod, clang::tok::eof)) {
      question.reset();
      pp.setPreprocessToken(false);
    } else if (!token.isAnnotation() && !token.is(clang::tok::raw_identifier) &&
               token.getIdentifierInfo()) {
      subject = token.getIdentifierInfo();
    }
    follows_parenthesis = token.is(clang::tok::r_paren);
  }

  bool is_guests() const {
    return request.guest && may_be_guests &&
           request.guest->offers_builtin(request.guest->guest, subject->getNameStart());
  }

  bool is_denied() const {
    Query asked = question.value_or(ASKS_FEATURE);
    llvm::StringRef name = subject->getName();
    if (asked == ASKS_BUILTIN && pp.getBuiltinInfo().isTSBuiltin(subject->getBuiltinID()))
      asked = ASKS_TARGET_BUILTIN;
    else if (asked != ASKS_BUILTIN && name.size() > 4 && name.starts_with("__") &&
             name.ends_with("__"))
      name = name.drop_front(2).drop_back(2);
    return request.denies(request.context, pp.getTargetInfo().getTriple().str().c_str(), asked,
                          name.str().c_str());
  }

  clang::Preprocessor &pp;
  const ParseRequest &request;
  std::optional<Query> question; // while its answer is awaited
  const clang::IdentifierInfo *subject = nullptr;
  bool follows_parenthesis = false, is_watching = false, may_be_guests = false;
};

} // namespace

void watch_questions(clang::Preprocessor &preprocessor, const ParseRequest &request) {
  preprocessor.addPPCallbacks(std::make_unique<Questions>(preprocessor, request));
}

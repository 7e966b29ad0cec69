// One attempt to parse a unit with sliced headers.
#ifndef BILLOW_AST_BRIDGE_SLICING_H
#define BILLOW_AST_BRIDGE_SLICING_H

#include "ast/request.h"

#include <memory>

namespace clang {
class ASTContext;
class Preprocessor;
class StoredDiagnostic;
} // namespace clang

struct Slicing {
  static std::unique_ptr<Slicing> create(ParseReport &report);
  virtual ~Slicing() = default;

  virtual void begin(clang::Preprocessor &preprocessor) = 0;
  virtual void notice(const clang::StoredDiagnostic &diagnostic) = 0;
  // Whether the parse stands. If not, it was cut short or may differ from that of whole headers.
  virtual bool finish(const clang::ASTContext &context) = 0;
};

#endif

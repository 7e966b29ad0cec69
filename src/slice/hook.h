// One attempt to parse a unit with sliced headers.
#ifndef BILLOW_SLICE_HOOK_H
#define BILLOW_SLICE_HOOK_H

#include "slice/slice.h"

#include <cstdint>
#include <memory>

namespace clang {
class ASTContext;
class Preprocessor;
class StoredDiagnostic;
} // namespace clang

struct SlicingReport {
  unsigned sliced_headers;
  size_t header_bytes, kept_bytes;
  const char *doubt; // why the headers must be parsed whole, or null
  int64_t time;      // in microseconds
};

struct Slicing {
  // With a guest, which may be null, the parse stands only if there is no doubt at all.
  static std::unique_ptr<Slicing> create(const GuestHeaders *guest);
  virtual ~Slicing() = default;

  virtual void begin(clang::Preprocessor &preprocessor) = 0;
  virtual void notice(const clang::StoredDiagnostic &diagnostic) = 0;
  // Whether the parse stands. If not, it was cut short or may differ from that of whole headers.
  virtual bool finish(const clang::ASTContext &context) = 0;

  SlicingReport report = {};
};

#endif

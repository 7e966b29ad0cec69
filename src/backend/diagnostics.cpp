// What LLVM-C does not tell of a message from the optimiser or the back end.
#include "backend/machine.h"

#include <glib.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Function.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SourceMgr.h>

using llvm::dyn_cast;
using llvm::StringRef;

namespace {

struct RemarkFilter : llvm::DiagnosticHandler {
  explicit RemarkFilter(const Remarks &remarks) : remarks(remarks) {}

  static bool matches(const char *pattern, StringRef pass) {
    return pattern && llvm::Regex(pattern).match(pass);
  }

  bool isPassedOptRemarkEnabled(StringRef pass) const override {
    return matches(remarks.done, pass);
  }

  bool isMissedOptRemarkEnabled(StringRef pass) const override {
    return matches(remarks.missed, pass);
  }

  bool isAnalysisRemarkEnabled(StringRef pass) const override {
    return matches(remarks.analyses, pass);
  }

  bool isAnyRemarkEnabled() const override {
    return remarks.done || remarks.missed || remarks.analyses;
  }

  Remarks remarks;
};

} // namespace

void ask_for_remarks(LLVMContextRef context, const Remarks *remarks) {
  llvm::unwrap(context)->setDiagnosticHandler(std::make_unique<RemarkFilter>(*remarks));
}

static char *copy_of(const llvm::Twine &text) {
  return g_strdup(text.str().c_str());
}

static void read_place(const llvm::DiagnosticInfoWithLocationBase &source,
                       BackEndMessage &message) {
  message.function = copy_of(source.getFunction().getName());
  if (!source.isLocationAvailable())
    return;
  StringRef file;
  source.getLocation(file, message.line, message.column);
  message.file = copy_of(file);
}

static void read_text(const llvm::DiagnosticInfo &source, BackEndMessage &message) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::DiagnosticPrinterRawOStream printer(stream);
  source.print(printer);
  message.text = copy_of(text);
}

// An analysis with no pass's name explains why a pragma was not followed, and is always shown.
static void read_remark(const llvm::DiagnosticInfoOptimizationBase &source,
                        BackEndMessage &message) {
  const StringRef pass = source.getPassName();
  if (source.isVerbose() || !source.isEnabled())
    return;
  const char *kind = source.isPassed() ? "" : source.isMissed() ? "-missed" : "-analysis";
  message.text =
      copy_of(source.getMsg() + " [-Rpass" + kind + (pass.empty() ? "" : "=") + pass + "]");
  read_place(source, message);
}

BackEndMessage read_message(LLVMDiagnosticInfoRef diagnostic) {
  const auto *source = reinterpret_cast<const llvm::DiagnosticInfo *>(diagnostic);
  BackEndMessage message = {};
  message.kind = WARNING_BACK_END;
  if (const auto *d = dyn_cast<llvm::DiagnosticInfoSrcMgr>(source)) {
    message.kind = WARNING_ASSEMBLY;
    const StringRef line = d->getSMDiag().getLineContents().trim();
    message.text = copy_of(d->getSMDiag().getMessage() + (line.empty() ? "" : ": ") + line);
    message.numbered_location = d->getLocCookie();
    message.line = d->getSMDiag().getLineNo();
  } else if (const auto *d = dyn_cast<llvm::DiagnosticInfoInlineAsm>(source)) {
    message.kind = WARNING_ASSEMBLY;
    message.text = copy_of(d->getMsgStr());
    message.numbered_location = d->getLocCookie();
  } else if (const auto *d = dyn_cast<llvm::DiagnosticInfoDontCall>(source)) {
    message.kind = WARNING_ATTRIBUTE;
    message.text = copy_of("call to '" + d->getFunctionName() + "' declared with '" +
                           (d->getSeverity() == llvm::DS_Error ? "error" : "warning") +
                           "' attribute: " + d->getNote());
    message.numbered_location = d->getLocCookie();
  } else if (const auto *d = dyn_cast<llvm::DiagnosticInfoStackSize>(source)) {
    message.kind = WARNING_FRAME_SIZE;
    message.function = copy_of(d->getFunction().getName());
    message.text =
        copy_of("stack frame size (" + llvm::Twine(d->getStackSize()) + ") exceeds limit (" +
                llvm::Twine(d->getStackLimit()) + ") in '" + d->getFunction().getName() + "'");
  } else if (const auto *d = dyn_cast<llvm::DiagnosticInfoOptimizationFailure>(source)) {
    message.kind = WARNING_PASS_FAILED;
    message.text = copy_of(d->getMsg());
    read_place(*d, message);
  } else if (const auto *d = dyn_cast<llvm::DiagnosticInfoOptimizationBase>(source)) {
    read_remark(*d, message);
  } else if (const auto *d = dyn_cast<llvm::DiagnosticInfoUnsupported>(source)) {
    message.text = copy_of(d->getMessage());
    read_place(*d, message);
  } else if (const auto *d = dyn_cast<llvm::DiagnosticInfoGenericWithLoc>(source)) {
    message.text = copy_of(d->getMsgStr());
    read_place(*d, message);
  } else {
    read_text(*source, message);
  }
  if (!message.function)
    message.function = function_in_progress();
  return message;
}

// The pass manager keeps this for a crash report.
char *function_in_progress() {
  for (const auto *entry =
           static_cast<const llvm::PrettyStackTraceEntry *>(llvm::SavePrettyStackState());
       entry; entry = entry->getNextEntry()) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    entry->print(stream);
    if (const StringRef name = StringRef(text).split("on function '@").second; !name.empty())
      return copy_of(name.rtrim("'\n").trim('"'));
  }
  return nullptr;
}

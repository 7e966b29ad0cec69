// What LLVM-C has no way to do: register a pass, and raise a diagnostic.
#include "plugin/passes.h"

#include "config.h"

#undef PIC // Libtool defines it, and LLVM has a parameter of that name.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>

namespace {

// A call inside an intrinsic has its place in the header, so this names the user's function.
std::string way_to(const llvm::Instruction &call) {
  const llvm::Function *function = call.getFunction();
  const auto *caller =
      function->hasFnAttribute(llvm::Attribute::AlwaysInline) && !function->use_empty()
          ? llvm::dyn_cast<llvm::CallBase>(function->user_back())
          : nullptr;
  return caller ? ", in '" + llvm::demangle(function->getName()) + "', which '" +
                      llvm::demangle(caller->getFunction()->getName()) + "' calls"
                : "";
}

template <llvm::DiagnosticSeverity severity>
void report(void *context, LLVMValueRef where, const billow_error *error) {
  auto &diagnostics = *static_cast<llvm::LLVMContext *>(context);
  const auto *call = llvm::dyn_cast_or_null<llvm::Instruction>(llvm::unwrap(where));
  const std::string message =
      std::string("billow: ") + error->message + (call ? way_to(*call) : "");
  // Clang has its own place for the call in that, with or without debug information.
  if (call && call->hasMetadata("srcloc"))
    diagnostics.diagnose(llvm::DiagnosticInfoInlineAsm(*call, message, severity));
  else if (call)
    diagnostics.diagnose(llvm::DiagnosticInfoUnsupported(*call->getFunction(), message,
                                                         call->getDebugLoc(), severity));
  else
    diagnostics.diagnose(llvm::DiagnosticInfoGeneric(message, severity));
}

// The module is still right with an intrinsic left in it, so that is only a warning.
void report_leftover(void *context, LLVMValueRef where, const billow_error *error) {
  if (error->status == BILLOW_UNSUPPORTED_MODE)
    report<llvm::DS_Error>(context, where, error);
  else
    report<llvm::DS_Warning>(context, where, error);
}

// Clang names no passes, so it has this instead.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): LLVM has no exceptions
llvm::cl::list<std::string> shared_definitions("billow-definitions", llvm::cl::value_desc("file"),
                                               llvm::cl::desc("Definitions for billow's passes"));

struct Options {
  unsigned flags = 0;
  bool is_strict = false;
  std::string guest;
  std::vector<std::string> definitions;
};

template <void (*perform)(LLVMModuleRef, const PassRequest *)>
llvm::PreservedAnalyses run_with(const Options &options, llvm::Module &module) {
  std::vector<const char *> paths;
  for (const std::string &path : shared_definitions)
    paths.push_back(path.c_str());
  for (const std::string &path : options.definitions)
    paths.push_back(path.c_str());
  paths.push_back(nullptr);
  const PassRequest request = {options.flags,
                               options.guest.c_str(),
                               paths.data(),
                               report<llvm::DS_Error>,
                               options.is_strict ? report<llvm::DS_Error> : report_leftover,
                               &module.getContext()};
  perform(llvm::wrap(&module), &request);
  return llvm::PreservedAnalyses::none();
}

struct LowerBuiltins : llvm::PassInfoMixin<LowerBuiltins> {
  Options options;

  // NOLINTBEGIN(readability-identifier-naming): LLVM asks for these names.
  static bool isRequired() {
    return true;
  }
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager & /*unused*/) const {
    return run_with<lower_builtins>(options, module);
  }
};

struct MakePortable : llvm::PassInfoMixin<MakePortable> {
  Options options;

  static bool isRequired() {
    return true;
  }
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager & /*unused*/) const {
    return run_with<make_portable>(options, module);
  }
};

struct KeepGuestExact : llvm::PassInfoMixin<KeepGuestExact> {
  static bool isRequired() {
    return true;
  }
  static llvm::PreservedAnalyses run(llvm::Module &module,
                                     llvm::ModuleAnalysisManager & /*unused*/) {
    return finish_guest(llvm::wrap(&module)) ? llvm::PreservedAnalyses::none()
                                             : llvm::PreservedAnalyses::all();
  }
  // NOLINTEND(readability-identifier-naming)
};

bool parse_option(llvm::StringRef option, bool lowers, Options &options) {
  if (option == "plain" || option == "scalar")
    options.flags |= option == "plain" ? BILLOW_PLAIN : BILLOW_SCALAR;
  else if (option.consume_front("definitions=") && !option.empty())
    options.definitions.push_back(option.str());
  else if (!lowers)
    return options.is_strict = option == "strict";
  else if (option == "portable" ||
           (option.consume_front("guest=") && !(options.guest = option.str()).empty()))
    options.flags |= BILLOW_PORTABLE;
  else
    return false;
  return true;
}

// As with LLVM's own passes, options are in angle brackets, with semicolons between them.
bool parse_pass(llvm::StringRef name, llvm::ModulePassManager &passes,
                llvm::ArrayRef<llvm::PassBuilder::PipelineElement> /*unused*/) {
  const bool lowers = !name.consume_front("billow-portable");
  if ((lowers && !name.consume_front("billow")) ||
      (!name.empty() && !(name.consume_front("<") && name.consume_back(">"))))
    return false;
  Options options;
  for (const llvm::StringRef option : llvm::split(name, ';'))
    if (!name.empty() && !parse_option(option, lowers, options))
      return false;
  if (lowers)
    passes.addPass(LowerBuiltins{{}, options});
  else
    passes.addPass(MakePortable{{}, options});
  return true;
}

void register_passes(llvm::PassBuilder &builder) {
  builder.registerPipelineParsingCallback(parse_pass);
  builder.registerPipelineStartEPCallback(
      [](llvm::ModulePassManager &passes, llvm::OptimizationLevel) {
        passes.addPass(LowerBuiltins());
      });
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager &passes, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase) {
        passes.addPass(KeepGuestExact());
      });
}

} // namespace

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "billow", PACKAGE_VERSION, register_passes};
}

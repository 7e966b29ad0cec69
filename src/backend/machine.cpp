// The code generator, with the options that LLVM-C cannot set.
#include "backend/machine.h"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>
#include <llvm/Target/TargetMachine.h>

using llvm::StringRef;

static llvm::TargetOptions target_options(const Settings &settings) {
  llvm::TargetOptions options;
  const StringRef float_abi = settings.float_abi;
  options.FloatABIType = float_abi.empty()     ? llvm::FloatABI::Default
                         : float_abi == "hard" ? llvm::FloatABI::Hard
                                               : llvm::FloatABI::Soft;
  options.NoInfsFPMath = (settings.float_options & FLOAT_NO_INFINITIES) != 0;
  options.NoNaNsFPMath = (settings.float_options & FLOAT_NO_NANS) != 0;
  options.UseInitArray = settings.uses_init_array;
  options.FunctionSections = settings.function_sections;
  options.DataSections = settings.data_sections;
  options.EmulatedTLS = settings.emulates_tls;
  options.EnableTLSDESC = settings.uses_tls_descriptors;
  options.EmitAddrsig = settings.lists_significant_addresses;
  options.DisableIntegratedAS = settings.has_external_assembler;
  options.EmitCallSiteInfo = settings.debug_level == DEBUG_FULL && settings.speed_level;
  options.DebuggerTuning =
      settings.tunes_for_gdb ? llvm::DebuggerKind::GDB : llvm::DebuggerKind::Default;
  options.NoZerosInBSS = !settings.zeros_in_bss;
  options.UniqueSectionNames = settings.unique_section_names;
  options.LoopAlignment = settings.loop_alignment;
  options.EmitStackSizeSection = settings.lists_stack_sizes;
  options.StackUsageOutput = settings.stack_usage_output ? settings.stack_usage_output : "";
  options.DebugStrictDwarf = settings.is_strict_dwarf;
  options.MCOptions.SplitDwarfFile = settings.split_debug_name ? settings.split_debug_name : "";
  options.MCOptions.CompressDebugSections =
      static_cast<llvm::DebugCompressionType>(settings.debug_compression);
  options.MCOptions.X86RelaxRelocations = settings.relaxes_relocations;
  options.MCOptions.MCFatalWarnings = settings.assembler_warnings_are_errors;
  options.MCOptions.ABIName = settings.backend_abi;
  options.MCOptions.AsmVerbose = settings.comments_assembly;
  options.MCOptions.MCNoExecStack = settings.no_executable_stack;
  options.MCOptions.MCUseDwarfDirectory = settings.has_external_assembler
                                              ? llvm::MCTargetOptions::DisableDwarfDirectory
                                              : llvm::MCTargetOptions::EnableDwarfDirectory;
  for (const char *const *folder = settings.include_folders; *folder; folder++)
    options.MCOptions.IASSearchPaths.emplace_back(*folder);
  return options;
}

LLVMTargetMachineRef create_machine(LLVMTargetRef target, const Settings *settings) {
  std::optional<llvm::CodeModel::Model> model;
  if (settings->code_model != CODE_MODEL_DEFAULT)
    model = static_cast<llvm::CodeModel::Model>(settings->code_model);
  llvm::TargetMachine *machine =
      reinterpret_cast<const llvm::Target *>(target)->createTargetMachine(
          llvm::Triple(settings->triple), settings->processor.cpu, settings->processor.features,
          target_options(*settings), settings->pic_level ? llvm::Reloc::PIC_ : llvm::Reloc::Static,
          model, static_cast<llvm::CodeGenOptLevel>(settings->speed_level));
  machine->setLargeDataThreshold(settings->large_data_threshold);
  return reinterpret_cast<LLVMTargetMachineRef>(machine);
}

static LLVMMemoryBufferRef as_buffer(llvm::SmallVector<char, 0> &bytes) {
  return llvm::wrap(
      new llvm::SmallVectorMemoryBuffer(std::move(bytes), /*RequiresNullTerminator=*/false));
}

LLVMMemoryBufferRef generate_code(LLVMModuleRef module, LLVMTargetMachineRef machine,
                                  bool is_object, LLVMMemoryBufferRef *split_debug) {
  llvm::SmallVector<char, 0> bytes;
  llvm::SmallVector<char, 0> debug_bytes;
  llvm::raw_svector_ostream stream(bytes);
  llvm::raw_svector_ostream debug_stream(debug_bytes);
  llvm::legacy::PassManager passes;
  if (reinterpret_cast<llvm::TargetMachine *>(machine)->addPassesToEmitFile(
          passes, stream, split_debug ? &debug_stream : nullptr,
          is_object ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile))
    return nullptr;
  passes.run(*llvm::unwrap(module));
  if (split_debug)
    *split_debug = as_buffer(debug_bytes);
  return as_buffer(bytes);
}

// LLVM's pipelines, and the passes that instrument a program. LLVMRunPasses takes a pipeline by its
// name, and the name then decides what is vectorised.
#include "backend/machine.h"

#include <llvm/Bitcode/BitcodeWriterPass.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>
#include <llvm/Transforms/IPO/ThinLTOBitcodeWriter.h>
#include <llvm/Transforms/Instrumentation/AddressSanitizer.h>
#include <llvm/Transforms/Instrumentation/BoundsChecking.h>
#include <llvm/Transforms/Instrumentation/GCOVProfiler.h>
#include <llvm/Transforms/Instrumentation/SanitizerCoverage.h>
#include <llvm/Transforms/Instrumentation/ThreadSanitizer.h>

using Level = llvm::OptimizationLevel;

static llvm::PipelineTuningOptions tuning_for(const Settings &settings) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = settings.vectorize_loops;
  tuning.SLPVectorization = settings.vectorize_straight_code;
  tuning.LoopUnrolling = tuning.LoopInterleaving = settings.unroll_loops;
  tuning.CallGraphProfile = !settings.has_external_assembler;
  return tuning;
}

static std::optional<llvm::PGOOptions> guidance_for(const Profiling &profiling) {
  using Guidance = llvm::PGOOptions;
  const std::pair<const char *, Guidance::PGOAction> choices[] = {
      {profiling.counts_file, Guidance::IRInstr},
      {profiling.used_counts, Guidance::IRUse},
      {profiling.used_samples, Guidance::SampleUse}};
  for (const auto &[file, action] : choices)
    if (file)
      return Guidance(file, "", "", "", action, Guidance::NoCSAction,
                      Guidance::ColdFuncOpt::Default, false, false, profiling.counts_atomically);
  return std::nullopt;
}

namespace {

struct Passes {
  Passes(LLVMTargetMachineRef machine, const Settings &settings)
      : builder(reinterpret_cast<llvm::TargetMachine *>(machine), tuning_for(settings),
                guidance_for(settings.profiling), &callbacks) {
    skips_optnone.registerCallbacks(callbacks);
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(cycles);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, cycles, modules);
  }

  llvm::PassInstrumentationCallbacks callbacks;
  llvm::OptNoneInstrumentation skips_optnone{/*DebugLogging=*/false};
  llvm::PassBuilder builder;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager cycles;
  llvm::ModuleAnalysisManager modules;
};

} // namespace

static void add_gcov(llvm::ModulePassManager &passes, const Settings &settings) {
  const Profiling &profiling = settings.profiling;
  llvm::GCOVOptions options = llvm::GCOVOptions::getDefault();
  options.EmitNotes = profiling.gcov_notes != nullptr;
  options.EmitData = profiling.gcov_data != nullptr;
  llvm::copy(profiling.gcov_version, options.Version);
  options.NoRedZone = settings.no_red_zone;
  options.Atomic = profiling.counts_atomically;
  options.Filter = profiling.gcov_filter ? profiling.gcov_filter : "";
  options.Exclude = profiling.gcov_exclusions ? profiling.gcov_exclusions : "";
  passes.addPass(llvm::GCOVProfilerPass(options));
}

static void add_local_bounds(llvm::FunctionPassManager &passes, const Checking &checking) {
  llvm::BoundsCheckingPass::Options options;
  options.Merge = has_sanitizer(checking.merged, SANITIZE_LOCAL_BOUNDS);
  if (!has_sanitizer(checking.trapped, SANITIZE_LOCAL_BOUNDS))
    options.Rt.emplace(checking.has_minimal_runtime,
                       has_sanitizer(checking.recovered, SANITIZE_LOCAL_BOUNDS), false);
  passes.addPass(llvm::BoundsCheckingPass(options));
}

static void add_tracing(llvm::ModulePassManager &passes, const Tracing &tracing) {
  llvm::SanitizerCoverageOptions options;
  options.CoverageType = static_cast<llvm::SanitizerCoverageOptions::Type>(tracing.granularity);
  options.IndirectCalls = tracing.indirect_calls;
  options.TraceCmp = tracing.comparisons;
  options.TraceDiv = tracing.divisions;
  options.TraceGep = tracing.indices;
  options.TraceLoads = tracing.loads;
  options.TraceStores = tracing.stores;
  options.StackDepth = tracing.stack_depth;
  options.CollectControlFlow = tracing.control_flow;
  options.TracePC = tracing.calls_back;
  options.TracePCGuard = tracing.calls_back_with_guard;
  options.Inline8bitCounters = tracing.counts_inline;
  options.InlineBoolFlag = tracing.flags_inline;
  options.PCTable = tracing.lists_addresses;
  options.NoPrune = tracing.keeps_every_block;
  passes.addPass(llvm::SanitizerCoveragePass(options));
}

static void add_address_checks(llvm::ModulePassManager &passes, const Checking &checking) {
  llvm::AddressSanitizerOptions options;
  options.CompileKernel = has_sanitizer(checking.enabled, SANITIZE_KERNEL_ADDRESS);
  options.Recover = checks_addresses(checking.recovered & checking.enabled);
  options.UseAfterScope = checking.finds_use_after_scope;
  options.UseAfterReturn =
      static_cast<llvm::AsanDetectStackUseAfterReturnMode>(checking.use_after_return);
  passes.addPass(llvm::AddressSanitizerPass(options, checking.lets_linker_drop_globals,
                                            checking.marks_definitions,
                                            static_cast<llvm::AsanDtorKind>(checking.destructor)));
}

static void add_sanitizers(llvm::ModulePassManager &passes, const Checking &checking) {
  if (has_sanitizer(checking.enabled, SANITIZE_COVERAGE))
    add_tracing(passes, checking.tracing);
  if (has_sanitizer(checking.enabled, SANITIZE_THREAD)) {
    passes.addPass(llvm::ModuleThreadSanitizerPass());
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(llvm::ThreadSanitizerPass()));
  }
  if (checks_addresses(checking.enabled))
    add_address_checks(passes, checking);
}

static void add_instrumentation(llvm::PassBuilder &builder, const Settings &settings) {
  if (settings.profiling.gcov_notes || settings.profiling.gcov_data)
    builder.registerPipelineStartEPCallback(
        [&](llvm::ModulePassManager &passes, Level) { add_gcov(passes, settings); });
  if (has_sanitizer(settings.checking.enabled, SANITIZE_LOCAL_BOUNDS))
    builder.registerScalarOptimizerLateEPCallback([&](llvm::FunctionPassManager &passes, Level) {
      add_local_bounds(passes, settings.checking);
    });
  builder.registerOptimizerLastEPCallback(
      [&](llvm::ModulePassManager &passes, Level, llvm::ThinOrFullLTOPhase) {
        add_sanitizers(passes, settings.checking);
      });
}

// Apple's linker reads no summary of a whole module.
static bool wants_summary(LLVMModuleRef module) {
  return llvm::unwrap(module)->getTargetTriple().getVendor() != llvm::Triple::Apple;
}

void run_optimizer(LLVMModuleRef module, LLVMTargetMachineRef machine, const Settings *settings) {
  const Level levels[] = {Level::O0, Level::O1, Level::O2, Level::O3, Level::Os, Level::Oz};
  const Level level =
      levels[settings->size_level ? 3 + settings->size_level : settings->speed_level];
  Passes passes(machine, *settings);
  llvm::PassBuilder &builder = passes.builder;
  add_instrumentation(builder, *settings);
  const bool is_thin = settings->lto == LTO_THIN;
  llvm::ModulePassManager pipeline =
      settings->lto == LTO_NONE   ? builder.buildPerModuleDefaultPipeline(level)
      : settings->has_fat_objects ? builder.buildFatLTODefaultPipeline(level, is_thin, true)
      : is_thin                   ? builder.buildThinLTOPreLinkDefaultPipeline(level)
                                  : builder.buildLTOPreLinkDefaultPipeline(level);
  pipeline.run(*llvm::unwrap(module), passes.modules);
}

LLVMMemoryBufferRef write_for_linker(LLVMModuleRef module, LLVMTargetMachineRef machine,
                                     const Settings *settings) {
  llvm::SmallVector<char, 0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  Passes passes(machine, *settings);
  llvm::ModulePassManager writer;
  if (settings->lto == LTO_THIN)
    writer.addPass(llvm::ThinLTOBitcodeWriterPass(stream, nullptr));
  else
    writer.addPass(llvm::BitcodeWriterPass(stream, false, wants_summary(module)));
  writer.run(*llvm::unwrap(module), passes.modules);
  return llvm::wrap(
      new llvm::SmallVectorMemoryBuffer(std::move(bytes), /*RequiresNullTerminator=*/false));
}

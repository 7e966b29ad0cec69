// Attributes and their arguments. Clang has a class for each.
#include "ast/bridge/state.h"

using Numbers = llvm::SmallVector<int64_t>;

static_assert(+HINT_NUMBER == clang::LoopHintAttr::Numeric &&
              +HINT_FULL == clang::LoopHintAttr::Full);
static_assert(clang::AtomicAttr::no_remote_memory == 1 &&
              clang::AtomicAttr::fine_grained_memory == 2 &&
              clang::AtomicAttr::ignore_denormal_mode == 4);

static std::optional<llvm::StringRef> text_of(Bridge &bridge, const clang::Attr *source) {
  if (const auto *a = dyn_cast<clang::SectionAttr>(source))
    return a->getName();
  if (const auto *a = dyn_cast<clang::TargetAttr>(source))
    return a->getFeaturesStr();
  if (const auto *a = dyn_cast<clang::AliasAttr>(source))
    return a->getAliasee();
  if (const auto *a = dyn_cast<clang::IFuncAttr>(source))
    return a->getResolver();
  if (const auto *a = dyn_cast<clang::TLSModelAttr>(source))
    return a->getModel();
  if (const auto *a = dyn_cast<clang::ErrorAttr>(source))
    return a->getUserDiagnostic();
  if (const auto *a = dyn_cast<clang::AnnotateAttr>(source))
    return a->getAnnotation();
  if (const auto *a = dyn_cast<clang::NoBuiltinAttr>(source))
    return bridge.save(llvm::join(a->builtinNames(), ","));
  if (const auto *a = dyn_cast<clang::ArmNewAttr>(source))
    return bridge.save(llvm::join(a->newArgs(), ","));
  if (const auto *a = dyn_cast<clang::ZeroCallUsedRegsAttr>(source))
    return a->ConvertZeroCallUsedRegsKindToStr(a->getZeroCallUsedRegs());
  if (const auto *a = dyn_cast<clang::FunctionReturnThunksAttr>(source))
    return a->ConvertKindToStr(a->getThunkType());
  if (const auto *a = dyn_cast<clang::PatchableFunctionEntryAttr>(source))
    return a->getSection();
  if (const auto *a = dyn_cast<clang::CodeSegAttr>(source))
    return a->getName();
  if (const auto *a = dyn_cast<clang::ARMInterruptAttr>(source))
    return a->ConvertInterruptTypeToStr(a->getInterrupt());
  if (const auto *a = dyn_cast<clang::RISCVInterruptAttr>(source))
    return bridge.save(llvm::join(
        llvm::map_range(a->interrupt(),
                        [](auto kind) {
                          return llvm::StringRef(
                              clang::RISCVInterruptAttr::ConvertInterruptTypeToStr(kind));
                        }),
        ","));
  if (const auto *a = dyn_cast<clang::LoopHintAttr>(source))
    return a->getOptionName(a->getOption());
  if (const auto *a = dyn_cast<clang::WebAssemblyExportNameAttr>(source))
    return a->getExportName();
  if (const auto *a = dyn_cast<clang::WebAssemblyImportNameAttr>(source))
    return a->getImportName();
  if (const auto *a = dyn_cast<clang::WebAssemblyImportModuleAttr>(source))
    return a->getImportModule();
  return std::nullopt;
}

static int64_t position(clang::ParamIdx parameter) {
  return parameter.isValid() ? parameter.getSourceIndex() : 0;
}

static Numbers numbers_of(const clang::ASTContext &context, const clang::Attr *source) {
  const auto number = [&](const clang::Expr *value) {
    return value ? value->EvaluateKnownConstInt(context).getExtValue() : 0;
  };
  if (const auto *a = dyn_cast<clang::NonNullAttr>(source))
    return llvm::to_vector(llvm::map_range(a->args(), position));
  if (const auto *a = dyn_cast<clang::AllocSizeAttr>(source))
    return {position(a->getElemSizeParam()), position(a->getNumElemsParam())};
  if (const auto *a = dyn_cast<clang::AllocAlignAttr>(source))
    return {position(a->getParamIndex())};
  if (const auto *a = dyn_cast<clang::AssumeAlignedAttr>(source))
    return {number(a->getAlignment()), number(a->getOffset())};
  if (const auto *a = dyn_cast<clang::AlignValueAttr>(source))
    return {number(a->getAlignment())};
  if (const auto *a = dyn_cast<clang::CodeAlignAttr>(source))
    return {number(a->getAlignment())};
  if (const auto *a = dyn_cast<clang::LoopHintAttr>(source))
    return {a->getState(), a->getValue() ? number(a->getValue()) : -1};
  if (const auto *a = dyn_cast<clang::CallbackAttr>(source))
    return Numbers(a->encoding());
  if (const auto *a = dyn_cast<clang::AtomicAttr>(source))
    return Numbers(a->atomicOptions());
  if (const auto *a = dyn_cast<clang::PatchableFunctionEntryAttr>(source))
    return {a->getCount(), a->getOffset()};
  if (const auto *a = dyn_cast<clang::MinVectorWidthAttr>(source))
    return {a->getVectorWidth()};
  if (const auto *a = dyn_cast<clang::AnnotateAttr>(source))
    return {a->args_size()};
  if (const auto *a = dyn_cast<clang::PassObjectSizeAttr>(source))
    return {a->getType(), a->isDynamic()};
  if (const auto *a = dyn_cast<clang::RestrictAttr>(source))
    return {a->getDeallocator() != nullptr};
  if (const auto *a = dyn_cast<clang::ConstructorAttr>(source))
    return {a->getPriority() ? number(a->getPriority()) : a->DefaultPriority};
  if (const auto *a = dyn_cast<clang::DestructorAttr>(source))
    return {a->getPriority() ? number(a->getPriority()) : a->DefaultPriority};
  if (const auto *a = dyn_cast<clang::AMDGPUFlatWorkGroupSizeAttr>(source))
    return {number(a->getMin()), number(a->getMax())};
  if (const auto *a = dyn_cast<clang::AMDGPUWavesPerEUAttr>(source))
    return {number(a->getMin()), number(a->getMax())};
  if (const auto *a = dyn_cast<clang::AMDGPUNumSGPRAttr>(source))
    return {a->getNumSGPR()};
  if (const auto *a = dyn_cast<clang::AMDGPUNumVGPRAttr>(source))
    return {a->getNumVGPR()};
  if (const auto *a = dyn_cast<clang::AMDGPUMaxNumWorkGroupsAttr>(source))
    return {number(a->getMaxNumWorkGroupsX()), number(a->getMaxNumWorkGroupsY()),
            number(a->getMaxNumWorkGroupsZ())};
  return {};
}

const char *bridge_attribute_spelling(Handle attribute) {
  return static_cast<const clang::Attr *>(attribute)->getSpelling();
}

void bridge_attribute_arguments(Bridge *bridge, Handle attribute, Attribute *result) {
  const auto *source = static_cast<const clang::Attr *>(attribute);
  if (const std::optional<llvm::StringRef> text = text_of(*bridge, source))
    result->text = bridge->save(*text);
  Numbers numbers = numbers_of(bridge->context, source);
  result->count = numbers.size();
  numbers.resize(std::max<size_t>(numbers.size(), 3));
  result->numbers = bridge->save_array<int64_t>(numbers);
  if (const auto *a = dyn_cast<clang::CleanupAttr>(source))
    result->operand = a->getFunctionDecl();
  else if (const auto *a = dyn_cast<clang::CXXAssumeAttr>(source))
    result->operand = a->getAssumption();
}

bool bridge_is_inheritable(Handle attribute) {
  return llvm::isa<clang::InheritableAttr>(static_cast<const clang::Attr *>(attribute));
}

Handle bridge_statement_attribute(Handle statement, unsigned index) {
  const auto *source = dyn_cast<clang::AttributedStmt>(as_statement(statement));
  return source && index < source->getAttrs().size() ? source->getAttrs()[index] : nullptr;
}

template <typename Pragma> static const char *section_of(Bridge &bridge, Handle declaration) {
  const auto *pragma = as_declaration(declaration)->getAttr<Pragma>();
  return pragma ? bridge.save(pragma->getName()) : nullptr;
}

ImpliedAttributes bridge_implied_attributes(Bridge *bridge, Handle declaration) {
  return {{section_of<clang::PragmaClangTextSectionAttr>(*bridge, declaration),
           section_of<clang::PragmaClangDataSectionAttr>(*bridge, declaration),
           section_of<clang::PragmaClangBSSSectionAttr>(*bridge, declaration),
           section_of<clang::PragmaClangRodataSectionAttr>(*bridge, declaration),
           section_of<clang::PragmaClangRelroSectionAttr>(*bridge, declaration)}};
}

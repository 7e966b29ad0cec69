// Questions about types and declarations.
#include "ast/bridge/state.h"

#include <clang/AST/Attr.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/Builtins.h>

using clang::QualType;
using llvm::dyn_cast;

static const clang::Decl *as_declaration(Handle handle) {
  return static_cast<const clang::Decl *>(handle);
}

static FloatFormat float_format(const llvm::fltSemantics &semantics) {
  switch (llvm::APFloat::SemanticsToEnum(semantics)) {
  case llvm::APFloat::S_IEEEhalf:
    return FLOAT_HALF;
  case llvm::APFloat::S_BFloat:
    return FLOAT_BFLOAT;
  case llvm::APFloat::S_IEEEsingle:
    return FLOAT_SINGLE;
  case llvm::APFloat::S_x87DoubleExtended:
    return FLOAT_X87;
  case llvm::APFloat::S_IEEEquad:
    return FLOAT_QUAD;
  case llvm::APFloat::S_PPCDoubleDouble:
    return FLOAT_DOUBLE_DOUBLE;
  default:
    return FLOAT_DOUBLE;
  }
}

// With its typedefs, which libclang drops on the way.
static QualType inner_type(const clang::ASTContext &context, QualType type) {
  if (const auto *array = context.getAsArrayType(type))
    return array->getElementType();
  if (const auto *vector = type->getAs<clang::VectorType>())
    return vector->getElementType();
  if (const auto *complex = type->getAs<clang::ComplexType>())
    return complex->getElementType();
  if (const auto *atomic = type->getAs<clang::AtomicType>())
    return atomic->getValueType();
  if (const auto *function = type->getAs<clang::FunctionType>())
    return function->getReturnType();
  return type->isNullPtrType() ? context.VoidTy : type->getPointeeType();
}

static QualType promoted_type(const clang::ASTContext &context, QualType type) {
  if (const auto *complex = type->getAs<clang::ComplexType>())
    return complex->getElementType().UseExcessPrecision(context)
               ? context.getComplexType(context.FloatTy)
               : QualType();
  if (!type.UseExcessPrecision(context))
    return {};
  const auto *vector = type->getAs<clang::VectorType>();
  return vector ? context.getVectorType(context.FloatTy, vector->getNumElements(),
                                        vector->getVectorKind())
                : QualType(context.FloatTy);
}

static bool may_alias(QualType type) {
  if (const auto *tag = type->getAsTagDecl(); tag && tag->hasAttr<clang::MayAliasAttr>())
    return true;
  for (; const auto *name = type->getAs<clang::TypedefType>(); type = name->desugar())
    if (name->getDecl()->hasAttr<clang::MayAliasAttr>())
      return true;
  return false;
}

void bridge_type(Bridge *bridge, Type *type, TypeFacts *facts) {
  const clang::ASTContext &context = bridge->context;
  const QualType written = QualType::getFromOpaquePtr(type->handle);
  facts->unqualified = written.getCanonicalType().getUnqualifiedType().getAsOpaquePtr();
  facts->inner = inner_type(context, written).getAsOpaquePtr();
  facts->promoted = promoted_type(context, written).getAsOpaquePtr();
  facts->is_mfp8 = written->isMFloat8Type();
  if (const auto *name = written->getAs<clang::TypedefType>())
    facts->typedef_declaration = name->getDecl();
  if (const auto *function = written->getAs<clang::FunctionType>()) {
    type->prototype.is_noreturn = function->getNoReturnAttr();
    type->prototype.register_count = function->getRegParmType();
    if (function->getCallConv() != clang::CC_C)
      type->prototype.convention =
          bridge->save(clang::FunctionType::getNameForCallConv(function->getCallConv()));
  }

  type->has_address_space = written.hasAddressSpace();
  if (type->has_address_space || !written->isFunctionType())
    type->address_space = context.getTargetAddressSpace(written.getAddressSpace());
  type->may_alias = may_alias(written);
  if (const clang::RecordDecl *record = written->getAsRecordDecl())
    type->has_volatile_member = record->hasVolatileMember();
  type->is_variably_modified = written->isVariablyModifiedType();
  if (const auto *array = context.getAsVariableArrayType(written))
    type->bound = array->getSizeExpr();
  if (const auto *type_of = dyn_cast<clang::TypeOfExprType>(written.IgnoreParens()))
    type->operand = type->is_variably_modified ? type_of->getUnderlyingExpr() : nullptr;
  if (written->isPointerType())
    type->null_value = context.getTargetNullPointerValue(written);
  // libclang has no kind for _BitInt and __bf16, so all the numbers are told apart here.
  if (written->isIntegerType()) {
    type->kind = written->hasBooleanRepresentation() ? TYPE_BOOL : TYPE_INTEGER;
    type->bits = context.getIntWidth(written);
    type->is_signed = written->isSignedIntegerOrEnumerationType();
    type->is_bit_precise = written->isBitIntType();
  } else if (written->isRealFloatingType()) {
    type->kind = TYPE_FLOAT;
    type->format = float_format(context.getFloatTypeSemantics(written));
  } else if (written->isBuiltinType() && !written->isPlaceholderType() && !facts->is_mfp8 &&
             type->kind == TYPE_UNSUPPORTED) {
    type->kind = TYPE_OPAQUE;
  }
}

static const char *name_of(const clang::NamedDecl *declaration) {
  return declaration->getIdentifier() ? declaration->getIdentifier()->getNameStart() : "";
}

void bridge_record(Bridge *bridge, Handle declaration, Record *record) {
  const auto *first = llvm::cast<clang::RecordDecl>(as_declaration(declaration));
  const clang::RecordDecl *definition = first->getDefinition();
  record->name = name_of(first);
  record->is_union = first->isUnion();
  record->location = (definition ? definition : first)->getLocation().getRawEncoding();
  if (!definition)
    return;
  record->is_transparent = definition->hasAttr<clang::TransparentUnionAttr>();
  record->has_flexible_array = definition->hasFlexibleArrayMember();
  record->natural_alignment =
      bridge->context.getASTRecordLayout(definition).getUnadjustedAlignment().getQuantity();
}

// libclang's own query checks the whole record on every call.
Handle bridge_field(Bridge *bridge, Handle declaration, Field *field) {
  const auto *member = llvm::cast<clang::FieldDecl>(as_declaration(declaration));
  field->name = name_of(member);
  field->location = member->getLocation().getRawEncoding();
  field->bit_offset = bridge->context.getFieldOffset(member);
  return member->getType().getAsOpaquePtr();
}

const Processor *find_processor(Bridge &bridge, const clang::FunctionDecl *function) {
  const auto *attribute = function ? function->getAttr<clang::TargetAttr>() : nullptr;
  const auto [entry, is_new] =
      bridge.processors.try_emplace(attribute ? attribute->getFeaturesStr() : "");
  if (!is_new)
    return &entry->second;

  const clang::TargetOptions &options = bridge.context.getTargetInfo().getTargetOpts();
  llvm::StringMap<bool> map = options.FeatureMap;
  clang::ParsedTargetAttr chosen;
  if (attribute) {
    map.clear();
    bridge.context.getFunctionFeatureMap(map, function);
    chosen = bridge.context.filterFunctionTargetAttrs(attribute);
  }
  std::vector<std::string> features;
  std::string builtin_features = "+code-object-v" + std::to_string(options.CodeObjectVersion / 100);
  for (const auto &feature : map) {
    const std::string setting = (feature.second ? "+" : "-") + feature.getKey().str();
    builtin_features += "," + setting;
    if (!bridge.context.getTargetInfo().isReadOnlyFeature(feature.getKey()))
      features.push_back(setting);
  }
  llvm::sort(features);
  // Those that were written come first, since an error should name one of them.
  std::vector<llvm::StringRef> required;
  for (const std::string &feature : llvm::concat<std::string>(chosen.Features, features))
    if (attribute && feature[0] == '+' && llvm::is_contained(features, feature))
      required.push_back(llvm::StringRef(feature).drop_front());
  const llvm::StringRef tune = chosen.CPU.empty() ? llvm::StringRef(options.TuneCPU) : "";
  entry->second = {bridge.save(builtin_features),
                   bridge.save(chosen.CPU.empty() ? llvm::StringRef(options.CPU) : chosen.CPU),
                   bridge.save(chosen.Tune.empty() ? tune : chosen.Tune),
                   bridge.save(llvm::join(features, ",")),
                   bridge.save(llvm::join(required, ",")),
                   options.CodeObjectVersion};
  return &entry->second;
}

static Attribute read_attribute(Bridge &bridge, const clang::Attr *source) {
  llvm::StringRef name = source->getSpelling();
  if (name.starts_with("__") && name.ends_with("__"))
    name = name.drop_front(2).drop_back(2);
  Attribute attribute = {
      bridge.save(name), nullptr, {}, nullptr, source->getLocation().getRawEncoding()};
  const auto number = [&](const clang::Expr *value) {
    return value ? value->EvaluateKnownConstInt(bridge.context).getExtValue() : 0;
  };
  const auto has_numbers = [&](std::initializer_list<int64_t> numbers) {
    llvm::copy(numbers, attribute.numbers);
  };
  if (const auto *a = dyn_cast<clang::SectionAttr>(source))
    attribute.text = bridge.save(a->getName());
  else if (const auto *a = dyn_cast<clang::TargetAttr>(source))
    attribute.text = bridge.save(a->getFeaturesStr());
  else if (const auto *a = dyn_cast<clang::AliasAttr>(source))
    attribute.text = bridge.save(a->getAliasee());
  else if (const auto *a = dyn_cast<clang::IFuncAttr>(source))
    attribute.text = bridge.save(a->getResolver());
  else if (const auto *a = dyn_cast<clang::TLSModelAttr>(source))
    attribute.text = bridge.save(a->getModel());
  else if (const auto *a = dyn_cast<clang::ErrorAttr>(source))
    attribute.text = bridge.save(a->getUserDiagnostic());
  else if (const auto *a = dyn_cast<clang::CleanupAttr>(source))
    attribute.function = a->getFunctionDecl();
  else if (const auto *a = dyn_cast<clang::ConstructorAttr>(source))
    attribute.numbers[0] = a->getPriority() ? number(a->getPriority()) : a->DefaultPriority;
  else if (const auto *a = dyn_cast<clang::DestructorAttr>(source))
    attribute.numbers[0] = a->getPriority() ? number(a->getPriority()) : a->DefaultPriority;
  else if (const auto *a = dyn_cast<clang::AMDGPUFlatWorkGroupSizeAttr>(source))
    has_numbers({number(a->getMin()), number(a->getMax())});
  else if (const auto *a = dyn_cast<clang::AMDGPUWavesPerEUAttr>(source))
    has_numbers({number(a->getMin()), number(a->getMax())});
  else if (const auto *a = dyn_cast<clang::AMDGPUNumSGPRAttr>(source))
    has_numbers({a->getNumSGPR()});
  else if (const auto *a = dyn_cast<clang::AMDGPUNumVGPRAttr>(source))
    has_numbers({a->getNumVGPR()});
  else if (const auto *a = dyn_cast<clang::AMDGPUMaxNumWorkGroupsAttr>(source))
    has_numbers({number(a->getMaxNumWorkGroupsX()), number(a->getMaxNumWorkGroupsY()),
                 number(a->getMaxNumWorkGroupsZ())});
  else if (const auto *a = dyn_cast<clang::WebAssemblyExportNameAttr>(source))
    attribute.text = bridge.save(a->getExportName());
  else if (const auto *a = dyn_cast<clang::WebAssemblyImportNameAttr>(source))
    attribute.text = bridge.save(a->getImportName());
  else if (const auto *a = dyn_cast<clang::WebAssemblyImportModuleAttr>(source))
    attribute.text = bridge.save(a->getImportModule());
  else if (const auto *a = dyn_cast<clang::PassObjectSizeAttr>(source))
    attribute = {
        "pass_object_size", nullptr, {a->getType(), a->isDynamic()}, nullptr, attribute.location};
  else if (const auto *a = dyn_cast<clang::RestrictAttr>(source); a && a->getDeallocator())
    attribute.name = "malloc_with_deallocator";
  return attribute;
}

template <typename Pragma>
static void read_section_pragma(Bridge &bridge, const clang::Decl *source, const char *name,
                                llvm::SmallVectorImpl<Attribute> &attributes) {
  if (const auto *pragma = source->getAttr<Pragma>())
    attributes.push_back({name, bridge.save(pragma->getName()), {}, nullptr, 0});
}

static void read_attributes(Bridge &bridge, const clang::Decl *latest, Decl &decl) {
  llvm::SmallVector<Attribute> attributes;
  read_section_pragma<clang::PragmaClangTextSectionAttr>(bridge, latest, ".text", attributes);
  read_section_pragma<clang::PragmaClangDataSectionAttr>(bridge, latest, ".data", attributes);
  read_section_pragma<clang::PragmaClangBSSSectionAttr>(bridge, latest, ".bss", attributes);
  read_section_pragma<clang::PragmaClangRodataSectionAttr>(bridge, latest, ".rodata", attributes);
  read_section_pragma<clang::PragmaClangRelroSectionAttr>(bridge, latest, ".data.rel.ro",
                                                          attributes);
  for (const clang::Attr *source : latest->attrs())
    if (const Attribute attribute = read_attribute(bridge, source); attribute.name[0] != '(')
      attributes.push_back(attribute); // the others are Clang's notes to itself
  decl.attributes = bridge.save_array<Attribute>(attributes);
  decl.attribute_count = attributes.size();
}

static void read_symbol(Bridge &bridge, const clang::NamedDecl *latest, clang::GVALinkage linkage,
                        Decl &decl) {
  decl.linkage = linkage == clang::GVA_Internal              ? LINKAGE_INTERNAL
                 : linkage == clang::GVA_AvailableExternally ? LINKAGE_INLINE_ONLY
                 : linkage == clang::GVA_StrongExternal      ? LINKAGE_EXTERNAL
                                                             : LINKAGE_MERGEABLE;
  // On most targets, -fvisibility does not apply to what is only declared.
  const clang::LinkageInfo info = latest->getLinkageAndVisibility();
  if (info.isVisibilityExplicit() || bridge.context.getLangOpts().SetVisibilityForExternDecls ||
      (decl.is_defined && decl.linkage != LINKAGE_INLINE_ONLY))
    decl.visibility = info.getVisibility() == clang::HiddenVisibility      ? VISIBILITY_HIDDEN
                      : info.getVisibility() == clang::ProtectedVisibility ? VISIBILITY_PROTECTED
                                                                           : VISIBILITY_DEFAULT;
  if (const auto *label = latest->getAttr<clang::AsmLabelAttr>()) {
    decl.symbol = bridge.save(label->getLabel());
  } else if (latest->hasAttr<clang::OverloadableAttr>()) {
    std::string symbol;
    llvm::raw_string_ostream stream(symbol);
    const std::unique_ptr<clang::MangleContext> mangler(bridge.context.createMangleContext());
    mangler->mangleName(llvm::cast<clang::FunctionDecl>(latest), stream);
    decl.symbol = bridge.save(symbol);
  }
}

static void read_builtin(Bridge &bridge, const clang::FunctionDecl *function, Decl &decl) {
  const clang::Builtin::Context &builtins = bridge.context.BuiltinInfo;
  const unsigned id = function->getBuiltinID();
  if (!id)
    return;
  const llvm::StringRef name = bridge.save(builtins.getName(id));
  decl.builtin.name = name.data();
  if (builtins.isPredefinedLibFunction(id)) {
    decl.builtin.is_library_function = true;
    // memcpy is __builtin_memcpy, but longjmp is not __builtin_longjmp.
    const auto twin = bridge.context.Idents.find("__builtin_" + name.str());
    if (twin != bridge.context.Idents.end() && twin->second->getBuiltinID() &&
        builtins.isLibFunction(twin->second->getBuiltinID()))
      decl.builtin.name = twin->second->getNameStart();
  } else if (builtins.isLibFunction(id)) {
    decl.builtin.library_name = name.drop_front(llvm::StringRef("__builtin_").size()).data();
  }
  // sincos is never const, since it writes its results; and no library has an fmaf16 to call.
  const bool is_math = builtins.isConstWithoutErrnoAndExceptions(id) || name.contains("sincos");
  decl.builtin.may_set_errno = is_math && id != clang::Builtin::BI__builtin_fmaf16 &&
                               !function->hasAttr<clang::ConstAttr>() &&
                               bridge.context.getLangOpts().MathErrno;
}

static const clang::ValueDecl *read_function(Bridge &bridge, const clang::FunctionDecl *latest,
                                             Decl &decl) {
  const clang::FunctionDecl *function = latest;
  decl.kind = DECL_FUNCTION;
  decl.has_static_storage = true;
  decl.contents = latest->getBody(function);
  decl.is_defined = latest->isDefined();
  decl.is_main = latest->isMain();
  decl.is_inline = function->isInlined();
  decl.is_inline_builtin = function->isInlineBuiltinDeclaration();
  decl.has_strict_floats = function->hasAttr<clang::StrictFPAttr>() || function->UsesFPIntrin();
  decl.alignment = latest->getMaxAlignment() / 8;
  decl.processor = find_processor(bridge, latest);
  read_symbol(bridge, latest,
              decl.contents                   ? bridge.context.GetGVALinkageForFunction(function)
              : latest->isExternallyVisible() ? clang::GVA_StrongExternal
                                              : clang::GVA_Internal,
              decl);
  read_builtin(bridge, latest, decl);
  return function;
}

static const clang::ValueDecl *read_variable(Bridge &bridge, const clang::VarDecl *latest,
                                             Decl &decl) {
  const clang::VarDecl *variable = latest->getDefinition();
  const bool is_tentative = !variable && latest->hasDefinition() != clang::VarDecl::DeclarationOnly;
  for (const clang::VarDecl *other = latest; other && !variable; other = other->getPreviousDecl())
    variable = other->getActingDefinition();
  decl.kind = DECL_VARIABLE;
  decl.is_defined = variable != nullptr;
  variable = variable ? variable : latest;
  decl.contents = llvm::isa<clang::ParmVarDecl>(variable) ? nullptr : variable->getInit();
  decl.has_static_storage = variable->hasGlobalStorage();
  decl.is_static_local = variable->isStaticLocal();
  decl.is_read_only = variable->getType().isConstant(bridge.context);
  decl.alignment = std::max(bridge.context.getDeclAlign(variable).getQuantity(),
                            static_cast<int64_t>(latest->getMaxAlignment() / 8));
  const auto *label = latest->getAttr<clang::AsmLabelAttr>();
  if (label && variable->getStorageClass() == clang::SC_Register)
    decl.register_name = bridge.save(label->getLabel());
  else if (decl.has_static_storage)
    read_symbol(bridge, latest,
                latest->isExternallyVisible() && !decl.is_static_local ? clang::GVA_StrongExternal
                                                                       : clang::GVA_Internal,
                decl);
  if (is_tentative && decl.linkage == LINKAGE_EXTERNAL)
    decl.linkage = LINKAGE_TENTATIVE;
  return variable;
}

void bridge_declaration(Bridge *bridge, Decl *decl, DeclFacts *facts) {
  const clang::Decl *latest = as_declaration(decl->handle)->getMostRecentDecl();
  const clang::Decl *chosen = latest;
  if (const auto *named = dyn_cast<clang::NamedDecl>(latest))
    decl->name = decl->symbol = name_of(named);
  if (const auto *function = dyn_cast<clang::FunctionDecl>(latest))
    chosen = read_function(*bridge, function, *decl);
  else if (const auto *variable = dyn_cast<clang::VarDecl>(latest))
    chosen = read_variable(*bridge, variable, *decl);
  else if (llvm::isa<clang::LabelDecl>(latest))
    decl->kind = DECL_LABEL;

  if (const auto *name = dyn_cast<clang::TypedefNameDecl>(chosen)) {
    decl->kind = DECL_TYPEDEF;
    facts->type = name->getUnderlyingType().getAsOpaquePtr();
  } else if (const auto *value = dyn_cast<clang::ValueDecl>(chosen)) {
    facts->type = value->getType().getAsOpaquePtr();
    read_attributes(*bridge, latest, *decl);
  }
  facts->size_type = bridge->context.getSizeType().getAsOpaquePtr();
  if (const auto *parameter = dyn_cast<clang::ParmVarDecl>(chosen))
    facts->written_type = parameter->getOriginalType().getAsOpaquePtr();
  decl->handle = chosen;
  decl->location = chosen->getLocation().getRawEncoding();
}

Handle bridge_first_declaration(Handle declaration) {
  return as_declaration(declaration)->getCanonicalDecl();
}

bool bridge_must_be_emitted(Bridge *bridge, Handle declaration) {
  const clang::Decl *source = as_declaration(declaration);
  return (llvm::isa<clang::FunctionDecl, clang::VarDecl>(source) &&
          bridge->context.DeclMustBeEmitted(source)) ||
         source->hasAttr<clang::IFuncAttr>();
}

const char *bridge_file_scope_assembly(Bridge *bridge, Handle declaration) {
  const auto *assembly = dyn_cast<clang::FileScopeAsmDecl>(as_declaration(declaration));
  return assembly ? bridge->save(assembly->getAsmString()) : nullptr;
}

Handle bridge_find_global(Bridge *bridge, const char *name) {
  // C keeps no look-up table for a unit. Only aliases ask, and the first of them makes one.
  if (bridge->globals.empty())
    for (const clang::Decl *source : bridge->context.getTranslationUnitDecl()->decls())
      if (llvm::isa<clang::FunctionDecl, clang::VarDecl>(source)) {
        const auto *label = source->getAttr<clang::AsmLabelAttr>();
        bridge
            ->globals[label ? label->getLabel() : llvm::cast<clang::NamedDecl>(source)->getName()] =
            source;
      }
  return bridge->globals.lookup(name);
}

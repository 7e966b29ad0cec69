// Questions about types and declarations.
#include "ast/bridge/state.h"

#include <clang/AST/RecordLayout.h>
#include <clang/Basic/Builtins.h>

using clang::QualType;

// With its typedefs, which libclang drops on the way.
// svcount_t has no lanes.
static bool is_scalable(QualType type) {
  return (type->isSVESizelessBuiltinType() || type->isRVVSizelessBuiltinType()) &&
         !type->isSpecificBuiltinType(clang::BuiltinType::SveCount);
}

static QualType inner_type(const clang::ASTContext &context, QualType type) {
  if (const auto *array = context.getAsArrayType(type))
    return array->getElementType();
  if (const auto *vector = type->getAs<clang::VectorType>())
    return vector->getElementType();
  if (is_scalable(type))
    return context.getBuiltinVectorTypeInfo(type->castAs<clang::BuiltinType>()).ElementType;
  if (const auto *complex = type->getAs<clang::ComplexType>())
    return complex->getElementType();
  if (const auto *atomic = type->getAs<clang::AtomicType>())
    return atomic->getValueType();
  if (const auto *function = type->getAs<clang::FunctionType>())
    return function->getReturnType();
  return type->isNullPtrType() ? context.VoidTy : type->getPointeeType();
}

static QualType promoted_type(const clang::ASTContext &context, QualType type) {
  const auto *complex = type->getAs<clang::ComplexType>();
  if (!(complex ? complex->getElementType() : type).UseExcessPrecision(context))
    return {};
  if (const auto *lanes = type->getAs<clang::VectorType>())
    return context.getVectorType(context.FloatTy, lanes->getNumElements(), lanes->getVectorKind());
  return complex ? context.getComplexType(context.FloatTy) : context.FloatTy;
}

// A typedef's was evaluated where it was declared.
static const clang::Expr *operand_of(const clang::ASTContext &context, QualType type) {
  for (QualType outer; type != outer && !llvm::isa<clang::TypedefType>(type);
       outer = type, type = type.getSingleStepDesugaredType(context))
    if (const auto *type_of = dyn_cast<clang::TypeOfExprType>(type))
      return type_of->getUnderlyingExpr();
  return nullptr;
}

static void read_function_type(const clang::FunctionType *function, Prototype &prototype) {
  prototype.is_noreturn = function->getNoReturnAttr();
  prototype.is_unchecked_target = function->getExtInfo().getNoCfCheck();
  prototype.register_count = function->getRegParmType();
  if (function->getCallConv() != clang::CC_C)
    prototype.convention = clang::FunctionType::getNameForCallConv(function->getCallConv()).data();
  prototype.has_register_count = function->getHasRegParm();
  prototype.saves_every_register = function->getExtInfo().getNoCallerSavedRegs();
  using Source = clang::FunctionType;
  static_assert(+STATE_READ == Source::ARM_In && +STATE_CHANGED == Source::ARM_InOut &&
                +STREAMING_EITHER == Source::SME_PStateSMCompatibleMask);
  const auto *full = dyn_cast<clang::FunctionProtoType>(function);
  for (unsigned i = 0; full && i < full->getNumParams(); i++)
    prototype.has_special_parameters |= full->getParameterABI(i) != clang::ParameterABI::Ordinary;
  const unsigned bits = full ? full->getAArch64SMEAttributes() : 0;
  prototype.streaming = {static_cast<uint8_t>(bits & (STREAMING_ALWAYS | STREAMING_EITHER)),
                         static_cast<uint8_t>(Source::getArmZAState(bits)),
                         static_cast<uint8_t>(Source::getArmZT0State(bits)),
                         (bits & Source::SME_AgnosticZAStateMask) != 0};
}

// The bits of a mask that is shorter than a byte are told by its kind.
static void read_fixed_length(const clang::ASTContext &context, const clang::VectorType *vector,
                              Type *type) {
  using Kind = clang::VectorKind;
  const Kind kind = vector->getVectorKind();
  const unsigned few_bits = kind == Kind::RVVFixedLengthMask_1   ? 1
                            : kind == Kind::RVVFixedLengthMask_2 ? 2
                            : kind == Kind::RVVFixedLengthMask_4 ? 4
                                                                 : 0;
  type->is_mask =
      few_bits || kind == Kind::SveFixedLengthPredicate || kind == Kind::RVVFixedLengthMask;
  if (type->is_mask || kind == Kind::SveFixedLengthData || kind == Kind::RVVFixedLengthData)
    type->scaled_lanes =
        (few_bits ? few_bits : vector->getNumElements() * (type->is_mask ? 8 : 1)) /
        context.getLangOpts().VScaleMin;
}

static void read_scalable(const clang::ASTContext &context, QualType written, Type *type) {
  const auto facts = context.getBuiltinVectorTypeInfo(written->castAs<clang::BuiltinType>());
  type->kind = TYPE_SCALABLE;
  type->scaled_lanes = facts.EC.getKnownMinValue();
  type->tuple_count = facts.NumVectors > 1 ? facts.NumVectors : 0;
  type->is_mask = facts.ElementType->isBooleanType();
  type->alignment = context.getTypeAlignInChars(written).getQuantity();
}

TypeFacts bridge_type(Bridge *bridge, Type *type) {
  const clang::ASTContext &context = bridge->context;
  const QualType written = QualType::getFromOpaquePtr(type->handle);
  TypeFacts facts = {};
  facts.inner = inner_type(context, written).getAsOpaquePtr();
  facts.promoted = promoted_type(context, written).getAsOpaquePtr();
  facts.is_mfp8 = written->isMFloat8Type();
  if (const auto *tagged = dyn_cast<clang::BTFTagAttributedType>(written.IgnoreParens()))
    facts.tag = tagged->getAttr();
  if (const clang::ArrayType *array = context.getAsArrayType(written))
    type->has_static_bound = array->getSizeModifier() == clang::ArraySizeModifier::Static;
  if (const auto *array = context.getAsVariableArrayType(written))
    type->bound = array->getSizeExpr();
  if (const auto *function = written->getAs<clang::FunctionType>())
    read_function_type(function, type->prototype);
  if (const clang::RecordDecl *record = written->getAsRecordDecl())
    type->has_volatile_member = record->hasVolatileMember();
  type->is_never_null =
      written->isPointerType() && written->getNullability() == clang::NullabilityKind::NonNull;
  type->has_address_space = written.hasAddressSpace();
  if (type->has_address_space || !written->isFunctionType())
    type->address_space = context.getTargetAddressSpace(written.getAddressSpace());
  type->is_variably_modified = written->isVariablyModifiedType();
  type->operand = type->is_variably_modified ? operand_of(context, written) : nullptr;
  type->null_value = written->isPointerType() ? context.getTargetNullPointerValue(written) : 0;
  if (const auto *vector = written->getAs<clang::VectorType>())
    read_fixed_length(context, vector, type);
  // libclang has no kind for _BitInt and __bf16, so all the numbers are told apart here.
  if (written->isIntegerType()) {
    type->kind = written->hasBooleanRepresentation() ? TYPE_BOOL : TYPE_INTEGER;
    type->bits = context.getIntWidth(written);
    type->is_signed = written->isSignedIntegerOrEnumerationType();
    type->is_bit_precise = written->isBitIntType();
  } else if (written->isRealFloatingType()) {
    type->kind = TYPE_FLOAT;
    facts.precision = llvm::APFloat::semanticsPrecision(context.getFloatTypeSemantics(written));
  } else if (is_scalable(written)) {
    read_scalable(context, written, type);
  } else if (written->isBuiltinType() && !written->isPlaceholderType() && !facts.is_mfp8 &&
             type->kind == TYPE_UNSUPPORTED) {
    type->kind = TYPE_OPAQUE;
  }
  return facts;
}

Handle bridge_typedef(Handle type) {
  const auto *name = QualType::getFromOpaquePtr(type)->getAs<clang::TypedefType>();
  return name ? name->getDecl() : nullptr;
}

Handle bridge_size_type(Bridge *bridge) {
  return bridge->context.getSizeType().getAsOpaquePtr();
}

Handle bridge_int_type(Bridge *bridge) {
  return bridge->context.IntTy.getAsOpaquePtr();
}

void bridge_record(Bridge *bridge, Handle definition, Record *record) {
  const auto *source = as_declaration<clang::RecordDecl>(definition);
  record->has_flexible_array = source->hasFlexibleArrayMember();
  record->has_microsoft_layout = source->isMsStruct(bridge->context);
  record->natural_alignment =
      bridge->context.getASTRecordLayout(source).getUnadjustedAlignment().getQuantity();
}

uint64_t bridge_field_offset(Bridge *bridge, Handle field) {
  return bridge->context.getFieldOffset(as_declaration<clang::FieldDecl>(field));
}

const char *bridge_name(Handle declaration) {
  const auto *named = dyn_cast<clang::NamedDecl>(as_declaration(declaration));
  return !named ? nullptr : named->getIdentifier() ? named->getIdentifier()->getNameStart() : "";
}

const char *bridge_assembler_name(Bridge *bridge, Handle declaration) {
  const auto *label = as_declaration(declaration)->getAttr<clang::AsmLabelAttr>();
  return label ? bridge->save(label->getLabel()) : nullptr;
}

const char *bridge_symbol(Bridge *bridge, Handle declaration) {
  const auto *source = as_declaration<clang::NamedDecl>(declaration);
  const clang::FunctionType *type = source->getFunctionType();
  if (!bridge->mangler->shouldMangleDeclName(source))
    return type && llvm::isa<clang::FunctionDecl>(source) &&
                   type->getCallConv() == clang::CC_X86RegCall
               ? bridge->save(("__regcall3__" + source->getName()).str())
               : nullptr;
  std::string symbol;
  llvm::raw_string_ostream stream(symbol);
  bridge->mangler->mangleName(source, stream);
  return bridge->save(symbol);
}

bool bridge_has_own_visibility(Bridge *bridge, Handle declaration) {
  const auto *source = as_declaration<clang::NamedDecl>(declaration);
  return source->getLinkageAndVisibility().isVisibilityExplicit() ||
         bridge->context.getLangOpts().SetVisibilityForExternDecls;
}

static void read_builtin(Bridge &bridge, const clang::FunctionDecl *function, Builtin &builtin) {
  const clang::Builtin::Context &builtins = bridge.context.BuiltinInfo;
  const unsigned id = function->getBuiltinID();
  const llvm::StringRef name = builtin.name = bridge.save(builtins.getName(id));
  builtin.is_library_function = builtins.isPredefinedLibFunction(id);
  if (builtin.is_library_function) {
    // memcpy is __builtin_memcpy, but longjmp is not __builtin_longjmp.
    const auto twin = bridge.context.Idents.find("__builtin_" + name.str());
    if (twin != bridge.context.Idents.end() && twin->second->getBuiltinID() &&
        builtins.isLibFunction(twin->second->getBuiltinID()))
      builtin.name = twin->second->getNameStart();
  } else if (builtins.isLibFunction(id)) {
    builtin.library_name = builtin.name + strlen("__builtin_");
  }
  // sincos is never const, since it writes its results; and no library has an fmaf16 to call.
  const bool is_math = builtins.isConstWithoutErrnoAndExceptions(id) || name.contains("sincos");
  builtin.may_set_errno = is_math && id != clang::Builtin::BI__builtin_fmaf16 &&
                          !function->hasAttr<clang::ConstAttr>() &&
                          bridge.context.getLangOpts().MathErrno;
}

static void read_scale(const clang::ASTContext &context, const clang::FunctionDecl *function,
                       Decl *decl) {
  using Kind = clang::TargetInfo::ArmStreamingKind;
  const auto *type = function->getType()->getAs<clang::FunctionProtoType>();
  const bool is_either =
      type && type->getAArch64SMEAttributes() & clang::FunctionType::SME_PStateSMCompatibleMask;
  const Kind kind = clang::IsArmStreamingFunction(function, true) ? Kind::Streaming
                    : is_either                                   ? Kind::StreamingCompatible
                                                                  : Kind::NotStreaming;
  const clang::TargetInfo &target = context.getTargetInfo();
  llvm::StringMap<bool> features;
  if ((function->hasAttr<clang::TargetAttr>() || decl->version) &&
      (target.hasAArch64ACLETypes() || target.hasRISCVVTypes()))
    context.getFunctionFeatureMap(
        features, clang::GlobalDecl(function, decl->version ? decl->version->position : 0));
  if (const auto range = target.getVScaleRange(context.getLangOpts(), kind, &features))
    std::tie(decl->least_scale, decl->most_scale) = *range;
}

void bridge_scale_of_version(Bridge *bridge, Decl *version) {
  read_scale(bridge->context, as_declaration<clang::FunctionDecl>(version->handle), version);
}

void bridge_function(Bridge *bridge, Decl *decl) {
  const auto *function = as_declaration<clang::FunctionDecl>(decl->handle);
  const clang::FunctionDecl *latest = function->getMostRecentDecl();
  decl->is_main = latest->isMain();
  decl->is_weak = latest->isWeak();
  decl->has_versions = latest->isMultiVersion();
  decl->is_inline_builtin = function->isInlineBuiltinDeclaration();
  decl->has_strict_floats = function->hasAttr<clang::StrictFPAttr>() || function->UsesFPIntrin();
  decl->alignment = latest->getMaxAlignment() / 8;
  if (latest->getBuiltinID())
    read_builtin(*bridge, latest, decl->builtin);
  if (!decl->contents)
    return;
  read_scale(bridge->context, function, decl);
  const clang::GVALinkage linkage = bridge->context.GetGVALinkageForFunction(function);
  decl->linkage = linkage == clang::GVA_Internal              ? LINKAGE_INTERNAL
                  : linkage == clang::GVA_AvailableExternally ? LINKAGE_INLINE_ONLY
                  : linkage == clang::GVA_StrongExternal      ? LINKAGE_EXTERNAL
                  : linkage == clang::GVA_DiscardableODR      ? LINKAGE_DISCARDABLE
                                                              : LINKAGE_MERGEABLE;
}

Handle bridge_variable(Bridge *bridge, Decl *decl, Handle *written_type) {
  const auto *variable = as_declaration<clang::VarDecl>(decl->handle);
  const clang::VarDecl *latest = variable->getMostRecentDecl();
  decl->is_weak = latest->isWeak();
  decl->is_result = variable->isNRVOVariable();
  decl->is_static_local = variable->isStaticLocal();
  decl->is_read_only = variable->getType().isConstant(bridge->context);
  decl->alignment = std::max<unsigned>(bridge->context.getDeclAlign(variable).getQuantity(),
                                       latest->getMaxAlignment() / 8);
  if (const auto *parameter = dyn_cast<clang::ParmVarDecl>(variable))
    *written_type = parameter->getOriginalType().getAsOpaquePtr();
  return variable->getType().getAsOpaquePtr();
}

bool bridge_is_defined(Handle declaration) {
  if (const auto *function = dyn_cast<clang::FunctionDecl>(as_declaration(declaration)))
    return function->isDefined();
  return as_declaration<clang::VarDecl>(declaration)->hasDefinition();
}

Handle bridge_latest_declaration(Handle declaration) {
  return as_declaration(declaration)->getMostRecentDecl();
}

Handle bridge_previous_declaration(Handle declaration) {
  return as_declaration(declaration)->getPreviousDecl();
}

Handle bridge_tentative_definition(Handle variable) {
  return as_declaration<clang::VarDecl>(variable)->getActingDefinition();
}

Handle bridge_next_declaration(Bridge *bridge, Handle declaration) {
  return declaration ? as_declaration(declaration)->getNextDeclInContext()
                     : *bridge->context.getTranslationUnitDecl()->decls_begin();
}

bool bridge_is_root(Bridge *bridge, Handle declaration, RootText *text) {
  const clang::Decl *source = as_declaration(declaration);
  if (llvm::isa<clang::FunctionDecl, clang::VarDecl>(source))
    return source->hasAttr<clang::IFuncAttr>() || bridge->context.DeclMustBeEmitted(source);
  const auto *comment = dyn_cast<clang::PragmaCommentDecl>(source);
  if (const auto *statement = dyn_cast<clang::FileScopeAsmDecl>(source))
    text->assembly = bridge->save(statement->getAsmString());
  else if (const auto *match = dyn_cast<clang::PragmaDetectMismatchDecl>(source))
    text->linker_option = bridge->save(
        ("/FAILIFMISMATCH:\"" + match->getName() + "=" + match->getValue() + "\"").str());
  else if (comment && comment->getCommentKind() == clang::PCK_Lib)
    text->library = comment->getArg().data();
  else if (comment && comment->getCommentKind() == clang::PCK_Linker)
    text->linker_option = comment->getArg().data();
  return text->assembly || text->library || text->linker_option;
}

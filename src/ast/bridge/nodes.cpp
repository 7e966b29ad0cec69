// Questions about statements and expressions.
#include "ast/bridge/state.h"

#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>

using clang::Stmt;

CXCursorKind bridge_cursor_kind(Handle statement) {
  static constexpr auto kinds = [] {
    std::array<uint16_t, Stmt::lastStmtConstant + 1> table = {};
    table[Stmt::ArraySubscriptExprClass] = CXCursor_ArraySubscriptExpr;
    table[Stmt::BinaryOperatorClass] = CXCursor_BinaryOperator;
    table[Stmt::CallExprClass] = CXCursor_CallExpr;
    table[Stmt::CharacterLiteralClass] = CXCursor_CharacterLiteral;
    table[Stmt::CompoundAssignOperatorClass] = CXCursor_CompoundAssignOperator;
    table[Stmt::CompoundStmtClass] = CXCursor_CompoundStmt;
    table[Stmt::ConditionalOperatorClass] = CXCursor_ConditionalOperator;
    table[Stmt::CXXBoolLiteralExprClass] = CXCursor_CXXBoolLiteralExpr;
    table[Stmt::CXXNullPtrLiteralExprClass] = CXCursor_CXXNullPtrLiteralExpr;
    table[Stmt::DeclRefExprClass] = CXCursor_DeclRefExpr;
    table[Stmt::FloatingLiteralClass] = CXCursor_FloatingLiteral;
    table[Stmt::ImaginaryLiteralClass] = CXCursor_ImaginaryLiteral;
    table[Stmt::StmtExprClass] = CXCursor_StmtExpr;
    table[Stmt::UnaryOperatorClass] = CXCursor_UnaryOperator;
    // What may follow one of OpenMP's directives.
    table[Stmt::DoStmtClass] = CXCursor_DoStmt;
    table[Stmt::ForStmtClass] = CXCursor_ForStmt;
    table[Stmt::GCCAsmStmtClass] = CXCursor_GCCAsmStmt;
    table[Stmt::IfStmtClass] = CXCursor_IfStmt;
    table[Stmt::LabelStmtClass] = CXCursor_LabelStmt;
    table[Stmt::NullStmtClass] = CXCursor_NullStmt;
    table[Stmt::SwitchStmtClass] = CXCursor_SwitchStmt;
    table[Stmt::WhileStmtClass] = CXCursor_WhileStmt;
    return table;
  }();
  const Stmt *source = as_statement(statement);
  if (const uint16_t kind = kinds[source->getStmtClass()])
    return static_cast<CXCursorKind>(kind);
  return llvm::isa<clang::Expr>(source) ? CXCursor_UnexposedExpr : CXCursor_UnexposedStmt;
}

// __builtin_dump_struct shares the address of each inner struct too. That may be computed again.
static bool is_part_of_shared(const clang::Expr *source) {
  source = source->IgnoreParenImpCasts();
  if (const auto *address = dyn_cast<clang::UnaryOperator>(source))
    return address->getOpcode() == clang::UO_AddrOf && is_part_of_shared(address->getSubExpr());
  if (const auto *member = dyn_cast<clang::MemberExpr>(source))
    return is_part_of_shared(member->getBase());
  return llvm::isa<clang::OpaqueValueExpr>(source);
}

static const Stmt *unwrapped(const Stmt *source) {
  if (const auto *shared = dyn_cast<clang::OpaqueValueExpr>(source))
    return is_part_of_shared(shared->getSourceExpr()) ? shared->getSourceExpr() : source;
  if (const auto *list = dyn_cast<clang::InitListExpr>(source))
    return !list->isSemanticForm()                                ? list->getSemanticForm()
           : list->isTransparent() || list->isStringLiteralInit() ? list->getInit(0)
                                                                  : source;
  if (llvm::isa<clang::FullExpr, clang::MaterializeTemporaryExpr, clang::PredefinedExpr>(source))
    return *source->child_begin();
  return llvm::isa<clang::ParenExpr, clang::UnaryOperator, clang::GenericSelectionExpr,
                   clang::ChooseExpr>(source)
             ? cast<clang::Expr>(source)->IgnoreParens()
             : source;
}

// libclang shows __builtin_dump_struct as the call that was written. Only its parent has the rest.
static const Stmt *rewritten(Bridge &bridge, const Stmt *source, Handle parent) {
  const auto *call = dyn_cast<clang::CallExpr>(source);
  if (!call || call->getBuiltinCallee() != clang::Builtin::BI__builtin_dump_struct)
    return source;
  if (!bridge.rewritten_calls.contains(call))
    for (const Stmt *child : as_statement(parent)->children())
      if (const auto *whole = llvm::dyn_cast_or_null<clang::PseudoObjectExpr>(child))
        bridge.rewritten_calls[whole->getSyntacticForm()] = whole;
  return bridge.rewritten_calls.lookup_or(call, source);
}

Handle bridge_unwrap(Bridge *bridge, Handle statement, Handle parent, bool *has_temporaries) {
  const Stmt *source = rewritten(*bridge, as_statement(statement), parent);
  for (const Stmt *inner; (inner = unwrapped(source)) != source; source = inner)
    *has_temporaries |= llvm::isa<clang::ExprWithCleanups>(source);
  return source;
}

static_assert(ROUND_DYNAMIC == static_cast<int>(llvm::RoundingMode::Dynamic) &&
              ROUND_UPWARD == static_cast<int>(llvm::RoundingMode::TowardPositive) &&
              +EXCEPTIONS_STRICT == clang::LangOptions::FPE_Strict);

static void read_float_options(const clang::FPOptions options, Node &node) {
  node.rounding = static_cast<uint8_t>(options.getRoundingMode());
  node.float_exceptions = options.getExceptionMode();
  node.float_options =
      FLOAT_REASSOCIATE * options.getAllowFPReassociate() |
      FLOAT_NO_NANS * options.getNoHonorNaNs() | FLOAT_NO_INFINITIES * options.getNoHonorInfs() |
      FLOAT_NO_SIGNED_ZEROS * options.getNoSignedZero() |
      FLOAT_RECIPROCAL * options.getAllowReciprocal() |
      FLOAT_APPROXIMATE * options.getAllowApproxFunc() |
      FLOAT_CONTRACT_ANYWHERE * options.allowFPContractAcrossStatement() |
      FLOAT_CONTRACT_IN_EXPRESSION * options.allowFPContractWithinStatement() |
      FLOAT_LIMITED_COMPLEX_RANGE * (options.getComplexRange() == clang::LangOptions::CX_Basic);
}

void bridge_default_options(Bridge *bridge, Node *node) {
  const clang::AtomicOptions options = bridge->context.getTargetInfo().getAtomicOpts();
  node->atomic_options = ATOMIC_REMOTE_MEMORY * options.remote_memory |
                         ATOMIC_FINE_GRAINED_MEMORY * options.fine_grained_memory |
                         ATOMIC_IGNORES_DENORMAL_MODE * options.ignore_denormal_mode;
  read_float_options(clang::FPOptions(bridge->context.getLangOpts()), *node);
}

template <typename... Classes> static bool has_own_float_options(const Stmt *source) {
  return ((llvm::isa<Classes>(source) && cast<Classes>(source)->hasStoredFPFeatures()) || ...);
}

// Asking for the place of a cast, a call or a subscript walks down to the leftmost operand, which
// would make a long chain quadratic. The walker gives those the place of their first child.
Handle bridge_expression(Bridge *bridge, Handle expression, Node *node) {
  const auto *source = as_statement<clang::Expr>(expression);
  if (const auto *conditional = dyn_cast<clang::AbstractConditionalOperator>(source))
    node->location = conditional->getQuestionLoc().getRawEncoding();
  else if (!llvm::isa<clang::ImplicitCastExpr, clang::CallExpr, clang::ArraySubscriptExpr>(source))
    node->location = source->getExprLoc().getRawEncoding();
  node->is_lvalue = source->isGLValue();
  if (has_own_float_options<clang::CastExpr, clang::BinaryOperator, clang::UnaryOperator,
                            clang::CallExpr, clang::ConvertVectorExpr>(source))
    read_float_options(source->getFPFeaturesInEffect(bridge->context.getLangOpts()), *node);
  return source->getType().getAsOpaquePtr();
}

namespace {

// Each of its functions returns the kind of the node.
struct Reading {
  Bridge &bridge;
  Node &node;
  NodeFacts &facts;

  void add(const Stmt *child) const {
    facts.add_child(&facts, child);
  }

  NodeKind with_children(NodeKind kind, const Stmt *source) const {
    for (const Stmt *child : source->children())
      add(child);
    return kind;
  }

  NodeKind with_bytes(NodeKind kind, llvm::StringRef bytes) const {
    node.text = bytes.data();
    node.number = bytes.size();
    return kind;
  }

  NodeKind list(const clang::InitListExpr *source) const {
    if (const clang::FieldDecl *field = source->getInitializedFieldInUnion())
      node.number = field->getFieldIndex();
    // In an override, the elements that a list does not reach are kept and not zeroed.
    if (source->hasArrayFiller() && llvm::isa<clang::NoInitExpr>(source->getArrayFiller()))
      node.number = 1;
    return with_children(EXPR_LIST, source);
  }

  NodeKind offset_of(const clang::OffsetOfExpr *source) const {
    clang::QualType type = source->getTypeSourceInfo()->getType();
    llvm::SmallVector<uint64_t> strides;
    for (unsigned i = 0; i < source->getNumComponents(); i++) {
      const clang::OffsetOfNode &step = source->getComponent(i);
      if (step.getKind() == clang::OffsetOfNode::Array) {
        type = bridge.context.getAsArrayType(type)->getElementType();
        strides.push_back(bridge.context.getTypeSizeInChars(type).getQuantity());
      } else {
        type = step.getField()->getType();
        node.number += bridge.context.getFieldOffset(step.getField()) / 8;
      }
    }
    node.numbers = bridge.save_array<uint64_t>(strides);
    return with_children(EXPR_OFFSET_OF, source);
  }

  NodeKind size_of(const clang::UnaryExprOrTypeTraitExpr *source) const {
    if (source->getKind() == clang::UETT_VectorElements &&
        source->getTypeOfArgument()->isSizelessVectorType()) {
      facts.operand_type = source->getTypeOfArgument().getAsOpaquePtr();
      return EXPR_LANE_COUNT;
    }
    const auto *array = bridge.context.getAsVariableArrayType(source->getTypeOfArgument());
    const bool is_count = source->getKind() == clang::UETT_CountOf;
    if (!array || (source->getKind() != clang::UETT_SizeOf && !is_count) ||
        (is_count && array->getSizeExpr()->isIntegerConstantExpr(bridge.context)))
      return EXPR_CONSTANT;
    add(source->isArgumentType() ? nullptr : source->getArgumentExpr());
    facts.operand_type = source->getTypeOfArgument().getAsOpaquePtr();
    node.number = is_count;
    return EXPR_VLA_SIZE;
  }

  // Clang stores them as: pointer, order, value, failure order, second value, weak, scope.
  NodeKind atomic(const clang::AtomicExpr *source) const {
    const unsigned count = source->getNumSubExprs() - (source->getScopeModel() ? 1 : 0);
    static const uint8_t written_order[][6] = {
        {}, {}, {0, 1}, {0, 2, 1}, {0, 2, 3, 1}, {0, 2, 4, 1, 3}, {0, 2, 4, 5, 1, 3}};
    node.text = bridge.save(source->getOpAsString());
    for (unsigned i = 0; i < source->getNumSubExprs(); i++)
      add(source->getSubExprs()[i < count ? written_order[count][i] : i]);
    return EXPR_BUILTIN;
  }

  // The parser has made it into the pointer, and calls in which EXPR_SHARED stands for that.
  NodeKind dump_struct(const clang::PseudoObjectExpr *source) const {
    const auto *call = dyn_cast<clang::CallExpr>(source->getSyntacticForm());
    if (!call || call->getBuiltinCallee() != clang::Builtin::BI__builtin_dump_struct)
      return NODE_UNSUPPORTED;
    node.text = "__builtin_dump_struct";
    add(call->getArg(0));
    for (const clang::Expr *step : source->semantics())
      if (!llvm::isa<clang::OpaqueValueExpr>(step))
        add(step);
    return EXPR_BUILTIN;
  }

  NodeKind expression(const Stmt *source) const {
    if (const auto *e = dyn_cast<clang::CastExpr>(source)) {
      facts.conversion = static_cast<Conversion>(e->getCastKind());
      node.is_explicit = llvm::isa<clang::ExplicitCastExpr>(e);
      add(e->getSubExpr());
      return EXPR_CAST;
    }
    switch (source->getStmtClass()) {
    case Stmt::IntegerLiteralClass: {
      const llvm::APInt value = cast<clang::IntegerLiteral>(source)->getValue();
      node.number = value.getLimitedValue();
      return value.getActiveBits() <= 64 ? EXPR_INTEGER : EXPR_CONSTANT;
    }
    case Stmt::MemberExprClass:
      node.number =
          cast<clang::FieldDecl>(cast<clang::MemberExpr>(source)->getMemberDecl())->getFieldIndex();
      return with_children(EXPR_MEMBER, source);
    case Stmt::StringLiteralClass:
      return with_bytes(EXPR_STRING, cast<clang::StringLiteral>(source)->getBytes());
    case Stmt::EmbedExprClass: {
      const auto *e = cast<clang::EmbedExpr>(source);
      return with_bytes(EXPR_EMBED, e->getDataStringLiteral()->getBytes().substr(
                                        e->getStartingElementPos(), e->getDataElementCount()));
    }
    case Stmt::ExtVectorElementExprClass: {
      llvm::SmallVector<uint32_t> lanes;
      cast<clang::ExtVectorElementExpr>(source)->getEncodedElementAccess(lanes);
      node.numbers = bridge.save_array<uint64_t>(llvm::to_vector_of<uint64_t>(lanes));
      return with_children(EXPR_SWIZZLE, source);
    }
    case Stmt::CompoundLiteralExprClass:
      node.number = cast<clang::CompoundLiteralExpr>(source)->isFileScope();
      return with_children(EXPR_COMPOUND_LITERAL, source);
    case Stmt::VAArgExprClass:
      node.number = cast<clang::VAArgExpr>(source)->isMicrosoftABI();
      return with_children(EXPR_VA_ARG, source);
    case Stmt::AddrLabelExprClass:
      facts.declaration = cast<clang::AddrLabelExpr>(source)->getLabel();
      return EXPR_LABEL_ADDRESS;
    case Stmt::InitListExprClass:
      return list(cast<clang::InitListExpr>(source));
    case Stmt::UnaryExprOrTypeTraitExprClass:
      return size_of(cast<clang::UnaryExprOrTypeTraitExpr>(source));
    case Stmt::OffsetOfExprClass:
      return offset_of(cast<clang::OffsetOfExpr>(source));
    case Stmt::AtomicExprClass:
      return atomic(cast<clang::AtomicExpr>(source));
    case Stmt::PseudoObjectExprClass:
      return dump_struct(cast<clang::PseudoObjectExpr>(source));
    case Stmt::BinaryConditionalOperatorClass:
      return with_children(EXPR_OR_ELSE, source);
    case Stmt::DesignatedInitUpdateExprClass:
      return with_children(EXPR_OVERRIDE, source);
    case Stmt::ShuffleVectorExprClass:
      return with_children(EXPR_SHUFFLE, source);
    case Stmt::ConvertVectorExprClass:
      return with_children(EXPR_CONVERT_VECTOR, source);
    case Stmt::OpaqueValueExprClass:
      return EXPR_SHARED;
    case Stmt::NoInitExprClass:
      return EXPR_KEEP;
    case Stmt::ImplicitValueInitExprClass:
      return EXPR_ZERO;
    case Stmt::TypeTraitExprClass:
    case Stmt::SourceLocExprClass:
      return EXPR_CONSTANT;
    default:
      return NODE_UNSUPPORTED;
    }
  }
};

} // namespace

void bridge_hidden_expression(Bridge *bridge, Handle expression, Node *node, NodeFacts *facts) {
  node->kind = Reading{*bridge, *node, *facts}.expression(as_statement(expression));
}

void bridge_computation_types(Handle update, NodeFacts *facts) {
  const auto *source = as_statement<clang::CompoundAssignOperator>(update);
  facts->operand_type = source->getComputationLHSType().getAsOpaquePtr();
  facts->result_type = source->getComputationResultType().getAsOpaquePtr();
}

unsigned bridge_parts_of_for(Handle loop) {
  const auto *source = as_statement<clang::ForStmt>(loop);
  return (source->getInit() ? 1 : 0) | (source->getCond() ? 2 : 0) | (source->getInc() ? 4 : 0);
}

Handle bridge_label(Handle statement) {
  const Stmt *source = as_statement(statement);
  if (const auto *label = dyn_cast<clang::LabelStmt>(source))
    return label->getDecl();
  const auto *jump = dyn_cast<clang::GotoStmt>(source);
  return jump ? jump->getLabel() : cast<clang::LoopControlStmt>(source)->getLabelDecl();
}

Handle bridge_assembly_label(Handle statement, unsigned index) {
  const auto *source = as_statement<clang::GCCAsmStmt>(statement);
  return index < source->getNumLabels() ? source->getLabelExpr(index) : nullptr;
}

Location bridge_closing_brace(Handle block) {
  return as_statement<clang::CompoundStmt>(block)->getRBracLoc().getRawEncoding();
}

const char *bridge_class_name(Handle statement) {
  return as_statement(statement)->getStmtClassName();
}

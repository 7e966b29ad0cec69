// OpenMP's directives, as far as -fopenmp-simd heeds them.
#include "ast/bridge/state.h"

#include <clang/AST/DeclOpenMP.h>
#include <clang/AST/StmtOpenMP.h>

bool bridge_is_directive(Handle statement) {
  return llvm::isa<clang::OMPExecutableDirective, clang::CapturedStmt>(as_statement(statement));
}

Handle bridge_directed_statement(Handle directive) {
  if (const auto *region = dyn_cast<clang::CapturedStmt>(as_statement(directive)))
    return region->getCapturedStmt();
  const auto *source = as_statement<clang::OMPExecutableDirective>(directive);
  return source->hasAssociatedStmt() ? source->getRawStmt() : nullptr;
}

static const clang::ValueDecl *named_variable(const clang::Expr *source) {
  const auto *name = dyn_cast<clang::DeclRefExpr>(source->IgnoreParenImpCasts());
  return name ? name->getDecl() : nullptr;
}

// The parser puts some of a clause's expressions into variables of its own.
static const clang::Expr *as_written(const clang::Expr *source) {
  const auto *holder =
      llvm::dyn_cast_or_null<clang::OMPCapturedExprDecl>(source ? named_variable(source) : nullptr);
  return holder ? holder->getInit() : source;
}

namespace {

struct Clauses {
  const clang::ASTContext &context;
  const clang::OMPExecutableDirective &source;
  llvm::SmallVector<ClauseItem> items;

  unsigned number(const clang::Expr *constant) const {
    return constant->EvaluateKnownConstInt(context).getZExtValue();
  }

  template <typename Clause> void add(const Clause *clause, ClauseItem item) {
    for (const clang::Expr *written : clause->varlist()) {
      item.variable = named_variable(written);
      items.push_back(item);
    }
  }

  template <typename Clause> void add_all(Sharing sharing) {
    for (const Clause *clause : source.getClausesOfKind<Clause>())
      add(clause, {sharing, nullptr, nullptr, 0});
  }

  void read_items() {
    add_all<clang::OMPPrivateClause>(SHARING_PRIVATE);
    add_all<clang::OMPLastprivateClause>(SHARING_CARRIED);
    add_all<clang::OMPReductionClause>(SHARING_CARRIED);
    for (const auto *clause : source.getClausesOfKind<clang::OMPLinearClause>())
      add(clause, {SHARING_LINEAR, nullptr, as_written(clause->getStep()), 0});
    for (const auto *clause : source.getClausesOfKind<clang::OMPAlignedClause>())
      if (clause->getAlignment())
        add(clause, {SHARING_ALIGNED, nullptr, nullptr, number(clause->getAlignment())});
  }
};

} // namespace

Directive bridge_directive(Bridge *bridge, Handle directive) {
  const auto *source = dyn_cast<clang::OMPExecutableDirective>(as_statement(directive));
  Directive result = {};
  result.is_simd = source && clang::isOpenMPSimdDirective(source->getDirectiveKind());
  if (!result.is_simd)
    return result;
  Clauses clauses = {bridge->context, *source, {}};
  result.depth = cast<clang::OMPLoopBasedDirective>(source)->getLoopsNumber();
  if (const auto *limit = source->getSingleClause<clang::OMPSafelenClause>()) {
    result.has_limit = true;
    result.width = clauses.number(limit->getSafelen());
  }
  if (const auto *width = source->getSingleClause<clang::OMPSimdlenClause>())
    result.width = clauses.number(width->getSimdlen());
  for (const auto *clause : source->getClausesOfKind<clang::OMPIfClause>())
    if (llvm::is_contained({llvm::omp::OMPD_unknown, llvm::omp::OMPD_simd},
                           clause->getNameModifier()))
      result.condition = as_written(clause->getCondition());
  clauses.read_items();
  result.items = bridge->save_array<ClauseItem>(clauses.items);
  result.item_count = clauses.items.size();
  return result;
}

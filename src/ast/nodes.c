/* Says what one statement or expression is, and lists its children. */
#include "ast/unit.h"

static inline void add_child(Reading *reading, const CXCursor *child) {
  CursorStack *stack = &reading->unit->waiting;
  if (G_UNLIKELY(stack->count == stack->capacity)) {
    stack->capacity = MAX(2 * stack->capacity, 1024);
    stack->cursors = g_renew(CXCursor, stack->cursors, stack->capacity);
  }
  stack->cursors[stack->count++] = *child;
  reading->node->count++;
}

static void add_hidden_child(NodeFacts *facts, Handle child) {
  Reading *reading = (Reading *)facts;
  const CXCursor cursor = statement_cursor(reading->unit, child);
  add_child(reading, &cursor);
}

static enum CXChildVisitResult visit_child(CXCursor child, CXCursor parent, CXClientData reading) {
  (void)parent;
  add_child(reading, &child);
  return CXChildVisit_Continue;
}

/* One level at a time: when it recurses, libclang visits constant expressions twice. */
static NodeKind with_children(Reading *reading, NodeKind kind) {
  clang_visitChildren(reading->cursor, visit_child, reading);
  return kind;
}

/* libclang skips the children that are left out. `present` has a bit for each of the others. */
static void spread_children(Reading *reading, unsigned places, unsigned present) {
  unsigned unplaced = reading->node->count;
  while (reading->node->count < places)
    add_hidden_child(&reading->facts, NULL);
  CXCursor *children = reading->unit->waiting.cursors + reading->unit->waiting.count - places;
  for (unsigned i = places; i-- > 0;)
    children[i] = present >> i & 1 ? children[--unplaced] : (CXCursor){0};
}

/* ---- Statements ---- */

static void add_assembly_operands(Reading *reading) {
  const CXCursor statement = reading->cursor;
  CXString constraint;
  CXCursor value;
  for (unsigned i = 0; clang_Cursor_getGCCAssemblyOutput(statement, i, &constraint, &value); i++) {
    clang_disposeString(constraint);
    add_child(reading, &value);
  }
  for (unsigned i = 0; clang_Cursor_getGCCAssemblyInput(statement, i, &constraint, &value); i++) {
    clang_disposeString(constraint);
    add_child(reading, &value);
  }
  Handle label;
  for (unsigned i = 0; (label = bridge_assembly_label(reading->node->handle, i)); i++)
    add_hidden_child(&reading->facts, label);
}

static NodeKind loop_jump(Node *node, NodeKind kind) {
  if (!bridge_label(node->handle))
    return kind;
  node->text = "NamedLoop";
  return NODE_UNSUPPORTED;
}

static NodeKind read_statement(Reading *reading) {
  Node *node = reading->node;
  switch (reading->cursor.kind) {
  case CXCursor_NullStmt:
    return STMT_EMPTY;
  case CXCursor_CompoundStmt:
    node->end_location = bridge_closing_brace(node->handle);
    return with_children(reading, STMT_BLOCK);
  case CXCursor_DeclStmt:
    return with_children(reading, STMT_DECLARATIONS);
  case CXCursor_IfStmt:
    return with_children(reading, STMT_IF);
  case CXCursor_WhileStmt:
    return with_children(reading, STMT_WHILE);
  case CXCursor_DoStmt:
    return with_children(reading, STMT_DO);
  case CXCursor_ForStmt:
    return with_children(reading, STMT_FOR);
  case CXCursor_SwitchStmt:
    return with_children(reading, STMT_SWITCH);
  case CXCursor_CaseStmt:
  case CXCursor_DefaultStmt:
    return with_children(reading, STMT_CASE);
  case CXCursor_BreakStmt:
    return loop_jump(node, STMT_BREAK);
  case CXCursor_ContinueStmt:
    return loop_jump(node, STMT_CONTINUE);
  case CXCursor_LabelStmt:
    reading->facts.declaration = bridge_label(node->handle);
    return with_children(reading, STMT_LABEL);
  case CXCursor_GotoStmt:
    reading->facts.declaration = bridge_label(node->handle);
    return STMT_GOTO;
  case CXCursor_IndirectGotoStmt:
    return with_children(reading, STMT_COMPUTED_GOTO);
  case CXCursor_ReturnStmt:
    return with_children(reading, STMT_RETURN);
  case CXCursor_GCCAsmStmt:
    add_assembly_operands(reading);
    return STMT_ASM;
  default:
    if (!bridge_is_directive(node->handle))
      return NODE_UNSUPPORTED;
    add_hidden_child(&reading->facts, bridge_directed_statement(node->handle));
    return STMT_DIRECTIVE;
  }
}

/* Gives each child the place that tree.h promises. */
static void place_children(Reading *reading) {
  enum { FIRST = 1, SECOND = 2, THIRD = 4, FOURTH = 8 };
  const unsigned count = reading->node->count;
  if (reading->node->kind == STMT_IF && count == 2)
    spread_children(reading, 3, FIRST | SECOND);
  else if (reading->node->kind == STMT_FOR)
    spread_children(reading, 4, bridge_parts_of_for(reading->node->handle) | FOURTH);
  else if (reading->node->kind == STMT_CASE && count < 3)
    spread_children(reading, 3, count == 2 ? FIRST | THIRD : THIRD);
  else if (reading->node->kind == STMT_RETURN && count == 0)
    spread_children(reading, 1, 0);
}

/* Each option is followed by its opposite, in the order of billow's bits. */
static uint8_t changed_atomic_options(uint8_t options, const Attribute *atomic) {
  for (unsigned i = 0; i < atomic->count; i++) {
    const unsigned bit = 1U << atomic->numbers[i] / 2;
    options = (uint8_t)(atomic->numbers[i] % 2 ? options & ~bit : options | bit);
  }
  return options;
}

static enum CXChildVisitResult take_child(CXCursor child, CXCursor parent, CXClientData result) {
  (void)parent;
  *(CXCursor *)result = child;
  return CXChildVisit_Continue;
}

static bool is_attributed(const CXCursor *cursor) {
  return cursor->kind == CXCursor_UnexposedStmt &&
         bridge_statement_attribute(statement_handle(*cursor), 0);
}

/* Moves on to the statement that the attributes belong to, and returns what is around that. */
static Handle read_statement_attributes(Reading *reading) {
  Node *node = reading->node;
  GArray *list = g_array_new(true, false, sizeof(Attribute));
  Handle wrapper = NULL;
  while (is_attributed(&reading->cursor)) {
    wrapper = statement_handle(reading->cursor);
    const unsigned first = list->len;
    for (unsigned i = 0; bridge_statement_attribute(wrapper, i); i++)
      append_attribute(reading->unit, list, bridge_statement_attribute(wrapper, i));
    const Attribute *atomic = attribute_named(&g_array_index(list, Attribute, first), "atomic");
    if (atomic)
      node->atomic_options = changed_atomic_options(node->atomic_options, atomic);
    clang_visitChildren(reading->cursor, take_child, &reading->cursor);
  }
  node->attributes = finish_attributes(reading->unit, list);
  return wrapper;
}

/* ---- Expressions ---- */

static NodeKind read_binary(Reading *reading) {
  static const Operator operators[] = {[CXBinaryOperator_Mul] = OP_MULTIPLY,
                                       [CXBinaryOperator_MulAssign] = OP_MULTIPLY,
                                       [CXBinaryOperator_Div] = OP_DIVIDE,
                                       [CXBinaryOperator_DivAssign] = OP_DIVIDE,
                                       [CXBinaryOperator_Rem] = OP_REMAINDER,
                                       [CXBinaryOperator_RemAssign] = OP_REMAINDER,
                                       [CXBinaryOperator_Add] = OP_ADD,
                                       [CXBinaryOperator_AddAssign] = OP_ADD,
                                       [CXBinaryOperator_Sub] = OP_SUBTRACT,
                                       [CXBinaryOperator_SubAssign] = OP_SUBTRACT,
                                       [CXBinaryOperator_Shl] = OP_SHIFT_LEFT,
                                       [CXBinaryOperator_ShlAssign] = OP_SHIFT_LEFT,
                                       [CXBinaryOperator_Shr] = OP_SHIFT_RIGHT,
                                       [CXBinaryOperator_ShrAssign] = OP_SHIFT_RIGHT,
                                       [CXBinaryOperator_And] = OP_AND,
                                       [CXBinaryOperator_AndAssign] = OP_AND,
                                       [CXBinaryOperator_Xor] = OP_XOR,
                                       [CXBinaryOperator_XorAssign] = OP_XOR,
                                       [CXBinaryOperator_Or] = OP_OR,
                                       [CXBinaryOperator_OrAssign] = OP_OR,
                                       [CXBinaryOperator_LT] = OP_LESS,
                                       [CXBinaryOperator_GT] = OP_GREATER,
                                       [CXBinaryOperator_LE] = OP_LESS_OR_EQUAL,
                                       [CXBinaryOperator_GE] = OP_GREATER_OR_EQUAL,
                                       [CXBinaryOperator_EQ] = OP_EQUAL,
                                       [CXBinaryOperator_NE] = OP_NOT_EQUAL,
                                       [CXBinaryOperator_LAnd] = OP_LOGICAL_AND,
                                       [CXBinaryOperator_LOr] = OP_LOGICAL_OR,
                                       [CXBinaryOperator_Comma] = OP_COMMA};
  const enum CXBinaryOperatorKind written = clang_getCursorBinaryOperatorKind(reading->cursor);
  if (written == CXBinaryOperator_Assign)
    return EXPR_ASSIGN;
  reading->node->op = operators[written];
  if (reading->cursor.kind != CXCursor_CompoundAssignOperator)
    return EXPR_BINARY;
  bridge_computation_types(reading->node->handle, &reading->facts);
  return EXPR_UPDATE;
}

/* __extension__ has been looked through. */
static Operator unary_operator(CXCursor cursor) {
  static const Operator operators[] = {[CXUnaryOperator_PostInc] = OP_POST_INCREMENT,
                                       [CXUnaryOperator_PostDec] = OP_POST_DECREMENT,
                                       [CXUnaryOperator_PreInc] = OP_PRE_INCREMENT,
                                       [CXUnaryOperator_PreDec] = OP_PRE_DECREMENT,
                                       [CXUnaryOperator_AddrOf] = OP_ADDRESS,
                                       [CXUnaryOperator_Deref] = OP_DEREFERENCE,
                                       [CXUnaryOperator_Plus] = OP_PLUS,
                                       [CXUnaryOperator_Minus] = OP_NEGATE,
                                       [CXUnaryOperator_Not] = OP_COMPLEMENT,
                                       [CXUnaryOperator_LNot] = OP_NOT,
                                       [CXUnaryOperator_Real] = OP_REAL,
                                       [CXUnaryOperator_Imag] = OP_IMAGINARY};
  return operators[clang_getCursorUnaryOperatorKind(cursor)];
}

static Cast cast_for(Conversion conversion) {
  switch (conversion) {
  case CONVERSION_NoOp:
  case CONVERSION_AtomicToNonAtomic:
  case CONVERSION_NonAtomicToAtomic:
    return CAST_NONE;
  case CONVERSION_LValueToRValue:
    return CAST_LOAD;
  case CONVERSION_ArrayToPointerDecay:
  case CONVERSION_FunctionToPointerDecay:
  case CONVERSION_BuiltinFnToFnPtr:
    return CAST_DECAY;
  case CONVERSION_BitCast:
    return CAST_BITS;
  case CONVERSION_LValueBitCast:
  case CONVERSION_LValueToRValueBitCast:
    return CAST_OBJECT_BITS;
  case CONVERSION_BooleanToSignedIntegral:
    return CAST_BOOL_TO_MASK;
  case CONVERSION_NullToPointer:
    return CAST_NULL;
  case CONVERSION_VectorSplat:
    return CAST_SPLAT;
  case CONVERSION_ToUnion:
    return CAST_TO_UNION;
  case CONVERSION_ToVoid:
    return CAST_TO_VOID;
  default:
    return CAST_VALUE; /* the translator refuses types that it cannot convert */
  }
}

static NodeKind read_reference(Reading *reading) {
  const CXCursor declaration = clang_getCursorReferenced(reading->cursor);
  if (clang_getCursorKind(declaration) == CXCursor_EnumConstantDecl)
    return EXPR_CONSTANT;
  reading->facts.declaration = declaration_handle(declaration);
  return EXPR_REFERENCE;
}

static NodeKind read_expression(Reading *reading) {
  Node *node = reading->node;
  switch (reading->cursor.kind) {
  case CXCursor_CharacterLiteral:
  case CXCursor_FloatingLiteral:
  case CXCursor_CXXBoolLiteralExpr:
  case CXCursor_CXXNullPtrLiteralExpr:
    return EXPR_CONSTANT;
  case CXCursor_ImaginaryLiteral:
    return with_children(reading, EXPR_IMAGINARY);
  case CXCursor_DeclRefExpr:
    return read_reference(reading);
  case CXCursor_ArraySubscriptExpr:
    return with_children(reading, EXPR_SUBSCRIPT);
  case CXCursor_CallExpr:
    return with_children(reading, EXPR_CALL);
  case CXCursor_UnaryOperator:
    node->op = unary_operator(reading->cursor);
    return with_children(reading, EXPR_UNARY);
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator:
    return with_children(reading, read_binary(reading));
  case CXCursor_ConditionalOperator:
    return with_children(reading, EXPR_CONDITIONAL);
  case CXCursor_StmtExpr:
    return with_children(reading, EXPR_STATEMENT);
  default:
    reading->facts.add_child = add_hidden_child;
    bridge_hidden_expression(reading->unit->bridge, node->handle, node, &reading->facts);
    if (node->kind == EXPR_CAST)
      node->cast = cast_for(reading->facts.conversion);
    return node->kind;
  }
}

/* libclang counts __builtin_bit_cast among the statements. */
static bool is_statement(enum CXCursorKind kind) {
  return kind >= CXCursor_FirstStmt && kind != CXCursor_BuiltinBitCastExpr;
}

void read_node(Reading *reading, Handle parent) {
  Unit *unit = reading->unit;
  Node *node = reading->node;
  const NodeFacts *facts = &reading->facts;
  if (is_attributed(&reading->cursor))
    parent = read_statement_attributes(reading);
  const Handle written = statement_handle(reading->cursor);
  node->handle = bridge_unwrap(unit->bridge, written, parent, &node->has_temporaries);
  if (node->handle != written)
    reading->cursor = statement_cursor(unit, node->handle);
  if (is_statement(reading->cursor.kind)) {
    node->kind = read_statement(reading);
    node->location = cursor_location(reading->cursor);
    place_children(reading);
  } else {
    node->kind = read_expression(reading);
    node->float_options = unit->defaults.float_options;
    node->rounding = unit->defaults.rounding;
    node->float_exceptions = unit->defaults.float_exceptions;
    node->type = ast_type(unit, bridge_expression(unit->bridge, node->handle, node));
  }
  if (node->kind == NODE_UNSUPPORTED && !node->text)
    node->text = bridge_class_name(node->handle);
  if (facts->declaration)
    node->decl = ast_declaration(unit, facts->declaration);
  if (facts->operand_type) {
    node->operand_type = ast_type(unit, facts->operand_type);
    node->result_type = ast_type(unit, facts->result_type);
  }
}

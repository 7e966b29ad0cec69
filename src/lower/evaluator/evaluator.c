/* Walks the nodes of a definition. */
#include "lower/operations/operations.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FUNCTION_DEPTH = 32 };

static Value (*const operation_functions[OPERATION_COUNT])(const OperationCall *) = {
#define X(identifier, spelling, fewest, most, function) function,
    OPERATIONS(X)
#undef X
};

void evaluator_fail(Evaluator *e, billow_status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(e->error.message, sizeof e->error.message, format, arguments);
  va_end(arguments);
  e->error.status = status;
  e->helper_depth = e->function_depth = e->meaning_depth = 0;
  longjmp(e->on_error, 1);
}

const Tables *enter_layer(Evaluator *e, const Tables *layer) {
  const Tables *former = e->tables;
  e->top = top_layer(e);
  e->tables = layer;
  e->layer_depth += layer != former;
  return former;
}

void leave_layer(Evaluator *e, const Tables *former) {
  e->layer_depth -= e->tables != former;
  e->tables = former;
}

Value apply_function(Evaluator *e, Value function, const Value *arguments, unsigned count) {
  if (function.kind != VALUE_FUNCTION || function.function->payload != count)
    ILL_FORMED(e, "expected a function of %u, as in 'lane => ...', not %s", count,
               describe_value(function).text);
  if (++e->function_depth > MAX_FUNCTION_DEPTH)
    ILL_FORMED(e, "a function cannot apply itself");
  const NodeId caller = e->node;
  const NodeId entry_node = e->entry_node;
  memcpy(function.variables + function.function->detail, arguments, count * sizeof *arguments);
  const Value result = evaluate(e, node_child(e->tables, function.function, 0), function.variables);
  e->function_depth--;
  e->node = caller;
  e->entry_node = entry_node;
  return result;
}

/* The nodes of other layers would mean nothing to the generator. */
static void blame(Evaluator *e, NodeId id) {
  if (e->layer_depth)
    return;
  e->node = id;
  if (e->helper_depth == 0)
    e->entry_node = id;
}

/* The operands become the helper's first variables. It has a frame of its own, which is large. */
__attribute__((noinline)) static Value call_helper(Evaluator *e, NodeId id, Value *variables) {
  const Node *node = &e->tables->nodes[id];
  Value own[MAX_VARIABLES];
  for (unsigned i = 1; i < node->child_count; i++)
    own[i - 1] = evaluate(e, node_child(e->tables, node, i), variables);
  blame(e, id);
  e->helper_depth++;
  const Value result = evaluate(e, node_child(e->tables, node, 0), own);
  e->helper_depth--;
  if (result.kind == VALUE_FUNCTION)
    ILL_FORMED(e, "a helper cannot return a function");
  return result;
}

static Value evaluate_call(Evaluator *e, NodeId id, Value *variables) {
  const Node *node = &e->tables->nodes[id];
  const unsigned count = node->child_count;
  Value operands[count + 1];
  for (unsigned i = 0; i < count; i++)
    operands[i] = evaluate(e, node_child(e->tables, node, i), variables);
  blame(e, id);

  if (node->kind == NODE_OPERATION)
    return operation_functions[node->detail](&(OperationCall){e, node->detail, count, operands});
  if (node->kind == NODE_INTRINSIC) {
    const Intrinsic *known = &e->tables->intrinsics[node->payload];
    return call_intrinsic(e, &(IntrinsicCall){.name = e->tables->text + known->name,
                                              .types = operands,
                                              .type_count = node->detail,
                                              .operands = operands + node->detail,
                                              .operand_count = count - node->detail,
                                              .known = known});
  }
  if (count == 0)
    ILL_FORMED(e, "nothing to apply");
  return apply_function(e, operands[0], operands + 1, count - 1);
}

static Value evaluate_type(Evaluator *e, int64_t literal) {
  const Type type = decode_type(e->context, literal);
  if (!type.llvm)
    ILL_FORMED(e, "no floating-point type has %u bits", type.bits);
  return type_value(type);
}

Value evaluate_property(Evaluator *e, unsigned property, Value *arguments) {
  if (!e->architecture)
    ILL_FORMED(e, "this depends on the target");
  if (++e->function_depth > MAX_FUNCTION_DEPTH)
    ILL_FORMED(e, "a property cannot depend on itself");
  Value variables[MAX_VARIABLES];
  const Tables *former = enter_layer(e, lowest_layer(e->tables));
  const Node *record = &e->tables->nodes[e->architecture->platforms[e->platform].record];
  const Value value =
      evaluate(e, node_child(e->tables, record, property), arguments ? arguments : variables);
  leave_layer(e, former);
  e->function_depth--;
  return value;
}

Value evaluate(Evaluator *e, NodeId id, Value *variables) {
  const Tables *tables = e->tables;
  const Node *node = &tables->nodes[id];
  switch ((NodeKind)node->kind) {
  case NODE_NUMBER:
    return number_value(node->payload);
  case NODE_REAL: {
    Value value = {.kind = VALUE_REAL};
    memcpy(&value.real, &node->payload, sizeof value.real);
    return value;
  }
  case NODE_TEXT:
    return text_value(tables->text + node->payload);
  case NODE_TYPE:
    blame(e, id);
    return evaluate_type(e, node->payload);
  case NODE_VARIABLE:
    if (variables[node->detail].loads_late)
      load_here(e->builder, variables[node->detail].ir);
    return variables[node->detail];
  case NODE_LET:
    variables[node->detail] = evaluate(e, node_child(tables, node, 0), variables);
    return evaluate(e, node_child(tables, node, 1), variables);
  case NODE_IF: {
    const Value condition = evaluate(e, node_child(tables, node, 0), variables);
    blame(e, id);
    return evaluate(e, node_child(tables, node, expect_number(e, condition) ? 1 : 2), variables);
  }
  case NODE_FUNCTION:
    return (Value){.kind = VALUE_FUNCTION, .function = node, .variables = variables};
  case NODE_HELPER:
    return call_helper(e, id, variables);
  case NODE_APPLY:
  case NODE_OPERATION:
  case NODE_INTRINSIC:
    return evaluate_call(e, id, variables);
  case NODE_PROPERTY:
    return evaluate_property(e, node->detail, variables);
  case NODE_NONE:
  case NODE_RECORD:
  case NODE_RANGES:
  case NODE_TEXTS:
    break;
  }
  ILL_FORMED(e, "expected an expression");
}

bool try_evaluate(Evaluator *e, NodeId id, Value *result) {
  Value variables[MAX_VARIABLES];
  if (setjmp(e->on_error))
    return false;
  *result = evaluate(e, id, variables);
  return true;
}

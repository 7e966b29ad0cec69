/* Parses expressions into nodes. Each function has the name of the rule that it reads. */
#include "gen/gen.h"
#include "lower/operations/operations.h"

#include <string.h>

enum { MAX_DEPTH = 200 };

static const struct {
  const char *spelling;
  unsigned fewest, most;
} operations[OPERATION_COUNT] = {
#define X(identifier, spelling, fewest, most, function) {spelling, fewest, most},
    OPERATIONS(X)
#undef X
};

/* From loosest to tightest. Unlike C's, the comparisons are looser than the bit operators. */
static const char *const binary_levels[][7] = {
    {"||"},       {"&&"},     {"==", "!=", "<", "<=", ">", ">="},
    {"|"},        {"^"},      {"&"},
    {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};
enum { TERM_LEVEL = 4 };

typedef struct {
  NodeId items[MAX_OPERANDS + 2];
  uint8_t count;
} NodeList;

bool token_is(const Token *token, const char *text) {
  return (token->kind == TOKEN_WORD || token->kind == TOKEN_SYMBOL) &&
         strcmp(token->text, text) == 0;
}

bool consume(Parser *parser, const char *text) {
  const bool found = token_is(parser->next, text);
  parser->next += found;
  return found;
}

static _Noreturn void unexpected(const Token *token, const char *what) {
  if (token->kind == TOKEN_END)
    fail_at(token->location, "expected %s before the end of the statement", what);
  fail_at(token->location, "expected %s, not '%s'", what, token->text);
}

void expect(Parser *parser, const char *text) {
  if (!consume(parser, text))
    unexpected(parser->next, g_strdup_printf("'%s'", text));
}

const Token *expect_kind(Parser *parser, TokenKind kind, const char *what) {
  if (parser->next->kind != kind)
    unexpected(parser->next, what);
  return parser->next++;
}

static unsigned reserve_slots(Parser *parser, Location location, unsigned count) {
  if (parser->slot_count + count > MAX_VARIABLES)
    fail_at(location, "more than %d variables; move a part into a helper", MAX_VARIABLES);
  parser->slot_count += count;
  return parser->slot_count - count;
}

static const Variable *find_variable(const Parser *parser, const Token *name) {
  for (unsigned i = parser->variable_count; i--;)
    if (token_is(name, parser->variables[i].name))
      return &parser->variables[i];
  return NULL;
}

/* Slots are never reused, so a function may be applied wherever it is in scope. */
void declare_variable(Parser *parser, const Token *name, unsigned pack_size) {
  if (find_variable(parser, name))
    fail_at(name->location, "'%s' is already declared", name->text);
  const unsigned slot = reserve_slots(parser, name->location, pack_size ? pack_size : 1);
  parser->variables[parser->variable_count++] = (Variable){name->text, slot, pack_size};
}

static NodeId make(Parser *parser, const Token *at, NodeKind kind, unsigned detail,
                   const NodeId *children, uint8_t count) {
  const Node node = {.kind = (uint8_t)kind, .child_count = count, .detail = (uint16_t)detail};
  return add_node(parser->draft, at->location, node, children);
}

static NodeId number(Parser *parser, const Token *at, int64_t value) {
  return add_literal(parser->draft, at->location, NODE_NUMBER, value);
}

static OperationId find_operation(const char *spelling) {
  unsigned id = 0;
  while (id < OPERATION_COUNT && strcmp(operations[id].spelling, spelling) != 0)
    id++;
  return (OperationId)id;
}

static void push(const Parser *parser, NodeList *list, NodeId node) {
  if (list->count == G_N_ELEMENTS(list->items))
    fail_at(parser->next->location, "more than %d operands", MAX_OPERANDS);
  list->items[list->count++] = node;
}

/* A pack stands for all its members. */
static void arguments(Parser *parser, NodeList *list) {
  if (!consume(parser, "(") || consume(parser, ")"))
    return;
  do {
    const Variable *pack = find_variable(parser, parser->next);
    if (pack && pack->pack_size && !token_is(parser->next + 1, "[")) {
      for (unsigned i = 0; i < pack->pack_size; i++)
        push(parser, list, make(parser, parser->next, NODE_VARIABLE, pack->slot + i, NULL, 0));
      parser->next++;
    } else {
      push(parser, list, parse_expression(parser));
    }
  } while (consume(parser, ","));
  expect(parser, ")");
}

static NodeId number_literal(Parser *parser, const Token *token) {
  const bool is_hexadecimal = g_str_has_prefix(token->text, "0x");
  guint64 value;
  if (g_ascii_string_to_unsigned(token->text + (is_hexadecimal ? 2 : 0), is_hexadecimal ? 16 : 10,
                                 0, G_MAXUINT64, &value, NULL))
    return number(parser, token, (int64_t)value);
  char *end;
  const double real = g_ascii_strtod(token->text, &end);
  if (*end || !strchr(token->text, '.'))
    fail_at(token->location, "'%s' is not a number of at most 64 bits", token->text);
  int64_t bits;
  memcpy(&bits, &real, sizeof bits);
  return add_literal(parser->draft, token->location, NODE_REAL, bits);
}

/* void, double_double, x86_amx, token, and i32, u8x16, p8x8, f64x2n, bf16 and their kin. Returns no
 * node for others. */
static NodeId type_name(Parser *parser, const Token *token) {
  static const char *const letters[] = {[ELEMENT_SIGNED] = "i",
                                        [ELEMENT_UNSIGNED] = "u",
                                        [ELEMENT_POLYNOMIAL] = "p",
                                        [ELEMENT_FLOAT] = "f",
                                        [ELEMENT_BFLOAT] = "bf"};
  if (token_is(token, "void"))
    return add_literal(parser->draft, token->location, NODE_TYPE, type_literal(ELEMENT_VOID, 0, 0));
  if (token_is(token, "x86_amx") || token_is(token, "token"))
    return add_literal(
        parser->draft, token->location, NODE_TYPE,
        type_literal(token_is(token, "token") ? ELEMENT_TOKEN : ELEMENT_X86_AMX, 0, 0));
  if (token_is(token, "double_double"))
    return add_literal(parser->draft, token->location, NODE_TYPE,
                       type_literal(ELEMENT_DOUBLE_DOUBLE, 128, 0));
  for (ElementKind kind = ELEMENT_SIGNED; kind <= ELEMENT_BFLOAT; kind++) {
    if (!letters[kind] || !g_str_has_prefix(token->text, letters[kind]))
      continue;
    const char *numbers = token->text + strlen(letters[kind]);
    const bool is_scalable = g_str_has_suffix(numbers, "n");
    g_autofree char *shape = g_strndup(numbers, strlen(numbers) - is_scalable);
    g_auto(GStrv) parts = g_strsplit(shape, "x", 2);
    guint64 bits;
    guint64 lanes = 0;
    if (!parts[0] || !g_ascii_string_to_unsigned(parts[0], 10, 1, 4096, &bits, NULL) ||
        (parts[1] ? !g_ascii_string_to_unsigned(parts[1], 10, 1, 4096, &lanes, NULL)
                  : is_scalable) ||
        (kind == ELEMENT_BFLOAT && bits != 16) || (kind == ELEMENT_POLYNOMIAL && bits < 8))
      continue;
    const int64_t literal = type_literal(kind, (unsigned)bits, (unsigned)lanes);
    return add_literal(parser->draft, token->location, NODE_TYPE,
                       is_scalable ? scalable_literal(literal) : literal);
  }
  return 0;
}

static NodeId variable_use(Parser *parser, const Token *name, const Variable *variable) {
  unsigned slot = variable->slot;
  if (variable->pack_size) {
    expect(parser, "[");
    const int64_t index = parse_constant(parser);
    if (index < 0 || index >= variable->pack_size)
      fail_at(name->location, "'%s' has %u members", name->text, variable->pack_size);
    slot += (unsigned)index;
    expect(parser, "]");
  }
  NodeList list = {{make(parser, name, NODE_VARIABLE, slot, NULL, 0)}, 1};
  if (!token_is(parser->next, "("))
    return list.items[0];
  arguments(parser, &list);
  return make(parser, name, NODE_APPLY, 0, list.items, list.count);
}

static void check_count(const Token *name, unsigned count, unsigned fewest, unsigned most) {
  if (count < fewest || count > most)
    fail_at(name->location, "'%s' takes %s%u operands, not %u", name->text,
            fewest == most   ? ""
            : count < fewest ? "at least "
                             : "at most ",
            count < fewest ? fewest : most, count);
}

static NodeId name_use(Parser *parser, const Token *name) {
  const Variable *variable = find_variable(parser, name);
  if (variable && (!token_is(parser->next, "(") || find_operation(name->text) == OPERATION_COUNT))
    return variable_use(parser, name, variable);
  NodeList list = {0};
  for (const Helper *helper = parser->helpers; helper; helper = helper->outer)
    if (token_is(name, helper->name)) {
      push(parser, &list, helper->body);
      arguments(parser, &list);
      check_count(name, list.count - 1U, helper->parameter_count, helper->parameter_count);
      return make(parser, name, NODE_HELPER, 0, list.items, list.count);
    }
  const OperationId id = find_operation(name->text);
  if (id != OPERATION_COUNT) {
    expect_operation_in_format(parser, name);
    arguments(parser, &list);
    check_count(name, list.count, operations[id].fewest, operations[id].most);
    return make(parser, name, NODE_OPERATION, id, list.items, list.count);
  }
  const NodeId type = type_name(parser, name);
  if (!type)
    fail_at(name->location, "unknown name '%s'", name->text);
  return type;
}

/* "@" name ["<" types ">"] "(" operands ")" */
static NodeId intrinsic(Parser *parser, const Token *at) {
  const Token *name = expect_kind(parser, TOKEN_WORD, "the name of an intrinsic");
  NodeList list = {0};
  if (consume(parser, "<")) {
    do
      push(parser, &list, parse_term(parser));
    while (consume(parser, ","));
    expect(parser, ">");
  }
  Node node = {.kind = NODE_INTRINSIC,
               .detail = list.count,
               .payload = add_intrinsic(parser->draft, name->text)};
  if (!token_is(parser->next, "("))
    unexpected(parser->next, "'('");
  arguments(parser, &list);
  check_count(name, list.count, 0, MAX_OPERANDS);
  node.child_count = list.count;
  return add_node(parser->draft, at->location, node, list.items);
}

static NodeId primary(Parser *parser) {
  const Token *token = parser->next;
  if (consume(parser, "(")) {
    const NodeId inner = parse_body(parser);
    expect(parser, ")");
    return inner;
  }
  if (consume(parser, "@"))
    return intrinsic(parser, token);
  if (token->kind == TOKEN_TEXT)
    return add_literal(parser->draft, token->location, NODE_TEXT,
                       add_text(parser->draft, parser->next++->text));
  expect_kind(parser, TOKEN_WORD, "an expression");
  return g_ascii_isdigit(token->text[0]) ? number_literal(parser, token) : name_use(parser, token);
}

static NodeId postfix(Parser *parser) {
  NodeId node = primary(parser);
  for (const Token *bracket = parser->next; consume(parser, "["); bracket = parser->next) {
    const NodeId operands[] = {node, parse_expression(parser)};
    node = make(parser, bracket, NODE_OPERATION, OP_EXTRACT, operands, 2);
    expect(parser, "]");
  }
  return node;
}

static void descend(Parser *parser) {
  if (++parser->depth > MAX_DEPTH)
    fail_at(parser->next->location, "the expression is too deeply nested");
}

static NodeId unary(Parser *parser) {
  const Token *sign = parser->next;
  if (!consume(parser, "-") && !consume(parser, "~") && !consume(parser, "!"))
    return postfix(parser);
  descend(parser);
  const NodeId operands[] = {unary(parser), number(parser, sign, token_is(sign, "~") ? -1 : 0)};
  parser->depth--;
  if (token_is(sign, "-"))
    return make(parser, sign, NODE_OPERATION, OP_NEGATE, operands, 1);
  return make(parser, sign, NODE_OPERATION, token_is(sign, "~") ? OP_XOR : OP_EQUAL, operands, 2);
}

static bool consume_operator(Parser *parser, unsigned level) {
  for (const char *const *spelling = binary_levels[level]; *spelling; spelling++)
    if (consume(parser, *spelling))
      return true;
  return false;
}

static NodeId binary(Parser *parser, unsigned level) {
  if (level == G_N_ELEMENTS(binary_levels))
    return unary(parser);
  NodeId left = binary(parser, level + 1);
  const unsigned outer_depth = parser->depth;
  for (const Token *sign = parser->next; consume_operator(parser, level); sign = parser->next) {
    descend(parser);
    const NodeId right = binary(parser, level + 1);
    if (token_is(sign, "||"))
      left = make(parser, sign, NODE_IF, 0, (NodeId[]){left, number(parser, sign, 1), right}, 3);
    else if (token_is(sign, "&&"))
      left = make(parser, sign, NODE_IF, 0, (NodeId[]){left, right, number(parser, sign, 0)}, 3);
    else
      left = make(parser, sign, NODE_OPERATION, find_operation(sign->text), (NodeId[]){left, right},
                  2);
  }
  parser->depth = outer_depth;
  return left;
}

NodeId parse_term(Parser *parser) {
  descend(parser);
  const NodeId term = binary(parser, TERM_LEVEL);
  parser->depth--;
  return term;
}

static bool starts_function(const Token *token) {
  if (token_is(token, "(")) {
    do
      token++;
    while (token->kind == TOKEN_WORD || token_is(token, ","));
    return token_is(token, ")") && token_is(token + 1, "=>");
  }
  return token->kind == TOKEN_WORD && token_is(token + 1, "=>");
}

/* (name | "(" names ")") "=>" expression */
static NodeId function(Parser *parser) {
  const Location location = parser->next->location;
  const unsigned outer_count = parser->variable_count;
  Node node = {.kind = NODE_FUNCTION, .child_count = 1, .detail = (uint16_t)parser->slot_count};
  const bool has_parentheses = consume(parser, "(");
  do {
    declare_variable(parser, expect_kind(parser, TOKEN_WORD, "a parameter"), 0);
    node.payload++;
  } while (has_parentheses && consume(parser, ","));
  if (has_parentheses)
    expect(parser, ")");
  expect(parser, "=>");
  const NodeId body = parse_expression(parser);
  parser->variable_count = outer_count;
  return add_node(parser->draft, location, node, &body);
}

static NodeId conditional(Parser *parser, const Token *keyword) {
  NodeId parts[3] = {parse_expression(parser)};
  expect(parser, "then");
  parts[1] = parse_expression(parser);
  expect(parser, "else");
  parts[2] = parse_expression(parser);
  return make(parser, keyword, NODE_IF, 0, parts, 3);
}

NodeId parse_expression(Parser *parser) {
  const Token *first = parser->next;
  descend(parser);
  NodeId node;
  if (consume(parser, "if"))
    node = conditional(parser, first);
  else
    node = starts_function(first) ? function(parser) : binary(parser, 0);
  parser->depth--;
  return node;
}

/* {[name "="] expression ";"} expression */
NodeId parse_body(Parser *parser) {
  const Token *first = parser->next;
  const bool is_named = first->kind == TOKEN_WORD && token_is(first + 1, "=");
  parser->next += is_named ? 2 : 0;
  NodeId parts[2] = {parse_expression(parser)};
  if (!is_named && !token_is(parser->next, ";"))
    return parts[0];
  expect(parser, ";");
  const unsigned outer_count = parser->variable_count;
  const unsigned slot = parser->slot_count;
  if (is_named)
    declare_variable(parser, first, 0);
  else
    (void)reserve_slots(parser, first->location, 1);
  parts[1] = parse_body(parser);
  parser->variable_count = outer_count;
  return make(parser, first, NODE_LET, slot, parts, 2);
}

int64_t parse_constant(Parser *parser) {
  const Location location = parser->next->location;
  const NodeId id = parse_expression(parser);
  if (draft_node(parser->draft, id)->kind != NODE_NUMBER)
    fail_at(location, "expected a constant number");
  return draft_node(parser->draft, id)->payload;
}

bool parse_guard(Parser *parser) {
  return !consume(parser, "if") || parse_constant(parser);
}

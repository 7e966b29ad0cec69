/* Parses entries. */
#include "gen/gen.h"

#include <string.h>

static uint16_t type_classes(Parser *parser) {
  uint16_t classes = 0;
  do {
    unsigned i = 0;
    while (i < CLASS_COUNT && !consume(parser, type_class_names[i]))
      i++;
    if (i == CLASS_COUNT)
      fail_at(parser->next->location, "expected a class of types, such as integer or float_vector");
    classes |= (uint16_t)(1U << i);
  } while (consume(parser, "|"));
  return classes;
}

/* range {"|" range}, where range is: term [".." term ["by" term]] */
static NodeId ranges(Parser *parser, NodeId first) {
  const Location location = parser->next->location;
  NodeId parts[3 * MAX_RANGES];
  uint8_t count = 0;
  for (;; first = parse_term(parser)) {
    if (count == G_N_ELEMENTS(parts))
      fail_at(location, "more than %d ranges", MAX_RANGES);
    parts[count++] = first;
    parts[count++] = consume(parser, "..") ? parse_term(parser) : first;
    parts[count++] = consume(parser, "by") ? parse_term(parser)
                                           : add_literal(parser->draft, location, NODE_NUMBER, 1);
    if (!consume(parser, "|"))
      return add_node(parser->draft, location, (Node){.kind = NODE_RANGES, .child_count = count},
                      parts);
  }
}

/* text {"|" text} */
static Parameter text_parameter(Parser *parser, bool are_examples) {
  const Location location = parser->next->location;
  NodeId texts[UINT8_MAX];
  Node node = {.kind = NODE_TEXTS, .detail = are_examples};
  do {
    const Token *text = expect_kind(parser, TOKEN_TEXT, "a text in quotes");
    if (node.child_count == G_N_ELEMENTS(texts))
      fail_at(text->location, "more than %d texts", UINT8_MAX);
    texts[node.child_count++] =
        add_literal(parser->draft, text->location, NODE_TEXT, add_text(parser->draft, text->text));
  } while (consume(parser, "|"));
  return (Parameter){.kind = PARAMETER_TEXT,
                     .values = add_node(parser->draft, location, node, texts)};
}

/* A target-independent builtin also serves the GPUs, whose objects are in many address spaces. */
static uint8_t address_space(Parser *parser, const Entry *entry) {
  if (!consume(parser, "addrspace"))
    return entry->architectures ? 0 : ANY_ADDRESS_SPACE;
  expect(parser, "(");
  const Location location = parser->next->location;
  int64_t space = ANY_ADDRESS_SPACE;
  if (!consume(parser, "any")) {
    space = parse_constant(parser);
    if (space < 0 || space >= ANY_ADDRESS_SPACE)
      fail_at(location, "no such address space");
  }
  expect(parser, ")");
  return (uint8_t)space;
}

static Parameter parameter_type(Parser *parser, const Entry *entry) {
  Draft *draft = parser->draft;
  const Location location = parser->next->location;
  const NodeId int_type =
      add_literal(draft, location, NODE_TYPE, type_literal(ELEMENT_SIGNED, 32, 0));
  const Token *first = parser->next;
  if (first->kind == TOKEN_TEXT || token_is(first, "is") || token_is(first, "text"))
    refuse_outside_format(parser, first);
  if (consume(parser, "is"))
    return (Parameter){.kind = PARAMETER_FLAG,
                       .type = int_type,
                       .values = add_literal(draft, location, NODE_NUMBER, parse_constant(parser))};
  if (consume(parser, "constant"))
    return (Parameter){.kind = PARAMETER_IMMEDIATE, .type = parse_term(parser)};
  if (parser->next->kind == TOKEN_TEXT)
    return text_parameter(parser, false);
  if (consume(parser, "text")) {
    expect(parser, "like");
    return text_parameter(parser, true);
  }

  Parameter parameter = {.kind = PARAMETER_VALUE};
  if (consume(parser, "*")) {
    parameter.kind = PARAMETER_POINTER;
    parameter.points_to_const = consume(parser, "const");
    parameter.address_space = address_space(parser, entry);
  }
  if (consume(parser, "any")) {
    refuse_outside_format(parser, parser->next - 1);
    parameter.classes = type_classes(parser);
    return parameter;
  }
  parameter.type = parse_term(parser);
  if (parameter.kind == PARAMETER_POINTER)
    return parameter;
  if (consume(parser, "in"))
    return (Parameter){.kind = PARAMETER_IMMEDIATE,
                       .type = parameter.type,
                       .values = ranges(parser, parse_term(parser))};
  if (draft_node(draft, parameter.type)->kind == NODE_NUMBER || token_is(parser->next, ".."))
    return (Parameter){
        .kind = PARAMETER_IMMEDIATE, .type = int_type, .values = ranges(parser, parameter.type)};
  return parameter;
}

/* The tokens from `first` to here, if either expression names a parameter. */
static TextId dependent_spelling(const Parser *parser, const Token *first, NodeId type,
                                 NodeId values) {
  const Tables tables = view_draft(parser->draft);
  if (!uses_variables(&tables, type) && !uses_variables(&tables, values))
    return 0;
  g_autoptr(GString) text = g_string_new(first->text);
  for (const Token *token = first + 1; token < parser->next; token++) {
    const bool is_tight = strchr("(),[]", *token->text) || strchr("([", *token[-1].text) ||
                          token_is(token, "..") || token_is(token - 1, "..") ||
                          (token - 1 == first && token_is(first, "*"));
    g_string_append_printf(text, "%s%s", is_tight ? "" : " ", token->text);
  }
  return add_text(parser->draft, text->str);
}

static void declare_absent(Parser *parser, const Token *name) {
  Helper *absent = g_new(Helper, 1);
  *absent = (Helper){.name = name->text,
                     .body = add_literal(parser->draft, name->location, NODE_TYPE,
                                         type_literal(ELEMENT_VOID, 0, 0)),
                     .outer = parser->helpers};
  parser->helpers = absent;
}

/* name ["[" count "]"] ":" type ["if" condition] */
static void add_parameter(Parser *parser, Entry *entry) {
  const Token *name = expect_kind(parser, TOKEN_WORD, "a parameter");
  const bool is_pack = consume(parser, "[");
  const int64_t count = is_pack ? parse_constant(parser) : 1;
  if (is_pack)
    expect(parser, "]");
  if (count < 1 || count > MAX_OPERANDS - entry->parameter_count)
    fail_at(name->location, "an entry has at most %d parameters, and a pack at least one",
            MAX_OPERANDS);
  expect(parser, ":");
  const Token *first = parser->next;
  Parameter parameter = parameter_type(parser, entry);
  parameter.dependent_spelling =
      dependent_spelling(parser, first, parameter.type, parameter.values);
  if (token_is(parser->next, "if"))
    refuse_outside_format(parser, parser->next);
  if (!parse_guard(parser)) {
    declare_absent(parser, name);
    return;
  }
  parameter.name = add_text(parser->draft, name->text);
  if (parser->slot_count != entry->parameter_count)
    fail_at(name->location, "a parameter's type cannot declare variables; use a helper");
  declare_variable(parser, name, is_pack ? (unsigned)count : 0);
  for (int64_t i = 0; i < count; i++, entry->parameter_count++)
    g_array_append_val(parser->draft->parameters, parameter);
}

/* "declared" prototype "in" header "at" line */
static void declaration(Parser *parser, Entry *entry) {
  refuse_outside_format(parser, parser->next - 1);
  entry->prototype = add_text(parser->draft, expect_kind(parser, TOKEN_TEXT, "a prototype")->text);
  expect(parser, "in");
  entry->file = add_text(parser->draft, expect_kind(parser, TOKEN_TEXT, "a header")->text);
  expect(parser, "at");
  entry->line = (uint32_t)parse_constant(parser);
}

static Entry signature(Parser *parser, const Settings *settings) {
  const Token *word = expect_kind(parser, TOKEN_WORD, "a statement");
  g_autofree char *name = g_strconcat(settings->prefix, word->text, NULL);
  Entry entry = {.name = add_text(parser->draft, name),
                 .features = settings->features,
                 .architectures = settings->architectures,
                 .first_parameter = parser->draft->parameters->len,
                 .file = add_text(parser->draft, word->location.file),
                 .line = word->location.line,
                 .column = (uint16_t)word->location.column};
  expect(parser, "(");
  if (!consume(parser, ")")) {
    do
      add_parameter(parser, &entry);
    while (consume(parser, ","));
    expect(parser, ")");
  }
  const Token *arrow = parser->next;
  entry.result = consume(parser, "->") ? parse_term(parser)
                                       : add_literal(parser->draft, parser->next->location,
                                                     NODE_TYPE, type_literal(ELEMENT_VOID, 0, 0));
  entry.result_spelling = dependent_spelling(parser, arrow + 1, entry.result, 0);
  if (consume(parser, "declared"))
    declaration(parser, &entry);
  if (consume(parser, "requires")) {
    entry.requirement = parse_expression(parser);
    expect(parser, ",");
    entry.requirement_text =
        add_text(parser->draft, expect_kind(parser, TOKEN_TEXT, "the requirement in words")->text);
  }
  return entry;
}

static NodeId body_of(Parser *parser, const Entry *entry) {
  parser->slot_count = entry->parameter_count;
  return parse_body(parser);
}

static NodeId lowering(Parser *parser, const Entry *entry) {
  expect(parser, "=");
  return body_of(parser, entry);
}

typedef struct {
  uint32_t architectures;
  NodeId native;
  const Token *means; /* or NULL */
  NodeId meaning;     /* none for `means nothing` */
} Body;

/* {"means" ("nothing" | body) guard}: for the bodies above it that have no meaning yet. */
static void means_clauses(Parser *parser, const Entry *entry, GArray *bodies) {
  for (const Token *keyword = parser->next; consume(parser, "means"); keyword = parser->next) {
    const NodeId meaning = consume(parser, "nothing") ? 0 : body_of(parser, entry);
    if (!parse_guard(parser))
      continue;
    if (g_array_index(bodies, Body, bodies->len - 1).means)
      fail_at(keyword->location, "the body above has a meaning already");
    for (unsigned i = 0; i < bodies->len; i++) {
      Body *body = &g_array_index(bodies, Body, i);
      if (!body->means) {
        body->means = keyword;
        body->meaning = meaning;
      }
    }
  }
}

/* A body that calls a target intrinsic is its own portable form, through that one's meaning. */
static void add_row(Draft *draft, GArray *list, Entry row, const Body *body) {
  if (!body->architectures)
    return;
  row.architectures = body->architectures;
  row.native = row.portable = body->native;
  if (body->means &&
      !(body->meaning && tie_meaning(draft, &row, body->meaning, body->means->location)))
    row.portable = body->meaning;
  g_array_append_val(list, row);
}

/* signature ["=" body means] {"on" architectures "=" body means} examples
 * Each "on" makes a row of its own, and the first body serves the other architectures. */
void parse_entry(Parser *parser, const Settings *settings) {
  GArray *list = settings->are_services ? parser->draft->services : parser->draft->entries;
  const Location location = parser->next->location;
  const Entry entry = signature(parser, settings);
  g_autoptr(GArray) bodies = g_array_new(false, true, sizeof(Body));
  g_array_set_size(bodies, 1);
  if (!token_is(parser->next, "on")) {
    g_array_index(bodies, Body, 0).native = lowering(parser, &entry);
    means_clauses(parser, &entry, bodies);
  }

  uint32_t remaining = settings->architectures ? settings->architectures : UINT32_MAX;
  while (consume(parser, "on")) {
    Body variant = {.architectures = parse_architecture_names(parser) & remaining};
    remaining &= ~variant.architectures;
    variant.native = lowering(parser, &entry);
    g_array_append_val(bodies, variant);
    means_clauses(parser, &entry, bodies);
  }
  Body *first = &g_array_index(bodies, Body, 0);
  if (remaining && !first->native)
    fail_at(location, "this entry has no lowering for one of its targets");
  first->architectures = remaining;

  const unsigned first_row = list->len;
  for (unsigned i = 1; i < bodies->len; i++)
    add_row(parser->draft, list, entry, first + i);
  add_row(parser->draft, list, entry, first);
  parse_examples(parser, list, first_row);
}

/* "@" signature "=" body guard examples
 * Among services it is a faster form of that meaning, for the hosts that `target` names. */
void parse_meaning(Parser *parser, const Settings *settings) {
  Draft *draft = parser->draft;
  if (settings->are_services) {
    Settings of_form = *settings;
    of_form.prefix = HOST_FORM_MARK;
    parse_entry(parser, &of_form);
    return;
  }
  Entry meaning =
      signature(parser, &(Settings){.prefix = "", .architectures = settings->architectures});
  meaning.native = lowering(parser, &meaning);
  const unsigned first_row = draft->meanings->len;
  if (parse_guard(parser))
    add_meaning(draft, &meaning);
  parse_examples(parser, draft->meanings, first_row);
}

/* Parses the records of architectures and their platforms. */
#include "gen/targets.h"

#include <string.h>

static int find_architecture(const Draft *draft, const Token *name) {
  const Tables own = view_draft(draft);
  const Tables *tables = lowest_layer(&own);
  for (unsigned i = 0; i < tables->architecture_count; i++)
    if (token_is(name, tables->text + tables->architectures[i].name))
      return (int)i;
  return -1;
}

uint32_t parse_architecture_names(Parser *parser) {
  uint32_t architectures = 0;
  do {
    const Token *name = expect_kind(parser, TOKEN_WORD, "an architecture");
    const int index = find_architecture(parser->draft, name);
    if (index < 0)
      fail_at(name->location, "unknown architecture '%s'", name->text);
    architectures |= 1U << index;
  } while (consume(parser, ","));
  return architectures;
}

static bool holds_on(const Draft *draft, unsigned index, NodeId condition, Location location) {
  const Architecture *architecture = &g_array_index(draft->architectures, Architecture, index);
  unsigned count = 0;
  for (unsigned platform = 0; platform < architecture->platform_count; platform++) {
    const Value value = evaluate_on(draft, index, platform, condition);
    if (value.kind != VALUE_NUMBER)
      fail_at(location, "expected a condition");
    count += value.number != 0;
  }
  if (count && count != architecture->platform_count)
    fail_at(location, "this differs between the platforms of %s",
            draft->text->str + architecture->name);
  return count;
}

uint32_t parse_targets(Parser *parser) {
  if (!consume(parser, "if"))
    return parse_architecture_names(parser);
  refuse_outside_format(parser, parser->next - 1);
  const Location location = parser->next->location;
  const NodeId condition = parse_expression(parser);
  uint32_t architectures = 0;
  for (unsigned i = 0; i < parser->draft->architectures->len; i++)
    architectures |= (uint32_t)holds_on(parser->draft, i, condition, location) << i;
  if (!architectures)
    fail_at(location, "this holds on no architecture");
  return architectures;
}

TextId add_feature_use(Draft *draft, FeatureUse use) {
  g_array_append_val(draft->feature_uses, use);
  return add_text(draft, use.expression);
}

/* {pattern ":" flag ","} flag, where the last flag serves every other feature. */
static TextId enabling_flags(Parser *parser) {
  GString *text = parser->draft->text;
  const TextId first = (TextId)text->len;
  const Token *token = expect_kind(parser, TOKEN_TEXT, "a flag in quotes");
  while (consume(parser, ":")) {
    const Token *flag = expect_kind(parser, TOKEN_TEXT, "a flag in quotes");
    g_string_append_printf(text, "%s%c%s%c", token->text, '\0', flag->text, '\0');
    expect(parser, ",");
    token = expect_kind(parser, TOKEN_TEXT, "a flag in quotes");
  }
  if (!strchr(token->text, '%'))
    fail_at(token->location, "the flag needs a %% where the feature goes");
  g_string_append_printf(text, "*%c%s%c", '\0', token->text, '\0');
  return first;
}

/* flaw ["unless" features] {"," flaw ["unless" features]} */
static void parse_flaws(Parser *parser, Architecture *architecture) {
  /* In the order of Flaw. */
  static const char names[] =
      "half_arithmetic half_conversions bfloat library_fma vector_subnormals x87 "
      "single_lanes narrow_shifts nearest_conversions vector_nearbyint";
  do {
    const Token *name = expect_kind(parser, TOKEN_WORD, "a flaw");
    const int64_t flaw = word_position(name->text, names);
    if (flaw < 0)
      fail_at(name->location, "expected one of: %s", names);
    architecture->flaws |= 1U << flaw;
    if (consume(parser, "unless")) {
      const Token *cure = expect_kind(parser, TOKEN_TEXT, "features in quotes");
      architecture->cures[flaw] =
          add_feature_use(parser->draft, (FeatureUse){cure->text, cure->location,
                                                      1U << parser->draft->architectures->len});
    }
  } while (consume(parser, ","));
}

static TextId patterns(Parser *parser) {
  GString *text = parser->draft->text;
  const TextId first = (TextId)text->len;
  do
    g_string_append_printf(text, "%s%c",
                           expect_kind(parser, TOKEN_TEXT, "a pattern in quotes")->text, '\0');
  while (consume(parser, ","));
  g_string_append_c(text, '\0');
  return first;
}

static bool is_within(const Token *token, const Token *keyword) {
  return token->kind != TOKEN_END && !token_is(token, "platform") &&
         token->location.column > keyword->location.column;
}

/* "platform" patterns {property}, on top of the architecture's properties. */
static void add_platform(Parser *parser, Architecture *architecture, const NodeId *shared) {
  const Token *keyword = parser->next;
  expect(parser, "platform");
  if (architecture->platform_count == MAX_PLATFORMS)
    fail_at(keyword->location, "more than %d platforms", MAX_PLATFORMS);
  Platform *platform = &architecture->platforms[architecture->platform_count++];
  platform->systems = patterns(parser);
  NodeId values[UINT8_MAX];
  memcpy(values, shared, sizeof values);
  while (is_within(parser->next, keyword))
    parse_property_value(parser, values);
  platform->record = add_record(parser->draft, keyword->location, values);
}

void parse_architecture(Parser *parser) {
  Draft *draft = parser->draft;
  const Token *name = expect_kind(parser, TOKEN_WORD, "a name");
  if (find_architecture(draft, name) >= 0)
    fail_at(name->location, "the architecture '%s' is already declared", name->text);
  if (draft->architectures->len == MAX_ARCHITECTURES)
    fail_at(name->location, "more than %d architectures", MAX_ARCHITECTURES);
  Architecture architecture = {.name = add_text(draft, name->text)};
  expect(parser, "names");
  architecture.names = patterns(parser);
  expect(parser, "intrinsics");
  architecture.intrinsics = add_text(draft, expect_kind(parser, TOKEN_WORD, "a name")->text);
  expect(parser, "enable");
  architecture.enable = enabling_flags(parser);
  NodeId values[UINT8_MAX] = {0};
  while (parser->next->kind != TOKEN_END && !token_is(parser->next, "platform"))
    if (consume(parser, "flaws"))
      parse_flaws(parser, &architecture);
    else if (consume(parser, "lasting_features"))
      architecture.lasting_features = patterns(parser);
    else if (consume(parser, "passing_features"))
      architecture.passing_features = patterns(parser);
    else if (consume(parser, "own_features"))
      architecture.own_features = patterns(parser);
    else
      parse_property_value(parser, values);
  do
    add_platform(parser, &architecture, values);
  while (parser->next->kind != TOKEN_END);
  g_array_append_val(draft->architectures, architecture);
}

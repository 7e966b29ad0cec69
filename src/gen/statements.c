/* Runs the statements of a file. A `for` repeats its block with the tokens of each row put in
 * place of its variables, so everything after this file sees only single, concrete entries. */
#include "gen/targets.h"
#include "lower/traits.h"

#include <string.h>

enum { MAX_NESTING = 32 };

typedef struct Set {
  const char *name;
  GPtrArray *columns; /* their names */
  GArray *cells;      /* a Span for each column of each row */
  const struct Set *outer;
} Set;

typedef struct Row {
  const Set *set;
  unsigned index;
  const struct Row *outer;
} Row;

/* A block works on a copy, so what it declares ends with it. */
typedef struct {
  Draft *draft;
  Settings settings;
  unsigned traits;
  const Helper *helpers;
  const Set *sets;
  const Row *rows;
  unsigned nesting;
  bool is_users;
} Scope;

static void run_block(Scope *scope, Span block);

static const Span *find_cell(const Scope *scope, const char *name) {
  for (const Row *row = scope->rows; row; row = row->outer) {
    guint column;
    if (g_ptr_array_find_with_equal_func(row->set->columns, name, g_str_equal, &column))
      return &g_array_index(row->set->cells, Span, row->index * row->set->columns->len + column);
  }
  return NULL;
}

static void append_tokens(GString *text, Span span) {
  for (const Token *token = span.first; token < span.end; token++)
    g_string_append(text, token->text);
}

/* Replaces each {name} in a word or a text. Other braces in a text are kept: assembly has them. */
static const char *paste(const Scope *scope, const Token *token) {
  g_autoptr(GString) text = g_string_new("");
  for (const char *next = token->text; *next; next++) {
    const char *close = *next == '{' ? strchr(next, '}') : NULL;
    g_autofree char *name = close ? g_strndup(next + 1, (gsize)(close - next - 1)) : NULL;
    const Span *cell = name ? find_cell(scope, name) : NULL;
    if (cell) {
      append_tokens(text, *cell);
      next = close;
    } else if (token->kind == TOKEN_WORD && (*next == '{' || *next == '}')) {
      fail_at(token->location, "the braces in '%s' do not name a loop variable", token->text);
    } else {
      g_string_append_c(text, *next);
    }
  }
  return g_intern_string(text->str);
}

/* A capitalised loop variable also stands for its tokens without braces. */
static GArray *substitute(const Scope *scope, Span span) {
  GArray *tokens = g_array_new(true, true, sizeof(Token));
  for (const Token *token = span.first; token < span.end; token++) {
    const Span *cell = token->kind == TOKEN_WORD && g_ascii_isupper(token->text[0])
                           ? find_cell(scope, token->text)
                           : NULL;
    const Span source = cell ? *cell : (Span){token, token + 1};
    for (const Token *part = source.first; part < source.end; part++) {
      Token copy = *part;
      copy.location = token->location;
      if (!cell && strpbrk(copy.text, "{}"))
        copy.text = paste(scope, token);
      g_array_append_val(tokens, copy);
    }
  }
  const Token end = {.text = "", .location = span.end[-1].location};
  g_array_append_val(tokens, end);
  return tokens;
}

static const Set *find_set(const Scope *scope, const Token *name) {
  const Set *set = scope->sets;
  while (set && !token_is(name, set->name))
    set = set->outer;
  return set;
}

static int bracket_step(const Token *token) {
  return (token_is(token, "(") || token_is(token, "[")) -
         (token_is(token, ")") || token_is(token, "]"));
}

static Span cell(Parser *parser) {
  const Token *first = parser->next;
  for (int depth = 0; parser->next->kind != TOKEN_END; depth += bracket_step(parser->next++))
    if (!depth && (token_is(parser->next, ",") || token_is(parser->next, ")") ||
                   token_is(parser->next, "if")))
      break;
  if (parser->next == first)
    fail_at(first->location, "expected a value; write \"\" for an empty one");
  return (Span){first, parser->next};
}

/* "(" cells ")", or one cell where there is one column, or a set with the same columns. */
static void row(const Scope *scope, Parser *parser, Set *set) {
  const Token *first = parser->next;
  const Set *included = find_set(scope, first);
  if (included) {
    if (included->columns->len != set->columns->len)
      fail_at(first->location, "'%s' has %u columns, not %u", first->text, included->columns->len,
              set->columns->len);
    g_array_append_vals(set->cells, included->cells->data, included->cells->len);
    parser->next++;
    return;
  }
  const unsigned width = set->columns->len;
  for (unsigned column = 0; column < width; column++) {
    if (width > 1)
      expect(parser, column ? "," : "(");
    const Span value = cell(parser);
    g_array_append_val(set->cells, value);
  }
  if (width > 1)
    expect(parser, ")");
}

/* columns separator rows */
static Set *table(const Scope *scope, Parser *parser, bool is_named) {
  Set *set = g_new0(Set, 1);
  set->columns = g_ptr_array_new();
  set->cells = g_array_new(false, false, sizeof(Span));
  do
    g_ptr_array_add(set->columns, (gpointer)expect_kind(parser, TOKEN_WORD, "a variable")->text);
  while (consume(parser, ","));
  if (is_named)
    expect(parser, ")");
  expect(parser, is_named ? "=" : "in");
  do
    row(scope, parser, set);
  while (consume(parser, ","));
  return set;
}

static void set_statement(Scope *scope, Parser *parser) {
  const char *name = expect_kind(parser, TOKEN_WORD, "a name")->text;
  expect(parser, "(");
  Set *set = table(scope, parser, true);
  set->name = name;
  set->outer = scope->sets;
  scope->sets = set;
}

static Parser new_parser(const Scope *scope, const GArray *tokens) {
  return (Parser){.draft = scope->draft,
                  .next = (const Token *)tokens->data,
                  .helpers = scope->helpers,
                  .is_users = scope->is_users};
}

static bool holds(const Scope *scope, Span condition) {
  g_autoptr(GArray) tokens = substitute(scope, condition);
  Parser parser = new_parser(scope, tokens);
  const bool result = parse_constant(&parser) != 0;
  expect_kind(&parser, TOKEN_END, "the end of the line");
  return result;
}

static void repeat(Scope scope, const Set *const *sets, Span condition, Span block) {
  if (!*sets) {
    if (condition.first == condition.end || holds(&scope, condition))
      run_block(&scope, block);
    return;
  }
  Row current = {.set = *sets, .outer = scope.rows};
  scope.rows = &current;
  for (; current.index < (*sets)->cells->len / (*sets)->columns->len; current.index++)
    repeat(scope, sets + 1, condition, block);
}

/* "for" (sets | variables "in" rows) ["if" condition] block
 * The first line goes on inside brackets, after a comma, "in" or "&&", and before "if". */
static void for_statement(const Scope *scope, Span statement) {
  const Token *block = statement.first + 1;
  const Token *keyword_if = NULL;
  for (int depth = 0; block < statement.end; depth += bracket_step(block++)) {
    if (!depth && block->starts_line && !token_is(block - 1, ",") && !token_is(block - 1, "in") &&
        !token_is(block - 1, "&&") && !token_is(block, "if"))
      break;
    if (!depth && !keyword_if && token_is(block, "if"))
      keyword_if = block;
  }
  if (block == statement.end)
    fail_at(statement.first->location, "this 'for' has no indented block");

  g_autoptr(GArray) tokens =
      substitute(scope, (Span){statement.first, keyword_if ? keyword_if : block});
  Parser parser = new_parser(scope, tokens);
  g_autoptr(GPtrArray) sets = g_ptr_array_new();
  expect(&parser, "for");
  do {
    const Set *set = find_set(scope, parser.next);
    parser.next += set != NULL;
    g_ptr_array_add(sets, (gpointer)(set ? set : table(scope, &parser, false)));
  } while (consume(&parser, ","));
  expect_kind(&parser, TOKEN_END, "the end of the line");
  g_ptr_array_add(sets, NULL);
  repeat(*scope, (const Set *const *)sets->pdata,
         (Span){keyword_if ? keyword_if + 1 : block, block}, (Span){block, statement.end});
}

static void let_statement(Scope *scope, Parser *parser) {
  Helper *helper = g_new0(Helper, 1);
  helper->name = expect_kind(parser, TOKEN_WORD, "a name")->text;
  if (consume(parser, "(")) {
    do
      declare_variable(parser, expect_kind(parser, TOKEN_WORD, "a parameter"), 0);
    while (consume(parser, ","));
    expect(parser, ")");
  }
  expect(parser, "=");
  helper->parameter_count = parser->variable_count;
  helper->body = parse_body(parser);
  helper->outer = scope->helpers;
  scope->helpers = helper;
}

static void use_statement(Scope *scope, Parser *parser) {
  const Token *name = expect_kind(parser, TOKEN_TEXT, "a file name in quotes");
  g_autofree char *folder = g_path_get_dirname(name->location.file);
  g_autofree char *path = g_build_filename(folder, name->text, NULL);
  run_block(scope, read_tokens(path, &name->location));
}

static const char *rest_of_statement(Parser *parser) {
  const Token *first = parser->next;
  while (parser->next->kind != TOKEN_END)
    parser->next++;
  g_autoptr(GString) text = g_string_new("");
  append_tokens(text, (Span){first, parser->next});
  return g_intern_string(text->str);
}

/* A family's rows may each add what the whole of it needs already. */
static const char *without_repeats(const char *features) {
  g_auto(GStrv) needs = g_strsplit(features, ",", -1);
  g_autoptr(GPtrArray) kept = g_ptr_array_new_null_terminated(1, NULL, true);
  for (char **need = needs; *need; need++)
    if (!g_ptr_array_find_with_equal_func(kept, *need, g_str_equal, NULL))
      g_ptr_array_add(kept, *need);
  g_autofree char *joined = g_strjoinv(",", (char **)kept->pdata);
  return g_intern_string(joined);
}

static unsigned traits(Parser *parser) {
  unsigned bits = 0;
  while (parser->next->kind != TOKEN_END) {
    if (!*parser->next->text) { /* a family's empty cell */
      parser->next++;
      continue;
    }
    const Token *name = expect_kind(parser, TOKEN_WORD, "a trait");
    const int64_t trait = word_position(name->text, TRAIT_NAMES);
    if (trait < 0)
      fail_at(name->location, "expected one of: %s", TRAIT_NAMES);
    bits |= 1U << trait;
    (void)consume(parser, ",");
  }
  return bits;
}

static void give_traits(GArray *entries, unsigned first, unsigned bits) {
  for (unsigned i = first; i < entries->len; i++)
    g_array_index(entries, Entry, i).traits = bits;
}

static void entry_statement(const Scope *scope, Parser *parser) {
  const Draft *draft = scope->draft;
  const unsigned first_entry = draft->entries->len;
  const unsigned first_meaning = draft->meanings->len;
  if (consume(parser, "@"))
    parse_meaning(parser, &scope->settings);
  else
    parse_entry(parser, &scope->settings);
  give_traits(draft->entries, first_entry, scope->traits);
  give_traits(draft->meanings, first_meaning, scope->traits);
}

static bool consume_keyword(Parser *parser, const char *keyword) {
  if (token_is(parser->next + 1, "(") || !consume(parser, keyword))
    return false;
  expect_statement_in_format(parser, parser->next - 1);
  return true;
}

static void run_statement(Scope *scope, Span statement) {
  if (token_is(statement.first, "for")) {
    for_statement(scope, statement);
    return;
  }
  GArray *tokens = substitute(scope, statement);
  Parser parser = new_parser(scope, tokens);
  if (scope->is_users)
    blame_crash_on(statement.first->location);
  if (consume_keyword(&parser, "set"))
    set_statement(scope, &parser);
  else if (consume_keyword(&parser, "let"))
    let_statement(scope, &parser);
  else if (consume_keyword(&parser, "use"))
    use_statement(scope, &parser);
  else if (consume_keyword(&parser, "architecture"))
    parse_architecture(&parser);
  else if (consume_keyword(&parser, "property"))
    scope->helpers = parse_property(&parser, USE_DEFINITIONS);
  else if (consume_keyword(&parser, "setting"))
    scope->helpers = parse_property(&parser, USE_SETTING);
  else if (consume_keyword(&parser, "part"))
    scope->helpers = parse_property(&parser, USE_PART);
  else if (consume_keyword(&parser, "test_setting"))
    scope->helpers = parse_property(&parser, USE_TESTS);
  else if (consume_keyword(&parser, "target"))
    scope->settings.architectures = parse_targets(&parser);
  else if (consume_keyword(&parser, "prefix"))
    scope->settings.prefix = rest_of_statement(&parser);
  else if (consume_keyword(&parser, "feature"))
    scope->settings.features = add_feature_use(
        scope->draft, (FeatureUse){without_repeats(rest_of_statement(&parser)),
                                   statement.first->location, scope->settings.architectures});
  else if (consume_keyword(&parser, "traits"))
    scope->traits = traits(&parser);
  else if (consume_keyword(&parser, "services"))
    scope->settings.are_services = true;
  else
    entry_statement(scope, &parser);
  expect_kind(&parser, TOKEN_END, "the end of the statement");
  /* The cells of a set point into its tokens. */
  if (!token_is(statement.first, "set"))
    g_array_unref(tokens);
}

/* A statement takes in the lines that are indented further than its first. */
static void run_block(Scope *scope, Span block) {
  if (++scope->nesting > MAX_NESTING)
    fail_at(block.first->location, "blocks and 'use' are too deeply nested");
  for (const Token *first = block.first; first < block.end;) {
    const unsigned indent = first->location.column;
    if (indent != block.first->location.column)
      fail_at(first->location, "this line is not indented like the one that began its block");
    const Token *end = first + 1;
    while (end < block.end && !(end->starts_line && end->location.column <= indent))
      end++;
    run_statement(scope, (Span){first, end});
    first = end;
  }
  scope->nesting--;
}

static bool declares_architectures(Span file) {
  for (const Token *token = file.first; token < file.end; token++)
    if (token->starts_line && token_is(token, "architecture"))
      return true;
  return false;
}

static Scope read_prelude(Draft *draft, const char *prelude) {
  Scope shared = {.draft = draft, .settings.prefix = "", .helpers = declare_own_properties(draft)};
  if (draft->llvm_tables)
    run_block(&shared, read_tokens(draft->llvm_tables, NULL));
  if (prelude)
    run_block(&shared, read_tokens(prelude, NULL));
  return shared;
}

void read_users_definitions(Draft *draft, const char *prelude, const char *path) {
  Scope scope = read_prelude(draft, prelude);
  scope.is_users = true;
  run_block(&scope, after_format_line(read_tokens(path, NULL), path));
}

void read_definitions(Draft *draft, const char *prelude, char *const *paths) {
  const Scope shared = read_prelude(draft, prelude);
  /* Files that declare architectures go first, so that the others may come in any order. */
  for (int wants_architectures = 1; wants_architectures >= 0; wants_architectures--)
    for (char *const *path = paths; *path; path++) {
      const Span tokens = read_tokens(*path, NULL);
      Scope file = shared;
      if (declares_architectures(tokens) == wants_architectures)
        run_block(&file, tokens);
    }
}

/* billow-gen: reads definition files, checks every instance against LLVM, writes constant tables.
 * doc/definitions.md describes the language. The first mistake ends the program. */
#ifndef BILLOW_GEN_GEN_H
#define BILLOW_GEN_GEN_H

#include "lower/evaluator/evaluator.h"

#include <glib.h>

/* ---- lexer.c ---- */

typedef struct {
  const char *file;
  unsigned line, column;
} Location;

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_TEXT, TOKEN_SYMBOL } TokenKind;

typedef struct {
  TokenKind kind;
  const char *text; /* interned */
  Location location;
  bool starts_line;
} Token;

typedef struct {
  const Token *first, *end;
} Span;

/* The tokens last as long as the program. `from` is where the file was asked for, or NULL. */
Span read_tokens(const char *path, const Location *from);
void report(Location location, const char *severity, const char *format, ...) G_GNUC_PRINTF(3, 4);
_Noreturn void fail_at(Location location, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* LLVM does not check what it is asked to build, and may crash on a wrong definition. From the
 * first call on, a crash is reported as an error at the place last named. */
void blame_crash_on(Location location);
/* So is a run of more than that, in seconds of the processor's time. */
void limit_time(unsigned seconds);

/* ---- draft.c: the tables as they are built, each node with its place in the source ---- */

typedef struct {
  const Tables *beneath; /* billow's own, if these go on top of them; else NULL */
  GString *text;
  GHashTable *text_ids, *intrinsic_ids;
  GArray *nodes, *node_locations, *children, *parameters;
  GArray *entries, *meanings, *services, *architectures, *implications, *intrinsics;
  GQueue examples;                   /* of Example; they do not go into the tables */
  GArray *properties, *feature_uses; /* see targets.h */
  const char *llvm_tables; /* what llvm_tables.cpp printed, which every file then sees; or NULL */
  unsigned first_target_intrinsic;
  LLVMContextRef context;
} Draft;

Draft new_draft(void);
/* Valid until the draft next grows. */
Tables view_draft(const Draft *draft);
TextId add_text(Draft *draft, const char *text);
unsigned add_intrinsic(Draft *draft, const char *name);
/* A node whose value is already known becomes a literal. */
NodeId add_node(Draft *draft, Location location, Node node, const NodeId *children);
NodeId add_literal(Draft *draft, Location location, NodeKind kind, int64_t payload);
const Node *draft_node(const Draft *draft, NodeId id);
Location entry_location(const Tables *tables, const Entry *entry);

/* ---- expressions.c ---- */

typedef struct Helper {
  const char *name;
  unsigned parameter_count;
  NodeId body;
  const struct Helper *outer;
} Helper;

typedef struct {
  const char *name;
  unsigned slot;
  unsigned pack_size; /* `rows[3]` has three slots; 0 for a plain variable */
} Variable;

/* Reads one statement, whose loop variables have been replaced. */
typedef struct {
  Draft *draft;
  const Token *next; /* the last one is a TOKEN_END */
  const Helper *helpers;
  bool is_users; /* the file may have only what its format does */
  Variable variables[MAX_VARIABLES];
  unsigned variable_count, slot_count, depth;
} Parser;

bool token_is(const Token *token, const char *text);
bool consume(Parser *parser, const char *text);
void expect(Parser *parser, const char *text);
const Token *expect_kind(Parser *parser, TokenKind kind, const char *what);
void declare_variable(Parser *parser, const Token *name, unsigned pack_size);
NodeId parse_body(Parser *parser);
NodeId parse_expression(Parser *parser);
/* Stops before '|' and the comparisons, which mean something else in a signature. */
NodeId parse_term(Parser *parser);
int64_t parse_constant(Parser *parser);
/* ["if" constant]: whether the clause before it applies to this row of its family. */
bool parse_guard(Parser *parser);

/* ---- targets.c ---- */

uint32_t parse_architecture_names(Parser *parser);
void parse_architecture(Parser *parser);

/* ---- signatures.c ---- */

typedef struct {
  const char *prefix;
  TextId features;
  uint32_t architectures; /* 0 for all of them */
  bool are_services;
} Settings;

void parse_entry(Parser *parser, const Settings *settings);
void parse_meaning(Parser *parser, const Settings *settings);

/* ---- meanings.c ---- */

void add_meaning(Draft *draft, Entry *meaning);
/* Makes `body` the meaning of the target intrinsic that `row` calls. False if it calls none. */
bool tie_meaning(Draft *draft, const Entry *row, NodeId body, Location location);

/* ---- examples.c ---- */

typedef struct {
  Entry entry;
  bool is_meaning;
  Location location;
  billow_operand operands[MAX_OPERANDS]; /* constants, in the draft's context */
  Value bound[MAX_VARIABLES];            /* what the entry's parameters hold */
  LLVMValueRef result;
} Example;

/* Each is for all the entries from `first_row` on. */
void parse_examples(Parser *parser, const GArray *entries, unsigned first_row);

/* ---- statements.c ---- */

/* Every file sees the helpers and sets of the prelude. */
void read_definitions(Draft *draft, const char *prelude, char *const *paths);
/* The same for one file of a user's. */
void read_users_definitions(Draft *draft, const char *prelude, const char *path);

/* ---- format.c ---- */

/* Checks the line that names the format, and returns what follows it. */
Span after_format_line(Span file, const char *path);
/* These refuse, in a user's file, what its format lacks. */
void expect_operation_in_format(const Parser *parser, const Token *name);
void expect_statement_in_format(const Parser *parser, const Token *keyword);
void refuse_outside_format(const Parser *parser, const Token *token);

/* ---- processors.c ---- */

/* Asks LLVM what each architecture's processors and features imply. */
void add_processors(Draft *draft);

/* ---- features.c ---- */

/* No target could have such a feature, so what needs it would never be of use. */
void refuse_unknown_features(const Draft *draft);

/* ---- namesakes.c, check.c and output.c ---- */

void sort_entries(Draft *draft);

const Architecture *first_architecture(const Tables *tables, const Entry *entry);
/* `operands` are parameters of `function`, or immediates. `result` is NULL for void. */
typedef void Inspector(void *context, LLVMValueRef function, const billow_operand *operands,
                       LLVMValueRef result);
/* Emits a function for each sample of the entry, on the first of its architectures. */
void inspect_entry(const Draft *draft, const Entry *entry, bool is_portable, Inspector *inspect,
                   void *context);

/* Sorts the entries, refuses duplicates, and emits and verifies each one. */
void check_draft(Draft *draft);
GString *format_tables(const Draft *draft);
/* As lower/image.h describes it. */
GString *format_image(const Draft *draft);

#endif

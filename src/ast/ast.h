/* Hands out a unit that libclang has parsed, as the plain data of tree.h. */
#ifndef BILLOW_AST_AST_H
#define BILLOW_AST_AST_H

#include "ast/tree.h"

#include <glib.h>

/* Deeper statements and expressions are refused, so that every pass may recurse. */
enum { MAX_NESTING = 120000 };

/* ---- unit.c ---- */

/* The one whose headers billow was built with. */
const char *ast_clang_version(void);
/* Prints "2 errors generated." or its kin. */
void ast_print_totals(Unit *unit);
void ast_close(Unit *unit);
const Settings *ast_settings(const Unit *unit);

void ast_error(Unit *unit, Location location, const char *message);
void ast_note(Unit *unit, Location location, const char *message);
void ast_remark(Unit *unit, Location location, const char *message);
/* The options and the pragmas may silence it, or make it an error. */
void ast_warning(Unit *unit, WarningKind kind, Location location, const char *message);
bool ast_is_warning_on(Unit *unit, WarningKind kind, Location location);
bool ast_has_errors(const Unit *unit);
bool ast_is_in_main_file(Unit *unit, Location location);
/* Whether the text there is spelled in one of Clang's own headers, such as <immintrin.h>. */
bool ast_is_in_compiler_header(Unit *unit, Location location);
/* The outermost macro of those headers that the text comes from, or NULL. The location moves to
 * the use of that macro. */
const char *ast_intrinsic_macro(Unit *unit, Location *location);

/* A Location depends on how much of the headers was parsed, so the IR holds a number for it. */
unsigned ast_number_location(Unit *unit, Location location);
Location ast_numbered_location(const Unit *unit, unsigned number);
/* Likewise, the statements of assembly at file scope are known by their lines, all joined. */
void ast_number_assembly(Unit *unit, Location location, const char *text);
Location ast_assembly_location(const Unit *unit, unsigned line);

typedef struct {
  const char *file; /* interned */
  unsigned line, column;
} Position;

/* Where the user sees it: at the use of a macro, and after #line. */
Position ast_position(Unit *unit, Location location);
/* The same, but what is in a macro's argument is where that is written. */
Position ast_debug_position(Unit *unit, Location location);
Location ast_location_at(Unit *unit, Position position);
/* The path as -fdebug-prefix-map changes it. */
const char *ast_debug_path(Unit *unit, const char *path);

/* ---- types.c ---- */

typedef struct {
  const char *name;
  int64_t value;
} Enumerator;

Type *ast_type(Unit *unit, Handle handle);
Type *ast_int_type(Unit *unit);
const Record *ast_record(Unit *unit, Type *type);
const char *ast_type_name(Unit *unit, const Type *type);
/* The outermost typedef that the type was written with, or NULL. */
Decl *ast_typedef(Unit *unit, const Type *type);
/* An array of Enumerator, which the caller frees. */
GArray *ast_enumerators(Unit *unit, const Type *type, const char **tag);

/* ---- declarations.c ---- */

typedef struct {
  void (*declaration)(void *context, Decl *decl);
  void (*assembly)(void *context, const char *text, Location location);
  void (*library)(void *context, const char *name, Location location); /* #pragma comment(lib) */
  void (*linker_option)(void *context, const char *text);
  void *context;
} RootVisitor;

/* Visits what must be in the output whether or not anything uses it, in the order of the source. */
void ast_visit_roots(Unit *unit, const RootVisitor *visitor);
Decl *ast_declaration(Unit *unit, Handle handle);
Decl *ast_find_global(Unit *unit, const char *symbol);

/* ---- versions.c ---- */

/* A declaration for each, the one that is preferred first and the default last; then NULL. They
 * still have the function's own symbol. */
Decl *const *ast_versions(Unit *unit, const Decl *function);

/* ---- attributes.c ---- */

const Attribute *attribute_named(const Attribute *list, const char *name);
const Attribute *find_attribute(const Decl *decl, const char *name);

/* ---- walker.c ---- */

/* The tree under a statement or an expression. It lasts until ast_forget_nodes(). */
Node *ast_walk(Unit *unit, Handle handle);
void ast_forget_nodes(Unit *unit);
/* The `bound` or the `operand` of a type, as a part of the function that it is in. */
const Node *ast_type_expression(Unit *unit, Handle handle);

/* NULL if it is no constant. `is_required` says that C wants one here, which settles
 * __builtin_constant_p and forgives overflow. The result lasts until the next call. */
const Constant *ast_evaluate(Unit *unit, const Node *node, bool is_required);
bool ast_has_side_effects(Unit *unit, const Node *node);
bool ast_object_size(Unit *unit, const Node *pointer, unsigned kind, uint64_t *size);

/* The field that `counted_by` or `sized_by` names. */
typedef struct {
  Type *type;       /* NULL if the member has none */
  int64_t distance; /* from the member, in bytes */
  bool counts_bytes;
} Counter;

Counter ast_counter(Unit *unit, const Field *field);

Directive ast_directive(Unit *unit, const Node *node);

/* ---- sanitizers.c: what their reports say, and what they leave alone ---- */

/* The place that Clang gives an expression, with any parentheses. `child` is an index, or ITSELF.
 */
enum { ITSELF = -1 };
Location ast_reported_location(const Node *node, int child);
Location ast_start(const Node *node);
/* Of the `_Nonnull` of a parameter, or of a function's result; or 0. */
Location ast_nonnull_location(const Decl *decl);
/* Between quotes, and with what its typedefs stand for. */
const char *ast_reported_type(Unit *unit, const Type *type);
/* Compatible types of functions have the same one in every unit. */
uint32_t ast_type_hash(Unit *unit, const Type *type);
/* Whether it is a last member that -fstrict-flex-arrays lets be longer than it says. */
bool ast_may_be_longer(Unit *unit, const Node *array);
bool ast_is_ignored_type(Unit *unit, Sanitizer sanitizer, const Type *type);

/* ---- assembly.c ---- */

Assembly ast_assembly(Unit *unit, const Node *node);

#endif

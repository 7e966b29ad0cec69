/* What libclang's C API hides or gets wrong, read from Clang's own nodes. The bridge changes
 * nothing, and is compiled against the headers of the very libclang that it reads. */
#ifndef BILLOW_AST_BRIDGE_H
#define BILLOW_AST_BRIDGE_H

#include "ast/tree.h"

#include <clang-c/Index.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is a C header too. */

/* What a bridge returns lasts as long as it does, unless a comment says otherwise. */
typedef struct Bridge Bridge;

/* ---- unit.cpp ---- */

Bridge *bridge_open(CXTranslationUnit unit);
void bridge_close(Bridge *bridge);
/* Where the text is spelled, and not where its macro is used. */
Location bridge_spelling(Bridge *bridge, Location location);
Location bridge_file_location(Bridge *bridge, Location location);
/* Moves out of one macro, and gives its name; or out of its argument, and leaves the name. False
 * if the location is in no macro. */
bool bridge_leave_macro(Bridge *bridge, Location *location, const char **name);

/* The lists are of the form "+a,-b". */
typedef struct {
  const char *cpu, *tune, *branch_protection;
  const char *known;    /* every feature that Clang has worked out */
  const char *settable; /* those that LLVM is to be told of */
  const char *written;  /* by the attribute */
  unsigned code_object_version;
} ProcessorFacts;

/* For a function with a `target` attribute or a Version's position, or for the command line if it
 * is NULL. */
ProcessorFacts bridge_processor(Bridge *bridge, Handle function, unsigned position);

/* ---- versions.cpp ---- */

/* In the order of ast_versions(). */
const Version *bridge_versions(Bridge *bridge, Handle function, unsigned *count);

/* ---- openmp.cpp ---- */

bool bridge_is_directive(Handle statement);
/* NULL if it stands alone. */
Handle bridge_directed_statement(Handle directive);
Directive bridge_directive(Bridge *bridge, Handle directive);

/* ---- sanitizers.cpp; ast.h explains them ---- */

Sanitizers bridge_sanitizers(Bridge *bridge, Handle declaration, Sanitizers enabled);
Location bridge_reported_location(Handle expression, int child);
Location bridge_start(Handle expression);
Location bridge_nonnull_location(Handle declaration);
const char *bridge_reported_type(Bridge *bridge, Handle type);
uint32_t bridge_type_hash(Bridge *bridge, Handle type);
bool bridge_may_be_longer(Bridge *bridge, Handle array);
bool bridge_is_ignored_type(Bridge *bridge, Sanitizer sanitizer, Handle type);

/* ---- declarations.cpp ---- */

typedef struct {
  Handle inner, promoted;
  Handle tag;         /* the attribute btf_type_tag */
  unsigned precision; /* of a float, in bits */
  bool is_mfp8;
} TypeFacts;

/* Each of these fills in those members that libclang cannot. The handle is set before. */
TypeFacts bridge_type(Bridge *bridge, Type *type);
void bridge_record(Bridge *bridge, Handle definition, Record *record);
void bridge_function(Bridge *bridge, Decl *decl);
void bridge_scale_of_version(Bridge *bridge, Decl *version);
/* Returns its type. libclang's is undecayed for a parameter, and may have lost qualifiers. */
Handle bridge_variable(Bridge *bridge, Decl *decl, Handle *written_type);

/* The outermost that the type was written with, or NULL. libclang stops at `typeof`. */
Handle bridge_typedef(Handle type);
Handle bridge_size_type(Bridge *bridge);
Handle bridge_int_type(Bridge *bridge);
/* In bits. libclang's own query checks the whole record on every call. */
uint64_t bridge_field_offset(Bridge *bridge, Handle field);
/* Empty if it has none, where libclang makes one up. */
const char *bridge_name(Handle declaration);
/* NULL if that is just its name. libclang's has the object format's prefix. */
const char *bridge_assembler_name(Bridge *bridge, Handle declaration);
/* Likewise, but as LLVM spells it, and with what a calling convention adds. */
const char *bridge_symbol(Bridge *bridge, Handle declaration);
bool bridge_has_own_visibility(Bridge *bridge, Handle declaration);
/* Anywhere in the unit. libclang overlooks an alias and a tentative definition. */
bool bridge_is_defined(Handle declaration);
Handle bridge_latest_declaration(Handle declaration);
Handle bridge_previous_declaration(Handle declaration);
Handle bridge_tentative_definition(Handle variable);
/* The next at file scope, or the first. libclang skips those that Clang itself has made. */
Handle bridge_next_declaration(Bridge *bridge, Handle declaration);
/* What stands at file scope, and declares no function or variable. */
typedef struct {
  const char *assembly, *library, *linker_option;
} RootText;

/* Whether the output must hold it. */
bool bridge_is_root(Bridge *bridge, Handle declaration, RootText *text);

/* ---- attributes.cpp ---- */

const char *bridge_attribute_spelling(Handle attribute);
void bridge_attribute_arguments(Bridge *bridge, Handle attribute, Attribute *result);
bool bridge_is_inheritable(Handle attribute);
/* NULL after the last. */
Handle bridge_statement_attribute(Handle statement, unsigned index);

enum { SECTION_PRAGMAS = 5 };

/* What a declaration has without an attribute of that name. */
typedef struct {
  const char *sections[SECTION_PRAGMAS]; /* for text, data, bss, rodata and relro; or NULL */
} ImpliedAttributes;

ImpliedAttributes bridge_implied_attributes(Bridge *bridge, Handle declaration);

/* ---- nodes.cpp ---- */

/* For a function's body or an expression that libclang has not visited. The kinds that only
 * bridge_hidden_expression() can read are all "unexposed". */
enum CXCursorKind bridge_cursor_kind(Handle statement);
/* Looks through parentheses, _Generic and other wrappers, and puts an initializer in order. */
Handle bridge_unwrap(Bridge *bridge, Handle statement, Handle parent, bool *has_temporaries);
/* Sets the place, `is_lvalue` and what a pragma says of floats, and returns the type. libclang's is
 * undecayed if it comes from a parameter, and may have lost qualifiers. */
Handle bridge_expression(Bridge *bridge, Handle expression, Node *node);
/* The options for floats and atomics that the command line gives. */
void bridge_default_options(Bridge *bridge, Node *node);

/* Clang's kinds of cast. */
typedef enum {
#define CAST_OPERATION(name) CONVERSION_##name,
#include <clang/AST/OperationKinds.def>
} Conversion;

typedef struct NodeFacts {
  void (*add_child)(struct NodeFacts *facts, Handle child);
  Handle operand_type, result_type, declaration;
  Conversion conversion;
} NodeFacts;

/* Reads an expression that libclang does not expose, or whose children it drops or reorders. */
void bridge_hidden_expression(Bridge *bridge, Handle expression, Node *node, NodeFacts *facts);
void bridge_computation_types(Handle update, NodeFacts *facts);
/* A bit for each of the start, the condition and the step that is there. */
unsigned bridge_parts_of_for(Handle loop);
/* The declaration of the label that a statement defines, jumps to, or names as its loop. */
Handle bridge_label(Handle statement);
/* The address of a label of `asm goto`, or NULL after the last. */
Handle bridge_assembly_label(Handle statement, unsigned index);
Location bridge_closing_brace(Handle block);
const char *bridge_class_name(Handle statement);

/* ---- evaluation.cpp ---- */

/* The result lasts until the next call. libclang's folds through side effects, and truncates. */
const Constant *bridge_evaluate(Bridge *bridge, Handle expression, bool is_required);
bool bridge_has_side_effects(Bridge *bridge, Handle expression);
bool bridge_object_size(Bridge *bridge, Handle pointer, unsigned kind, uint64_t *size);
Handle bridge_counter(Bridge *bridge, Handle member, int64_t *distance, bool *counts_bytes);
/* What the target makes of the constraints: the outputs, and then the inputs. */
const AsmOperand *bridge_assembly_operands(Bridge *bridge, Handle statement);
const char *bridge_register_name(Bridge *bridge, const char *written);
/* What every statement of assembly clobbers on this target. */
const char *bridge_target_clobbers(Bridge *bridge);

/* NOLINTEND(modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif

/* The billow command. Each subcommand builds a JSON report, and prints it as that or as text. */
#ifndef BILLOW_TOOL_TOOL_H
#define BILLOW_TOOL_TOOL_H

#include "frontend/frontend.h"
#include "lower/insights.h"
#include "records/records.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* As grep has them. */
typedef enum { STATUS_YES, STATUS_NO, STATUS_TROUBLE } Status;

Status run_list(int argc, char **argv);
Status run_explain(int argc, char **argv);
Status run_scan(int argc, char **argv);
Status run_export(int argc, char **argv);
Status run_flags(int argc, char **argv);
Status run_wrap(int argc, char **argv);

/* ---- support.c ---- */

Status complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
void warn_once(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The caller frees the result. ".." stays, since the folder may be a link. */
char *path_from(const char *folder, const char *path);
/* Whether they lead to one file, or would if it existed. */
bool is_same_path(const char *a, const char *b);
/* Leaves the other arguments in argv. Adds --json unless `wants_json` is NULL. False after an
 * error. */
bool read_options(int *argc, char ***argv, const char *usage, const char *summary,
                  const GOptionEntry *options, gboolean *wants_json);
/* Ends the arguments at "--", and returns those after it. */
char **cut_compiler_flags(int *argc, char **argv);
/* JSON holds only Unicode, so a byte that is not UTF-8 becomes U+FFFD. */
json_t *text_json(const char *text);
const char *text_at(const json_t *object, const char *key);
/* These add to the array, unless it has an equal. */
void add_new_once(json_t *array, json_t *new_item);
void add_once(json_t *array, const char *text);
/* The caller frees the result. */
char *join_texts_of(const json_t *array, const char *separator);
/* The first group of the pattern, at each match. ^ and $ match at each line. */
GStrv first_groups(const char *pattern, const char *text);
void print_json(const json_t *report);
/* Runs the function in a process of its own, where a crash in LLVM or a change of folder is
 * harmless. Returns its result, or NULL if it gave none. */
json_t *run_apart(json_t *(*function)(const void *), const void *data);

/* ---- targets.c ---- */

/* The builtin's name, for an intrinsic that is one at some types; or else the same name. */
const char *without_types(const char *name);

/* For a command's table of options. */
#define DEFINITIONS_OPTION                                                                         \
  {"definitions",                                                                                  \
   'd',                                                                                            \
   G_OPTION_FLAG_FILENAME,                                                                         \
   G_OPTION_ARG_CALLBACK,                                                                          \
   (void *)add_definitions,                                                                        \
   "Add the builtins and meanings of a .def file",                                                 \
   "FILE"}

gboolean add_definitions(const char *option, const char *path, gpointer unused, GError **error);
/* The same as options of billow-cc's, which are interned. */
void add_definition_flags(GPtrArray *flags);
/* Of --target and --cpu, which may be NULL. False after an error. */
bool check_machine(const char *triple, const char *cpu);
/* As billow_target_open, with those files. */
billow_target *open_target(const char *triple, const char *cpu, const char *features,
                           billow_error *error);

/* ---- examples.c ---- */

/* Operands for a form. A poison value stands for a parameter. */
typedef struct {
  billow_operand operands[BILLOW_MAX_OPERANDS];
  size_t count;
} Example;

Example typical_example(const billow_target *target, const billow_builtin *form,
                        LLVMContextRef context);
/* Adds a function with those parameters and the form's result, and leaves the builder in it. The
 * example's operands become the parameters. NULL after an error. */
LLVMValueRef start_example(const billow_target *target, const billow_builtin *form,
                           Example *example, LLVMModuleRef module, LLVMBuilderRef builder,
                           billow_error *error);
/* The whole function, for those billow_emit_flags. A meaning's native form is its intrinsic. */
LLVMValueRef emit_example(const billow_target *target, const billow_builtin *form, Example example,
                          unsigned flags, LLVMModuleRef module, billow_error *error);

typedef struct {
  const billow_builtin *form;
  Example example; /* only its constants last */
} Called;

/* The builtins that a vendor's intrinsic calls for those operands, as an array of Called. */
GArray *called_builtins(const billow_target *target, const billow_builtin *form, Example example,
                        LLVMContextRef context);

/* ---- intrinsics.c ---- */

/* The full names, interned, of the intrinsics of LLVM's that the form's native code calls. The
 * array stays the function's. */
GPtrArray *native_intrinsics(const billow_target *target, const billow_builtin *form);
/* Whether the first is the second, with or without the types that overload it. */
bool is_named(const char *full_name, const char *name);
/* The builtins that call it; or else its meanings. */
GPtrArray *forms_for_intrinsic(const billow_target *target, const char *name);

/* ---- forms.c ---- */

/* A name's forms count from 0, and so do an intrinsic's meanings. The second gives NULL if there is
 * none. */
unsigned number_of_form(const billow_target *target, const billow_builtin *form);
const billow_builtin *numbered_form(const billow_target *target, const char *name, unsigned number);
/* In C, for a vendor's intrinsic; else NULL. The caller frees it. */
char *named_prototype(const billow_builtin *form);
/* Its name, signature, parameters, features, portability and source. */
json_t *describe_form(const billow_target *target, const billow_builtin *form,
                      LLVMContextRef context);

/* ---- features.c ---- */

/* `needs` has requirements such as "avx,fma|fma4". Returns the fewest features that meet them. */
json_t *least_features(const char *architecture, const json_t *needs);
/* The target with those of these features added that it knows. */
billow_target *open_with(const char *triple, const char *cpu, const json_t *features,
                         billow_error *error);

/* ---- attributes.c ---- */

/* All that the attribute gives a function, whatever the command line has already. */
const char *attribute_features(const char *triple, const Decl *function);
/* What a function needs in order to inline it. */
char *inlining_features(const char *triple, const Decl *function);

/* ---- survey.c ---- */

/* Each use of a builtin, an intrinsic or assembly in the user's own code that is reached, or NULL
 * after an error. */
json_t *survey_unit(Unit *unit, Lowering lowering, bool *reaches_code, Log *log);
/* Adds what `billow export` and costs.c need to find the form again. */
void note_form(json_t *use, const billow_target *target, const billow_builtin *form,
               const billow_operand *operands);

/* ---- survey_ir.c ---- */

bool is_ir_file(const char *path);
/* NULL after an error, which goes into the log. */
LLVMModuleRef read_ir(const char *path, LLVMContextRef context, Log *log);
/* Its own, or else this machine's. */
const char *triple_of_module(LLVMModuleRef module);
/* As survey_unit(). */
json_t *survey_module(LLVMModuleRef module, const char *path, Log *log);
/* Whether it defines a function. */
bool has_code(LLVMModuleRef module);
json_t *new_use(const char *file, unsigned line, unsigned column, const char *function,
                const char *intrinsic);

/* ---- commands.c ---- */

/* One file to scan. The strings are interned. */
typedef struct {
  const char *path;
  const char *directory; /* or NULL for the current one */
  const char *language;  /* as -x names it, or NULL */
  const char *fault;     /* why its flags are not known, or NULL */
  GPtrArray *flags;
} Command;

GArray *new_commands(void);
/* Keeps the flags that bear on what the code means. None of those writes a file. */
Command read_command(const char *path, char *const *flags);

/* ---- command_lines.c ---- */

/* A compiler's part of a command line. It points into the words. */
typedef struct {
  char **compiler;    /* its name, and then its arguments */
  const char *folder; /* that an earlier `cd` names, or NULL */
  bool is_for_c_plus_plus;
} Invocation;

GStrv split_command_line(const char *line, GError **error);
/* False if the words run no compiler. */
bool find_invocation(char **words, Invocation *invocation);
GStrv flags_of_invocation(const Invocation *invocation, char *const *extra_flags);

/* ---- database.c ---- */

/* `path` is a compile_commands.json, or its folder. False after an error. */
bool read_compile_commands(GArray *commands, const char *path, char *const *extra_flags);

#endif

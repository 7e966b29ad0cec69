/* billow-cc: Clang's command line, with billow in the place of its code generator. */
#ifndef BILLOW_DRIVER_DRIVER_H
#define BILLOW_DRIVER_DRIVER_H

#include "ast/ast.h"
#include "ast/bridge/options.h"
#include "translate/translate.h"

#include <llvm-c/Types.h>

/* ---- options.c ---- */

/* The earliest stage that is asked for wins. */
typedef enum { STAGE_PREPROCESS, STAGE_CHECK, STAGE_ASSEMBLY, STAGE_OBJECT, STAGE_LINK } Stage;

typedef enum { INPUT_C, INPUT_ASSEMBLY, INPUT_FOR_LINKER } InputKind;

typedef struct {
  InputKind kind;
  const char *path;
  const char *language; /* as -x spells it, or NULL for the linker's */
  unsigned link_index;  /* its place in Options.link_words */
} Input;

typedef struct {
  Stage stage;
  bool emits_llvm, is_verbose, wants_help, wants_version;
  bool has_linker_inputs; /* such as -lm */
  bool is_question;       /* such as -dumpmachine, which Clang's driver answers */
  Lowering lowering;
  const char *output;
  GArray *inputs;
  GPtrArray *compile_words; /* the options for the parser */
  GPtrArray *assembler_words;
  GPtrArray *link_words; /* the options and the inputs for the linker, in their order */
  GPtrArray *all_words;  /* with response files read, and without billow's own options */
} Options;

/* Reports what is wrong, and then returns false. Every string is interned. */
bool parse_options(int argc, char **argv, Options *options);
void free_options(Options *options);

/* ---- known_options.c ---- */

bool is_honoured(const CommandArgument *argument);
bool is_for_linker(const CommandArgument *argument);
bool is_question(const char *name);
void print_help(void);

/* ---- compile.c ---- */

typedef enum { FORMAT_NOTHING, FORMAT_IR, FORMAT_BITCODE, FORMAT_ASSEMBLY, FORMAT_OBJECT } Format;

/* False in a normal build, which leaves the last unit to the exit since that is much faster. */
bool frees_everything(void);
/* `named_output` is what dependency files call the result, or NULL. */
bool compile(const Options *options, const Input *input, Format format, const char *output,
             const char *named_output, bool is_last);

/* ---- backend.c ---- */

/* Optimises the module, and returns it in that format, or NULL after an error. */
GBytes *finish_module(Unit *unit, LLVMModuleRef module, Format format);

/* ---- system.c ---- */

void report_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The file appears whole or not at all. "-" is standard output. */
bool write_output(const char *path, GBytes *contents);
void remove_output(const char *path);
GBytes *read_input(const char *path);
/* Runs Clang's driver with these words after its name. */
bool run_clang(const GPtrArray *words, bool is_verbose);
/* A path in a private folder, which is removed however the program ends. NULL after an error. */
const char *temporary_path(const char *name);
void remove_temporaries(void);

/* ---- guard.c ---- */

/* Turns interrupts, crashes and LLVM's fatal errors into a message and an exit, with no files left.
 */
void install_guards(void);
/* Runs the function on a stack of that size. Overflowing it is reported as a limit of the input. */
bool run_on_stack(size_t size, const char *input_name, void (*function)(void *), void *argument);

#endif

/* From a command line to a parsed unit, for billow-cc and the billow command alike. */
#ifndef BILLOW_FRONTEND_FRONTEND_H
#define BILLOW_FRONTEND_FRONTEND_H

#include "ast/ast.h"
#include "frontend/parser/arguments.h"
#include "frontend/parser/parser.h"
#include "guest/guest.h"
#include "translate/translate.h"

#include <semaphore.h>
#include <signal.h>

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
  bool emits_llvm, is_verbose, wants_help, wants_version, wants_list;
  bool has_linker_inputs; /* such as -lm */
  bool is_question;       /* such as -dumpmachine, which Clang's driver answers */
  bool slices_headers, reports_time;
  bool preprocessor_prints; /* as with -H or -MF - */
  bool writes_dependencies;
  const char *preprocessing;   /* -E, -M or -MM, at that stage */
  bool has_unhonoured;         /* options, which only Clang can act on */
  const char *dependency_file; /* if the options name it */
  unsigned threads;
  gint64 loading_time; /* the processor time that start-up took, in microseconds */
  Lowering lowering;
  Guest *guest; /* or NULL */
  GPtrArray *definition_paths;
  GHashTable *own_files; /* what the parser reads in place of those; or NULL */
  const char *output;
  const char *command;     /* all of it, as one text */
  const char *kept_stages; /* the value of -save-temps, or NULL */
  GArray *inputs;
  GPtrArray *compile_words;      /* the options for the parser */
  GPtrArray *preprocessed_words; /* those of them that apply to a .i file */
  GPtrArray *assembler_words;    /* all but the linker's, since Clang does that whole job */
  GPtrArray *link_words;         /* the options and the inputs for the linker, in their order */
  GPtrArray *all_words;          /* with response files read, and without billow's own options */
} Options;

/* Reports what is wrong, and then returns false. Every string is interned. */
bool parse_options(int argc, char **argv, Options *options);
void free_options(Options *options);

/* ---- definitions.c ---- */

/* Loads the files of -fdefinitions, and has the parser declare their builtins. False after an
 * error. */
bool load_definitions(Options *options);

/* ---- known_options.c ---- */

bool is_honoured(const CommandArgument *argument);
bool is_for_linker(const CommandArgument *argument);
bool is_for_preprocessor(const CommandArgument *argument);
bool is_question(const char *name);
void print_help(void);
/* Each option and attribute that billow takes, with the test of its effect. */
void print_admitted(void);

/* ---- guard.c ---- */

/* What there is to say about one input. It waits here, so that inputs can take turns. */
typedef struct {
  const char *input_name;
  GString *text;
  /* Only if another thread prints it. That waits for `is_complete`, and then looks at `fault`. */
  bool is_deferred;
  sem_t is_complete;
  const char *fault, *fault_detail;
} Log;

void open_log(Log *log, const char *input_path, bool is_deferred);
void close_log(Log *log);
void log_error(Log *log, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Prints and empties it. After a fault, that ends the program. */
void print_log(Log *log);

/* Turns interrupts, crashes and LLVM's fatal errors into a message and an exit, with no files left.
 */
void install_guards(void);
/* Until the next call, LLVM's fatal errors on this thread are put at that place, unless it is NULL.
 */
void locate_fatal_errors(const char *(*place)(void));
/* Threads that are made between these two leave interrupts to the thread that calls them. */
void hold_interrupts(sigset_t *before);
void release_interrupts(const sigset_t *before);
/* The passes after the parser have room for MAX_NESTING. */
enum { TRANSLATOR_STACK_SIZE = 1 << 30 };
/* Runs the function on a stack of that size. Overflowing it is reported as a limit of the input. */
bool run_on_stack(size_t size, Log *log, void (*function)(void *), void *argument);

/* ---- parse.c ---- */

/* NULL after an error. The unit writes to the log for as long as it lasts. */
Unit *parse_input(const Options *options, const Input *input, Log *log, ParseReport *report);
/* What -E prints, even after an error. */
bool preprocess_input(const Options *options, const Input *input, Log *log, ParseReport *report,
                      GString *text);
/* For ParseReport.are_options_refused. It prints at once. */
void explain_refusal(const Options *options, const Log *log);

/* ---- embedded.c ---- */

/* What -E prints for one file, with these options for billow-cc. NULL after an error. */
GString *preprocess_with(const GPtrArray *flags, const char *path, Log *log);
/* Parses one file with these options for billow-cc. The unit writes its messages to the log.
 * A guest that the options name goes into `lowering`, and is never closed. */
Unit *parse_with(const GPtrArray *flags, const char *path, Lowering *lowering, Log *log);
/* The same, for that target and with no other flags than these. */
Unit *parse_for(const char *triple, char *const *flags, const char *path, Lowering *lowering,
                Log *log);
/* Translates it. The module is NULL after an error. */
LLVMModuleRef translate_with(Unit *unit, const Lowering *lowering, LLVMContextRef context,
                             Log *log);

/* ---- features.c ---- */

/* The parts of an expression that must each hold. */
GStrv feature_groups(const char *expression);
/* Whether the features, as "a,b", bring one of the choices, as "c|d". */
bool is_implied(const char *architecture, const char *features, const char *choices);
/* Whether LLVM knows it by that name. A `target` attribute may have another for it. */
bool is_feature_of(const char *triple, const char *feature);
/* Adds "+feature," to a list, unless it is one that must be missing. */
void add_feature_item(GString *list, const char *feature);
/* Whether the first brings the other. */
bool implies(const char *architecture, const char *feature, const char *other);
/* The features that its `target` attribute names outright, as "a,b". */
char *named_features(const Decl *function);

/* ---- files.c ---- */

/* The regular file that the path leads to, which need not exist; or NULL for a stream. */
char *file_behind(const char *path);
/* Standard output, a pipe or a device. */
bool is_stream(const char *path);
/* The file appears whole or not at all. "-" is standard output. */
bool write_output(const char *path, GBytes *contents);

/* ---- system.c ---- */

void report_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Runs Clang's driver with these words after its name. */
bool run_clang(const GPtrArray *words, bool is_verbose);
/* A path in a private folder, which is removed however the program ends. NULL after an error. */
const char *temporary_path(const char *name);
void remove_temporaries(void);

#endif

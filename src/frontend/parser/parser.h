/* Runs Clang's parser or its preprocessor, and prints what they have to say. */
#ifndef BILLOW_FRONTEND_PARSER_PARSER_H
#define BILLOW_FRONTEND_PARSER_PARSER_H

#include "ast/opening.h"
#include "slice/slice.h"

#include <glib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is a C header too. */

typedef struct {
  const GPtrArray *arguments; /* a command line for Clang, with one input */
  const char *command;        /* billow-cc's own, for the options that record it */
  const char *name;
  GBytes *contents;  /* if it is given, it stands for the file `name` */
  GHashTable *files; /* GBytes that stand for other files, by their paths; or NULL */
  GString *messages; /* diagnostics are added to it for as long as the unit lasts */
  bool slices_headers;
  const GuestHeaders *guest; /* whose prelude needs `#pragma billow`; or NULL */
  /* Its headers, rewritten but whole. `files` lacks those that are indexed. */
  GHashTable *(*whole_headers)(const void *guest);
  bool is_preprocessed;
  bool must_run_once; /* the preprocessor writes to a stream, which cannot be taken back */
  const char *dependency_stream; /* the dependency file, if it is such a stream */
  /* Whether the answer has to be no, though Clang's is yes. */
  bool (*denies)(const void *context, const char *triple, Query question, const char *name);
  const void *context;
} ParseRequest;

typedef struct {
  bool are_options_refused; /* libclang itself says nothing then */
  unsigned sliced_headers;
  size_t header_bytes, kept_bytes;
  const char *doubt; /* why the headers were parsed whole after all, or NULL */
  bool has_parsed_twice;
  gint64 setup_time, slicing_time; /* in microseconds */
} ParseReport;

/* ---- units.c ---- */

/* Call it before there are threads, and before setting a handler of LLVM's fatal errors. */
void initialize_libclang(void);
/* NULL after an error. */
Unit *parse_request(const ParseRequest *request, ParseReport *report);
/* Adds what -E or -M makes of the text. False after an error. */
bool preprocess_request(const ParseRequest *request, ParseReport *report, GString *text);

/* ---- parsing.cpp ---- */

/* NULL if libclang refuses the options. */
CXTranslationUnit parser_parse(CXIndex index, const ParseRequest *request, ParseReport *report);
/* Likewise, but the unit has only its options. */
CXTranslationUnit parser_set_up(CXIndex index, const ParseRequest *request);

/* ---- preprocessing.cpp ---- */

/* For a unit that is only set up. Its diagnostics wait to be printed. */
void parser_preprocess(CXTranslationUnit parsed, const ParseRequest *request, GString *text);

/* ---- diagnostics.cpp ---- */

Reporter open_reporter(CXTranslationUnit parsed, GString *messages);
void close_reporter(const Reporter *reporter);
/* Returns how many are errors. */
unsigned print_parser_diagnostics(const Reporter *reporter);

/* ---- settings.cpp ---- */

/* Its strings are interned, and its lists are the caller's to free. */
Settings read_settings(CXTranslationUnit parsed, const char *command);

/* NOLINTEND(modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif

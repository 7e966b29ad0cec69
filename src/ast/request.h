/* What the parser is asked to do, and what it says of how that went. */
#ifndef BILLOW_AST_REQUEST_H
#define BILLOW_AST_REQUEST_H

#include <glib.h>
#include <stdbool.h>

/* NOLINTBEGIN(modernize-use-using): the bridge reads this C header too. */

typedef struct {
  const GPtrArray *arguments; /* a command line for Clang, with one input */
  const char *name;
  GBytes *contents;  /* if it is given, it stands for the file `name` */
  GHashTable *files; /* GBytes that stand for other files, by their paths; or NULL */
  GString *messages; /* diagnostics are added to it for as long as the unit lasts */
  bool slices_headers;
  bool must_run_once; /* the preprocessor writes to a stream, which cannot be taken back */
} ParseRequest;

typedef struct {
  bool are_options_refused; /* libclang itself says nothing then */
  unsigned sliced_headers;
  size_t header_bytes, kept_bytes;
  const char *doubt; /* why the headers were parsed whole after all, or NULL */
  bool has_parsed_twice;
  gint64 setup_time, slicing_time; /* in microseconds */
} ParseReport;

/* NOLINTEND(modernize-use-using) */

#endif

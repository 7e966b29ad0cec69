/* What the files of this folder share. */
#ifndef BILLOW_GUEST_STATE_H
#define BILLOW_GUEST_STATE_H

#include "guest/description.h"
#include "guest/guest.h"
#include "guest/probe.h"
#include "scanner/scanner.h"

struct Guest {
  GuestLowering lowering; /* first, so that owns_target() can find the rest */
  const GuestDescription *description;
  GHashTable
      *options; /* the set of those, beyond the feature group, that the real target is spared */
  Probe *real, *own; /* the first is NULL if only the user's Clang will know the target */
  const char *limit; /* of the processor that the program finds */
  bool shows_macros;
  bool displaces_headers; /* the real target has headers, macros and builtins of the same names */
  GHashTable *files;
  GHashTable *whole_headers; /* NULL until they are needed */
  char *prelude;             /* without the prototypes */
  bool declares_builtins;
  GPtrArray *real_words;
  GPtrArray *patterns, *replacements;
  GuestHeaders headers;
  GPtrArray *words_before, *words_after; /* the user's options */
};

/* ---- guest.c ---- */

bool matches_any(const char *const *patterns, const char *text);
void add_word(GPtrArray *words, const char *word);
/* The options that the guest's headers need of any parser. */
bool add_parser_options(const Guest *guest, GPtrArray *words, GError **error);

/* ---- headers.c ---- */

/* One of Clang's smallest headers, which carries the prelude. A file of its own would be named in
 * the output of -M, and make would not find it. */
extern const char carrier_header[];

/* Fills in `guest->files` and `guest->headers`. If it `leaves_indexed` headers out, they are
 * rewritten when the parser asks. */
bool rewrite_headers(Guest *guest, bool leaves_indexed, GError **error);
/* As the headers are. */
char *rewritten(const Guest *guest, const char *original);

/* ---- places.c ---- */

/* Adds the option, joined to the path of that file among billow's own. */
bool add_own_file(GPtrArray *words, const char *option, const char *name, GError **error);

/* ---- prelude.c ---- */

/* Adds a -D for each of the guest's feature macros, and for the choices that the prelude reads. */
void add_feature_macros(const Guest *guest, GPtrArray *words);
/* What any parser needs first. */
char *prelude_macros(const Guest *guest);
extern const char prelude_types[];
/* What billow-cc's parser needs besides. */
char *builtin_macros(const Guest *guest);
/* For Clang's own preprocessor, whose answers billow cannot change. */
char *has_builtin_macros(const Guest *guest);
bool offers_builtin(const void *context, const char *name);

/* ---- prototypes.c ---- */

/* Fills in `guest->lowering.builtins`. */
void find_builtins(Guest *guest);
/* For the user's Clang they are also C++, and have macros that lead to them. */
char *builtin_declarations(const Guest *guest, bool is_for_clang);
/* Whether it is one of those. */
bool needs_prototype(const void *guest, const char *name);
/* On one line, those that the text names and the set `declared` has yet to have. */
char *declarations_for(const Guest *guest, const char *text, GHashTable *declared);

#endif

/* Cuts from Clang's intrinsic headers what a unit does not reach. This half works on text, and
 * hook.cpp ties it to the parser. doc/performance.md has the whole argument. */
#ifndef BILLOW_SLICE_SLICE_H
#define BILLOW_SLICE_SLICE_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is a C header too. */

typedef struct IndexedHeader IndexedHeader;
typedef struct Slicer Slicer;
typedef unsigned FamilySet; /* a bit for each of x86, NEON, MVE and so on */

/* A guest's headers are rewritten after they are cut, and follow a prelude that suits them. */
typedef struct {
  const char *header;       /* one of its family */
  const char *prelude_file; /* by the last part of its path */
  /* Whether a header that one of its own includes is its own too. */
  bool (*owns)(const char *header);
  /* Whether the guest itself defines the macro on the command line. */
  bool (*defines)(const void *guest, const char *name);
  bool (*offers_builtin)(const void *guest, const char *name);
  /* Whether it is a builtin that only a slice would declare. NULL if the prelude declares all. */
  bool (*needs_prototype)(const void *guest, const char *name);
  /* Adds to the set of the builtins that are declared. The caller frees the result. */
  char *(*rewrite)(const void *guest, const char *header, const char *text, GHashTable *declared);
  const void *guest;
} GuestHeaders;

/* ---- slicer.c ---- */

/* By the last part of its path, or NULL. */
const IndexedHeader *find_indexed_header(const char *name, size_t length);
FamilySet header_family(const IndexedHeader *header);
bool is_public_header(const IndexedHeader *header);
/* The macros that must be predefined for its family to be sliced. The list ends in NULL. */
const char *const *header_conditions(const IndexedHeader *header);

/* The families whose text a macro of this name could change. */
FamilySet families_that_mention(const char *word, size_t length);
bool is_defined_by_headers(const char *word, size_t length);
/* The families whose text could be changed by a pragma, given what follows the word `pragma`. */
FamilySet families_upset_by_pragma(const char *text);
/* Whether the pragma would act differently if any text had been dropped before it. */
bool pragma_needs_whole_headers(const char *text);

Slicer *slicer_new(FamilySet family);
void slicer_free(Slicer *slicer);
/* Keeps what defines this word, and all that it needs. False if it has been dropped already. */
bool slicer_keep(Slicer *slicer, const char *word, size_t length);
/* The kept pieces of the header, each on its own line and column, until the next call. NULL if
 * `text` is not what was indexed. `*size` is the size of the text, and then of the result. */
const char *slicer_cut(Slicer *slicer, const IndexedHeader *header, bool is_outermost,
                       const char *text, size_t *size);

/* ---- preprocessed.c ---- */

/* The text, which a NUL follows, without the intrinsics that it does not use. NULL if it has none,
 * or if there is a doubt. */
GBytes *slice_preprocessed(GBytes *whole, unsigned *headers, const char **doubt);

/* ---- forecast.c ---- */

typedef struct {
  const char *main_path, *main_text;
  const char *command_line;   /* -D and -include, as directives */
  const char *const *folders; /* the include path, which ends in NULL */
  size_t first_angled_folder;
  const char *compiler_folder; /* where the intrinsic headers are */
} Sources;

/* Keeps every name that the sources have or could paste together. False if it cannot tell which
 * files they include. */
bool slicer_forecast(Slicer *slicer, const Sources *sources);

/* NOLINTEND(modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif

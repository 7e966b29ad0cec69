/* Clang's vendor headers as billow reads them: in memory, with their known faults corrected. */
#ifndef BILLOW_HEADERS_HEADERS_H
#define BILLOW_HEADERS_HEADERS_H

#include <glib.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is a C header too. */

/* Each `wrong` becomes `right`, which has as many lines. A header without it is left as it is. */
typedef struct {
  const char *wrong, *right;
} Correction;

typedef struct FaultyHeader {
  const char *name;
  const Correction *corrections;   /* up to an empty one */
  const struct FaultyHeader *next; /* of the same target, or NULL */
} FaultyHeader;

/* NOLINTEND(modernize-use-using) */

/* ---- corrections.c ---- */

/* The header of that name in the folder, corrected; or NULL if it cannot be read. */
GString *read_corrected_header(const char *folder, const char *name);

/* ---- remapping.c ---- */

/* GBytes by their paths: the target's headers that have corrections, or for NULL every target's. */
GHashTable *corrected_headers(const char *triple);

/* Adds the options that make Clang's driver read these GBytes in place of their paths. It gets them
 * through descriptors, which it must inherit. */
bool add_remappings(GHashTable *files, GPtrArray *words, GError **error);

#ifdef __cplusplus
}
#endif

#endif

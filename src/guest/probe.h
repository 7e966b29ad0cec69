/* What Clang makes of some options, learnt by parsing an empty file with them. */
#ifndef BILLOW_GUEST_PROBE_H
#define BILLOW_GUEST_PROBE_H

#include <glib.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTNEXTLINE(modernize-use-using): this is a C header too. */
typedef struct {
  char *triple;
  char *features;      /* those that are on, as "+sse,+sse2" */
  char *predefines;    /* as lines of C */
  char *header_folder; /* of Clang's own headers, or NULL if they are not on its path */
  GPtrArray *builtins; /* the names for which __has_builtin may be true, if they were asked for */
} Probe;

/* Prints nothing. NULL if Clang refuses the options. */
Probe *probe_clang(const GPtrArray *words, bool lists_builtins, GError **error);
void probe_free(Probe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)

#ifdef __cplusplus
}
#endif

#endif

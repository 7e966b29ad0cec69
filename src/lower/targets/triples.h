/* Which record a triple belongs to. */
#ifndef BILLOW_LOWER_TRIPLES_H
#define BILLOW_LOWER_TRIPLES_H

#include "lower/tables.h"

/* The platform counts from the architecture's first. False if no record has the triple. */
bool match_triple(const Tables *tables, const char *triple, unsigned *architecture,
                  unsigned *platform);

/* For a list of the tables' patterns. The first that fits decides, and one that starts with ! is an
 * exception. `version` is for those that end in +. */
bool fits_any(const char *patterns, const char *text, unsigned long version);

#endif

/* What makes the intrinsic headers of one architecture compile on the others. Each guest is
 * described in its targets/ARCH/guest.c, and named in the records of the targets that have them. */
#ifndef BILLOW_GUEST_DESCRIPTION_H
#define BILLOW_GUEST_DESCRIPTION_H

/* A change to the text of the headers and of the prototypes. It must keep each line in its place.
 */
typedef struct {
  const char *pattern, *replacement; /* as GRegex takes them */
} Rewrite;

/* Functions that one of the guest's headers and one of another architecture's both define, each
 * with a meaning of its own. */
typedef struct {
  const char *own_header, *other_header;
  const char *const *names; /* and then NULL */
} Namesakes;

/* Lists end in NULL. A pattern may have * in it, and one that starts with ! is an exception. */
typedef struct GuestDescription {
  const char *name;            /* as -fguest= spells it */
  const char *triple;          /* whose macros and builtins it has */
  const char *macro;           /* defined as 1 */
  const char *feature_group;   /* in Clang's table of options; all of these are the guest's */
  const char *const *options;  /* these are the guest's if Clang takes their value for it */
  const char *const *targets;  /* patterns of its `target` attributes, beyond those options */
  const char *const *macros;   /* patterns, beyond the macros that are named after a feature */
  const char *const *builtins; /* patterns */
  const char *const *headers;  /* which bring those that they include; the first is indexed */
  const char *system_headers;  /* a folder of billow's that comes before the system's, or NULL */
  const char *const *identity; /* the macros that -fguest-macros adds */
  unsigned pointer_size;       /* in bytes, if those macros imply one */
  const char *half_type;       /* how its builtins spell a 16-bit float */
  const char *const *parser_words;
  const Rewrite *const *rewrites; /* each up to one with no pattern */
  Namesakes namesakes;            /* optional */
  /* A guest whose headers and builtins have the same names, or NULL. This one takes its place on
   * its targets, and it does nothing on this one's. */
  const struct GuestDescription *relative;
} GuestDescription;

#endif

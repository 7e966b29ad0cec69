/* What the records in targets/ARCH/architecture.def tell billow's programs. There is a row for each
 * platform, made by the generator, and a member for each part and setting of
 * targets/properties.def. */
#ifndef BILLOW_RECORDS_RECORDS_H
#define BILLOW_RECORDS_RECORDS_H

#include <stdbool.h>

/* Where `billow explain` shows an architecture's builtins and intrinsics, unless the user says. */
typedef struct {
  const char *architecture, *triple;
  /* The rest is optional. */
  const char *cpu;
  bool picks_processor; /* its features cannot be turned on one by one */
  const char *feature;  /* that every example has */
} Showcase;

/* A part that the record does not name is NULL. */
typedef struct {
  const char *architecture;
  const struct CallingConvention *convention;
  const struct ObjectFormat *format;
  const struct Dialect *dialect;
  const struct GuestDescription *guest;
  const struct FaultyHeader *corrections;
  const struct VendorDescription *vendor;

  unsigned size_bits;             /* of size_t */
  unsigned generic_space;         /* the address space of a plain pointer */
  bool has_copy_relocations;      /* or else even a program reaches undefined symbols by a table */
  bool has_96_bit_access;         /* so three lanes of 32 bits are not loaded and stored as four */
  bool has_atomic_options;        /* the definitions see those of [[clang::atomic]] as features */
  bool has_large_data;            /* which a code model puts into sections of its own */
  bool has_mode_in_code_pointers; /* as their lowest bit */
  const char *personality;        /* the routine that runs C's cleanups for an exception, or NULL */
  const char *quad_mode; /* the letter for binary128 in the runtime's names, as in __multc3 */
  /* If it is set, a target has it when the output is IR. It is for builtins that have IR, which a
   * verifier can use, but no instruction. */
  const char *ir_feature;
  const char *version_feature; /* with the code object's version after it, is a feature; or NULL */
  /* Patterns, between spaces, of the predefined macros by which a program chooses code for it; or
   * NULL. */
  const char *processor_macros;
  /* A regular expression for the intrinsics that are a builtin at some types, and the replacement
   * that gives its name; or NULL. */
  const char *typed_names, *untyped_name;
  Showcase showcase;
} TargetRecord;

/* An architecture's rows are neighbours. One with no architecture ends the list. */
extern const TargetRecord target_records[];

/* NULL if no record has the triple. */
const TargetRecord *find_record(const char *triple);

#endif

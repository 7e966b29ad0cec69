/* What there is to know about a builtin beyond its signature and its body. A definition gives them
 * with `traits`. They are not part of <billow.h>. */
#ifndef BILLOW_LOWER_TRAITS_H
#define BILLOW_LOWER_TRAITS_H

#include "lower/billow.h"

typedef enum {
  TRAIT_ATOMIC = 1 << 0, /* an object that is neither a number nor a pointer comes as an integer */
  TRAIT_MAY_LOCK = 1 << 1,        /* if the first operand's object is large or misaligned */
  TRAIT_SCOPED = 1 << 2,          /* the last operand is a scope */
  TRAIT_COUNTS_ELEMENTS = 1 << 3, /* C gives a pointer's addend in elements, and not in bytes */
  TRAIT_TYPED_BY_OPERAND =
      1 << 4, /* it gives its first operand's type, though Clang calls it int */
  TRAIT_LOADS_LATE =
      1 << 5, /* an operand that the caller has just loaded is loaded where it is used */
  TRAIT_USES_MODES = 1 << 6, /* it reads MXCSR, or writes its operand or pointee there */
  TRAIT_REHEARSED = 1 << 7,  /* its body may refuse operands that its signature takes */
  TRAIT_NOT_FOR_C = 1 << 8,  /* billow-cc has its own way, which knows the unit's declarations */
  TRAIT_STREAMING = 1 << 9,  /* it serves only a function in SME's streaming mode */
  TRAIT_NOT_STREAMING = 1 << 10,   /* or only one that is never in that mode */
  TRAIT_TYPED_BY_RESULT = 1 << 11, /* C leaves out the last operand, which has the result's type */
  /* The rest are for sanitizers and hardening. */
  TRAIT_COUNTS_LEADING = 1 << 12, /* zeros, of an operand that must not be 0 if it is alone */
  TRAIT_COUNTS_TRAILING = 1 << 13,
  TRAIT_NEGATES = 1 << 14, /* its operand, which therefore must not be the least integer */
  TRAIT_NEVER_REACHED = 1 << 15,
  TRAIT_COPIES = 1 << 16,            /* to its first operand from its second */
  TRAIT_ASSUMES_ALIGNMENT = 1 << 17, /* given a pointer, a boundary and perhaps an offset */
  TRAIT_ALLOCATES = 1 << 18          /* as many bytes of the stack as its first operand says */
} Trait;

#define TRAIT_NAMES                                                                                \
  "atomic may_lock scoped counts_elements typed_by_operand loads_late uses_modes rehearsed "       \
  "not_for_c streaming not_streaming typed_by_result counts_leading counts_trailing negates "      \
  "never_reached copies assumes_alignment allocates"

#define STREAMING_ATTRIBUTE "aarch64_pstate_sm_enabled"

/* Those of every form of that name. */
bool has_trait(const billow_builtin *builtin, Trait trait);
/* Whether it comes from a user's file. */
bool is_loaded(const billow_builtin *builtin);
/* The index of the first that is named `order`, or else 0. */
unsigned order_parameter(const billow_builtin *builtin);

#endif

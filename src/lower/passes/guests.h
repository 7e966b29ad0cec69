/* A module that the user's own Clang has compiled for a guest. This is not part of <billow.h>. */
#ifndef BILLOW_LOWER_GUESTS_H
#define BILLOW_LOWER_GUESTS_H

#include "lower/billow.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The header that Clang reads first. */
#define GUEST_PRELUDE "billow_guest.h"
/* May come before the name of a guest's builtin, to tell it from one of the real target's. */
#define GUEST_PREFIX "__billow_guest"

/* Replaces what inline assembly it can: with a `guest` only the guest's, and it reports what of
 * that is left. Returns whether none is. */
bool lower_module_assembly(const billow_target *guest, LLVMModuleRef module,
                           billow_reporter *report, void *data);
/* False, having done nothing, unless the module's assembly has the GUEST_MARK of a guest's prelude.
 */
bool lower_marked_guest(const billow_target *definitions, LLVMModuleRef module,
                        billow_reporter *report, void *data);
/* After the optimiser. False, having done nothing, unless the module had that mark. */
bool finish_guest(LLVMModuleRef module);
/* Whether its builtins can change the floating-point modes. */
bool has_builtins_for_modes(const billow_target *target);

#ifdef __cplusplus
}
#endif

#endif

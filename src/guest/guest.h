/* -fguest=: compiles code for one architecture's intrinsic headers on another.
 *
 * The unit is parsed for the real target. Clang reads changed copies of the guest's headers, which
 * exist only in memory, after a prelude that declares the guest's builtins as plain functions. The
 * translator gives the calls of those their portable meanings. */
#ifndef BILLOW_GUEST_GUEST_H
#define BILLOW_GUEST_GUEST_H

#include "frontend/parser/arguments.h"
#include "slice/slice.h"
#include "translate/translate.h"

typedef struct Guest Guest;

/* ---- guest.c ---- */

/* The guest that the command line asks for. NULL after an error, but also if there is none, or if
 * the real target has those headers itself. Unless it `may_lack_target`, that is this machine by
 * default. */
Guest *guest_open(const char *const *words, int count, bool may_lack_target, GError **error);
void guest_close(Guest *guest);
/* Whether the argument must be kept from the real target: -fguest= itself, or one of the guest's
 * flags. The guest may be NULL. */
bool guest_takes(const Guest *guest, const CommandArgument *argument);

/* One of these comes before the rest. If the preprocessor is Clang's driver, it reads the files
 * through descriptors that it must inherit. */
bool guest_prepare_parser(Guest *guest, Lowering *lowering, GError **error);
bool guest_prepare_preprocessor(Guest *guest, bool is_clangs, GError **error);

/* Adds the user's options to the command, with the guest's around them. The guest may be NULL. */
void guest_add_options(const Guest *guest, GPtrArray *command, const GPtrArray *user_words);
/* What the parser must read in place of the files on disk: GBytes by their paths, or NULL. The
 * headers that can be sliced are not among them. */
GHashTable *guest_files(const Guest *guest);
/* NULL if the guest is. */
const GuestHeaders *guest_headers(const Guest *guest);

/* ---- headers.c ---- */

/* The same as guest_files(), with the headers that it leaves out. They are made at the first call.
 */
GHashTable *whole_guest_headers(const void *context);

/* ---- clang.c ---- */

/* Adds what the user's own Clang needs in order to compile for the guest. */
bool guest_add_clang_options(const Guest *guest, GPtrArray *words, GError **error);
/* Writes the headers that those options name. */
bool guest_write_headers(Guest *guest, const char *folder, GError **error);

/* Gives it the meanings and the builtins that the user's files have. `guest` may be NULL. */
void guest_borrow(Guest *guest, const billow_target *definitions);
/* Prototypes for the builtins that came from that file, and that Clang does not know. */
char *loaded_declarations(const billow_target *target, const char *path);

#endif

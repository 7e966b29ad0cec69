/* For the programs that read the vendors' headers themselves, and so need no tables of them. */
#include "lower/tables.h"

extern const struct OwnBlock own_block;
const Tables *const installed_tables = (const Tables *)&own_block;

#include "records/records.h"

#include "generated-registries.h"
#include "lower/targets/triples.h"

#include <stddef.h>

#define CONVENTION(name) extern const struct CallingConvention name;
#define FORMAT(name) extern const struct ObjectFormat name;
#define DIALECT(name) extern const struct Dialect name;
#define GUEST(name) extern const struct GuestDescription name;
#define CORRECTIONS(name) extern const struct FaultyHeader name;
#define VENDOR(name) extern const struct VendorDescription name;
EVERY_CONVENTION(CONVENTION)
EVERY_FORMAT(FORMAT)
EVERY_DIALECT(DIALECT)
EVERY_GUEST(GUEST)
EVERY_CORRECTIONS(CORRECTIONS)
EVERY_VENDOR(VENDOR)

const TargetRecord target_records[] = {TARGET_RECORDS{0}};

const TargetRecord *find_record(const char *triple) {
  unsigned architecture;
  unsigned row;
  if (!match_triple(generated_tables, triple, &architecture, &row))
    return NULL;
  while (architecture--)
    row += generated_tables->architectures[architecture].platform_count;
  return &target_records[row];
}

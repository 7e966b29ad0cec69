/* One layer of tables as bytes, on its way from the generator to the library. It is never stored.
 */
#ifndef BILLOW_LOWER_IMAGE_H
#define BILLOW_LOWER_IMAGE_H

#include "config.h"

#include <stdint.h>

#define IMAGE_MARK "tables of billow " PACKAGE_VERSION

/* A TableBlock follows it, with no pointers set, and then each array at its offset. */
typedef struct {
  char mark[48];
  uint64_t size;
  uint64_t nodes, children, parameters, intrinsics, text;
} Image;

#endif

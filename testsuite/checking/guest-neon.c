// An access to one lane, or to one element for all lanes, touches no more than the instruction does.
// QUIET: -O0 -fsanitize=address,undefined -fguest=neon
// QUIET: -O2 -fsanitize=address,undefined -fguest=neon
#include "faults.h"
#include <arm_neon.h>

static volatile char sink[64];
#define KEEP(value)                                                                                \
  do {                                                                                             \
    __auto_type kept = (value);                                                                    \
    memcpy((void *)sink, &kept, sizeof kept);                                                      \
  } while (0)

static void faults(void) {
  uint8_t *three = calloc(3, 1), *triples = calloc(24, 1);
  KEEP(vld1q_lane_u8(three + 2, vdupq_n_u8(0), 9));
  KEEP(vld1q_dup_u8(three + 2));
  KEEP(vld3q_dup_u8(three));
  KEEP(vld3_u8(triples));
  KEEP(vld1_u8_x3(triples));
  KEEP(vld1_u8(triples + 15));
  KEEP(vld3q_lane_u8(three, vld3q_dup_u8(three), 15));
  vst1q_lane_u8(three + 2, vdupq_n_u8(0), 9);
  vst3q_lane_u8(three, vld3q_dup_u8(three), 15);
  vst3_u8(triples, vld3_dup_u8(three));
  vst1_u8_x3(triples, vld3_dup_u8(three));
  free(three);
  free(triples);
}

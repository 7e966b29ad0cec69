// Clang's headers are wrong for these: each loses an operand. The values are from Intel's manual.
// TARGETS: x86_64
// FLAGS: -fportable-builtins
#include "check.h"

#include <immintrin.h>

enum { MINIMUM = 4, MAXIMUM = 5 };
enum { HALF_1 = 0x3c00, HALF_2 = 0x4000, HALF_3 = 0x4200, BFLOAT_1 = 0x3f80, BFLOAT_2 = 0x4000 };

int main(void) {
  const __m128h kept = (__m128h)_mm_set1_epi16(OPAQUE(HALF_3));
  const __v8hu halves = (__v8hu)_mm_mask_minmax_ph(kept, 2, (__m128h)_mm_set1_epi16(HALF_1),
                                                   (__m128h)_mm_set1_epi16(HALF_2), MAXIMUM);
  CHECK(halves[0] == HALF_3 && halves[1] == HALF_2 && halves[7] == HALF_3);

  const __m512bh one = (__m512bh)_mm512_set1_epi16(OPAQUE(BFLOAT_1));
  const __m512bh two = (__m512bh)_mm512_set1_epi16(OPAQUE(BFLOAT_2));
  CHECK(((__v32hu)_mm512_minmax_pbh(one, two, MAXIMUM))[31] == BFLOAT_2);
  CHECK(((__v32hu)_mm512_maskz_minmax_pbh(1, two, one, MINIMUM))[0] == BFLOAT_1);
  return verdict();
}

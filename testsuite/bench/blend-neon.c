// Lays RGBA pixels over an RGB background in NEON, dividing by 255 exactly.
#include <arm_neon.h>
#include <stdio.h>

enum { PIXELS = 4096 };

static uint8_t overlay[4 * PIXELS], background[3 * PIXELS];

static uint8x8_t mix(uint8x8_t top, uint8x8_t bottom, uint8x8_t alpha)
{
    uint16x8_t weighted = vmlal_u8(vmull_u8(top, alpha), bottom, vmvn_u8(alpha));
    return vraddhn_u16(weighted, vrshrq_n_u16(weighted, 8));
}

int main(void)
{
    for (int i = 0; i < 4 * PIXELS; i++)
        overlay[i] = i * i >> 3;
    for (int i = 0; i < 3 * PIXELS; i++)
        background[i] = i * 7;
    uint32x4_t totals = vdupq_n_u32(0);
    for (int i = 0; i < PIXELS; i += 8) {
        uint8x8x4_t top = vld4_u8(overlay + 4 * i);
        uint8x8x3_t bottom = vld3_u8(background + 3 * i);
        for (int channel = 0; channel < 3; channel++) {
            bottom.val[channel] = mix(top.val[channel], bottom.val[channel], top.val[3]);
            totals = vpadalq_u16(totals, vmovl_u8(bottom.val[channel]));
        }
        vst3_u8(background + 3 * i, bottom);
    }
    printf("%u %d\n", vaddvq_u32(totals), background[100]);
}

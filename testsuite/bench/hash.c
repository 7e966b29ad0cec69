// XXH3 over a long buffer, where its vector loop dominates, and over short keys.
#define XXH_INLINE_ALL
#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

static unsigned char buffer[1 << 17];

int main(void)
{
    for (size_t i = 0; i < sizeof buffer; i++)
        buffer[i] = i * i >> 5;
    uint64_t hash = 0;
    for (int round = 0; round < 20000; round++) {
        buffer[round] = hash;
        hash ^= XXH3_64bits(buffer, sizeof buffer);
        hash += XXH3_128bits_withSeed(buffer + round, round % 300, hash).high64;
    }
    printf("%016" PRIx64 "\n", hash);
}

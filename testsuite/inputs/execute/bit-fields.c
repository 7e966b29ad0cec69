// Bit-fields: sign, width, neighbours, and fields that straddle bytes.
#include "check.h"
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

struct mixed {
    int sign : 1;
    unsigned three : 3;
    _Bool flag : 1;
    int : 2;
    enum { LOW, HIGH = 3 } level : 2;
    int : 0;
    long long wide : 40;
    char plain;
    unsigned full : 32;
};
struct __attribute__((packed)) straddling { uint8_t low : 3; uint64_t span : 64; int32_t high : 21; };
struct __attribute__((packed)) three_bytes { unsigned value : 24; };
union overlay { int nibble : 4; unsigned twelve : 12; uint16_t all; };

static struct mixed constant = {-1, 5, 1, HIGH, -2, 'p', 0xfffffffe};
static struct straddling straddler = {5, 0x8123456789abcdef, -3};
static union overlay overlaid = {.twelve = 0xabc};

static void exercise(struct mixed *m)
{
    CHECK(m->sign == -1 && m->three == 5 && m->flag == 1 && m->level == HIGH && m->wide == -2);
    CHECK(m->three - 6 < 0 && m->full > 0 && m->full + 2 == 0);
    CHECK((m->three = 9) == 1 && (m->sign = 1) == -1 && (m->flag = 2) == 1 && (m->wide = 1LL << 39) < 0);
    CHECK(--m->three == 0 && m->three-- == 0 && m->three == 7 && ++m->three == 0 && m->flag++ == 1);
    CHECK((m->three -= 1) == 7 && (m->three /= -1) == 1 && (m->three += 2.5) == 3 && (m->wide >>= 38) == -2);
    CHECK(m->sign == -1 && m->flag == 1 && m->level == HIGH && m->plain == 'p' && m->full == 0xfffffffe);
}

// A wider access than the field's own bytes would fault here.
static void at_end_of_page(void)
{
    long page = sysconf(_SC_PAGESIZE);
    char *pages = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(mprotect(pages + page, page, PROT_NONE) == 0);
    struct three_bytes *last = (struct three_bytes *)(pages + page) - 1;
    last->value = 0xabcdef;
    CHECK(++OPAQUE(last)->value == 0xabcdf0);
}

int main(void)
{
    struct mixed automatic = {OPAQUE(-1), OPAQUE(13), OPAQUE(4), HIGH, OPAQUE(-2), 'p', OPAQUE(-2)};
    exercise(&automatic);
    exercise(OPAQUE(&constant));

    volatile struct straddling *s = &straddler;
    CHECK(sizeof *s == 11 && s->low == 5 && s->span == 0x8123456789abcdef && s->high == -3);
    s->span = ~s->span;
    CHECK(s->low == 5 && s->span == 0x7edcba9876543210 && s->high == -3 && *(uint8_t *)s == BY_BYTE_ORDER(0x85, 0xaf));
    CHECK(OPAQUE(&overlaid)->nibble == BY_BYTE_ORDER(-4, -6) &&
          (overlaid.nibble = 1, overlaid.all == BY_BYTE_ORDER(0xab1, 0x1bc0)));
    CHECK((OPAQUE(1) ? automatic : constant).level == HIGH && (struct mixed){.wide = -9}.wide == -9);
    at_end_of_page();
    return verdict();
}

// Raised alignment is honoured, and lowered alignment is never assumed away.
#include "check.h"
#include <stddef.h>

typedef float floats __attribute__((vector_size(16)));
typedef floats loose_floats __attribute__((aligned(1)));
typedef long long loose_long __attribute__((aligned(1)));
typedef int page_int __attribute__((aligned(256)));

struct inner { floats lanes[2]; double real; };
struct __attribute__((packed)) packed { char tag; struct inner inner; long long whole; };
struct raised { char tag; _Alignas(64) char member; };
#pragma pack(push, 2)
struct pragma_packed { char tag; floats lanes; int tail; };
#pragma pack(pop)

static char before = 1;
static _Alignas(128) char global = 2;
static page_int by_typedef;
static struct raised raised[2] = {{1, 2}, {3, 4}};
static _Alignas(16) struct packed packed = {1, {{{1, 2, 3, 4}, {5, 6, 7, 8}}, 9}, 10};
static _Alignas(16) struct pragma_packed pragma_packed = {1, {1, 2, 3, 4}, 5};

// An aligned vector move through any of these pointers would fault.
__attribute__((noinline)) static void through_packed(struct packed *p, struct pragma_packed *q, int index)
{
    p->inner.lanes[index] += p->inner.lanes[0];
    q->lanes *= p->inner.lanes[1];
    struct inner copy = p->inner;
    copy.real++;
    p->inner = copy;
    (*p).whole++;
}

__attribute__((noinline)) static void through_typedef(loose_floats *p, loose_long *q)
{
    *p = p[1] + *(p + 2);
    *q += 1;
}

__attribute__((aligned(64), noinline)) static int by_value(char pad, struct raised copy)
{
    return pad + copy.member == 5;
}

int main(void)
{
    char pad = before;
    _Alignas(64) char local = 3;
    __attribute__((aligned(512))) static char kept;
    page_int typed = 0;
    _Alignas(32) char sized[OPAQUE(3)];
    CHECK(ALIGNED(&global, 128) && ALIGNED(&by_typedef, 256) && ALIGNED(&raised[1].member, 64));
    CHECK(ALIGNED(&local, 64) && ALIGNED(&kept, 512) && ALIGNED(&typed, 256) && ALIGNED(sized, 32));
    struct raised *literal = &(struct raised){0};
    CHECK(ALIGNED(literal, 64) && by_value(pad, raised[1]));
    CHECK((unsigned long)OPAQUE(&by_value) % 64 == 0);
    CHECK(__alignof__(local) == 64 && __alignof__(packed.whole) == 1);
    CHECK(offsetof(struct pragma_packed, tail) == 18);

    through_packed(OPAQUE(&packed), OPAQUE(&pragma_packed), OPAQUE(1));
    CHECK(packed.inner.lanes[1][3] == 12 && packed.inner.real == 10 && packed.whole == 11);
    CHECK(pragma_packed.lanes[1] == 16 && pragma_packed.tail == 5);
    _Alignas(16) float buffer[16] = {[5] = 1, [9] = 2};
    through_typedef(OPAQUE((void *)(buffer + 1)), OPAQUE((void *)((char *)buffer + 53)));
    CHECK(buffer[1] == 3 && ((char *)buffer)[BY_BYTE_ORDER(53, 52 + sizeof(loose_long))] == 1);
    return verdict();
}

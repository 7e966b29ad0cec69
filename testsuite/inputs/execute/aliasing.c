// Accesses that may overlap, which wrong alias or lifetime information would let the optimiser reorder.
#include "check.h"

// Weak, so that the optimiser cannot see what the callers pass.
#define SEPARATE __attribute__((weak))

typedef short __attribute__((may_alias)) any_short;
typedef float __attribute__((vector_size(16))) floats;
struct __attribute__((may_alias)) any_pair { short low, high; };
struct inner { int value; int cells[2]; };
struct outer { float pad; struct inner inner; unsigned bits : 4; };
union pun { int whole; float real; short halves[2]; struct { short low, high; }; };
enum colour { RED, GREEN };

#define OVERLAP(name, first_type, first, second_type, second) \
    SEPARATE int name(first_type *a, second_type *b) { first = BY_BYTE_ORDER(1, sizeof(second) < 4 ? 1 << 24 : 1); second = 0; return first == 0; }

OVERLAP(characters, int, *a, unsigned char, *b)
OVERLAP(signedness, int, *a, unsigned, *b)
OVERLAP(enumeration, enum colour, *a, unsigned, *b)
OVERLAP(may_alias_typedef, int, *a, any_short, b[0])
OVERLAP(may_alias_record, int, *a, struct any_pair, b->low)
OVERLAP(member_and_scalar, struct outer, a->inner.value, int, *b)
OVERLAP(member_and_inner, struct outer, a->inner.cells[1], struct inner, b->cells[1])
OVERLAP(union_members, union pun, a->whole, union pun, b->real)
OVERLAP(union_array, union pun, a->whole, union pun, b->halves[0])
OVERLAP(union_anonymous, union pun, a->whole, union pun, b->low)
OVERLAP(vector_lane, float, *a, floats, (*b)[0])
OVERLAP(complex_part, double, *a, _Complex double, __real__ *b)

SEPARATE int whole_record(int *a, struct inner *b, struct inner *c) { *a = 1; *b = *c; return *a; }

SEPARATE int bits_and_record(struct outer *a, struct outer *b)
{
    a->bits = 1;
    *b = (struct outer){0};
    return a->bits;
}

SEPARATE int void_pointer(int **a, void **b) { *a = (int *)a; *b = 0; return !*a; }
SEPARATE int derived(int *restrict a, int index) { int *b = a + index; *a = 1; *b = 2; return *a; }
SEPARATE int const_view(const int *a, int *b) { int before = *a; *b += 1; return *a - before; }
SEPARATE void touch(int *cells) { cells[0] += 1; }

// A jump past a declaration, or back over it, leaves the object alive.
static int lifetimes(int rounds)
{
    int *kept = 0;
    goto inside;
    {
        int skipped[8];
    inside:
        skipped[0] = 1;
        { int other[8] = {50}; touch(other); }
        touch(skipped);
        rounds += skipped[0];
    }
back:
    if (kept) {
        int other[8] = {70};
        touch(other);
        return *kept + rounds;
    }
    int later[8] = {10};
    touch(kept = later);
    goto back;
}

int main(void)
{
    union { enum colour colour; struct outer outer; union pun pun; floats lanes; _Complex double z; } u;
    void *p = &u, *inner = &u.outer.inner;
    CHECK(characters(p, p) && signedness(p, p) && enumeration(p, p));
    CHECK(may_alias_typedef(p, p) && may_alias_record(p, p));
    CHECK(member_and_scalar(p, inner) && member_and_inner(p, inner));
    CHECK(union_members(p, p) && union_array(p, p) && union_anonymous(p, p));
    CHECK(vector_lane(p, p) && complex_part(p, p) && void_pointer(p, p));
    CHECK(whole_record(inner, inner, &(struct inner){9}) == 9 && bits_and_record(p, p) == 0);
    CHECK(derived(p, 0) == 2 && const_view(p, p) == 1 && lifetimes(OPAQUE(0)) == 13);
    return verdict();
}

// Every byte that an initialiser does not name is zero, by whichever way the object is filled.
#include "check.h"

struct Gaps { char c; int n; short s; long long wide; char last; };
struct Huge { int header; char bytes[300000]; int tail[12]; const char *name; };
typedef _Bool Five __attribute__((ext_vector_type(5)));
typedef _Bool Seventy __attribute__((ext_vector_type(70)));
/* On a big-endian target, Clang writes these in another order than it reads them. */
static Five five = {1, 0, 1, 1, 0};
static Seventy seventy = {1, 0, 1};

static unsigned sum(const void *object, size_t size)
{
    unsigned total = 0;
    for (const unsigned char *byte = OPAQUE(object); size--;)
        total += *byte++;
    return total;
}
#define SUM(object) sum(&(object), sizeof(object))

__attribute__((noinline)) static void small(int n)
{
    struct Gaps gaps = {n, n, n, n, n}, half = {.s = n};
    union { char c; long long wide[3]; } either = {n};
    int few[3] = {n, n};
    char same[40] = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", text[100] = "ab";
    struct { char name[9]; int n; } named = {"a", n};
    CHECK(SUM(gaps) == 5 && SUM(half) == 1 && SUM(either) == 1 && SUM(few) == 2);
    CHECK(SUM(same) == 40 * 'a' && SUM(text) == 'a' + 'b' && SUM(named) == 'a' + 1);
}

__attribute__((noinline)) static void huge(int n)
{
    struct Huge constant = {1, {[299999] = 2}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}};
    struct Huge computed = {n, "text", .name = 0};
    CHECK(SUM(constant) == 81 && constant.bytes[299999] == 2 && constant.tail[11] == 12);
    CHECK(SUM(computed) == 1 + 't' + 'e' + 'x' + 't');
    computed = (struct Huge){.bytes = {[150000] = 3}};
    CHECK(SUM(computed) == 3 && computed.bytes[150000] == 3);
}

int main(void)
{
    soil_stack();
    small(OPAQUE(1));
    soil_stack();
    huge(OPAQUE(1));
    CHECK(five[0] && !five[1] && five[3] && !five[4] && seventy[2] && !seventy[69]);
    return verdict();
}

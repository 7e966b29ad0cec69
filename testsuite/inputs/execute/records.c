// Structures and unions as values: copies, temporaries, anonymous members and overlap.
// ALSO: wasm32
#include "check.h"

struct point { int x, y; };
struct large { long cells[12]; };
struct layers {
    char tag;
    struct { int a; union { struct { short low, high; }; unsigned both; }; };
    union { struct { char pad; struct { int deep : 5; }; }; };
};
struct empty {};
union number { int whole; float real; struct point point; };
typedef union { int *whole; const char *text; } __attribute__((transparent_union)) any_pointer;

static struct large shared;

static struct point swapped(struct point p) { return (struct point){p.y, p.x}; }
static struct layers make_layers(void) { return (struct layers){.high = 7, .deep = -3}; }
static long spoil(struct large copy) { return copy.cells[0] = copy.cells[1] + shared.cells[0]++; }
static struct empty pass_empty(struct empty e, int *out, int n) { *out = n; return e; }
static char first_byte(any_pointer pointer) { return *pointer.text; }

// Building the result straight in the caller's destination would corrupt the source.
__attribute__((noinline)) static struct large reversed(const struct large *source)
{
    struct large result;
    for (int i = 0; i < 12; i++)
        result.cells[i] = source->cells[11 - i];
    return result;
}

static void overlap(void)
{
    struct point p = {1, 2}, q, r;
    p = (struct point){p.y, p.x};
    CHECK(p.x == 2 && p.y == 1);
    r = q = swapped(p);
    r = *OPAQUE(&r);
    CHECK(q.x == 1 && r.y == 2 && (q = p).x == 2);
    struct large local = {{1, 2, [11] = 3}};
    shared = local;
    local = reversed(&local);
    shared = reversed(&shared);
    CHECK(local.cells[0] == 3 && local.cells[11] == 1 && shared.cells[10] == 2 && shared.cells[11] == 1);
    CHECK(spoil(local) == 3 && local.cells[0] == 3 && spoil(shared) == 4 && shared.cells[0] == 5);
}

int main(void)
{
    overlap();
    struct layers layers = {'t', {1, {{2, 3}}}}, *pointer = OPAQUE(&layers);
    pointer->deep = 9;
    CHECK(pointer->a == 1 && pointer->both == BY_BYTE_ORDER(0x30002, 0x20003) && layers.high == 3 && layers.deep == 9 && !layers.pad);
    CHECK(make_layers().high == 7 && make_layers().deep == -3);
    CHECK((char *)&pointer->high - &pointer->tag == 10);
    CHECK(reversed(&shared).cells[OPAQUE(1)] == 2 && (STEP('a', layers)).low == 2 && STEPS("a"));
    CHECK((OPAQUE(0) ? swapped((struct point){1, 2}) : (struct point){3, 4}).y == 4);

    struct inline_definition { int n; } one = {1}, two = {2}, *both[] = {&one, &two};
    CHECK(both[0]->n + both[1]->n == 3);
    { struct point { char x, y; } shadow = {5, 6}; CHECK(sizeof shadow == 2 && shadow.y == 6); }

    union number number = (union number)OPAQUE(1.0f);
    CHECK(number.whole == 0x3f800000 && ((union number)swapped((struct point){1, 2})).point.y == 1);
    int received = BY_BYTE_ORDER('A', 'A' << 24);
    CHECK(first_byte(&received) == 'A' && first_byte("b") == 'b');
    struct empty nothing = pass_empty((struct empty){}, &received, 8);
    CHECK(received == 8 && sizeof nothing == 0);
    volatile struct point device = {7, 8};
    struct point snapshot = device;
    device = swapped(snapshot);
    CHECK(device.x == 8 && snapshot.x == 7);
    return verdict();
}

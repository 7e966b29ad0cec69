// OPTION(--target=s390x-linux-gnu -march=z13 -O2): -mvx | -mno-vx
// OPTION(--target=s390x-linux-gnu -march=z13 -O2): -mhtm | -mno-htm
// OPTION(--target=s390x-linux-gnu -march=z13 -O2): -fzvector |
// INERT OPTION(--target=s390x-linux-gnu -march=z13 -O2 -w): -fno-zvector |
typedef int Words __attribute__((vector_size(16)));
Words twice(Words a) { return a + a; }

#ifdef __HTM__
int end(void) { return __builtin_tend(); }
#endif
#ifdef __VEC__
__vector __bool int less(__vector int a, __vector int b) { return a < b; }
#endif

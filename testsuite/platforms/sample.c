/* What differs from one system to the next. It has no headers, so that it compiles for any. */
typedef float Quad __attribute__((vector_size(16)));
typedef long long Wide __attribute__((vector_size(8)));
struct Pair { short a, b; };
struct Single { float f; };
struct Mixed { char c; long double x; long n; };
struct Bits { char c; int : 0; char d; long long e : 33; };
struct Lanes { Quad q; };
enum Small { ONE = 1 };

int plain = 1, zero = 0;
const struct Bits bits = {1, 2, 3};
const unsigned sizes[] = {sizeof(struct Mixed), sizeof(enum Small), sizeof L'a', (char)-1 < 0};
__attribute__((weak)) extern int maybe;
extern int outside;
int *const address = &outside;

_Thread_local int own = 1;
extern _Thread_local int shared;
int threads(void) { return own + shared; }

void use(void *);
int variadic(int, ...);
int variables(void) { return plain + zero + outside + !&maybe; }
struct Pair small_result(struct Pair a) { return a; }
struct Single float_result(float f) { return (struct Single){f}; }
_Complex float complex_result(float f) { return f; }
struct Mixed large_result(long double x, long n) { struct Mixed m; m.x = x; m.n = n; return m; }
long double long_doubles(long double x, long double y) { return x * y + __builtin_fabsl(y); }
_Complex long double complex_long(_Complex long double *x) { return x[1]; }
int longs(long n) { return __builtin_clzl(n); }
void vectors(int n, Quad q, Wide w, struct Lanes s, Quad *p, Wide *o) { *p = q + s.q; *o = w; }
Wide wide_result(Wide *w) { return *w; }
int passes(Quad *q, long double x) { return variadic(1, *q, x, 2.0, (char)3); }
long long divides(long long a, long long b) { return a / b; }
double library(double x) { return __builtin_sqrt(x) + __builtin_sin(x) * __builtin_cos(x); }
int atomics(int *p) { return __atomic_fetch_add(p, 1, __ATOMIC_SEQ_CST); }
void buffer(void) { char text[100]; use(text); }
void large_frame(void) { char text[100000]; use(text); }
void run_time_frame(unsigned long n) { char text[n]; use(text); }
void copies(struct Mixed *p) { __builtin_memcpy(p, p + 100, 100 * sizeof *p); }
void traps(int n) { if (n) __builtin_trap(); use(0); }
__attribute__((constructor)) void starts(void) { use(&plain); }
#if defined __SIZEOF_INT128__ && defined __x86_64__
typedef __int128 Huge __attribute__((vector_size(32)));
void huge_lanes(Huge h, Huge *p) { *p = h; }
#endif
#if defined __aarch64__ && (defined __APPLE__ || defined _WIN32)
struct Floats { float a, b, c; };
struct Doubles { double a[4]; };
#define READS(name, Type) \
  void reads_##name(__builtin_va_list *list, Type *to) { *to = __builtin_va_arg(*list, Type); } \
  void passes_##name(Type *from) { variadic(1, *from, 2); }
READS(int, int) READS(double, double) READS(wide, __int128) READS(quad, Quad)
READS(pair, struct Pair) READS(floats, struct Floats) READS(doubles, struct Doubles)
READS(mixed, struct Mixed) READS(lanes, struct Lanes)
#ifdef __APPLE__
READS(half, _Float16)
#endif
int narrow(char a, short b, _Bool c) { return a + b + c; }
#endif
#ifdef _MSC_VER
int _setjmp(void *);
int jumps(void *buffer) { return _setjmp(buffer) + 1; }
#endif

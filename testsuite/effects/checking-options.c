// What the programs then report is compared in ../checking.
// OPTION(-O1 -S): -fsanitize=address | -fsanitize=thread | -fsanitize=undefined | -fsanitize=undefined -fno-sanitize=null,alignment,object-size | -fsanitize=fuzzer | -fsanitize=safe-stack | -fsanitize=kernel-address | -ftrapv => call.*__(\w*san\w*)|(safestack)|(ud1l.*)
// OPTION(-O1 -S -fsanitize=signed-integer-overflow): -fsanitize-recover=all -fno-sanitize-trap=all | -fno-sanitize-recover=all | -fsanitize-trap=all | -fsanitize-minimal-runtime => call.*__(\w*san\w*)|(ud1l.*)
// OPTION(-O1): -fsanitize-coverage=trace-pc-guard | -fsanitize-coverage=inline-8bit-counters,pc-table | -fsanitize-coverage=func,trace-pc,trace-loads | -fsanitize-coverage=trace-pc -fno-sanitize-coverage=trace-pc
// OPTION(-O1 -S -fsanitize=address): -fsanitize-ignorelist=tree/ignored.txt | -fsanitize-ignorelist=tree/ignored.txt -fno-sanitize-ignorelist | -fsanitize-address-use-after-return=never => call.*__(asan\w*)|__odr_asan_gen_(\w+):
// OPTION(-O0 -S -emit-llvm -fsanitize=address): -fsanitize-address-use-after-scope | -fno-sanitize-address-use-after-scope => store i8 -8,
// OPTION(-O1 -S -fsanitize=shift): | -fsanitize-undefined-strip-path-components=1 | -fsanitize-undefined-strip-path-components=-1 => "[\w/]*shifts\.c"
// OPTION(-O1 --target=aarch64-linux-gnu -ffixed-x18): | -fsanitize=shadow-call-stack
// ATTRIBUTE(-O1 -S -fsanitize=address): disable_sanitizer_instrumentation no_address_safety_analysis no_sanitize no_sanitize_address => call.*__(asan_report\w*)
// ATTRIBUTE(-O1 -S -fsanitize=thread): no_sanitize_thread => call.*__(tsan\w*)
void use(int *);
int listed_table[4];
int add(int *p, int n) { return *p + n; }
void local(void) { int n; use(&n); }
long listed(long *p) { return *p; }
__attribute__((__disable_sanitizer_instrumentation__)) char first(char *p) { return *p; }
__attribute__((__no_address_safety_analysis__)) char second(char *p) { return *p; }
__attribute__((__no_sanitize__("address"))) char third(char *p) { return *p; }
__attribute__((__no_sanitize_address__, __no_sanitize_thread__)) char fourth(char *p) { return *p; }
#line 1 "one/two/three/shifts.c"
int shift(int n, int count) { return n >> count; }

// ATTRIBUTE(-O1): function_return intel_ocl_bicc no_caller_saved_registers regcall vectorcall
// ATTRIBUTE(-O1 -DHANDLER -mgeneral-regs-only): interrupt
// ATTRIBUTE(-O1 -DHANDLER --target=armv7a-linux-gnueabi): interrupt
// ATTRIBUTE(-O1 -DHANDLER --target=riscv64-linux-gnu): interrupt
// ATTRIBUTE(-O1 -m32): thiscall
// ATTRIBUTE(-O1): ms_abi
// INERT ATTRIBUTE(-O1): sysv_abi
// ATTRIBUTE(-O1 -m32): fastcall regparm stdcall
#ifdef HANDLER
extern volatile long seen;
#ifdef __x86_64__
__attribute__((__interrupt__)) void handle(long *frame, unsigned long code) { seen = *frame + code; }
#else
__attribute__((__interrupt__)) void handle(void) { seen++; }
#endif
#elif defined __x86_64__
struct Three { double x, y; long n; };
void other(void);
__attribute__((__function_return__("thunk-extern"))) int thunked(int a) { return a; }
__attribute__((__intel_ocl_bicc__)) void kernel(void) { other(), other(); }
__attribute__((__no_caller_saved_registers__, target("general-regs-only"))) void careful(void) { __asm__ volatile("" ::: "rcx"); }
__attribute__((__regcall__)) double spread(struct Three a, long b) { return a.y + a.n + b; }
__attribute__((__vectorcall__)) double vectors(double a, int b) { return a + b; }
__attribute__((__ms_abi__)) int microsoft(int a, int b) { return a - b; }
__attribute__((__sysv_abi__)) int usual(int a, int b) { return a - b; }
#else
__attribute__((__fastcall__)) int fast(int a, int b) { return a - b; }
__attribute__((__regparm__(2))) int in_registers(int a, int b) { return a - b; }
__attribute__((__thiscall__)) int method(int *a, int b) { return *a - b; }
__attribute__((__stdcall__)) int popped(int a, int b) { return a - b; }
#endif

// OPTION(-O2): -mno-retpoline | -mretpoline | -mretpoline-external-thunk | -mfunction-return=thunk-extern | -mharden-sls=all | -mspeculative-load-hardening | -mstack-alignment=64 | -falign-functions=64 | -falign-loops=64 | -fsplit-stack
// OPTION(-O2 -mretpoline-external-thunk): | -mindirect-branch-cs-prefix
// OPTION(-O2 -mspeculative-load-hardening -fsplit-stack): | -mno-speculative-load-hardening | -fno-split-stack
// OPTION(-O2 -mno-sse): -mskip-rax-setup | -mno-skip-rax-setup
// OPTION(-O2 -m32 -fno-pic): -fpcc-struct-return | -freg-struct-return | -mregparm=3
// OPTION(-O2 -fstack-protector-all -fno-pic): | -mstack-protector-guard=global | -mstack-protector-guard=tls -mstack-protector-guard-reg=gs | -mstack-protector-guard-offset=16 | -mstack-protector-guard-symbol=canary
// OPTION(-O2 -S): -fstack-size-section | -fno-stack-size-section => \.stack_sizes
// OPTION(-O2): | -fstack-usage => \w+\t\d+\tstatic
// ATTRIBUTE(-O2 -mspeculative-load-hardening -fsplit-stack): no_speculative_load_hardening no_split_stack
struct Pair { int a, b; };
void use(void *), variadic(int, ...);
void indirect(void (*f)(int), int n) { do f(n); while (--n); }
struct Pair pair(int a, int b) { return (struct Pair){b, a}; }
__attribute__((regparm(0))) int on_stack(int a) { return a; }
void frame(void) { char text[40]; use(text); variadic(1, 2); }
void copy(void *to, void *from, unsigned n) { __builtin_memcpy(to, from, n); }
__attribute__((__no_speculative_load_hardening__, __no_split_stack__)) int exempt(int *p) { use(p); return *p; }

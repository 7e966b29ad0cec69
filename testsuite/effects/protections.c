// OPTION(-O1): -ftrivial-auto-var-init=uninitialized | -ftrivial-auto-var-init=zero | -ftrivial-auto-var-init=pattern | -fzero-call-used-regs=used-gpr | -fzero-call-used-regs=all
// OPTION(-O1 -m32): | -ftrivial-auto-var-init=pattern
// ATTRIBUTE(-O1 -ftrivial-auto-var-init=zero): uninitialized
// OPTION(-O1): -fno-stack-protector | -fstack-protector | -fstack-protector-strong | -fstack-protector-all | -fstack-protector --param ssp-buffer-size=2
// OPTION(-O1): -fno-stack-clash-protection | -fstack-clash-protection | -fcf-protection=full | -fcf-protection=return
// OPTION(-O1): -fomit-frame-pointer | -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer | -fno-omit-frame-pointer -momit-leaf-frame-pointer
void use(void *);
int leaf(int n) { return n + 1; }
void scalar(void) { int n; use(&n); }
void few(void) { char text[4]; use(text); }
void many(void) { char text[20000]; use(text); }
void exempt(void) { long n __attribute__((__uninitialized__)); use(&n); }
void floats(void) { double x[40]; use(x); }
void asked(unsigned long n) { use(__builtin_alloca(n)), use(__builtin_alloca_uninitialized(n)); }
int main(void) { return leaf(1); }

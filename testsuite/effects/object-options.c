// OPTION(-O1 -fPIC): -mtls-dialect=gnu | -mtls-dialect=gnu2 | -ftls-model=initial-exec | -Wa,-mrelax-relocations=no
// OPTION(-O1 -ffunction-sections): -fzero-initialized-in-bss -funique-section-names | -fno-zero-initialized-in-bss | -fno-unique-section-names
// OPTION(-O1 -DWARNS): | -Wa,--fatal-warnings => (warning|error): beware
// OPTION(-O1): -fPIE | -fPIC | -fno-PIE | -fPIC -fno-semantic-interposition | -fPIC -fsemantic-interposition | -fno-plt | -fcommon | -fvisibility=hidden | -femulated-tls
// OPTION(-O1 --target=i686-linux-gnu): -fpie | -fpic | -fno-pic | -fno-pie -fno-direct-access-external-data
// OPTION(-O1 -fPIC -fno-plt -fcommon -femulated-tls): | -fno-PIC | -fplt | -fno-common | -fno-emulated-tls
// OPTION(-O1): -fno-function-sections -fno-data-sections -faddrsig | -ffunction-sections | -fdata-sections | -fno-addrsig | -fdirect-access-external-data
// OPTION(-O1 --target=aarch64-linux-gnu): -fasynchronous-unwind-tables | -fno-asynchronous-unwind-tables -funwind-tables | -fno-asynchronous-unwind-tables -fno-unwind-tables
// LLVM marks the stack as not executable anyway.
// INERT OPTION(-O1): | -fintegrated-as -Wa,--noexecstack | -Xassembler --noexecstack
#pragma comment(lib, "m")
extern int outside;
int tentative, set = 1, other(int), optional(void) __attribute__((weak));
_Thread_local int own;
int small(void) { return 1; }
__attribute__((noinline)) int inner(void) { return set; }
int outer(void) { return inner() + small() + other(outside) + own + tentative + optional(); }
void *address(void) { return other; }
#ifdef WARNS
__asm__(".warning \"beware\"");
#endif

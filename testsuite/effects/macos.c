// OPTION(--target=x86_64-apple-macos13 -O1 -S): | -arch arm64 => \t(jmp|b)\t
// OPTION(--target=arm64-apple-darwin -O1 -S): -mmacos-version-min=12.0 | -mmacos-version-min=14.2 => \.build_version.*
// OPTION(--target=arm64-apple-macos13 -O1 -S): | -DLABELLED => bl?\s+(\w+)|(\.linker_option.*)|\.section\s+(__DATA,__cfstring|__TEXT,__ustring)
#ifdef LABELLED
int other(void) __asm__("exactly");
const void *text = __builtin___CFStringMakeConstantString("é");
#endif
int other(void);
int f(void) { return other(); }

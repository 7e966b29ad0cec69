// OPTION(--target=x86_64-windows-msvc -E -dM): -fms-compatibility | -fno-ms-compatibility | -fms-compatibility-version=19.20 => _MSC_VER \d+|__STDC__
// OPTION(--target=x86_64-w64-mingw32 -E -dM): | -municode => \bUNICODE
// OPTION(--target=x86_64-windows-msvc -O1 -S): -fms-runtime-lib=static | -fms-runtime-lib=dll | -g -gcodeview => /DEFAULTLIB:[\w.]+|/manifest|\.debug\$T
// OPTION(--target=x86_64-w64-mingw32 -fms-extensions -O1 -S): -fauto-import -mstack-arg-probe | -fno-auto-import | -mno-stack-arg-probe => \.refptr\.\w+:|chkstk
// ATTRIBUTE(--target=x86_64-windows-msvc -O1 -S -fstack-protector): code_seg dllexport dllimport noalias selectany strict_gs_check thread => \.section\s+(?:\.own|\.tls|\.data.*discard).*|EXPORT:\w+|__imp_\w+|security_check|\$42
// ATTRIBUTE(--target=aarch64-w64-mingw32 -fms-extensions -O1 -S): dllexport dllimport => export:\w+|__imp_\w+
#pragma comment(lib, "ws2_32")
#pragma comment(linker, "/manifest")
#define DECLSPEC(...) __declspec(__VA_ARGS__)
#ifdef WITHOUT_code_seg
#define code_seg(name)
#endif
#ifdef WITHOUT_dllexport
#define dllexport
#endif
#ifdef WITHOUT_dllimport
#define dllimport
#endif
#ifdef WITHOUT_noalias
#define noalias
#endif
#ifdef WITHOUT_selectany
#define selectany
#endif
#ifdef WITHOUT_strict_gs_check
#define strict_gs_check
#endif
#ifdef WITHOUT_thread
#define thread
#endif
extern int outside;
void use(void *);
DECLSPEC(dllimport) int imported(void);
DECLSPEC(dllexport) int exported(void) { return imported() + outside; }
DECLSPEC(code_seg(".own")) void placed(void) { char large[10000]; use(large); }
DECLSPEC(selectany) int shared = 1;
DECLSPEC(thread) int own = 1;
DECLSPEC(strict_gs_check) void strict(void) { int n; use(&n); }
DECLSPEC(noalias) void harmless(int);
int forwarded(void) { outside = 40; harmless(1); return outside + 2; }

"""Units that slicing could get wrong in silence, each with what should happen to it."""

from dataclasses import dataclass, field

from harness import llvm_tool

X86 = "--target=x86_64-linux-gnu"
NEON = "--target=aarch64-linux-gnu"
MVE = "--target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -ffreestanding"
ALTIVEC = "--target=powerpc64le-linux-gnu -mcpu=pwr9"
WASM = "--target=wasm32-unknown-unknown -msimd128 -ffreestanding"

# Most cases use this header because it is quick to parse whole.
SSE2 = "#include <emmintrin.h>\n"
ADD = "__m128i add(__m128i a) { return _mm_add_epi32(a, a); }\n"
HEADER_PATH = llvm_tool("../lib/clang/22/include/emmintrin.h")
EMBED = f'const char text[] = {{\n#embed "{HEADER_PATH}" limit(999)\n}};\n'

SLICED = r"\d+ sliced"
WHOLE = "whole, since"
AGAIN = "whole in a second parse, since"
ERROR = f"{AGAIN} there is an error"
UNFORESEEN = f"{AGAIN} a name was not foreseen"
UPSET = f"{WHOLE} a macro or a pragma"


@dataclass(frozen=True)
class HardCase:
    source: str
    headers: str = SLICED  # a pattern for what -ftime-report says of them
    shows: str = ""  # a pattern for the IR or the diagnostics
    flags: str = ""
    target: str = X86
    files: dict[str, str] = field(default_factory=dict)
    fails: bool = False


def hidden(name: str) -> str:
    """The name with a line splice in it, which the preprocessor joins and the forecast does not."""
    return f"{name[:6]}\\\n{name[6:]}"


WAYS_TO_INCLUDE = {
    "own header": HardCase('#include "own/simd.h"\n' + "int f(__m128i a) { return mask(a); }\n", files={
        "own/simd.h": SSE2 + '#include "more.h"\n', "own/more.h": "#define mask _mm_movemask_epi8\n"}),
    "include path": HardCase(SSE2 + "#include <a.h>\n#include <b.h>\n", flags="-Ione -isystem two", files={
        "one/a.h": ADD, "two/b.h": "void f(void *p) { _mm_stream_si32(p, 1); }\n"}),
    "include_next": HardCase(SSE2 + "#include <a.h>\n", flags="-Ione -Itwo",
                             files={"one/a.h": "#include_next <a.h>\n", "two/a.h": ADD}),
    "-include": HardCase(ADD, flags="-include emmintrin.h -include more.h",
                         files={"more.h": "int f(__m128i a) { return _mm_cvtsi128_si32(a); }\n"}),
    "-D": HardCase(SSE2 + "__m128i f(__m128i a) { return OP(a, a); }\n", flags="-DOP=_mm_sub_epi8"),
    "after feature macros": HardCase(
        "#define _GNU_SOURCE\n#define _FILE_OFFSET_BITS 64\n#define MIN(a, b) a\n" + SSE2
        + "int size = sizeof(off_t); void *p = secure_getenv;\n", shows="@size = .* i32 8",
        target="--target=i686-linux-gnu -msse2"),
    "after the C library": HardCase(
        "".join(f"#include <{name}.h>\n" for name in "assert complex inttypes math pthread stdatomic stdbool "
                "stdio stdlib string sys/mman tgmath unistd".split()) + SSE2 + ADD, flags="-O2"),
    "two headers, apart": HardCase(SSE2 + ADD + "#include <tmmintrin.h>\n" + SSE2
                                   + "__m128i f(__m128i a) { return _mm_abs_epi8(a); }\n", flags="-mssse3"),
    "computed, by a plain macro": HardCase(
        SSE2 + '#define FILE "a.h"\n#include FILE\n#ifdef OTHER\n#include OTHER\n#endif\n',
        files={"a.h": ADD}),
    "computed, on the command line": HardCase("#include SIMD\n#include FILE\n", files={"a.h": ADD},
                                              flags="-DSIMD=<emmintrin.h> -DFILE=<a.h> -I."),
    "computed, by a call": HardCase(SSE2 + "#define TEXT(x) #x\n#include TEXT(a.h)\n",
                                    f"{WHOLE} an #include is computed", files={"a.h": ADD}),
    "inside a function": HardCase("#include <stdlib.h>\nvoid f(void) {\n#include <mmintrin.h>\n}\n", ERROR,
                                  "function definition is not allowed", fails=True),
    "inside a declaration": HardCase("extern\n#include <popcntintrin.h>\nint n;\n", ERROR, fails=True),
    "a private header": HardCase("#include <__wmmintrin_aes.h>\n", WHOLE, "Never use", fails=True),
    "another target's header": HardCase("#include <wasm_simd128.h>\n", f"{WHOLE} there is an error",
                                        fails=True),
    "-H": HardCase(SSE2 + ADD, WHOLE, r"\. .*emmintrin.h", flags="-H"),
    "dependencies on standard output": HardCase(SSE2 + ADD, WHOLE, r"(?s)\Aunit.ll: (?!.*unit.ll:)", "-MF -"),
}

PASTED = "#define CAT(a, b) a##b\n#define OP(op, bits) _mm_##op##_epi##bits\n" + SSE2
NAMES = {
    "pasted": HardCase(
        PASTED + "__m128i f(__m128i a) { return OP(sub, 16)(a, CAT(_mm_, setzero_si128)()); }"),
    "pasted, in C89": HardCase(PASTED + "int f(__m128i a) { return OP(movemask, 8)(a); }\n",
                               flags="-std=gnu89", shows="pmovmskb|bitcast <16 x i1>"),
    "pasted, and tested": HardCase(
        PASTED + "#define IS_DEFINED(a, b) defined(a##b)\n"
        "#if IS_DEFINED(_mm_, shuffle_epi32)\nint yes;\n#endif\n", shows="@yes"),
    "pasted by the C library": HardCase(SSE2 + "__m128 f(void) { return __CONCAT(_mm_, setzero_ps)(); }\n"),
    "unforeseen, in C89": HardCase(SSE2 + f"int f(__m128i a) {{ return {hidden('_mm_movemask_epi8')}(a); }}",
                                   UNFORESEEN, "pmovmskb|bitcast <16 x i1>", "-std=gnu89 -w"),
    "unforeseen, in #ifdef": HardCase(SSE2 + f"#ifdef {hidden('_mm_shuffle_epi32')}\nint yes;\n#endif\n",
                                      UNFORESEEN, "@yes"),
    "unforeseen, in an alias": HardCase(SSE2 + 'void f(void) __attribute__((alias("_mm_em" "pty")));\n',
                                        UNFORESEEN, "alias"),
    "unforeseen, as a type": HardCase(SSE2 + f"int {hidden('__v16qu')};\n", UNFORESEEN, "redefinition",
                                      fails=True),
    "defined and __has_builtin": HardCase(
        SSE2 + "#if defined _mm_extract_epi16 && !defined _mm_add_pd && __has_builtin(_mm_pause) "
        "&& !__has_builtin(_mm_sub_pd) && defined __XMMINTRIN_H\nint yes;\n#endif\n", shows="@yes"),
    "#undef and redefinition": HardCase(
        SSE2 + "#undef _mm_shuffle_ps\n#define _mm_shuffle_ps 1\n#define _mm_shuffle_pd 2\n",
        shows=r"(?s)'_mm_shuffle_pd' macro redefined.*emmintrin.h:\d+:9: note"),
    "push_macro": HardCase(SSE2 + '#pragma push_macro("_MM_HINT_T0")\n#undef _MM_HINT_T0\n'
                           '_Pragma("pop_macro(\\"_MM_HINT_T0\\")")\nint n = _MM_HINT_T0;\n', shows="i32 3"),
    "a weakref in two strings": HardCase(
        SSE2 + 'static __m128i add(__m128i, __m128i) __attribute__((weakref("_mm_add" "_epi32")));\n'
        "void *p = add;\n", UNFORESEEN, "define internal.*@_mm_add_epi32"),
    "an alias in two strings": HardCase(
        SSE2 + '__m128i add(__m128i, __m128i) __attribute__((alias("_" "mm_add_epi32")));\n', UNFORESEEN,
        "@add = .*alias"),
    "an assembler name in a block": HardCase(
        SSE2 + 'void *f(void) { __m128i zero(void) __asm__("_mm_setzero" "_si128"); return zero; }\n',
        UNFORESEEN),
    "embedded after": HardCase(SSE2 + EMBED, f"{AGAIN} a header is embedded", flags="-std=c23"),
    "embedded before": HardCase(EMBED + SSE2, f"{WHOLE} a header is embedded", flags="-std=c23"),
    "__COUNTER__ and __LINE__": HardCase(SSE2 + "int n[] = {__COUNTER__, __LINE__};\n", shows="i32 0, i32 2"),
    "own function, clashing": HardCase(SSE2 + "int _mm_add_epi8(int a) { return a; }\n", ERROR,
                                       "conflicting types", fails=True),
    "own function, from a header that is not included": HardCase(
        SSE2 + "int _mm_abs_epi8(int a) { return a; }\n", shows="define.*@_mm_abs_epi8"),
    "own variable, in a block": HardCase(SSE2 + "int f(int _mm_add_pd) { return _mm_add_pd; }\n",
                                         flags="-Wshadow-all"),
    "redeclared after": HardCase(SSE2 + "static __m128i _mm_setzero_si128(void) __attribute__((used));\n"),
    "declared before": HardCase(
        "typedef long long __m64 __attribute__((vector_size(8), aligned(8)));\n"
        "static __m64 _mm_setzero_si64(void) __attribute__((unavailable));\n" + SSE2, AGAIN, fails=True),
    "a builtin declared before": HardCase(
        "void __builtin_ia32_movnti(int *, int) __attribute__((unavailable));\n" + SSE2,
        f"{AGAIN} a declaration", "unavailable", fails=True),
    "an overload declared before": HardCase(
        "static vector int __attribute__((overloadable)) vec_perm(vector int, vector int, int);\n"
        "#include <altivec.h>\n", f"{AGAIN} a declaration", target=ALTIVEC),
}

SURROUNDINGS = {
    "a macro breaks unused text": HardCase("#define __count 1\n" + SSE2, UPSET, fails=True),
    "a macro changes it": HardCase(SSE2 + ADD, UPSET, "_mm_sub_epi8", "-O0 -D__nodebug__=__used__"),
    "a macro between headers": HardCase("#include <mmintrin.h>\n#define __q 1\n" + SSE2, AGAIN,
                                        fails=True),
    "a macro from a nested header": HardCase(
        SSE2, AGAIN, flags="-isystem one", fails=True,
        files={"one/stdlib.h": "#include_next <stdlib.h>\n#define __q 1\n"}),
    "a guard defined early": HardCase("#define __XMMINTRIN_H\n" + SSE2, UPSET, fails=True),
    "an unused macro that the header uses": HardCase("#define __q __r\n" + SSE2, UPSET,
                                                     flags="-Wunused-macros"),
    "poison": HardCase("#pragma GCC poison __count\n" + SSE2, UPSET, "poisoned", fails=True),
    "harmless pragmas": HardCase('#pragma GCC poison strcpy\n#pragma GCC diagnostic error "-Wall"\n'
                                 "#pragma pack(1)\n" + SSE2 + ADD),
    "a comment in a pragma": HardCase("#pragma /* once */ GCC poison __count\n" + SSE2, UPSET, "poisoned",
                                      fails=True),
    "a comment in an include": HardCase(SSE2 + '#include /* ours */ "add.h"\n', files={"add.h": ADD}),
    "pragma attribute": HardCase(
        '_Pragma("clang attribute push(__attribute__((target(\\"avx\\"))), apply_to = function)")\n' + SSE2
        + "#pragma clang attribute pop\n", UPSET, flags="-Werror"),
    "counting tokens": HardCase(SSE2 + "#pragma clang max_tokens_here 20000\n", AGAIN, "exceeds",
                                "-Wmax-tokens"),
    "-Wsystem-headers": HardCase(SSE2, f"{WHOLE} the options", "emmintrin.h.*warning",
                                 "-Wsystem-headers -Wcast-align"),
    "not a system header": HardCase(SSE2, WHOLE, "emmintrin.h.*warning",
                                    "--no-system-header-prefix=emmintrin -Wcast-align"),
    "-fbracket-depth": HardCase(SSE2, f"{WHOLE} the options", flags="-fbracket-depth=3", fails=True),
    "a namesake": HardCase(SSE2 + "int n = OWN;\n", WHOLE, "i32 7", "-Ione",
                           files={"one/emmintrin.h": "#define OWN 7\n#include_next <emmintrin.h>\n"}),
    "a nested namesake": HardCase(SSE2, AGAIN, flags="-isystem one", fails=True,
                                  files={"one/xmmintrin.h": "\n"}),
    "no <stdint.h> types": HardCase("#define __CLANG_STDINT_H\n#include <wasm_simd128.h>\n", ERROR,
                                    target=WASM, fails=True),
    "AltiVec as in GCC": HardCase("#include <altivec.h>\n", f"{WHOLE} the options", target=ALTIVEC,
                                  flags="-faltivec-src-compat=gcc", fails=True),
    "a PowerPC without VSX": HardCase("#include <altivec.h>\n", "none to slice", flags="-mno-vsx -mcpu=pwr7",
                                      target=ALTIVEC),
}

DIAGNOSTICS = {
    "a typo": HardCase(SSE2 + "int f(__m128i a) { return _mm_movemask_epi9(a); }\n", ERROR,
                       "did you mean '_mm_movemask_epi8'", fails=True),
    "a typo in C89": HardCase(SSE2 + "int f(__m128i a) { return _mm_movemask_epi9(a); }\n",
                              shows="implicit declaration", flags="-std=gnu89 -Wall"),
    "a note in the header": HardCase(SSE2 + "__m128 f(int *p) { return _mm_load_ps(p); }\n",
                                     shows=r"xmmintrin.h:\d+:\d+: note",
                                     flags="-Wno-error=incompatible-pointer-types"),
    "a note on a builtin": HardCase(SSE2 + "int f(__m128 a) { return __builtin_ia32_movmskps(a), 1; }\n",
                                    f"{AGAIN} a note", "note", "-Wcomma"),
    "every warning": HardCase(SSE2 + ADD, flags="-Weverything -pedantic-errors -Wno-such", shows="-Wno-such"),
    "warnings, then an error": HardCase("#warning first\n" + SSE2 + "int n = missing;\n", ERROR,
                                        "2 warnings and 1 error", "-Wno-such", fails=True),
    "a missing feature": HardCase(
        "#include <tmmintrin.h>\n__m128i f(__m128i a) { return _mm_abs_epi8(a); }\n",
        shows="ssse3", fails=True),
    "a place that the IR keeps": HardCase(
        SSE2 + '__attribute__((error("no"))) void g(void);\nvoid f(int n) { if (n > 9 && n < 5) g(); }\n',
        shows=r"call void @g\(\).*!srcloc"),
    "debug information": HardCase(SSE2 + ADD, shows=r'name: "__m128i".*line: \d+'),
}

FAMILIES = {
    "x86": HardCase("#include <x86intrin.h>\n__m512i f(__m512i a) { return _mm512_maskz_abs_epi8(5, a); }\n"
                    "unsigned g(unsigned a) { return _bswap(a) + _rotl(a, 3); }\n", flags="-march=x86-64-v4"),
    "NEON": HardCase("#include <arm_neon.h>\n#define V(op, type) v##op##q_##type\n"
                     "int f(int8_t *p) { return vgetq_lane_s8(V(abs, s8)(vld2q_s8(p).val[1]), 3); }\n",
                     target=NEON),
    "NEON, 32 bits": HardCase("#include <arm_neon.h>\nint8x8_t f(int8x8_t a) { return vext_s8(a, a, 1); }\n",
                              target="--target=armv7a-linux-gnueabihf -mfpu=neon"),
    "MVE": HardCase("#include <arm_mve.h>\nint32x4_t f(int32x4_t a) { return vaddq(a, vdupq_n_s32(1)); }\n",
                    target=MVE),
    "AltiVec": HardCase("#include <stdbool.h>\n#include <altivec.h>\n"
                        "vector int f(vector int a) { return vec_add(a, vec_splats(1)); }\n", target=ALTIVEC),
    "wasm": HardCase("#include <wasm_simd128.h>\nv128_t f(v128_t a) { return wasm_i32x4_add(a, a); }\n",
                     target=WASM),
}

X86_GUEST = f"{NEON} -fguest=x86 -msse4.2"
NEON_GUEST = f"{X86} -fguest=neon"
MADD = "__m128i f(__m128i a) { return _mm_madd_epi16(a, a); }\n"
QADD = "int8x8_t g(int8x8_t a) { return vqadd_s8(a, vshr_n_s8(a, 1)); }\n"
# Undeclared, it would give an int.
COUNTER = "int size = sizeof __rdtsc();\n"
NAMED = f"{AGAIN} the program names a builtin"

GUESTS = {
    "x86 as a guest": HardCase("#include <stdio.h>\n#include <x86intrin.h>\n" + MADD, target=X86_GUEST),
    "NEON as a guest": HardCase("#include <arm_neon.h>\n" + QADD, target=NEON_GUEST, shows="sadd.sat"),
    "32-bit NEON as a guest": HardCase("#include <arm_neon.h>\n" + QADD, target=f"{NEON} -fguest=arm"),
    "wasm as a guest": HardCase(FAMILIES["wasm"].source, target=f"{X86} -fguest=wasm"),
    "a guest beside its host": HardCase("#include <arm_neon.h>\n" + SSE2 + MADD + QADD, target=X86_GUEST),
    "a guest's macros": HardCase(SSE2 + MADD + "int n = __x86_64__;\n", target=f"{X86_GUEST} -fguest-macros"),
    "a guest's builtin, alone": HardCase(COUNTER, NAMED, "i32 8", "-std=gnu89 -w", X86_GUEST),
    "a guest's builtin, after a header": HardCase(SSE2 + COUNTER, NAMED, "i32 8", "-std=gnu89 -w", X86_GUEST),
    "a guest's name that is not foreseen": HardCase(
        SSE2 + MADD.replace("_mm_madd", hidden("_mm_madd")), UNFORESEEN, target=X86_GUEST),
    "a macro before a guest": HardCase("#define __inline__\n" + SSE2 + MADD, AGAIN, target=X86_GUEST)}


def behind(conditional: str, headers: str, flags: str = "") -> HardCase:
    return HardCase(f'{SSE2}{conditional}\n#include "other.h"\n#endif\n', headers, "@f", flags,
                    files={"other.h": MADD})


SWITCHES = {"a switch that is set": behind("#ifdef ON", SLICED, "-DON"),
            "a switch that is not": behind("#if defined(ON)\n#else", SLICED),
            "a switch of the C library's": behind("#ifdef RAND_MAX", UNFORESEEN)}

PREPROCESSED = {name: FAMILIES[name] for name in ("MVE", "AltiVec", "wasm")} | {
    "x86": HardCase("#include <immintrin.h>\n" + MADD + "int f2(void) { return __LINE__; }\n", shows="pmadd"),
    "NEON as a guest": GUESTS["NEON as a guest"],
    "an error": HardCase(SSE2 + MADD.replace("madd", "mad"), ERROR, "undeclared", fails=True),
    "a warning": HardCase(SSE2 + "int f(void) {}\n", shows="unit.c:2:14: warning"),
    "a name in joined strings": HardCase(
        SSE2 + '__m128i f(__m128i, __m128i) __attribute__((alias("_mm_add"\n"_epi32")));\n', shows="alias"),
    "a pragma": HardCase("#pragma clang attribute push(__attribute__((cold)), apply_to=function)\n" + SSE2
                         + "#pragma clang attribute pop\n" + ADD, UPSET)}

HARD_CASES = WAYS_TO_INCLUDE | NAMES | SURROUNDINGS | DIAGNOSTICS | FAMILIES | GUESTS | SWITCHES

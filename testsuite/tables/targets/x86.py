"""How the table test compiles calls for x86."""

from builds import MICROSOFT, Build, Rewrite

X86_64 = "--target=x86_64-linux-gnu -mcx16"
I386 = "--target=i686-linux-gnu -msse2"

BUILDS = {
    "x86_64": [Build(f"{X86_64} -fms-extensions", MICROSOFT, adds_features=True),
               Build(X86_64, adds_features=True)],
    "i386": [Build(f"{I386} -fms-extensions", MICROSOFT, adds_features=True),
             Build(I386, adds_features=True)],
}

REWRITES: list[Rewrite] = []

VENDOR_BUILDS = {name: [Build(flags, headers=("x86intrin.h", "stdio.h"), adds_features=True,
                              is_always_whole=name == "x86_64")]
                 for name, flags in (("x86_64", X86_64), ("i386", I386))}

VENDOR_DIFFERENCES = {
    r"^differs \w+ (_mm_mask_minmax_ph|_mm512_(maskz?_)?minmax_pbh)\(":
        "Clang's header is wrong: see targets/x86/corrections.c",
    r"^differs x86_64 __builtin_c\w+[fl]\(":
        "Clang moves the parts otherwise, to the same places. unit/vendors.c runs these",
    r"^differs \w+ (_m_from_int|_mm_(cvtsi32_si64|movepi64_pi64|mul_su32|stream_pi))\(":
        "Clang passes an __m64 to its own inline function as a double, and so moves it in other registers",
    r"^differs \w+ (_m_maskmovq|_mm_maskmove_si64|_mm\d*_set1_pch)\(":
        "the same steps, through memory or in other blocks. unit/vendors.c runs these",
    r"^differs i386 _mm512_(mask_)?(and|andnot|x?or|testn?)_epi": "the same bits, in lanes of another width",
    r"^refused \w+ _mm512_(maskz?_)?(cvtts_roundp|ipcvtts_roundps_epi8|reduce_m(in|ax)_ph)"
    r"|^refused \w+ _mm_mask[3z]_f\w+_round_s":
        "LLVM cannot select what Clang emits. targets/x86/differences.txt has their builtins",
}

"""How the table test compiles calls for PowerPC."""

from builds import MICROSOFT, Build, Rewrite

POWER = "--target=powerpc64le-linux-gnu -mcpu="

BUILDS = {
    "ppc64le": [Build(f"{POWER}pwr10 -fms-extensions", MICROSOFT),
                Build(f"{POWER}pwr10"),
                Build(f"{POWER}pwr9 -mfloat128"),
                Build(f"{POWER}future")],
}

MATRIX = "__builtin_(mma_|vsx_.*(pair|xvp))"
EXACT_TYPES = "__builtin_ppc_(maxf|minf|test_data_class)"

REWRITES: list[Rewrite] = [
    # The tables know only the IR types of these, and Clang converts nothing.
    Rewrite(MATRIX, r"\bu1x256\b", "__vector_pair"),
    Rewrite(MATRIX, r"\bu1x512\b", "__vector_quad"),
    Rewrite(MATRIX, r"\bu1x(1024|2048)\b", r"__dmr\1"),
    Rewrite(MATRIX, r"\bu8x16\b", "__vector unsigned char"),
    Rewrite(MATRIX, r"\bi64\b", "long"),
    # Clang does not see through a typedef here.
    Rewrite(EXACT_TYPES, r"\bf32\b", "float"),
    Rewrite(EXACT_TYPES, r"\bf64\b", "double"),
    Rewrite(EXACT_TYPES, r"\bdouble_double\b", "long double"),
    # The back end needs these operands as constants.
    Rewrite(r"__builtin_(altivec|vsx)_\w+_p$", r"_p\(\*a0", "_p(2"),
    Rewrite("__builtin_vsx_xvtlsbb", r"\*a1\);", "1);"),
]

VENDOR_BUILDS = {"ppc64le":
                 [Build(f"{POWER}{cpu}", headers=("altivec.h", "stdio.h")) for cpu in ("pwr8", "pwr10")]}

VENDOR_DIFFERENCES = {
    r"^differs ppc64le vec_(extract[hl]|pack_to_short_fp32|permx|rl|rlmi|rlnm|splati_ins)\(":
        "Clang's header is wrong: see targets/powerpc/corrections.c",
    r"^differs ppc64le __vec_(ld|st)rmb\(": "for POWER10, the header has a function in place of the builtin",
    r"^refused ppc64le (vec_ct[fsu]\(.* int b\)|__builtin_nans?f16)": "the library takes more than C does",
    r"^refused ppc64le vec_xx(permdi|sldwi)\(": "they take any vector, so the prototype names no type",
}

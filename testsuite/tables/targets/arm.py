"""How the table test compiles calls for Arm."""

from builds import MICROSOFT, Build, Rewrite

AARCH64 = ("--target=aarch64-linux-gnu -march=armv9.5-a+crypto+sha3+sm4+fp16+fp16fml+bf16+i8mm+dotprod+rcpc3"
           "+faminmax+lut+fp8+fp8dot2+fp8dot4+fp8fma+memtag+rng+ls64+gcs+d128+mops")
ARM_A = ("--target=armv8a-linux-gnueabihf -march=armv8.6-a+crypto+fp16+fp16fml+bf16+i8mm+dotprod"
         " -mfpu=crypto-neon-fp-armv8")
ARM_M = "--target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -nostdlibinc"
EVERY_CDE = "+".join(f"cdecp{number}" for number in range(8))

BUILDS = {
    "aarch64": [Build(f"{AARCH64} -fms-extensions", MICROSOFT),
                Build(AARCH64, adds_features=True)],
    "arm": [Build("--target=armv7a-linux-gnueabihf -fms-extensions", "_Move"),
            Build(f"{ARM_A} -fms-extensions", MICROSOFT),
            Build(ARM_M, "__builtin_arm_mve_", headers=("arm_mve.h",)),
            Build(f"{ARM_M} -march=armv8.1-m.main+mve.fp+fp.dp+{EVERY_CDE}", "__builtin_arm_cde_",
                  headers=("arm_cde.h",)),
            Build(ARM_M, "__builtin_arm_cmse_"),
            # Armv8-A has dropped most of the coprocessor instructions.
            Build("--target=armv7a-linux-gnueabihf", "__builtin_arm_(cdp|ldc|stc|mcr|mrc|mrrc)"),
            Build(ARM_A),
            Build(ARM_M),
            Build(ARM_A, adds_features=True)],
}

REWRITES: list[Rewrite] = [
    # These can be called only through the aliases that their header declares.
    Rewrite("__builtin_arm_mve_", r"__builtin_arm_mve_(\w+?)(_polymorphic_\w+)?\b", r"__arm_\1"),
    Rewrite("__builtin_arm_mve_vuninitializedq_polymorphic_f16", r"f16x8 \*a0", "float16x8_t *a0"),
    Rewrite("__builtin_arm_cde_(?!vcx1q_u8).*q_|__builtin_arm_cde_vcx.qa", r"_[suf]\d+(?=\()", ""),
    Rewrite("__builtin_arm_cde_", "__builtin_arm_cde_", "__arm_"),
    Rewrite("__builtin_arm_cde_.*_f16", r"\bf16x8\b", "float16x8_t"),
    # The tables know only the IR type of an __mfp8.
    Rewrite("__builtin_neon_vsetq?_lane_mf8", r"u8x1 \*a0", "__mfp8 *a0"),
]

A_HEADERS = ("arm_neon.h", "arm_acle.h", "stdio.h")
VENDOR_BUILDS = {
    "aarch64": [Build("--target=aarch64-linux-gnu", r"(?!.* arm_\w*s[vm]e)", (*A_HEADERS, "arm_fp16.h"),
                      adds_features=True, is_always_whole=True),
                Build("--target=aarch64-linux-gnu", r".* arm_\w*s[vm]e",
                      ("arm_sme.h", "arm_neon_sve_bridge.h"), adds_features=True)],
    "arm": [Build(ARM_A, "(?!__arm_(cdp|ldc|stc|mcr|mrc|mrrc))", A_HEADERS),
            Build("--target=arm-linux-gnueabihf -mcpu=cortex-a8", headers=A_HEADERS),
            Build(ARM_M, ".* arm_mve.h", ("arm_mve.h",))],
}

VENDOR_DIFFERENCES = {
    r"^differs aarch64 (__arm_mte_exclude_tag|vcvth_n_\w*[su](32|64))"
    r"|^refused arm (vcmla|vld[234]q_dup_.64|(__arm_)?vshrq_[mx])":
        "Clang is wrong, or fails. targets/arm/differences.txt has their builtins",
    r"^differs \w+ (vcmlaq_\w*lane_f32|vreinterpret\w+|vbfdotq?_lane\w+|v(dup|mul|zip)q_(lane_)?f16)\(":
        "the same bits, moved as another type",
    r"^differs aarch64 svdupq?(_n)?_b\d+\(": "Clang knows that the test's bool is 0 or 1",
    r"^refused aarch64 svmlall[bt]{2}_lane": "Clang takes 8 of the manual's 16 lanes",
    r"^differs aarch64 __builtin_c\w+\(": "Clang passes the parts as an array, in the same registers",
}

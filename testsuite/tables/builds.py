"""How the table test compiles calls for each architecture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Build:
    """One way to compile. An entry takes the first build that fits its name and has its features."""

    flags: str
    names: str = ""  # a regular expression for the start of a name
    headers: tuple[str, ...] = ()
    # Takes entries whose features it lacks too, and adds them with __attribute__((target)).
    adds_features: bool = False


@dataclass(frozen=True)
class Rewrite:
    """A change to the C of some calls, for what the tables cannot know. Both patterns are regular."""

    names: str
    pattern: str
    replacement: str


MICROSOFT = "(?!__builtin_|__atomic_|__c11_|__sync_|__scoped_|__hip_|__opencl_)_"

X86_64 = "--target=x86_64-linux-gnu -mcx16"
I386 = "--target=i686-linux-gnu -msse2"
AARCH64 = ("--target=aarch64-linux-gnu -march=armv9.5-a+crypto+sha3+sm4+fp16+fp16fml+bf16+i8mm+dotprod+rcpc3"
           "+faminmax+lut+fp8+fp8dot2+fp8dot4+fp8fma+memtag+rng+ls64+gcs+d128+mops")
ARM_A = ("--target=armv8a-linux-gnueabihf -march=armv8.6-a+crypto+fp16+fp16fml+bf16+i8mm+dotprod"
         " -mfpu=crypto-neon-fp-armv8")
ARM_M = "--target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -nostdlibinc"
EVERY_CDE = "+".join(f"cdecp{number}" for number in range(8))
GPUS = ("gfx90a", "gfx950", "gfx942", "gfx1030", "gfx1100", "gfx1100 -mwavefrontsize64", "gfx1201",
        "gfx1201 -mwavefrontsize64", "gfx1250", "gfx908", "gfx803", "gfx600")

BUILDS: dict[str, list[Build]] = {
    "x86_64": [Build(f"{X86_64} -fms-extensions", MICROSOFT, adds_features=True),
               Build(X86_64, adds_features=True)],
    "i386": [Build(f"{I386} -fms-extensions", MICROSOFT, adds_features=True),
             Build(I386, adds_features=True)],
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
    "ppc64le": [Build("--target=powerpc64le-linux-gnu -mcpu=pwr10 -fms-extensions", MICROSOFT),
                Build("--target=powerpc64le-linux-gnu -mcpu=pwr10", adds_features=True)],
    "amdgcn": [Build("--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx90a -fms-extensions", MICROSOFT),
               *(Build(f"--target=amdgcn-amd-amdhsa -nogpulib -mcpu={gpu}") for gpu in GPUS)],
}

REWRITES = [
    # These take a pointer to an _Atomic type.
    Rewrite("__(c11|opencl)_atomic_(?!is_lock_free|.*fence)", r"(const )?(\w+) \*a0\b", r"_Atomic(\2) *a0"),
    # With run-time orders these become dozens of blocks, which the two compilers arrange differently.
    Rewrite("__c11_atomic_compare_exchange", r"\*a3, \*a4\);", "4, 2);"),
    Rewrite("__atomic_compare_exchange", r"\*a3, \*a4, \*a5\);", "1, 3, 0);"),
    Rewrite("__scoped_atomic_compare_exchange", r"\*a3, \*a4, \*a5, \*a6\);", "0, 5, 1, 2);"),
    # The others cover constant orders, and leave run-time ones to __atomic_fetch_*, load, store and exchange.
    Rewrite("__scoped_atomic_(?!compare|thread_fence)", r"\*a\d, \*a\d\);", "5, 1);"),
    Rewrite("__c11_atomic_fetch", r"\*a2\);", "2);"),
    Rewrite(r"__atomic_\w+_fetch", r"\*a2\);", "3);"),
    # These take only OpenCL's kind of vector.
    Rewrite("__builtin_masked_", r"\b[iuf]\d+x\d+", r"ext_\g<0>"),
    # These can be called only through the aliases that their header declares.
    Rewrite("__builtin_arm_mve_", r"__builtin_arm_mve_(\w+?)(_polymorphic_\w+)?\b", r"__arm_\1"),
    Rewrite("__builtin_arm_mve_vuninitializedq_polymorphic_f16", r"f16x8 \*a0", "float16x8_t *a0"),
    Rewrite("__builtin_arm_cde_(?!vcx1q_u8).*q_|__builtin_arm_cde_vcx.qa", r"_[suf]\d+(?=\()", ""),
    Rewrite("__builtin_arm_cde_", "__builtin_arm_cde_", "__arm_"),
    Rewrite("__builtin_arm_cde_.*_f16", r"\bf16x8\b", "float16x8_t"),
    # The tables know only the IR type of an __mfp8.
    Rewrite("__builtin_neon_vsetq?_lane_mf8", r"u8x1 \*a0", "__mfp8 *a0"),
]

"""What run-headers needs to know of each guest."""

from dataclasses import dataclass, field, replace

import aarch64
import arm
import bochs_faults
import wasm
import x86
from cases import Architecture
from x86_estimates import HEADER_TOLERANCES

# Clang converts only 16 bits of these integers, so the reference names the instructions itself.
NEON_CORRECTIONS = "".join(f"""
#undef vcvth_n_{s}{bits}_f16
#undef vcvth_n_f16_{s}{bits}
#define vcvth_n_{s}{bits}_f16(a, n) \
    ({{ int{bits}_t y; asm("fcvtz{s} %{r}0,%h1," #n : "=r"(y) : "w"(a)); y; }})
#define vcvth_n_f16_{s}{bits}(a, n) \
    ({{ float16_t y; asm("{s}cvtf %h0,%{r}1," #n : "=w"(y) : "r"(a)); y; }})
""" for s in "su" for bits, r in ((32, "w"), (64, "x")))


@dataclass(frozen=True)
class Guest:
    """Patterns are searched for in an intrinsic's name, followed by its header's in brackets."""

    name: str
    # The key of its architecture, and that as the headers' intrinsics see it.
    target: str
    architecture: Architecture
    # The triples on which -fguest has nothing to do.
    native_triples: str
    includes: str
    # All of a name must match this.
    names: str
    # What has no meaning off its processor, or is no intrinsic.
    left_out: str
    # What must compile, but has no one right result.
    undefined: str
    # These have gone wrong on some host, so every run has them.
    always: str
    # What the guest's build needs.
    flags: tuple[str, ...] = ()
    corrections: str = ""
    # Plain operators that stand for more. Under -fportable-builtins they are only built.
    needs_guest: str = r"(?!)"
    # Patterns of names, and the type of the operands that their macros do not reveal.
    vectors: dict[str, str] = field(default_factory=dict)

    @property
    def home(self) -> str:
        """The host that is its own processor."""
        return self.architecture.target or self.target


def as_headers(architecture: Architecture, absent: str, more_flags: str = "") -> Architecture:
    """The models are those of builtins."""
    return replace(architecture, absent=absent, optional=r"(?!)", unrunnable=r"(?!)", models={},
                   newest_flags=f"{architecture.newest_flags} {more_flags}")


def either(words: str) -> str:
    return f"({'|'.join(words.split())})"


X86_RARE_HEADERS = either("gfni vaes vpclmul avxvnni avxifma avxneconvert fma4 sha")
X86_SYSTEM_HEADERS = either("""amx.* cet cldemote clflushopt clwb clzero enqcmd fxsr hreset invpcid keylocker
    lwp mwaitx pconfig pku prfchi ptwrite rdpru rdseed rtm serialize sgx tsxldtrk uintr usermsr waitpkg
    wbnoinvd xsave.* xtest""")
X86_SYSTEM_NAMES = either("eflags rdpmc rdpid rdrand [fg]sbase wbinvd _mm_clflush _mm_monitor _mm_mwait")
X86_UNDEFINED = either(r"""undefined cast\w+128_\w+(256|512) cast\w+256_\w+512 __bs[fr] _bit_scan
    reduce_(add|mul|min|max)_p (extract|insert)i?_si64""")
# Clang's own build makes a NaN quiet as it applies the mask, or loses an operand.
X86_UNRELIABLE = r"_mask_(max|min)_pbh|_mm512_(maskz?_)?minmax_pbh"
# Clang's macro ignores the mask, and so does not show its type. execute/x86-corrections.c calls it.
X86_UNTYPED = "_mm_mask_minmax_ph"
# These change the thread's state, or need aligned memory. modes/run and guest/run have them.
X86_ELSEWHERE = either(r"rdtsc [gs]etcsr directstore movdir64b cmpccxadd \[raoint")
X86_SUFFIXES = {"_[ps]s$": "", "_[ps]d$": "d", "_[ps]h$": "h", "_pbh$": "bh", "": "i"}

X86 = Guest(
    name="x86", target="x86_64", native_triples=r"x86_64|i686", includes="#include <x86intrin.h>\n",
    architecture=replace(
        as_headers(x86.ARCHITECTURE, rf"{x86.ARCHITECTURE.absent}|\[{X86_RARE_HEADERS}", "-mfma4 -msha"),
        tolerances=HEADER_TOLERANCES, bochs_faults={bochs_faults.INTRINSICS: "as for its builtin"}),
    names=r"__?(?!cpuid|bswap_|uint\d|trunc64|zext|anyext|zeroupper64|mm_malloc|mm_free)[a-z]\w+",
    left_out=rf"\[{X86_SYSTEM_HEADERS}intrin\]|{X86_SYSTEM_NAMES}|[bh]f8|{X86_UNTYPED}",
    undefined=f"{X86_UNDEFINED}|{X86_UNRELIABLE}|{X86_ELSEWHERE}",
    always=r"^(_mm_(min_ps|load_ss|set_ps|mul_ps|add_ss|cmplt_ps|cvtph_ps|fmadd_ps|mask_i32gather_ps)"
           r"|_mm256_(permute_ps|cvtps_ph)|_mm_add_pbh)\b",
    needs_guest=r"_(add|sub|mul|div|sqrt|fn?m(add|sub))_pbh",
    vectors={rf"^_mm{width}_.*{suffix}": f"__m{width or 128}{letters}"
             for width in ("", "256", "512") for suffix, letters in X86_SUFFIXES.items()})

NEON = Guest(
    name="neon", target="aarch64", native_triples=r"aarch64|arm",
    includes="#include <arm_neon.h>\n#include <arm_fp16.h>\n#include <arm_acle.h>\n",
    architecture=as_headers(aarch64.ARCHITECTURE, r"(?!)"),
    names=r"v\w+|__(crc32|cl[sz]|rbit|rev|ror|jcvt|rint)\w*",
    left_out=r"_fpm\b",
    undefined=r"^v(amax|amin|scale|luti|ldap1|stl1)",
    always=r"^(v(addq|mulq|fmaq|negq|dupq_n|setq_lane|zipq)_f32|v(mul|div)q_f64|v(add|fma|ext)q_f16"
           r"|vcvth_n_s64_f16|v(reinterpretq_u16|getq_lane|combine)_bf16)\b",
    flags=("-march=armv8.6-a+crypto+sha3+sm4+fp16+fp16fml",), corrections=NEON_CORRECTIONS)

ARM = Guest(
    name="arm", target="arm", native_triples=r"arm",
    includes="#include <arm_neon.h>\n#include <arm_acle.h>\n",
    architecture=as_headers(arm.ARCHITECTURE, r"(?!)"),
    names=r"v\w+|__(crc32|cl[sz]|rbit|rev|ror|[su]?[qh]?(add|sub|asx|sax)|qdbl"
          r"|[su]sat|sm|[su]xt|usad|sel)\w*",
    left_out=r"(?!)",
    # These depend on what ran before, or on the host's long; and Clang cannot compile the others.
    undefined=r"^__sel\b|^__(ror|cl[sz]|rev|rev16|rbit)l\b|^vcmla|^vld[234]q_dup_.64",
    always=r"^v(addq|mulq|mlaq|ceqq|absq|maxq)_f32\b",
    flags=("-march=armv8.6-a+crypto+fp16", "-mfpu=crypto-neon-fp-armv8"))

WASM = Guest(
    name="wasm", target="wasm32", native_triples=r"wasm", includes="#include <wasm_simd128.h>\n",
    architecture=replace(as_headers(wasm.ARCHITECTURE, r"(?!)"), least_room=16),
    names=r"wasm_\w+", left_out=r"(?!)",
    # Node lacks these, or may choose. `run` has models of their builtins.
    undefined=wasm.ARCHITECTURE.absent,
    always=r"^wasm_f32x4_(pmin|min|nearest)\b", flags=("-mfp16",), vectors={"": "v128_t"})

GUESTS = {guest.name: guest for guest in (X86, NEON, ARM, WASM)}

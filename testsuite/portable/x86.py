"""What the portable test needs to know of x86."""

from pathlib import Path

import x86_float_models
import x86_integer_models
from bochs_faults import FAULTS
from cases import Architecture
from x86_estimates import TOLERANCES
from x86_models import MODELS

NEWEST = """avx10.2 avx512vp2intersect gfni vaes vpclmulqdq avxvnni avxifma avxvnniint8 avxvnniint16
    avxneconvert sha512 sm3 sm4 movrs movdiri movdir64b cmpccxadd raoint xop tbm"""

OWN_FEATURES = set(Path("/proc/cpuinfo").read_text().split())

# It keeps a pattern from fitting the intrinsics of the headers.
BUILTIN = r"^(__builtin_ia32_|llvm\.x86\.)"

ARCHITECTURE = Architecture(
    flags="-march=x86-64-v3 -maes -mpclmul -msha -msse4a -madx -mvaes -mvpclmulqdq -mprfchw -mcldemote",
    processors=((), ("qemu-x86_64", "-cpu", "max")),
    newest_flags=" ".join(["-march=x86-64-v4", *(f"-m{feature}" for feature in NEWEST.split())]),
    restraints={r"avx10|fp16|movrs|sm4|vpdp|vnniint": "-mno-avx512fp16", r"xop|fma4": "-mno-fma4"},
    required="",
    refused={
        r"\[amx-": "the tiles are registers that other processors lack",
        r"\[kl\b": "Key Locker's key is hidden in the processor",
        r"_vcvt\w*[bh]f8": "conversions of 8-bit floats have no meanings yet",
        r"^__builtin_cpu_|^__cpuid|_(rdpmc|rdpru|rdpid|xgetbv)\(": "these describe an x86 processor",
        r"\[(fxsr|xsave\w*|fsgsbase|pku)\]|_xsetbv|eflags|^__read[fg]s": "these move x86's own registers",
        r"\[(rdrnd|rdseed)\]": "only hardware has such a source of entropy",
        r"\[(rtm|tsxldtrk)\]": "transactions need the processor's help",
        r"_(clflush(opt)?|clwb|clzero|wb(no)?invd)\(": "these act on lines of x86's caches",
        r"_(monitor|mwait)x?\(|\[waitpkg\]": "these wait on the processor's monitor or its counter",
        r"\[(shstk|uintr|enqcmd|invpcid|lwp|ptwrite|serialize|usermsr)\]|^__(fastfail|int2c)\(":
            "system instructions",
    },
    absent=r"avx512|avx10|xop|tbm|gf2p8|vpdp|sha512|sm[34]|vcvtne|vbcstne|movrs|movdir|directstore|cmpccxadd"
           r"|raoint|x86\.a(add|and|or|xor)",
    # qemu 7.2 lacks these, but for VAES, whose upper half it gets wrong.
    optional=r"sha1|sha256|(aes(enc|dec)(last)?|pclmulqdq)\.?256",
    tolerances={
        **TOLERANCES,
        # AMD leaves the upper lane undefined.
        r"(extr|insert)qi?\(": lambda _, expected, got: expected[:8] == got[:8],
    },
    models=MODELS,
    is_recorded=True,
    # In a virtual machine, XOP's first byte can be taken for a pop.
    surely_absent=r"(?!)" if "xop" in OWN_FEATURES else r"xop|tbm" if {"avx512f", "avx_vnni"} & OWN_FEATURES
    else "",
    bochs_faults={f"{BUILTIN}({pattern})": fault for pattern, fault in FAULTS.items()},
    stand_ins={f"{BUILTIN}({pattern})": model
               for pattern, model in (x86_integer_models.MODELS | x86_float_models.MODELS).items()},
    unrunnable="|".join((
        r"(ld|st)mxcsr|[gs]etcsr|rdtsc",
        # A model has no memory, and Bochs lacks these, gets them wrong or hangs; and few pointers are
        # aligned for the atomic ones. guest/x86-counters.c checks them all.
        r"vbcstne|movrshi|directstore|[._]a(add|and|or|xor)(32|64)",
        # The back end cannot select these.
        r"x86\.avx10\.v(add|sub|mul|div)bf16",
        r"x86\.avx10\.mask\.vcvtt(p[sd]2u?[dq]qs\.round\.|p[hs]2ibs)512\(.*, 12\)")),
    brief_share=32,
)

"""What the portable test needs to know of 32-bit Arm."""

import re

from cases import Architecture

SETS_GE_FLAGS = re.compile(r"@llvm\.arm\.[su](add|sub|asx|sax)")
RESULT = re.compile(r"  store i32 (%\d+), ptr %1, align 1\n")


def with_ge_flags(function: str) -> str:
    """Mixes the flags into the result, as a mask of bytes."""
    if SETS_GE_FLAGS.search(function):
        flags = "call i32 @llvm.arm.sel(i32 -1, i32 0)"
    elif variable := re.search(r"(%\d+) = call .*@llvm\.threadlocal\.address|store .*, ptr (@[\w.]+)",
                               function):
        flags = f"load i32, ptr {variable[1] or variable[2]}"
    else:
        return function
    return RESULT.sub(rf"%ge = {flags}\n%both = xor i32 %ge, \1\nstore i32 %both, ptr %1, align 1\n",
                      function)


FLAGS = "--target=armv8a-linux-gnueabihf -march=armv8.6-a+crypto+fp16 -mfpu=crypto-neon-fp-armv8"

ARCHITECTURE = Architecture(
    target="armv7a",
    flags=FLAGS,
    processors=(("qemu-arm", "-cpu", "max"),),
    newest_flags=FLAGS,
    required=r"^__builtin_(neon|billow)_|^__builtin_arm_(crc32|cls|clz|rbit|vcvtr|[su]sat)|\[dsp\]",
    refused={},
    absent=r"(?!)",
    optional=r"(?!)",
    tolerances={},
    models={},
    unrunnable="|".join((
        r"_(mve|cde)_",
        # It has no operand for the flags. guest/run has it after each instruction that sets them.
        r"[._]sel\(",
        # These need constant counts, which their builtins give them.
        r"\.v(qshiftsu|shiftins|q?r?shiftn)",
        # The back end fails on two lanes of 64 bits, which Clang asks for. The builtins have the others.
        r"\.vld\ddup",
        # The pointers are not aligned.
        r"\.v(ld|st)\w+\(.*, (?![01]\))\d+\)")),
    # All but those of the scalar unit.
    has_default_nan=r"^(__builtin|llvm)(?!.*(vrndi|vrndns|vcvth_bf16|vcvtbfp2bf))",
    show_state=with_ge_flags,
    needs_strict_functions=True,
    brief_share=24,
)

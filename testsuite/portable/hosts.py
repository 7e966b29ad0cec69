"""Where portable code is run: each target, with and without the features that change its floats."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property

from cases import Case
from harness import ALL_TARGETS, BIG_ENDIAN, Failure, Target, llvm_tool, output_of, run
from operands import Type


@dataclass(frozen=True)
class Host:
    target: Target

    @cached_property
    def description(self) -> tuple[str, str]:
        """Its triple and all its features, as Clang has them."""
        ir = output_of([llvm_tool("clang"), *self.target.flags, "-S", "-emit-llvm", "-xc", "-", "-o", "-"],
                       b"void f(void) {}").decode()
        found = re.search(r'target triple = "(.*?)".*"target-features"="(.*?)"', ir, re.DOTALL)
        if not found:
            raise Failure(f"Clang names no features for {self.target.name}")
        return found[1], found[2]

    def compiles(self, source: bytes, *flags: str) -> bool:
        command = [llvm_tool("clang"), *self.target.flags, *flags, "-Werror", "-fsyntax-only", "-xc", "-"]
        return run(command, source).returncode == 0

    @cached_property
    def has_bfloat(self) -> bool:
        return self.compiles(b"__bf16 x;")

    @cached_property
    def has_rounding_modes(self) -> bool:
        return self.compiles(b"#include <fenv.h>\nint mode = FE_UPWARD;", "-frounding-math")

    def can_run(self, case: Case) -> bool:
        """QEMU 7.2's XSTSTDCSP, with which POWER9 tests a float for an infinity, is true of subnormals."""
        singles = Type(True, 32, 1)
        return "+power9-vector" not in self.description[1] or not (
            re.search(r"fcmp \w+ float|_ss\(|s_f32\(", case.portable)
            and any(math.isinf(singles.floats(value)[0]) for _, value in case.constants if len(value) >= 4))


def variant(name: str, base: str, *flags: str, processor: str = "") -> Target:
    """Later flags override the base's."""
    target = ALL_TARGETS[base]
    emulator = (target.emulator[0], "-cpu", processor) if processor else target.emulator
    return replace(target, name=name, flags=(*target.flags, *flags), emulator=emulator)


HOSTS = {target.name: Host(target) for target in (
    *(target for name, target in ALL_TARGETS.items() if name not in BIG_ENDIAN),
    variant("x86_64-v3", "x86_64", "-march=x86-64-v3"),
    variant("x87", "i686", "-mno-sse"),
    variant("armv8a", "armv7a", "--target=armv8a-linux-gnueabihf", "-mfpu=neon-fp-armv8"),
    variant("power8", "ppc64le", "-mcpu=pwr8", processor="power8"),
    variant("power10", "ppc64le", "-mcpu=pwr10"),
)}

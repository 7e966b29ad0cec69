"""A function for each intrinsic of a guest, and a program that gives a digest of the results of each."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import Command, Failure, Target, compiler, describe, llvm_tool, output_of, run

DRIVER = Path(__file__).resolve().with_name("driver.c")
COMMON = "typedef unsigned char Slots[][256];\n#ifndef PROBE_ATTRIBUTES\n#define PROBE_ATTRIBUTES\n#endif"
# Their operands are addresses, or they change the state of the processor.
UNSAFE = re.compile(r"gather|scatter|csr|stream")


@dataclass(frozen=True)
class Guest:
    name: str
    architecture: str
    header: str
    flags: tuple[str, ...]

    def command(self) -> list[str]:
        return [compiler(), f"-fguest={self.name}", *self.flags]


GUESTS = {guest.name: guest for guest in (
    Guest("neon", "aarch64", "#include <arm_neon.h>\n#include <arm_acle.h>",
          ("-march=armv8.6-a+crypto+sha3+sm4+fp16+fp16fml",)),
    Guest("x86", "x86_64", "#include <x86intrin.h>", ("-march=icelake-server", "-mxop")))}


@dataclass(frozen=True)
class Intrinsic:
    name: str
    result: str
    types: dict[str, str]  # of the run-time operands, by their names
    call: str

    def probe(self) -> str:
        """Each operand comes from a slot of its own, or points at a target. The result goes in the first."""
        steps = [f"{kind} {name} = (void *)targets[{i}];" if "*" in kind
                 else f"{kind} {name}; __builtin_memcpy(&{name}, slots[{i}], sizeof {name});"
                 for i, (name, kind) in enumerate(self.types.items(), 1)]
        steps.append(f"{self.call};" if self.result == "void" else
                     f"{self.result} r = {self.call}; __builtin_memcpy(slots[0], &r, sizeof r);")
        return f"PROBE_ATTRIBUTES void probe_{self.name}(Slots slots, Slots targets) {{ {' '.join(steps)} }}"

    def float_bits(self) -> int:
        widths = {r"^float16|^__m\d+h$|_Float16": 16, r"^float(32.*)?$|^__m(128|256|512)$": 32,
                  r"^float64|^double|^__m\d+d$": 64}
        return next((bits for pattern, bits in widths.items() if re.search(pattern, self.result)), 0)


def immediate(parameter: dict[str, Any], variant: int) -> str:
    """At first a small one that is not trivial, and then others from all over its range."""
    first, last, step = (parameter["ranges"][-1][key] for key in ("first", "last", "step"))
    count = (last - first) // step + 1
    return str(first + (min(count // 2, 3) + 14 * variant + (variant if count < 16 else 0)) % count * step)


def intrinsics(guest: Guest, variant: int = 0) -> dict[str, Intrinsic]:
    listing = output_of([Path(compiler()).with_name("billow"), "list", "--json", "-t", guest.architecture])
    found = {}
    for form in json.loads(listing):
        parts = re.fullmatch(r"(.*?)\b(\w+)\((.*)\)", form.get("prototype", ""))
        if not parts or form["portable"] == "never" or not re.match(r"_mm|v[a-z]|__crc32", form["name"]):
            continue
        values = [immediate(each, variant) if each.get("ranges") else f"p{i}"
                  for i, each in enumerate(form["parameters"])]
        types = {value: re.sub(r"^const (?!.*\*)|\s*\w+$", "", text)
                 for value, text in zip(values, parts[3].split(", ")) if value.startswith("p")}
        found[form["name"]] = Intrinsic(form["name"], parts[1].strip(), types,
                                        f"{form['name']}({', '.join(values)})")
    return found


def compile_most(command: Command, preamble: str, functions: dict[str, str]) -> tuple[bytes, list[str]]:
    """The output for those that compile, and their names. Each is one line."""
    while True:
        source = "\n".join([preamble, COMMON, '#line 1 "calls"', *functions.values()])
        result = run([*command, "-w", "-ferror-limit=0", "-Werror=implicit-function-declaration",
                      "-xc", "-", "-o", "-"], source.encode(), seconds=900)
        if result.returncode == 0:
            return result.stdout, list(functions)
        failed = {int(line) for line in re.findall(rb"^calls:(\d+):", result.stderr, re.M)}
        if not failed:
            raise Failure(describe(result))
        functions = dict(each for line, each in enumerate(functions.items(), 1) if line not in failed)


def digests(command: Sequence[str], preamble: str, chosen: Iterable[Intrinsic], target: Target,
            program: Path) -> dict[str, str]:
    """For each that compiles, of its results on edge and random operands; or "fault". All NaNs are one."""
    safe = {each.name: each for each in chosen if not UNSAFE.search(each.name)}
    probes = {name: each.probe() for name, each in safe.items()}
    code, names = compile_most([*command, "-c"], preamble, probes)
    compiled = program.with_suffix(".o")
    compiled.write_bytes(code)
    table = "".join(f"PROBE({name}, {safe[name].float_bits()})\n" for name in names)
    program.with_suffix(".inc").write_text(table)
    output_of([llvm_tool("clang"), *target.flags, *target.link_flags, "-O1", DRIVER, compiled,
               f'-DPROBES="{program.with_suffix(".inc")}"', "-lm", "-o", program])
    lines = output_of([*target.emulator, program], seconds=900).decode().splitlines()
    return {line.split()[0]: line.split()[1] for line in lines}

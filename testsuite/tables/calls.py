"""Reads the calls that write-calls prints, and makes C files of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from builds import Build
from harness import Failure, llvm_tool, output_of
from targets import BUILDS, REWRITES

# Calls may use a library builtin without declaring it, and pointers to another type of the same size.
COMMON_FLAGS = ("-fno-strict-aliasing", "-Wno-everything", "-ferror-limit=0")

# C has only the vendor's names for these. run-vendors and run-rvv call them.
CALLED_BY_HEADERS = ("__builtin_sve_", "__builtin_sme_", "__builtin_rvv_")

SCALARS = {"u1": "_Bool", "i8": "signed char", "u8": "unsigned char", "i16": "short", "u16": "unsigned short",
           "i32": "int", "u32": "unsigned", "i64": "long long", "u64": "unsigned long long",
           "i128": "__int128", "u128": "unsigned __int128", "bf16": "__bf16", "f16": "_Float16",
           "f32": "float", "f64": "double", "f80": "long double", "double_double": "long double"}
ACLE_KINDS = {"i": "int", "u": "uint", "f": "float", "bf": "bfloat"}
TYPE_NAME = re.compile(r"\b(?:(?:ext_)?(?:[iuf]|bf|ptr)\d+(?:x\d+)*|double_double)\b")


@dataclass(frozen=True, eq=False)
class Entry:
    architecture: str
    name: str
    features: str


@dataclass(frozen=True, eq=False)
class Call:
    entry: Entry
    operands: str
    function: str  # its name
    source: str
    excuse: str = ""  # the place of a line that expects the back end to fail on it

    def __str__(self) -> str:
        return f"{self.entry.architecture} {self.entry.name}({self.operands})"


def flags_of(build: Build) -> list[str]:
    return [*build.flags.split(), *COMMON_FLAGS]


@cache
def features_of(build: Build) -> frozenset[str]:
    module = output_of([llvm_tool("clang"), *flags_of(build), "-S", "-emit-llvm", "-xc", "-", "-o", "-"],
                       b"void f(void) {}")
    return frozenset(re.findall(r'[",]\+([^",]+)', module.decode()))


def has_feature(build: Build, name: str) -> bool:
    """A name such as sm_80+ asks for that version or a later one."""
    if name.startswith("!"):
        return not has_feature(build, name[1:])
    if wanted := re.fullmatch(r"(\D+)(\d+)\+", name):
        versions = re.findall(rf"\b{wanted[1]}(\d+)", " ".join(features_of(build)))
        return any(int(version) >= int(wanted[2]) for version in versions)
    return name in features_of(build)


def choose_build(entry: Entry) -> tuple[Build, str]:
    """The build for an entry, and the attribute that its functions need."""
    # Every call is compiled to IR, but should go to a processor that can make machine code of it.
    needs = [need.split("|") for need in entry.features.split(",") if need not in ("", "emit-llvm")]
    for build in BUILDS[entry.architecture]:
        if re.match(build.names, entry.name):
            missing = [choices[0] for choices in needs
                       if not any(has_feature(build, choice) for choice in choices)]
            # What billow-cc takes only with -emit-llvm would crash or hang the back end.
            if "emit-llvm" in entry.features.split(","):
                build = replace(build, makes_code=False)
            if not missing:
                return build, ""
            if build.adds_features:
                return build, f'__attribute__((target("{",".join(missing)}"))) '
    raise Failure(f"no build of {entry.architecture} under targets/ has {entry.features} for {entry.name}")


def read_entries(program: str, architecture: str, depth: str) -> Iterator[tuple[Entry, list[Call]]]:
    for record in re.findall(r"^\w.*\n(?:\t.*\n)*", output_of([program, architecture, depth]).decode(), re.M):
        head, *samples = record.splitlines()
        entry = Entry(architecture, *head.split("\t"))
        if entry.name.startswith(CALLED_BY_HEADERS):
            continue
        rewrites = [rewrite for rewrite in REWRITES if re.match(rewrite.names, entry.name)]
        calls = {}  # by operands, since an entry with several immediates repeats some samples
        for sample in samples:
            _, operands, source = sample.split("\t")
            for rewrite in rewrites:
                source = re.sub(rewrite.pattern, rewrite.replacement, source)
            calls[operands] = Call(entry, operands, re.findall(r"\bt\d+\b", source)[0], source)
        chosen = list(calls.values())
        most = choose_build(entry)[0].most_edges
        if depth == "edges" and len(chosen) > most:
            chosen = Random(entry.name).sample(chosen, most)
        yield entry, chosen


@cache
def spell_type(name: str) -> str:
    scalar, *counts = name.removeprefix("ext_").split("x")
    kind, bits = scalar.rstrip("0123456789"), scalar.lstrip("abcdefghijklmnopqrstuvwxyz_")
    if len(counts) == 2:
        return f"{ACLE_KINDS[kind]}{bits}x{counts[0]}x{counts[1]}_t"
    if counts and (scalar == "u1" or name.startswith("ext_")):
        return f"{spell_type(scalar)} __attribute__((ext_vector_type({counts[0]})))"
    if counts:
        return f"{spell_type(scalar)} __attribute__((vector_size({int(counts[0]) * int(bits) // 8})))"
    if kind == "ptr":
        return f"void __attribute__((address_space({bits}))) *" if int(bits) else "int *"
    if scalar == "f128":
        return "__typeof__(__builtin_choose_expr(__LDBL_MANT_DIG__ == 113, 0.0L, 0.0Q))"
    return SCALARS.get(scalar, f"{'unsigned ' * (kind == 'u')}_BitInt({bits})")


def source_of(build: Build, calls: Sequence[Call]) -> str:
    """A file in which line N of "calls" is the Nth call. Its types are declared there, so that one
    which the target lacks is an error only in the calls that use it."""
    lines = [f"#include <{header}>" for header in build.headers] + ['#line 1 "calls"']
    for call in calls:
        names = dict.fromkeys(TYPE_NAME.findall(call.source))
        lines.append("".join(f"typedef {spell_type(name)} {name}; " for name in names) + call.source)
    return "\n".join(lines) + "\n"

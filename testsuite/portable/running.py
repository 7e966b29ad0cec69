"""Builds the functions of many cases into one program with driver.c, and runs their trials."""

import struct
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cases import Case
from harness import Failure, Target, llvm_tool, output_of
from operands import TRIALS, pool

# As in driver.c.
NO_RESULT, RETURNED, ILLEGAL = range(3)
MAX_OPERANDS = 8
HEADER_SIZE = 9

EVERY_TRIAL = bytes([1]) * TRIALS


@dataclass(frozen=True)
class Trials:
    """What driver.c wrote for one function."""

    records: bytes

    @property
    def outcomes(self) -> bytes:
        return self.records[::len(self.records) // TRIALS]

    def record(self, trial: int) -> bytes:
        size = len(self.records) // TRIALS
        return self.records[trial * size:(trial + 1) * size]


def compile_driver(target: Target, folder: Path) -> None:
    output_of([llvm_tool("clang"), *target.flags, "-O2", "-c", Path(__file__).with_name("driver.c"),
               "-o", folder / f"driver-{target.name}.o"])


def build(functions: list[str], declarations: str, target: Target, flags: Sequence[str], folder: Path) -> str:
    """Returns the path of the program."""
    module = [declarations, *(f"define internal void @case{number}{text}"
                              for number, text in enumerate(functions))]
    pointers = "".join(f"ptr @case{number}, " for number in range(len(functions)))
    module.append(f"@functions = constant [{len(functions) + 1} x ptr] [{pointers}ptr null]")
    place = Path(tempfile.mkdtemp(dir=folder))
    (place / "cases.ll").write_text("\n".join(module))
    output_of([llvm_tool("clang"), *target.flags, *flags, "-Wno-override-module", "cases.ll",
               folder / f"driver-{target.name}.o", *target.link_flags, "-lm", "-o", "cases"],
              cwd=place, seconds=900)
    return str(place / "cases")


def run_trials(command: Sequence[str], cases: list[Case], wanted: list[bytes]) -> list[Trials]:
    """`wanted` has a byte for each trial of each case."""
    pools: dict[bytes, int] = {}
    plans = []
    for case, trials in zip(cases, wanted):
        kinds = case.operand_types
        if len(kinds) > MAX_OPERANDS:
            raise Failure(f"{case} has more operands than driver.c takes")
        numbers = [pools.setdefault(pool(kind, i), len(pools)) for i, kind in enumerate(kinds)]
        plans.append(struct.pack(f"<3I{MAX_OPERANDS}I", sum(kind.size for kind in case.result_types),
                                 len(kinds), sum(1 << i for i, kind in enumerate(kinds) if not kind),
                                 *numbers, *[0] * (MAX_OPERANDS - len(kinds))) + trials)
    counts = struct.pack("<2I", TRIALS, len(pools))
    output = output_of(command, b"".join((counts, *pools, *plans)), seconds=900)
    found, start = [], 0
    for case in cases:
        size = TRIALS * (HEADER_SIZE + sum(kind.size for kind in case.result_types))
        found.append(Trials(output[start:start + size]))
        start += size
    if start != len(output):
        raise Failure(f"{command[-1]} wrote {len(output)} bytes, not {start}")
    return found

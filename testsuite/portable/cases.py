"""The cases of the portable test, and what it needs to know of an architecture."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from harness import output_of
from operands import SLOT_SIZE, Type, pool

FUNCTION = re.compile(r"^define void @(\w+)(\(.*\n(?:.*\n)*?}\n)", re.MULTILINE)

# From the operands, the instruction's results and the portable ones: whether those will do.
Tolerance = Callable[[list[bytes], bytes, bytes], bool]

# From the run-time operands and the immediates: the results that the manual describes.
Model = Callable[[list[bytes], list[int]], bytes]


@dataclass(frozen=True)
class Case:
    """A builtin or an intrinsic, with its immediates."""

    name: str
    features: str
    operands: str
    results: str
    # The IR of each form, after the name of its function. Empty if there is no portable meaning.
    native: str
    portable: str

    def __str__(self) -> str:
        return f"{self.name}({self.operands}) [{self.features}]"

    def fits(self, pattern: str) -> bool:
        return bool(re.search(pattern, str(self)))

    @cached_property
    def operand_types(self) -> list[Type | None]:
        """Those that have values at run time. None is a pointer."""
        return [None if name.startswith(("*", "ptr")) else Type.parse(name)
                for name in self.operands.split(", ") if not re.fullmatch(r"-?\d*|constant", name)]

    @cached_property
    def immediates(self) -> list[int]:
        return [int(name) for name in self.operands.split(", ") if re.fullmatch(r"-?\d+", name)]

    def operand_values(self, trial: int) -> list[bytes]:
        """For a pointer, one byte says how many it points to."""
        return [pool(kind, i)[trial * SLOT_SIZE:trial * SLOT_SIZE + (kind.size if kind else 1)]
                for i, kind in enumerate(self.operand_types)]

    @cached_property
    def result_types(self) -> list[Type]:
        return [Type.parse(name) for name in self.results.split(", ") if name]


@dataclass(frozen=True)
class Architecture:
    """Each pattern is searched for in cases as they are printed: `name(u8x16, *i8, 3) [features]`."""

    # Clang's flags for the native forms, and the commands to try in turn until one has the instruction.
    flags: str
    processors: tuple[tuple[str, ...], ...]
    # What must be portable, and the patterns that are excused, each with its reason.
    required: str
    refused: dict[str, str]
    # Instructions that none of the processors has, or has right. Without a model, their portable forms
    # need only agree with each other. So too for the optional ones, where the first processor lacks them.
    absent: str
    optional: str
    # Where results may differ in more than the sign and payload of a NaN.
    tolerances: dict[str, Tolerance]
    # For absent instructions, what to expect in their place.
    models: dict[str, Model] = field(default_factory=dict)


def read_cases(program: str, architecture: str, depth: str, names: str,
               folder: Path) -> tuple[list[Case], str]:
    """The cases, and the declarations and tables that their functions need."""
    path = folder / f"{architecture}.ll"
    listing = output_of([program, architecture, depth, names, path], seconds=600).decode()
    module = path.read_text()
    functions = dict(FUNCTION.findall(module))

    def cases() -> Iterator[Case]:
        for line in listing.splitlines():
            number, name, features, operands, results = line.split("\t")
            yield Case(name, features, operands, results, functions.get(f"native{number}", ""),
                       functions.get(f"portable{number}", ""))
    return list(cases()), re.sub(r"\n+", "\n", FUNCTION.sub("", module))

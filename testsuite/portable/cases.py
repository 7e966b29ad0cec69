"""The cases of the portable test, and what it needs to know of an architecture."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import output_of
from operands import Type

FUNCTION = re.compile(r"^define void @(\w+)(\(.*\n(?:.*\n)*?}\n)", re.MULTILINE)

# From the operands, the instruction's results and the portable ones: whether those will do.
Tolerance = Callable[[list[bytes], bytes, bytes], bool]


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

    @property
    def operand_types(self) -> list[Type | None]:
        """Those that have values at run time. None is a pointer."""
        return [None if name.startswith(("*", "ptr")) else Type.parse(name)
                for name in self.operands.split(", ") if not re.fullmatch(r"-?\d*|constant", name)]

    @property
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
    # Instructions that none of the processors has, or has right. Their portable forms need only agree with
    # each other. So too for the optional ones, where the first processor lacks them.
    absent: str
    optional: str
    # Where results may differ in more than the sign and payload of a NaN.
    tolerances: dict[str, Tolerance]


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

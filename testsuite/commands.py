"""Running the billow command, which is beside $BILLOW_CC, and checking what a test finds."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from harness import Failure, compiler, describe, run

BILLOW = Path(compiler()).with_name("billow")


def billow(*words: str | Path, status: int = 0, cwd: Path | None = None) -> tuple[str, str]:
    result = run([BILLOW, *words], cwd=cwd)
    if result.returncode != status:
        raise Failure(f"expected exit status {status}\n{describe(result)}")
    return result.stdout.decode(errors="replace"), result.stderr.decode(errors="replace")


def report(command: str, *words: str | Path, status: int = 0, cwd: Path | None = None) -> Any:
    return json.loads(billow(command, "--json", *words, status=status, cwd=cwd)[0])


def same(found: object, expected: object) -> None:
    if found != expected:
        raise Failure(f"found    {found!r}\nexpected {expected!r}")


def has(text: str, pattern: str) -> None:
    if not re.search(pattern, text, re.S):
        raise Failure(f"expected {pattern} in:\n{text}")


def prints(words: str, status: int, pattern: str) -> None:
    has("".join(billow(*words.split(), status=status)), pattern)


def in_scratch(function: Callable[[Path], None]) -> None:
    with TemporaryDirectory() as scratch:
        function(Path(scratch))

"""What the test scripts share: the tools, the targets, running a command and the report."""

import json
import os
import platform
import shlex
import shutil
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

JOBS = 2
# For `make check`: where cases repeat from target to target, a fixed sample of the repeats is run.
IS_BRIEF = bool(os.environ.get("BILLOW_BRIEF"))

Command = Sequence[str | Path]
Result = subprocess.CompletedProcess[bytes]
Case = tuple[str, Callable[[], None]]

# billow-cc then runs LLVM's verifier on every module, before and after optimising.
os.environ["BILLOW_VERIFY"] = "1"


class Failure(AssertionError):
    """A test went wrong; the message says how."""


class TooSlow(Failure):
    """A command ran past its time limit."""


@dataclass(frozen=True)
class Target:
    name: str
    flags: tuple[str, ...]
    emulator: tuple[str, ...]
    link_flags: tuple[str, ...] = ("-static", "-fuse-ld=lld")
    libraries: tuple[str, ...] = ("-pthread", "-lm", "-latomic")


def compiler() -> str:
    """The compiler under test, as a path that survives a change of directory."""
    path = shutil.which(os.environ.get("BILLOW_CC", ""))
    if not path:
        sys.exit("BILLOW_CC must name the compiler to test")
    return os.path.abspath(path)


def read_records() -> list[dict[str, Any]]:
    """A row for each platform in the targets' records, as the build wrote them."""
    path = Path(os.environ.get("BILLOW_TARGETS") or Path(compiler()).with_name("generated-targets.json"))
    if not path.exists():
        sys.exit("BILLOW_TARGETS must name the generated-targets.json of a build")
    return list(json.loads(path.read_text()))


def runnable(record: dict[str, Any]) -> Target:
    name = record["test.name"]
    flags = ("--target=" + (record["test.triple"] or f"{name}-linux-gnu"), *record["test.flags"].split())
    emulator = tuple(record["test.emulator"].split())
    if name == platform.machine():
        return Target(name, flags, () if HOST_HAS_AVX2 else emulator, link_flags=("-fuse-ld=lld",))
    return Target(name, flags, emulator)


HOST_HAS_AVX2 = "avx2" in Path("/proc/cpuinfo").read_text().split()
RECORDS = read_records()
# This machine's comes first.
TARGETS = {record["test.name"]: runnable(record)
           for record in sorted(RECORDS, key=lambda record: str(record["test.name"]) != platform.machine())
           if record["test.emulator"]}

# It has no threads, signals or assembly, so it runs only the programs that ask for it.
# With its fast calls, Node 20 may crash after a program has written much.
WASM = Target("wasm32", ("--target=wasm32-wasi", "-Wno-deprecated", "-msimd128"),
              ("node", "--no-warnings", "--experimental-wasi-unstable-preview1", "--no-turbo-fast-api-calls",
               str(Path(__file__).resolve().parent / "run-wasm.js")),
              link_flags=("-Wl,-z,stack-size=8388608",), libraries=("-lc-printscan-long-double",))
WINDOWS = Target("windows", ("--target=x86_64-w64-mingw32",),
                 (str(Path(__file__).resolve().parent / "run-wine"),), link_flags=("-fuse-ld=lld",),
                 libraries=())
BIG_ENDIAN = {record["test.name"] for record in RECORDS if record["test.is_big_endian"]}
ALL_TARGETS = TARGETS | {WASM.name: WASM}
WITH_WINDOWS = ALL_TARGETS | {WINDOWS.name: WINDOWS}


def is_in_sample(name: str, one_in: int) -> bool:
    return not IS_BRIEF or zlib.crc32(name.encode()) % one_in == 0


def llvm_tool(name: str) -> str:
    return os.path.abspath(os.path.join(os.environ.get("LLVM_BINDIR", "/usr/lib/llvm-22/bin"), name))


def spell(command: Command) -> str:
    return shlex.join(map(str, command))


def describe(result: Result) -> str:
    output = (result.stdout + result.stderr).decode(errors="replace")
    return f"$ {spell(result.args)}\n{output[:6000]}[exit status {result.returncode}]"


def run(command: Command, stdin: bytes = b"", cwd: Path | None = None, seconds: float = 120) -> Result:
    """Runs a command to its end, whatever its exit status."""
    try:
        return subprocess.run(command, input=stdin, cwd=cwd, timeout=seconds, capture_output=True)
    except subprocess.TimeoutExpired:
        raise TooSlow(f"$ {spell(command)}\nstill running after {seconds} s") from None
    except OSError as error:
        raise Failure(f"$ {spell(command)}\n{error}") from None


def output_of(command: Command, stdin: bytes = b"", cwd: Path | None = None, seconds: float = 120) -> bytes:
    """Runs a command that must succeed, and returns its standard output."""
    result = run(command, stdin, cwd, seconds)
    if result.returncode != 0:
        raise Failure(describe(result))
    return result.stdout


def conclude(passed: int, failed: int) -> int:
    """Prints the closing line and returns the exit status. Testing nothing is a failure."""
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


def run_cases(cases: Iterable[Case]) -> int:
    """Runs the cases side by side, prints each failure, and returns the exit status."""
    passed = failed = 0
    pool = ThreadPoolExecutor(JOBS)
    try:
        for name, outcome in [(name, pool.submit(test)) for name, test in cases]:
            try:
                outcome.result()
                passed += 1
            except Failure as failure:
                print(f"FAIL: {name}\n{failure}\n", flush=True)
                failed += 1
    finally:
        pool.shutdown(cancel_futures=True)
    return conclude(passed, failed)

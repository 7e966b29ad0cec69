"""Compiles calls with billow and with Clang, and gives each a verdict."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from builds import Build
from calls import Call, flags_of, source_of
from harness import Result, compiler, llvm_tool, run

DEFINITION = re.compile(r"^define [^\n]*@(t\d+)\([^\n]*\n(.*?)^}\n", re.M | re.S)
# Where a compiler's complaint names a line of the calls, or one of their functions.
BLAMED_LINE = re.compile(r"^calls:(\d+):\d+: (?:fatal error|error|note): (.*)", re.M)
BLAMED_FUNCTION = re.compile(r"(?:function|body|declaration):? '?@?(t\d+)\b")
UNDECLARED_CALL = re.compile(r"call i32 \([^@]*\.\.\.\) @(\w+)")
HINT = re.compile(r" noundef|, !(?:noundef|alias\.scope|noalias) !\{.*?\}")
SECONDS = 600

Step = Callable[[Sequence[Call]], Result]


@dataclass(frozen=True)
class Verdict:
    kind: str
    detail: str = ""
    is_called: bool = True  # billow lowered it


@dataclass(frozen=True)
class Fault:
    message: str
    is_crash: bool


def summarise(errors: str) -> str:
    return str((re.findall(r".*(?:error|ERROR):.*", errors) or ["a crash, or an endless loop"])[-1][:300])


def attempt(calls: Sequence[Call], step: Step, faults: dict[Call, Fault]) -> Iterator[str]:
    """The outputs of `step` for all the calls that it takes. The others are added to `faults`."""
    pending = [calls]
    while pending:
        batch = pending.pop()
        if not batch:
            continue
        result = step(batch)
        if result.returncode == 0:
            yield result.stdout.decode()
            continue
        errors = result.stderr.decode(errors="replace")
        is_crash = result.returncode != 1 or "Stack dump" in errors
        blamed = {batch[int(line) - 1]: Fault(message, False)
                  for line, message in reversed(BLAMED_LINE.findall(errors)) if int(line) <= len(batch)}
        if blamed:
            faults |= blamed
            pending.append([call for call in batch if call not in blamed])
            continue
        named = BLAMED_FUNCTION.findall(errors)
        culprit = next((i for i, call in enumerate(batch) if call.function in named or len(batch) == 1), None)
        # A back end that has gone on after a failure may crash in an innocent function.
        if culprit is not None and len(batch) > 1 and "LLVM ERROR" not in errors and "Stack dump" in errors:
            culprit = culprit if step([batch[culprit]]).returncode else None
        if culprit is None:
            pending += [batch[:len(batch) // 2], batch[len(batch) // 2:]]
        else:
            faults[batch[culprit]] = Fault(summarise(errors), is_crash)
            # Those that have not been tried go first, so that the next failure wastes little.
            pending.append([*batch[culprit + 1:], *batch[:culprit]])


class Module:
    """LLVM IR as text, split into the calls' functions and the rest."""

    def __init__(self, text: str) -> None:
        self.functions = {match[1]: match for match in DEFINITION.finditer(text)}
        self.rest = re.sub(r"^;.*\n", "", DEFINITION.sub("", text), flags=re.M)
        # NVPTX's back end has one processor for the whole module, and ignores those of the functions.
        self.processor = [f"-m{option}={value}" for option, key in (("cpu", "cpu"), ("attr", "features"))
                          for value in re.findall(rf'"target-{key}"="(.*?)"', self.rest)[:1]
                          if 'triple = "nvptx' in self.rest]
        self.constants = dict(re.findall(r"^(!\d+|@\S+) = (?:distinct )?(.*)", self.rest, re.M))

    def compile(self, calls: Sequence[Call]) -> Result:
        """Some calls send the back end into a loop. Stopped for its CPU time, it names the function."""
        limit = 2 + len(calls) // 40
        text = self.rest + "".join(self.functions[call.function][0] for call in calls)
        # A jump table would come after the end of its function, and seem to belong to the next.
        return run(["prlimit", f"--cpu={limit}:{limit + 5}", "--core=0", llvm_tool("llc"), "-O2",
                    "--asm-verbose=false", "--min-jump-table-entries=999", *self.processor],
                   text.encode(), seconds=SECONDS)

    def normalise(self, calls: Sequence[Call]) -> Result:
        text = self.rest + "".join(self.functions[call.function][0] for call in calls)
        return run([llvm_tool("opt"), "-S", "-passes=normalize"], text.encode(), seconds=SECONDS)

    def instructions(self, call: Call) -> str:
        """Without what differs between equal modules: the names and numbers of things."""
        names: dict[str, str] = {}
        function = self.functions[call.function]
        text = ",".join(re.findall(r"%[\w.]+", function[0].partition("\n")[0])) + "\n" + function[2]
        text = re.sub(r" #\d+| *;.*|^entry:\n", "", text, flags=re.M)
        text = re.sub(r"!\d+|@[\w.]+", lambda name: self.constants.get(name[0], name[0]), text)
        return re.sub(r'%("[^"]*"|[\w.]+)|^([\w.]+)(?=:)', flags=re.M, string=text,
                      repl=lambda name: names.setdefault(name[1] or name[2], f"%{len(names)}"))


def split_assembly(text: str) -> Iterator[tuple[str, str]]:
    """Each function's name, and its instructions and constants."""
    for part in re.split(r"^\.Lfunc_end\d+:|^}$|^\tend_function$", text, flags=re.M):
        if name := re.search(r"^(?:\.visible \.func )?(t\d+)[:(]", part, re.M):
            kept = re.findall(r"^(?:\s+(?:[a-z@]|\.(?:byte|short|hword|word|long|quad|xword|zero|inst\S*)\s)"
                              r"|\.LBB|\$L__BB).*", part, re.M)
            yield name[1], re.sub(r"([.$]L[A-Za-z_]*)\d+", r"\1", "\n".join(kept))


def compiling(program: Sequence[str], build: Build, level: str = "-O1") -> Step:
    command = [*program, *flags_of(build), level, "-S", "-emit-llvm", "-xc", "-", "-o", "-"]
    return lambda calls: run(command, source_of(build, calls).encode(), seconds=SECONDS)


class Compilation:
    """What one compiler makes of a batch of calls."""

    def __init__(self, make_ir: Step, calls: Sequence[Call]) -> None:
        self.faults: dict[Call, Fault] = {}
        self.modules = [Module(text) for text in attempt(calls, make_ir, self.faults)]
        self.ir = {call: module.instructions(call)
                   for module in self.modules for call in calls if call.function in module.functions}
        self.faults |= {call: Fault("its function is not in the output", True)
                        for call in calls if call not in self.ir and call not in self.faults}
        self.faults |= {call: Fault("it has no such builtin, and calls a function of that name", False)
                        for call, ir in self.ir.items() if call.entry.name in UNDECLARED_CALL.findall(ir)}
        self.ir = {call: ir for call, ir in self.ir.items() if call not in self.faults}
        self.code: dict[str, str] = {}

    def make_machine_code(self, calls: Sequence[Call], as_one: bool = False) -> None:
        """With `as_one`, a failure counts for all the calls, which saves the search for its causes."""
        for module in self.modules:
            present = [call for call in calls if call.function in module.functions and call in self.ir]
            if as_one and present and (result := module.compile(present)).returncode != 0:
                self.faults |= dict.fromkeys(present, Fault(summarise(result.stderr.decode()), True))
                continue
            for text in attempt(present, module.compile, self.faults):
                self.code.update(split_assembly(text))

    def make_normal_form(self, calls: Sequence[Call]) -> None:
        """Stands in for machine code: the IR with its independent instructions in a fixed order."""
        for module in self.modules:
            present = [call for call in calls if call.function in module.functions and call in self.ir]
            for normal in map(Module, attempt(present, module.normalise, self.faults)):
                self.code |= {call.function: HINT.sub("", normal.instructions(call))
                              for call in present if call.function in normal.functions}


def judge(call: Call, ours: Compilation, theirs: Compilation) -> Verdict:
    our_fault, their_fault = ours.faults.get(call), theirs.faults.get(call)
    if our_fault and call in ours.ir:
        kind = "unselectable" if their_fault or ours.ir[call] == theirs.ir[call] else "broken"
        return Verdict(kind, f"the back end fails on billow's IR: {our_fault.message}")
    if our_fault and (our_fault.is_crash or not their_fault):
        return Verdict("broken", f"billow fails: {our_fault.message}", False)
    if their_fault:
        return Verdict("refused", f"Clang fails: {their_fault.message}", not our_fault)
    if ours.ir[call] == theirs.ir[call] or ours.code[call.function] == theirs.code[call.function]:
        return Verdict("same")
    return Verdict("differs", f"Clang: {theirs.ir[call]}billow: {ours.ir[call]}")


def compare(build: Build, calls: Sequence[Call]) -> list[Verdict]:
    ours = Compilation(compiling([compiler()], build), calls)
    theirs = Compilation(compiling([llvm_tool("clang"), "-fno-crash-diagnostics"], build), calls)
    # Equal IR would give Clang the same machine code, or the same failure.
    is_equal = {call: ours.ir.get(call) == theirs.ir.get(call) for call in calls}
    unequal = [call for call in calls if not is_equal[call]]
    if not build.makes_code:
        ours.make_normal_form(unequal)
        theirs.make_normal_form(unequal)
        return [judge(call, ours, theirs) for call in calls]
    theirs.make_machine_code(unequal)
    by_excuse = defaultdict(list)
    for call in calls:
        by_excuse[call.excuse if is_equal[call] else ""].append(call)
    for excuse, group in by_excuse.items():
        ours.make_machine_code(group, as_one=bool(excuse))
    return [judge(call, ours, theirs) for call in calls]

"""Random chains of integer intrinsics, in which the folds meet more than their own idioms."""

import re
from random import Random

from probes import Intrinsic

COMMON = re.compile(
    r"v(q?r?shru?n?_n|r?shrq?_n|shlq?_n|q?addq?|subq?|h(add|sub)q?|mulq?|mull(_n)?|mlal|abdq?|abdl|bicq?"
    r"|andq?|eorq?|mvnq?|bslq?|c(eq|gt)q?|clzq?|q?movn|movl|padd[lq]*|addl?vq?|q?tb[lx]1q?|qr?dmulhq?"
    r"|r?shlq?|dupq?_n|combine|get_(low|high)|getq?_lane|zip1q|extq)_[su]\d+$"
    r"|_mm(256)?_(maskz?_)?((add|sub|mul|mullo|madd|abs|sign|min|avg|sad|lzcnt|cmp(eq|gt)|unpack(lo|hi)"
    r"|s[lr]l[iv]|srai|pack[su]*|mov|movemask|shuffle|set1|compress|permutexvar)_ep[iu]\d+(_mask)?"
    r"|(and|andnot|xor|test[zc])_si\d+)$")
SIZES = {r"__m256i": 32, r"__m128i|\w+(8x16|16x8|32x4|64x2)_t": 16, r"\w+(8x8|16x4|32x2|64x1)_t": 8,
         r"__mmask\d+|u?int\d+_t|char|short|int|long long": 0}
CONSTANTS = ("0", "-1", "1", "0x0101010101010101", "0x0001000100010001", "0x8000800080008000", "0xffffffff",
             "0x8040201008040201", "0x0004000400040004")
PREAMBLE = """
#define LOAD(T, from) ({ T loaded; __builtin_memcpy(&loaded, from, sizeof loaded); loaded; })
#define REPEAT(T, x) LOAD(T, ((const unsigned long long[]){x, x, x, x}))
"""


def size_of(kind: str) -> int | None:
    """In bytes, and 0 for any scalar."""
    return next((size for pattern, size in SIZES.items() if re.fullmatch(pattern, kind)), None)


def chain(random: Random, usable: list[Intrinsic], name: str) -> str:
    made: list[tuple[int | None, str]] = []

    def operand(kind: str, takes_last: bool) -> str:
        fitting = [value for size, value in made if size == size_of(kind)]
        if fitting and (takes_last or random.random() < 0.4):
            value = fitting[-1] if takes_last else random.choice(fitting)
            return f"LOAD({kind}, &{value})" if size_of(kind) else value
        if random.random() < 0.3:
            return f"REPEAT({kind}, {random.choice(CONSTANTS)})"
        return f"LOAD({kind}, {random.choice('ab')} + {random.choice((0, 32))})"

    steps = []
    for step in range(random.randint(2, 5)):
        link = random.choice([each for each in usable
                              if not made or made[-1][0] in map(size_of, each.types.values())] or usable)
        linked = next((each for each, kind in link.types.items()
                       if made and size_of(kind) == made[-1][0]), "")
        call = re.sub(r"\bp\d+\b", lambda each: operand(link.types[each[0]], each[0] == linked), link.call)
        steps.append(f"{link.result} v{step} = {call};")
        made.append((size_of(link.result), f"v{step}"))
    last = made[-1][1]
    return (f"static int {name}(unsigned char *a, unsigned char *b) {{ {' '.join(steps)} "
            f"__builtin_memcpy(a, &{last}, sizeof {last}); return 0; }}")


def chains(listed: dict[str, Intrinsic], seed: int, count: int) -> tuple[str, list[Intrinsic]]:
    """Their definitions, and a call of each."""
    usable = [each for name, each in listed.items()
              if COMMON.match(name) and None not in map(size_of, [each.result, *each.types.values()])]
    random = Random(seed)
    names = [f"chain_{seed}_{i}" for i in range(count)]
    return (PREAMBLE + "\n".join(chain(random, usable, name) for name in names),
            [Intrinsic(name, "int", {"a": "unsigned char *", "b": "unsigned char *"}, f"{name}(a, b)")
             for name in names])

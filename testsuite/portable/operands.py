"""Types, and the seeded inputs that the portable test gives to operands of each."""

import math
import re
import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random

from harness import Failure

TRIALS = 384
SLOT_SIZE = 64
FLOAT_FORMATS = {16: "e", 32: "f", 64: "d"}

# Powers of two at which a conversion, a rounding or an estimate changes its behaviour.
EXPONENTS = (-1074, -1024, -1022, -149, -128, -127, -126, -25, -24, -14, -1, 0, 1, 7, 8, 15, 16, 22, 23, 24,
             30, 31, 32, 51, 52, 53, 62, 63, 64, 125, 126, 127, 1022, 1023)


@dataclass(frozen=True)
class Type:
    is_float: bool
    bits: int
    lanes: int
    is_bfloat: bool = False

    @staticmethod
    @cache
    def parse(name: str) -> "Type":
        """From a name such as `u8x16`. A vector of predicates counts as an integer."""
        if predicates := re.fullmatch(r"[iu]1x(\d+)", name):
            return Type(False, max(8, int(predicates[1])), 1)
        match = re.fullmatch(r"([iufp]|bf)(8|16|32|64|128)(?:x(\d+))?", name)
        if not match:
            raise Failure(f"the test has no values of the type {name}")
        return Type("f" in match[1], int(match[2]), int(match[3] or 1), match[1] == "bf")

    @property
    def size(self) -> int:
        return self.bits * self.lanes // 8

    def split(self, data: bytes) -> list[bytes]:
        return [data[start:start + self.bits // 8] for start in range(0, self.size, self.bits // 8)]

    def bits_of(self, number: float) -> int:
        """A bfloat is truncated."""
        return float_bits(number, 32) >> 16 if self.is_bfloat else float_bits(number, self.bits)

    @cached_property
    def infinity(self) -> int:
        return self.bits_of(math.inf)

    def is_nan(self, lane: bytes) -> bool:
        return self.is_float and int.from_bytes(lane, "little") % (1 << self.bits - 1) > self.infinity

    def is_quiet(self, nan: bytes) -> bool:
        return bool(int.from_bytes(nan, "little") & (self.infinity & -self.infinity) >> 1)

    def floats(self, data: bytes) -> tuple[float, ...]:
        if self.is_bfloat:
            return Type(True, 32, self.lanes).floats(b"".join(b"\0\0" + lane for lane in self.split(data)))
        return struct.unpack_from(f"<{self.lanes}{FLOAT_FORMATS[self.bits]}", data)

    def integers(self, data: bytes, signed: bool = False) -> list[int]:
        return [int.from_bytes(lane, "little", signed=signed) for lane in self.split(data)]

    def pack(self, lanes: Iterable[int]) -> bytes:
        return b"".join((lane % (1 << self.bits)).to_bytes(self.bits // 8, "little") for lane in lanes)

    def pack_floats(self, lanes: Iterable[float]) -> bytes:
        """Each is rounded to the nearest."""
        return self.pack(float_bits(lane, self.bits) for lane in lanes)

    def show(self, data: bytes) -> str:
        return " ".join(lane[::-1].hex() for lane in self.split(data))


def float_bits(value: float, bits: int) -> int:
    try:
        return int.from_bytes(struct.pack("<" + FLOAT_FORMATS[bits], value), "little")
    except OverflowError:
        return float_bits(math.copysign(math.inf, value), bits)


def edge_float(random: Random, bits: int) -> int:
    """A special value or a power of two, or a neighbour: NaNs of both kinds are among those."""
    value = random.choice((0.0, 0.0, math.inf, math.nan, 65504.0, 65520.0, 2147483647.5, 2147483648.5,
                           *(2.0 ** exponent for exponent in random.sample(EXPONENTS, 8))))
    return max(0, float_bits(value, bits) + random.choice((0, 0, 1, -1))) | random.getrandbits(1) << bits - 1


def edge_integer(random: Random, bits: int) -> int:
    power: int = 1 << random.choice((0, bits - 1, bits - 1, bits - 2, bits // 2, bits // 2 - 1,
                                     random.randrange(bits)))
    return random.choice((power, -power)) + random.choice((0, 0, 1, -1))


Theme = Callable[[Random, int], int]

FLOAT_THEMES: tuple[Theme, ...] = (
    edge_float,
    edge_float,
    lambda random, bits: random.getrandbits(bits),
    lambda random, bits: float_bits(random.randint(-20, 20) / 2, bits),
    lambda random, bits: float_bits(random.uniform(-4, 4), bits),
    lambda random, bits: float_bits(random.uniform(-1, 1) * 2 ** random.randint(-30, 66), bits),
)

INTEGER_THEMES: tuple[Theme, ...] = (
    edge_integer,
    lambda random, bits: random.getrandbits(bits),
    lambda random, bits: random.choice((1 << bits - 1, (1 << bits - 1) - 1, -1, 0)),
    # Indices, lengths and counts, which may come in pairs of bytes.
    lambda random, bits: random.randint(-16, 16),
    lambda random, bits: random.randint(-70, 70),
    lambda random, bits: random.randint(0, 66) | random.randint(0, 66) << 8,
    # Text, with few letters and a rare end.
    lambda random, bits: random.choice((1, 1, 2, -1, 1 << bits - 1)) if random.randrange(24) else 0,
)


def value(kind: Type, position: int, trial: int) -> bytes:
    """The operands of a trial may share their theme, and most of their lanes too."""
    if kind.is_bfloat:
        floats = Type(True, 32, kind.lanes)
        return kind.pack(x >> 16 | x & 1 for x in floats.integers(value(floats, position, trial)))
    shared, own = Random(trial), Random(f"{trial} {position}")
    # Builtins often declare other lanes than those that they work on.
    other_bits = min(shared.choice((8, 16, 32, 64)), 8 * kind.size)
    bits = other_bits if not kind.is_float and shared.randrange(5) < 2 else kind.bits
    themes = FLOAT_THEMES if kind.is_float else INTEGER_THEMES
    source = shared if trial % 2 else own
    theme = source.choice(themes)
    source = shared if trial % 4 == 1 else own
    lanes = [theme(source, bits) for _ in range(8 * kind.size // bits)]
    if trial % 8 in (0, 1):
        lanes[own.randrange(len(lanes))] = own.choice(themes)(own, bits)
    if trial % 8 == 2 and position > 0:
        lanes[1:] = [0] * (len(lanes) - 1)
    return b"".join((lane % (1 << bits)).to_bytes(bits // 8, "little") for lane in lanes)


def float_constants(kind: Type) -> list[bytes]:
    """Those that an optimiser or a back end may treat specially, each in every lane, and then all mixed."""
    lanes = [*map(kind.bits_of, (0.0, -0.0, 1.0, -2.5, math.inf, -math.inf, math.nan)), kind.infinity + 1, 1]
    return [*(kind.pack([lane] * kind.lanes) for lane in lanes),
            kind.pack(lanes[(7 + 4 * i) % len(lanes)] for i in range(kind.lanes))]


def room(position: int, trial: int) -> bytes:
    """The bytes between a pointer and memory that faults. Usually they are enough for anything."""
    random = Random(f"room {trial} {position}")
    return bytes([random.choice((1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)) if trial % 3 == 0 else 128])


@cache
def pool(kind: Type | None, position: int) -> bytes:
    """A slot for each trial. No type means a pointer."""
    return b"".join((value(kind, position, trial) if kind else room(position, trial)).ljust(SLOT_SIZE, b"\0")
                    for trial in range(TRIALS))

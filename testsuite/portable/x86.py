"""What the portable test needs to know of x86."""

import math
import struct
from functools import cache

from cases import Architecture, Model
from operands import Type

EXTENSIONS = (r"mmx|s?sse[\d.a]*|crc32|aes|pclmul|sha|avx2?|fma\|fma4|f16c|bmi2?|vaes|vpclmulqdq|.*gfni"
              r"|avxvnni\|.*")
LEAST_NORMAL = 2.0 ** -126


def are_estimates(_: list[bytes], expected: bytes, got: bytes) -> bool:
    """The instructions are within 1.5 * 2^-12 of the truth, and flush what seems denormal to them."""
    def is_near(x: float, y: float) -> bool:
        least, most = sorted((abs(x), abs(y)))
        return math.copysign(1, x) == math.copysign(1, y) and (
            math.isclose(least, most, rel_tol=1.5 * 2.0 ** -12)
            or least == 0 and math.isclose(most, LEAST_NORMAL, rel_tol=1.5 * 2.0 ** -12))

    lanes = Type(True, 32, len(got) // 4)
    return all(is_near(x, y) or math.isnan(x) and math.isnan(y)
               for x, y in zip(lanes.floats(expected), lanes.floats(got)))


def is_first_an_estimate(operands: list[bytes], expected: bytes, got: bytes) -> bool:
    return are_estimates(operands, expected[:4], got[:4]) and expected[4:] == got[4:]


# ---- GFNI and VNNI, which few processors and no emulator here have ----

@cache
def field_product(a: int, b: int) -> int:
    product = 0
    for bit in range(8):
        product ^= (b >> bit & 1) * a << bit
    for bit in range(14, 7, -1):
        product ^= (product >> bit & 1) * 0x11b << bit - 8
    return product


@cache
def field_inverse(a: int) -> int:
    return next((b for b in range(256) if field_product(a, b) == 1), 0)


@cache
def transformed(data: bytes, matrices: bytes, inverts: bool) -> bytes:
    return bytes(sum((matrices[lane // 8 * 8 + 7 - bit] & x).bit_count() % 2 << bit for bit in range(8))
                 for lane, x in enumerate(map(field_inverse, data) if inverts else data))


def affine(inverts: bool) -> Model:
    return lambda operands, immediates: bytes(x ^ immediates[0]
                                              for x in transformed(operands[0], operands[1], inverts))


def dot_products(left: str, right: str, saturates: bool) -> Model:
    """The factors of one lane are given as formats of `struct`."""
    def model(operands: list[bytes], _: list[int]) -> bytes:
        lanes = zip(*(struct.iter_unpack(f"<{form}", data)
                      for form, data in zip(("i", left, right), operands)))
        sums = (start + sum(x * y for x, y in zip(a, b)) for (start,), a, b in lanes)
        return b"".join(struct.pack("<I", (max(-2 ** 31, min(x, 2 ** 31 - 1)) if saturates else x) % 2 ** 32)
                        for x in sums)
    return model


ARCHITECTURE = Architecture(
    flags="-march=x86-64-v3 -maes -mpclmul -msha -msse4a -madx -mvaes -mvpclmulqdq -mprfchw",
    processors=((), ("qemu-x86_64", "-cpu", "max")),
    required=rf"\[({EXTENSIONS})\]|_(addcarryx|subborrow|[lt]zcnt)_|^_mm_(.fence|pause|prefetch)",
    refused={
        r"(ld|st)mxcsr": "only the default floating-point mode is portable",
        r"_(clflush|monitor|mwait)\(": "system instructions",
    },
    absent=r"\[(avx512|avx10|xop)|gf2p8|vpdp",
    # qemu 7.2 lacks these, but for VAES, whose upper half it gets wrong.
    optional=r"\[(sha|vaes|vpclmulqdq)\]",
    tolerances={
        r"(rcp|rsqrt)\.?ps": are_estimates,
        r"(rcp|rsqrt)\.?ss": is_first_an_estimate,
        # AMD leaves the upper lane undefined.
        r"(extr|insert)qi?\(": lambda _, expected, got: expected[:8] == got[:8],
    },
    models={
        r"gf2p8mulb": lambda operands, _: bytes(map(field_product, *operands)),
        r"gf2p8affineqb": affine(inverts=False),
        r"gf2p8affineinvqb": affine(inverts=True),
        r"vpdpbusd[\d.]": dot_products("4B", "4b", saturates=False),
        r"vpdpbusds": dot_products("4B", "4b", saturates=True),
        r"vpdpwssd[\d.]": dot_products("2h", "2h", saturates=False),
        r"vpdpwssds": dot_products("2h", "2h", saturates=True),
    },
)

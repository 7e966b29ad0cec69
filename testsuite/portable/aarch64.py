"""What the portable test needs to know of AArch64."""

from cases import Architecture

ARCHITECTURE = Architecture(
    flags="-march=armv8.6-a+crypto+sha3+sm4+fp16+fp16fml+rcpc3",
    processors=(("qemu-aarch64", "-cpu", "max"),),
    required=r"\[neon(,(aes|sha2|sha3|dotprod|i8mm|v8\.[135]a))?\]",
    refused={},
    absent=r"rcpc3",
    optional=r"(?!)",
    tolerances={},
)

"""How the table test compiles calls for LoongArch."""

from builds import MICROSOFT, Build, Rewrite

LOONGARCH = "--target=loongarch64-unknown-elf -mlasx -mfrecipe"

BUILDS = {"loongarch64": [Build(f"{LOONGARCH} -fms-extensions", MICROSOFT), Build(LOONGARCH, most_edges=20)]}
REWRITES: list[Rewrite] = []

HEADERS = ("larchintrin.h", "lsxintrin.h", "lasxintrin.h")
VENDOR_BUILDS = {"loongarch64": [Build(LOONGARCH, r".*intrin\.h", HEADERS)]}
VENDOR_DIFFERENCES = {r"^differs loongarch64 __rdtime[hl]_w": "Clang stores the two words as one"}

"""How the table test compiles calls for RISC-V."""

from builds import MICROSOFT, Build, Rewrite

EXTENSIONS = "gc_zbb_zbc_zk_zks_zihintpause_zihintntl_xandesperf_xandesbfhcvt_xmipsexectl"
HEADERS = ("riscv_bitmanip.h", "riscv_crypto.h")


def builds(bits: int, more: str) -> list[Build]:
    target = f"--target=riscv{bits}-linux-gnu"
    return [Build(f"{target} -ffreestanding -fbuiltin -fms-extensions", MICROSOFT),
            Build(f"{target} -march=rv{bits}gv_zihintntl", "__builtin_riscv_ntl"),
            Build(f"{target} -march=rv{bits}{EXTENSIONS}{more}", "__builtin_riscv_"),
            Build(target, most_edges=20)]


BUILDS = {"riscv64": builds(64, ""), "riscv32": builds(32, "_xcvalu")}
REWRITES = [Rewrite("__builtin_riscv_ntl", r"\b(i|u|f|bf)(\d+)x\d+n\b", "__rvv_int32m1_t")]

VENDOR_BUILDS = {
    f"riscv{bits}": [Build(f"--target=riscv{bits}-none-elf -march=rv{bits}{EXTENSIONS}", "__riscv_", HEADERS)]
    for bits in (64, 32)}

"""How the table test compiles calls for RISC-V."""

from builds import MICROSOFT, Build, Rewrite

EXTENSIONS = "gc_zbb_zbc_zk_zks_zihintpause_zihintntl_xandesperf_xandesbfhcvt_xmipsexectl"
HEADERS = ("riscv_bitmanip.h", "riscv_crypto.h")

BUILDS = {f"riscv{bits}": [Build(f"--target=riscv{bits}-linux-gnu -ffreestanding -fbuiltin -fms-extensions", MICROSOFT),
                           Build(f"--target=riscv{bits}-linux-gnu -march=rv{bits}gv_zihintntl", "__builtin_riscv_ntl"),
                           Build(f"--target=riscv{bits}-linux-gnu -march=rv{bits}{EXTENSIONS}{more}", "__builtin_riscv_"),
                           Build(f"--target=riscv{bits}-linux-gnu", most_edges=20)]
          for bits, more in ((64, ""), (32, "_xcvalu"))}
REWRITES = [Rewrite("__builtin_riscv_ntl", r"\b(i|u|f|bf)(\d+)x\d+n\b", "__rvv_int32m1_t")]

VENDOR_BUILDS = {f"riscv{bits}": [Build(f"--target=riscv{bits}-unknown-elf -march=rv{bits}{EXTENSIONS}", "__riscv_", HEADERS)]
                 for bits in (64, 32)}

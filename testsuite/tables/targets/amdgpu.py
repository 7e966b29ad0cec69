"""How the table test compiles calls for AMD's GPUs."""

from builds import MICROSOFT, Build, Rewrite

GPUS = ("gfx90a", "gfx950", "gfx942", "gfx1030", "gfx1100", "gfx1100 -mwavefrontsize64", "gfx1201",
        "gfx1201 -mwavefrontsize64", "gfx1250", "gfx908", "gfx803", "gfx600")

BUILDS = {
    "amdgcn": [Build("--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx90a -fms-extensions", MICROSOFT),
               *(Build(f"--target=amdgcn-amd-amdhsa -nogpulib -mcpu={gpu}") for gpu in GPUS)],
    "r600": [Build("--target=r600-unknown-unknown -mcpu=cypress -fms-extensions", MICROSOFT),
             Build("--target=r600-unknown-unknown -mcpu=cypress")],
}

REWRITES: list[Rewrite] = []

"""How the table test compiles calls for AMD's GPUs."""

from builds import MICROSOFT, Build, Rewrite

AMDGCN = "--target=amdgcn-amd-amdhsa -nogpulib"
R600 = "--target=r600-unknown-unknown -mcpu=cypress"
GPUS = ("gfx90a", "gfx950", "gfx942", "gfx1030", "gfx1100", "gfx1100 -mwavefrontsize64", "gfx1201",
        "gfx1201 -mwavefrontsize64", "gfx1250", "gfx700")


def gpu_build(gpu: str, names: str = "__builtin_(amdgcn|r600)_", adds_features: bool = False,
              most_edges: int = 2) -> Build:
    """The back end is slow, and these builtins hand their immediates to it as they are."""
    return Build(f"{AMDGCN} -mcpu={gpu}", names, adds_features=adds_features, most_edges=most_edges)


BUILDS = {
    "amdgcn": [Build(f"{AMDGCN} -mcpu=gfx90a -fms-extensions", MICROSOFT),
               # These do compute with theirs.
               Build(f"{AMDGCN} -mcpu=gfx90a", "__builtin_amdgcn_(fence|atomic_|ds_f|mov_dpp$|update_dpp)",
                     most_edges=8),
               # Clang keeps these features out of the IR, and gives extended-image-insts to no processor.
               gpu_build("gfx1201", "__builtin_amdgcn_image_[lsg]", adds_features=True, most_edges=1),
               gpu_build("gfx1030", "__builtin_amdgcn_ds_gws", adds_features=True),
               gpu_build("gfx950", r"__builtin_amdgcn_(\w+_load|load_to)_lds$", adds_features=True),
               *map(gpu_build, GPUS),
               Build(f"{AMDGCN} -mcpu=gfx90a")],
    # LLVM's back end takes only kernels, and few of the generic builtins' types.
    "r600": [Build(f"{R600} -fms-extensions", MICROSOFT, makes_code=False, most_edges=2),
             Build(R600, makes_code=False, most_edges=2)],
}

REWRITES = [
    # The tables know these types only as pointers.
    Rewrite("__builtin_amdgcn_", r"\bptr8\b", "__amdgpu_buffer_rsrc_t"),
    Rewrite("__builtin_amdgcn_image_", r"\bptr0\b", "__amdgpu_texture_t"),
    # To Clang, an address space of 0 is not the same as none.
    Rewrite("__builtin_amdgcn_(is_|flat_)", r" \*a0,", " __attribute__((address_space(0))) *a0,"),
    # Clang declares an int, but gives the type of the operand.
    Rewrite("__builtin_amdgcn_(mov|update)_dpp", "__auto_type", "__typeof__(*a0)"),
    # The value must be the same in every lane.
    Rewrite("__builtin_amdgcn_s_setreg", r"\*a1\)", "__builtin_amdgcn_readfirstlane(*a1))"),
    # A flag is a _Bool, which is a byte in memory.
    Rewrite("__builtin_amdgcn_div_scale", r"u8 \*a3", "_Bool *a3"),
]

VENDOR_BUILDS = {"amdgcn": [Build("--target=amdgcn-amd-amdhsa -nogpulib -nostdlibinc -mcpu=gfx90a", "__gpu_",
                                  ("gpuintrin.h",))]}

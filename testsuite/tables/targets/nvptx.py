"""How the table test compiles calls for NVIDIA's GPUs."""

from builds import MICROSOFT, Build, Rewrite

# The version of PTX would otherwise follow the CUDA that is installed, if any.
NVPTX = "--target=nvptx64-nvidia-cuda --cuda-feature="

BUILDS = {
    "nvptx64": [Build(f"{NVPTX}+ptx88 -march=sm_90a -fms-extensions",
                      "(?!__nvvm_|__[bdhi]?mma_)" + MICROSOFT),
                Build(f"{NVPTX}+ptx88 -march=sm_90a"),
                Build(f"{NVPTX}+ptx88 -march=sm_100a"),
                # For what later versions have dropped.
                Build(f"{NVPTX}+ptx63 -march=sm_70")],
}

REWRITES: list[Rewrite] = []

VENDOR_BUILDS = {"nvptx64": [Build("--target=nvptx64-nvidia-cuda -march=sm_80 --cuda-feature=+ptx88"
                                   " -nostdlibinc", "__gpu_", ("gpuintrin.h",))]}

"""How the table test compiles calls for NVIDIA's GPUs."""

from builds import Build, Rewrite

# The version of PTX would otherwise follow the CUDA that is installed, if any.
NVPTX = "--target=nvptx64-nvidia-cuda --cuda-feature=+ptx88 -march="

BUILDS = {
    "nvptx64": [Build(f"{NVPTX}sm_62", r"__nvvm_(shfl|vote)_(?!.*sync)"),
                Build(f"{NVPTX}sm_90a"),
                Build(f"{NVPTX}sm_100a")],
}

REWRITES: list[Rewrite] = []

"""How the table test compiles calls for NVIDIA's GPUs."""

from builds import Build, Rewrite

BUILDS = {
    "nvptx64": [Build("--target=nvptx64-nvidia-cuda -march=sm_90a")],
}

REWRITES: list[Rewrite] = []

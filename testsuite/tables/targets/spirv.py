"""How the table test compiles calls for SPIR-V."""

from builds import Build, Rewrite

BUILDS = {
    "spirv64": [Build("--target=spirv64")],
}

REWRITES: list[Rewrite] = []

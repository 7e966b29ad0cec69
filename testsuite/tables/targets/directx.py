"""How the table test compiles calls for DirectX."""

from builds import Build, Rewrite

BUILDS = {
    "dxil": [Build("--target=dxil-unknown-shadermodel6.3-library")],
}

REWRITES: list[Rewrite] = []

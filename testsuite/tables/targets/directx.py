"""How the table test compiles calls for DirectX."""

from builds import MICROSOFT, Build, Rewrite

DXIL = "--target=dxil-unknown-shadermodel6.4-library"

BUILDS = {
    "dxil": [Build(f"{DXIL} -fms-extensions", MICROSOFT, has_back_end=False), Build(DXIL, has_back_end=False)],
}

REWRITES = [Rewrite("__builtin_dx_", "f16x2", "ext_f16x2")]

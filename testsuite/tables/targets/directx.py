"""How the table test compiles calls for DirectX, which this LLVM has no back end for."""

from builds import MICROSOFT, Build, Rewrite

DXIL = "--target=dxil-unknown-shadermodel6.4-library"

BUILDS = {
    "dxil": [Build(f"{DXIL} -fms-extensions", MICROSOFT, makes_code=False),
             Build(DXIL, makes_code=False, most_edges=4)],
}

REWRITES = [Rewrite("__builtin_dx_", "f16x2", "ext_f16x2")]

"""How the table test compiles calls for WebAssembly."""

from builds import Build, Rewrite

BUILDS = {
    "wasm32": [Build("--target=wasm32-unknown-unknown")],
}

REWRITES: list[Rewrite] = []

"""How the table test compiles calls for SPIR-V."""

from builds import MICROSOFT, Build, Rewrite

TRIPLES = {"spirv64": "spirv64", "spirv32": "spirv32", "spirv": "spirv-unknown-vulkan1.3-compute"}

BUILDS = {name: [Build(f"--target={triple} -fms-extensions", MICROSOFT), Build(f"--target={triple}")]
          for name, triple in TRIPLES.items()}

REWRITES: list[Rewrite] = []

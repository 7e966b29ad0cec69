"""How the table test compiles calls for SystemZ."""

from builds import MICROSOFT, Build, Rewrite

Z17 = "--target=s390x-linux-gnu -march=z17"

BUILDS = {"s390x": [Build(f"{Z17} -fms-extensions", MICROSOFT), Build(Z17, most_edges=20)]}
REWRITES: list[Rewrite] = []

VENDOR_BUILDS = {"s390x": [
    Build(f"--target=s390x-linux-gnu -march={processor} -fzvector", r".* vecintrin\.h", ("vecintrin.h",))
    for processor in ("z17", "z13")]}

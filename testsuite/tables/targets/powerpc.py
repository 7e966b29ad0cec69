"""How the table test compiles calls for PowerPC."""

from builds import MICROSOFT, Build, Rewrite

BUILDS = {
    "ppc64le": [Build("--target=powerpc64le-linux-gnu -mcpu=pwr10 -fms-extensions", MICROSOFT),
                Build("--target=powerpc64le-linux-gnu -mcpu=pwr10", adds_features=True)],
}

REWRITES: list[Rewrite] = []

"""How the table test compiles calls for x86."""

from builds import MICROSOFT, Build, Rewrite

X86_64 = "--target=x86_64-linux-gnu -mcx16"
I386 = "--target=i686-linux-gnu -msse2"

BUILDS = {
    "x86_64": [Build(f"{X86_64} -fms-extensions", MICROSOFT, adds_features=True),
               Build(X86_64, adds_features=True)],
    "i386": [Build(f"{I386} -fms-extensions", MICROSOFT, adds_features=True),
             Build(I386, adds_features=True)],
}

REWRITES: list[Rewrite] = []

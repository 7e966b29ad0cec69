"""The builds and rewrites of every file in this folder."""

from importlib import import_module
from pkgutil import iter_modules

from builds import GENERIC_DIFFERENCES, GENERIC_REWRITES, Build, Rewrite

MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
BUILDS: dict[str, list[Build]] = {name: rows for module in MODULES for name, rows in module.BUILDS.items()}
REWRITES: list[Rewrite] = GENERIC_REWRITES + [rewrite for module in MODULES for rewrite in module.REWRITES]

# For run-vendors. A difference is a pattern for a verdict and a call as they are printed, with its reason.
VENDOR_BUILDS: dict[str, list[Build]] = {
    name: rows for module in MODULES for name, rows in getattr(module, "VENDOR_BUILDS", {}).items()}
VENDOR_DIFFERENCES: dict[str, str] = GENERIC_DIFFERENCES | {
    pattern: reason for module in MODULES
    for pattern, reason in getattr(module, "VENDOR_DIFFERENCES", {}).items()}

"""How the table test compiles calls. Each file under targets/ has the BUILDS and REWRITES of one folder."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Build:
    """One way to compile. An entry takes the first build that fits its name and has its features."""

    flags: str
    names: str = ""  # a regular expression for the start of a name; run-vendors has its header after it
    headers: tuple[str, ...] = ()
    # Takes entries whose features it lacks too, and adds them with __attribute__((target)).
    adds_features: bool = False
    makes_code: bool = True  # or else the IR is verified and compared, and goes no further
    # An entry with three operands of any type has hundreds of samples. The short run takes a fixed few.
    most_edges: int = 100
    is_always_whole: bool = False  # run-vendors takes no sample of it


@dataclass(frozen=True)
class Rewrite:
    """A change to the C of some calls, for what the tables cannot know. Both patterns are regular."""

    names: str
    pattern: str
    replacement: str


MICROSOFT = "(?!__builtin_|__atomic_|__c11_|__sync_|__scoped_|__hip_|__opencl_)_"

GENERIC_REWRITES = [
    # These take a pointer to an _Atomic type.
    Rewrite("__(c11|opencl)_atomic_(?!is_lock_free|.*fence)", r"(const )?(\w+) \*a0\b", r"_Atomic(\2) *a0"),
    # With run-time orders these become dozens of blocks, which the two compilers arrange differently.
    Rewrite("__c11_atomic_compare_exchange", r"\*a3, \*a4\);", "4, 2);"),
    Rewrite("__atomic_compare_exchange", r"\*a3, \*a4, \*a5\);", "1, 3, 0);"),
    Rewrite("__scoped_atomic_compare_exchange", r"\*a3, \*a4, \*a5, \*a6\);", "0, 5, 1, 2);"),
    # The others cover constant orders, and leave run-time ones to __atomic_fetch_*, load, store and exchange.
    Rewrite("__scoped_atomic_(?!compare|thread_fence)", r"\*a\d, \*a\d\);", "5, 1);"),
    Rewrite("__c11_atomic_fetch", r"\*a2\);", "2);"),
    Rewrite(r"__atomic_\w+_fetch", r"\*a2\);", "3);"),
    # These take only OpenCL's kind of vector.
    Rewrite("__builtin_masked_", r"\b[iuf]\d+x\d+", r"ext_\g<0>"),
]

GENERIC_DIFFERENCES = {
    r"^differs \w+ __gpu_(ballot|(block|thread)_id|num_|lane_s(can|um)|match_any|shuffle_idx_.64)":
        "their branches and masks are arranged otherwise. No test runs these",
    r"^refused (?!x86_64)\w+ __builtin_(_*v\w*(printf|scanf)|va_)|^differs \w+ __builtin_vprintf":
        "the test has no va_list of that kind, or <stdio.h> has its own vprintf. unit/vendors.c runs one",
}

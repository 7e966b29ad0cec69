"""How the table test compiles calls for WebAssembly."""

from builds import MICROSOFT, Build, Rewrite

WASM = "--target=wasm32-unknown-unknown -matomics"

BUILDS = {
    "wasm32": [Build(f"{WASM} -fms-extensions", MICROSOFT),
               Build(f"{WASM} -msimd128 -mrelaxed-simd -mfp16 -mexception-handling", "__builtin_wasm_",
                     most_edges=20),
               Build(WASM, most_edges=20)],
}

REWRITES = [
    # The builtins know halves as __fp16, and there is no _Float16.
    Rewrite("__builtin_wasm_", r"\bf16x8\b", "__attribute__((vector_size(16))) __fp16"),
    Rewrite("__builtin_wasm_", r"\bf16\b", "__fp16"),
    # Clang makes invalid IR of an index that is not 32 bits wide. execute/wasm-references.c has some.
    Rewrite("__builtin_wasm_table_", r"\b[iu]\d+ \*", "i32 *"),
    # A table is a static array. A reference is never in memory, so it is a parameter or the result.
    Rewrite("__builtin_wasm_table_copy", r"^void (t\d+)\(ptr10 \*a0, ptr10 \*a1, (.*)\(a0, a1",
            r"static __externref_t \1_from[0]; void \1(ptr10 *a0, \2(a0, \1_from"),
    Rewrite("__builtin_wasm_table_", r"void (t\d+)\(ptr10 \*a0, (.*)\(a0",
            r"static __externref_t \1_table[0]; void \1(\2(\1_table"),
    Rewrite("__builtin_wasm_(table|ref)_", r"ptr10 \*(a\d)(.*)\*\1", r"__externref_t \1\2\1"),
    Rewrite("__builtin_wasm_(table_get|ref_null_extern)", r"void (t\d+.*) __auto_type r = (.*?;).*",
            r"__externref_t \1 return \2 }"),
    Rewrite("__builtin_wasm_ref_null_func", r"void (t\d+.*) __auto_type r = (.*?;).*",
            r"typedef void (*__funcref funcref)(); funcref \1 return \2 }"),
]

VENDOR_BUILDS = {"wasm32": [Build(f"{WASM} -msimd128 -mrelaxed-simd -mfp16", "wasm_", ("wasm_simd128.h",))]}
VENDOR_DIFFERENCES = {r"^refused wasm32 wasm_f\w+_const": "the library takes more than C does"}

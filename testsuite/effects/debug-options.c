// OPTION(-S -emit-llvm -g): -ffile-compilation-dir=/one | -ffile-compilation-dir=/two => directory: "(/\w+)"(?![\s\S]*directory)
// OPTION(-S -emit-llvm -g): | -fdebug-default-version=4 => "Dwarf Version", i32 \d
// OPTION(-S -emit-llvm -g -O1): -grecord-command-line | -gno-record-command-line => flags: ".*( -O1 )
// OPTION(-g): -gsplit-dwarf=split | -gsplit-dwarf -gno-split-dwarf => out\.dwo|\.debug_info\.dwo
// OPTION(-g -DLONG_NAME): -gz=zlib | -gz=none => a_name_that_is_long(?=_a_name)
// OPTION(-S -g): -gcolumn-info | -gno-column-info => \.loc\s+\d+ \d+ ([1-9])\d* prologue_end
// OPTION(-S -O1 -gdwarf-3): -gstrict-dwarf | -gno-strict-dwarf => DW_LANG_C11|29\s+# DW_AT_language
// OPTION(-S -emit-llvm): -g0 | -g | -gline-tables-only | -gdwarf-2 | -gdwarf-3 | -gdwarf-4 => emissionKind: \w+|"Dwarf Version", i32 \d|name: "variable"
// OPTION(-S -emit-llvm): -g -ggdb0 | -g2 | -ggdb1 => emissionKind: \w+|"Dwarf Version", i32 \d|name: "variable"
// INERT OPTION(-S -emit-llvm): -g | -g3 | -ggdb | -ggdb2 | -ggdb3 | -gdwarf | -gdwarf-5 => emissionKind: \w+|"Dwarf Version", i32 \d|name: "variable"|macros:
// OPTION(-S -emit-llvm -g -fdebug-compilation-dir=/one): | -fdebug-compilation-dir=/two | -fdebug-prefix-map=/one=/three | -ffile-prefix-map=/one=/four => directory: "(/\w+)"(?![\s\S]*directory)
int variable;
int function(void) { return variable; }
#ifdef LONG_NAME
struct { int a_name_that_is_long_a_name_that_is_long_a_name_that_is_long_a_name_that_is_long_a_name_that_is_long; } named;
#endif

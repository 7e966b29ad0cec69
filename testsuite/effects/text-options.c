// OPTION(-S): -Qy | -Qn => \.ident
// OPTION(-S): -frecord-command-line | -fno-record-command-line => \.GCC\.command\.line
// OPTION(-S): -fverbose-asm | -fno-verbose-asm => # -- Begin function
// OPTION(-S -emit-llvm): -fdiscard-value-names | -fno-discard-value-names => %variable = alloca
int f(void) { int variable = 1; return variable; }

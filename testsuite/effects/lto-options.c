// OPTION(-O2 -S): -flto=auto | -flto=thin | -flto -fno-lto => "(ThinLTO|EnableSplitLTOUnit)", i32 (\d)|(\.globl)
// OPTION(-O2 -flto): -ffat-lto-objects | -fno-fat-lto-objects => ^\x7fELF|^BC|\.llvm\.lto
int f(int n) { return n + 1; }

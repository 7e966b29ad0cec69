// OPTION(--target=riscv64-linux-gnu -march=rv64gc -O2): -mabi=lp64 | -mabi=lp64f | -mabi=lp64d
// OPTION(--target=riscv32-linux-gnu -march=rv32gc -O2): -mabi=ilp32 | -mabi=ilp32f | -mabi=ilp32d
// OPTION(--target=loongarch64-linux-gnu -O2 -w): -mabi=lp64s | -mabi=lp64f | -mabi=lp64d
struct Singles { float a, b; };
struct Mixed { double a; int b; };

float second(struct Singles pair) { return pair.b; }
double first(struct Mixed pair, double more) { return pair.a + more; }

// GROUP <loongarch features group>(--target=loongarch64-linux-gnu -O2): -mno-lsx | -mlsx | -mlasx
typedef int Words __attribute__((vector_size(32)));
void twice(Words *p) { *p += *p; }

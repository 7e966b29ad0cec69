/* What a test program needs of the bare MPS3 AN547 board. board.c calls test() and reports. */
#ifndef BOARD_H
#define BOARD_H

void test(void);
void check(int holds, int line, const char *text);

#define CHECK(...) check(!!(__VA_ARGS__), __LINE__, #__VA_ARGS__)
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Makes the optimiser forget what it knows about memory, so that the instructions really run. */
static inline void forget(const void *object) {
  __asm__ volatile("" : : "r"(object) : "memory");
}

#endif

/* Start-up and output through semihosting, for a Cortex-M55 with no C library. */
#include "board.h"

#include <stddef.h>
#include <stdint.h>

enum { SYS_WRITE0 = 4, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };

static int checks_made, checks_wrong;

static void semihost(int operation, const void *argument) {
  __asm__ volatile("mov r0, %0\n mov r1, %1\n bkpt 0xab"
                   :
                   : "r"(operation), "r"(argument)
                   : "r0", "r1", "memory");
}

static void print(const char *text) {
  semihost(SYS_WRITE0, text);
}

static void print_number(int number) {
  if (number >= 10)
    print_number(number / 10);
  print((const char[]){(char)('0' + number % 10), 0});
}

static void stop(int status) {
  semihost(SYS_EXIT_EXTENDED, (const int[]){APPLICATION_EXIT, status});
}

void check(int holds, int line, const char *text) {
  checks_made++;
  if (holds)
    return;
  checks_wrong++;
  print("line ");
  print_number(line);
  print(": ");
  print(text);
  print("\n");
}

static void fault(void) {
  print("the processor faulted\n");
  stop(2);
}

void reset(void) {
  /* MVE is off until CPACR grants access to coprocessors 10 and 11. */
  *(volatile uint32_t *)0xe000ed88 |= 0xfU << 20;
  __builtin_arm_dsb(15);
  __builtin_arm_isb(15);
  test();
  print_number(checks_made);
  print(" checks, ");
  print_number(checks_wrong);
  print(" wrong\n");
  stop(checks_wrong != 0);
}

/* The initial stack pointer, then the handlers of reset, NMI and HardFault. */
__attribute__((section(".vectors"), used)) static const struct {
  uint32_t stack;
  void (*handlers[3])(void);
} vectors = {0x20080000, {reset, fault, fault}};

/* The back end copies and clears large objects with these. Volatile keeps the loops loops. */
void __aeabi_memcpy(volatile char *to, const char *from, size_t size) {
  while (size--)
    *to++ = *from++;
}

void __aeabi_memclr(volatile char *to, size_t size) {
  while (size--)
    *to++ = 0;
}

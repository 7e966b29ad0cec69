/* Lets LLVM's interpreter make the calls of driver.c, which would be slow if it were interpreted
 * too. This is a shared library with driver.c and system.c, whose main() and call() have been
 * renamed. The driver runs as a coroutine of the interpreted program. */
#include "system.h"

#include <ucontext.h>

enum { STACK_SIZE = 1 << 20 };

typedef struct {
  void **operands;
  void *results;
} Arguments;

int run_driver(void);
uintptr_t next_call(Arguments *arguments);

static ucontext_t driver, interpreter;
static Arguments pending;
static uintptr_t pending_number;

/* A function is only its number here, from 1. */
Outcome call(Function *function, void **operands, void *results) {
  pending = (Arguments){operands, results};
  pending_number = (uintptr_t)function;
  require(swapcontext(&driver, &interpreter) == 0, "reach the interpreter");
  return RETURNED;
}

static void start_driver(void) {
  (void)run_driver();
  pending_number = 0;
}

/* Returns the number of the function to call, or 0 at the end. */
uintptr_t next_call(Arguments *arguments) {
  static char stack[STACK_SIZE];
  if (!driver.uc_link) {
    require(getcontext(&driver) == 0, "make a coroutine");
    driver.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    driver.uc_link = &interpreter;
    makecontext(&driver, start_driver, 0);
  }
  require(swapcontext(&interpreter, &driver) == 0, "reach the driver");
  *arguments = pending;
  return pending_number;
}

/* The ways in which a compilation can end abruptly. */
#include "driver/driver.h"

#include <llvm-c/ErrorHandling.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { GUARD_SIZE = 1 << 20, SIGNAL_STACK_SIZE = 1 << 16 };

typedef struct {
  void (*function)(void *);
  void *argument;
  const char *input_name;
  uintptr_t stack_end; /* the lowest address */
} Task;

static _Thread_local const Task *current_task;

static void say(const char *text) {
  if (write(STDERR_FILENO, text, strlen(text)) < 0)
    return;
}

static _Noreturn void give_up(const char *message, const char *detail) {
  say(current_task ? current_task->input_name : "billow-cc");
  say(": error: ");
  say(message);
  say(detail);
  say("\n");
  remove_temporaries();
  _exit(EXIT_FAILURE);
}

static void handle_crash(int number, siginfo_t *details, void *context) {
  (void)context;
  const uintptr_t address = (uintptr_t)details->si_addr;
  if (number == SIGSEGV && current_task && address + GUARD_SIZE >= current_task->stack_end &&
      address < current_task->stack_end + GUARD_SIZE)
    give_up("the source is too deeply nested", "");
  give_up("the compiler crashed, which is a bug in billow or in LLVM: SIG", sigabbrev_np(number));
}

/* The parent must still see the signal as the cause. */
static void handle_interrupt(int number) {
  say("billow-cc: interrupted\n");
  remove_temporaries();
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

static void handle_fatal_error(const char *reason) {
  give_up("in LLVM's back end: ", reason);
}

void install_guards(void) {
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
  static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
  const struct sigaction on_crash = {.sa_sigaction = handle_crash,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
    sigaction(crashes[i], &on_crash, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++) {
    struct sigaction inherited;
    if (sigaction(interrupts[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
      sigaction(interrupts[i], &(struct sigaction){.sa_handler = handle_interrupt}, NULL);
  }
  (void)signal(SIGXFSZ, SIG_IGN); /* the write then fails, and is reported */
  LLVMInstallFatalErrorHandler(handle_fatal_error);
  /* libclang would parse on a thread of its own, with a small stack. */
  g_setenv("LIBCLANG_NOTHREADS", "1", true);
}

static void *run_task(void *argument) {
  Task *task = argument;
  pthread_attr_t attributes;
  void *stack;
  size_t size;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &stack, &size);
  pthread_attr_destroy(&attributes);
  task->stack_end = (uintptr_t)stack;
  current_task = task;

  g_autofree void *signal_stack = g_malloc(SIGNAL_STACK_SIZE);
  stack_t before;
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = SIGNAL_STACK_SIZE}, &before);
  task->function(task->argument);
  sigaltstack(&before, NULL);
  current_task = NULL;
  return NULL;
}

bool run_on_stack(size_t size, const char *input_name, void (*function)(void *), void *argument) {
  Task task = {function, argument, input_name, 0};
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  pthread_attr_setguardsize(&attributes, GUARD_SIZE);
  const int failure = pthread_create(&thread, &attributes, run_task, &task);
  pthread_attr_destroy(&attributes);
  if (failure)
    report_error("cannot make a stack of %zu MiB: %s", size >> 20, g_strerror(failure));
  return !failure && pthread_join(thread, NULL) == 0;
}

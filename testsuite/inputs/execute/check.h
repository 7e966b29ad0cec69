/* Assertions for programs that check their own results. Valid from C89 to C23. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <string.h>

static int checks_made, checks_wrong;

static void check(int holds, int line, const char *text)
{
    checks_made++;
    if (!holds) {
        checks_wrong++;
        printf("line %d: %s\n", line, text);
    }
}

/* The runner wants this line, so a program that stops early cannot pass. */
static int verdict(void)
{
    printf("%d checks, %d wrong\n", checks_made, checks_wrong);
    return checks_wrong != 0;
}

#define CHECK(...) check(!!(__VA_ARGS__), __LINE__, #__VA_ARGS__)
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define ALIGNED(pointer, bytes) ((unsigned long)OPAQUE((const void *)(pointer)) % (bytes) == 0)

#define BY_BYTE_ORDER(little, big) (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? (big) : (little))

/* The same value, hidden from constant folding. */
#define OPAQUE(value) __extension__({ volatile __typeof__((void)0, value) hidden = (value); hidden; })

/* STEP(c, v) yields v and logs the letter c; STEPS("ab") compares the log and clears it. */
static char step_log[64];
static int step_count;

static __inline__ void step(char letter) { step_log[step_count++] = letter; }

static __inline__ int STEPS(const char *expected)
{
    step_log[step_count] = 0;
    step_count = 0;
    return strcmp(step_log, expected) == 0;
}

#define STEP(letter, ...) (step(letter), (__VA_ARGS__))

/* Fills the stack below the caller, so that a missing initialisation does not find zeros by luck. */
__attribute__((noinline, unused)) static void soil_stack(void)
{
    volatile unsigned char bytes[8192];
    int i;
    for (i = 0; i < COUNT(bytes); i++)
        bytes[i] = 0xa5;
}

#endif

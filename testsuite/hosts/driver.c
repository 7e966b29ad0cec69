/* Calls each probe that the file PROBES lists, and prints a digest of all that it wrote. */
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { SLOTS = 10, SLOT_BYTES = 256, FILLED_BYTES = 64, TRIALS = 768 };

typedef unsigned char Slots[SLOTS][SLOT_BYTES];

#define PROBE(name, float_bits) void probe_##name(Slots, Slots);
#include PROBES
#undef PROBE

static const struct {
  const char *name;
  void (*run)(Slots, Slots);
  unsigned float_bits;
} probes[] = {
#define PROBE(name, float_bits) {#name, probe_##name, float_bits},
#include PROBES
    {0}};

static _Alignas(64) Slots inputs[TRIALS], slots;
static void *forbidden;
static sigjmp_buf on_fault;

static uint64_t next_random(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return state ^ state >> 29;
}

static unsigned fraction_bits(unsigned bits) {
  return bits == 64 ? 52 : bits == 32 ? 23 : bits == 16 ? 10 : 3;
}

static uint64_t infinity(unsigned bits) {
  return ((uint64_t)1 << (bits - 1)) - ((uint64_t)1 << fraction_bits(bits));
}

/* One of the first so many `kinds`; or, beyond them all, a special float. */
static uint64_t random_lane(unsigned bits, unsigned kinds) {
  const uint64_t top = (uint64_t)1 << (bits - 1);
  const uint64_t any = next_random();
  const uint64_t near_one = (top / 2 - ((uint64_t)3 << fraction_bits(bits))) +
                            any % ((uint64_t)(bits + 6) << fraction_bits(bits));
  const uint64_t choices[] = {top,
                              0,
                              ~(uint64_t)0,
                              top - 1,
                              any % (2 * bits + 5) - bits - 2,
                              any % 80,
                              any,
                              near_one | (any & top),
                              infinity(bits) | (any & top) | (any >> 8 & 1),
                              (uint64_t)1 << any % bits};
  const uint64_t specials[] = {any & top, infinity(bits) | (any & top), choices[7], choices[8]};
  const uint64_t pick = next_random() >> 20;
  return kinds > 10 ? specials[pick % 4] : choices[pick % kinds];
}

static void fill_inputs(void) {
  for (unsigned trial = 0; trial < TRIALS; trial++)
    for (unsigned slot = 1; slot < SLOTS; slot++) {
      const unsigned size = 1U << (trial < TRIALS / 2 ? trial : next_random() >> 20) % 4;
      for (unsigned at = 0; at < FILLED_BYTES; at += size) {
        const unsigned kinds = trial / 4 % 12 + 1;
        const uint64_t lane = kinds > 11 ? next_random() : random_lane(8 * size, kinds);
        memcpy(&inputs[trial][slot][at], &lane, size);
      }
    }
}

static void unify_nans(unsigned char *result, unsigned bits) {
  for (unsigned at = 0; bits && at < FILLED_BYTES; at += bits / 8) {
    uint64_t lane = 0;
    memcpy(&lane, result + at, bits / 8);
    if ((lane & ~((uint64_t)1 << (bits - 1))) > infinity(bits))
      memset(result + at, 0xff, bits / 8);
  }
}

static uint64_t digest_of(unsigned probe) {
  uint64_t digest = 0;
  for (unsigned trial = 0; trial < TRIALS; trial++) {
    for (unsigned slot = 0; slot < SLOTS; slot++)
      memcpy(slots[slot], inputs[trial][slot], FILLED_BYTES);
    probes[probe].run(slots, slots);
    unify_nans(slots[0], probes[probe].float_bits);
    for (unsigned slot = 0; slot < 3; slot++)
      for (unsigned at = 0; at < FILLED_BYTES; at += sizeof digest) {
        uint64_t word;
        memcpy(&word, &slots[slot][at], sizeof word);
        digest = (digest ^ word ^ digest >> 31) * 0x9E3779B97F4A7C15U;
      }
  }
  return digest;
}

static void leave_probe(int number) {
  siglongjmp(on_fault, number);
}

/* With every mask clear, a masked access must touch nothing. */
static const char *touches_memory(unsigned probe) {
  memset(slots, 0, sizeof slots);
  if (sigsetjmp(on_fault, 1))
    return "touches";
  probes[probe].run(slots, forbidden);
  return "spares";
}

static void print_probe(unsigned probe) {
  const char *volatile access = touches_memory(probe);
  if (sigsetjmp(on_fault, 1))
    printf("%s fault\n", probes[probe].name);
  else
    printf("%s %s-%llx\n", probes[probe].name, access, (unsigned long long)digest_of(probe));
}

int main(void) {
  static const int faults[] = {SIGSEGV, SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGABRT};
  for (unsigned i = 0; i < sizeof faults / sizeof *faults; i++)
    (void)sigaction(faults[i], &(struct sigaction){.sa_handler = leave_probe}, NULL);
  forbidden = mmap(NULL, sizeof slots, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  fill_inputs();
  for (unsigned probe = 0; probes[probe].name; probe++)
    print_probe(probe);
  return 0;
}

DEFINITIONS += \
  %D%/atomic.def \
  %D%/bits.def \
  %D%/coroutines.def \
  %D%/floats.def \
  %D%/hints.def \
  %D%/library.def \
  %D%/math.def \
  %D%/memory.def \
  %D%/microsoft-arm.def \
  %D%/microsoft-interlocked.def \
  %D%/microsoft-x86.def \
  %D%/microsoft.def \
  %D%/modes.def \
  %D%/overflow.def \
  %D%/plain-floats.def \
  %D%/plain-integers.def \
  %D%/plain-memory.def \
  %D%/services.def \
  %D%/stack.def \
  %D%/sync.def \
  %D%/vectors.def
SHARED_DEFINITIONS += %D%/atomic-access.def %D%/common.def $(VOCABULARY) \
  %D%/algorithms/crypto.def %D%/algorithms/floats.def %D%/algorithms/lanes.def \
  %D%/algorithms/limits.def %D%/algorithms/vectors.def \
  %D%/algorithms/polynomials.def %D%/algorithms/soft-floats.def
EXTRA_DIST += %D%/differences.txt

SHARED_DEFINITIONS += %D%/common.def
DEFINITIONS += \
  %D%/architecture.def \
  %D%/arithmetic.def \
  %D%/atomics.def \
  %D%/convert.def \
  %D%/matrix.def \
  %D%/memory.def \
  %D%/threads.def
EXTRA_DIST += %D%/differences.txt

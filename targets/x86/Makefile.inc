RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/convention_i386.c %D%/convention_microsoft.c %D%/convention_system_v.c \
  %D%/conventions.c %D%/conventions.h %D%/dialect.c %D%/guest.c
CORRECTION_SOURCES += %D%/corrections.c
EXTRA_DIST += %D%/differences.txt
SHARED_DEFINITIONS += %D%/common.def %D%/common-floats.def
DEFINITIONS += \
  %D%/amx.def \
  %D%/atomics.def \
  %D%/avx10-convert.def \
  %D%/avx512-bits.def \
  %D%/avx512-compress.def \
  %D%/avx512-convert.def \
  %D%/avx512-exponents.def \
  %D%/avx512-float.def \
  %D%/avx512-masks.def \
  %D%/avx512-narrow.def \
  %D%/avx512-special-values.def \
  %D%/bits.def \
  %D%/caches.def \
  %D%/compare.def \
  %D%/control.def \
  %D%/counters.def \
  %D%/cpu.def \
  %D%/crypto.def \
  %D%/dot-products.def \
  %D%/float.def \
  %D%/fma.def \
  %D%/gathers.def \
  %D%/guest-processor.def \
  %D%/hashes.def \
  %D%/instructions.def \
  %D%/integer.def \
  %D%/key-locker.def \
  %D%/memory.def \
  %D%/mmx.def \
  %D%/permutes.def \
  %D%/shifts.def \
  %D%/shuffles.def \
  %D%/strings.def \
  %D%/system.def \
  %D%/xop.def
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-x86_64+i386.def
DEFINITIONS += %D%/older.def

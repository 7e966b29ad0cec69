RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/convention_aapcs.c %D%/convention_aapcs64.c %D%/guest.c
SHARED_DEFINITIONS += %D%/common.def %D%/mve/common.def %D%/neon/common.def \
  %D%/neon/scalars.def %D%/neon/standard-mode.def
DEFINITIONS += \
  %D%/acle-aarch32.def \
  %D%/acle-aarch64.def \
  %D%/acle.def \
  %D%/cpu.def \
  %D%/dsp.def \
  %D%/guest-processor.def \
  %D%/instructions.def \
  %D%/mve/arithmetic.def \
  %D%/mve/bitwise.def \
  %D%/mve/convert.def \
  %D%/mve/custom-datapath.def \
  %D%/mve/lanes.def \
  %D%/mve/memory.def \
  %D%/mve/multiply.def \
  %D%/mve/predicates.def \
  %D%/mve/reduce.def \
  %D%/mve/shift.def \
  %D%/neon/compare.def \
  %D%/neon/complex.def \
  %D%/neon/convert.def \
  %D%/neon/crypto.def \
  %D%/neon/dot.def \
  %D%/neon/estimate.def \
  %D%/neon/float.def \
  %D%/neon/fp8.def \
  %D%/neon/integer.def \
  %D%/neon/lanes.def \
  %D%/neon/memory-aarch32.def \
  %D%/neon/memory.def \
  %D%/neon/operators.def \
  %D%/neon/reduce.def \
  %D%/neon/saturating.def \
  %D%/neon/shift-aarch32.def \
  %D%/neon/shift.def \
  %D%/neon/table.def
ARM_SYSTEM_FILES = %D%/include/asm/hwcap.h %D%/include/sys/auxv.h
EXTRA_DIST += %D%/differences.txt
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-aarch64+arm.def
DEFINITIONS += %D%/older.def

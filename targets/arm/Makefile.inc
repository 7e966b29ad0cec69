RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/convention_aapcs.c %D%/convention_aapcs64.c %D%/streaming.c %D%/streaming.h %D%/dialect.c %D%/guest.c
SHARED_DEFINITIONS += %D%/common.def %D%/mve/common.def %D%/neon/common.def \
  %D%/neon/scalars.def %D%/neon/standard-mode.def %D%/sve/common.def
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
  %D%/neon/table.def \
  %D%/sve/lanes.def \
  %D%/sve/memory.def \
  %D%/sve/predicated.def \
  %D%/sve/predicates.def \
  %D%/sve/tuples.def \
  %D%/sve/unpredicated.def \
  %D%/sve/za-arithmetic.def \
  %D%/sve/za-moves.def
ARM_SYSTEM_FILES = %D%/include/asm/hwcap.h %D%/include/sys/auxv.h
EXTRA_DIST += %D%/differences.txt
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-aarch64+arm.def
DEFINITIONS += %D%/older.def

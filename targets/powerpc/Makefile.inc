RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/convention.c %D%/dialect.c
CORRECTION_SOURCES += %D%/corrections.c
SHARED_DEFINITIONS += %D%/common.def
DEFINITIONS += \
  %D%/compare.def \
  %D%/cpu.def \
  %D%/crypto.def \
  %D%/decimal.def \
  %D%/memory.def \
  %D%/mma.def \
  %D%/permute.def \
  %D%/scalar-float.def \
  %D%/scalar-integer.def \
  %D%/system.def \
  %D%/vector-float.def \
  %D%/vector-integer.def
EXTRA_DIST += %D%/differences.txt
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-ppc64le.def

RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/convention.c %D%/dialect.c
SHARED_DEFINITIONS += %D%/common.def
DEFINITIONS += \
  %D%/arithmetic.def \
  %D%/atomics.def \
  %D%/convert.def \
  %D%/matrix.def \
  %D%/memory.def \
  %D%/threads.def
EXTRA_DIST += %D%/differences.txt
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-nvptx64.def

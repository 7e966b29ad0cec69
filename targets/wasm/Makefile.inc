RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/convention.c %D%/dialect.c %D%/format.c %D%/guest.c
SHARED_DEFINITIONS += %D%/common.def
DEFINITIONS += \
  %D%/references.def \
  %D%/relaxed-simd.def \
  %D%/scalar.def \
  %D%/simd.def
EXTRA_DIST += %D%/differences.txt
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-wasm32.def
DEFINITIONS += %D%/older.def

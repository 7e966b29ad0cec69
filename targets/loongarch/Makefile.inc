RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/convention.c
EXTRA_DIST += %D%/differences.txt
SHARED_DEFINITIONS += %D%/common.def
DEFINITIONS += %D%/base.def %D%/floats.def %D%/integers.def %D%/moves.def
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-loongarch64.def

RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/convention.c
EXTRA_DIST += %D%/differences.txt
DEFINITIONS += %D%/scalar.def %D%/vectors.def
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-s390x.def

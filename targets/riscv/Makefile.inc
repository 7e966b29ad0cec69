RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/convention.c %D%/isa.cpp %D%/isa.h
EXTRA_DIST += %D%/differences.txt
SHARED_DEFINITIONS += %D%/vector/common.def
DEFINITIONS += %D%/scalar.def %D%/vector/arithmetic.def %D%/vector/crypto.def %D%/vector/masks.def \
  %D%/vector/memory.def %D%/vector/moves.def
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-riscv64+riscv32.def

DEFINITIONS += \
  %D%/aarch64-crypto.def \
  %D%/aarch64-folds.def \
  %D%/aarch64-integers.def \
  %D%/riscv.def \
  %D%/x86-crypto.def \
  %D%/x86-folds.def \
  %D%/x86-integers.def
SHARED_DEFINITIONS += %D%/common.def

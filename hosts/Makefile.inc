DEFINITIONS += \
  %D%/aarch64-crypto.def \
  %D%/aarch64-floats.def \
  %D%/aarch64-folds.def \
  %D%/aarch64-integers.def \
  %D%/riscv.def \
  %D%/x86-crypto.def \
  %D%/x86-folds.def \
  %D%/x86-integers.def \
  %D%/x86-shifts.def
SHARED_DEFINITIONS += %D%/aarch64-patterns.def %D%/common.def

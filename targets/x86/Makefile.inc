DEFINITIONS += \
  %D%/architecture.def \
  %D%/avx512-rounding.def

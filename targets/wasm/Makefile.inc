DEFINITIONS += \
  %D%/architecture.def \
  %D%/references.def \
  %D%/relaxed-simd.def \
  %D%/scalar.def \
  %D%/simd.def
EXTRA_DIST += %D%/differences.txt

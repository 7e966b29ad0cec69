DEFINITIONS += \
  %D%/architecture.def \
  %D%/arithmetic.def

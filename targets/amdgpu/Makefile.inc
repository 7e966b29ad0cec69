DEFINITIONS += \
  %D%/architecture.def \
  %D%/division.def \
  %D%/work-items.def

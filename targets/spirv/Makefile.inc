DEFINITIONS += \
  %D%/architecture.def \
  %D%/geometry.def \
  %D%/work-items.def
EXTRA_DIST += %D%/differences.txt

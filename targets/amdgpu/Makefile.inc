RECORDS += %D%/architecture.def
TARGET_SOURCES += %D%/amdgpu.h %D%/convention.c %D%/dialect.c %D%/format.c
SHARED_DEFINITIONS += %D%/common.def
DEFINITIONS += \
  %D%/atomics.def \
  %D%/buffers.def \
  %D%/control.def \
  %D%/convert.def \
  %D%/dot.def \
  %D%/graphics.def \
  %D%/integers.def \
  %D%/lanes.def \
  %D%/math.def \
  %D%/memory.def \
  %D%/mfma.def \
  %D%/r600.def \
  %D%/wmma.def \
  %D%/work-items.def
TARGET_SOURCES += %D%/vendor.c
VENDOR_DEFINITIONS += generated-vendor-amdgcn.def

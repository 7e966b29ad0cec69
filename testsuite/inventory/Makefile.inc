check_PROGRAMS += %D%/known-names
%C%_known_names_SOURCES = %D%/known-names.c
%C%_known_names_LDADD = liblower.la libnovendors.la $(LLVM_LIBS)

TESTS += %D%/run
EXTRA_DIST += %D%/run %D%/amdgpu.txt %D%/arm.txt %D%/builtins.txt %D%/directx.txt \
  %D%/loongarch.txt %D%/names.txt %D%/nvptx.txt %D%/powerpc.txt %D%/riscv.txt %D%/spirv.txt \
  %D%/systemz.txt %D%/wasm.txt %D%/x86.txt

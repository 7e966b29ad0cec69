/* The AN547's tightly coupled memories. QEMU loads the data in place, so start-up copies nothing. */
ENTRY(reset)
SECTIONS {
  .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
  .data 0x20000000 : { *(.data*) *(.bss*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
__aeabi_memcpy4 = __aeabi_memcpy;
__aeabi_memcpy8 = __aeabi_memcpy;
__aeabi_memclr4 = __aeabi_memclr;
__aeabi_memclr8 = __aeabi_memclr;

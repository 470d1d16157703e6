ENTRY(_start)
SECTIONS {
  . = 0;
  .text : { *(.text*) *(.rodata*) . = ALIGN(2); }
  .data : { *(.data*) . = ALIGN(2); }
  .bss : { *(.bss*) *(COMMON) . = ALIGN(2); }
  /DISCARD/ : { *(.note*) *(.comment) *(.eh_frame*) }
}

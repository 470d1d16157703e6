/* Text, data and bss follow each other without gaps, as in a .X file. Text holds only code. */
ENTRY(_start)
SECTIONS {
    . = 0;
    .text : { KEEP(*(.text._start)) *(.text.*) *(.text) *(.human68k.text) }
    .data : { *(.human68k.data) KEEP(data.o(.rodata .data)) *(.rodata .rodata.* .data .data.*) . = ALIGN(2); }
    .bss : { *(.human68k.bss .human68k.stack) *(.bss .bss.* COMMON) . = ALIGN(2); x68kit_end = .; }
    /DISCARD/ : { *(.note.* .comment .eh_frame) }
}

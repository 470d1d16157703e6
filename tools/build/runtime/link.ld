/* Text, data and bss follow each other without gaps, as in a .X file. Text holds only code. */
ENTRY(_start)
SECTIONS {
    . = 0;
    .text : { KEEP(*(.text._start)) *(.text.*) *(.text) }
    .data : { *(.rodata .rodata.* .data .data.*) . = ALIGN(2); }
    .bss : { *(.bss .bss.*) . = ALIGN(2); }
    /DISCARD/ : { *(.note.* .comment .eh_frame) }
}

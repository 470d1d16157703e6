| Shared by the other assembly files. Unless it says otherwise, a routine may change d0-d2/a0-a1.

| Each routine and variable has a section of its own, so that the linker drops the unused ones.
	.macro	routine name
	.section .text.\name,"ax"
	.balign	2
	.globl	\name
	.type	\name,@function
\name:
	.cfi_startproc
	.endm

| A debugger takes the return address to be on top of the stack, unless a routine says otherwise.
	.cfi_sections .debug_frame
	.macro	no_caller
	.cfi_undefined %pc
	.endm

	.macro	end_routine name
	.cfi_endproc
	.size	\name,.-\name
	.endm

	.macro	variable name, size
	.section .bss.\name,"aw",@nobits
	.balign	2
	.globl	\name
\name:	.skip	\size
	.endm

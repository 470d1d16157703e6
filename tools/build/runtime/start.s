| Start-up, and the ways out that cannot trust the stack.
|
| Above the bss lie the slack, the reserve, the stack limit, the stack, and then the heap. The
| compiler defines the sizes that are named .LSTACK_*: see StackSizes in stack.rs.

	.equ	.LDOS_FPUTS, 0xff1e
	.equ	.LDOS_SETBLOCK, 0xff4a
	.equ	.LDOS_EXIT2, 0xff4c
	.equ	.LSTDERR, 2
	.equ	.LPANIC_STATUS, 101
	.equ	.LBREAK_STATUS, 130
	.equ	.LBLOCK_END, 8
	.equ	.LBLOCK_HEADER, 16
| For the runtime's routines, the OS's interrupts in supervisor mode, and exit hooks in an emergency.
	.equ	.LSLACK, 4096
| By default, recursion gets a sixteenth of the free memory.
	.equ	.LRECURSION_SHARE_SHIFT, 4

	variable x68kit_process, 4
	variable x68kit_command_line, 4
	variable x68kit_heap_start, 4
	variable x68kit_stack_limit, 4
	variable x68kit_emergency_stack, 4
| A function to call before an emergency exit, or 0.
	variable x68kit_cleanup, 4

| A program may define its own.
	.section .data.x68kit_stack_size,"aw"
	.balign	2
	.weak	x68kit_stack_size
x68kit_stack_size:
	.long	0

| a0 = the process's memory block, a1 = the end of the bss, a2 = the command line
	routine	_start
	no_caller
	bra.s	1f
	.asciz	"#HUPAIR"
1:	move.l	%a0,x68kit_process
	move.l	%a2,x68kit_command_line
	move.l	x68kit_stack_size,%d0
	bne.s	2f
	move.l	.LBLOCK_END(%a0),%d0
	sub.l	%a1,%d0
	lsr.l	#.LRECURSION_SHARE_SHIFT,%d0
2:	move.l	%a1,%d1
	add.l	#.LSLACK+.LSTACK_RESERVE,%d1
	moveq	#-4,%d3
	and.l	%d3,%d0
	and.l	%d3,%d1
	move.l	%d1,x68kit_stack_limit
	move.l	%d1,x68kit_emergency_stack
	add.l	%d0,%d1
	bcs.s	3f
	move.l	.LBLOCK_END(%a0),%d0
	sub.l	%d1,%d0
	bcs.s	3f
	move.l	#.LSTACK_WANTED,%d2
	cmp.l	%d0,%d2
	bls.s	4f
	move.l	#.LSTACK_LEAST,%d2
	cmp.l	%d0,%d2
	bhi.s	3f
4:	add.l	%d2,%d1
	move.l	%d1,x68kit_heap_start
	move.l	%d1,%sp
	lea	.LBLOCK_HEADER(%a0),%a0
	sub.l	%a0,%d1
	move.l	%d1,-(%sp)
	pea	(%a0)
	.short	.LDOS_SETBLOCK
	jsr	x68kit_initialise
	jsr	main
	move.w	%d0,-(%sp)
	.short	.LDOS_EXIT2
3:	lea	.Lno_room,%a2
	jmp	x68kit_fail
	end_routine _start

	routine	x68kit_stack_overflow
	no_caller
	jsr	x68kit_abandon_stack
	lea	.Loverflow,%a2
	jmp	x68kit_fail
	end_routine x68kit_stack_overflow

| The panic handler calls this first. It leaves the handler's pc, a6 and sp, for x68kit's backtrace.
	variable x68kit_panic_site, 12
	routine	x68kit_note_panic
	lea	x68kit_panic_site,%a0
	move.l	(%sp)+,%a1
	movem.l	%a1/%a6-%a7,(%a0)
	jmp	(%a1)
	end_routine x68kit_note_panic

| Where Human68k goes on Ctrl-C, once the program has an exit hook.
	routine	x68kit_on_break
	no_caller
	jsr	x68kit_abandon_stack
	move.w	#.LBREAK_STATUS,-(%sp)
	.short	.LDOS_EXIT2
	end_routine x68kit_on_break

| Moves to the space below the stack limit, and runs the cleanup there.
	routine	x68kit_abandon_stack
	no_caller
	move.l	(%sp),%a0
	move.l	x68kit_emergency_stack,%sp
	move.l	#x68kit_end,x68kit_stack_limit
	move.l	x68kit_cleanup,%d0
	beq.s	1f
	pea	(%a0)
	move.l	%d0,%a0
1:	jmp	(%a0)
	end_routine x68kit_abandon_stack

| Prints the message at a2 and exits as a panic does.
	routine	x68kit_fail
	no_caller
	move.w	#.LSTDERR,-(%sp)
	pea	(%a2)
	.short	.LDOS_FPUTS
	move.w	#.LPANIC_STATUS,-(%sp)
	.short	.LDOS_EXIT2
	end_routine x68kit_fail

	.section .rodata.x68kit_no_room,"a"
.Lno_room:
	.asciz	"not enough memory for the stack\r\n"
	.section .rodata.x68kit_overflow,"a"
.Loverflow:
	.asciz	"stack overflow\r\n"

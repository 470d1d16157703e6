| Supervisor mode, the interrupt mask, and the way into a Rust interrupt handler.

	.equ	.LIOCS_B_SUPER, 0x81 - 0x100
	.equ	.LSUPERVISOR_BIT, 0x2000
	.equ	.LINTERRUPT_MASK, 0x0700
	.equ	.LHANDLER_STACK, 4096

	variable x68kit_has_handlers, 1
	variable x68kit_interrupt_depth, 1

| Enters supervisor mode on the same stack. d0 = the old supervisor stack, or -1 if already there.
	routine	x68kit_enter_supervisor
	move.w	%sr,%d0
	and.w	#.LSUPERVISOR_BIT,%d0
	bne.s	1f
	sub.l	%a1,%a1
	moveq	#.LIOCS_B_SUPER,%d0
	trap	#15
	rts
1:	moveq	#-1,%d0
	rts
	end_routine x68kit_enter_supervisor

| Undoes x68kit_enter_supervisor, given its d0.
	routine	x68kit_leave_supervisor
	tst.l	%d0
	bmi.s	1f
	move.l	%sp,%usp
	move.l	%d0,%sp
	and.w	#~.LSUPERVISOR_BIT,%sr
1:	rts
	end_routine x68kit_leave_supervisor

| Also enters supervisor mode. d0 and d1 = what x68kit_restore_interrupts needs.
	routine	x68kit_mask_interrupts
	jsr	x68kit_enter_supervisor
	moveq	#0,%d1
	move.w	%sr,%d1
	or.w	#.LINTERRUPT_MASK,%sr
	rts
	end_routine x68kit_mask_interrupts

	routine	x68kit_restore_interrupts
	move.w	%d1,%sr
	jmp	x68kit_leave_supervisor
	end_routine x68kit_restore_interrupts

| Jumped to from an interrupt, with the handler's address pushed. The system's stack is small, so
| handlers share one of their own, with its own limit. Nothing may come between counting the depth
| and changing stacks.
	.macro	handler_entry name, return
	routine	\name
	no_caller
	movem.l	%d0-%d2/%a0-%a2,-(%sp)
	move.l	6*4(%sp),%a0
	move.l	x68kit_stack_limit,-(%sp)
	move.w	%sr,%d0
	move.l	%sp,%a2
	or.w	#.LINTERRUPT_MASK,%sr
	tst.b	x68kit_interrupt_depth
	bne.s	1f
	lea	.Lhandler_stack_top,%sp
	move.l	#.Lhandler_stack_limit,x68kit_stack_limit
1:	addq.b	#1,x68kit_interrupt_depth
	move.w	%d0,%sr
	jsr	(%a0)
	or.w	#.LINTERRUPT_MASK,%sr
	subq.b	#1,x68kit_interrupt_depth
	move.l	%a2,%sp
	move.l	(%sp)+,x68kit_stack_limit
	movem.l	(%sp)+,%d0-%d2/%a0-%a2
	addq.l	#4,%sp
	\return
	end_routine \name
	.endm

	handler_entry x68kit_interrupt, rte
| The same for a function that a driver calls from its own handler.
	handler_entry x68kit_interrupt_subroutine, rts

	.section .bss.x68kit_handler_stack,"aw",@nobits
	.balign	2
	.skip	.LSLACK + .LSTACK_RESERVE
.Lhandler_stack_limit:
	.skip	.LHANDLER_STACK + .LSTACK_HANDLERS
.Lhandler_stack_top:

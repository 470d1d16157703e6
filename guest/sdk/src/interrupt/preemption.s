| For each channel, the address of a handler, and then a way into it that lowers the CPU's interrupt
| mask first. The channel itself is masked meanwhile, so the handler never interrupts itself.

	.equ	.LIMRA, 0xe88013
	.equ	.LIMRB, 0xe88015
	.equ	.LMFP_ALLOWED, 0x2500
	.equ	.LMFP_MASKED, 0x2600

	.macro	preemptible name, imr, bit
	.pushsection .data.\name,"aw"
	.balign	4
	.globl	\name
\name:	.long	0
	bclr	#\bit,\imr
	move.w	#.LMFP_ALLOWED,%sr
	pea	1f(%pc)
	move.w	%sr,-(%sp)
	move.l	\name,-(%sp)
	rts
1:	move.w	#.LMFP_MASKED,%sr
	bset	#\bit,\imr
	rte
	.popsection
	.endm

	preemptible x68kit_preemptible_fm, .LIMRB, 3
	preemptible x68kit_preemptible_timer_d, .LIMRB, 4
	preemptible x68kit_preemptible_timer_c, .LIMRB, 5
	preemptible x68kit_preemptible_keyboard, .LIMRA, 4
	preemptible x68kit_preemptible_timer_a, .LIMRA, 5

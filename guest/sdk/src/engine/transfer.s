| The copies to the sprite controller, and the raster interrupt's handler.

	.equ	.LR09, 0xe80012
	.equ	.LGPIP, 0xe88001
	.equ	.LIMRA, 0xe88013
| IMRA and IMRB with only the raster's channel left.
	.equ	.LONLY_RASTER, 0x4000
	.equ	.LMFP_ALLOWED, 0x2500

	.pushsection .text.x68kit_copy_sprites,"ax"
	.balign	2
| Copies d0.w sprites, up to 128, from a0 to a1. Changes those three.
	.globl	x68kit_copy_sprites
	.type	x68kit_copy_sprites,@function
x68kit_copy_sprites:
	lsl.w	#2,%d0
	neg.w	%d0
	add.w	#2f-1f,%d0
	jmp	1f(%pc,%d0.w)
1:	.rept	2*128
	move.l	(%a0)+,(%a1)+
	.endr
2:	rts
	.size	x68kit_copy_sprites,.-x68kit_copy_sprites

| The same for up to 64, to every second sprite.
	.globl	x68kit_copy_band
	.type	x68kit_copy_band,@function
x68kit_copy_band:
	mulu.w	#6,%d0
	neg.w	%d0
	add.w	#2f-1f,%d0
	jmp	1f(%pc,%d0.w)
1:	.rept	64
	move.l	(%a0)+,(%a1)+
	move.l	(%a0)+,(%a1)+
	addq.l	#8,%a1
	.endr
2:	rts
	.size	x68kit_copy_band,.-x68kit_copy_band
	.popsection

	.pushsection .bss.x68kit_raster_program,"aw",@nobits
	.balign	2
| The next step of the frame's program.
	.globl	x68kit_raster_program
x68kit_raster_program:
	.skip	4
	.popsection

| A program has a group of steps for each interrupt. A group starts with the raster of the next one,
| which is set first: a late handler then delays the next, but does not lose it. Each step is the
| address of its routine, and its operands.
	.pushsection .text.x68kit_raster_handler,"ax"
	.balign	2
	.macro	next_step
	move.l	(%a0)+,%a1
	jmp	(%a1)
	.endm

	.globl	x68kit_raster_handler, x68kit_step_write, x68kit_step_write_in_sync
	.globl	x68kit_step_band, x68kit_step_end
	.type	x68kit_raster_handler,@function
x68kit_raster_handler:
	move.l	%a0,-(%sp)
	move.l	%a1,-(%sp)
	move.l	x68kit_raster_program,%a0
	move.w	(%a0)+,.LR09
	next_step

| Operands: an address, and a word for it.
x68kit_step_write:
	move.l	(%a0)+,%a1
	move.w	(%a0)+,(%a1)
	next_step

| The same, in the next horizontal sync. The loop is shorter than the pulse.
x68kit_step_write_in_sync:
	lea	.LGPIP,%a1
1:	tst.b	(%a1)
	bpl.s	1b
	move.l	(%a0)+,%a1
	move.w	(%a0)+,(%a1)
	next_step

| Operands: the first sprite's registers, a count, and the band. It ends its group. Raster effects
| can interrupt the copy, and nothing else can.
x68kit_step_band:
	move.l	%d0,-(%sp)
	lea	.LIMRA,%a1
	movep.w	0(%a1),%d0
	move.w	%d0,-(%sp)
	and.w	#.LONLY_RASTER,%d0
	movep.w	%d0,0(%a1)
	move.l	(%a0)+,%a1
	move.w	(%a0)+,%d0
	addq.l	#4,%a0
	move.l	%a0,x68kit_raster_program
	move.w	#.LMFP_ALLOWED,%sr
	move.l	-(%a0),%a0
	jsr	x68kit_copy_band
	move.w	(%sp)+,%d0
	lea	.LIMRA,%a1
	movep.w	%d0,0(%a1)
	move.l	(%sp)+,%d0
	bra.s	1f

x68kit_step_end:
	move.l	%a0,x68kit_raster_program
1:	move.l	(%sp)+,%a1
	move.l	(%sp)+,%a0
	rte
	.size	x68kit_raster_handler,.-x68kit_raster_handler
	.popsection

| 32-bit multiplication, division and bit counting. Operands are d0 and d1.

| d0 = d0 * d1. A MULU takes 38 to 70 cycles, so upper halves that are zero are skipped.
	routine	x68kit_multiply32
	move.l	%d0,%d2
	swap	%d2
	tst.w	%d2
	beq.s	1f
	mulu.w	%d1,%d2
1:	move.w	%d1,%a0
	swap	%d1
	tst.w	%d1
	beq.s	2f
	mulu.w	%d0,%d1
	add.w	%d1,%d2
2:	move.w	%a0,%d1
	mulu.w	%d1,%d0
	swap	%d0
	add.w	%d2,%d0
	swap	%d0
	rts
	end_routine x68kit_multiply32

| d0:d1 = d0 * d1
	routine	x68kit_multiply32x32
	move.l	%d0,%d2
	or.l	%d1,%d2
	swap	%d2
	tst.w	%d2
	bne.s	1f
	mulu.w	%d0,%d1
	moveq	#0,%d0
	rts
1:	move.l	%d3,%a0
	move.l	%d4,%a1
	move.w	%d0,%d2
	swap	%d0
	move.l	%d1,%d3
	swap	%d3
	move.w	%d0,%d4
	mulu.w	%d1,%d4		| upper * lower
	mulu.w	%d3,%d0		| upper * upper
	mulu.w	%d2,%d3		| lower * upper
	mulu.w	%d2,%d1		| lower * lower
	moveq	#0,%d2
	add.l	%d4,%d3
	addx.w	%d2,%d2
	swap	%d2
	swap	%d3
	move.w	%d3,%d2
	clr.w	%d3
	add.l	%d3,%d1
	addx.l	%d2,%d0
	move.l	%a0,%d3
	move.l	%a1,%d4
	rts
	end_routine x68kit_multiply32x32

| Read as unsigned, a negative factor adds the other one to the upper half.
	routine	x68kit_multiply32x32_signed
	moveq	#0,%d2
	tst.l	%d0
	bpl.s	1f
	move.l	%d1,%d2
1:	tst.l	%d1
	bpl.s	2f
	add.l	%d0,%d2
2:	move.l	%d2,-(%sp)
	.cfi_adjust_cfa_offset 4
	jsr	x68kit_multiply32x32
	sub.l	(%sp)+,%d0
	.cfi_adjust_cfa_offset -4
	rts
	end_routine x68kit_multiply32x32_signed

| d0 = d0 / d1, d1 = d0 % d1. Keeps a1.
	routine	x68kit_divide32
	cmp.l	#0xffff,%d1
	bhi.s	2f
	divu.w	%d1,%d0
	bvs.s	1f
	swap	%d0
	move.w	%d0,%d1
	clr.w	%d0
	swap	%d0
	rts
| The quotient has two digits of 16 bits.
1:	move.l	%d0,%d2
	clr.w	%d2
	swap	%d2
	divu.w	%d1,%d2
	move.w	%d2,%a0
	move.w	%d0,%d2
	divu.w	%d1,%d2
	move.w	%a0,%d0
	swap	%d0
	move.w	%d2,%d0
	swap	%d2
	move.w	%d2,%d1
	rts
| The divisor is too large for DIVU, so the quotient has at most 16 bits: shift and subtract.
2:	cmp.l	%d1,%d0
	bcc.s	3f
	move.l	%d0,%d1
	moveq	#0,%d0
	rts
3:	move.l	%d3,%a0
	moveq	#0,%d2
	swap	%d0
	move.w	%d0,%d2
	clr.w	%d0
	moveq	#15,%d3
4:	add.l	%d0,%d0
	addx.l	%d2,%d2
	cmp.l	%d1,%d2
	bcs.s	5f
	sub.l	%d1,%d2
	addq.w	#1,%d0
5:	dbra	%d3,4b
	move.l	%d2,%d1
	move.l	%a0,%d3
	rts
	end_routine x68kit_divide32

| The remainder takes the dividend's sign.
	routine	x68kit_divide32_signed
	tst.l	%d0
	bpl.s	1f
	neg.l	%d0
	bsr.s	1f
	neg.l	%d0
	neg.l	%d1
	rts
1:	tst.l	%d1
	bmi.s	2f
	jmp	x68kit_divide32
2:	neg.l	%d1
	jsr	x68kit_divide32
	neg.l	%d0
	rts
	end_routine x68kit_divide32_signed

	routine	x68kit_ones32
	lea	x68kit_ones,%a0
	moveq	#0,%d1
	moveq	#0,%d2
	.rept	2
	move.b	%d0,%d2
	add.b	(%a0,%d2.w),%d1
	lsr.w	#8,%d0
	add.b	(%a0,%d0.w),%d1
	swap	%d0
	.endr
	move.l	%d1,%d0
	rts
	end_routine x68kit_ones32

	routine	x68kit_leading_zeros32
	moveq	#8,%d1
	swap	%d0
	tst.w	%d0
	bne.s	1f
	moveq	#24,%d1
	swap	%d0
1:	cmp.w	#0xff,%d0
	bls.s	2f
	lsr.w	#8,%d0
	subq.w	#8,%d1
2:	lea	x68kit_leading_zeros,%a0
	add.b	(%a0,%d0.w),%d1
	move.l	%d1,%d0
	rts
	end_routine x68kit_leading_zeros32

	routine	x68kit_trailing_zeros32
	moveq	#0,%d1
	tst.w	%d0
	bne.s	1f
	moveq	#16,%d1
	swap	%d0
1:	tst.b	%d0
	bne.s	2f
	lsr.w	#8,%d0
	addq.w	#8,%d1
2:	and.w	#0xff,%d0
	lea	x68kit_trailing_zeros,%a0
	add.b	(%a0,%d0.w),%d1
	move.l	%d1,%d0
	rts
	end_routine x68kit_trailing_zeros32

| A table that gives, for each byte .Ln, the number of bits .Lbit for which `term` is not zero.
	.macro	bit_table name, term
	.section .rodata.\name,"a"
	.globl	\name
\name:
	.set	.Ln, 0
	.rept	256
	.set	.Lcount, 0
	.irp	bit, 0, 1, 2, 3, 4, 5, 6, 7
	.set	.Lbit, \bit
	.if	\term
	.set	.Lcount, .Lcount + 1
	.endif
	.endr
	.byte	.Lcount
	.set	.Ln, .Ln + 1
	.endr
	.endm

	bit_table x68kit_ones, "(.Ln >> .Lbit) & 1"
	bit_table x68kit_leading_zeros, "(.Ln >> .Lbit) == 0"
	bit_table x68kit_trailing_zeros, "(.Ln & ((2 << .Lbit) - 1)) == 0"

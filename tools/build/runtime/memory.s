| Block operations: a0 = destination, a1 = source, and the size in d0.

	.equ	.LSHORT_BLOCK, 16
| UNROLLED_LONGS in the compiler.
	.equ	.LUNROLLED_LONGS, 64

| Does the one-word instruction `move` `count` times, sixteen to a pass. Changes d1 and `count`.
	.macro	repeat count, move
	moveq	#15,%d1
	and.w	\count,%d1
	add.w	%d1,%d1
	neg.w	%d1
	lsr.l	#4,\count
	jmp	9f(%pc,%d1.w)
8:	.rept	16
	\move
	.endr
9:	subq.l	#1,\count
	bcc.s	8b
	.endm

| Moves d0 bytes, as longs unless just one of the addresses is odd.
	.macro	copy from, to
	moveq	#.LSHORT_BLOCK,%d1
	cmp.l	%d1,%d0
	bcs.s	3f
	move.w	%a0,%d1
	move.w	%a1,%d2
	eor.w	%d1,%d2
	lsr.w	#1,%d2
	bcs.s	4f
	lsr.w	#1,%d1
	bcc.s	1f
	move.b	\from,\to
	subq.l	#1,%d0
1:	move.l	%d0,%d2
	lsr.l	#2,%d2
	repeat	%d2, "move.l \from,\to"
	and.w	#3,%d0
	bra.s	3f
2:	move.b	\from,\to
3:	dbra	%d0,2b
	rts
4:	repeat	%d0, "move.b \from,\to"
	rts
	.endm

	routine	x68kit_memcpy
	copy	"(%a1)+", "(%a0)+"
	end_routine x68kit_memcpy

	routine	x68kit_memmove
	cmp.l	%a1,%a0
	bhi.s	5f
	jmp	x68kit_memcpy
5:	add.l	%d0,%a0
	add.l	%d0,%a1
	copy	"-(%a1)", "-(%a0)"
	end_routine x68kit_memmove

| d0.b = the byte, d1 = the size
	routine	x68kit_memset
	moveq	#.LSHORT_BLOCK,%d2
	cmp.l	%d2,%d1
	bcs.s	3f
	move.w	%a0,%d2
	lsr.w	#1,%d2
	bcc.s	1f
	move.b	%d0,(%a0)+
	subq.l	#1,%d1
1:	move.b	%d0,%d2
	lsl.w	#8,%d0
	move.b	%d2,%d0
	move.w	%d0,%d2
	swap	%d0
	move.w	%d2,%d0
	move.w	%d1,%a1
	move.l	%d1,%d2
	lsr.l	#2,%d2
	repeat	%d2, "move.l %d0,(%a0)+"
	move.w	%a1,%d1
	and.w	#3,%d1
	bra.s	3f
2:	move.b	%d0,(%a0)+
3:	dbra	%d1,2b
	rts
	end_routine x68kit_memset

| d0 = -1, 0 or 1. Big-endian longs compare as their bytes do.
	routine	x68kit_memcmp
	move.w	%a0,%d1
	move.w	%a1,%d2
	or.w	%d2,%d1
	lsr.w	#1,%d1
	bcs.s	4f
	bra.s	2f
1:	cmpm.l	(%a1)+,(%a0)+
	bne.s	5f
2:	subq.l	#4,%d0
	bcc.s	1b
	addq.l	#4,%d0
	bra.s	4f
3:	cmpm.b	(%a1)+,(%a0)+
	bne.s	5f
4:	subq.l	#1,%d0
	bcc.s	3b
	moveq	#0,%d0
	rts
5:	bcs.s	6f
	moveq	#1,%d0
	rts
6:	moveq	#-1,%d0
	rts
	end_routine x68kit_memcmp

| Entered part of the way through, for a size known when compiling. These change only a0 and a1.
	routine	x68kit_copy_longs
	.rept	.LUNROLLED_LONGS
	move.l	(%a1)+,(%a0)+
	.endr
	rts
	end_routine x68kit_copy_longs

	routine	x68kit_fill_longs
	.rept	.LUNROLLED_LONGS
	move.l	%d0,(%a0)+
	.endr
	rts
	end_routine x68kit_fill_longs

| Stores d0 at a0, which may be odd.
	routine	x68kit_store_pointer
	moveq	#3,%d1
1:	rol.l	#8,%d0
	move.b	%d0,(%a0)+
	dbra	%d1,1b
	rts
	end_routine x68kit_store_pointer

| GCC calls these by itself, with its own convention. It may want the destination back in d0 or a0.
	routine	memcpy
	movem.l	4(%sp),%a0-%a1
	move.l	12(%sp),%d0
	jsr	x68kit_memcpy
	move.l	4(%sp),%a0
	move.l	%a0,%d0
	rts
	end_routine memcpy

	routine	memset
	move.l	4(%sp),%a0
	movem.l	8(%sp),%d0-%d1
	jsr	x68kit_memset
	move.l	4(%sp),%a0
	move.l	%a0,%d0
	rts
	end_routine memset

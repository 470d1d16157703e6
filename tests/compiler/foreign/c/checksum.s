| The sum of so many bytes.
	.globl	checksum
checksum:
	move.l	4(%sp),%a0
	move.l	8(%sp),%d1
	moveq	#0,%d0
	bra.s	2f
1:	add.b	(%a0)+,%d0
2:	dbra	%d1,1b
	rts

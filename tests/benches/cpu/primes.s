| Sums the primes below 65,536 by trial division: divisions, whose time depends on the operands.
	moveq #0,d0
	moveq #19,d7
pass:	moveq #5,d1
number:	moveq #3,d2
divide:	move.l d1,d3
	divu d2,d3
	move.w d3,d4
	swap d3
	tst.w d3
	beq.s next
	addq.w #2,d2
	cmp.w d2,d4
	bcc.s divide
	add.l d1,d0
next:	addq.w #2,d1
	bcc.s number
	dbra d7,pass
	stop #0x2700

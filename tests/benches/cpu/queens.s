| Counts the ways to place thirteen queens: recursion, saved registers and unpredictable branches.
	moveq #0,d0
	moveq #0,d1
	moveq #0,d2
	moveq #0,d3
	move.w #0x1fff,d7
	bsr.s place
	stop #0x2700

| d1 holds the attacked columns, d2 and d3 the attacked diagonals.
place:	cmp.w d7,d1
	bne.s search
	addq.l #1,d0
	rts
search:	move.w d1,d4
	or.w d2,d4
	or.w d3,d4
	not.w d4
	and.w d7,d4
	beq.s done
square:	move.w d4,d5
	neg.w d5
	and.w d4,d5
	eor.w d5,d4
	movem.l d1-d4,-(sp)
	or.w d5,d1
	or.w d5,d2
	add.w d2,d2
	or.w d5,d3
	lsr.w #1,d3
	bsr.s place
	movem.l (sp)+,d1-d4
	tst.w d4
	bne.s square
done:	rts

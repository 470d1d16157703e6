| Sorts by insertion through a comparison routine, as compiled C would: calls and stack arguments.
	moveq #0,d0
	moveq #1,d5
	lea compare(pc),a4
	moveq #119,d7
pass:	lea 0x10000,a2
	clr.l (a2)+
	move.w #499,d6
item:	mulu #25173,d5
	addi.w #13849,d5
	movea.l a2,a3
	addq.l #4,a2
shift:	move.l -(a3),-(sp)
	move.l d5,-(sp)
	jsr (a4)
	addq.l #8,sp
	tst.b d1
	beq.s insert
	move.l (a3),4(a3)
	bra.s shift
insert:	move.l d5,4(a3)
	dbra d6,item
	add.l 0x10400,d0
	dbra d7,pass
	stop #0x2700

compare:
	link a6,#0
	move.l 8(a6),d1
	cmp.l 12(a6),d1
	scs d1
	unlk a6
	rts

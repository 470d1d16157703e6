| Copies a buffer again and again, mixing each word into a sum: one tight loop.
	moveq #1,d0
	move.w #1999,d7
pass:	lea 0x10000,a0
	lea 0x20000,a1
	move.w #8191,d6
word:	move.w (a0),d1
	move.w d1,(a1)+
	add.w d6,d1
	eor.w d1,d0
	rol.l #3,d0
	move.w d0,(a0)+
	dbra d6,word
	dbra d7,pass
	stop #0x2700

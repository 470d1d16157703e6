| A guest with much to get wrong: recursion, a fast timer interrupt, the clock, stdin, console
| output and an open file. Each round copies a byte of stdin, or a dot, to the console and OUT.TXT.
	.equ ROUNDS,40

	move.w #0x20,-(sp)
	push_string "OUT.TXT"
	dos 0x3c,6		| _CREATE
	move.w d0,handle
	pea 0x14210000		| The host's clock would make the file's date differ from run to run.
	move.w d0,-(sp)
	dos 0x87,6		| _FILEDATE
	lea tick,a1
	move.w #0x0704,d1	| every 4 x 50 microseconds
	iocs 0x6b		| _TIMERDST
	moveq #ROUNDS-1,d7
round:	moveq #16,d0
	bsr fibonacci
	add.l d0,sum
	iocs 0x7f		| _ONTIME
	add.l d0,sum
	bsr copy_byte
	dbra d7,round
finish:	suba.l a1,a1
	iocs 0x6b
	exit #3

fibonacci:
	cmp.l #2,d0
	blt.s 1f
	subq.l #1,d0
	move.l d0,-(sp)
	bsr.s fibonacci
	move.l (sp),d1
	move.l d0,(sp)
	move.l d1,d0
	subq.l #1,d0
	bsr.s fibonacci
	add.l (sp)+,d0
1:	rts

copy_byte:
	move.b #'.',byte
	pea 1
	pea byte
	clr.w -(sp)
	dos 0x3f		| _READ
	move.w #1,(sp)
	dos 0x40		| _WRITE
	move.w handle,(sp)
	dos 0x40,10
	rts

tick:	move.l d0,-(sp)
	moveq #40,d0
1:	dbra d0,1b
	addq.l #1,ticks
	move.l (sp)+,d0
	rte

	.data
sum:	.long 0
ticks:	.long 0
handle:	.word 0
byte:	.byte 0

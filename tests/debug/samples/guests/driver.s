| Stays resident with a slow character device, SINK, which sums the bytes that it is given. It also
| hooks a DOS call and an IOCS call, and chains to the old vectors. `trap #3` gives its sum.
	.macro hook vector, handler
	pea \handler
	move.w #\vector,-(sp)
	dos 0x25,6		| _INTVCS
	.endm

	hook 0x23,query
	hook 0xff30,version
	move.l d0,old_version
	hook 0x17f,ontime
	move.l d0,old_ontime
	supervisor
	move.l 0x1c1c,a0
	move.l #header,(a0)
	move.l d0,-(sp)
	dos 0x20,4
	clr.w -(sp)
	pea end-_start
	dos 0x31		| _KEEPPR

header:	.long -1
	.word 0x8000
	.long strategy, interrupt
	.ascii "SINK    "

strategy:
	move.l a5,request
	rts

interrupt:
	move.l request,a5
	move.l 14(a5),a0
	move.l 18(a5),d1
1:	moveq #0,d0
	move.b (a0)+,d0
	add.w d0,sum
	move.w #9999,d0
2:	dbra d0,2b
	subq.l #1,d1
	bne.s 1b
	rts

version:
	add.w #1000,sum
	move.l old_version,-(sp)
	rts

ontime:	add.w #2000,sum
	move.l old_ontime,-(sp)
	rts

query:	move.w sum,d0
	rte

request: .long 0
old_version: .long 0
old_ontime: .long 0
sum:	.word 0
end:

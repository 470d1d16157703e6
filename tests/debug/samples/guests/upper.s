| Copies stdin to stdout in capitals, slowly, and exits with the number of bytes.
	moveq #0,d7
next:	pea 1
	pea byte
	clr.w -(sp)
	dos 0x3f,10		| _READ
	subq.l #1,d0
	bne.s end
	cmp.b #'a',byte
	blo.s 1f
	sub.b #32,byte
1:	move.w #9999,d0
2:	dbra d0,2b
	pea 1
	pea byte
	move.w #1,-(sp)
	dos 0x40,10		| _WRITE
	addq.w #1,d7
	bra.s next
end:	exit d7

	.data
byte:	.byte 0

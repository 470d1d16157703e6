| Plays FM notes on the YM2151's timer interrupt, over ADPCM that the DMAC feeds.
	.macro opm register, value
	move.b #\register,d1
	move.b \value,d2
	iocs 0x68		| _OPMSET
	.endm

	opm 0x18,#0xd0		| the LFO's rate and depth, and the channel's sensitivity to it
	opm 0x19,#0xc0
	opm 0x38,#0x50
	opm 0x20,#0xff		| both sides, feedback, four carriers
	opm 0x58,#1
	opm 0x98,#0x1f		| attack, decay and release of the last operator
	opm 0xb8,#0x08
	opm 0xf8,#0xf6
	lea note,a1
	iocs 0x6a		| _OPMINTST
	opm 0x12,#0xa0
	opm 0x14,#0x0a
	lea sample,a1
	move.w #3999,d0
1:	move.b d0,(a1)+
	dbra d0,1b
	move.w #0x403,d1
	move.l #4000,d2
	lea sample,a1
	iocs 0x60		| _ADPCMOUT
2:	iocs 0x66		| _ADPCMSNS
	tst.l d0
	bne.s 2b
	suba.l a1,a1
	iocs 0x6a
	exit notes

note:	movem.l d0-d2,-(sp)
	addq.w #1,notes
	opm 0x14,#0x2a
	opm 0x08,#0
	move.w notes,d0
	lsl.b #2,d0
	opm 0x28,d0
	opm 0x08,#0x78
	movem.l (sp)+,d0-d2
	rte

	.data
notes:	.word 0
	.bss
sample:	.space 4000

| Moves a sprite over a scrolling BG, graphics and text, with a raster interrupt and a raster copy.
	supervisor
	moveq #10,d1
	iocs 0x10		| _CRTMOD
	iocs 0xaf		| _OS_CUROF
	iocs 0x90		| _G_CLR_ON
	iocs 0xc0		| _SP_INIT
	iocs 0xc1		| _SP_ON
	push_string "SPRITES"
	dos 0x09,4		| _PRINT
	lea 0xc00000+100*1024,a0
	move.w #16*512-1,d0
1:	move.w d0,(a0)+
	dbra d0,1b
	lea 0xe82220,a0		| palette block 1, and patterns 1 to 3
	lea 0xeb8080,a1
	moveq #15,d0
2:	move.w d0,d1
	mulu #0x1357,d1
	move.w d1,(a0)+
	.rept 12
	move.w d1,(a1)+
	.endr
	dbra d0,2b
	move.w #0x0104,0xebc000+20*128+8
	move.w #0x0201,0xeb0808	| BG 0 on
	move.l #0x41020003,0xeb0004
	move.w #0x0120,0xe8002c	| copy text rows 4-7 to 128-131, on every line
	move.w #0x000b,0xe80480
	lea split,a1
	move.w #300,d1
	iocs 0x6d		| _CRTCRAS

	moveq #23,d7
frame:	btst #4,0xe88001
	beq.s frame
3:	btst #4,0xe88001
	bne.s 3b
	addq.w #5,0xeb0000
	addq.w #3,0xeb0002
	subq.w #1,0xeb0800
	dbra d7,frame
	suba.l a1,a1
	iocs 0x6d
	exit splits

split:	addq.w #1,splits
	move.w splits,0xe80018	| the graphics' scroll
	rte

	.data
splits:	.word 0

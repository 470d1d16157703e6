| Times common calls by the IOCS's own clock, at 10 MHz, and writes `NAME CYCLES` lines to stderr.
| The figures include the loading of the arguments, the trap, and the timer's interrupts.

	.macro time name
	bra 9f
8:	.asciz "\name "
	.even
9:	lea 8b(pc),a4
	lea 7f(pc),a5
	bsr measure
	bra 6f
7:
	.endm
	.macro end
	rts
6:
	.endm
	.macro figure number, values:vararg
	bra 5f
4:	.word \values
5:	lea 4b(pc),a1
	iocs \number
	.endm
	.macro home
	moveq #0,d1; moveq #0,d2; iocs 0x23
	.endm

	move.w #1,-(sp); push_string "CON"; dos 0x3D,6
	move.w #1,-(sp); move.w d0,-(sp); dos 0x46,4
	iocs 0xAF

	time B_KEYSNS; iocs 0x01; end
	time B_SFTSNS; iocs 0x02; end
	time BITSNS; moveq #3,d1; iocs 0x04; end
	time JOYGET; moveq #0,d1; iocs 0x3B; end
	time ONTIME; iocs 0x7F; end
	time MS_GETDT; iocs 0x74; end
	time OPMSET; moveq #0x20,d1; moveq #0,d2; iocs 0x68; end
	time DOS_KEYSNS; dos 0x0B; end
	time DOS_INPOUT; move.w #0xFF,-(sp); dos 0x06,2; end

	time B_LOCATE; home; end
	time B_COLOR; moveq #3,d1; iocs 0x22; end
	time B_PUTC; home; moveq #65,d1; iocs 0x20; end
	time B_PUTC_kanji; home; move.w #0x8ABF,d1; iocs 0x20; end
	time B_PRINT_40; home; lea line,a1; iocs 0x21; end
	time B_PUTMES_40; moveq #3,d1; moveq #0,d2; moveq #0,d3; moveq #39,d4; lea line,a1; iocs 0x2F; end
	time B_ERA_ST; moveq #2,d1; iocs 0x2B; end
	time B_CLR_ST; moveq #2,d1; iocs 0x2A; end
	time DOS_PUTCHAR; home; move.w #65,-(sp); dos 0x02,2; end
	time DOS_PRINT_40; home; pea line; dos 0x09,4; end
	time DOS_WRITE_40; home; pea 40; pea line; move.w #1,-(sp); dos 0x40,10; end
	moveq #0,d1; moveq #30,d2; iocs 0x23
	time scroll; moveq #10,d1; iocs 0x20; end
	time TXFILL_64x64; figure 0xD7, 0,8,8,64,64,0xFFFF; end
	time FNTGET; move.l #0x88ABF,d1; lea buffer,a1; iocs 0x19; end

	moveq #8,d1; iocs 0x10
	iocs 0x90
	time GPALET; moveq #1,d1; moveq #2,d2; iocs 0x94; end
	time HOME; moveq #0,d1; moveq #0,d2; moveq #0,d3; iocs 0xB3; end
	time WIPE; iocs 0xB5; end
	time PSET; figure 0xB6, 10,10,5; end
	time POINT; figure 0xB7, 10,10,5; end
	time LINE_10; figure 0xB8, 0,0,9,6,5,0xFFFF; end
	time LINE_200; figure 0xB8, 0,0,199,120,5,0xFFFF; end
	time BOX_100; figure 0xB9, 0,0,99,99,5,0xFFFF; end
	time FILL_8x8; figure 0xBA, 0,0,7,7,5; end
	time FILL_100x100; figure 0xBA, 0,0,99,99,5; end
	time CIRCLE_50; figure 0xBB, 200,200,50,5,0,360,256; end
	time PAINT_50; eor.w #1,colour; lea paint,a1; iocs 0xBC; end
	time SYMBOL_8; lea symbol,a1; iocs 0xBD; end
	time GETGRM_32x32; lea image,a1; iocs 0xBE; end
	time PUTGRM_32x32; lea image,a1; iocs 0xBF; end

	time SP_INIT; iocs 0xC0; end
	iocs 0xC1
	time SP_DEFCG; moveq #1,d1; moveq #1,d2; lea buffer,a1; iocs 0xC4; end
	time SP_REGST; move.l #0x80000001,d1; moveq #50,d2; moveq #50,d3; moveq #1,d4; moveq #3,d5; iocs 0xC6; end
	time BGSCRLST; move.l #0x80000000,d1; moveq #5,d2; moveq #5,d3; iocs 0xC8; end
	time BGTEXTST; moveq #0,d1; moveq #1,d2; moveq #1,d3; moveq #1,d4; iocs 0xCD; end
	time BGTEXTCL; moveq #0,d1; moveq #0,d2; iocs 0xCC; end
	time SPALET; move.l #0x80000001,d1; moveq #1,d2; moveq #5,d3; iocs 0xCF; end
	exit

| Runs the routine at a5 in ever larger batches, until one takes half a second.
measure:
	moveq #1,d7
1:	add.l d7,d7
	iocs 0x7F
	move.l d0,-(sp)
	move.l d7,d6
2:	jsr (a5)
	subq.l #1,d6
	bne 2b
	iocs 0x7F
	sub.l (sp)+,d0
	cmp.l #50,d0
	bcs 1b
	mulu #50000,d0
	add.l d0,d0
3:	lsr.l #1,d7
	bcs 4f
	lsr.l #1,d0
	bra 3b
| Without the loop's own cycles, and in decimal.
4:	sub.l #50,d0
	lea digits+8,a0
5:	moveq #0,d1
	swap d0; move.w d0,d1; divu #10,d1; move.w d1,d0
	swap d0; move.w d0,d1; divu #10,d1; move.w d1,d0
	swap d1; add.b #48,d1; move.b d1,-(a0)
	tst.l d0
	bne 5b
	move.w #2,-(sp); pea (a4); dos 0x1E,4
	pea (a0); dos 0x1E,6
	rts

	.data
line:	.asciz "The quick brown fox jumps over a lazy do"
digits:	.asciz "        \n"
	.even
paint:	.word 200,200
colour:	.word 2
	.long buffer, buffer+8191
symbol:	.word 0,300
	.long line+32
	.word 0x0101, 5, 0x0100
image:	.word 0,0,31,31
	.long buffer, buffer+8191
	.bss
buffer:	.space 8192

| Keeps every part of the machine busy: picture, mouse, both sound chips, DMA, a timer and files.
	.macro opm register, value
	move.b #\register,d1
	move.b #\value,d2
	iocs 0x68		| _OPMSET
	.endm

	supervisor
	moveq #4,d1
	iocs 0x10		| _CRTMOD
	iocs 0x90		| _G_CLR_ON
	iocs 0xc0		| _SP_INIT
	iocs 0xc1		| _SP_ON
	iocs 0x70		| _MS_INIT
	iocs 0x71		| _MS_CURON
	lea tick,a1
	move.w #0x0728,d1
	iocs 0x6b		| _TIMERDST
	opm 0x0f,0x90		| noise
	opm 0x18,0xc0		| the LFO's rate, and its two depths
	opm 0x19,0x40
	opm 0x19,0xc0
	opm 0x14,0x03		| both timers
	moveq #7,d3
voice:	move.b d3,d1
	add.b #0x20,d1
	move.b #0xfc,d2
	iocs 0x68
	add.b #0x78,d1		| the carrier's attack
	moveq #0x1f,d2
	iocs 0x68
	moveq #8,d1
	moveq #0x78,d2
	add.b d3,d2
	iocs 0x68
	dbra d3,voice
	move.w #0x403,d1
	move.l #60000,d2
	lea 0x30000,a1
	iocs 0x60		| _ADPCMOUT
	move.w #0x20,-(sp)
	push_string "OUT.TXT"
	dos 0x3c,6		| _CREATE
	move.w d0,d7
	move.w #0x20,-(sp)
	push_string "*.*"
	pea found
	dos 0x4e,10		| _FILES

	moveq #0x7f,d6
again:	push_string "a line\033[s\033[u\r\n"
	dos 0x09,4		| _PRINT
	pea 2
	pea found+30
	move.w d7,-(sp)
	dos 0x40,10		| _WRITE
	pea found
	dos 0x4f,4		| _NFILES
	dos 0x0b		| _KEYSNS
	fpack 0x3f		| __RND
	fpack 0x0e		| __RAND
	iocs 0x54		| _DATEGET
	iocs 0x74		| _MS_GETDT
	move.b 0xe90003,d0
	move.b 0xe88001,d0
	move.b 0xe88025,d0
	move.b 0xe98005,d0
	move.b 0xe8e00f,d0
	move.b d0,0xe8e00f
	dbra d6,again
	exit

tick:	rte

	.bss
found:	.space 54

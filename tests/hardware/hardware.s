| Names and macros for the guests that test the hardware. It ends in supervisor mode.

	.equ GVRAM, 0xc00000
	.equ TVRAM, 0xe00000
	.equ PLANE, 0x20000
	.equ CRTC, 0xe80000
	.equ ACTION, 0xe80480
	.equ GRAPHICS_PALETTE, 0xe82000
	.equ TEXT_PALETTE, 0xe82200
	.equ DEPTH, 0xe82400
	.equ PRIORITY, 0xe82500
	.equ SHOW, 0xe82600
	.equ GPIP, 0xe88001
	.equ AER, 0xe88003
	.equ IERA, 0xe88007
	.equ IERB, 0xe88009
	.equ IPRA, 0xe8800b
	.equ IPRB, 0xe8800d
	.equ ISRB, 0xe88011
	.equ IMRA, 0xe88013
	.equ IMRB, 0xe88015
	.equ VR, 0xe88017
	.equ TACR, 0xe88019
	.equ TCDCR, 0xe8801d
	.equ TADR, 0xe8801f
	.equ TDDR, 0xe88025
	.equ RSR, 0xe8802b
	.equ UDR, 0xe8802f
	.equ SPRITES, 0xeb0000
	.equ BG, 0xeb0800
	.equ PATTERNS, 0xeb8000
	.equ MAPS, 0xebc000

	.equ RED, 0x07c0
	.equ GREEN, 0xf800
	.equ BLUE, 0x003e

| Stores words from an address up.
	.macro words address, values:vararg
	lea \address,a0
	.irp value,\values
	move.w #\value,(a0)+
	.endr
	.endm

| Stores one word `count` times, `step` bytes apart.
	.macro repeat address, count, step, value
	lea \address,a0
	move.w #\count-1,d0
99:	move.w #\value,(a0)
	lea \step(a0),a0
	dbra d0,99b
	.endm

| Waits for a bit of GPIP to go low, or high, if it is not so already.
	.macro await_low bit
98:	btst #\bit,GPIP
	bne.s 98b
	.endm

	.macro await_high bit
97:	btst #\bit,GPIP
	beq.s 97b
	.endm

| Waits for vertical blanking to begin.
	.macro await_blanking
	await_high 4
	await_low 4
	.endm

| Reports the byte or the word at an address.
	.macro report_at size, address
	moveq #0,d0
	move.\size \address,d0
	report d0
	.endm

| 256x256 or 512x512 at 31 kHz, with `depth` in R20 and the video controller.
	.macro mode_256 depth=0
	words CRTC, 45,4,6,38
	words CRTC+40, \depth*256+0x10
	words DEPTH, \depth
	words BG+10, 45,10,40,0x10
	.endm

	.macro mode_512 depth=0
	words CRTC, 91,9,17,81
	words CRTC+40, \depth*256+0x15
	words DEPTH, \depth
	words BG+10, 0xff,21,40,0x15
	.endm

	iocs 0xaf	| no cursor
	supervisor
	st IMRA	| the IOCS masks the channels that it does not use
	st IMRB
	clr.w GRAPHICS_PALETTE	| and leaves the palette of 65,536 colours, which starts with 1

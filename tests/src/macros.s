| Macros for every assembled test guest.

| Makes DOS call $FFnn, then drops `bytes` of arguments. The flags survive.
	.macro dos number, bytes=0
	.word 0xff00+\number
	.if \bytes
	lea \bytes(sp),sp
	.endif
	.endm

	.macro iocs number
	moveq #((\number^0x80)-0x80),d0
	trap #15
	.endm

	.macro fpack number
	.word 0xfe00+\number
	.endm

| Pushes the address of a string.
	.macro push_string text
	.pushsection .data
string\@: .asciz "\text"
	.even
	.popsection
	pea string\@
	.endm

| Enters supervisor mode for good.
	.macro supervisor
	clr.l -(sp)
	dos 0x20,4
	.endm

| Writes a long to stdout as four raw bytes, for `Outcome::longs`. Registers survive; flags do not.
	.macro report value
	move.l \value,-(sp)
	move.l d0,-(sp)
	pea 4
	pea 8(sp)
	move.w #1,-(sp)
	dos 0x40,10
	move.l (sp)+,d0
	addq.l #4,sp
	.endm

	.macro exit code=#0
	move.w \code,-(sp)
	dos 0x4c
	.endm

	.text
	.globl _start
_start:

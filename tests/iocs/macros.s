| Makes an IOCS call, with as many of d1-d5 as are given.
	.macro call number, v1, v2, v3, v4, v5
	load d1, \v1
	load d2, \v2
	load d3, \v3
	load d4, \v4
	load d5, \v5
	iocs \number
	.endm

	.macro load register, value
	.ifnb \value
	move.l #\value,\register
	.endif
	.endm

| Adds longs to the results. Unlike `report`, it leaves the screen alone.
	.macro keep values:vararg
	.irp value, \values
	move.l \value,(a6)+
	.endr
	.endm

| A call whose d0 is kept.
	.macro ask arguments:vararg
	call \arguments
	keep d0
	.endm

| Keeps the word at an address.
	.macro peek address
	lea \address,a1
	ask 0x83
	.endm

| Points a1 at data.
	.macro data directive, values:vararg
	.pushsection .data
data\@: \directive \values
	.even
	.popsection
	lea data\@,a1
	.endm

| Makes a call that takes a block of words.
	.macro draw number, words:vararg
	data .word, \words
	iocs \number
	.endm

	.macro print text
	.pushsection .data
text\@: .asciz "\text"
	.even
	.popsection
	lea text\@,a1
	iocs 0x21
	.endm

| Lets hundredths of a second pass.
	.macro sleep ticks
	iocs 0x7f
	move.l d0,d7
	add.l #\ticks,d7
sleep\@: iocs 0x7f
	cmp.l d7,d0
	bcs sleep\@
	.endm

| Uses all that `driver.s` has installed, and exits with its sum.
	move.w #1,-(sp)
	push_string "SINK"
	dos 0x3d,6		| _OPEN
	move.w d0,-(sp)
	push_string "twenty bytes for you"
	dos 0x1e,6		| _FPUTS
	dos 0x30		| _VERNUM
	report d0
	iocs 0x7f		| _ONTIME
	report d0
	moveq #6,d0
	moveq #7,d1
	fpack 0x00		| __LMUL
	report d0
	trap #3
	report d0
	exit d0

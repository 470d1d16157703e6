| Keeps Human68k from stopping the program with its box for a disk's error.

| Errors of devices have d7.w from here to $7fff. The CPU's exceptions come the same way.
	.equ	.LDEVICE_ERRORS, 0x1000
	.equ	.LIGNORE, 2

	variable x68kit_next_error_handler, 4
| 0 while the program does not expect an error. It sets 1, and finds d7.w here if there has been one.
	variable x68kit_disk_error, 2

| The handler of `trap #14`.
	routine	x68kit_on_disk_error
	no_caller
	tst.w	x68kit_disk_error
	beq.s	1f
	cmp.w	#.LDEVICE_ERRORS,%d7
	blt.s	1f
	move.w	%d7,x68kit_disk_error
	moveq	#.LIGNORE,%d7
	rte
1:	move.l	x68kit_next_error_handler,-(%sp)
	rts
	end_routine x68kit_on_disk_error

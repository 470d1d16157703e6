//! Breakpoints, watchpoints, changes and signals.

use super::{Debugging, assert_in_order, busy, debug};
use crate::sandbox::Sandbox;

#[test]
fn a_converted_x_is_debugged_by_symbol() {
    let sandbox = busy();
    sandbox.x68kit("convert busy.x converted.elf").ends_with(0);
    let script = "break *copy_byte
        continue
        monitor backtrace
        print $d7
        stepi
        print (char)byte
        delete
        continue";
    let (transcript, run) =
        Debugging::start(&sandbox, "busy.x", &["file converted.elf"], script).finish();
    let expected = [
        "in _start ()",
        "Breakpoint 1, ",
        "in copy_byte ()",
        "   1? ",
        "round+$",
        "= 39",
        "= 46 '.'",
        "exited with code 03",
    ];
    assert_in_order(&transcript, &expected);
    assert_eq!(run.ends_with(3), ".".repeat(40));
}

#[test]
fn watchpoints_stop_at_reads_at_writes_and_at_what_an_os_call_stores() {
    let source = "
        move.w #500,cell
    written: move.w cell,d0
    read: pea cell
        clr.w -(sp)
        dos 0x47    | _CURDIR
    stored: exit
        .data
    cell: .space 80";
    let script = "watch *(short *)&cell
        continue
        delete
        rwatch *(short *)&cell
        continue
        delete
        watch *(short *)&cell
        continue
        kill";
    let (transcript, run) = debug(&Sandbox::new().with_program("p.x", source), "p.x", script);
    let expected = [
        "New value = 500",
        "in written ()",
        "Value = 500",
        "in read ()",
        "Old value = 500",
        "in stored ()",
    ];
    assert_in_order(&transcript, &expected);
    run.ends_with(137);
}

#[test]
fn a_fault_is_a_signal_before_its_instruction_and_can_be_mended() {
    let source = "
        moveq #84,d0
        moveq #0,d1
    divide: divu d1,d0
        lea cell+1,a0
    odd: add.w (a0)+,d0
        exit d0
        .data
    cell: .word 0";
    let sandbox = Sandbox::new().with_program("p.x", source);
    let script = "continue
        set $d1 = 2
        signal 0
        set $a0 = $a0 - 1
        set *(short *)&cell = 8
        signal 0";
    let (transcript, run) = debug(&sandbox, "p.x", script);
    assert_in_order(&transcript, &["SIGFPE", "in divide ()", "SIGBUS", "in odd ()", "exited"]);
    run.ends_with(50);

    let (transcript, run) = debug(&sandbox, "p.x", "continue\ncontinue");
    assert_in_order(&transcript, &["received signal SIGFPE", "terminated with signal SIGFPE"]);
    run.fails_with(125, "Backtrace");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_running_program() {
    use std::io::Read;
    use std::process::Command;

    let source = "push_string \"!\"\n dos 0x09,4\n spin: bra.s spin";
    let sandbox = Sandbox::new().with_program("p.x", source);
    let mut debugging = Debugging::start(&sandbox, "p.x", &[], "continue\nkill");
    debugging.emulator.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    Command::new("kill").args(["-INT", &debugging.gdb.id().to_string()]).status().unwrap();
    let (transcript, run) = debugging.finish();
    assert_in_order(&transcript, &["received signal SIGINT", "in spin ()"]);
    run.ends_with(137);
}

#[cfg(unix)]
#[test]
fn an_elf_is_debugged_wherever_it_was_linked() {
    for address in ["", "-Wl,-Ttext=0x100000", "-Wl,-Ttext=0"] {
        let sandbox = crate::c_programs::compiled("add(1, divisor)", &format!("-m68000 {address}"));
        for before in [&[][..], &["file p.elf"]] {
            let script = "break add\ncontinue\nbacktrace\nprint divisor\ncontinue";
            let (transcript, run) = Debugging::start(&sandbox, "p.elf", before, script).finish();
            let expected = ["Breakpoint 1, add (a=1, b=7)", "in _start ()", "$1 = 7", "code 010"];
            assert_in_order(&transcript, &expected);
            run.ends_with(8);
        }
    }
}

#[test]
fn after_disconnect_the_program_waits_for_another_gdb() {
    let sandbox = busy();
    let mut first =
        Debugging::start(&sandbox, "busy.x", &[], "break *copy_byte\ncontinue\ndisconnect");
    first.gdb.wait().unwrap();
    let second =
        Debugging::attach(&sandbox, first.emulator, first.stderr, &[], "print $d7\ncontinue");
    let (transcript, run) = second.finish();
    assert_in_order(&transcript, &["in copy_byte ()", "= 39", "exited with code 03"]);
    assert_eq!(run.ends_with(3), ".".repeat(40));
}

#[test]
fn read_watchpoints_see_an_os_call_and_dma() {
    let source = "
        pea text
        dos 0x09,4    | _PRINT
    printed: supervisor
        lea 0xe84080,a0
        move.w #0x0811,4(a0)    | DCR, OCR: words, at full speed
        move.b #0x05,6(a0)      | SCR: both addresses rise
        move.w #2,10(a0)
        move.l #text,12(a0)
        move.l #copy,20(a0)
        move.b #0x80,7(a0)
    1:  tst.b (a0)
        bpl.s 1b
    copied: exit
        .data
    text: .asciz \"hi!\"
    copy: .long 0";
    let script = "rwatch *((char *)&text + 1)
        continue
        continue
        print $pc > &printed && $pc < &copied
        reverse-continue
        reverse-continue
        x/i $pc
        kill";
    let (transcript, _) = debug(&Sandbox::new().with_program("p.x", source), "p.x", script);
    let expected = ["Value = 105", "in _start ()", "Value = 105", "$1 = 1", "_start+6"];
    assert_in_order(&transcript, &expected);
}

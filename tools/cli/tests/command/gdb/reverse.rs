//! Going backwards.

use super::{assert_in_order, busy, debug};

/// Prints two lines that are different at each moment.
const STATE: &str = "monitor when
    printf \"state %x %x %x %x %x %d\\n\", $pc, $sp, $ps, $d0, $d1, (int)ticks\n";

#[test]
fn steps_back_retrace_the_steps_forward_over_interrupts_and_os_calls() {
    const STEPS: usize = 100;
    let [forth, back] = ["stepi", "reverse-stepi"].map(|it| format!("{it}\n{STATE}").repeat(STEPS));
    let script = format!("break *copy_byte\nignore 1 20\ncontinue\ndelete\n{STATE}{forth}{back}");
    let (transcript, run) = debug(&busy(), "busy.x", &script);
    let lines = |start| transcript.lines().filter(move |line| line.starts_with(start));
    let states: Vec<_> = lines("cycles=").zip(lines("state ")).collect();
    assert_eq!(states.len(), 2 * STEPS + 1, "{transcript}");
    assert!(states.iter().eq(states.iter().rev()), "{transcript}");
    let ticks = |step: usize| states[step].1.rsplit(' ').next();
    assert_ne!(ticks(0), ticks(STEPS));
    assert!(!transcript.contains("in tick ()"), "{transcript}");
    run.ends_with(3);
}

#[test]
fn going_back_repeats_no_output_and_leaves_the_run_and_its_trace_as_they_were() {
    let sandbox = busy();
    let arguments = |trace| format!("--stats --trace {trace} --trace-symbol copy_byte busy.x");
    let plain = sandbox.x68kit(&format!("run {}", arguments("plain")));
    let script = "break *finish
        continue
        shell echo kept > OUT.TXT
        watch *(int *)&sum
        reverse-continue
        print $d7
        delete
        break *copy_byte if $d7 == 30
        reverse-continue
        print $d7
        set $d7 = 1
        delete
        reverse-continue
        continue";
    let (transcript, run) = debug(&sandbox, &arguments("debugged"), script);
    let expected = [
        "in finish ()",
        "Old value",
        "in round ()",
        "$1 = 0",
        "$2 = 30",
        "Could not write registers",
        "No more reverse-execution history",
        "in _start ()",
        "exited with code 03",
    ];
    assert_in_order(&transcript, &expected);
    assert_eq!((run.ends_with(3), &run.stderr), (plain.ends_with(3), &plain.stderr));
    assert_eq!(sandbox.text("OUT.TXT"), "kept\n");
    assert_eq!(sandbox.text("debugged"), sandbox.text("plain"));
}

#[test]
fn going_back_sends_nothing_down_the_serial_cable_again() {
    let source = "moveq #65,d1; 1: iocs 0x35; addq #1,d1; cmp.b #75,d1; bne.s 1b; finish: exit";
    let sandbox = crate::sandbox::Sandbox::new().with_program("send.x", source);
    let script = "break *finish\ncontinue\nreverse-continue\ncontinue\ncontinue";
    let (transcript, run) = debug(&sandbox, "--serial-log sent send.x", script);
    assert_in_order(&transcript, &["Breakpoint 1,", "history", "Breakpoint 1,"]);
    run.ends_with(0);
    assert_eq!(sandbox.text("sent"), "ABCDEFGHIJ");
}

#[test]
fn a_change_is_part_of_history() {
    let script = "break *round
        continue
        set $d7 = 2
        set *(int *)&sum = 1000000
        delete
        break *finish
        continue
        print (int)sum
        reverse-continue
        print (int)sum
        continue
        print (int)sum == $1
        continue";
    let (transcript, run) = debug(&busy(), "busy.x", script);
    assert_in_order(&transcript, &["$1 = 100", "$2 = 0", "$3 = 1", "exited with code 03"]);
    assert_eq!(run.ends_with(3), "...");
}

//! The report of a guest that crashes.

use crate::sandbox::{Sandbox, assert_contains};

/// The symbols of a report's backtrace, innermost first.
pub(crate) fn backtrace(report: &str) -> Vec<&str> {
    let frames = report.split("Backtrace:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    frames.lines().filter_map(|line| Some(line.split_once(" $")?.1.split_once(' ')?.1)).collect()
}

#[test]
fn a_report_has_the_exception_the_registers_the_callers_and_32_instructions() {
    let source = "
        moveq #50,d1
    1:  dbra d1,1b
        bsr.s decoy
        bsr.s outer
    decoy: rts
    outer: subq.l #8,sp
        jsr inner
    inner: move.l #0xc00001,a3
        tst.b (a3)";
    let finished = Sandbox::new().with_program("p.x", source).x68kit("run p.x");
    finished.fails_with(125, "bus error reading $c00001");
    let report = &finished.stderr;
    assert_contains(report, "a3=00c00001");
    assert_eq!(backtrace(report), ["inner+$6", "outer+$2", "_start+$8"]);
    let last: Vec<_> = report.split("oldest first:\n").nth(1).unwrap().lines().collect();
    assert_eq!(last.len(), 32, "{report}");
    assert_contains(last[31], "tst.b");
    assert_contains(last[0], "_start+$2");
}

#[test]
fn runaway_recursion_gives_a_short_report() {
    let sandbox = Sandbox::new().with_program(
        "p.x",
        "
        move.w #1000,d0
    deeper: subq.w #1,d0
        beq.s 1f
        bsr.s deeper
    1:  illegal",
    );
    let finished = sandbox.x68kit("run p.x");
    finished.fails_with(125, "illegal instruction");
    assert_eq!(backtrace(&finished.stderr)[1..], ["deeper+$4"; 23]);
}

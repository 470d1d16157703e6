//! `--cpu`: every tier gives the same run.

use crate::sandbox::Sandbox;

/// Calls a routine in a hot loop, reads another over it from a file, and calls that as often. The
/// timer interrupts both loops. The first routine adds 1 to the exit status, and the second 2.
#[cfg(feature = "jit")]
const OVERLAY: &str = r#"
    moveq #0,d7
    bsr.s work
    clr.w -(sp); push_string "PATCH.BIN"; dos 0x3d,6
    pea 2; pea routine; move.w d0,-(sp); dos 0x3f,10
    bsr.s work
    divu #60000,d7
    exit d7
work:
    move.w #59999,d6
1:  bsr.s routine
    dbra d6,1b
    rts
routine:
    addq.l #1,d7
    rts"#;

#[cfg(feature = "jit")]
fn with_overlay() -> Sandbox {
    Sandbox::new().with_program("p.x", OVERLAY).with("PATCH.BIN", [0x54, 0x87]) // addq.l #2,d7
}

#[test]
#[cfg(feature = "jit")]
fn a_file_read_over_compiled_code_runs_alike_in_every_tier() {
    let sandbox = with_overlay();
    let [reference, others @ ..] = ["reference", "interp", "jit", "eager"].map(|tier| {
        let finished = sandbox.x68kit(&format!("run --cpu {tier} --stats --date 1990-01-01 p.x"));
        finished.fails_with(3, "cycles=");
        finished.stderr
    });
    assert_eq!(others.each_ref(), [&reference; 3]);
}

#[test]
#[cfg(feature = "jit")]
fn the_harness_compares_whole_machines() {
    let case = "program = 'p.x'\nfiles.'PATCH.BIN' = { file = 'PATCH.BIN' }\nexpect.status = 3";
    let sandbox = with_overlay().with("case.toml", case);
    sandbox.x68kit("test --cpu eager --compare-tiers").ends_with(0);
}

#[test]
fn a_tier_that_cannot_be_used_is_refused_with_the_reason() {
    let sandbox = Sandbox::new().with("case.toml", "program = 'mms'");
    sandbox.x68kit("run --cpu fast mms").fails_with(2, "expected jit, interp, eager or reference");
    let finished = sandbox.x68kit("test --cpu reference --compare-tiers");
    assert_ne!(finished.status, 0);
    crate::sandbox::assert_contains(&finished.stderr, "other than reference");
}

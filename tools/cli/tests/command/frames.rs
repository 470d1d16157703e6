//! A frame's budget, in profiles and in cases, and what cases expect of pictures and sound.

use crate::profile::rows;
use crate::sandbox::{Sandbox, assert_contains};

/// Works for a tenth of each frame, but for a frame and a half in its 20th. `wait` is its way to the
/// next blank. The backdrop changes with each round, and a tone starts in the 30th.
fn game(wait: &str) -> String {
    format!(
        "
        supervisor
        moveq #0,d7
    round: bsr wait
        addq.w #1,d7
        move.w d7,d0
        lsl.w #6,d0
        move.w d0,0xe82200
        bsr light
        cmp.w #20,d7
        bne.s 1f
        bsr heavy
    1:  cmp.w #30,d7
        bne.s round
        lea tone(pc),a2
    2:  move.b (a2)+,d1
        beq.s round
        move.b (a2)+,d2
        iocs 0x68    | _OPMSET
        bra.s 2b
    light: move.w #1800,d0
    1:  dbra d0,1b
        rts
    heavy: move.w #15000,counter
    1:  subq.w #2,counter
        bpl.s 1b
        rts
    wait: {wait}
        rts
    on_blank: st flag
        rte
    tone: .byte 0x20,0xc7, 0x28,0x4a, 0x40,1, 0x80,0x1f, 0x08,0x08, 0,0
    counter: .word 0
    flag: .word 0"
    )
}

const BY_THE_PIN: &str = "
    1:  btst #4,0xe88001
        beq.s 1b
    2:  btst #4,0xe88001
        bne.s 2b";

const BY_STOP: &str = "
        moveq #1,d1
        lea on_blank(pc),a1
        iocs 0x6c    | _VDISPST
        sf flag
    1:  stop #0x2000
        tst.b flag
        beq.s 1b";

fn with_case(wait: &str, expect: &str) -> Sandbox {
    let case = format!("program = 'p.x'\nframes = 40\n[expect]\n{expect}");
    Sandbox::new().with_program("p.x", &game(wait)).with("case.toml", case)
}

#[test]
fn the_profile_has_the_dropped_frame_its_cause_and_the_idle_time() {
    for wait in [BY_THE_PIN, BY_STOP] {
        let sandbox = with_case(wait, "");
        sandbox.x68kit("run --frames 40 --profile p p.x").ends_with(0);
        let table = sandbox.text("p");
        let frames: Vec<_> = table.rsplit("\n\n").next().unwrap().lines().collect();
        assert_contains(frames[0], ": 1 dropped, 8");
        assert!(
            frames[2].trim_start().starts_with("20 ") && frames[2].ends_with(" heavy"),
            "{table}"
        );
        let functions = rows(&table, 1);
        assert!(functions["(idle)"][0] > 5 * functions["light"][0], "{table}");
        assert_contains(&sandbox.text("p.svg"), "<title>heavy: ");
    }
}

#[test]
fn a_flame_graph_keeps_names_as_text_and_boxes_inside_their_callers() {
    let source = "bsr.s \"a<b>&c\"\n exit\n\"a<b>&c\": move.w #9999,d0\n1: dbra d0,1b\n rts";
    let sandbox = Sandbox::new().with_program("p.x", source);
    sandbox.x68kit("run --profile p.svg p.x").ends_with(0);
    assert!(!sandbox.path("p.svg.folded").exists());
    let graph = sandbox.text("p.svg");
    let edges = |name: &str| {
        let line =
            graph.lines().find(|line| line.contains(&format!("<title>{name}: "))).expect(name);
        let number = |key: &str| -> f64 {
            line.split_once(key).unwrap().1.split('"').next().unwrap().parse().unwrap()
        };
        (number(" x=\""), number(" x=\"") + number(" width=\""))
    };
    let (outer, inner) = (edges("_start"), edges("a&lt;b&gt;&amp;c"));
    assert!(outer.0 <= inner.0 && inner.1 <= outer.1 + 0.1 && inner.1 - inner.0 > 600.0, "{graph}");
}

#[test]
fn a_case_limits_the_dropped_frames() {
    for (expect, status, report) in [
        ("max_dropped_frames = 0", 1, "frames, over the limit of 0: 20"),
        ("max_dropped_frames = 1", 0, "1 passed"),
        ("max_dropped_frames = 0\ndropped_frames_from = 22", 0, "1 passed"),
        ("max_dropped_frames = 0\ndropped_frames_from = 50", 1, "ended before frame 50"),
        ("dropped_frames_from = 22", 1, "needs `max_dropped_frames`"),
    ] {
        assert_contains(with_case(BY_STOP, expect).x68kit("test").ends_with(status), report);
    }
    assert_contains(
        with_case("", "max_dropped_frames = 0").x68kit("test").ends_with(1),
        "never waits",
    );
}

#[test]
fn a_case_expects_pictures_and_sound() {
    let sandbox = with_case(BY_STOP, "pictures = { 5 = 'a.png', 9 = 'b.png' }\nsound = 's.wav'");
    sandbox.x68kit("test --bless").ends_with(0);
    sandbox.x68kit("test").ends_with(0);
    sandbox.x68kit("run --frames 9 --screenshot 9.png p.x").ends_with(0);
    let swapped = "program = 'p.x'\nframes = 35\n[expect]\nsound = 's.wav'
        pictures = { 5 = 'b.png', 9 = '9.png', 99 = 'a.png' }";
    let finished = sandbox.with("case.toml", swapped).x68kit("test");
    let report = finished.ends_with(1);
    for part in
        ["picture of frame 5 differs", "before the picture of frame 99", "sound differs from 0.6"]
    {
        assert_contains(report, part);
    }
    assert!(!report.contains("frame 9 "), "{report}");

    for (expect, status, report) in [
        ("silent = '0..30'\naudible = ['30..35', '38..39']", 0, "1 passed"),
        ("audible = '0..30'", 1, "frames 0..30 are silent"),
        ("silent = '0..40'", 1, "is not silent"),
        ("silent = '45..50'", 1, "ended before frame 50"),
        ("silent = '9'", 1, "no range of frames"),
    ] {
        assert_contains(with_case(BY_STOP, expect).x68kit("test").ends_with(status), report);
    }
}

/// Now and then a sample's DMA holds the bus across the end of a frame.
#[test]
fn a_profile_does_not_change_a_run_that_plays_samples() {
    let source = "
        supervisor
    1:  move.w #0x0403,d1
        move.l #60000,d2
        lea 0x10000,a1
        iocs 0x60    | _ADPCMOUT
        bra.s 1b";
    let sandbox = Sandbox::new().with_program("p.x", source);
    let stats = |options| sandbox.x68kit(&format!("run --frames 600 --stats {options} p.x")).stderr;
    assert_contains(&stats(""), "cycles=108");
    assert_eq!(stats("--profile p"), stats(""));
}

//! Screen modes and palettes.

use crate::{guest, results};

#[test]
fn each_mode_gives_its_picture_and_its_console() {
    for (mode, size) in
        [(0, (512, 512)), (10, (256, 256)), (16, (768, 512)), (17, (1024, 424)), (19, (640, 480))]
    {
        let mut outcome = guest(&format!("call 0x10, {mode}\n bra .")).frames(6).run();
        let console = [0x970, 0x972].map(|at| usize::from(crate::word(&outcome.machine, at)) + 1);
        assert_eq!((outcome.frame().width, outcome.frame().height), size, "mode {mode}");
        assert_eq!(console, [size.0 / 8, size.1 / 16], "mode {mode}");
    }
}

#[test]
fn graphics_work_only_after_they_are_cleared_or_kept() {
    let body = "call 0x10, 8\n ask 0x10, -1\n ask 0xb5\n peek 0xe82600
                call 0x90\n ask 0xb5\n peek 0xe82600\n peek 0xe80028\n peek 0xe82400\n peek 0x964
                call 0x10, 0x10c\n peek 0xe82600\n peek 0x964
                call 0x10, 99\n ask 0x10, -1";
    assert_eq!(results(body), [8, -1, 0x20, 0, 0x3F, 0x115, 1, 255, 0x3F, 0xFFFF, 12]);
}

#[test]
fn each_depth_has_its_default_palette() {
    let body = "call 0x10, 4\n call 0x90\n ask 0x94, 5, -1\n ask 0x94, 16, -1
                call 0x10, 8\n call 0x90\n ask 0x94, 0x4a, -1
                call 0x10, 12\n call 0x90\n ask 0x94, 0x1235, -1
                call 0x94, 0x1235, 0xabcd\n ask 0x94, 0x1200, -1\n ask 0x94, 0x1335, -1";
    assert_eq!(results(body), [0x07C0, -1, 10 << 11 | 4 << 6 | 9 << 1, 0x1235, 0x1200, 0x13CD]);
}

#[test]
fn text_colours_are_set_in_groups_or_singly() {
    let body = "call 0x13, 5, 0x1111\n call 0x14, 6, 0x2222
                ask 0x14, 7, -1\n ask 0x14, 6, -1\n ask 0x13, 8, -1
                call 0x13, 4, -2\n ask 0x14, 6, -1";
    assert_eq!(results(body), [0x1111, 0x2222, 0x4022, 0xDE6C]);
}

#[test]
fn hues_pass_through_the_primaries() {
    let body = "ask 0x12, 0x001f1f\n ask 0x12, 0x201f1f\n ask 0x12, 0x401f1f\n ask 0x12, 0x801f10
                ask 0x12, 0x50001f\n ask 0x12, 0xc01f1f";
    assert_eq!(results(body), [0x07C0, 0xFFC0, 0xF800, 0x0020, 0xFFFE, -1]);
}

#[test]
fn settings_give_their_old_values() {
    let body = "ask 0x11, 4\n ask 0x11, -2\n ask 0x11, -1
                ask 0x0e, 0, 2\n ask 0x0e, 0, -1\n ask 0x0e, 1, -1
                call 0x1d, 8, 3, 4\n ask 0x1d, 9\n ask 0x1d, 4
                ask 0x92, 0x12e4\n ask 0x92, -1\n ask 0x93, -1";
    assert_eq!(results(body), [15, 4, 15, 0, 2, 1, 0x3_0004, 0, 0x06E4, 0x12E4, 0x20]);
}

//! Screen timing, raster effects, raster copy and fast clear.

use crate::guest::{BLACK, BLUE, RED, guest, picture, reports};

/// R00 to R07, R20, and the size and the frame rate in Hz that they give.
const DISPLAYS: [(&str, u16, (usize, usize), f64); 8] = [
    ("137,14,28,124,567,5,40,552", 0x16, (768, 512), 55.458),
    ("91,9,17,81,567,5,40,552", 0x15, (512, 512), 55.458),
    ("45,4,6,38,567,5,40,552", 0x10, (256, 256), 55.458),
    ("75,3,5,69,259,2,16,256", 0x05, (512, 480), 61.463),
    ("37,1,0,32,259,2,16,256", 0x00, (256, 240), 61.463),
    ("175,15,31,159,464,7,32,456", 0x16, (1024, 424), 53.116),
    ("175,15,31,159,464,7,32,456", 0x1A, (1024, 848), 53.116),
    ("99,11,13,93,524,1,33,513", 0x17, (640, 480), 59.940),
];

#[test]
fn each_standard_display_has_its_size_its_rate_and_a_4_to_3_shape() {
    for (timing, mode, (width, height), rate) in DISPLAYS {
        let corner = (height - 1) * 128 + width / 8 - 2;
        let source = format!(
            "words CRTC, {timing}; words CRTC+40, {mode}
             words TEXT_PALETTE+2, RED; words TVRAM+{corner}, 1"
        );
        let picture = picture(&source);
        assert_eq!((picture.0.width, picture.0.height), (width, height));
        assert_eq!(picture.lit(), [(width - 1, height - 1, RED)]);
        assert!((picture.0.aspect - 4.0 / 3.0).abs() < 0.001, "{width}x{height}");

        let cycles =
            |frames| guest(&format!("{source}; bra.s .")).frames(frames).run().machine.cycles().0;
        let measured = 100.0 * 10e6 / (cycles(105) - cycles(5)) as f64;
        assert!((measured - rate).abs() < 0.002, "{width}x{height} runs at {measured} Hz");
    }
}

#[test]
fn a_timing_of_the_program_s_own_gives_its_size_and_shape() {
    // 384x256 on the slowed dot clock, and then a square in the middle of the same line.
    let wide = picture("move.b #0x0a,0xe8e007; words CRTC, 69,6,11,59; words CRTC+40, 0x11");
    assert_eq!((wide.0.width, wide.0.height), (384, 256));
    let square = picture("move.b #0x0a,0xe8e007; words CRTC, 69,6,19,51; words CRTC+40, 0x11");
    assert_eq!((square.0.width, square.0.height), (256, 256));
    assert!((square.0.aspect / wide.0.aspect - 256.0 / 384.0).abs() < 0.001);
}

#[test]
fn a_raster_interrupt_changes_the_picture_from_its_line_down() {
    let picture = picture(
        "   move.l #split,0x4e*4; words CRTC+18, 41+200; bset #6,IERA
         1: await_blanking; words TEXT_PALETTE, RED; bra.s 1b
         split: move.w #BLUE,TEXT_PALETTE; rte",
    );
    // The handler is too late for the start of its own line only if the CPU was in a long instruction.
    assert_eq!([0, 199, 201, 511].map(|y| picture.at(767, y)), [RED, RED, BLUE, BLUE]);
}

#[test]
fn scrolling_at_each_horizontal_sync_shears_the_picture() {
    let picture = picture(
        "   ori #0x700,sr; words TEXT_PALETTE+2, GREEN; repeat TVRAM+64, 512, 128, 0x8000
         1: await_blanking; lea CRTC+20,a0; lea GPIP,a1; clr.w (a0); moveq #0,d1; await_high 4
            await_high 7; await_low 7
         2: tst.b (a1); bpl.s 2b; addq.w #1,d1; move.w d1,(a0)
         3: tst.b (a1); bmi.s 3b; cmp.w #300,d1; bne.s 2b
            bra.s 1b",
    );
    let lit = picture.lit();
    let sheared = lit[2..290].windows(2).all(|pair| pair[1].0 + 1 == pair[0].0);
    assert!(lit.len() == 512 && sheared, "{lit:?}");
}

#[test]
fn gpip_shows_the_interrupt_raster_for_one_line() {
    let lines = reports(
        "   ori #0x700,sr; words CRTC+18, 41+99; lea GPIP,a1; await_blanking; await_high 4; moveq #0,d1
         1: tst.b (a1); bpl.s 1b; addq.l #1,d1
         2: tst.b (a1); bmi.s 2b; btst #6,(a1); bne.s 1b
            await_high 7; move.b (a1),d2; report d1; andi.l #0x40,d2; report d2",
    );
    assert!(matches!(lines[..], [99 | 100, 0x40]), "{lines:?}");
}

#[test]
fn raster_copy_moves_four_lines_of_the_chosen_planes_while_it_is_on() {
    let words = reports(
        "words TVRAM+3*512+510, 0x1111; words TVRAM+PLANE+3*512, 0x2222; words TVRAM+2*PLANE+3*512, 0x3333
         words CRTC+42, 0x0005, 0x0309; await_high 7; words ACTION, 8
         report_at w, ACTION
         await_low 7; await_high 7; words CRTC+44, 0x030a
         await_low 7; await_high 7; words ACTION, 0; words CRTC+44, 0x030b
         await_blanking
         report_at w, TVRAM+9*512+510; report_at w, TVRAM+PLANE+9*512; report_at w, TVRAM+2*PLANE+9*512
         report_at w, TVRAM+10*512+510; report_at w, TVRAM+11*512+510",
    );
    assert_eq!(words, [8, 0x1111, 0, 0x3333, 0x1111, 0]);
}

#[test]
fn fast_clear_takes_a_frame_and_clears_what_is_displayed_of_the_chosen_pages() {
    let words = reports(
        "   mode_256 3; words GVRAM+255*1024+255*2, 0xffff, 0xffff; words GVRAM+256*1024, 0xffff
            words CRTC+42, 0x0006; await_blanking; words ACTION, 2
            move.w ACTION,d1; await_high 4; move.w ACTION,d2
            await_blanking; move.w ACTION,d3; await_high 4; move.w ACTION,d4
            .irp n,1,2,3,4; ext.l d\\n; report d\\n; .endr
            report_at w, GVRAM+255*1024+255*2; report_at w, GVRAM+255*1024+256*2; report_at w, GVRAM+256*1024",
    );
    assert_eq!(words, [0, 2, 2, 0, 0xF00F, 0xFFFF, 0xFFFF]);
}

#[test]
fn fast_clear_spares_the_rows_of_the_large_plane_that_are_not_displayed() {
    let words = reports(
        "   words CRTC+40, 0x416; words CRTC+26, 100; .irp y,99,100,611,612; words GVRAM+\\y*2048+1200, 1; .endr
            words ACTION, 2; await_blanking; await_blanking; await_blanking
            .irp y,99,100,611,612; report_at w, GVRAM+\\y*2048+1200; .endr",
    );
    assert_eq!(words, [1, 0, 0, 1]);
}

#[test]
fn memory_mode_2_reads_two_pages_of_bytes_and_writes_whole_words() {
    let words = reports(
        "   move.b #3,CRTC+40; words GVRAM, 0x1234,0x1234,0x1234; move.b #2,CRTC+40
            report_at w, GVRAM+0x100000; report_at w, GVRAM+0x180000; report_at b, GVRAM+0x80001
            move.w #0x5678,GVRAM+0x80002; move.b #0x78,GVRAM+0x180004; move.b #3,CRTC+40
            report_at w, GVRAM+2; report_at w, GVRAM+4",
    );
    assert_eq!(words, [0x34, 0x12, 0, 0x7878, 0x7834]);
}

#[test]
fn frames_go_on_when_the_registers_make_no_sense() {
    let picture = picture("repeat CRTC, 10, 2, 0");
    assert_eq!((picture.0.width, picture.0.height, picture.at(0, 0)), (8, 1, BLACK));
}

//! The MFP's timers and interrupt logic.

use crate::guest::reports;

/// How often `vector` is taken in 100 frames, which is 1.803 s, after `setup`.
fn interrupts(vector: u8, setup: &str) -> u32 {
    reports(&format!(
        "   ori #0x700,sr; clr.b IERA; clr.b IERB; move.l #count,{vector}*4
            await_blanking; {setup}; moveq #0,d7; moveq #99,d6; andi #0xf8ff,sr
         1: await_blanking; dbra d6,1b
            ori #0x700,sr; clr.b IERA; clr.b IERB; report d7; exit
         count: addq.l #1,d7; rte"
    ))[0]
}

#[test]
fn timer_c_ticks_at_100_hz() {
    assert!((180..=181).contains(&interrupts(0x45, "bset #5,IERB")));
}

#[test]
fn a_timer_s_period_is_its_prescaler_times_its_count() {
    for (control, divisor) in (1..).zip([4, 10, 16, 50, 64, 100, 200]) {
        let setup =
            format!("move.b #0x70,TCDCR; clr.b TDDR; bset #4,IERB; move.b #0x7{control},TCDCR");
        assert_eq!(interrupts(0x44, &setup), 7_212_680 / (divisor * 256), "prescaler {control}");
    }
}

#[test]
fn timer_a_counts_frames() {
    let setup = "clr.b TACR; move.b #7,TADR; move.b #8,TACR; bset #5,IERA";
    assert_eq!(interrupts(0x4D, setup), 100 / 7);
}

#[test]
fn horizontal_sync_interrupts_on_every_raster() {
    assert!(interrupts(0x4F, "bset #7,IERA").abs_diff(100 * 568) <= 1);
}

#[test]
fn the_active_edge_register_chooses_the_start_or_the_end_of_blanking() {
    for (edge, displaying) in [("bclr", 0), ("bset", 0x10)] {
        let gpip = reports(&format!(
            "   move.l #seen,0x46*4; moveq #-1,d7; {edge} #4,AER; bset #6,IERB
             1: tst.l d7; bmi.s 1b
                bclr #6,IERB; report d7; exit
             seen: moveq #0x10,d7; and.b GPIP,d7; rte"
        ));
        assert_eq!(gpip, [displaying]);
    }
}

#[test]
fn a_masked_channel_stays_pending_until_it_is_cleared_or_disabled() {
    let pending = reports(
        "   move.b #0x40,IERB; clr.b IMRB
            await_blanking; report_at b, IPRB
            move.b #0xbf,IPRB; report_at b, IPRB
            await_blanking; move.b #0xff,IPRB; report_at b, IPRB
            clr.b IERB; report_at b, IPRB",
    );
    assert_eq!(pending, [0x40, 0, 0x40, 0]);
}

#[test]
fn the_higher_channel_is_served_first() {
    let order = reports(
        "   ori #0x700,sr; move.l #blank,0x46*4; move.l #timer,0x44*4; move.b #0x50,IERB
            move.b #0x77,TCDCR; await_blanking; await_blanking; move.b #0x70,TCDCR; moveq #0,d7; andi #0xf8ff,sr; nop
            clr.b IERB; report d7; exit
         blank: lsl.l #4,d7; addq.l #6,d7; rte
         timer: lsl.l #4,d7; addq.l #4,d7; rte",
    );
    assert_eq!(order, [0x64]);
}

#[test]
fn with_software_end_of_interrupt_a_channel_waits_for_its_handler() {
    assert_eq!(interrupts(0x45, "move.b #0x48,VR; bset #5,IERB"), 1);
    let served = reports(
        "   move.l #count,0x46*4; moveq #0,d7; await_blanking; move.b #0x40,IERB; move.b #0x48,VR
            await_blanking; await_blanking; move.l d7,d6; clr.b ISRB; nop
            clr.b IERB; move.b #0x40,VR; report d6; report d7; exit
         count: addq.l #1,d7; rte",
    );
    assert_eq!(served, [1, 2]);
}

#[test]
fn a_timer_s_count_can_be_read_as_it_runs_and_holds_when_stopped() {
    // 100 turns of the loop are 1035 cycles, and the instructions around it about 30: 26 counts of 4 µs.
    let counts = reports(
        "   ori #0x700,sr; move.b #0x70,TCDCR; move.b #200,TDDR; moveq #99,d1; move.b #0x73,TCDCR
         1: dbra d1,1b
            move.b #0x70,TCDCR; report_at b, TDDR; await_blanking; report_at b, TDDR",
    );
    assert_eq!(counts, [174, 174]);
}

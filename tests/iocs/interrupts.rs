//! The hooks on the MFP's interrupts.

use crate::results;

/// How often a handler runs in a second once `hook` has installed it, after checking that it then
/// holds the vector and that removing it stops it.
fn calls_a_second(number: u8, d1: u32) -> i32 {
    let body = format!(
        "moveq #0,d6\n sleep 1
         lea handler,a1\n ask {number}, {d1}\n call {number}\n sub.l a1,d0\n keep d0
         sleep 100\n suba.l a1,a1\n ask {number}\n keep d6\n sleep 10\n keep d6
         lea handler,a1\n ask {number}, {d1}\n suba.l a1,a1\n call {number}
         bra 1f
handler: addq.l #1,d6\n rte
      1:"
    );
    let [0, 0, 0, calls, later, 0] = results(&body)[..] else { panic!("{:?}", results(&body)) };
    assert_eq!(later, calls);
    calls
}

#[test]
fn handlers_run_at_their_sources_rates() {
    for (name, number, d1, rate) in [
        ("timer D", 0x6B, 0x0714, 999..=1001),
        ("every blank", 0x6C, 0x0001, 55..=56),
        ("every fifth display", 0x6C, 0x0105, 11..=11),
        ("raster", 0x6D, 100, 55..=56),
        ("horizontal sync", 0x6E, 0, 31_000..=31_510),
    ] {
        let calls = calls_a_second(number, d1);
        assert!(rate.contains(&calls), "{name}: {calls}");
    }
}

#[test]
fn the_vertical_hook_runs_on_the_edge_that_was_asked_for() {
    for (d1, displaying) in [(0x001, 0), (0x101, 0x10)] {
        let body = format!(
            "lea 1f,a1\n call 0x6c, {d1}\n sleep 5\n suba.l a1,a1\n call 0x6c
             andi.l #0x10,d6\n keep d6\n bra 2f
          1: move.b 0xe88001,d6\n rte
          2:"
        );
        assert_eq!(results(&body), [displaying]);
    }
}

#[test]
fn the_mfp_starts_with_unused_channels_masked_and_timer_d_stopped() {
    let registers = results("peek 0xe88012\n peek 0xe88014\n peek 0xe8801c");
    assert_eq!(registers.iter().map(|word| word & 0xFF).collect::<Vec<_>>(), [0x18, 0x26, 0x70]);
}

#[test]
fn timer_c_calls_the_routines_in_its_table_at_their_periods() {
    let body = "lea 0x9c6,a1\n call 0x88, job\n lea 0x9c2,a1\n call 0x88, 0x000a000a
                moveq #7,d6\n sleep 105\n keep count, d6
                bra 1f\n job: addq.l #1,count\n moveq #0,d6\n rts\n .lcomm count, 4\n 1:";
    assert_eq!(results(body), [10, 7]);
}

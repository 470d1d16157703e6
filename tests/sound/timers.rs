//! The YM2151's timers, interrupt and busy flag.

use crate::listen::{assert_near, guest};

/// The microseconds that `count` interrupts take, with timer settings and a control byte.
fn time_of(count: u32, settings: &str, control: u8) -> f64 {
    let outcome = guest(&format!(
        "   lea handler,a1; iocs 0x6a; report d0
            {settings}; opm 0x14,{control}
        1:  cmp.l #{count},ticks; bne 1b
            exit
        handler: movem.l d0-d2,-(sp); opm 0x14,{control}; addq.l #1,ticks
            movem.l (sp)+,d0-d2; rte
        ticks: .long 0"
    ))
    .run();
    assert_eq!(outcome.longs(), [0]);
    outcome.machine.uptime().as_secs_f64() * 1e6
}

#[test]
fn both_timers_interrupt_at_their_periods() {
    for (settings, control, period) in
        [("opm 0x10,0xc0; opm 0x11,1", 0x15, 16.0 * 255.0), ("opm 0x12,200", 0x2A, 256.0 * 56.0)]
    {
        let (few, many) = (time_of(10, settings, control), time_of(110, settings, control));
        assert_near((many - few) / 100.0, period, 0.5);
    }
}

#[test]
fn a_flag_needs_enabling_and_stays_until_it_is_cleared() {
    let outcome = guest(
        "   opm 0x10,0xff; opm 0x12,0xff
            .irp control,0x03,0x0f,0x00,0x10,0x20
            opm 0x14,\\control; wait 1; iocs 0x69; report d0
            .endr
            exit",
    );
    assert_eq!(outcome.run().longs(), [0, 3, 3, 2, 0]);
}

#[test]
fn a_write_keeps_the_chip_busy_for_a_while() {
    let outcome = guest(
        "   supervisor; moveq #0,d3; moveq #0,d4
            move.b #0x28,0xe90001; move.b d3,0xe90003; move.b 0xe90003,d3
            .rept 40; nop; .endr
            move.b 0xe90003,d4; report d3; report d4; exit",
    );
    assert_eq!(outcome.run().longs(), [0x80, 0]);
}

#[test]
fn the_interrupt_has_one_owner_at_a_time() {
    let outcome = guest(
        "   .irp handler,_start,_start,0,_start
            lea \\handler,a1; iocs 0x6a; tst.l d0; sne d0; and.l #1,d0; report d0
            .endr
            exit",
    );
    assert_eq!(outcome.run().longs(), [0, 1, 0, 0]);
}

//! Watching and rewinding leave a run as it was.

use std::io::sink;

use x68kit_debug::{DEFAULT_HISTORY_LIMIT, Error, Selection, TraceFormat};
use x68kit_machine::{Cycles, InputEvent};
use x68kit_tests::Run;

use crate::{Bench, assert_same, busy, unbroken};

/// Changes all of 256 KB, over and over.
const CHURN: &str = "
1:  lea area,a0
    move.w #255,d1
2:  addq.l #1,(a0)
    lea 1024(a0),a0
    dbra d1,2b
    bra.s 1b
    .bss
area: .space 0x40000";

#[test]
fn no_observer_changes_the_run() {
    let expected = unbroken();
    let observers: [fn(&mut Bench); 5] = [
        |it| it.session.trace(sink(), TraceFormat::Text, Selection::default()).unwrap(),
        |it| it.session.trace(sink(), TraceFormat::Json, Selection::default()).unwrap(),
        |it| it.session.trace_calls(sink()),
        |it| it.session.profile([(); 3].map(|()| Box::new(sink()) as _)),
        |it| it.session.keep_history(&mut it.host, DEFAULT_HISTORY_LIMIT),
    ];
    for attach in observers {
        let mut bench = Bench::new(busy());
        attach(&mut bench);
        assert_same(bench.run_to_the_end(), &expected.machine);
        assert_eq!(bench.host.stdout(), expected.stdout);
    }
}

#[test]
fn a_rewind_returns_to_the_machine_of_that_moment_and_forgets_later_input() {
    let mut bench = Bench::new(Run::new(CHURN));
    bench.session.keep_history(&mut bench.host, DEFAULT_HISTORY_LIMIT);
    bench.run_to(18_000_000);
    bench.session.input(InputEvent::Key { code: 0x1E, down: true });
    bench.run_to(22_000_000);
    bench.session.rewind(&mut bench.host, Cycles(10_000_000)).unwrap();
    let moment = bench.session.machine().cycles().0;
    assert!((8_000_000..=12_000_000).contains(&moment), "{moment}");

    let mut straight = Bench::new(Run::new(CHURN));
    for cycle in [moment, 25_000_000] {
        straight.run_to(cycle);
        bench.run_to(cycle);
        assert_same(bench.session.machine(), straight.session.machine());
    }
}

#[test]
fn a_rewind_past_a_write_to_an_open_file_is_refused() {
    let mut bench = Bench::new(busy());
    bench.session.keep_history(&mut bench.host, DEFAULT_HISTORY_LIMIT);
    bench.run_to(7_000_000);
    let refusal = bench.session.rewind(&mut bench.host, Cycles(1)).unwrap_err();
    assert!(matches!(refusal, Error::Rewind(_)) && refusal.to_string().contains("OUT.TXT"));
    assert_same(bench.run_to_the_end(), &unbroken().machine);
}

#[test]
fn history_keeps_within_its_limit_and_still_reaches_the_beginning() {
    const LIMIT: usize = 3 << 20;
    let mut bench = Bench::new(Run::new(CHURN));
    let beginning = bench.session.machine().clone();
    bench.session.keep_history(&mut bench.host, LIMIT);
    for cycle in (1..=25).map(|n| n * 4_000_000) {
        bench.run_to(cycle);
        assert!(bench.session.history_size() <= LIMIT, "at {cycle}");
    }
    assert!(bench.session.history_size() > LIMIT / 2);
    bench.session.rewind(&mut bench.host, Cycles::NEVER).unwrap();
    assert_same(bench.session.machine(), &beginning);
}

//! Chips log what they ignore, below the level that is shown by default.

use std::cell::RefCell;

use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::guest::reports;

thread_local! {
    static LINES: RefCell<Vec<(Level, String)>> = const { RefCell::new(Vec::new()) };
}

/// Keeps each thread's lines apart, since other tests run meanwhile.
struct Collector;

impl Log for Collector {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("x68kit_hardware")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            LINES.with_borrow_mut(|lines| lines.push((record.level(), record.args().to_string())));
        }
    }

    fn flush(&self) {}
}

#[test]
fn what_is_ignored_is_logged_and_nothing_else() {
    log::set_logger(&Collector).unwrap();
    log::set_max_level(LevelFilter::Debug);
    let logged = |source| {
        reports(source);
        LINES.take()
    };
    let usual = logged("move.w #1,TVRAM; move.b #0x18,IERA; tst.b GPIP");
    assert_eq!(usual, logged(""));
    for (source, expected) in [
        ("move.b #0x35,0xe94001", "Fdc ignores the write of $--35 at offset $0"),
        ("move.w #0x1234,0xed0100", "Sram ignores the write of $1234 at offset $100"),
        ("move.b #0x55,UDR", "the keyboard ignores command $55"),
        ("move.w #1,CRTC+2*24", "the CRTC has no register R24"),
        (
            "move.l #1f,2*4; tst.w 0xea0000; 1:",
            "bus error reading $ea0000, where nothing is fitted",
        ),
    ] {
        let mut lines = logged(source);
        lines.retain(|line| !usual.contains(line));
        assert_eq!(lines, [(Level::Debug, expected.to_owned())]);
    }
}

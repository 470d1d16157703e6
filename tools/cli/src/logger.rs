//! Sends the `log` records of all crates to stderr: warnings always, and more as `RUST_LOG` asks.

use std::io::Write;

use log::{Level, LevelFilter};
use x68kit_formats::printable;

pub(crate) fn install() {
    env_logger::Builder::new()
        .filter_level(LevelFilter::Warn)
        .parse_default_env()
        .format(|out, record| {
            // A record may quote the guest.
            let text = printable::text(&record.args().to_string());
            match record.level() {
                Level::Error | Level::Warn => writeln!(out, "x68kit: {text}"),
                level => writeln!(out, "[{level} {}] {text}", record.target()),
            }
        })
        .init();
}

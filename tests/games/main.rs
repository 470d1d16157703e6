//! The built-in games against their libraries built natively, and against independent checkers.

mod mms;
mod pacman;
mod referee;

use x68kit_tests::Run;

/// The built-in `name`, with cycles enough for any test here.
fn built_in<'a>(name: &str, arguments: impl IntoIterator<Item = &'a str>) -> Run {
    let program = x68kit_roms::guest(name).expect("a built-in");
    Run::program(&format!("{name}.x"), program).args(arguments).max_cycles(5_000_000_000)
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().collect()
}

//! Stands in for the standard `test` crate, which needs `std`: just what `#[test]` expands to.
//! The SDK has the runner.

#![no_std]
#![feature(lang_items)]

use core::fmt::Debug;

pub use TestFn::StaticTestFn;
pub use TestName::StaticTestName;

pub struct TestDescAndFn {
    pub desc: TestDesc,
    pub testfn: TestFn,
}

pub struct TestDesc {
    pub name: TestName,
    pub ignore: bool,
    pub ignore_message: Option<&'static str>,
    pub source_file: &'static str,
    pub start_line: usize,
    pub start_col: usize,
    pub end_line: usize,
    pub end_col: usize,
    pub compile_fail: bool,
    pub no_run: bool,
    pub should_panic: ShouldPanic,
    pub test_type: TestType,
}

pub enum TestName {
    StaticTestName(&'static str),
}

pub enum TestFn {
    StaticTestFn(fn()),
}

pub enum ShouldPanic {
    No,
    Yes,
    YesWithMessage(&'static str),
}

pub enum TestType {
    UnitTest,
    IntegrationTest,
    Unknown,
}

/// What a test may return.
#[lang = "termination"]
pub trait Outcome {
    fn check(self);
}

impl Outcome for () {
    fn check(self) {}
}

impl<T: Outcome, E: Debug> Outcome for Result<T, E> {
    fn check(self) {
        match self {
            Ok(value) => value.check(),
            Err(error) => panic!("the test returned an error: {error:?}"),
        }
    }
}

pub fn assert_test_result(outcome: impl Outcome) {
    outcome.check();
}

/// rustc calls this from the `main` that it writes for a crate without `#![no_main]`.
#[lang = "start"]
fn start<T: Outcome + 'static>(main: fn() -> T, _: isize, _: *const *const u8, _: u8) -> isize {
    main().check();
    0
}

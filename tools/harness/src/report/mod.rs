//! What became of each case, for people and for CI servers.

mod junit;

use std::path::PathBuf;
use std::time::Duration;

pub use junit::junit_xml;

/// The result of one case.
#[derive(Clone, Debug)]
pub struct Report {
    /// The case's file.
    pub case: PathBuf,
    /// How it went.
    pub verdict: Verdict,
    /// The emulated cycles that the run took.
    pub cycles: u64,
    /// The host time that it took.
    pub time: Duration,
}

/// How a case went. Its texts hold no control characters but newline and tab.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The run was as expected.
    Passed,
    /// The expectations were rewritten to match the run.
    Blessed,
    /// The run differed in these ways.
    Failed(Vec<String>),
    /// The case could not be run, for this reason.
    Broken(String),
}

impl Verdict {
    /// Whether the case leaves the suite green.
    pub fn is_success(&self) -> bool {
        matches!(self, Self::Passed | Self::Blessed)
    }
}

//! The result of each test, for people and for CI servers.

mod junit;

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use x68kit_formats::printable;

pub use junit::junit_xml;

/// Which test a report is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TestName {
    /// A case, by its file.
    Case(PathBuf),
    /// A `#[test]` function, by its path in the target.
    Unit(TestTarget, String),
    /// All unit tests of a target, which could not be built or listed.
    Target(TestTarget),
    /// The whole run, which did not come to its end.
    Run,
}

/// A cargo target that has unit tests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestTarget {
    /// The package's folder.
    pub package: PathBuf,
    /// Cargo's word for it: `lib`, `bin`, `example` or `test`.
    pub kind: &'static str,
    /// Its name in `Cargo.toml`.
    pub name: String,
}

impl fmt::Display for TestName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable::name(match self {
            Self::Case(path) => path.display().to_string(),
            Self::Unit(target, function) => format!("{}::{function}", target.name),
            Self::Target(target) => format!("{} ({})", target.name, target.kind),
            Self::Run => "x68kit test".into(),
        }))
    }
}

/// The result of one test.
#[derive(Clone, Debug)]
pub struct Report {
    /// The test.
    pub name: TestName,
    /// How it went.
    pub verdict: Verdict,
    /// The emulated cycles that the run took.
    pub cycles: u64,
    /// The host time that it took.
    pub time: Duration,
}

impl Report {
    /// Runs `test`, which gives its verdict and its cycles.
    pub(crate) fn of(
        name: TestName,
        test: impl FnOnce() -> anyhow::Result<(Verdict, u64)>,
    ) -> Self {
        let start = Instant::now();
        match test() {
            Ok((verdict, cycles)) => Self { name, verdict, cycles, time: start.elapsed() },
            Err(error) => Self::error(name, &error),
        }
    }

    /// The report of a test that could not be run.
    pub fn error(name: TestName, error: &anyhow::Error) -> Self {
        let verdict = Verdict::Error(printable::text(format!("{error:#}").trim_end()));
        Self { name, verdict, cycles: 0, time: Duration::ZERO }
    }
}

/// How a test went. Its texts hold no control characters but newline and tab.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The run was as expected. x68kit had these warnings about it.
    Passed(Vec<String>),
    /// The expectations were rewritten to match the run, about which there are these warnings.
    Blessed(Vec<String>),
    /// The test is marked `#[ignore]`, and did not run.
    Ignored,
    /// The run differed in these ways.
    Failed(Vec<String>),
    /// The test could not be run, for this reason.
    Error(String),
}

impl Verdict {
    /// Whether the test ran, and was as expected in the end.
    pub fn is_pass(&self) -> bool {
        matches!(self, Self::Passed(_) | Self::Blessed(_))
    }

    /// Whether the test fails the suite.
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::Error(_))
    }
}

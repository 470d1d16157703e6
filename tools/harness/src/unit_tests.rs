//! Runs the `#[test]` functions of a Rust guest, each on a fresh machine.
//!
//! The other half is the SDK's `runtime/unit_tests.rs`, which describes the arguments.

use std::path::Path;
use std::time::Instant;

use anyhow::ensure;
use x68kit_formats::{printable, sjis};
use x68kit_machine::Tier;

use crate::Tools;
use crate::case::Case;
use crate::report::{Report, Verdict};
use crate::trial::Trial;

const PANIC_STATUS: u8 = 101;

/// Runs the tests in `program`, and hands over their reports, named `label::test`. Returns how many
/// are ignored.
pub fn run_unit_tests(
    program: &Path,
    label: &str,
    tier: Tier,
    tools: &dyn Tools,
    mut each: impl FnMut(Report),
) -> anyhow::Result<usize> {
    let run = |arguments: &[usize]| {
        Trial::run(&Case::with_arguments(arguments)?, Some(program), tier, tools)
    };
    let listing = run(&[])?;
    ensure!(
        listing.stop.status() == 0,
        "cannot list the tests of {label}: {}",
        listing.explanation()
    );

    let mut ignored = 0;
    for (number, line) in sjis::decode(listing.host.stdout()).lines().enumerate() {
        let (name, expectation) = line.split_once('\t').unwrap_or((line, ""));
        if expectation == "ignored" {
            ignored += 1;
            continue;
        }
        let start = Instant::now();
        let (idle, trial) = (run(&[number, 0])?, run(&[number, 1])?);
        each(Report {
            case: format!("{label}::{name}").into(),
            verdict: judge(&trial, expectation),
            cycles: trial.cycles.saturating_sub(idle.cycles),
            time: start.elapsed(),
        });
    }
    Ok(ignored)
}

fn judge(trial: &Trial, expectation: &str) -> Verdict {
    let stderr = sjis::decode(trial.host.stderr());
    let message = stderr.split_once("panicked at ").and_then(|(_, rest)| rest.split_once('\n'));
    let message = message
        .filter(|_| trial.stop.status() == PANIC_STATUS)
        .map(|(_, text)| text.replace('\n', "\t"));
    let problem = match (
        expectation.strip_prefix("panics").map(|rest| rest.strip_prefix('\t').unwrap_or(rest)),
        message,
    ) {
        (None, _) if trial.stop.status() == 0 => return Verdict::Passed,
        (None, _) => format!("it ended with status {}", trial.stop.status()),
        (Some(wanted), Some(message)) if message.contains(wanted) => return Verdict::Passed,
        (Some(wanted), Some(_)) => format!("the message of its panic lacks {wanted:?}"),
        (Some(_), None) => "it should have panicked".into(),
    };
    let stdout = sjis::decode(trial.host.stdout());
    let printed = stdout.lines().map(|line| format!("stdout: {line}"));
    let problems = [problem].into_iter().chain(printed).chain([trial.explanation()]);
    Verdict::Failed(problems.map(|text| printable::text(&text)).collect())
}

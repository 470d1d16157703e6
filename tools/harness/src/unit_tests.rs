//! Runs the `#[test]` functions of a Rust guest, each on a fresh machine.
//!
//! The other half is the SDK's `runtime/unit_tests.rs`, which describes the arguments.

use std::path::Path;

use anyhow::ensure;
use x68kit_formats::{printable, sjis};
use x68kit_player::Stop;

use crate::Suite;
use crate::case::Case;
use crate::parallel::map_in_order;
use crate::report::{Report, TestName, TestTarget, Verdict};
use crate::trial::Trial;

const PANIC_STATUS: u8 = 101;

impl Suite<'_> {
    /// Runs the selected tests of `target`, which was built as `program`, and hands their reports
    /// to `each`. Returns how many the filters left out.
    pub fn run_unit_tests(
        &self,
        program: &Path,
        target: &TestTarget,
        each: impl FnMut(Report),
    ) -> anyhow::Result<usize> {
        let listing = self.run_harness(program, &[])?;
        let listing = sjis::decode(listing.host.stdout());
        let tests = listing.lines().enumerate().map(|(number, line)| {
            let (function, expectation) = line.split_once('\t').unwrap_or((line, ""));
            (number, TestName::Unit(target.clone(), function.into()), expectation)
        });
        let (selected, left_out): (Vec<_>, Vec<_>) =
            tests.partition(|(_, name, _)| self.selects(name));
        let report = |(number, name, expectation): &(usize, TestName, &str)| {
            let run = || self.run_unit_test(program, *number, expectation);
            (!self.tools.is_interrupted()).then(|| Report::of(name.clone(), run))
        };
        map_in_order(self.jobs, &selected, report, each);
        Ok(left_out.len())
    }

    fn run_unit_test(
        &self,
        program: &Path,
        number: usize,
        expectation: &str,
    ) -> anyhow::Result<(Verdict, u64)> {
        if expectation == "ignored" {
            return Ok((Verdict::Ignored, 0));
        }
        let start_up = self.run_harness(program, &[number, 0])?.cycles;
        let mut case = Case::with_arguments(&[number, 1])?;
        case.max_cycles = self.max_cycles.map(|limit| limit.saturating_add(start_up));
        let trial = Trial::run(&case, Some(program), self.tier, self.tools)?;
        let verdict = self.compare_tiers(&case, Some(program), &trial)?;
        let verdict = verdict.unwrap_or_else(|| verdict_of(&trial, expectation));
        Ok((verdict, trial.cycles.saturating_sub(start_up)))
    }

    /// A run that calls no test, and so has to succeed.
    fn run_harness(&self, program: &Path, arguments: &[usize]) -> anyhow::Result<Trial> {
        let case = Case::with_arguments(arguments)?;
        let trial = Trial::run(&case, Some(program), self.tier, self.tools)?;
        let status = trial.stop.status();
        ensure!(
            status == 0,
            "it ends with status {status} before any test\n{}",
            trial.explanation()
        );
        Ok(trial)
    }
}

fn verdict_of(trial: &Trial, expectation: &str) -> Verdict {
    let stderr = sjis::decode(trial.host.stderr());
    let message = stderr.split_once("panicked at ").and_then(|(_, rest)| rest.split_once('\n'));
    let message = message
        .filter(|_| trial.stop.status() == PANIC_STATUS)
        .map(|(_, text)| text.replace('\n', "\t"));
    let problem = match (
        expectation.strip_prefix("panics").map(|rest| rest.strip_prefix('\t').unwrap_or(rest)),
        message,
    ) {
        _ if trial.stop == Stop::CycleLimit => "it reached the cycle limit (--max-cycles)".into(),
        (None, _) if trial.stop.status() == 0 => return Verdict::Passed(trial.notices()),
        (None, _) => format!("it ended with status {}", trial.stop.status()),
        (Some(wanted), Some(message)) if message.contains(wanted) => {
            return Verdict::Passed(trial.notices());
        }
        (Some(wanted), Some(_)) => format!("the message of its panic lacks {wanted:?}"),
        (Some(_), None) => "it should have panicked".into(),
    };
    let stdout = sjis::decode(trial.host.stdout());
    let printed = stdout.lines().map(|line| format!("stdout: {line}"));
    let problems = [problem].into_iter().chain(printed).chain([trial.explanation()]);
    Verdict::Failed(problems.map(|text| printable::text(&text)).collect())
}

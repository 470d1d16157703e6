//! `x68kit test`: runs cases and unit tests, and reports on them.

mod plan;
mod print;

use std::fs;
use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::thread;

use anstream::AutoStream;
use anyhow::{anyhow, ensure};
use x68kit_build::{Project, Target};
use x68kit_debug::Session;
use x68kit_harness::{GuestCrate, Report, Suite, TestName, TestTarget, Tools, files_of, junit_xml};
use x68kit_host::file::is_stream;
use x68kit_machine::Tier;
use x68kit_machine::config::spelling::count;

use self::plan::Plan;
use crate::build::{CargoArgs, build};
use crate::console::Signals;
use crate::destination::{Kind, OutputGuard, save};
use crate::observe::{ObserveArgs, ObserverFiles};
use crate::tier::TierArgs;

const EXAMPLES: &str = "\
Examples:
  x68kit test
  x68kit test tests/hello.toml --bless
  x68kit test --filter parser --max-cycles 5e9
  x68kit test tests --junit report.xml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Case files, folders to search for them, and Rust guests whose unit tests to run [default: the
    /// guest in the current folder, or else tests, or else the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose name or path contains this text; may be repeated
    #[arg(short = 'k', long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Give up on a test after N cycles, unless it is a case with a limit of its own [default: 1e9]
    #[arg(long, value_name = "N", value_parser = count)]
    max_cycles: Option<u64>,
    /// Rewrite the expectations that a run does not meet
    #[arg(long)]
    bless: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How many tests run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Where the pictures of a mismatch are written
    #[arg(long, value_name = "DIR", default_value = "target/x68kit-test")]
    artifacts: PathBuf,
    #[command(flatten)]
    cargo: CargoArgs,
    #[command(flatten)]
    tier: TierArgs,
    /// Run each test with --cpu reference too, and fail it if the two machines end up different
    #[arg(long)]
    compare_tiers: bool,
    #[command(flatten)]
    observe: ObserveArgs,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        // Noting a signal lets scratch drives be removed, and a blessing be completed.
        let tools =
            Toolbox { args: self, signals: Signals::catch()?, observer_files: Mutex::default() };
        let plan = Plan::search(&self.paths);
        let cases = plan.iter().flat_map(|plan| &plan.cases);
        let inputs =
            cases.flat_map(|case| files_of(case)).chain(self.observe.input().map(Into::into));
        let mut guard = OutputGuard::new(inputs);
        guard.check("--junit", self.junit.as_deref(), Kind::Junit)?;
        self.retire_junit()?;

        let mut reports = Vec::new();
        let outcome = self
            .observe
            .check_outputs(&mut guard)
            .and(plan)
            .and_then(|plan| self.run(plan, &tools, &mut reports));
        if let Err(error) = &outcome {
            reports.push(Report::error(TestName::Run, error));
        }
        let written = self.write_junit(&reports);
        if let Some(status) = tools.signals.status() {
            return Ok(status.into());
        }
        outcome.and(written)?;
        let failed = reports.iter().any(|report| report.verdict.is_failure());
        Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn run(
        &self,
        mut plan: Plan,
        tools: &Toolbox,
        reports: &mut Vec<Report>,
    ) -> anyhow::Result<()> {
        let suite = self.suite(tools);
        let found = plan.cases.len();
        plan.cases.retain(|path| suite.selects(&TestName::Case(path.clone())));
        if let Some(target) = self.cargo.target() {
            plan.keep_cases_of(&target);
        }
        let mut filtered = found - plan.cases.len();
        ensure!(
            plan.cases.len() == 1 && plan.packages.is_empty() || !self.observe.is_watching(),
            "a trace, a profile or gdb follows one case, but {} are named",
            plan.cases.len() + plan.packages.len()
        );
        ensure!(
            !self.compare_tiers
                || self.tier.tier() != Tier::Reference && !self.observe.is_watching(),
            "--compare-tiers needs a --cpu other than reference, and no trace, profile or gdb"
        );

        let mut out = AutoStream::auto(io::stdout());
        let mut printed = Ok(());
        let mut each = |report| {
            if !tools.is_interrupted() {
                if printed.is_ok() {
                    printed = print::report(&mut out, &report);
                }
                reports.push(report);
            }
        };
        for folder in &plan.packages {
            filtered += self.run_package(&suite, folder, &mut each)?;
        }
        suite.run_cases(&plan.cases, each);
        ensure!(!tools.is_interrupted(), "interrupted");
        match printed.and_then(|()| print::summary(&mut out, reports, filtered)) {
            // A reader that leaves early does not change the verdict.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            printed => printed.map_err(|error| anyhow!("cannot print the results: {error}"))?,
        }
        let has_run = |it: &Report| it.verdict.is_pass() || it.verdict.is_failure();
        ensure!(
            reports.iter().any(has_run) || filtered == 0,
            "no test matches; {filtered} were filtered out"
        );
        ensure!(reports.iter().any(has_run), "there is no unit test to run, and no case");
        Ok(())
    }

    fn suite<'a>(&'a self, tools: &'a Toolbox) -> Suite<'a> {
        let jobs = self.jobs.or_else(|| thread::available_parallelism().ok());
        Suite {
            tools,
            filters: &self.filter,
            max_cycles: self.max_cycles,
            bless: self.bless,
            tier: self.tier.tier(),
            compare_tiers: self.compare_tiers,
            jobs: jobs.unwrap_or(NonZero::<usize>::MIN),
            artifacts: &self.artifacts,
        }
    }

    /// Runs a guest's unit tests, and returns how many were filtered out.
    fn run_package(
        &self,
        suite: &Suite,
        folder: &Path,
        mut each: impl FnMut(Report),
    ) -> anyhow::Result<usize> {
        let project = Project::open(folder, self.cargo.options([]))?;
        let targets = match self.cargo.target() {
            Some(Target::Example(name)) => vec![Target::ExampleTests(name)],
            Some(binary) => vec![Target::BinaryTests(binary.name().into())],
            None => project.test_targets(),
        };
        let mut filtered = 0;
        for target in targets.iter().take_while(|_| !suite.tools.is_interrupted()) {
            let kind = match target {
                Target::LibraryTests(_) => "lib",
                Target::Binary(_) | Target::BinaryTests(_) => "bin",
                Target::Example(_) | Target::ExampleTests(_) => "example",
                Target::IntegrationTests(_) => "test",
            };
            let tested = TestTarget { package: folder.into(), kind, name: target.name().into() };
            let guest = project.build(target).map_err(anyhow::Error::from);
            match guest.and_then(|guest| suite.run_unit_tests(&guest.path, &tested, &mut each)) {
                Ok(count) => filtered += count,
                Err(error) => each(Report::error(TestName::Target(tested), &error)),
            }
        }
        Ok(filtered)
    }

    /// Keeps an earlier run's report from standing for this one, even if the process is killed.
    fn retire_junit(&self) -> anyhow::Result<()> {
        let Some(path) = self.junit.as_ref().filter(|path| path.is_file() && !is_stream(path))
        else {
            return Ok(());
        };
        let unfinished = Report::error(TestName::Run, &anyhow!("the run has not finished"));
        self.write_junit(&[unfinished]).inspect_err(|_| drop(fs::remove_file(path)))
    }

    fn write_junit(&self, reports: &[Report]) -> anyhow::Result<()> {
        let Some(path) = &self.junit else { return Ok(()) };
        // As a rule it goes among a build's outputs, whose folder may not be there yet.
        let folder = fs::create_dir_all(path.parent().unwrap_or(path)).map_err(Into::into);
        save(path, folder.and_then(|()| junit_xml(reports)).map(String::into_bytes))
    }
}

struct Toolbox<'a> {
    args: &'a Args,
    signals: Signals,
    /// Those of the one case that is observed.
    observer_files: Mutex<ObserverFiles>,
}

impl Tools for Toolbox<'_> {
    fn build(&self, guest: &GuestCrate) -> anyhow::Result<PathBuf> {
        let example = guest.example.clone().map(Target::Example);
        let target = example.or_else(|| self.args.cargo.target());
        Ok(build(&guest.folder, target, self.args.cargo.options(["--quiet"]))?.path)
    }

    fn prepare(&self, session: &mut Session, program: &Path) -> anyhow::Result<()> {
        let files = self.args.observe.attach(session, Some(program))?;
        *self.observer_files.lock().unwrap_or_else(PoisonError::into_inner) = files;
        Ok(())
    }

    fn finish(&self, session: &mut Session) -> anyhow::Result<()> {
        let mut files = self.observer_files.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut *files).finish(session)
    }

    fn is_interrupted(&self) -> bool {
        self.signals.status().is_some()
    }
}

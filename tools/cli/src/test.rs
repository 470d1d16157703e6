//! `x68kit test`: runs cases and reports on them.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anstream::AutoStream;
use clap::builder::styling::{AnsiColor, Style};
use x68kit_build::{Options, Project, Target};
use x68kit_debug::Session;
use x68kit_formats::printable;
use x68kit_harness::{
    GuestCrate, Report, Suite, Tools, Verdict, find_cases, junit_xml, run_unit_tests,
};
use x68kit_machine::Tier;

use crate::build::{ProfileArgs, build, uses_sdk};
use crate::console::Signals;
use crate::destination::save;
use crate::observe::ObserveArgs;
use crate::tier::TierArgs;

const EXAMPLES: &str = "\
Examples:
  x68kit test
  x68kit test tests/hello.toml --bless
  x68kit test tests --junit report.xml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Case files, folders to search for them, and Rust guests whose unit tests to run [default: the
    /// guest in the current folder, or else tests, or else the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Rewrite the expectations that a run does not meet
    #[arg(long)]
    bless: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How many cases run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Where the pictures of a mismatch are written
    #[arg(long, value_name = "DIR", default_value = "target/x68kit-test")]
    artifacts: PathBuf,
    #[command(flatten)]
    profile: ProfileArgs,
    #[command(flatten)]
    tier: TierArgs,
    /// Run each case in the interpreter too, and fail it if the two machines end up different
    #[arg(long)]
    compare_tiers: bool,
    #[command(flatten)]
    observe: ObserveArgs,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let (projects, cases) = self.find()?;
        // Noting a signal lets scratch drives be removed, and a blessing be completed.
        let tools = Toolbox { args: self, signals: Signals::catch()? };
        let verdict = self.run(&projects, &cases, &tools);
        tools.signals.status().map_or(verdict, |status| Ok(status.into()))
    }

    fn run(
        &self,
        projects: &[PathBuf],
        cases: &[PathBuf],
        tools: &Toolbox,
    ) -> anyhow::Result<ExitCode> {
        anyhow::ensure!(
            cases.len() == 1 && projects.is_empty() || !self.observe.is_watching(),
            "a trace, a profile or gdb follows one case, but {} are named",
            cases.len() + projects.len()
        );
        anyhow::ensure!(
            !self.compare_tiers
                || self.tier.tier() != Tier::Interpreter && !self.observe.is_watching(),
            "--compare-tiers needs the JIT, and no trace, profile or gdb"
        );
        let jobs = self
            .jobs
            .or_else(|| thread::available_parallelism().ok())
            .unwrap_or(NonZero::<usize>::MIN);
        let suite = Suite {
            tools,
            bless: self.bless,
            tier: self.tier.tier(),
            compare_tiers: self.compare_tiers,
            jobs,
            artifacts: &self.artifacts,
        };

        // A reader that leaves early does not change the verdict, so errors in printing are dropped.
        let mut out = AutoStream::auto(io::stdout());
        let mut reports = Vec::new();
        let mut each = |report| {
            if !tools.is_interrupted() {
                let _ = print(&mut out, &report);
                reports.push(report);
            }
        };
        let mut ignored = 0;
        for folder in projects {
            let project = Project::open(folder, self.profile.options())?;
            for target in project.test_targets() {
                let guest = project.build(&target)?;
                ignored +=
                    run_unit_tests(&guest.path, target.name(), self.tier.tier(), tools, &mut each)?;
            }
        }
        suite.run(cases, each);
        anyhow::ensure!(!tools.is_interrupted(), "interrupted");
        anyhow::ensure!(!reports.is_empty(), "there is no unit test to run, and no case");
        let failed = reports.iter().filter(|report| !report.verdict.is_success()).count();
        let ignored = if ignored > 0 { format!(", {ignored} ignored") } else { String::new() };
        let _ = writeln!(out, "{} passed, {failed} failed{ignored}", reports.len() - failed);
        if let Some(path) = &self.junit {
            // As a rule it goes among a build's outputs, whose folder may not be there yet.
            let folder = std::fs::create_dir_all(path.parent().unwrap_or(path)).map_err(Into::into);
            save(path, folder.map(|()| junit_xml(&reports).to_string().into()))?;
        }
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// The Rust guests among the paths, and the cases. A guest may have cases in its `tests`.
    fn find(&self) -> anyhow::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let is_in_tests = Path::new("tests").is_dir() && !uses_sdk(Path::new("."));
        let default = vec![PathBuf::from(if is_in_tests { "tests" } else { "." })];
        let paths = if self.paths.is_empty() { default } else { self.paths.clone() };
        let (projects, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| uses_sdk(path));
        let mut cases = find_cases(&others)?;
        cases.extend(
            projects.iter().flat_map(|folder| find_cases(&[folder.join("tests")])).flatten(),
        );
        Ok((projects, cases))
    }
}

struct Toolbox<'a> {
    args: &'a Args,
    signals: Signals,
}

impl Tools for Toolbox<'_> {
    fn build(&self, guest: &GuestCrate) -> anyhow::Result<PathBuf> {
        let options =
            Options { cargo_arguments: vec!["--quiet".into()], ..self.args.profile.options() };
        Ok(build(&guest.folder, guest.example.clone().map(Target::Example), options)?.path)
    }

    fn prepare(&self, session: &mut Session, program: &Path) -> anyhow::Result<()> {
        self.args.observe.attach(session, Some(program))
    }

    fn is_interrupted(&self) -> bool {
        self.signals.status().is_some()
    }
}

fn print(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let case = printable::name(report.case.to_string_lossy());
    let (colour, word) = match report.verdict {
        Verdict::Passed => (AnsiColor::Green, "ok"),
        Verdict::Blessed => (AnsiColor::Yellow, "blessed"),
        Verdict::Failed(_) => (AnsiColor::Red, "FAILED"),
        Verdict::Broken(_) => (AnsiColor::Red, "ERROR"),
    };
    let style = colour.on_default().bold();
    write!(out, "{style}{word:7}{style:#} {case}")?;
    if let Verdict::Broken(reason) = &report.verdict {
        writeln!(out)?;
        return print_indented(out, reason);
    }
    writeln!(out, " ({} cycles)", report.cycles)?;
    if let Verdict::Failed(problems) = &report.verdict {
        problems.iter().try_for_each(|problem| print_indented(out, problem))?;
        if !report.case.is_file() {
            return Ok(());
        }
        let case = shlex::try_quote(&case).unwrap_or_default();
        writeln!(out, "    to trace it: x68kit test {case} --trace case.trace")?;
    }
    Ok(())
}

fn print_indented(out: &mut impl Write, text: &str) -> io::Result<()> {
    text.lines().try_for_each(|line| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        writeln!(out, "    {style}{line}{style:#}")
    })
}

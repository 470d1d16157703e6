//! Runs many cases side by side.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Instant;

use anyhow::anyhow;
use x68kit_debug::Session;
use x68kit_formats::printable;
use x68kit_machine::Tier;

use crate::case::{Case, GuestCrate};
use crate::report::{Report, Verdict};
use crate::trial::Trial;
use crate::{bless, check};

/// More threads than this gain nothing, and a host may refuse them.
const MOST_JOBS: usize = 256;

/// What the harness needs from the tools around it.
pub trait Tools: Sync {
    /// Builds a Rust guest, and gives the path of its program.
    fn build(&self, guest: &GuestCrate) -> anyhow::Result<PathBuf>;

    /// Readies a case's session, say with observers, before it runs `program`.
    fn prepare(&self, session: &mut Session, program: &Path) -> anyhow::Result<()>;

    /// Whether to give up. The cases that are running then end as broken, and no others start.
    fn is_interrupted(&self) -> bool;
}

/// How to run cases.
pub struct Suite<'a> {
    /// Builds and observes guests.
    pub tools: &'a dyn Tools,
    /// Whether to rewrite the expectations that a run does not meet.
    pub bless: bool,
    /// How the CPU runs.
    pub tier: Tier,
    /// Whether each case also runs in the interpreter, and must end the same there.
    pub compare_tiers: bool,
    /// How many cases run at once.
    pub jobs: NonZero<usize>,
    /// Where the pictures of a mismatch go.
    pub artifacts: &'a Path,
}

impl Suite<'_> {
    /// Runs the cases at `paths`, and hands their reports to `each` in that order as they come.
    pub fn run(&self, paths: &[PathBuf], mut each: impl FnMut(Report)) {
        let cases: Vec<_> = paths.iter().map(|path| Case::load(path)).collect();
        // Cargo uses every core by itself, so the guests are built first, one by one.
        let mut built = BTreeMap::new();
        for guest in cases.iter().flatten().filter_map(Case::guest_crate) {
            if self.tools.is_interrupted() {
                return;
            }
            built.entry(guest).or_insert_with_key(|guest| self.tools.build(guest));
        }

        let queue = Mutex::new(paths.iter().zip(cases).enumerate());
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; self.jobs.get().min(paths.len()).min(MOST_JOBS)] {
                let (queue, built) = (&queue, &built);
                scope.spawn(move || {
                    while let Some((index, (path, case))) =
                        queue.lock().ok().and_then(|mut q| q.next())
                        && !self.tools.is_interrupted()
                    {
                        let _ = sender.send((index, self.report(path, case, built)));
                    }
                });
            }
            let (mut waiting, mut next) = (BTreeMap::new(), 0);
            for (index, report) in receiver {
                waiting.insert(index, report);
                while let Some(report) = waiting.remove(&next) {
                    each(report);
                    next += 1;
                }
            }
        });
    }

    fn report(&self, path: &Path, case: anyhow::Result<Case>, built: &Built) -> Report {
        let start = Instant::now();
        let (verdict, cycles) =
            case.and_then(|case| self.judge(case, built)).unwrap_or_else(|error| {
                (Verdict::Broken(printable::text(format!("{error:#}").trim_end())), 0)
            });
        Report { case: path.to_owned(), verdict, cycles, time: start.elapsed() }
    }

    fn judge(&self, mut case: Case, built: &Built) -> anyhow::Result<(Verdict, u64)> {
        let program = case.guest_crate().map(|guest| built[&guest].as_deref()).transpose();
        let program = program.map_err(|error| anyhow!("{error:#}"))?;
        let run = |tier| Trial::run(&case, program, tier, self.tools);
        let trial = run(self.tier)?;
        if self.compare_tiers
            && let Some(difference) = trial.difference_from(&run(Tier::Interpreter)?)
        {
            let problem = format!("the tiers differ in {difference}");
            return Ok((Verdict::Failed(vec![problem]), trial.cycles));
        }
        let blessed = self.bless && bless::bless(&case, &trial)?;
        if blessed {
            case = Case::load(&case.path)?;
        }
        let problems = check::problems(&case, &trial, &self.artifact_stem(&case.path))?;
        let verdict = match (problems.is_empty(), blessed) {
            (true, false) => Verdict::Passed,
            (true, true) => Verdict::Blessed,
            (false, _) => Verdict::Failed(problems),
        };
        Ok((verdict, trial.cycles))
    }

    /// The case's own path, below the folder of artifacts.
    fn artifact_stem(&self, case: &Path) -> PathBuf {
        let names = case.components().filter(|part| matches!(part, Component::Normal(_)));
        self.artifacts.join(names.collect::<PathBuf>()).with_extension("")
    }
}

type Built = BTreeMap<GuestCrate, anyhow::Result<PathBuf>>;

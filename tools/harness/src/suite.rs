//! Builds the guests of a set of cases, and runs the cases in parallel.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Component, Path, PathBuf};

use anyhow::anyhow;
use x68kit_debug::Session;
use x68kit_formats::printable;
use x68kit_machine::Tier;

use crate::bless::{FileUsers, bless};
use crate::case::{Case, GuestCrate};
use crate::check;
use crate::parallel::map_in_order;
use crate::report::{Report, TestName, Verdict};
use crate::trial::Trial;

/// What the harness needs from the tools around it.
pub trait Tools: Sync {
    /// Builds a Rust guest, and gives the path of its program.
    fn build(&self, guest: &GuestCrate) -> anyhow::Result<PathBuf>;

    /// Readies a case's session, say with observers, before it runs `program`.
    fn prepare(&self, session: &mut Session, program: &Path) -> anyhow::Result<()>;

    /// Ends what [`prepare`](Self::prepare) has begun, when the run is over or is given up.
    fn finish(&self, session: &mut Session) -> anyhow::Result<()>;

    /// Whether to give up. The cases that are running then end in an error, and no others start.
    fn is_interrupted(&self) -> bool;
}

/// How to run cases and unit tests.
pub struct Suite<'a> {
    /// Builds and observes guests.
    pub tools: &'a dyn Tools,
    /// Only tests whose names contain one of these run, unless there is none.
    pub filters: &'a [String],
    /// The cycle limit of unit tests, and of the cases that set none.
    pub max_cycles: Option<u64>,
    /// Whether to rewrite the expectations that a run does not meet.
    pub bless: bool,
    /// How the CPU runs.
    pub tier: Tier,
    /// Whether each test also runs on the reference tier, and must end the same there.
    pub compare_tiers: bool,
    /// How many tests run at once.
    pub jobs: NonZero<usize>,
    /// Where the pictures of a mismatch go.
    pub artifacts: &'a Path,
}

impl Suite<'_> {
    /// Whether the filters let this test run.
    pub fn selects(&self, test: &TestName) -> bool {
        let name = test.to_string();
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    /// Runs the cases at `paths`, and hands their reports to `each` in that order as they come.
    pub fn run_cases(&self, paths: &[PathBuf], each: impl FnMut(Report)) {
        let cases: Vec<_> = paths.iter().map(|path| (path, self.load(path))).collect();
        // Cargo uses every core by itself, so the guests are built first, one by one.
        let mut built = BTreeMap::new();
        for guest in cases.iter().filter_map(|(_, case)| case.as_ref().ok()?.guest_crate()) {
            if self.tools.is_interrupted() {
                return;
            }
            built.entry(guest).or_insert_with_key(|guest| self.tools.build(guest));
        }
        let loaded = cases.iter().filter_map(|(_, case)| case.as_ref().ok());
        let users = self.bless.then(|| FileUsers::new(loaded));
        let report = |(path, case): &(&PathBuf, anyhow::Result<Case>)| {
            let run = || self.run_case(shared(case)?, &built, users.as_ref());
            let name = TestName::Case((*path).clone());
            (!self.tools.is_interrupted()).then(|| Report::of(name, run))
        };
        map_in_order(self.jobs, &cases, report, each);
    }

    fn load(&self, path: &Path) -> anyhow::Result<Case> {
        let mut case = Case::load(path)?;
        case.max_cycles = case.max_cycles.or(self.max_cycles);
        Ok(case)
    }

    /// Blesses the case if `users` is given.
    fn run_case(
        &self,
        case: &Case,
        built: &Built,
        users: Option<&FileUsers>,
    ) -> anyhow::Result<(Verdict, u64)> {
        let run = |case: &Case| Trial::run(case, program_of(case, built)?, self.tier, self.tools);
        let trial = run(case)?;
        if let Some(verdict) = self.compare_tiers(case, program_of(case, built)?, &trial)? {
            return Ok((verdict, trial.cycles));
        }
        let blessed = users.map_or(Ok(false), |users| bless(case, &trial, users, run));
        let reloaded = matches!(blessed, Ok(true)).then(|| self.load(&case.path)).transpose()?;
        let case = reloaded.as_ref().unwrap_or(case);
        let mut problems = check::problems(case, &trial, &self.artifact_stem(&case.path))?;
        if let Err(refusal) = blessed {
            problems.push(printable::text(&format!("not blessed: {refusal:#}")));
        }
        let verdict = match (problems.is_empty(), reloaded.is_some()) {
            (true, false) => Verdict::Passed(trial.notices()),
            (true, true) => Verdict::Blessed(blessed_notes(&trial)),
            (false, _) => Verdict::Failed(problems),
        };
        Ok((verdict, trial.cycles))
    }

    /// A failure, if the tiers are to be compared and the reference ends otherwise than `trial`.
    pub(crate) fn compare_tiers(
        &self,
        case: &Case,
        program: Option<&Path>,
        trial: &Trial,
    ) -> anyhow::Result<Option<Verdict>> {
        if !self.compare_tiers {
            return Ok(None);
        }
        let reference = Trial::run(case, program, Tier::Reference, self.tools)?;
        let difference = trial.difference_from(&reference);
        Ok(difference.map(|part| Verdict::Failed(vec![format!("the tiers differ in {part}")])))
    }

    /// The case's own path, below the folder of artifacts.
    fn artifact_stem(&self, case: &Path) -> PathBuf {
        let names = case.components().filter(|part| matches!(part, Component::Normal(_)));
        self.artifacts.join(names.collect::<PathBuf>()).with_extension("")
    }
}

type Built = BTreeMap<GuestCrate, anyhow::Result<PathBuf>>;

/// The program that was built for `case`, if it names a crate.
fn program_of<'a>(case: &Case, built: &'a Built) -> anyhow::Result<Option<&'a Path>> {
    case.guest_crate().map(|guest| shared(&built[&guest]).map(PathBuf::as_path)).transpose()
}

/// Shows a failure that has become the expectation, since that is rarely what was wanted.
fn blessed_notes(trial: &Trial) -> Vec<String> {
    match trial.stop.status() {
        0 => trial.notices(),
        status => vec![format!("exit status {status}"), printable::text(&trial.explanation())],
    }
}

/// Borrows a result that several threads look at.
fn shared<T>(result: &anyhow::Result<T>) -> anyhow::Result<&T> {
    result.as_ref().map_err(|error| anyhow!("{error:#}"))
}

//! One run of a case, in a scratch drive.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use x68kit_debug::Session;
use x68kit_formats::{printable, sjis};
use x68kit_machine::{BufferedHost, Config, Host, Machine, Setup, Tier};
use x68kit_player::{Launch, Limits, Script, StepResult, Stop};

use crate::case::{Case, Content, Expectations, ProgramSource, drive_path};
use crate::observation::Observation;
use crate::scratch::Scratch;
use crate::{Picture, Tools, files};

const DEFAULT_DATE: &str = "1990-01-01";
/// 100 seconds at 10 MHz.
const DEFAULT_MAX_CYCLES: u64 = 1_000_000_000;
const STDERR_LINES_SHOWN: usize = 10;

/// All that a run left behind.
pub(crate) struct Trial {
    pub(crate) stop: Stop,
    pub(crate) cycles: u64,
    pub(crate) screen_text: String,
    /// Taken only if the case expects one.
    pub(crate) picture: Option<Picture>,
    pub(crate) observation: Observation,
    explanation: Option<String>,
    machine: Machine,
    pub(crate) host: BufferedHost,
    /// Each file that the case expects, or what to say of it.
    files: BTreeMap<String, Result<Vec<u8>, String>>,
}

/// A stream or file that a case has an expectation for.
pub(crate) struct Output<'a> {
    pub(crate) title: String,
    /// Where the expectation stands in the case's `expect` table.
    pub(crate) key: Vec<&'a str>,
    pub(crate) expected: &'a Content,
    /// Or what to say after the title, if there is nothing to compare.
    pub(crate) actual: Result<Vec<u8>, String>,
}

impl Trial {
    /// Runs `case`. `built` is its program, if that came from a crate.
    pub(crate) fn run(
        case: &Case,
        built: Option<&Path>,
        tier: Tier,
        tools: &dyn Tools,
    ) -> anyhow::Result<Self> {
        let script =
            case.input.as_ref().map(|input| read_script(input, case.folder())).transpose()?;
        let program = built.map_or_else(|| named_program(case), Path::to_owned);
        let mut defaults = Config::default();
        defaults.date = Some(DEFAULT_DATE.parse()?);
        let setup = Setup::new(&program).arguments(&case.args).defaults(defaults);
        let (scratch, setup) = Scratch::mount(case, setup)?;
        let cycles =
            case.max_cycles.unwrap_or(DEFAULT_MAX_CYCLES.max(case.cycle_budget.unwrap_or(0)));
        let limits = Limits { cycles: Some(cycles), frames: case.frames };
        // With no stdin, a case that has input or a last frame is played at the keyboard.
        let at_keyboard = script.is_some() || case.frames.is_some();
        let launch = Launch::new(setup, script.unwrap_or_default(), limits).hermetic();
        let booted = launch.boot(tier, at_keyboard)?;

        let mut host = BufferedHost::new(booted.drives);
        booted.warnings.iter().for_each(|warning| host.notice(warning));
        match &case.stdin {
            Some(stdin) => host = host.with_stdin(stdin.bytes(case.folder()).context("stdin")?),
            None if at_keyboard => {}
            None => host = host.with_stdin([]),
        }
        let nothing = Expectations::default();
        let expect = case.expect.as_ref().unwrap_or(&nothing);
        let mut playback = launch.into_playback(&booted.machine);
        if expect.needs_every_frame() {
            playback = playback.every_frame();
        }
        let mut session = Session::new(booted.machine);
        let mut observation = Observation::start(expect, &mut session)?;
        tools.prepare(&mut session, &program)?;
        let stop = loop {
            if tools.is_interrupted() {
                tools.finish(&mut session)?;
                bail!("interrupted");
            }
            let result = playback.advance(&mut session, &mut host)?;
            observation.update(expect, &mut session)?;
            if let StepResult::Stopped(stop) = result {
                break stop;
            }
        };
        tools.finish(&mut session)?;
        let expected = case.expect.iter().flat_map(|expect| expect.files.keys());
        let files =
            expected.map(|name| (name.clone(), scratch.read(host.drives(), name))).collect();
        Ok(Self {
            cycles: session.machine().cycles().0,
            screen_text: session.screen_text(),
            picture: expect.picture.as_ref().map(|_| session.frame().into()),
            observation,
            explanation: stop.explain(&mut session),
            stop,
            machine: session.into_machine(),
            host,
            files,
        })
    }

    /// The outputs that `expect` speaks of.
    pub(crate) fn outputs<'a>(&self, expect: &'a Expectations) -> Vec<Output<'a>> {
        let streams = [
            ("stdout", &expect.stdout, self.host.stdout()),
            ("stderr", &expect.stderr, self.host.stderr()),
        ];
        let streams = streams.into_iter().filter_map(|(name, expected, actual)| {
            let (expected, actual) = (expected.as_ref()?, Ok(actual.to_vec()));
            Some(Output { title: name.to_owned(), key: vec![name], expected, actual })
        });
        let files = expect.files.iter().map(|(name, expected)| Output {
            title: format!("the file {name}"),
            key: vec!["files", name],
            expected,
            actual: self.files[name].clone(),
        });
        streams.chain(files).collect()
    }

    /// Each picture's file, its frame unless it is the last, and the screen if the run came so far.
    pub(crate) fn pictures<'a>(
        &'a self,
        expect: &'a Expectations,
    ) -> impl Iterator<Item = (&'a PathBuf, Option<u64>, Option<&'a Picture>)> {
        let of_frames = expect.pictures.iter();
        let of_frames = of_frames
            .map(|(frame, file)| (file, Some(*frame), self.observation.pictures.get(frame)));
        of_frames.chain(expect.picture.iter().map(|file| (file, None, self.picture.as_ref())))
    }

    /// The first thing in which another run of the same case ended differently.
    pub(crate) fn difference_from(&self, other: &Self) -> Option<&'static str> {
        let (ours, theirs) = (&self.machine, &other.machine);
        [
            ("stdout", self.host.stdout() == other.host.stdout()),
            ("stderr", self.host.stderr() == other.host.stderr()),
            ("the cycle count", self.cycles == other.cycles),
            ("the CPU's state", ours.cpu() == theirs.cpu()),
            ("memory", ours.ram() == theirs.ram()),
            ("the state of the hardware or the OS", ours == theirs),
        ]
        .into_iter()
        .find_map(|(part, is_same)| (!is_same).then_some(part))
    }

    /// What x68kit had to say during the run, safe to print.
    pub(crate) fn notices(&self) -> Vec<String> {
        self.host.notices().iter().map(|notice| printable::text(notice)).collect()
    }

    /// What may explain an unexpected status: a crash report, notices and the end of stderr.
    pub(crate) fn explanation(&self) -> String {
        let stderr = sjis::decode(self.host.stderr());
        let stderr: Vec<&str> = stderr.lines().collect();
        let stderr = stderr[stderr.len().saturating_sub(STDERR_LINES_SHOWN)..].iter();
        let ours = self.explanation.iter().chain(self.host.notices()).cloned();
        ours.chain(stderr.map(|line| format!("stderr: {line}"))).collect::<Vec<_>>().join("\n")
    }
}

fn read_script(input: &Content, folder: &Path) -> anyhow::Result<Script> {
    match input {
        Content::Text(text) => text.parse().context("in the input script"),
        Content::File { file } => files::read_script(&folder.join(file)),
    }
}

/// A path beside the case if something is there; otherwise a built-in, or a file on a drive.
fn named_program(case: &Case) -> PathBuf {
    let ProgramSource::Named(name) = &case.program else { return PathBuf::new() };
    let beside = case.folder().join(drive_path(name));
    if beside.ancestors().any(Path::is_file) {
        beside
    } else if Setup::new(name).is_built_in() || name.get(1..2) == Some(":") {
        name.into()
    } else {
        format!("A:{name}").into()
    }
}

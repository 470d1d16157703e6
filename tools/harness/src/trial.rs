//! One run of a case, in a scratch drive.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::TempDir;
use x68kit_debug::Session;
use x68kit_formats::{host_file, sjis};
use x68kit_machine::drives::FileDates;
use x68kit_machine::{BufferedHost, Machine, Setup, Tier};

use crate::case::{Case, Content, Expectations, ProgramSource, drive_path};
use crate::files::CONTENT_MEGABYTES;
use crate::playback::{Beat, Limits, Playback, Stop};
use crate::{Picture, Script, Tools};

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
    explanation: Option<String>,
    machine: Machine,
    pub(crate) host: BufferedHost,
    drive: TempDir,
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
        let date = match (&case.date, script.as_ref().and_then(|script| script.date)) {
            (None, Some(recorded)) => recorded,
            (date, _) => {
                let date = date.as_deref().unwrap_or(DEFAULT_DATE);
                date.parse().with_context(|| format!("the date '{date}'"))?
            }
        };
        let drive = scratch_drive(case)?;
        let program = built.map_or_else(|| named_program(case), Path::to_owned);
        let setup = setup(case, &program, drive.path()).date(date);
        let booted = setup.file_dates(FileDates::Fixed(date.timestamp())).boot()?;

        // With no stdin, a case that has input or a last frame is played at the keyboard.
        let at_keyboard = script.is_some() || case.frames.is_some();
        let mut host = BufferedHost::new(booted.drives);
        match &case.stdin {
            Some(stdin) => host = host.with_stdin(stdin.bytes(case.folder()).context("stdin")?),
            None if at_keyboard => {}
            None => host = host.with_stdin([]),
        }
        let wants_picture = case.expect.as_ref().is_some_and(|expect| expect.picture.is_some());
        let mut machine = booted.machine;
        machine.set_attended(at_keyboard);
        machine.set_tier(tier);

        let cycles =
            case.max_cycles.unwrap_or(DEFAULT_MAX_CYCLES.max(case.cycle_budget.unwrap_or(0)));
        let limits = Limits { cycles: Some(cycles), frames: case.frames };
        let mut playback = Playback::new(&machine, script.unwrap_or_default(), limits);
        let mut session = Session::new(machine);
        session.set_rendering(wants_picture);
        tools.prepare(&mut session, &program)?;
        let stop = loop {
            ensure!(!tools.is_interrupted(), "interrupted");
            if let Beat::Stop(stop) = playback.advance(&mut session, &mut host)? {
                break stop;
            }
        };
        session.finish()?;
        Ok(Self {
            cycles: session.machine().cycles().0,
            screen_text: session.screen_text(),
            picture: wants_picture.then(|| session.frame().into()),
            explanation: stop.explain(&mut session),
            stop,
            machine: session.into_machine(),
            host,
            drive,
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
            actual: self.file(name),
        });
        streams.chain(files).collect()
    }

    fn file(&self, name: &str) -> Result<Vec<u8>, String> {
        let path = find_file(self.drive.path(), name).ok_or("was not written")?;
        host_file::read(&path, CONTENT_MEGABYTES)
            .map_err(|error| format!("cannot be read: {error}"))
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
        Content::File { file } => Script::read(&folder.join(file)),
    }
}

/// A path beside the case if something is there; otherwise a built-in, or one of the input files.
fn named_program(case: &Case) -> PathBuf {
    let ProgramSource::Named(name) = &case.program else { return PathBuf::new() };
    let beside = case.folder().join(drive_path(name));
    if beside.ancestors().any(Path::is_file) {
        beside
    } else if x68kit_roms::guest(name).is_some() {
        name.into()
    } else {
        format!("A:{name}").into()
    }
}

fn setup(case: &Case, program: &Path, drive: &Path) -> Setup {
    let mut setup =
        Setup::new(program).arguments(&case.args).drive('A', drive).current_folder(drive);
    for (name, value) in &case.env {
        setup = setup.env(name, value);
    }
    if let Some(megabytes) = case.memory {
        setup = setup.memory_megabytes(megabytes);
    }
    if let Some(megahertz) = case.clock {
        setup = setup.clock_hz(megahertz.saturating_mul(1_000_000));
    }
    setup
}

/// A fresh folder with the case's input files.
fn scratch_drive(case: &Case) -> anyhow::Result<TempDir> {
    let drive = tempfile::tempdir().context("cannot make a scratch drive")?;
    for (name, content) in &case.files {
        let write = || -> anyhow::Result<()> {
            let path = drive.path().join(drive_path(name));
            fs::create_dir_all(path.parent().unwrap_or(drive.path()))?;
            Ok(fs::write(path, content.bytes(case.folder())?)?)
        };
        write().with_context(|| format!("the input file {name}"))?;
    }
    Ok(drive)
}

/// The file `name` below `root`, whatever case the guest gave it.
fn find_file(root: &Path, name: &str) -> Option<PathBuf> {
    drive_path(name).iter().try_fold(root.to_owned(), |folder, part| {
        let mut entries = fs::read_dir(folder).ok()?.flatten();
        entries.find(|entry| entry.file_name().eq_ignore_ascii_case(part)).map(|entry| entry.path())
    })
}

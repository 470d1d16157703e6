//! Test cases as they are written in TOML. docs/testing.md has the format.

mod content;
mod discover;
mod lint;
mod paths;
mod spelling;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use anyhow::ensure;
use serde::Deserialize;
use x68kit_machine::Config;
use x68kit_machine::drives::Drive;

use crate::files;
pub(crate) use content::{Content, as_text};
pub use discover::{find_cases, guest_crate_of};
pub use paths::files_of;
use spelling::Spelling;

const VERSION: u32 = 1;

/// One run of a program, and what is expected of it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Case {
    /// The file that the case was read from.
    #[serde(skip)]
    pub(crate) path: PathBuf,
    #[serde(rename = "version")]
    _version: Option<u32>,
    pub(crate) program: ProgramSource,
    #[serde(default)]
    pub(crate) args: Vec<String>,
    pub(crate) stdin: Option<Content>,
    #[serde(default)]
    pub(crate) files: BTreeMap<String, Content>,
    pub(crate) input: Option<Content>,
    #[serde(default, deserialize_with = "spelling::count")]
    pub(crate) frames: Option<u64>,
    #[serde(default, deserialize_with = "spelling::count", alias = "max-cycles")]
    pub(crate) max_cycles: Option<u64>,
    #[serde(default, deserialize_with = "spelling::count", alias = "cycle-budget")]
    pub(crate) cycle_budget: Option<u64>,
    pub(crate) expect: Option<Expectations>,

    /// What the keys below come to. They are fields so that a misspelt key is refused with its line.
    #[serde(skip)]
    pub(crate) config: Config,
    drive: Option<Spelling>,
    #[serde(alias = "read-only")]
    read_only: Option<Spelling>,
    #[serde(alias = "start-in")]
    start_in: Option<Spelling>,
    env: Option<Spelling>,
    date: Option<Spelling>,
    model: Option<Spelling>,
    clock: Option<Spelling>,
    memory: Option<Spelling>,
    firmware: Option<Spelling>,
    system: Option<Spelling>,
    rom: Option<Spelling>,
    timing: Option<Spelling>,
    attach: Option<Spelling>,
    pad1: Option<Spelling>,
    pad2: Option<Spelling>,
}

/// Where a case's program comes from.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a program's path or name, or { crate = \"DIR\" }")]
pub(crate) enum ProgramSource {
    Named(String),
    Built(GuestCrate),
}

/// A Rust guest that is built before its case runs.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(deny_unknown_fields)]
pub struct GuestCrate {
    /// The folder with its `Cargo.toml`.
    #[serde(rename = "crate")]
    pub folder: PathBuf,
    /// One of its examples, in place of its binary.
    pub example: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Expectations {
    #[serde(default)]
    pub(crate) status: u8,
    pub(crate) stdout: Option<Content>,
    pub(crate) stderr: Option<Content>,
    #[serde(default)]
    pub(crate) files: BTreeMap<String, Content>,
    #[serde(default)]
    pub(crate) screen_text: Vec<String>,
    pub(crate) picture: Option<PathBuf>,
    /// By the number of frames that are complete.
    #[serde(default, deserialize_with = "spelling::by_frame")]
    pub(crate) pictures: BTreeMap<u64, PathBuf>,
    pub(crate) sound: Option<PathBuf>,
    #[serde(default, deserialize_with = "spelling::frame_ranges")]
    pub(crate) audible: Vec<Range<u64>>,
    #[serde(default, deserialize_with = "spelling::frame_ranges")]
    pub(crate) silent: Vec<Range<u64>>,
    #[serde(default, deserialize_with = "spelling::count", alias = "max-dropped-frames")]
    pub(crate) max_dropped_frames: Option<u64>,
    #[serde(default, deserialize_with = "spelling::count", alias = "dropped-frames-from")]
    pub(crate) dropped_frames_from: Option<u64>,
}

impl Case {
    pub(crate) fn load(path: &Path) -> anyhow::Result<Self> {
        let text = files::read_text(path)?;
        lint::check(&text)?;
        Ok(Self { path: path.to_owned(), ..Self::parse(&text)? })
    }

    /// A case that only passes numbers to a program, which is given when it runs.
    pub(crate) fn with_arguments(numbers: &[usize]) -> anyhow::Result<Self> {
        let args = numbers.iter().map(usize::to_string).collect();
        Ok(Self { args, ..Self::parse("program = ''")? })
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        /// Read first, since a later version's keys would otherwise be reported as mistakes.
        #[derive(Deserialize)]
        struct Header {
            version: Option<u32>,
        }
        let version = toml::from_str::<Header>(text)?.version.unwrap_or(1);
        ensure!(version == VERSION, "this x68kit reads cases of version {VERSION}, not {version}");
        let mut case: Self = toml::from_str(text)?;
        case.config = spelling::config(&[
            ("drive", &case.drive),
            ("read_only", &case.read_only),
            ("start_in", &case.start_in),
            ("env", &case.env),
            ("date", &case.date),
            ("model", &case.model),
            ("clock", &case.clock),
            ("memory", &case.memory),
            ("firmware", &case.firmware),
            ("system", &case.system),
            ("rom", &case.rom),
            ("timing", &case.timing),
            ("attach", &case.attach),
            ("pad1", &case.pad1),
            ("pad2", &case.pad2),
        ])?;
        let has_no_limit =
            |it: &Expectations| it.dropped_frames_from.is_some() && it.max_dropped_frames.is_none();
        ensure!(
            !case.expect.as_ref().is_some_and(has_no_limit),
            "`dropped_frames_from` needs `max_dropped_frames`"
        );
        for name in case.files.keys().chain(case.expect.iter().flat_map(|e| e.files.keys())) {
            let plain = |part| matches!(part, Component::Normal(_));
            // To Windows, a drive of the guest's would be one of its own.
            let path =
                on_a_drive(name).map_or(&**name, |(_, rest)| rest.trim_start_matches(['/', '\\']));
            let inside = !path.is_empty() && drive_path(path).components().all(plain);
            ensure!(inside, "the file name '{name}' must be a path inside the scratch drive");
        }
        Ok(case)
    }

    /// What the case's relative paths start from.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The crate to build for this case, with its folder resolved.
    pub(crate) fn guest_crate(&self) -> Option<GuestCrate> {
        let ProgramSource::Built(guest) = &self.program else { return None };
        let folder = self.folder().join(&guest.folder);
        Some(GuestCrate {
            folder: x68kit_host::file::canonicalize(&folder).unwrap_or(folder),
            ..guest.clone()
        })
    }
}

/// A name on the scratch drive, written with either separator, as a relative host path.
pub(crate) fn drive_path(name: &str) -> PathBuf {
    name.replace('\\', "/").into()
}

/// The drive that `name` starts with, and the rest.
pub(crate) fn on_a_drive(name: &str) -> Option<(Drive, &str)> {
    let [letter, b':', ..] = name.as_bytes() else { return None };
    Some((Drive::from_letter(*letter)?, &name[2..]))
}

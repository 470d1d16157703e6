//! The snapshots that released versions wrote resume to the end that they had there.
//!
//! `samples/RELEASE` has three files for each scenario: the snapshot, and from the release's own run
//! of the rest a summary (`.txt`) and the last picture (`.png`). They are never written again, since
//! they stand for the files that users have.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use x68kit_debug::Progress;
use x68kit_harness::Picture;
use x68kit_machine::{Ending, Setup};
use x68kit_tests::{Run, assemble, pack, repository};

use crate::{Bench, LIMIT, busy, unbroken};

const MEGABYTES: u32 = 1;
/// Every scenario has this archive as B:.
const ARCHIVE: &str = "DATA.LZH";

struct Scenario {
    name: &'static str,
    program: &'static str,
    /// The guests on A:, by the names of their sources.
    guests: &'static [&'static str],
    /// The other files on A:, which the run must not change before the snapshot.
    files: &'static [(&'static str, &'static str)],
    snapshot_at: u64,
}

const SCENARIOS: [Scenario; 5] = [
    Scenario {
        name: "sound",
        program: "sound.x",
        guests: &["sound"],
        files: &[],
        snapshot_at: 2_000_000,
    },
    Scenario {
        name: "sprites",
        program: "sprites.x",
        guests: &["sprites"],
        files: &[],
        snapshot_at: 2_000_000,
    },
    // Within a program, within a loop, within a called batch file.
    Scenario {
        name: "batch",
        program: "outer.bat",
        guests: &["upper"],
        files: &[
            (
                "outer.bat",
                "set word=kept\r\ncall inner one\r\nif errorlevel 7 echo %word%\r\nupper < 1.txt\r\n",
            ),
            ("inner.bat", "for %%n in (1 2 3) do upper < %%n.txt\r\necho %1\r\n"),
            ("1.txt", "first\r\n"),
            ("2.txt", "second\r\n"),
            ("3.txt", "third\r\n"),
        ],
        snapshot_at: 1_200_000,
    },
    // With files of an archive added, renamed, deleted, half read and half written.
    Scenario {
        name: "overlay",
        program: "edit.bat",
        guests: &["upper"],
        files: &[(
            "edit.bat",
            "md b:\\new\r\nren b:\\old.txt moved.txt\r\ndel b:\\gone.txt\r\n\
             upper < b:\\moved.txt > b:\\new\\out.txt\r\n\
             type b:\\new\\out.txt b:\\moved.txt b:\\kept.txt\r\n\
             if not exist b:\\gone.txt echo deleted\r\nif not exist b:\\old.txt echo renamed\r\n",
        )],
        snapshot_at: 1_000_000,
    },
    // Within the driver's code, on the way out of a DOS call.
    Scenario {
        name: "driver",
        program: "load.bat",
        guests: &["driver", "client"],
        files: &[("load.bat", "driver\r\nclient\r\nclient\r\n")],
        snapshot_at: 1_000_000,
    },
];

impl Scenario {
    fn fill(&self, drive: &Path) {
        for name in self.guests {
            let source = fs::read_to_string(samples().join(format!("guests/{name}.s"))).unwrap();
            fs::write(drive.join(format!("{name}.x")), assemble(&source)).unwrap();
        }
        for (name, text) in self.files {
            fs::write(drive.join(name), text).unwrap();
        }
        let members: pack::Files = &[
            (b"old.txt", b"from the archive\r\n"),
            (b"gone.txt", b"gone\r\n"),
            (b"kept.txt", b"kept\r\n"),
        ];
        fs::write(drive.join(ARCHIVE), pack::lzh(members)).unwrap();
    }

    /// The summary and the last picture of the run that goes on from `snapshot`.
    fn resume(&self, snapshot: &Path) -> (String, Vec<u8>) {
        let run = Run::with_setup(Setup::new(self.program)).stdin("");
        self.fill(run.drive());
        let archive = run.drive().join(ARCHIVE);
        let run = run.setup(|setup| setup.memory_megabytes(MEGABYTES).drive('B', archive));
        let Bench { mut session, mut host, drive: _drive } = Bench::new(run);
        session.set_rendering(true);
        session.set_listening(true);
        session.load(&mut host, snapshot).unwrap_or_else(|error| panic!("{error}"));
        let Progress::Ended(Ending::Exited(code)) = session.run(&mut host, LIMIT).unwrap() else {
            panic!("{}: {:?}", snapshot.display(), session.machine().ending());
        };
        let sound = session.take_audio();
        let machine = session.machine();
        let counts =
            format!("cycles={} instructions={}", machine.cycles().0, machine.instructions());
        let summary = summary(code as u8, &counts, sound.as_flattened(), host.stdout());
        (summary, Picture::from(session.frame()).to_png().unwrap())
    }
}

fn summary(status: u8, counts: &str, sound: &[i16], stdout: &[u8]) -> String {
    let bytes: Vec<_> = sound.iter().flat_map(|level| level.to_le_bytes()).collect();
    let peak = sound.iter().max().unwrap_or(&0);
    format!(
        "status={status} {counts}\nsamples={} peak={peak} crc32={:08x}\nstdout={}\n",
        sound.len() / 2,
        crc32fast::hash(&bytes),
        stdout.escape_ascii(),
    )
}

fn samples() -> PathBuf {
    repository().join("tests/debug/samples")
}

fn pixels(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn each_scenario_of_each_release_ends_as_it_did() {
    let folders = samples().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<_> = folders.filter(|it| it.is_dir() && !it.ends_with("guests")).collect();
    assert!(!releases.is_empty());
    for release in releases {
        for scenario in &SCENARIOS {
            let file = |extension| release.join(scenario.name).with_extension(extension);
            let (summary, picture) = scenario.resume(&file("snapshot"));
            let expected = fs::read_to_string(file("txt")).unwrap();
            assert_eq!(summary, expected, "{}", file("txt").display());
            if pixels(&picture) != pixels(&fs::read(file("png")).unwrap()) {
                let actual = Path::new(env!("CARGO_TARGET_TMPDIR")).join("resumed.png");
                fs::write(&actual, picture).unwrap();
                panic!("{} differs from {}", actual.display(), file("png").display());
            }
        }
    }
}

#[test]
fn a_run_with_stdin_and_a_host_file_half_done_is_finished() {
    const ROUNDS_DONE: usize = 9;
    let expected = unbroken().stdout;
    let mut bench = Bench::new(busy().file("OUT.TXT", &expected[..ROUNDS_DONE]));
    let snapshot = samples().join("0.1.0/busy.snapshot");
    bench.session.load(&mut bench.host, &snapshot).unwrap_or_else(|error| panic!("{error}"));
    bench.run_to_the_end();
    assert_eq!(bench.host.stdout(), &expected[ROUNDS_DONE..]);
    assert_eq!(fs::read(bench.drive.path().join("OUT.TXT")).unwrap(), expected);
}

#[test]
#[ignore = "writes the samples of the release whose binary X68KIT names"]
fn take_samples() {
    let binary = env::var_os("X68KIT").expect("X68KIT names the release's binary");
    let version = Command::new(&binary).arg("--version").output().unwrap().stdout;
    let release =
        samples().join(str::from_utf8(&version).unwrap().split_whitespace().nth(1).unwrap());
    fs::create_dir_all(&release).unwrap();
    for scenario in &SCENARIOS {
        let file = |extension| release.join(scenario.name).with_extension(extension);
        assert!(!file("snapshot").exists(), "{} is released", file("snapshot").display());
        let drive = tempfile::tempdir().unwrap();
        scenario.fill(drive.path());
        let run = |options: &str, path: PathBuf| {
            let machine = format!("--memory {MEGABYTES} --date 1990-01-01 --drive B={ARCHIVE}");
            let mut command = Command::new(&binary);
            command
                .current_dir(&drive)
                .arg("run")
                .args(machine.split(' '))
                .args(options.split(' '));
            command.arg(path).arg(scenario.program).output().unwrap()
        };
        let limit = scenario.snapshot_at;
        let first =
            run(&format!("--wav first.wav --max-cycles {limit} --save-snapshot"), file("snapshot"));
        assert_eq!(first.status.code(), Some(124), "{first:?}");
        let rest =
            run("--stats --wav rest.wav --screenshot last.png --load-snapshot", file("snapshot"));
        let sound = hound::WavReader::open(drive.path().join("rest.wav")).unwrap();
        let sound: Vec<i16> = sound.into_samples().map(Result::unwrap).collect();
        let (status, counts) = (rest.status.code().unwrap(), str::from_utf8(&rest.stderr).unwrap());
        fs::write(file("txt"), summary(status as u8, counts.trim(), &sound, &rest.stdout)).unwrap();
        fs::copy(drive.path().join("last.png"), file("png")).unwrap();
    }
}

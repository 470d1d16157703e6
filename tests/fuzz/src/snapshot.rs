//! Snapshots whose checksum is right and whose fields are not. `tests/debug` has the damaged files.
//!
//! An input is a list of changes to the snapshot of a busy machine. Each picks its way down the
//! tree of fields, and ends with a value.

use std::fs;
use std::io::{Read, Write};
use std::sync::LazyLock;

use ciborium::Value;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use x68kit_debug::Session;
use x68kit_machine::{BufferedHost, Cycles};
use x68kit_tests::{Run, assemble};

use crate::Target;

/// The magic line and the version.
const HEADER: usize = 20;
/// Enough for the deepest field, and then a shift and a value.
const CHANGE: usize = 14;
const SAVED_AT: Cycles = Cycles(1_000_000);
const RUNS_FOR: Cycles = Cycles(400_000);

pub(crate) const SNAPSHOT: Target = Target {
    name: "snapshot",
    sample: |random| std::iter::repeat_with(|| random.u8(..)).take(3 * CHANGE).collect(),
    check,
};

static GUEST: LazyLock<Vec<u8>> = LazyLock::new(|| assemble(include_str!("snapshot.s")));

/// The header and the contents of the true snapshot.
static ORIGINAL: LazyLock<(Vec<u8>, Value)> = LazyLock::new(|| {
    let (mut session, mut host, drive) = start();
    session.run(&mut host, SAVED_AT).unwrap();
    assert_eq!(session.machine().ending(), None);
    let path = drive.path().join("snapshot");
    session.save(&mut host, &path).unwrap();
    let (file, mut contents) = (fs::read(path).unwrap(), Vec::new());
    GzDecoder::new(&file[HEADER..]).read_to_end(&mut contents).unwrap();
    (file[..HEADER].to_vec(), ciborium::from_reader(&contents[..]).unwrap())
});

fn start() -> (Session, BufferedHost, tempfile::TempDir) {
    let run = Run::program("START.BAT", "for %%a in (1 2) do GUEST.X < IN.TXT\r\n")
        .file("GUEST.X", &*GUEST)
        .file("IN.TXT", "text");
    let (machine, host, drive) = run.stdin("more").setup(|it| it.memory_megabytes(1)).boot();
    let mut session = Session::new(machine);
    session.set_rendering(true);
    session.set_listening(true);
    (session, host, drive)
}

fn check(input: &[u8]) -> bool {
    let (header, mut contents) = ORIGINAL.clone();
    for &[ref way @ .., shift, value] in input.as_chunks::<CHANGE>().0 {
        forge(&mut contents, way, (i64::from(value as i8) << (shift % 64)) as u64);
    }
    let mut bytes = Vec::new();
    ciborium::into_writer(&contents, &mut bytes).unwrap();
    let mut file = GzEncoder::new(header, Compression::none());
    file.write_all(&bytes).unwrap();

    let (mut session, mut host, drive) = start();
    let path = drive.path().join("snapshot");
    fs::write(&path, file.finish().unwrap()).unwrap();
    if session.load(&mut host, &path).is_err() {
        return false;
    }
    session
        .run(&mut host, Cycles(session.machine().cycles().0.saturating_add(RUNS_FOR.0)))
        .unwrap();
    session.frame();
    session.take_audio();
    session.screen_text();
    session.machine().uptime();
    true
}

fn forge(node: &mut Value, way: &[u8], value: u64) {
    let Some((&turn, way)) = way.split_first() else { return };
    let pick = |count: usize| usize::from(turn) % count;
    match node {
        Value::Map(fields) if !fields.is_empty() => {
            let index = pick(fields.len());
            forge(&mut fields[index].1, way, value);
        }
        Value::Array(items) if turn == u8::MAX => items.truncate(value as u8 as usize),
        Value::Array(items) if !items.is_empty() => {
            let index = pick(items.len());
            forge(&mut items[index], way, value);
        }
        Value::Bytes(bytes) => bytes.truncate(value as usize),
        Value::Bool(flag) => *flag = !*flag,
        // Most fields are narrow, and their type would refuse a wide value.
        Value::Integer(number) => *number = (value & u64::MAX >> [0, 32, 48, 56][pick(4)]).into(),
        _ => {}
    }
}

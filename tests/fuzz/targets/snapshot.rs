//! Snapshots whose checksum is right and whose fields are not. `tests/debug` has the damaged files.
//!
//! An input is a list of changes to the snapshot of a busy machine. Each names a field, and gives
//! it a value.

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

use super::Target;

/// The magic line and the version.
const HEADER: usize = 20;
const CHANGE: usize = 6;
const WRITTEN_FILE: &str = "OUT.TXT";
const SAVED_AT: Cycles = Cycles(1_000_000);
const RUNS_FOR: Cycles = Cycles(400_000);

pub(crate) const SNAPSHOT: Target = Target {
    name: "snapshot",
    sample: |random| std::iter::repeat_with(|| random.u8(..)).take(2 * CHANGE).collect(),
    check,
};

static GUEST: LazyLock<Vec<u8>> = LazyLock::new(|| assemble(include_str!("snapshot.s")));

/// The true snapshot, and the file that the guest has open.
#[derive(Clone)]
struct Original {
    header: Vec<u8>,
    contents: Value,
    written: Vec<u8>,
}

static ORIGINAL: LazyLock<Original> = LazyLock::new(|| {
    let (mut session, mut host, drive) = start();
    session.run(&mut host, SAVED_AT).unwrap();
    assert_eq!(session.machine().ending(), None);
    let path = drive.path().join("snapshot");
    session.save(&mut host, &path).unwrap();
    let (file, mut contents) = (fs::read(path).unwrap(), Vec::new());
    GzDecoder::new(&file[HEADER..]).read_to_end(&mut contents).unwrap();
    Original {
        header: file[..HEADER].to_vec(),
        contents: ciborium::from_reader(&contents[..]).unwrap(),
        written: fs::read(drive.path().join(WRITTEN_FILE)).unwrap(),
    }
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
    let mut forged = ORIGINAL.clone();
    let contents = &mut forged.contents;
    for &[high, low, item, width, shift, value] in input.as_chunks::<CHANGE>().0 {
        // Most fields are narrow, and their type would refuse a wide value.
        let bits = [8, 8, 16, 32, 64][usize::from(width % 5)];
        let value = (i64::from(value as i8) << (shift.saturating_sub(128) % bits)) as u64;
        let field = usize::from(u16::from_be_bytes([high, low])) % field_count(contents);
        forge(contents, field, item.into(), value & u64::MAX >> (64 - bits));
    }
    resumes(forged)
}

/// Whether a snapshot is accepted with `value` in the field whose path ends with `path`.
#[cfg(test)]
pub(crate) fn resumes_with(path: &[&str], value: u64) -> bool {
    fn find<'a>(node: &'a mut Value, path: &[&str]) -> Option<&'a mut Value> {
        let Some((first, rest)) = path.split_first() else { return Some(node) };
        node.as_map_mut()?.iter_mut().find_map(|(key, field)| {
            find(field, if key.as_text() == Some(first) { rest } else { path })
        })
    }
    let mut forged = ORIGINAL.clone();
    let field = find(&mut forged.contents, path).expect("there is such a field");
    assert!(field.is_integer(), "{path:?} holds {field:?}");
    *field = value.into();
    resumes(forged)
}

fn resumes(Original { header, contents, written }: Original) -> bool {
    let mut bytes = Vec::new();
    ciborium::into_writer(&contents, &mut bytes).unwrap();
    let mut file = GzEncoder::new(header, Compression::none());
    file.write_all(&bytes).unwrap();

    let (mut session, mut host, drive) = start();
    let path = drive.path().join("snapshot");
    fs::write(drive.path().join(WRITTEN_FILE), written).unwrap();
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

/// A list counts once for its length, and as much as its largest item.
fn field_count(node: &Value) -> usize {
    match node {
        Value::Map(fields) => fields.iter().map(|(_, field)| field_count(field)).sum(),
        Value::Array(items) => 1 + items.iter().map(field_count).max().unwrap_or(0),
        _ => 1,
    }
}

fn forge(node: &mut Value, mut field: usize, item: usize, value: u64) {
    match node {
        Value::Map(fields) => {
            for (_, node) in fields {
                match field.checked_sub(field_count(node)) {
                    Some(rest) => field = rest,
                    None => return forge(node, field, item, value),
                }
            }
        }
        Value::Array(items) if field == 0 => items.truncate(value as usize % 4),
        Value::Array(items) => {
            let count = items.len();
            forge(&mut items[item % count], field - 1, item / count, value);
        }
        Value::Bytes(bytes) => bytes.truncate(value as usize),
        Value::Bool(flag) => *flag = !*flag,
        Value::Integer(_) | Value::Null => *node = value.into(),
        _ => {}
    }
}

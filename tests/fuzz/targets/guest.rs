//! Guests that do anything. The cycle limit holds, and nothing outside the drive changes.

use std::fs;
use std::sync::OnceLock;

use fastrand::Rng;
use x68kit_formats::{Executable, sjis};
use x68kit_machine::{BufferedHost, Cycles, Setup};
use x68kit_tests::assemble;

use super::Target;

pub(crate) const BATCH: Target =
    Target { name: "batch", sample: random_batch_file, check: |input| check("any.bat", input) };
pub(crate) const CODE: Target =
    Target { name: "code", sample: random_code, check: |input| check("code.x", input) };
pub(crate) const CALLS: Target =
    Target { name: "calls", sample: random_calls, check: |input| check("calls.r", input) };

const CYCLE_LIMIT: Cycles = Cycles(3_000_000);
const NAMES: [&str; 22] = [
    "a",
    "a.txt",
    "d",
    "d\\b",
    "*.*",
    "d/*",
    "..",
    "..\\..",
    "..\\outside",
    "/../outside",
    "d\\..\\..\\new",
    "a:",
    "b:",
    "v:\\",
    "con",
    "nul",
    "clock",
    "t???",
    "s.r",
    "s.bat",
    "command.x",
    "",
];

fn check(name: &str, file: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let (drive, outside) = (folder.path().join("drive"), folder.path().join("outside"));
    fs::create_dir_all(drive.join("d")).unwrap();
    fs::write(&outside, "kept").unwrap();
    for (name, contents) in
        [("a.txt", &b"one\r\ntwo"[..]), ("s.r", b"\xFF\x00"), ("s.bat", b"s %1")]
    {
        fs::write(drive.join(name), contents).unwrap();
    }
    let setup = Setup::from_bytes(name, file).drive('A', &drive).current_folder(&drive);
    let Ok(booted) = setup.memory_megabytes(1).boot() else { return false };
    let mut host = BufferedHost::new(booted.drives).with_stdin("line\r\n".repeat(50));
    let mut machine = booted.machine;
    machine.set_rendering(true);
    machine.set_listening(true);
    let ending = machine.run(&mut host, CYCLE_LIMIT);

    assert!(ending.is_some() || machine.cycles() >= CYCLE_LIMIT);
    machine.frame();
    machine.take_audio();
    assert_eq!(fs::read_to_string(outside).unwrap(), "kept");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    true
}

/// Code that leaves a value that is likely to mean something to a call on the stack.
fn push_argument(random: &mut Rng) -> Vec<u8> {
    let word = |value: u16| [*b"\x3F\x3C", value.to_be_bytes()].concat();
    let long = |value: u32| [&b"\x2F\x3C"[..], &value.to_be_bytes()].concat();
    match random.u8(..10) {
        0..=2 => word(random.u16(..8)),
        3 => word(random.u16(..) >> random.u8(..16)),
        4 => long(random.u32(..) >> random.u8(..32)),
        5 => long(
            random
                .choice([0, 1, u32::MAX, 0x7FFF_FFFF, 0x8_0000, 0xF_FFFE, 0x1C00, 0xE8_8001])
                .unwrap(),
        ),
        6 => long(0x8_0000 + 2 * random.u32(..0x100)),
        // The result of the call before.
        7 => b"\x2F\x00".to_vec(),
        // A `bsr` over a string pushes the string's address.
        _ => {
            let mut name = random.choice(NAMES).unwrap().as_bytes().to_vec();
            name.resize((name.len() + 1).next_multiple_of(2), 0);
            [vec![0x61, name.len() as u8], name].concat()
        }
    }
}

/// Calls with random arguments. A fault in one only skips to the next.
fn random_calls(random: &mut Rng) -> Vec<u8> {
    // Gives memory back, and enters supervisor state.
    let mut code = b"\x2F\x3C\x00\x02\x00\x00\x48\x68\x00\x10\xFF\x4A\x42\xA7\xFF\x20".to_vec();
    for _ in 0..60 {
        let mut call: Vec<u8> = (0..random.u8(1..7)).flat_map(|_| push_argument(random)).collect();
        match random.u8(..8) {
            0 => call.extend([0x4C, 0xD7, 0x07, 0x3F, 0xFE, random.u8(..)]),
            1 | 2 => call.extend([0x4C, 0xD7, 0x06, 0x3E, 0x70, random.u8(..), 0x4E, 0x4F]),
            3 => call.extend([
                0xFF,
                random.choice((0x80..=0xAF).chain(0xF0..=0xFF).collect::<Vec<_>>()).unwrap(),
            ]),
            _ => call.extend([0xFF, random.u8(1..0x60)]),
        }
        // Points the vectors of bus and address errors past the call.
        code.extend([0x49, 0xFA].into_iter().chain((call.len() as u16 + 10).to_be_bytes()));
        code.extend(b"\x21\xCC\x00\x08\x21\xCC\x00\x0C");
        code.extend(call);
    }
    [code, b"\xFF\x00".to_vec()].concat()
}

/// Random words in supervisor state, with every exception resuming a little further on.
fn random_code(random: &mut Rng) -> Vec<u8> {
    static START: OnceLock<Executable> = OnceLock::new();
    let start = "
        supervisor
        lea 8,a0
        moveq #44,d0
        1: cmp.w #0x2c,a0
        beq 2f
        move.l #resume,(a0)
        2: addq.l #4,a0
        dbra d0,1b
        resume: move.w #0x2000,sr
        lea 0x6000,sp
        addq.l #6,next
        move.l next,-(sp)
        rts
        next: .long words
        words:";
    let parse = || Executable::detect_and_parse(b"", &assemble(start)).unwrap();
    let mut program = START.get_or_init(parse).clone();
    program.text.extend((0..4096).map(|_| if random.u8(..8) == 0 { 0xFF } else { random.u8(..) }));
    program.to_x().unwrap()
}

fn random_batch_file(random: &mut Rng) -> Vec<u8> {
    let commands = "if|if not exist|if errorlevel|for %%a in (|goto|:a|call|command|set|echo|cd|md|rd|del|ren|copy|\
                    type|dir|path|shift|screen|pause|s|@";
    let pieces = [
        "|", "||", "<", ">", ">>", "%", "%1", "%%a", "%path%", "==", ") do", "\"", "'", "+", "1",
        "=", "ポ",
    ];
    let commands: Vec<_> = commands.split('|').collect();
    let mut text = String::new();
    for _ in 0..30 {
        for place in 0..random.u8(1..7) {
            let words = if place == 0 {
                &commands
            } else {
                [&commands[..], &pieces, &NAMES, &NAMES][random.usize(..4)]
            };
            text += random.choice(words).unwrap();
            text += random.choice([" ", " ", " ", ""]).unwrap();
        }
        text += "\r\n";
    }
    sjis::encode(&text).unwrap()
}

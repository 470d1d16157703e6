//! Booted machines. Boot code that does anything to the drives stays within its cycle limit, and
//! an archive of disks boots whatever its list says.

use fastrand::Rng;
use x68kit_machine::{BufferedHost, Cycles, Setup};
use x68kit_tests::{disk, pack};

use super::{Target, choose};

pub(crate) const BOOT: Target = Target {
    name: "boot",
    sample: random_boot_code,
    check: |input| run(Setup::from_bytes("a.d88", floppy(input))),
};

pub(crate) const LIST: Target = Target {
    name: "list",
    sample: |_| b"#EXTM3U\r\nb.d88|Disk B\r\n\"sub\\a.d88\"\r\n".into(),
    check: |input| {
        let (boots, blank) = (floppy(b"\x4E\x72\x27\x00"), floppy(b""));
        let files: pack::Files = &[(b"a.d88", &blank), (b"b.d88", &boots), (b"all.m3u", input)];
        run(Setup::from_bytes("a.lzh", pack::lzh(files)))
    },
};

const CYCLE_LIMIT: Cycles = Cycles(2_000_000);

/// A floppy of one track, which boots `code`.
fn floppy(code: &[u8]) -> Vec<u8> {
    let mut track = [b"\x60\x00\x00\x02", code].concat();
    track.resize(8 << 10, 0);
    disk::d88(&disk::tracks(&track))
}

fn run(setup: Setup) -> bool {
    let setup = setup.drive_from_bytes('C', "c.hdf", vec![0; 64 << 10]).drive_from_bytes(
        'D',
        "d.hds",
        vec![0; 64 << 10],
    );
    let Ok(booted) = setup.memory_megabytes(1).boot() else { return false };
    let (mut machine, mut host) = (booted.machine, BufferedHost::new(booted.drives));
    let ending = machine.run(&mut host, CYCLE_LIMIT);
    assert!(ending.is_some() || machine.cycles() >= CYCLE_LIMIT);
    assert!(machine.hardware().is_plausible(machine.cycles()));
    true
}

/// Runs of writes to the controllers' ports, delays, and disk calls with small arguments.
fn random_boot_code(random: &mut Rng) -> Vec<u8> {
    let mut code = Vec::new();
    let byte = |random: &mut Rng| (random.u16(..256) >> random.u8(..9)) as u8;
    while code.len() < 900 {
        match random.u8(..6) {
            0..=2 => {
                let ports = [0x4003, 0x4003, 0x4005, 0x4007, 0x6001, 0x6003, 0x6007];
                let port = (0xE9_0000_u32 + choose(random, &ports)).to_be_bytes();
                for _ in 0..random.u8(1..10) {
                    code.extend([[0x13, 0xFC, 0, byte(random)], port].as_flattened());
                }
            }
            // `move.w #N,d0; dbra d0,*`
            3 => code.extend([0x30, 0x3C, random.u8(..64), 0, 0x51, 0xC8, 0xFF, 0xFE]),
            _ => {
                let (number, drive) = match random.u8(..3) {
                    0 => (0xF5, [0, random.u8(..0x3A)]),
                    _ => (
                        random.u8(0x40..0x50),
                        [choose(random, &[0x80, 0x90, 0x90, 0x71]), random.u8(..)],
                    ),
                };
                // d1, d2, d3 and a1, and then the call.
                code.extend([0x22, 0x3C, 0, 0, drive[0], drive[1], 0x24, 0x3C]);
                code.extend([random.u8(..4), byte(random) & 1, byte(random), byte(random)]);
                code.extend([
                    0x76,
                    byte(random) & 0x7F,
                    0x43,
                    0xF8,
                    0x40,
                    0,
                    0x70,
                    number,
                    0x4E,
                    0x4F,
                ]);
            }
        }
    }
    code
}

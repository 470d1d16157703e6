//! Seeded damage to every format: a parser may refuse it, but what it accepts is sound.

use x68kit_formats::{DateTime, Executable, Format, Timestamp, Volume, VolumeKind, sjis};
use x68kit_tests::{assemble, assemble_elf};

use crate::{executables, pack};

/// Gives `accepts` damaged copies of `original`, of which it has to take some and refuse some.
fn mutate(original: &[u8], places: &[usize], rounds: u64, accepts: impl Fn(&[u8]) -> bool) {
    let is_accepted = |&seed: &u64| {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), original.to_vec());
        for _ in 0..random.usize(1..5) {
            let byte = [0, 1, 0x10, 0x7F, 0x80, 0xFF, random.u8(..), random.u8(..)];
            bytes[*random.choice(places).unwrap()] = random.choice(byte).unwrap();
        }
        if random.u8(..8) == 0 {
            bytes.truncate(random.usize(..original.len()));
        }
        accepts(&bytes)
    };
    let accepted = (0..rounds).filter(is_accepted).count() as u64;
    assert!(0 < accepted && accepted < rounds, "{accepted} of {rounds} were accepted");
}

/// The places at or next to a byte that is not 0, which passes over padding and empty sectors.
fn meaningful(bytes: &[u8]) -> Vec<usize> {
    let windows = bytes.windows(4).enumerate();
    windows.filter(|(_, window)| *window != [0; 4]).map(|(place, _)| place).collect()
}

#[test]
fn a_damaged_program_that_is_accepted_loads_and_converts() {
    let source = format!("FILLER = 2\n{}", executables::PROGRAM);
    for (format, original) in [
        (Format::X, assemble(&source)),
        (Format::Elf, assemble_elf(&source)),
        (Format::Z, executables::z_file(0x4_0000, b"NqNqNu")),
    ] {
        mutate(&original, &meaningful(&original), 3000, |bytes| {
            let Ok(program) = Executable::parse(bytes, format) else { return false };
            // Damaged addresses can open gaps of megabytes, which only take time.
            if program.image_size() < 1 << 16 {
                let image = program.image_at(0x1_2340);
                assert_eq!(image.len() as u32, program.image_size());
                program.to_elf().unwrap();
                if let Ok(x) = program.to_x() {
                    assert_eq!(Executable::parse(&x, Format::X).unwrap().image_at(0x1_2340), image);
                }
            }
            true
        });
    }
}

#[test]
fn a_damaged_volume_that_is_accepted_has_only_inside_paths() {
    let files: pack::Files = &[(b"a..b", &[0; 1500]), (b"LongerThanEight.x", b"contents")];
    for (kind, original, rounds) in [
        (VolumeKind::Lzh, pack::lzh(files), 2000),
        (VolumeKind::Lzh, pack::SQUARES_LZH.to_vec(), 2000),
        (VolumeKind::Zip, pack::zip(files), 1000),
        (VolumeKind::Xdf, pack::xdf(files), 500),
        (VolumeKind::Dim, pack::dim(files), 500),
    ] {
        mutate(&original, &meaningful(&original), rounds, |bytes| {
            let Ok(volume) = Volume::parse(bytes, kind) else { return false };
            for member in &volume.members {
                let leaves = |name: &Vec<u8>| matches!(&name[..], b"" | b"." | b"..");
                assert!(!member.path.is_empty() && !member.path.iter().any(leaves), "{member:?}");
            }
            true
        });
    }
}

#[test]
fn a_damaged_date_that_is_accepted_survives_printing_and_packing() {
    let original = b"1999-12-31 23:59:58";
    mutate(original, &(0..original.len()).collect::<Vec<_>>(), 3000, |bytes| {
        let Ok(date) = String::from_utf8_lossy(bytes).parse::<DateTime>() else { return false };
        assert_eq!(date.to_string().parse().ok(), Some(date));
        let Timestamp(packed) = date.timestamp();
        assert_eq!(Timestamp(packed).date_time().map(DateTime::timestamp), Some(Timestamp(packed)));
        true
    });
}

#[test]
fn damaged_shift_jis_decodes_to_one_character_for_each() {
    let original = sjis::encode("表a ｱソ\\ヂ").unwrap();
    mutate(&original, &(0..original.len()).collect::<Vec<_>>(), 3000, |bytes| {
        let text = sjis::decode(bytes);
        assert_eq!(text.chars().count(), sjis::characters(bytes).count());
        sjis::encode(&text).is_ok_and(|encoded| encoded == bytes)
    });
}

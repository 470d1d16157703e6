//! Which program an archive or floppy image starts, and why none does.

use x68kit_formats::sjis;
use x68kit_machine::{Ending, Setup};
use x68kit_tests::{Run, pack};

use crate::drive::folder;

const RAN: &[u8] = b"ECHO ran";
const OTHER: &[u8] = b"ECHO other";
const FINDER_DATA: &[u8] = b"\0\x05\x16\x07";

/// What running `path` prints, or why it does not start. Its first name is the file `volume`.
fn start(path: &str, volume: &[u8]) -> String {
    let host = folder(&[(path.split('/').next().unwrap(), volume)]);
    let setup = Setup::new(host.path().join(path));
    match setup.boot() {
        Ok(_) => Run::with_setup(setup).run().text().trim_end().to_owned(),
        Err(error) => error.to_string().replace(host.path().join("").to_str().unwrap(), ""),
    }
}

/// A ZIP archive with one byte changed in the header of its first member, and in its directory.
fn patched_zip(files: pack::Files, offset: usize, value: u8) -> Vec<u8> {
    let mut zip = pack::zip(files);
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    (zip[offset], zip[directory + offset + 2]) = (value, value);
    zip
}

#[test]
fn what_the_finder_adds_is_no_program_and_no_disk() {
    let floppy = pack::xdf(&[(b"GAME.BAT", RAN)]);
    for (name, contents) in [("GAME.BAT", RAN), ("DISK.XDF", &floppy)] {
        let (beside, apart) = (format!("G/._{name}"), format!("__MACOSX/G/._{name}"));
        let own = format!("G/{name}");
        let files = [(&beside, FINDER_DATA), (&own, contents), (&apart, FINDER_DATA)];
        assert_eq!(start("a.zip", &pack::zip(&files.map(|it| (it.0.as_bytes(), it.1)))), "ran");
    }
}

#[test]
fn the_guest_finds_decomposed_and_half_width_names() {
    let batch = sjis::encode("TYPE データ ﾃｷ").unwrap();
    let files =
        [(&b"GO.BAT"[..], &batch[..]), ("テ\u{3099}ータ".as_bytes(), b"r"), (b"\xC3\xB7", b"an")];
    assert_eq!(start("a.lzh", &pack::lzh(&files)), "ran");
}

#[test]
fn a_program_that_cannot_be_unpacked_is_refused_with_the_cause() {
    let (flags, method, checksum) = (6, 8, 14);
    for (offset, value, cause) in [
        (flags, 1, "it is encrypted"),
        (method, 12, "its compression method, bzip2, is not supported"),
        (checksum, 0, "it is damaged"),
    ] {
        let alone = patched_zip(&[(b"GAME.BAT", RAN)], offset, value);
        let starter = patched_zip(&[(b"START.BAT", RAN), (b"B.BAT", OTHER)], offset, value);
        let one_of_two = patched_zip(&[(b"GAME.BAT", RAN), (b"B.BAT", OTHER)], offset, value);
        for refusal in [alone, starter, one_of_two].map(|zip| start("a.zip", &zip)) {
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}

#[test]
fn a_batch_file_runs_no_other_program_for_a_damaged_one() {
    let files: pack::Files = &[(b"GAME.X", b"x"), (b"GAME.BAT", OTHER), (b"START.BAT", b"GAME")];
    let host = folder(&[("a.zip", &patched_zip(files, 14, 0))]);
    let outcome = Run::with_setup(Setup::new(host.path().join("a.zip"))).run();
    assert_eq!((outcome.ending, &outcome.stdout[..]), (Some(Ending::Exited(126)), &b""[..]));
}

#[test]
fn an_archive_that_is_cut_short_runs_only_what_is_named() {
    let whole = pack::lzh(&[(b"A.BAT", RAN), (b"START.BAT", OTHER)]);
    let cut = &whole[..whole.len() - 20];
    assert!(start("a.lzh", cut).starts_with("cannot load a.lzh: the LZH archive is truncated"));
    assert_eq!(start("a.lzh/a", cut), "ran");
}

#[test]
fn members_are_offered_and_found_by_their_real_names() {
    let [first, second] = [OTHER, RAN].map(|batch| pack::xdf(&[(b"GO.BAT", batch)]));
    let (one, two) = ("Café [1993]/Game (Disk 1 of 2).xdf", "Café [1993]/Game (Disk 2 of 2).img");
    let zip = pack::zip(&[(one.as_bytes(), &first), (two.as_bytes(), &second)]);
    let offer = start("a.zip", &zip);
    assert!([one, two].iter().all(|name| offer.contains(&format!("  a.zip/{name}"))), "{offer}");
    assert_eq!(start(&format!("a.zip/{}", two.to_ascii_lowercase()), &zip), "ran");

    let host = folder(&[("a.zip", &zip)]);
    let drive = |name| host.path().join("a.zip").join(name);
    let run = Run::program("t.bat", r"B:\DIR\GO").setup(|setup| setup.drive('B', drive(two)));
    assert_eq!(run.run().text(), "ran\r\n");
    let refusal = Setup::from_bytes("t.bat", RAN).drive('B', drive("none.xdf")).boot().err();
    assert!(refusal.unwrap().to_string().ends_with("a.zip holds no file none.xdf"));
}

#[test]
fn a_floppy_is_known_by_its_size_and_its_files_by_their_long_names() {
    let mut floppy = pack::xdf(&[(b"X", b""), (b"LONGGA~1.BAT", RAN), (b"OTHER.BAT", OTHER)]);
    let directory = floppy.windows(11).position(|name| name == b"X          ").unwrap();
    let checksum =
        b"LONGGA~1BAT".iter().fold(0, |sum: u8, &it| sum.rotate_right(1).wrapping_add(it));
    let name: Vec<u8> = "Long Game.bat".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let entry = [&[0x41], &name[..10], &[0x0F, 0, checksum], &name[10..22], &[0, 0], &name[22..]];
    floppy[directory..][..32].copy_from_slice(&entry.concat());
    for name in ["long game", "LONGGA~1.BAT"] {
        assert_eq!(start(&format!("disk.img/DIR/{name}"), &floppy), "ran");
    }
}

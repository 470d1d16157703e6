//! Reading archives and floppy images.

use std::fmt::Write;

use x68kit_formats::VolumeKind::{Dim, Lzh, Xdf, Zip};
use x68kit_formats::{Volume, VolumeError, VolumeKind};
use x68kit_tests::pack;

fn paths(volume: &Volume) -> Vec<String> {
    volume.members.iter().map(x68kit_formats::Member::display_path).collect()
}

fn failure(bytes: &[u8], kind: VolumeKind) -> String {
    Volume::parse(bytes, kind).unwrap_err().to_string()
}

#[test]
fn a_compressed_lzh_member_is_unpacked() {
    let mut expected = String::new();
    (0..40).try_for_each(|n| write!(expected, "{n} squared is {}\r\n", n * n)).unwrap();
    let volume = Volume::parse(pack::SQUARES_LZH, Lzh).unwrap();
    assert_eq!(paths(&volume), ["COUNT.TXT"]);
    assert_eq!(volume.members[0].contents, expected.as_bytes());
}

#[test]
fn archived_names_may_be_shift_jis_or_utf8() {
    let shift_jis = pack::lzh(&[(b"\x95\x5C\\\x83\x5C.txt", b"")]);
    let utf8 = pack::zip(&[("表/ソ.txt".as_bytes(), b"")]);
    for (bytes, kind) in [(shift_jis, Lzh), (utf8, Zip)] {
        assert_eq!(VolumeKind::detect(b"misnamed.xdf", &bytes), Some(kind));
        assert_eq!(paths(&Volume::parse(&bytes, kind).unwrap()), ["表/ソ.txt"]);
    }
}

#[test]
fn half_width_katakana_stay_so_unless_the_archive_says_utf8() {
    let names = |bytes: Vec<u8>, kind| paths(&Volume::parse(&bytes, kind).unwrap());
    assert_eq!(names(pack::lzh(&[("÷.SP".as_bytes(), b"")]), Lzh), ["ﾃｷ.SP"]);
    assert_eq!(names(pack::zip(&[("÷.SP".as_bytes(), b"")]), Zip), ["÷.SP"]);
    let decomposed = "ホ\u{3099}ス/cafe\u{301}".as_bytes();
    assert_eq!(names(pack::lzh(&[(decomposed, b"")]), Lzh), ["ボス/café"]);
}

#[test]
fn an_lzh_archive_is_read_behind_a_prefix_before_padding_and_up_to_damage() {
    let whole = pack::lzh(&[(b"A", b"a"), (b"B", &[b'b'; 50])]);
    let end = whole.len() - 1;
    for bytes in [[&[0; 128], &whole[..]].concat(), [&whole[..end], &[0x1A; 40]].concat()] {
        let volume = Volume::parse(&bytes, Lzh).unwrap();
        assert_eq!((paths(&volume), volume.skipped()), (vec!["A".into(), "B".into()], vec![]));
    }
    for cut in [end - 10, end - 60] {
        let volume = Volume::parse(&whole[..cut], Lzh).unwrap();
        assert_eq!(paths(&volume), ["A"]);
        assert!(volume.lost_end.is_some());
    }
    assert!(failure(&[0; 200], Lzh).ends_with("it has no header"));
}

#[test]
fn an_lzh_date_in_utc_becomes_japans() {
    let fields: [&[u8]; 5] = [
        b"\x1E\0-lh0-",
        &[0; 8],
        &801_964_800_u32.to_le_bytes(),
        b"\x20\x02\0\0X",
        b"\x04\0\x01A\0\0\0",
    ];
    let date = Volume::parse(&fields.concat(), Lzh).unwrap().members[0].modified.date_time();
    assert_eq!(date.unwrap().to_string(), "1995-06-01 09:00:00");
}

#[test]
fn a_floppy_gives_long_names_dates_and_scattered_files() {
    let long: Vec<u8> = (0..9000_u32).map(|n| (n % 251) as u8).collect();
    let files: pack::Files = &[(b"EighteenCharacters.txt", &long), (b"empty", b"")];
    for (bytes, kind) in [(pack::xdf(files), Xdf), (pack::dim(files), Dim)] {
        let volume = Volume::parse(&bytes, kind).unwrap();
        assert_eq!(volume.label.as_deref(), Some(&b"SAMPLE"[..]));
        assert_eq!(paths(&volume), ["DIR", "DIR/EighteenCharacters.txt", "DIR/empty"]);
        assert_eq!(volume.members[1].contents, long);
        let date = volume.members[1].modified.date_time().unwrap();
        assert_eq!(date.to_string(), "1995-06-01 09:00:00");
    }
}

#[test]
fn a_truncated_volume_says_so() {
    let files: pack::Files = &[(b"A.TXT", &[b'a'; 100])];
    let cut = |bytes: Vec<u8>, kind| failure(&bytes[..bytes.len() - 30], kind);
    assert!(cut(pack::lzh(files), Lzh).ends_with("it ends in the middle of A.TXT"));
    assert!(cut(pack::zip(files), Zip).starts_with("the ZIP archive is truncated or damaged"));
    assert!(cut(pack::xdf(files), Xdf).starts_with("1261538 bytes is not the size of a 2HD"));
    assert!(cut(pack::dim(files), Dim).ends_with("it ends in track 1"));
    assert_eq!(failure(&[], Zip), "the file is empty");
    assert!(failure(&vec![0xE5; 1_261_568], Xdf).contains("no Human68k file system"));
}

#[test]
fn a_damaged_member_is_left_out_and_the_rest_stay() {
    let mut archive = pack::lzh(&[(b"GOOD", b"good"), (b"BAD", b"bad")]);
    *archive.iter_mut().nth_back(1).unwrap() ^= 1;
    let volume = Volume::parse(&archive, Lzh).unwrap();
    assert_eq!(paths(&volume), ["GOOD"]);
    assert_eq!(volume.skipped()[0].to_string(), "BAD is left out: its checksum is wrong");
}

#[test]
fn a_directory_that_holds_itself_is_read_once() {
    let mut image = pack::xdf(&[(b"SELF", b"")]);
    // With no other file stored, the directory is in the first cluster, as its entry says.
    image[11 * 1024 + 11] = 0x10;
    assert_eq!(paths(&Volume::parse(&image, Xdf).unwrap()), ["DIR", "DIR/SELF"]);
}

#[test]
fn the_limits_hold_before_anything_large_is_unpacked() {
    let mut archive = pack::lzh(&[(b"HUGE", b"")]);
    (archive[14], archive[1]) = (0x09, archive[1].wrapping_add(0x09));
    assert_eq!(failure(&archive, Lzh), "its contents are over the limit of 128 MB");

    let crowd = vec![(&b"A"[..], &b""[..]); Volume::MEMBER_LIMIT + 1];
    assert_eq!(Volume::parse(&pack::lzh(&crowd), Lzh), Err(VolumeError::TooManyMembers));
}

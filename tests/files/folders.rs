//! Host folders as drives, and the rules that every kind of drive shares.

use std::fs;

use x68kit_machine::drives::Protection::{ReadOnly, Writable};
use x68kit_machine::drives::{
    Access, Attributes, Drive, Drives, FileError, FileSystem, Protection,
};
use x68kit_tests::pack;

use crate::drive::{NOW, create, folder, list, mount, path, write};

/// Runs `test` on a folder, an archive and a floppy that each hold `DIR/OLD.TXT`.
fn on_every_medium(protection: Protection, test: impl Fn(&mut Drives)) {
    let host = folder(&[
        ("plain/DIR/OLD.TXT", b"old"),
        ("a.lzh", &pack::lzh(&[(b"DIR/OLD.TXT", b"old")])),
        ("a.xdf", &pack::xdf(&[(b"OLD.TXT", b"old")])),
    ]);
    for source in ["plain", "a.lzh", "a.xdf"] {
        println!("on {source}");
        test(&mut mount(&host.path().join(source), protection));
    }
}

#[test]
fn names_ignore_case_and_keep_it() {
    on_every_medium(Writable, |drives| {
        write(drives, "dir/old.txt", b"replaced");
        write(drives, "dir/New.txt", b"new");
        assert_eq!(list(drives, "Dir"), ["New.txt", "OLD.TXT"]);
        assert_eq!(drives.read_file(&path("DIR/OLD.txt")).unwrap(), b"replaced");
    });
}

#[test]
fn a_file_is_the_same_under_every_case_of_its_name() {
    on_every_medium(Writable, |drives| {
        let hidden = Attributes::ARCHIVE | Attributes::HIDDEN;
        drives.set_attributes(&path("dir/old.txt"), hidden).unwrap();
        let entry = drives.entry(&path("Dir/Old.Txt")).unwrap();
        assert_eq!((&*entry.name, entry.metadata.attributes), (&b"OLD.TXT"[..], hidden));
    });
}

#[test]
fn a_rename_may_change_only_the_case() {
    on_every_medium(Writable, |drives| {
        drives.rename(&path("dir/old.txt"), &path("dir/Old.txt")).unwrap();
        assert_eq!(list(drives, "dir"), ["Old.txt"]);
    });
}

/// Human68k tells the two apart. Windows and macOS do not, and have to refuse the second.
#[test]
fn a_full_width_name_never_replaces_its_other_case() {
    on_every_medium(Writable, |drives| {
        write(drives, "Ａ", b"upper");
        let made = create(drives, "ａ").and_then(|file| drives.close(file, NOW));
        assert_eq!(made.is_ok(), drives.remove_file(&path("ａ")).is_ok());
        assert_eq!(made.is_ok(), drives.rename(&path("dir/old.txt"), &path("ａ")).is_ok());
        assert_eq!(drives.read_file(&path("Ａ")).unwrap(), b"upper");
    });
}

#[test]
fn the_names_of_windows_devices_are_plain_names() {
    on_every_medium(Writable, |drives| {
        drives.make_directory(&path("dir/LPT1"), NOW).unwrap();
        write(drives, "dir/lpt1/COM1.TXT", b"text");
        drives.rename(&path("dir/old.txt"), &path("dir/lpt1/conout$")).unwrap();
        assert_eq!(list(drives, "dir/Lpt1"), ["COM1.TXT", "conout$"]);
        assert_eq!(drives.read_file(&path("dir/LPT1/com1.txt")).unwrap(), b"text");
        drives.remove_file(&path("dir/lpt1/CONOUT$")).unwrap();
        assert_eq!(list(drives, "dir/lpt1"), ["COM1.TXT"]);
    });
}

#[test]
fn each_mistake_has_its_error() {
    on_every_medium(Writable, |drives| {
        let (dir, old) = (path("dir"), path("dir/old.txt"));
        assert_eq!(drives.read_file(&path("dir/none")), Err(FileError::FileNotFound));
        assert_eq!(create(drives, "none/file"), Err(FileError::DirectoryNotFound));
        assert_eq!(create(drives, "dir/old.txt/file"), Err(FileError::DirectoryNotFound));
        assert_eq!(create(drives, "dir"), Err(FileError::NotWritable));
        assert_eq!(create(drives, "a*b"), Err(FileError::BadName));
        assert_eq!(drives.make_directory(&dir, NOW), Err(FileError::DirectoryExists));
        assert_eq!(drives.remove_directory(&dir), Err(FileError::DirectoryNotEmpty));
        assert_eq!(drives.rename(&dir, &path("dir/inner")), Err(FileError::CannotRename));
        drives.set_attributes(&old, Attributes::READ_ONLY).unwrap();
        assert_eq!(drives.remove_file(&old), Err(FileError::NotWritable));
    });
}

#[test]
#[cfg_attr(windows, ignore = "Windows renames no folder that holds an open file")]
fn an_open_file_follows_its_directory_to_a_new_name() {
    on_every_medium(Writable, |drives| {
        let file = drives.open(&path("dir/old.txt"), Access::ReadWrite).unwrap();
        drives.rename(&path("dir"), &path("moved")).unwrap();
        let saved = drives.save().unwrap();
        drives.restore(&saved).unwrap();
        drives.write(file, 3, b"er").unwrap();
        assert_eq!(drives.read_file(&path("moved/old.txt")).unwrap(), b"older");
    });
}

#[test]
fn a_read_only_drive_refuses_every_change() {
    on_every_medium(ReadOnly, |drives| {
        let (old, new) = (path("dir/old.txt"), path("new"));
        let outcomes = [
            create(drives, "new").map(drop),
            create(drives, "dir/old.txt").map(drop),
            drives.open(&old, Access::ReadWrite).map(drop),
            drives.set_attributes(&old, Attributes::READ_ONLY),
            drives.remove_file(&old),
            drives.rename(&old, &new),
            drives.make_directory(&new, NOW),
            drives.remove_directory(&path("dir")),
        ];
        assert_eq!(outcomes, [Err(FileError::NotWritable); 8]);
        let file = drives.open(&old, Access::Read).unwrap();
        assert_eq!(drives.write(file, 0, b"new"), Err(FileError::BadAccess));
        assert_eq!(drives.read(file, 0, 99).unwrap(), b"old");
    });
}

#[test]
fn shift_jis_names_are_unicode_on_the_host() {
    let host = folder(&[("表.txt", b"table")]);
    let drives = &mut mount(host.path(), Writable);
    assert_eq!(drives.read_file(&path("表.TXT")).unwrap(), b"table");
    write(drives, "ソ", b"so");
    assert_eq!(fs::read(host.path().join("ソ")).unwrap(), b"so");
}

#[test]
fn a_decomposed_name_is_found_as_it_is_typed() {
    let host = folder(&[("テ\u{3099}ータ", b"old")]);
    let drives = &mut mount(host.path(), Writable);
    write(drives, "データ", b"new");
    assert_eq!(list(drives, ""), ["データ"]);
    assert_eq!(fs::read(host.path().join("テ\u{3099}ータ")).unwrap(), b"new");
}

#[test]
fn a_name_that_human68k_cannot_spell_has_a_lasting_alias() {
    let host = folder(&[("a very long file name.text", b"long"), ("café.txt", b"accent")]);
    let drives = &mut mount(host.path(), Writable);
    assert_eq!(list(drives, ""), ["a_very_long~SNJFXR.te~", "caf_~JWF11Z.txt"]);
    for (alias, contents) in list(drives, "").iter().zip(["long", "accent"]) {
        assert_eq!(drives.read_file(&path(&alias.to_lowercase())).unwrap(), contents.as_bytes());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn host_names_that_differ_only_in_case_are_both_reachable() {
    let host = folder(&[("README", b"upper"), ("readme", b"lower")]);
    let drives = &mut mount(host.path(), Writable);
    let names = list(drives, "");
    let contents: Vec<_> = names.iter().map(|it| drives.read_file(&path(it)).unwrap()).collect();
    assert_eq!(contents, [b"upper", b"lower"]);
    assert_eq!(drives.read_file(&path("readme")).unwrap(), b"lower");
}

#[test]
fn a_large_folder_keeps_up_with_changes_from_both_sides() {
    let host = folder(&[]);
    let drives = &mut mount(host.path(), Writable);
    (0..200).for_each(|n| write(drives, &format!("file{n}"), b""));
    drives.remove_file(&path("FILE7")).unwrap();
    drives.rename(&path("FILE8"), &path("eight")).unwrap();
    let exists = |drives: &mut Drives, name| drives.entry(&path(name)).is_ok();
    assert_eq!(["FILE7", "FILE8", "EIGHT"].map(|it| exists(drives, it)), [false, false, true]);
    fs::write(host.path().join("outsider"), b"").unwrap();
    assert!(exists(drives, "outsider"));
    assert_eq!(list(drives, "").len(), 200);
}

#[test]
fn what_cannot_be_mounted_says_why() {
    let host = folder(&[("notes.txt", b"text"), ("huge.zip", b"")]);
    let huge = fs::File::options().write(true).open(host.path().join("huge.zip")).unwrap();
    huge.set_len(129 << 20).unwrap();
    for (name, reason) in [("notes.txt", "it is not a folder"), ("huge.zip", "larger than 128 MB")]
    {
        let error = Drives::new().mount(Drive::A, &host.path().join(name), Writable).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

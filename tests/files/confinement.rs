//! No guest path leaves its drives.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use x68kit_tests::{Run, pack};

use crate::drive::folder;

const SECRET: &[u8] = b"secret";

/// Has a guest, whose B: is `drive`, read each of `paths` and then try to change it in every way.
/// Gives the paths that it could open.
fn probe(drive: &Path, paths: &[&str]) -> Vec<String> {
    let mut source = String::new();
    for path in paths {
        let name = format!("pea 1f; .data; 1: .asciz {path:?}; .text; move.l (sp)+,a3");
        writeln!(source, "{name}; bsr try").unwrap();
    }
    source += r#"
        exit
    try: clr.w -(sp); pea (a3); dos 0x3d,6; report d0
        move.w #0x21,-(sp); pea (a3); dos 0x43,6
        move.w #0x20,-(sp); pea (a3); dos 0x3c,6
        move.w #0x20,-(sp); pea (a3); dos 0x8b,6
        dos 0x1f
        push_string "B:TAKEN"; pea (a3); dos 0x86,8
        move.w #0x20,-(sp); push_string "B:GIVEN"; dos 0x3c,6; dos 0x1f
        pea (a3); push_string "B:GIVEN"; dos 0x86,8
        pea (a3); dos 0x41,4
        pea (a3); dos 0x3a,4
        pea (a3); dos 0x39,4
        rts"#;
    let handles = Run::new(&source).setup(|setup| setup.drive('B', drive)).run().longs();
    assert_eq!(handles.len(), paths.len());
    let opened = paths.iter().zip(handles).filter(|(_, handle)| handle.cast_signed() >= 0);
    opened.map(|(path, _)| (*path).to_owned()).collect()
}

/// Everything below `root` but `except`, with its contents and whether it is protected.
fn survey(root: &Path, except: &Path) -> BTreeMap<PathBuf, (Option<Vec<u8>>, bool)> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(root).unwrap().map(|it| it.unwrap().path()).filter(|it| it != except) {
        if path.is_dir() {
            found.extend(survey(&path, except));
        }
        let is_protected = path.metadata().unwrap().permissions().readonly();
        found.insert(path.clone(), (fs::read(path).ok(), is_protected));
    }
    found
}

#[test]
fn dots_and_host_paths_stay_inside() {
    let host = folder(&[("secret.txt", SECRET), ("drive/sub/own.txt", b"own")]);
    let drive = host.path().join("drive");
    let before = survey(host.path(), &drive);
    let absolute = format!("B:{}", host.path().join("secret.txt").display());
    let paths = [
        r"B:sub\..\sub\own.txt",
        r"B:..\secret.txt",
        r"B:\..\new.txt",
        "B:sub/../../secret.txt",
        r"B:.. \secret.txt",
        r"B:...\secret.txt",
        "B:..",
        &absolute,
        &absolute[2..],
    ];
    assert_eq!(probe(&drive, &paths), paths[..1]);
    assert_eq!(survey(host.path(), &drive), before);
}

#[test]
#[cfg(unix)]
fn links_work_only_within_their_drive() {
    let host = folder(&[("out/secret.txt", SECRET), ("drive/own.txt", b"own")]);
    let drive = host.path().join("drive");
    for (name, target) in [
        ("inside", PathBuf::from("own.txt")),
        ("relative", "../out/secret.txt".into()),
        ("absolute", host.path().join("out/secret.txt")),
        ("folder", "../out".into()),
        ("dangling", "../out/new.txt".into()),
        ("chain", "relative".into()),
        ("loop", "loop".into()),
    ] {
        std::os::unix::fs::symlink(target, drive.join(name)).unwrap();
    }
    let before = survey(host.path(), &drive);
    let paths = [
        "B:inside",
        "B:relative",
        "B:ABSOLUTE",
        "B:folder/secret.txt",
        "B:folder/new.txt",
        "B:folder",
        "B:dangling",
        "B:chain",
        "B:loop",
    ];
    assert_eq!(probe(&drive, &paths), paths[..1]);
    assert_eq!(survey(host.path(), &drive), before);
}

#[test]
fn archive_entries_that_point_outside_land_inside() {
    let entries: pack::Files =
        &[(b"../up.txt", b"1"), (b"/root.txt", b"2"), (br"C:\..\drive.txt", b"3")];
    let linked = pack::zip(&[entries, &[(b"link", b"->../secret.txt")]].concat());
    let host =
        folder(&[("secret.txt", SECRET), ("in/a.lzh", &pack::lzh(entries)), ("in/a.zip", &linked)]);
    let before = survey(host.path(), host.path());
    let paths = ["B:up.txt", "B:root.txt", "B:drive.txt", "B:link", "B:../secret.txt"];
    for archive in ["in/a.lzh", "in/a.zip"] {
        assert_eq!(probe(&host.path().join(archive), &paths), paths[..3], "{archive}");
    }
    assert_eq!(survey(host.path(), host.path()), before);
}

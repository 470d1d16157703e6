//! `x68kit pack`. mtools and lhasa read what it writes.

use std::fs;

use x68kit_formats::{Member, MemberName, Timestamp, pack};
use x68kit_tests::assemble;

use crate::run::HELLO;
use crate::sandbox::{Sandbox, assert_contains};

fn game() -> Sandbox {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<_> = (0..5000).map(|_| random.u8(..)).collect();
    let text: String =
        (0..30_000).map(|_| ["ship ", "star ", "dust\n"][random.usize(..3)]).collect();
    Sandbox::new()
        .with_program("dist/GAME.X", HELLO)
        .with("dist/DATA/NOISE.BIN", noise)
        .with("dist/DATA/DEEP/STORY.TXT", text)
        .with("dist/DATA/EMPTY", "")
}

/// Boot code that only claims to load a kernel, and files that stand in for the system's.
fn system_disk(names: &[&str]) -> Vec<u8> {
    let member = |name: &&str| Member {
        path: vec![MemberName::from_unicode(name)],
        attributes: 0x20,
        modified: Timestamp::default(),
        contents: assemble("exit"),
    };
    let mut boot_sector = pack::xdf(&[], None).unwrap()[..pack::BOOT_SECTOR_BYTES].to_vec();
    boot_sector[..2].copy_from_slice(&[0x60, 0x3C]);
    boot_sector[0x3E..][..13].copy_from_slice(b"NqHUMAN   SYS");
    pack::xdf(&names.iter().map(member).collect::<Vec<_>>(), Some(&boot_sector)).unwrap()
}

#[cfg(unix)]
#[test]
fn other_tools_unpack_what_is_packed() {
    let sandbox = game();
    // Few symbols, very unequal ones, and real code.
    let mut random = fastrand::Rng::with_seed(2);
    let skewed: Vec<_> = (0..60_000).map(|_| random.u32(..).trailing_zeros() as u8 * 7).collect();
    let program = fs::read(x68kit_tests::repository().join("roms-free/guests/mms.x")).unwrap();
    let sandbox = sandbox
        .with("dist/ZEROS", [0; 257])
        .with("dist/SKEWED", skewed)
        .with("dist/CODE", &program);
    let script = "mkdir dist/SAVES x l
        for kind in xdf lzh zip; do x68kit pack dist/. -o game.$kind; done
        mcopy -s -i game.xdf '::*' x; diff -r dist x
        lhasa xqw=l game.lzh; diff -r dist l";
    sandbox.shell(script).ends_with(0);
    assert!(fs::metadata(sandbox.path("game.lzh")).unwrap().len() < program.len() as u64);
    for kind in ["xdf", "lzh", "zip"] {
        assert_contains(sandbox.x68kit(&format!("run game.{kind}")).ends_with(0), "hello");
    }
}

#[test]
fn names_keep_their_kanji_and_a_folder_its_name_and_the_output_stays_out() {
    let sandbox = game().with("dist/表の説明書.DOC", "x").with("dist/.hidden", "x");
    for kind in ["xdf", "lzh", "zip"] {
        let output = format!("dist/out.{kind}");
        sandbox.x68kit(&format!("pack dist -o {output}")).fails_with(0, ".hidden is hidden");
        sandbox.x68kit(&format!("pack dist -o {output}")).fails_with(0, "(5 files");
        assert_contains(
            sandbox.x68kit(&format!("info {output}")).ends_with(0),
            "dist/表の説明書.DOC",
        );
        fs::remove_file(sandbox.path(&output)).unwrap();
    }
}

#[test]
fn a_boot_floppy_has_the_kernel_first_and_starts_the_program_in_its_folder() {
    let system = system_disk(&["FLOAT2.X", "COMMAND.X", "OTHER.X", "HUMAN.SYS"]);
    let sandbox = game().with("system.xdf", &system);
    sandbox.x68kit("pack dist -o game.xdf --system system.xdf").fails_with(0, "(9 files");
    let image = fs::read(sandbox.path("game.xdf")).unwrap();
    assert_eq!(image[..1024], system[..1024]);
    assert_eq!(&image[5 * 1024..][..11], b"HUMAN   SYS");
    let text = String::from_utf8_lossy(&image);
    assert_contains(&text, "DEVICE = \\FLOAT2.X\r\n");
    assert_contains(&text, "CD \\dist\r\n\\dist\\GAME.X\r\n");
}

#[test]
fn what_would_not_work_on_human68k_is_refused() {
    let mut sandbox = game()
        .with("system.xdf", system_disk(&["HUMAN.SYS", "COMMAND.X"]))
        .with("bare.xdf", system_disk(&["HUMAN.SYS"]))
        .with("large.bin", vec![0; 1222 * 1024]);
    for name in ["a.b.c", "café.txt", "con.txt", "stage_001.map", "stage_002.map", "game.x", "b.x"]
    {
        sandbox = sandbox.with(name, "x");
    }
    for (arguments, reason) in [
        ("dist -o out.tar", "name the output .xdf, .lzh or .zip"),
        ("absent -o out.zip", "absent"),
        ("a.b.c -o out.lzh", "one dot"),
        ("café.txt -o out.lzh", "Shift-JIS has no `é`"),
        ("con.txt -o out.zip", "a device of that name"),
        ("dist/. game.x -o out.zip", "GAME.X has the same name"),
        ("stage_001.map stage_002.map -o out.xdf", "one file on a floppy"),
        ("large.bin -o out.xdf", "take 1222 KB, and a floppy holds 1221"),
        ("dist -o out.lzh --system system.xdf", "only an .xdf file can boot"),
        ("dist -o system.xdf --system system.xdf", "this command reads it"),
        ("dist -o out.xdf --system bare.xdf", "it has no COMMAND.X"),
        ("dist b.x -o out.xdf --system system.xdf", "--start: dist/GAME.X, b.x"),
    ] {
        sandbox.x68kit(&format!("pack {arguments}")).fails_with(1, reason);
    }
    assert!(
        ["xdf", "lzh", "zip"].iter().all(|kind| !sandbox.path(&format!("out.{kind}")).exists())
    );
}

//! What lies past a limit, ours or the host's.

use std::fs::File;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::run::HELLO;
use crate::sandbox::{Sandbox, assert_contains};

/// Far less than any of the files that are too large.
const MEMORY_CAP: &str = "ulimit -v 900000";

/// Adds files of almost 2 GB that take no room.
fn with_huge(sandbox: Sandbox, names: &[&str]) -> Sandbox {
    for name in names {
        File::create(sandbox.path(name)).unwrap().set_len(2_000_000_000).unwrap();
    }
    sandbox.with_program("p.x", HELLO)
}

#[test]
fn a_write_that_the_host_has_no_room_for_gives_disk_full() {
    let sandbox = Sandbox::new().with_program(
        "fill.x",
        r#" move.w #0x20,-(sp); push_string "BIG"; dos 0x3c,6
            pea 100000; pea _start; move.w d0,-(sp); dos 0x40,10
            neg.w d0; exit d0"#,
    );
    sandbox.shell("ulimit -f 8; x68kit run fill.x").ends_with(23);
}

#[test]
fn a_huge_file_is_refused_by_its_limit() {
    let sandbox = with_huge(Sandbox::new(), &["huge.x", "huge.lzh"]);
    for (arguments, status, megabytes) in [
        ("run huge.x", 126, 256),
        ("run HUGE", 126, 256),
        ("run huge.lzh", 126, 128),
        ("info huge.x", 1, 256),
        ("run --input huge.x p.x", 2, 32),
        ("run --input /dev/zero p.x", 2, 32),
        ("run --load-snapshot huge.x p.x", 1, 256),
        ("run --symbols huge.x --trace-calls p.x", 0, 256),
    ] {
        let finished = sandbox.shell(&format!("{MEMORY_CAP}; x68kit {arguments}"));
        finished.fails_with(status, &format!(" {megabytes} MB"));
    }
}

#[test]
fn a_huge_file_fails_its_case() {
    for case in ["stdin.file = 'huge'", "expect.stdout.file = 'huge'", "expect.picture = 'huge'"] {
        let sandbox = Sandbox::new().with("case.toml", format!("program = 'p.x'\n{case}"));
        let finished =
            with_huge(sandbox, &["huge"]).shell(&format!("{MEMORY_CAP}; x68kit test -j 99999"));
        assert_contains(finished.ends_with(1), "huge: it is larger than 64 MB");
    }
}

#[test]
fn a_snapshot_that_unpacks_to_too_much_is_refused() {
    let mut stream = GzEncoder::new(b"x68kit snapshot\n\0\0\0\x01".to_vec(), Compression::fast());
    let megabyte = vec![0; 1 << 20];
    (0..257).for_each(|_| stream.write_all(&megabyte).unwrap());
    let sandbox = Sandbox::new().with("bomb", stream.finish().unwrap()).with_program("p.x", HELLO);
    let finished = sandbox.shell(&format!("{MEMORY_CAP}; x68kit run --load-snapshot bomb p.x"));
    finished.fails_with(1, "larger than 256 MB");
}

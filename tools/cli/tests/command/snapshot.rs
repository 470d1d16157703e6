//! `--save-snapshot` and `--load-snapshot`.

use std::fs;

use crate::profile::BUSY;
use crate::sandbox::Sandbox;

const STDIN: &[u8] = b"the quick brown fox jumps over";

#[test]
fn two_halves_of_a_run_make_the_whole() {
    let sandbox = Sandbox::new().with_program("busy.x", BUSY);
    let run = |options: &str| sandbox.x68kit_with_stdin(&format!("run {options} busy.x"), STDIN);
    let whole = run("--stats --trace whole --trace-cycles 6e6..7e6");
    let first = run("--max-cycles 3e6 --save-snapshot s");
    let second = run("--stats --trace second --trace-cycles 6e6..7e6 --load-snapshot s");
    assert_eq!(format!("{}{}", first.ends_with(124), second.ends_with(3)), whole.ends_with(3));
    assert_eq!(second.stderr, whole.stderr);
    assert_eq!(sandbox.text("OUT.TXT"), whole.ends_with(3));
    sandbox.x68kit("trace-diff whole second").ends_with(0);
    run("--load-snapshot s").fails_with(1, "OUT.TXT");
}

#[test]
fn a_file_that_is_no_whole_snapshot_is_refused() {
    let sandbox = Sandbox::new().with_program("p.x", "1: bra.s 1b");
    sandbox.x68kit("run --frames 1 --save-snapshot s p.x").ends_with(0);
    let bytes = fs::read(sandbox.path("s")).unwrap();
    let sandbox = sandbox.with("short", &bytes[..bytes.len() - 9]);
    sandbox.x68kit("run --frames 2 --load-snapshot s p.x").ends_with(0);
    sandbox.x68kit("run --load-snapshot short p.x").fails_with(1, "short: it is damaged");
    sandbox.x68kit("run --load-snapshot p.x p.x").fails_with(1, "it is not a snapshot");
    sandbox.x68kit("run --save-snapshot nowhere/s p.x").fails_with(1, "no such folder");
}

#[test]
fn a_script_goes_on_where_the_snapshot_left_it() {
    let source = "
    1:  iocs 0x00   | _B_KEYINP
        move.w d0,-(sp)
        and.w #0xff,(sp)
        dos 0x02,2
        bra.s 1b";
    let sandbox = Sandbox::new().with_program("p.x", source).with("keys", "5 key a\n15 key b\n");
    let run = |options: &str| sandbox.x68kit(&format!("run --input keys --stats {options} p.x"));
    let whole = run("--frames 30");
    assert_eq!(whole.ends_with(0), "ab");
    // A frame has some 180,000 cycles, so these lie within the frames around the first key's.
    for cycles in [800_000, 980_000, 1_160_000] {
        let first = run(&format!("--max-cycles {cycles} --save-snapshot s"));
        let second = run("--frames 30 --load-snapshot s");
        assert_eq!(format!("{}{}", first.ends_with(124), second.ends_with(0)), "ab");
        assert_eq!(second.stderr, whole.stderr);
    }
}

//! A host that has no room for what the guest writes.

use crate::sandbox::Sandbox;

#[test]
fn a_write_that_the_host_has_no_room_for_gives_disk_full() {
    let sandbox = Sandbox::new().with_program(
        "fill.x",
        r#" move.w #0x20,-(sp); push_string "BIG"; dos 0x3c,6
            pea 100000; pea _start; move.w d0,-(sp); dos 0x40,10
            neg.w d0; exit d0"#,
    );
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -f 8; exec "$0" run fill.x"#, env!("CARGO_BIN_EXE_x68kit")]);
    assert_eq!(limited.current_dir(sandbox.path("")).output().unwrap().status.code(), Some(23));
}

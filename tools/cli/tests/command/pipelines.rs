//! Guests as the tools of a host's build: filters, batch files, and many runs at once.

use crate::run::CAT;
use crate::sandbox::Sandbox;

#[test]
fn every_byte_passes_through_a_filter() {
    let bytes: Vec<u8> = (0..=u8::MAX).cycle().take(1000).collect();
    let finished = Sandbox::new().with_program("cat.x", CAT).x68kit_with_stdin("run cat.x", &bytes);
    assert_eq!((finished.status, finished.stdout), (0, bytes));
}

#[test]
fn sixteen_runs_share_a_folder_and_its_temporary_names() {
    let batch = "for %%i in (1 2 3 4 5 6 7 8) do call add %1\ntype %1.txt";
    let sandbox = Sandbox::new().with_program("cat.x", CAT).with("all.bat", batch);
    let sandbox = sandbox.with("add.bat", "echo %1| cat | cat >> %1.txt");
    let start = |number| sandbox.command(&format!("run all.bat {number}")).spawn().unwrap();
    let runs: Vec<_> = (0..16).map(start).collect();
    for (number, run) in runs.into_iter().enumerate() {
        let output = run.wait_with_output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert_eq!(String::from_utf8_lossy(&output.stdout), format!("{number}\r\n").repeat(8));
    }
}

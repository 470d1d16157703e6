//! Nothing of the host but the names and contents of files reaches a run that has a date.

use std::fs;

use crate::sandbox::Sandbox;

/// Makes, appends to, moves and copies things, and lists them and its own folder.
const WRITER: &str = "MD NEW\nECHO x > NEW\\F\nECHO x >> OLD\\F\nMD OLD\\D\nREN NEW MOVED\n\
                      COPY OLD\\F+MOVED\\F JOINED\nDIR\nDIR OLD\nDIR MOVED\n";

/// The date and the minute on each line of a listing.
fn minutes(listing: &str) -> Vec<&str> {
    listing.lines().map(|line| &line[line.len() - 19..line.len() - 3]).collect()
}

#[test]
fn under_a_date_what_the_guest_writes_carries_its_time_in_later_runs_too() {
    let sandbox = Sandbox::new().with("w.bat", WRITER).with("work/OLD/F", "old");
    let sandbox = sandbox.with("l.bat", "DIR JOINED\nDIR MOVED*\nDIR OLD\nDIR MOVED");
    sandbox.x68kit("run --drive A=work --date 1993-04-05T06:07 w.bat").ends_with(0);
    let listed = sandbox.x68kit("run --drive A=work l.bat");
    assert_eq!(minutes(listed.ends_with(0)), ["1993-04-05 06:07"; 5]);
}

#[test]
fn without_a_date_files_carry_the_hosts_time_whatever_the_guests_clock_says() {
    let writer = "move.w #0x1A7A,-(sp); dos 0x2b,2
        move.w #0x20,-(sp); push_string \"OUT\"; dos 0x3c,6; exit";
    let sandbox = Sandbox::new().with_program("p.x", writer);
    let modified = |name| fs::metadata(sandbox.path(name)).unwrap().modified().unwrap();
    sandbox.x68kit("run p.x").ends_with(0);
    assert!(modified("OUT") >= modified("p.x"));
}

#[test]
#[cfg(unix)]
fn a_case_gives_one_result_whatever_the_hosts_clock_zone_and_permissions() {
    // The second zone has no such hour on that day.
    let case = "program = 'w.bat'\ndate = '1993-04-04T02:30'\nfiles.'OLD/F' = 'old'\n";
    let batch = format!("{WRITER}DIR Z:\\w.bat\nCOPY Z:\\w.bat C\nDIR C\n");
    let sandbox = Sandbox::new().with("w.bat", batch).with("case.toml", case);
    sandbox.shell("TZ=JST-9 x68kit test --bless case.toml").ends_with(0);
    let blessed = sandbox.text("case.toml");
    assert_eq!(blessed.matches("  1993-04-04 02:30:").count(), 8, "{blessed}");

    let elsewhere = "touch -t 200102030405 w.bat; chmod 444 w.bat; mkdir 'ü tmp'
        TMPDIR=\"$PWD/ü tmp\" TZ=EST5EDT,M4.1.0,M10.5.0 LANG=C x68kit test --compare-tiers case.toml";
    crate::sandbox::assert_contains(sandbox.shell(elsewhere).ends_with(0), "1 passed, 0 failed");
}

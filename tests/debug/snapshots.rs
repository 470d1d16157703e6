//! A snapshot resumes exactly, or is refused with the reason.

use std::fs;
use std::path::{Path, PathBuf};

use x68kit_machine::Machine;
use x68kit_tests::{Run, assemble};

use crate::{Bench, assert_same, busy, unbroken};

/// The run of `busy.s` up to `cycle`, and its snapshot.
pub(crate) fn stopped_at(cycle: u64) -> (Bench, PathBuf) {
    let mut bench = Bench::new(busy());
    bench.run_to(cycle);
    let path = bench.drive.path().join("snapshot");
    bench.session.save(&mut bench.host, &path).unwrap();
    (bench, path)
}

/// Why `run` cannot go on from the snapshot. The attempt must leave it as it was.
fn refusal(run: Run, path: &Path) -> String {
    let mut bench = Bench::new(run);
    let before: Machine = bench.session.machine().clone();
    let error = bench.session.load(&mut bench.host, path).unwrap_err();
    assert_same(bench.session.machine(), &before);
    error.to_string()
}

#[test]
fn a_resumed_run_equals_the_unbroken_one() {
    let expected = unbroken();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..6 {
        let (first, path) = stopped_at(random.u64(100_000..expected.machine.cycles().0));
        let written = fs::read(first.drive.path().join("OUT.TXT")).unwrap();
        let mut second = Bench::new(busy().file("OUT.TXT", written));
        second.session.load(&mut second.host, &path).unwrap();
        assert_same(second.session.machine(), first.session.machine());
        assert_same(second.run_to_the_end(), &expected.machine);
        assert_eq!([first.host.stdout(), second.host.stdout()].concat(), expected.stdout);
        assert_eq!(fs::read(second.drive.path().join("OUT.TXT")).unwrap(), expected.stdout);
    }
}

#[test]
fn an_open_file_that_has_changed_or_gone_is_named() {
    let (_bench, path) = stopped_at(2_000_000);
    let changed = refusal(busy().file("OUT.TXT", "other"), &path);
    assert!(changed.contains("OUT.TXT") && changed.contains("changed"), "{changed}");
    let gone = refusal(busy(), &path);
    assert!(gone.contains("OUT.TXT") && gone != changed, "{gone}");
}

#[test]
fn a_snapshot_of_another_program_is_refused() {
    let (_bench, path) = stopped_at(2_000_000);
    let reason = refusal(Run::program("OTHER.X", assemble("exit")), &path);
    assert!(reason.ends_with("it is a snapshot of BUSY.X"), "{reason}");
}

//! Sessions: observers, snapshots and history, against the bare machine.

mod damage;
mod history;
mod released;
mod snapshots;

use std::sync::LazyLock;

use tempfile::TempDir;
use x68kit_debug::{Progress, Session};
use x68kit_machine::{BufferedHost, Cycles, Ending, Machine, Tier};
use x68kit_tests::{Outcome, Run, assemble};

const STDIN: &str = "a byte for each of the guest's 40 rounds";
/// Well after the guest's end.
const LIMIT: Cycles = Cycles(100_000_000);

static BUSY: LazyLock<Vec<u8>> = LazyLock::new(|| assemble(include_str!("busy.s")));

fn busy() -> Run {
    Run::program("BUSY.X", BUSY.clone()).stdin(STDIN)
}

/// The guest on the bare machine, with nothing in its way.
fn unbroken() -> Outcome {
    let outcome = busy().run();
    assert_eq!(outcome.ending, Some(Ending::Exited(3)));
    assert_eq!(outcome.stdout, STDIN.as_bytes());
    outcome
}

/// A session, with all that it runs on.
struct Bench {
    session: Session,
    host: BufferedHost,
    drive: TempDir,
}

impl Bench {
    fn new(run: Run) -> Self {
        let (mut machine, host, drive) = run.boot();
        // Where there is a JIT, all that is restored or run again has to go through it.
        machine.set_tier(Tier::EagerJit);
        Self { session: Session::new(machine), host, drive }
    }

    #[track_caller]
    fn run_to(&mut self, cycle: u64) {
        assert_eq!(self.session.run(&mut self.host, Cycles(cycle)).unwrap(), Progress::Reached);
    }

    #[track_caller]
    fn run_to_the_end(&mut self) -> &Machine {
        let progress = self.session.run(&mut self.host, LIMIT).unwrap();
        assert_eq!(progress, Progress::Ended(Ending::Exited(3)));
        self.session.machine()
    }
}

/// Names the part that differs, since a whole machine is too large to print.
#[track_caller]
fn assert_same(actual: &Machine, expected: &Machine) {
    assert_eq!(actual.cpu(), expected.cpu());
    let mut bytes = actual.ram().as_slice().iter().zip(expected.ram().as_slice());
    let address = bytes.position(|(actual, expected)| actual != expected);
    assert!(address.is_none(), "the memory differs at {address:x?}");
    assert!(actual.hardware() == expected.hardware(), "the hardware differs");
    assert!(actual == expected, "the system differs");
}

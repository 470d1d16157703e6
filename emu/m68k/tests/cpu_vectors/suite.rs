//! Running a folder of vectors, whatever executes them.

use std::fmt::{Debug, Write as _};
use std::io::Write as _;
use std::path::{Path, PathBuf};

use x68kit_m68k::{Address, Cpu, Ram};

use crate::format::{Case, State, read_cases};

const SHOWN_PER_FILE: usize = 3;

/// Where the vectors are unless `X68KIT_CPU_VECTORS` says otherwise, from the top of the repository.
const DEFAULT_FOLDER: &str = "../shared/cpu-vectors";

/// Runs `check` on every case, with the CPU and memory in the case's first state. It gives the
/// differences that it found, or nothing if it did not run the case. Gives how many cases were run,
/// and how many there are.
pub(crate) fn check_cases(
    mut check: impl FnMut(&Case, Cpu, &mut Ram) -> Option<Differences>,
) -> (usize, usize) {
    let folder = std::env::var_os("X68KIT_CPU_VECTORS").unwrap_or(DEFAULT_FOLDER.into());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let mut files: Vec<PathBuf> = std::fs::read_dir(&folder)
        .unwrap_or_else(|error| {
            panic!("{}: {error}; docs/cpu.md says where to get the vectors", folder.display())
        })
        .map(|entry| entry.expect("the folder can be listed").path())
        .filter(|path| path.extension().is_some_and(|kind| kind == "gz" || kind == "bin"))
        .collect();
    files.sort();

    let mut ram = Ram::new(1 << 24);
    let (mut total, mut run, mut failed, mut report) = (0, 0, 0, String::new());
    for file in &files {
        let failed_before = failed;
        for case in read_cases(file) {
            let differences = check(&case, load(&case.before, &mut ram), &mut ram);
            for &(address, _) in case.before.memory.iter().chain(&case.after.memory) {
                ram.write_u16(Address(address), 0).expect("memory spans the bus");
            }
            total += 1;
            let Some(differences) = differences else { continue };
            run += 1;
            failed += usize::from(!differences.0.is_empty());
            if !differences.0.is_empty() && failed - failed_before <= SHOWN_PER_FILE {
                let _ = write!(report, "{}\n{}", case.name, differences.0);
            }
        }
        if failed > failed_before {
            let _ = writeln!(report, "{}: {} failed\n", file.display(), failed - failed_before);
        }
    }
    let _ = writeln!(
        std::io::stderr(),
        "{} vectors pass, {failed} fail, {} are not run",
        run - failed,
        total - run
    );
    assert!(total > 0, "{} holds no vectors", folder.display());
    assert!(failed == 0, "{report}");
    (run, total)
}

fn load(state: &State, ram: &mut Ram) -> Cpu {
    let mut cpu = Cpu::new();
    cpu.set_sr(state.sr);
    cpu.registers_mut()[..15].copy_from_slice(&state.registers);
    cpu.set_usp(state.usp);
    cpu.set_ssp(state.ssp);
    cpu.jump(Address(state.pc));
    cpu.set_prefetch(state.prefetch);
    for &(address, word) in &state.memory {
        ram.write_u16(Address(address), word).expect("memory spans the bus");
    }
    cpu
}

/// A line for each thing that is not as the case says.
#[derive(Default)]
pub(crate) struct Differences(String);

impl Differences {
    /// Compares registers, prefetch queue, memory and time.
    pub(crate) fn in_state(case: &Case, cpu: &Cpu, ram: &Ram) -> Self {
        let (mut found, expected) = (Self::default(), &case.after);
        for (number, value) in expected.registers.iter().enumerate() {
            let name = format_args!("{}{}", ["d", "a"][number / 8], number % 8);
            found.compare(name, &cpu.registers()[number], value);
        }
        found.compare("usp", &cpu.usp(), &expected.usp);
        found.compare("ssp", &cpu.ssp(), &expected.ssp);
        found.compare("sr", &cpu.sr(), &expected.sr);
        // A stopped CPU has fetched nothing: the vectors count its program counter from the queue,
        // which still holds the `stop`, and we give the address that it will return to.
        let pc = if cpu.is_stopped() { cpu.pc() - 4 } else { cpu.pc() };
        found.compare("pc", &pc.0, &expected.pc);
        found.compare("prefetch", &cpu.prefetch(), &Some(expected.prefetch));
        for &(address, word) in &expected.memory {
            let address = Address(address);
            found.compare(format_args!("word at {address}"), &ram.read_u16(address), &Ok(word));
        }
        found.compare("cycles", &cpu.cycles().0, &case.cycles);
        found
    }

    pub(crate) fn compare<T: Debug + PartialEq>(
        &mut self,
        what: impl std::fmt::Display,
        found: &T,
        expected: &T,
    ) {
        if found != expected {
            let _ = writeln!(self.0, "    {what}: {found:x?}, expected {expected:x?}");
        }
    }
}

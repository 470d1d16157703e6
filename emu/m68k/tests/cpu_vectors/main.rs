//! The interpreter against the public single-instruction vectors, which were recorded from a
//! microcode-level 68000. `X68KIT_CPU_VECTORS` names the folder of them, absolute or from the
//! top of the repository.
//!
//! No case is excused. Each runs twice, since a logged step takes the slow path for every access.

mod format;
mod suite;

use format::Transfer;
use suite::{Differences, check_cases};
use x68kit_m68k::{AccessKind, Cycles, EmptyBus, LoggedAccess};

#[test]
#[ignore = "needs the public vectors; see docs/cpu.md"]
fn registers_memory_and_cycles_match() {
    check_cases(|case, mut cpu, ram| {
        cpu.step(ram, &mut EmptyBus, Cycles::NEVER);
        Some(Differences::in_state(case, &cpu, ram))
    });
}

#[test]
#[ignore = "needs the public vectors; see docs/cpu.md"]
fn every_bus_cycle_matches_in_address_value_and_time() {
    check_cases(|case, mut cpu, ram| {
        let mut log = Vec::new();
        cpu.step_logged(ram, &mut EmptyBus, Cycles::NEVER, &mut log);
        let mut differences = Differences::in_state(case, &cpu, ram);
        let transfers: Vec<Transfer> = log.iter().map(transfer).collect();
        let agreeing = transfers.iter().zip(&case.transfers).take_while(|(a, b)| a == b).count();
        differences.compare("bus cycle", &transfers.get(agreeing), &case.transfers.get(agreeing));
        Some(differences)
    });
}

fn transfer(&LoggedAccess { access, kind, value }: &LoggedAccess) -> Transfer {
    Transfer {
        start: access.now.0,
        is_write: kind == AccessKind::Write,
        supervisor: access.supervisor,
        address: access.address.0,
        bytes: access.size.bytes(),
        value,
    }
}

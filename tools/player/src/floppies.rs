//! Which floppy of a set goes into which drive.

use x68kit_machine::Machine;

/// What "the next floppy" means for `drive`: each drive that changes, with the number of its new
/// floppy. That is the next one that is in no drive. If there is none, the drives swap theirs.
pub fn next_floppy(machine: &Machine, drive: u8) -> Vec<(u8, usize)> {
    let (own, other) = (machine.floppy_in(drive), machine.floppy_in(drive ^ 1));
    let (count, first) = (machine.floppies().len(), own.map_or(0, |number| number + 1));
    let mut numbers = (first..first + count).map(|number| number % count);
    match (numbers.find(|&number| ![own, other].contains(&Some(number))), other) {
        (Some(free), _) => vec![(drive, free)],
        (None, Some(other)) => {
            [(drive, other)].into_iter().chain(own.map(|own| (drive ^ 1, own))).collect()
        }
        (None, None) => Vec::new(),
    }
}

/// Where a floppy goes that the user has just brought: in drive 0 if that is empty, or else in 1.
pub fn drive_for_new_floppy(machine: &Machine) -> u8 {
    machine.floppy_in(0).is_some().into()
}

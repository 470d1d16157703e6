//! The system software of a machine: how each kind starts, and who serves its host calls.

use serde::{Deserialize, Serialize};
use x68kit_formats::Executable;
use x68kit_hardware::ROM_BASE;
use x68kit_human68k::system_disk::SystemDisk;
use x68kit_human68k::{BootConfig, CallRecord, Guest, Host, LoadError, LoadedProgram, Os, Served};
use x68kit_iocs::Iocs;
use x68kit_m68k::{Address, status};

use crate::config::Firmware;

const BOOT_ADDRESS: u32 = x68kit_iocs::rom::BOOT_ADDRESS.0;
/// A ROM holds at least its two reset vectors, and reaches at most to the end of the address space.
const ROM_SIZES: std::ops::RangeInclusive<usize> = 8..=(Address::MASK + 1 - ROM_BASE) as usize;

/// What the firmware keeps outside guest memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FirmwareState {
    /// Nothing runs on the host.
    None,
    /// The IOCS alone.
    Iocs(Box<Iocs>),
    /// Human68k above the IOCS.
    Dos(Box<Os>),
    /// The IOCS and the host's drives, beneath the Human68k of a disk.
    SystemDisk(Box<SystemDisk>),
}

/// Why the firmware cannot start the program.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("with no firmware it is the ROM, which has 8 bytes to 64 KB, and it has {0} bytes")]
    RomSize(usize),
    #[error("only the firmware `dos` can give it arguments or an environment")]
    NeedsDos,
}

impl FirmwareState {
    /// Sets up a machine that has just been switched on, so that its next instruction is the
    /// program's first.
    pub(crate) fn boot(
        firmware: Firmware,
        mut guest: Guest,
        mut host: &mut dyn Host,
        program: &BootConfig,
    ) -> Result<Self, StartError> {
        match firmware {
            Firmware::Dos => Ok(Self::Dos(Os::boot(guest, host, program)?.into())),
            _ if !program.arguments.is_empty() || !program.environment.is_empty() => {
                Err(StartError::NeedsDos)
            }
            Firmware::Iocs => {
                let iocs = Iocs::boot(guest.reborrow(), &mut host);
                start_like_a_boot_sector(&mut guest, program)?;
                Ok(Self::Iocs(iocs.into()))
            }
            Firmware::None if ROM_SIZES.contains(&program.contents.len()) => {
                guest.hardware.install_rom(&program.contents);
                guest.hardware.reset_machine(guest.cpu, guest.ram);
                Ok(Self::None)
            }
            Firmware::None => Err(StartError::RomSize(program.contents.len())),
        }
    }

    /// Serves the host call `id` that the CPU has stopped on.
    pub(crate) fn serve(
        &mut self,
        id: u16,
        guest: Guest,
        mut host: &mut dyn Host,
        trace: Option<&mut Vec<CallRecord>>,
    ) -> Served {
        match self {
            Self::None => Served::illegal_host_call(guest.cpu),
            Self::Iocs(iocs) => iocs.serve(id, guest, &mut host, trace),
            Self::Dos(os) => os.serve(id, guest, host, trace),
            Self::SystemDisk(system) => system.serve(id, guest, host, trace),
        }
    }

    /// The programs that DOS has in memory, in the order that they were loaded.
    pub fn programs(&self) -> &[LoadedProgram] {
        match self {
            Self::Dos(os) => os.programs(),
            Self::SystemDisk(system) => system.programs(),
            Self::None | Self::Iocs(_) => &[],
        }
    }

    /// Lines a redirected stdin up with this state, which takes the place of `replaced`.
    pub fn resume_stdin(&mut self, replaced: &Self, mut host: &mut dyn Host) {
        match (self, replaced) {
            (Self::Dos(os), Self::Dos(replaced)) => os.resume_stdin(replaced, host),
            (Self::Iocs(iocs), Self::Iocs(replaced)) => {
                iocs.common.stdin.resume(&replaced.common.stdin, &mut host);
            }
            (Self::SystemDisk(system), Self::SystemDisk(replaced)) => {
                system.iocs.common.stdin.resume(&replaced.iocs.common.stdin, &mut host);
            }
            _ => {}
        }
    }
}

/// Loads a program at [`BOOT_ADDRESS`], unless it has an address of its own, and enters it in
/// supervisor state.
fn start_like_a_boot_sector(guest: &mut Guest, program: &BootConfig) -> Result<(), LoadError> {
    let name = program.program.name().unwrap_or_default();
    let program = Executable::detect_and_parse(name, &program.contents)?;
    let (start, free_end) = (program.fixed_address().unwrap_or(BOOT_ADDRESS), guest.ram.len());
    let end = start.saturating_add(program.memory_size());
    if start < BOOT_ADDRESS || end > free_end {
        return Err(LoadError::Address { start, end, free_start: BOOT_ADDRESS, free_end });
    }
    guest.write_bytes(Address(start), &program.image_at(start))?;
    guest.cpu.set_sr(status::SUPERVISOR);
    guest.cpu.set_ssp(BOOT_ADDRESS);
    guest.cpu.jump(Address(program.entry_at(start)));
    Ok(())
}

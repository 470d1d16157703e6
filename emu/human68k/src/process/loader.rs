//! Puts a program into memory and makes a process of it.

use std::sync::Arc;

use x68kit_formats::{Executable, Placement};
use x68kit_iocs::call::{Fault, Guest};

use crate::drives::GuestPath;
use crate::error::DosError;
use crate::kernel::chain::{Chain, Fit, HEADER_SIZE};
use crate::kernel::entry::Return;
use crate::kernel::prelude::*;
use crate::kernel::psp::{Field, PSP_SIZE, Process};
use crate::state::LoadedProgram;

/// How many programs can be running, each started by the one before.
const DEPTH_LIMIT: usize = 64;
const CYCLES_PER_BYTE: u64 = 4;

/// What a new process is told.
#[derive(Clone, Copy)]
pub(crate) struct Inheritance {
    pub command_line: Address,
    /// 0 shares the parent's.
    pub environment: Address,
}

/// Allocates a block of at least `size` bytes after the PSP, as the new current process.
pub(crate) fn create_process(
    cx: &mut Context,
    fit: Fit,
    size: u32,
    path: &GuestPath,
    inheritance: Inheritance,
) -> Outcome<Process> {
    let parent = Process::current(&mut cx.guest)?;
    if is_at_depth_limit(&mut cx.guest, parent)? {
        cx.tell_once(&format!("more than {DEPTH_LIMIT} programs cannot run inside each other"));
        return Err(DosError::TooDeep.into());
    }
    let size = PSP_SIZE - HEADER_SIZE + size;
    let allocated = Chain::read(cx)?.allocate(&mut cx.guest, fit, size, parent.block());
    let block = match (allocated, fit) {
        (Err(Failure::Error(DosError::NoRoom { .. })), Fit::WholeFrom(_)) => {
            Err(DosError::OutOfMemory.into())
        }
        (allocated, _) => allocated,
    }?;
    let guest = &mut cx.guest;
    let process = Process::create(guest, block)?;
    process.set_path(guest, path)?;
    process.set(guest, Field::CommandLine, inheritance.command_line)?;
    if inheritance.environment.0 != 0 {
        process.set(guest, Field::Environment, inheritance.environment)?;
    }
    Ok(process)
}

fn is_at_depth_limit(guest: &mut Guest, mut process: Process) -> Result<bool, Fault> {
    // The system and the first shell are two ancestors that do not count.
    for _ in 0..=DEPTH_LIMIT {
        let Some(parent) = process.parent(guest)? else { return Ok(false) };
        process = parent;
    }
    Ok(true)
}

/// Loads a program as the new current process, and gives its entry point.
pub(crate) fn load(
    cx: &mut Context,
    program: Executable,
    path: &GuestPath,
    file: &[u8],
    inheritance: Inheritance,
) -> Outcome<Address> {
    let size = program.memory_size();
    let (fit, padding) = match program.placement {
        Placement::Normal => (Fit::WholeLargest, 0),
        Placement::Smallest => (Fit::WholeSmallest, 0),
        Placement::Top => (Fit::Highest, 0),
        Placement::Fixed => {
            let padding = program.base % HEADER_SIZE;
            (Fit::WholeFrom(Address(program.base) - padding - PSP_SIZE), padding)
        }
    };
    let process = create_process(cx, fit, padding + size, path, inheritance)?;
    let load = process.text() + padding;
    copy_in(cx, &program, load)?;
    for field in [Field::Bss, Field::Heap] {
        process.set(&mut cx.guest, field, load + program.image_size())?;
    }
    process.set(&mut cx.guest, Field::BssEnd, load + size)?;

    let (entry, base) = (Address(program.entry_at(load.0)), program.base);
    let (path, symbols) = (path.clone(), Arc::new(program.symbols));
    let programs = &mut cx.state.programs;
    programs.retain(|old| old.load + old.size <= process.0 || load + size <= old.block);
    let checksum = Some(crc32fast::hash(file));
    programs.push(LoadedProgram { path, checksum, load, size, base, symbols, block: process.0 });
    Ok(entry)
}

/// Stores the relocated text and data at `load`, and clears the bss.
pub(super) fn copy_in(cx: &mut Context, program: &Executable, load: Address) -> Outcome<()> {
    cx.guest.write_bytes(load, &program.image_at(load.0))?;
    let bss = load + program.image_size();
    match cx.guest.ram.bytes_mut(bss, program.bss_size) {
        Ok(bytes) => bytes.fill(0),
        Err(_) => cx.guest.write_bytes(bss, &vec![0; program.bss_size as usize])?,
    }
    cx.charge(CYCLES_PER_BYTE * u64::from(program.memory_size()));
    Ok(())
}

/// Sets a0 to a4 as the current process expects them at `entry`.
pub(super) fn set_entry_registers(guest: &mut Guest, entry: Address) -> Result<(), Fault> {
    let process = Process::current(guest)?;
    guest.cpu.set_a(0, process.0.0);
    for (register, field) in [(1, Field::BssEnd), (2, Field::CommandLine), (3, Field::Environment)]
    {
        let value = process.get(guest, field)?;
        guest.cpu.set_a(register, value.0);
    }
    guest.cpu.set_a(4, entry.0);
    Ok(())
}

/// Runs the current process from `entry` in user state. Its parent will continue at `back`.
pub(crate) fn start(cx: &mut Context, entry: Address, back: Return) -> Outcome<()> {
    Process::current(&mut cx.guest)?.set_return(&mut cx.guest, back)?;
    set_entry_registers(&mut cx.guest, entry)?;
    Return { sr: 0, pc: entry, ssp: back.ssp }.resume(cx);
    Ok(())
}

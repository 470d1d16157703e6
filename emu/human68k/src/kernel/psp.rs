//! The program segment prefix: the 256 bytes that start a process's memory block.

use x68kit_iocs::call::{Fault, Guest};
use x68kit_m68k::vector;

use super::chain::{Block, HEADER_SIZE};
use super::entry::{self, Return};
use super::prelude::*;
use super::work;
use crate::drives::GuestPath;
use crate::state::handles::HANDLE_COUNT;

pub(crate) const CALLS: &[Call] = calls![
    /// Fills in a PSP for a block that the caller has made, and makes it the current one.
    0x26 PSPSET => pspset(psp), 2_000;
    /// Makes a process the current one, and gives the one that was.
    0x80 SETPDB => setpdb(psp), 60;
    /// The address of the current process's PSP.
    0x81 GETPDB => getpdb(), 40;
];

/// From the block's header to the program.
pub(crate) const PSP_SIZE: u32 = 0x100;

/// The longs of a PSP, by their distance from the block's header.
#[derive(Clone, Copy)]
pub(crate) enum Field {
    Environment = 0x10,
    ExitAddress = 0x14,
    BreakAddress = 0x18,
    AbortAddress = 0x1C,
    CommandLine = 0x20,
    Bss = 0x30,
    Heap = 0x34,
    BssEnd = 0x38,
    ParentUsp = 0x3C,
    ParentSsp = 0x40,
    AbortSsp = 0x48,
    IsShell = 0x60,
    Child = 0x68,
}

const HANDLES: u32 = 0x24;
const PARENT_SR: u32 = 0x44;
const ABORT_SR: u32 = 0x46;
/// The vectors of `trap #10` to `trap #14` as the parent had them.
const SAVED_TRAPS: u32 = 0x4C;
const TRAPS: Address = Address(4 * (vector::TRAP_0 as u32 + 10));
const TRAPS_SIZE: u32 = 5 * 4;
const DIRECTORY: (u32, usize) = (0x80, 68);
const FILE_NAME: (u32, usize) = (0xC4, 24);

/// A process, by the header of its memory block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Process(pub Address);

impl Process {
    pub(crate) fn current(guest: &mut Guest) -> Result<Self, Fault> {
        guest.read_address(work::CURRENT_PROCESS).map(Self)
    }

    pub(crate) fn make_current(self, guest: &mut Guest) -> Result<(), Fault> {
        guest.write_u32(work::CURRENT_PROCESS, self.0.0)
    }

    /// Turns a block into a child of the current process, and makes it the current one.
    pub(crate) fn create(guest: &mut Guest, block: Block) -> Result<Self, Fault> {
        let (parent, process) = (Self::current(guest)?, Self(block.0));
        guest.write_bytes(block.contents(), &[0; (PSP_SIZE - HEADER_SIZE) as usize])?;
        let environment = parent.get(guest, Field::Environment)?;
        process.set(guest, Field::Environment, environment)?;
        let traps = guest.read_bytes(TRAPS, TRAPS_SIZE)?;
        guest.write_bytes(process.0 + SAVED_TRAPS, &traps)?;
        parent.set(guest, Field::Child, process.0)?;
        process.make_current(guest)?;
        Ok(process)
    }

    pub(crate) fn block(self) -> Block {
        Block(self.0)
    }

    /// Where the program starts.
    pub(crate) fn text(self) -> Address {
        self.0 + PSP_SIZE
    }

    pub(crate) fn parent(self, guest: &mut Guest) -> Result<Option<Self>, Fault> {
        let owner = self.block().owner(guest)?.0.masked();
        Ok((owner.0 != 0).then_some(Self(owner)))
    }

    pub(crate) fn get(self, guest: &mut Guest, field: Field) -> Result<Address, Fault> {
        guest.read_address(self.0 + field as u32)
    }

    pub(crate) fn set(self, guest: &mut Guest, field: Field, value: Address) -> Result<(), Fault> {
        guest.write_u32(self.0 + field as u32, value.0)
    }

    /// Records the file that the program came from.
    pub(crate) fn set_path(self, guest: &mut Guest, path: &GuestPath) -> Result<(), Fault> {
        let directory = path.parent().unwrap_or_default().join(b"").to_bytes();
        let name = path.name().unwrap_or_default();
        for ((offset, size), text) in [(DIRECTORY, &directory[..]), (FILE_NAME, name)] {
            guest.write_string(self.0 + offset, &text[..text.len().min(size - 1)])?;
        }
        Ok(())
    }

    /// Records where the parent continues, however this process ends.
    pub(crate) fn set_return(self, guest: &mut Guest, back: Return) -> Result<(), Fault> {
        for field in [Field::ExitAddress, Field::BreakAddress, Field::AbortAddress] {
            self.set(guest, field, back.pc)?;
        }
        self.set(guest, Field::ParentUsp, Address(guest.cpu.usp()))?;
        self.set(guest, Field::ParentSsp, Address(back.ssp))?;
        self.set(guest, Field::AbortSsp, Address(back.ssp))?;
        guest.write_u16(self.0 + PARENT_SR, back.sr)?;
        guest.write_u16(self.0 + ABORT_SR, 0)
    }

    /// Gives the parent its user stack and trap vectors back, and tells where it continues.
    pub(crate) fn restore_parent(self, guest: &mut Guest) -> Result<Return, Fault> {
        let traps = guest.read_bytes(self.0 + SAVED_TRAPS, TRAPS_SIZE)?;
        guest.write_bytes(TRAPS, &traps)?;
        let usp = self.get(guest, Field::ParentUsp)?;
        guest.cpu.set_usp(usp.0);
        Ok(Return {
            sr: guest.read_u16(self.0 + PARENT_SR)?,
            pc: self.get(guest, Field::ExitAddress)?,
            ssp: self.get(guest, Field::ParentSsp)?.0,
        })
    }

    /// Has an abort continue with the state and the stack that the running call was made with.
    pub(crate) fn set_abort_state(self, guest: &mut Guest) -> Result<(), Fault> {
        let frame = entry::exception_frame(guest)?;
        let sr = guest.read_u16(frame)?;
        guest.write_u16(self.0 + ABORT_SR, sr)?;
        self.set(guest, Field::AbortSsp, frame + entry::EXCEPTION_FRAME_SIZE)
    }

    /// The state in which the process continues at its own handler of Ctrl-C or of errors.
    pub(crate) fn abort_to(self, guest: &mut Guest, pc: Address) -> Result<Return, Fault> {
        let ssp = self.get(guest, Field::AbortSsp)?.0;
        Ok(Return { sr: guest.read_u16(self.0 + ABORT_SR)?, pc, ssp })
    }

    /// Notes whether a handle is one that this process has to close.
    pub(crate) fn set_owns(self, guest: &mut Guest, handle: u16, owns: bool) -> Result<(), Fault> {
        let (place, bit) = (self.0 + HANDLES + u32::from(handle / 8), 1 << (handle % 8));
        let others = guest.read_u8(place)? & !bit;
        guest.write_u8(place, if owns { others | bit } else { others })
    }

    pub(crate) fn handles(self, guest: &mut Guest) -> Result<Vec<u16>, Fault> {
        let bits = guest.read_bytes(self.0 + HANDLES, u32::from(HANDLE_COUNT / 8))?;
        let is_owned = |handle: &u16| bits[usize::from(handle / 8)] & 1 << (handle % 8) != 0;
        Ok((0..HANDLE_COUNT).filter(is_owned).collect())
    }
}

fn pspset(cx: &mut Context, psp: Address) -> Outcome<i32> {
    let process = Process::create(&mut cx.guest, Block::holding(psp))?;
    let back = Return::unwind(&mut cx.guest)?;
    process.set_return(&mut cx.guest, back)?;
    back.resume(cx);
    Ok(0)
}

fn setpdb(cx: &mut Context, psp: Address) -> Outcome<Address> {
    let previous = getpdb(cx)?;
    Process(Block::holding(psp).0).make_current(&mut cx.guest)?;
    Ok(previous)
}

fn getpdb(cx: &mut Context) -> Outcome<Address> {
    Ok(Process::current(&mut cx.guest)?.block().contents())
}

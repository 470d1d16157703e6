//! Supervisor state, vectors, and the system's own settings.

pub(crate) mod common;
pub(crate) mod memory;

use x68kit_iocs::call::stub;
use x68kit_m68k::status;

use crate::error::DosError;
use crate::kernel::entry::Return;
use crate::kernel::numbers::{current_number, dos_vector};
use crate::kernel::prelude::*;
use crate::kernel::psp::{Field, Process};
use crate::kernel::work;

pub(crate) const CALLS: &[Call] = calls![
    /// With 0, enters supervisor state and gives the old SSP. With that SSP, leaves it.
    0x20 SUPER => set_supervisor(ssp), 200;
    /// Sets an exception, IOCS or DOS vector, and gives the old address.
    0x25 INTVCS => intvcs(vector, address), 150;
    /// Sets the verify flag, which changes nothing on host drives.
    0x2E VERIFY => verify(flag), 40;
    /// The version, 3.02.
    0x30 VERNUM => vernum(), 20;
    /// The address in an exception, IOCS or DOS vector.
    0x35 INTVCG => intvcg(vector), 100;
    /// The verify flag.
    0x84 VERIFYG => verifyg(), 40;
    /// The address of the word that counts the DOS calls under way.
    0xF5 INDOSFLG => indosflg(), 20;
    /// Calls a subroutine in supervisor state, with all registers passed in and out.
    0xF6 SUPER_JSR => super_jsr(routine), 200;
    /// Copies a byte, word or long, and tells whether reading or writing it faults.
    0xF7 BUS_ERR => bus_err(source, destination, size), 300;
];

/// `68`, then the major and the minor number.
const VERSION: u32 = 0x3638_0302;

/// The DOS vectors that belong to a process.
const EXITVC: u8 = 0xF0;
const CTRLVC: u8 = 0xF1;
const ERRJVC: u8 = 0xF2;

fn set_supervisor(cx: &mut Context, ssp: Address) -> Outcome<Address> {
    let back = Return::unwind(&mut cx.guest)?;
    if ssp.0 != 0 {
        Return { sr: back.sr & !status::SUPERVISOR, ssp: ssp.0, ..back }.resume(cx);
        Ok(Address(0))
    } else if back.is_to_supervisor() {
        back.resume(cx);
        Err(DosError::AlreadySupervisor.into())
    } else {
        Return { sr: back.sr | status::SUPERVISOR, ssp: cx.guest.cpu.usp(), ..back }.resume(cx);
        Ok(Address(back.ssp))
    }
}

fn super_jsr(cx: &mut Context, routine: Address) -> Outcome<()> {
    let back = Return::unwind(&mut cx.guest)?;
    cx.guest.push_u32(back.pc.0)?;
    cx.guest.push_u16(back.sr)?;
    cx.guest.push_u32(stub::RTE.0)?;
    cx.jump(routine);
    Ok(())
}

/// Where a vector is kept. The three that belong to a process are in its PSP.
fn vector_place(cx: &mut Context, vector: u16) -> Outcome<Address> {
    let in_psp = |cx: &mut Context, field| Ok(Process::current(&mut cx.guest)?.0 + field as u32);
    match vector.to_be_bytes() {
        [0x00, number] => Ok(stub::exception_vector(number)),
        [0x01, number] => Ok(stub::iocs_vector(number)),
        [_, EXITVC] => in_psp(cx, Field::ExitAddress),
        [_, CTRLVC] => in_psp(cx, Field::BreakAddress),
        [_, ERRJVC] => in_psp(cx, Field::AbortAddress),
        [_, number] => Ok(dos_vector(current_number(number))),
    }
}

/// A handler of Ctrl-C is one of aborts too, until the program sets that apart.
fn intvcs(cx: &mut Context, vector: u16, address: Address) -> Outcome<Address> {
    let place = vector_place(cx, vector)?;
    let guest = &mut cx.guest;
    let old = guest.read_address(place)?;
    guest.write_u32(place, address.0)?;
    if let [2..=0xFF, CTRLVC | ERRJVC] = vector.to_be_bytes() {
        let process = Process::current(guest)?;
        process.set(guest, Field::AbortAddress, address)?;
        process.set_abort_state(guest)?;
    }
    Ok(old)
}

fn intvcg(cx: &mut Context, vector: u16) -> Outcome<Address> {
    let place = vector_place(cx, vector)?;
    Ok(cx.guest.read_address(place)?)
}

fn verify(cx: &mut Context, flag: u16) -> Outcome<i32> {
    cx.guest.write_u16(work::VERIFY, flag)?;
    Ok(0)
}

fn verifyg(cx: &mut Context) -> Outcome<u32> {
    Ok(cx.guest.read_u16(work::VERIFY)?.into())
}

fn vernum(_: &mut Context) -> u32 {
    VERSION
}

fn indosflg(_: &mut Context) -> Address {
    work::NESTING
}

fn bus_err(cx: &mut Context, source: Address, destination: Address, size: u16) -> i32 {
    const WRITE_FAULTED: i32 = 1;
    const READ_FAULTED: i32 = 2;
    let guest = &mut cx.guest;
    let copied = match size {
        2 | 4 if source.is_odd() || destination.is_odd() => return -1,
        1 => guest.read_u8(source).and_then(|value| guest.write_u8(destination, value)),
        2 => guest.read_u16(source).and_then(|value| guest.write_u16(destination, value)),
        4 => guest.read_u32(source).and_then(|value| guest.write_u32(destination, value)),
        _ => return -1,
    };
    copied.map_or_else(|fault| if fault.writing { WRITE_FAULTED } else { READ_FAULTED }, |()| 0)
}

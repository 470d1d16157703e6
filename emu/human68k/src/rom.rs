//! The ROM: a stub for every call, and the little 68000 code that surrounds them.
//!
//! A stub is a host call followed by `rts`, or by `rte` for an exception. Every vector points at
//! one, so a program can hook a vector and chain to the old value as it would on a real machine.

use m68000::addressing_modes::AddressingMode::{
    AbsShort, Ard, Ari, Ariwd, Ariwpo, Ariwpr, Drd, Immediate,
};
use m68000::assembler as asm;
use m68000::instruction::Direction::{DstReg, MemoryToRegister};
use m68000::instruction::Size::{Byte, Long, Word};
use x68kit_hardware::HOST_CALL;
use x68kit_m68k::{Address, vector};

use crate::call::{CallId, Family};
use crate::dos::{threads, work};
use crate::guest::{Fault, Guest};

const BASE: u32 = x68kit_hardware::ROM_BASE;

/// The handler of `trap #15`.
const IOCS_ENTRY: Address = Address(BASE + 0x10);
/// Where an IOCS call returns to. The stack then holds a0 and the exception frame.
pub(crate) const IOCS_RETURN: Address = Address(IOCS_ENTRY.0 + 24);
/// Where a DOS call returns to. The stack then holds d1-d7/a0-a6 and the exception frame.
pub(crate) const DOS_RETURN: Address = Address(BASE + 0x40);
/// Where an FPACK call returns to. The stack then holds a6 and the exception frame.
pub(crate) const FPACK_RETURN: Address = Address(BASE + 0x60);
/// A lone `rte`.
pub(crate) const RTE: Address = Address(BASE + 0x80);
/// A lone `rts`.
pub(crate) const RTS: Address = Address(RTE.0 + 2);

const STUBS: u32 = BASE + 0x100;
/// Programs read just before a handler, to look for a driver's mark, so stubs keep apart.
const STUB_SIZE: u32 = 16;
/// The opcode and its id word.
pub(crate) const HOST_CALL_SIZE: u32 = 4;

/// The host call that DOS and FPACK opcodes arrive at.
pub(crate) const LINE_F: CallId = CallId::new(Family::Exception, vector::LINE_F);
/// Stands before the line-F handler when a floating-point package is resident.
const FPACK_MARK: &[u8] = b"FEfn";
const IOCS_TRAP: u8 = vector::TRAP_0 + 15;

const IOCS_VECTORS: u16 = 0x400;
/// The number of the running IOCS call, or -1.
const IOCS_CALL_NUMBER: u16 = 0xA0E;
const DOS_VECTORS: u32 = 0x1800;
/// FLOAT2.X keeps this table to itself, so any supervisor memory will do.
const FPACK_VECTORS: u32 = 0x2000;

impl CallId {
    /// The ROM routine that serves this call.
    pub(crate) const fn stub(self) -> Address {
        Address(STUBS + self.host_call() as u32 * STUB_SIZE)
    }

    /// The long in guest memory that this call is made through.
    pub(crate) fn vector(self) -> Option<Address> {
        let table = match self.family {
            Family::Exception => 0,
            Family::Iocs => IOCS_VECTORS.into(),
            Family::Dos => DOS_VECTORS,
            Family::Fpack => FPACK_VECTORS,
            Family::Continuation => return None,
        };
        Some(Address(table + 4 * u32::from(self.number)))
    }

    fn all() -> impl Iterator<Item = Self> {
        Family::ALL.into_iter().flat_map(|family| (0..=u8::MAX).map(move |n| Self::new(family, n)))
    }

    /// What the vector holds until somebody hooks it.
    pub(crate) fn default_handler(self) -> Address {
        match self.family {
            Family::Exception if self.number == IOCS_TRAP => IOCS_ENTRY,
            // A free vector carries its own number in the byte that the bus ignores. Drivers test
            // that byte to learn whether they may take the vector.
            Family::Exception if self != LINE_F && self.declaration().is_none() => {
                self.stub() + (u32::from(self.number) << 24)
            }
            Family::Dos if self == threads::CHANGE_PR => RTS,
            _ => self.stub(),
        }
    }
}

/// Puts the ROM on the bus and points every vector into it.
pub(crate) fn install(guest: &mut Guest) -> Result<(), Fault> {
    guest.hardware.install_rom(&image());
    for call in CallId::all() {
        if let Some(vector) = call.vector() {
            guest.write_u32(vector, call.default_handler().0)?;
        }
    }
    guest.write_u16(Address(IOCS_CALL_NUMBER.into()), u16::MAX)
}

fn image() -> Vec<u8> {
    let mut image = vec![0; (STUBS - BASE + Family::ALL.len() as u32 * 256 * STUB_SIZE) as usize];
    let mut put = |address: Address, code: &[u16]| {
        let place = image[(address.0 - BASE) as usize..].chunks_exact_mut(2);
        place.zip(code).for_each(|(bytes, word)| bytes.copy_from_slice(&word.to_be_bytes()));
    };
    put(IOCS_ENTRY, &iocs_entry());
    put(IOCS_RETURN, &iocs_return());
    put(DOS_RETURN, &dos_return());
    put(FPACK_RETURN, &fpack_return());
    put(RTE, &[asm::rte(), asm::rts()]);
    for call in CallId::all() {
        let back = if call.family == Family::Exception { asm::rte() } else { asm::rts() };
        put(call.stub(), &[HOST_CALL, call.host_call(), back]);
    }
    let handler = (LINE_F.stub().0 - BASE) as usize;
    image[handler - FPACK_MARK.len()..handler].copy_from_slice(FPACK_MARK);
    image
}

fn iocs_entry() -> Vec<u16> {
    [
        asm::r#move(Long, Ariwpr(7), Ard(0)),
        asm::andi(Long, Drd(0), 0xFF),
        asm::r#move(Word, AbsShort(IOCS_CALL_NUMBER), Drd(0)),
        asm::add(0, DstReg, Word, Drd(0)),
        asm::add(0, DstReg, Word, Drd(0)),
        asm::movea(Word, 0, Drd(0)),
        asm::movea(Long, 0, Ariwd(0, IOCS_VECTORS as i16)),
        asm::jsr(Ari(0)),
    ]
    .concat()
}

fn iocs_return() -> Vec<u16> {
    [
        asm::r#move(Word, AbsShort(IOCS_CALL_NUMBER), Immediate(0xFFFF)),
        asm::movea(Long, 0, Ariwpo(7)),
        vec![asm::rte()],
    ]
    .concat()
}

fn dos_return() -> Vec<u16> {
    const D1_TO_A6: u16 = 0x7FFE;
    [
        asm::subq(1, Word, AbsShort(work::NESTING.0 as u16)),
        asm::movem(MemoryToRegister, Long, Ariwpo(7), D1_TO_A6),
        vec![asm::rte()],
    ]
    .concat()
}

/// The condition codes are part of an FPACK call's result, so they replace the caller's.
fn fpack_return() -> Vec<u16> {
    [
        asm::movea(Long, 6, Ariwpo(7)),
        asm::movefsr(Ariwpr(7)),
        asm::r#move(Byte, Ariwd(7, 3), Ariwd(7, 1)),
        asm::addq(2, Long, Ard(7)),
        vec![asm::rte()],
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_iocs_entry_runs_straight_into_its_return() {
        assert_eq!(IOCS_ENTRY + 2 * iocs_entry().len() as u32, IOCS_RETURN);
    }
}

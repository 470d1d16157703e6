//! The 68000 code that DOS and FPACK calls return through, and their vectors.

use m68000::addressing_modes::AddressingMode::{AbsShort, Ard, Ariwd, Ariwpo, Ariwpr};
use m68000::assembler as asm;
use m68000::instruction::Direction::MemoryToRegister;
use m68000::instruction::Size::{Byte, Long, Word};
use x68kit_iocs::call::stub::{self, FREE_ROM};
use x68kit_iocs::call::{Family, Fault, Guest, Stub};
use x68kit_iocs::rom::Rom;
use x68kit_m68k::{Address, vector};

use super::numbers::{CHANGE_PR, DOS, dos_vector};
use super::work;
use crate::fpack;

/// Where a DOS call returns to. The stack then holds d1-d7/a0-a6 and the exception frame.
pub(crate) const DOS_RETURN: Address = FREE_ROM;
/// Where an FPACK call returns to. The stack then holds a6 and the exception frame.
pub(crate) const FPACK_RETURN: Address = Address(FREE_ROM.0 + 0x20);

/// The host call that DOS and FPACK opcodes arrive at.
pub(crate) const LINE_F: Stub = Family::EXCEPTION.stub(vector::LINE_F);
/// `FEfn`, which stands before the line-F handler when a floating-point package is resident.
const FPACK_MARK: [u16; 2] = [u16::from_be_bytes(*b"FE"), u16::from_be_bytes(*b"fn")];

/// The IOCS's ROM with our code added.
pub(crate) fn image() -> Rom {
    let mut rom = Rom::default();
    rom.put(DOS_RETURN, &dos_return());
    rom.put(FPACK_RETURN, &fpack_return());
    rom.put(LINE_F.address() - 4, &FPACK_MARK);
    rom
}

pub(crate) fn install_vectors(guest: &mut Guest) -> Result<(), Fault> {
    guest.write_u32(stub::exception_vector(vector::LINE_F), LINE_F.address().0)?;
    for number in 0..=u8::MAX {
        guest.write_u32(dos_vector(number), DOS.stub(number).address().0)?;
        guest.write_u32(fpack::vector(number), fpack::FAMILY.stub(number).address().0)?;
    }
    guest.write_u32(dos_vector(CHANGE_PR), stub::RTS.0)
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

//! The ROM's image: a stub for every call, and the little 68000 code that surrounds them.

use m68000::addressing_modes::AddressingMode::{
    AbsLong, AbsShort, Ard, Ari, Ariwd, Ariwpo, Ariwpr, Drd, Immediate,
};
use m68000::assembler as asm;
use m68000::instruction::Size::{Long, Word};
use x68kit_hardware::{HOST_CALL, Hardware, ROM_BASE};
use x68kit_m68k::Address;

use crate::call::stub::{self, IOCS_ENTRY, IOCS_RETURN, IOCS_VECTORS, RESET_ENTRY};
use crate::call::{Family, Stub};
use crate::mouse::pointer;

/// Holds the number of the running IOCS call, or -1.
pub(crate) const IOCS_CALL_NUMBER: u16 = 0xA0E;

/// Where boot code goes. Its stack lies just below.
pub const BOOT_ADDRESS: Address = Address(0x2000);
const RESET: Stub = Family::CONTINUATION.stub(0x40);

/// The contents of the ROM. By default it has the IOCS's code and every stub.
pub struct Rom(Vec<u8>);

impl Default for Rom {
    fn default() -> Self {
        let mut rom = Self(vec![0; (stub::END.0 - ROM_BASE) as usize]);
        let vectors = [BOOT_ADDRESS, RESET_ENTRY].map(|it| [(it.0 >> 16) as u16, it.0 as u16]);
        rom.put(Address(ROM_BASE), vectors.as_flattened());
        rom.put(RESET_ENTRY, &asm::jmp(AbsLong(RESET.address().0)));
        rom.put(IOCS_ENTRY, &iocs_entry());
        rom.put(IOCS_RETURN, &iocs_return());
        rom.put(stub::RTE, &[asm::rte(), asm::rts()]);
        rom.put(stub::ARROW, &pointer::arrow());
        for stub in (0..).map_while(Stub::from_host_call) {
            let back = if stub.is_exception() { asm::rte() } else { asm::rts() };
            rom.put(stub.address(), &[HOST_CALL, stub.host_call(), back]);
        }
        rom
    }
}

impl Rom {
    /// Stores code from [`FREE_ROM`](stub::FREE_ROM) on, or between two stubs.
    pub fn put(&mut self, address: Address, code: &[u16]) {
        let place = self.0[(address.0 - ROM_BASE) as usize..].chunks_exact_mut(2);
        place.zip(code).for_each(|(bytes, word)| bytes.copy_from_slice(&word.to_be_bytes()));
    }

    pub(crate) fn install(&self, hardware: &mut Hardware) {
        hardware.install_rom(&self.0);
    }
}

/// The call starts with its number in d0.
fn iocs_entry() -> Vec<u16> {
    [
        asm::r#move(Long, Ariwpr(7), Ard(0)),
        asm::andi(Long, Drd(0), 0xFF),
        asm::r#move(Word, AbsShort(IOCS_CALL_NUMBER), Drd(0)),
        asm::movea(Word, 0, Drd(0)),
        asm::adda(0, Word, Ard(0)),
        asm::adda(0, Word, Ard(0)),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_iocs_entry_runs_straight_into_its_return() {
        assert_eq!(IOCS_ENTRY + 2 * iocs_entry().len() as u32, IOCS_RETURN);
    }
}

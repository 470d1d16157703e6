//! The ROMs: the character generator, and the sockets for the SCSI and IPL ROMs.
//!
//! Reference: XEiJ's `ROM.java`.

use serde::{Deserialize, Serialize};
use x68kit_m68k::Address;

use crate::bus::FLOATING;
use crate::device::prelude::*;
use crate::memory::word_at;

/// Where the sockets for code start.
pub const ROM_START: Address = Address(Region::Rom.row().addresses.start);

/// Where [`Hardware::install_rom`] puts its code, and where a reset finds its two vectors.
pub const ROM_BASE: u32 = 0xFF_0000;

/// The opcode that, followed by an id word, hands the CPU to firmware that runs on the host. It does
/// so only from [`ROM_START`] up; anywhere else it is the illegal instruction that it is on a 68000.
pub const HOST_CALL: u16 = 0x7100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rom {
    /// What is at [`ROM_BASE`]. The rest of the sockets is blank.
    #[serde(with = "serde_bytes")]
    code: Vec<u8>,
}

impl Rom {
    pub(crate) fn install(&mut self, code: &[u8]) {
        self.code = code.to_vec();
        self.code.resize(code.len().next_multiple_of(2), 0xFF);
    }

    /// The initial stack pointer and program counter.
    pub(crate) fn reset_vectors(&self) -> [u32; 2] {
        [0, 4].map(|offset| u32::from(self.word(offset)) << 16 | u32::from(self.word(offset + 2)))
    }

    #[inline]
    fn word(&self, offset: usize) -> u16 {
        let bytes = self.code.as_chunks().0.get(offset / 2);
        bytes.map_or(FLOATING, |&bytes| u16::from_be_bytes(bytes))
    }
}

impl Device for Rom {
    type Output = ();

    fn new(_: Config) -> Self {
        Self { code: Vec::new() }
    }

    #[inline]
    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(match request.region {
            Region::CharacterRom => word_at(x68kit_roms::CHARACTER_ROM, request.offset),
            _ => self.word(request.offset.wrapping_sub((ROM_BASE - ROM_START.0) as usize)),
        })
    }
}

//! The ROMs: the character generator, and the sockets for the SCSI and IPL ROMs.
//!
//! Reference: XEiJ's `ROM.java`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Address;

use crate::bus::FLOATING;
use crate::device::prelude::*;
use crate::memory::word_at;
use crate::unsaved::Unsaved;

/// Where the sockets for code start.
pub const ROM_START: Address = Address(Region::Rom.row().addresses.start);

/// Where [`Hardware::install_rom`] puts its code, and where a reset finds its two vectors.
pub const ROM_BASE: u32 = 0xFF_0000;

/// The opcode that, followed by an id word, hands the CPU to firmware that runs on the host. It does
/// so only from [`ROM_START`] up; anywhere else it is the illegal instruction that it is on a 68000.
pub const HOST_CALL: u16 = 0x7100;

/// The size of an IPL ROM, which ends where the address space does.
pub const IPL_BYTES: usize = 0x2_0000;

const BASE_OFFSET: usize = (ROM_BASE - ROM_START.0) as usize;
const IPL_OFFSET: usize = 0x2_0000;

/// Where none of these reaches, the sockets are blank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rom {
    /// What is at [`ROM_BASE`].
    #[serde(with = "serde_bytes")]
    code: Vec<u8>,
    /// What is at [`ROM_START`].
    #[serde(with = "serde_bytes")]
    scsi: Vec<u8>,
    /// The user's IPL ROM, which takes the place of `code`. It is not ours to store.
    #[serde(skip)]
    ipl: Unsaved<Option<Arc<[u8]>>>,
}

impl Rom {
    pub(crate) fn install(&mut self, code: &[u8]) {
        self.code = code.to_vec();
        self.code.resize(code.len().next_multiple_of(2), 0xFF);
    }

    pub(crate) fn install_scsi(&mut self, offset: usize, code: &[u8]) {
        self.scsi.resize(self.scsi.len().max((offset + code.len()).next_multiple_of(2)), 0xFF);
        self.scsi[offset..][..code.len()].copy_from_slice(code);
    }

    pub(crate) fn install_ipl(&mut self, image: &[u8; IPL_BYTES]) {
        *self.ipl = Some(image[..].into());
    }

    pub(crate) fn has_ipl(&self) -> bool {
        self.ipl.is_some()
    }

    pub(crate) fn take_ipl_of(&mut self, other: &Self) {
        self.ipl.clone_from(&other.ipl);
    }

    /// The initial stack pointer and program counter.
    pub(crate) fn reset_vectors(&self) -> [u32; 2] {
        let word = |offset| u32::from(self.word(BASE_OFFSET + offset));
        [0, 4].map(|offset| word(offset) << 16 | word(offset + 2))
    }

    #[inline]
    fn word(&self, offset: usize) -> u16 {
        let (bytes, start) = match self.ipl.as_deref() {
            _ if offset < IPL_OFFSET => (&self.scsi[..], 0),
            Some(ipl) => (ipl, IPL_OFFSET),
            None => (&self.code[..], BASE_OFFSET),
        };
        let pair = bytes.as_chunks().0.get(offset.wrapping_sub(start) / 2);
        pair.map_or(FLOATING, |&pair| u16::from_be_bytes(pair))
    }
}

impl Device for Rom {
    type Output = ();

    fn new(_: Config) -> Self {
        Self::default()
    }

    #[inline]
    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(match request.region {
            Region::CharacterRom => word_at(x68kit_roms::CHARACTER_ROM, request.offset),
            _ => self.word(request.offset),
        })
    }
}

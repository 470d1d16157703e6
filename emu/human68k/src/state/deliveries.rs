//! What waits to be handed to resident drivers, and to hooks on the IOCS.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use x68kit_iocs::call::Stream;
use x68kit_m68k::Address;

use crate::drives::FileError;

const PIECE_SIZE: usize = 0x800;
const QUEUE_LIMIT: usize = 0x2000;

/// What drivers have yet to be given, each piece with the device's header.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Deliveries {
    pub pieces: VecDeque<(Address, Vec<u8>)>,
    /// The drivers are at work, and may make calls of their own.
    pub is_under_way: bool,
}

impl Deliveries {
    pub(crate) fn add(&mut self, header: Address, bytes: &[u8]) -> Result<(), FileError> {
        // Only a driver that never returns lets this much pile up.
        if self.pieces.len() > QUEUE_LIMIT {
            return Err(FileError::DiskFull);
        }
        self.pieces.extend(bytes.chunks(PIECE_SIZE).map(|piece| (header, piece.to_vec())));
        Ok(())
    }
}

/// The CON driver's traffic with an IOCS whose vectors are hooked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Con {
    /// The writes that `_B_PUTC` has not had whole.
    pub output: VecDeque<(Stream, Vec<u8>)>,
    /// How many bytes of the first it has had.
    pub sent: usize,
    /// The bytes for the serial port and the printer, each with the IOCS call that is to take it.
    pub port_output: VecDeque<(u8, u8)>,
    /// What an unfinished read has had from the serial port.
    pub port_input: Vec<u8>,
    pub poll: Poll,
    /// Present while the driver is at work.
    pub phase: Option<Phase>,
}

/// What the running DOS call knows of the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Poll {
    #[default]
    NotAsked,
    Wanted,
    /// There was no key, when so much had come from the host's stdin.
    Empty(u64),
}

/// What the driver's continuation comes back from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// `_B_PUTC`, or nothing yet.
    Printing,
    /// `_B_KEYSNS`.
    Sensing,
    /// `_B_KEYINP`.
    Taking,
}

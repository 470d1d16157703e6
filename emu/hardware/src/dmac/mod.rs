//! The HD63450 DMA controller: four channels that copy between any two places in the map.
//!
//! The CPU is not slowed by it. A transfer at the maximum rate, which on a real machine keeps the
//! CPU off the bus until it ends, is therefore over at once; one at a limited rate goes in bursts.

mod channel;
mod transfer;

use serde::{Deserialize, Serialize};

pub(crate) use self::channel::{Channel, Pace};
pub(crate) use self::transfer::DmaBus;

/// The channel whose request line the ADPCM chip drives.
pub(crate) const ADPCM_CHANNEL: usize = 3;

const CHANNEL_BYTES: usize = 0x40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dmac {
    pub(crate) channels: [Channel; 4],
}

impl Dmac {
    /// As the IPL leaves it, with vectors from $64 up.
    pub(crate) fn new() -> Self {
        Self { channels: [0x64, 0x66, 0x68, 0x6A].map(Channel::new) }
    }

    pub(crate) fn peek(&self, offset: usize) -> u8 {
        self.channels[offset / CHANNEL_BYTES].peek(offset % CHANNEL_BYTES)
    }

    /// Gives the channel's number if the write asks it to start.
    pub(crate) fn write(&mut self, offset: usize, value: u8) -> Option<usize> {
        let number = offset / CHANNEL_BYTES;
        self.channels[number].write(offset % CHANNEL_BYTES, value).then_some(number)
    }

    /// The vector of the interrupt that is asked for. It stands until the channel's status is cleared.
    pub(crate) fn request(&self) -> Option<u8> {
        self.channels.iter().find_map(Channel::request)
    }
}

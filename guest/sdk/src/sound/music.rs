//! Music and sound effects, as `x68kit-assets` compiles them.

use super::Rate;

/// The unit of time in a [`Sequence`] is one count of the FM chip's timer A: 16 µs.
#[doc(hidden)]
pub mod command {
    // A word of a sequence is a register and its value. These numbers are no register of the chip's.

    /// The next word is the time to the next command.
    pub const WAIT: u8 = 0x00;
    /// The next word is the time from one tick of the timer to the next, up to 1024.
    pub const TICK: u8 = 0x02;
    /// Starts the sample of this number.
    pub const SAMPLE: u8 = 0x03;
    /// All the registers of the channel of this number follow.
    pub const CHANNEL: u8 = 0x04;
}

/// Timed writes to the FM chip.
#[doc(hidden)]
#[derive(Debug)]
pub struct Sequence {
    pub words: &'static [u16],
    /// A bit for each FM channel that it plays.
    pub channels: u8,
}

/// A piece of music for a [`Player`](super::Player).
#[derive(Debug)]
pub struct Music {
    pub(super) sequence: Sequence,
    /// The word at which it goes on after the last.
    pub(super) loop_start: Option<usize>,
    pub(super) samples: &'static [&'static Sample],
}

impl Music {
    #[doc(hidden)]
    pub const fn new(
        sequence: Sequence,
        loop_start: Option<usize>,
        samples: &'static [&'static Sample],
    ) -> Self {
        Self { sequence, loop_start, samples }
    }
}

/// A sound on some of the FM channels, which the music does without meanwhile.
#[derive(Debug)]
pub struct Effect(#[doc(hidden)] pub Sequence);

/// A recorded sound.
#[derive(Debug)]
pub struct Sample {
    /// ADPCM, two samples to a byte. A [`Player`](super::Player) plays up to 65,280 bytes.
    pub data: &'static [u8],
    /// How fast it is played.
    pub rate: Rate,
}

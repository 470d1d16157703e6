//! The YM2151.

use super::opm::{self, CONNECTION, KEY_ON, RELEASE, STOP_TIMERS, TIMER_CONTROL};
use super::{Operator, Pan, Voice};
use crate::claim::{Claim, InUse};
use crate::process::ExitHook;
use crate::sys::supervisor;

const ALL_OPERATORS: u8 = 0x78;
const KEY_CODE: u8 = 0x28;
const KEY_FRACTION: u8 = 0x30;
const LFO_SENSITIVITY: u8 = 0x38;
/// Each of an operator's six registers comes this far after the one before.
const OPERATOR_REGISTERS: (u8, usize) = (0x40, 0x20);
/// Where the registers of operators 1 to 4 are, from the channel's first.
const OPERATOR_OFFSETS: [u8; 4] = [0, 16, 8, 24];

static CLAIM: Claim = Claim::new("FM sound chip");
static SILENCE: ExitHook = ExitHook::new(close);

/// One of the eight channels, each of which plays one note at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they differ only in number")]
pub enum Channel {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

impl Channel {
    /// All of them, in order.
    pub const ALL: [Self; 8] = {
        use Channel::{Eighth, Fifth, First, Fourth, Second, Seventh, Sixth, Third};
        [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth]
    };
}

/// A pitch by its MIDI number: 60 is middle C, and 69 the A of 440 Hz. The chip reaches from 15
/// to 110, and plays the nearest of those for any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note(pub u8);

impl Note {
    /// C4.
    pub const MIDDLE_C: Self = Self(60);

    /// The key code and key fraction. The X68000 runs the chip at 4 MHz and not 3.58, which makes
    /// it 5/64 of a semitone less than two semitones sharp.
    fn key(self) -> (u8, u8) {
        let semitones = self.0.clamp(15, 110) - 15;
        // Every fourth key code is unused.
        (semitones + semitones / 3, 5 << 2)
    }
}

/// The owner of the FM chip. A resident music driver must not be playing meanwhile.
#[derive(Debug)]
pub struct Fm {
    /// What each channel's connection register holds, since it cannot be read.
    connections: [u8; 8],
}

impl Fm {
    /// Takes the chip. Every channel is centred, and needs a voice before it is played.
    pub fn open() -> Result<Self, InUse> {
        CLAIM.take()?;
        SILENCE.register();
        Ok(Self { connections: [(Pan::Center as u8) << 6; 8] })
    }

    /// Changes what a channel sounds like, at once.
    pub fn set_voice(&mut self, channel: Channel, voice: &Voice) {
        self.connect(channel, 0x3F, (voice.feedback & 7) << 3 | voice.algorithm & 7);
        write(LFO_SENSITIVITY + channel as u8, 0);
        for (operator, offset) in voice.operators.into_iter().zip(OPERATOR_OFFSETS) {
            let (first, spacing) = OPERATOR_REGISTERS;
            let registers = (first + offset + channel as u8..=u8::MAX).step_by(spacing);
            registers.zip(settings(operator)).for_each(|(register, value)| write(register, value));
        }
    }

    /// Moves a channel between the speakers.
    pub fn set_pan(&mut self, channel: Channel, pan: Pan) {
        self.connect(channel, 0xC0, (pan as u8) << 6);
    }

    /// Starts a note, in place of the one that the channel is playing.
    pub fn key_on(&mut self, channel: Channel, note: Note) {
        let (code, fraction) = note.key();
        self.key_off(channel);
        write(KEY_CODE + channel as u8, code);
        write(KEY_FRACTION + channel as u8, fraction);
        write(KEY_ON, ALL_OPERATORS | channel as u8);
    }

    /// Lets the channel's note go, to die away at its release rate.
    pub fn key_off(&mut self, channel: Channel) {
        write(KEY_ON, channel as u8);
    }

    /// Writes any of the chip's registers, as Yamaha's manual for the YM2151 has them. The two output
    /// pins in register `0x1B` belong to the system, and stay as they are.
    pub fn write(&mut self, register: u8, value: u8) {
        if let Some(connection) = self.connections.get_mut(usize::from(register ^ CONNECTION)) {
            *connection = value;
        }
        write(register, value);
    }

    /// The chip's status: bit 0 is timer A's flag, bit 1 timer B's, and bit 7 is set while it is busy.
    pub fn status(&self) -> u8 {
        supervisor(opm::status)
    }

    fn connect(&mut self, channel: Channel, mask: u8, bits: u8) {
        let connection = &mut self.connections[channel as usize];
        *connection = *connection & !mask | bits;
        write(CONNECTION + channel as u8, *connection);
    }
}

impl Drop for Fm {
    fn drop(&mut self) {
        close();
    }
}

/// An operator's six registers, in order.
fn settings(Operator { multiple, detune, attenuation, envelope }: Operator) -> [u8; 6] {
    let detune = u8::from(detune < 0) << 2 | detune.unsigned_abs() & 3;
    [
        detune << 4 | multiple & 0x0F,
        attenuation & 0x7F,
        envelope.attack & 0x1F,
        envelope.decay & 0x1F,
        envelope.fade & 0x1F,
        // The chip has only the odd release rates.
        envelope.decay_depth << 4 | envelope.release >> 1 & 0x0F,
    ]
}

/// Stops the timers, and releases every note at the fastest rate.
fn close() {
    if CLAIM.release() {
        write(TIMER_CONTROL, STOP_TIMERS);
        (RELEASE..=u8::MAX).for_each(|register| write(register, 0xFF));
        for channel in Channel::ALL {
            write(KEY_ON, channel as u8);
        }
    }
}

#[expect(unsafe_code)]
pub(super) fn write(register: u8, value: u8) {
    crate::iocs_calls! { fn opmset(d1: u8, d2: u8) = 0x68; }
    // SAFETY: the call touches only the sound chip.
    unsafe { opmset(register, value) }
}

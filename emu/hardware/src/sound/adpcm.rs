//! The MSM6258: a decoder of 4-bit ADPCM that asks for a byte, two samples, at a time.
//!
//! Reference: XEiJ's `ADPCM.java`.

use serde::{Deserialize, Serialize};

use super::Sample;

/// What recording gives, since nothing is plugged in: the smallest step up, then down again.
pub(super) const RECORDED_SILENCE: u8 = 0x80;

pub(super) const STOP: u8 = 0x01;
const PLAY: u8 = 0x02;
const RECORD: u8 = 0x04;

/// The bits of port C that silence the left and the right output.
const MUTE: [u8; 2] = [0x02, 0x01];
/// How many of the machine's samples one of the chip's lasts at 8 MHz, by port C's divider bits.
const PERIODS: [u8; 4] = [8, 6, 4, 6];

/// `16 * 1.1^n`, rounded down.
const STEPS: [i16; 49] = [
    16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118, 130,
    143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796,
    876, 963, 1060, 1166, 1282, 1411, 1552,
];
/// How the index into [`STEPS`] moves, by a code's magnitude.
const ADAPTATION: [isize; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];

/// The coupling capacitor charges with a time constant of two to this many samples (2.4 Hz).
const COUPLING_SHIFT: u32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Decoder {
    /// 12 bits, signed.
    level: i16,
    step: usize,
}

impl Decoder {
    fn decode(&mut self, code: u8) -> i16 {
        let step = STEPS[self.step % STEPS.len()];
        let part = |bit: u8, shift: u8| if code & bit == 0 { 0 } else { step >> shift };
        let change = part(4, 0) + part(2, 1) + part(1, 2) + (step >> 3);
        self.level = (self.level + if code & 8 == 0 { change } else { -change }).clamp(-2048, 2047);
        let adaptation = ADAPTATION[usize::from(code & 7)];
        self.step = self.step.saturating_add_signed(adaptation).min(STEPS.len() - 1);
        self.level
    }
}

/// The filters between the chip and the sockets. Straight lines from level to level stand in for
/// the low-pass, and a capacitor takes off the offset that ADPCM data tends to drift to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct OutputFilter {
    /// The level before the present byte, and the two levels of that byte.
    levels: [i16; 3],
    /// Samples made since that byte.
    age: u8,
    /// The charge of each side's capacitor, scaled by [`COUPLING_SHIFT`].
    offsets: [i32; 2],
}

impl OutputFilter {
    fn head_for(&mut self, first: i16, second: i16) {
        (self.levels, self.age) = ([self.levels[2], first, second], 0);
    }

    /// The next level, in 16 bits.
    fn advance(&mut self, period: u8) -> i32 {
        self.age = self.age.saturating_add(1);
        let [before, first, second] = self.levels.map(|level| i32::from(level) << 4);
        let (age, period) = (i32::from(self.age), i32::from(period));
        let (from, to, passed) =
            if age <= period { (before, first, age) } else { (first, second, age - period) };
        if passed >= period { to } else { from + (to - from) * passed / period }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Adpcm {
    is_playing: bool,
    /// The sample at which the next byte is played or recorded, unless the chip is stopped.
    next_byte: Option<u64>,
    /// The byte that has been written and not yet played.
    latch: Option<u8>,
    port_c: u8,
    slow_clock: bool,
    decoder: Decoder,
    output: OutputFilter,
}

impl Default for Adpcm {
    /// Stopped and muted, at the highest rate.
    fn default() -> Self {
        Self {
            is_playing: false,
            next_byte: None,
            latch: None,
            port_c: crate::chips::ppi::INITIAL_PORT_C,
            slow_clock: false,
            decoder: Decoder::default(),
            output: OutputFilter::default(),
        }
    }
}

impl Adpcm {
    pub(super) fn status(&self) -> u8 {
        if self.is_playing { 0x40 } else { 0xC0 }
    }

    pub(super) fn command(&mut self, command: u8, now: u64) {
        if command & STOP != 0 {
            (self.is_playing, self.next_byte, self.latch) = (false, None, None);
            self.decoder = Decoder::default();
            self.output.head_for(0, 0);
        } else if command & (PLAY | RECORD) != 0 {
            self.is_playing = command & PLAY != 0;
            self.next_byte.get_or_insert(now + 1);
        }
    }

    pub(super) fn feed(&mut self, byte: u8) {
        self.latch = Some(byte);
    }

    pub(super) fn set_port_c(&mut self, value: u8) {
        self.port_c = value;
    }

    /// Chooses 4 MHz instead of 8.
    pub(super) fn set_slow_clock(&mut self, slow: bool) {
        self.slow_clock = slow;
    }

    pub(super) fn next_byte(&self) -> Option<u64> {
        self.next_byte
    }

    /// Plays the latched byte if that is due, and says whether another is wanted. With none, the
    /// level holds; the real chip buzzes on the last byte, which no program wants.
    pub(super) fn run(&mut self, now: u64) -> bool {
        let Some(due) = self.next_byte.filter(|&due| due <= now) else { return false };
        self.next_byte = Some(due + 2 * u64::from(self.period()));
        if let Some(byte) = self.latch.take().filter(|_| self.is_playing) {
            let [first, second] = [byte & 0x0F, byte >> 4].map(|code| self.decoder.decode(code));
            self.output.head_for(first, second);
        }
        true
    }

    /// Appends the next `count` samples.
    pub(super) fn play(&mut self, count: usize, samples: &mut Vec<Sample>) {
        let end = samples.len() + count;
        while samples.len() < end {
            let sample = self.sample();
            samples.push(sample);
            // The level holds, and the capacitors have charged to it.
            if sample == [0; 2] && self.output.age >= 2 * self.period() {
                let rest = u8::try_from(end - samples.len()).unwrap_or(u8::MAX);
                self.output.age = self.output.age.saturating_add(rest);
                samples.resize(end, sample);
            }
        }
    }

    fn sample(&mut self) -> Sample {
        let level = self.output.advance(self.period());
        [0, 1].map(|side| {
            let level = if self.port_c & MUTE[side] == 0 { level } else { 0 };
            let offset = &mut self.output.offsets[side];
            let coupled = level - (*offset >> COUPLING_SHIFT);
            *offset += coupled;
            coupled.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        })
    }

    fn period(&self) -> u8 {
        PERIODS[usize::from(self.port_c >> 2 & 3)] << u8::from(self.slow_clock)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_step_grows_with_large_codes_and_shrinks_with_small_ones() {
        let mut decoder = Decoder::default();
        let levels = [0x7, 0x7, 0x0, 0xF, 0x9].map(|code| decoder.decode(code));
        assert_eq!(levels, [30, 93, 102, -21, -73]);
    }

    #[test]
    fn the_level_stops_at_twelve_bits() {
        let mut decoder = Decoder::default();
        assert_eq!((0..20).map(|_| decoder.decode(0x7)).last(), Some(2047));
        assert_eq!(decoder.decode(0xF), 2047 - 2910);
        assert_eq!(decoder.decode(0xF), -2048);
    }
}

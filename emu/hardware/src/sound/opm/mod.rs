//! The YM2151 ("OPM"): eight channels of four FM operators, an LFO, noise and two timers.
//!
//! The arithmetic is the chip's own: integer phases, and levels as logarithms.
//!
//! References: XEiJ's `YM2151.java`, and Nuked-OPM, which is derived from the chip's die. Registers
//! have the names of Yamaha's manual.

mod channel;
mod envelope;
mod lfo;
mod noise;
mod operator;
mod pitch;
mod timers;
mod wave;

use serde::{Deserialize, Serialize};

use self::channel::FmChannel;
use self::lfo::Lfo;
use self::noise::Noise;
use self::timers::Timers;
use super::Sample;

const TEST: u8 = 0x01;
/// Key on.
const KON: u8 = 0x08;
/// Noise enable and frequency.
const NE_NFRQ: u8 = 0x0F;
/// The LFO's frequency, and its two depths.
const LFRQ: u8 = 0x18;
const PMD_AMD: u8 = 0x19;
/// The two output pins, and the LFO's waveform.
const CT_W: u8 = 0x1B;
const FIRST_CHANNEL_REGISTER: u8 = 0x20;

/// The only channel whose last operator can be replaced by noise.
const NOISE_CHANNEL: usize = 7;
/// Envelopes move once in this many samples.
const ENVELOPE_PERIOD: u64 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Opm {
    pub timers: Timers,
    channels: [FmChannel; 8],
    lfo: Lfo,
    noise: Noise,
    ct1: bool,
    /// The output pin that forces the floppy drives' ready line.
    pub(super) ct2: bool,
    /// How many samples have been made.
    samples: u64,
}

impl Opm {
    pub(super) fn write(&mut self, register: u8, value: u8, now: u64) {
        match register {
            TEST => self.lfo.hold(value & 0x02 != 0),
            KON => self.channels[usize::from(value & 7)].set_keys(value >> 3),
            NE_NFRQ => self.noise.write(value),
            timers::FIRST_REGISTER..=timers::CONTROL => self.timers.write(register, value, now),
            LFRQ => self.lfo.set_rate(value),
            PMD_AMD => self.lfo.set_depth(value),
            CT_W => {
                (self.ct1, self.ct2) = (value & 0x80 != 0, value & 0x40 != 0);
                self.lfo.set_wave(value & 3);
            }
            FIRST_CHANNEL_REGISTER.. => {
                self.channels[usize::from(register & 7)].write(register & !7, value);
            }
            _ => log::debug!("the YM2151 has no register ${register:02X}"),
        }
    }

    /// For after a write while audio is disabled. Envelopes stand still meanwhile, so a note that it
    /// has let go would otherwise ring out when audio is enabled.
    pub(super) fn skip_releases(&mut self, register: u8, value: u8) {
        if register == KON {
            self.channels[usize::from(value & 7)].skip_releases();
        }
    }

    /// The output pin that the X68000 uses to halve the ADPCM chip's clock.
    pub(super) fn ct1(&self) -> bool {
        self.ct1
    }

    pub(super) fn run_timers(&mut self, now: u64) {
        if self.timers.run(now) {
            self.channels.iter_mut().for_each(FmChannel::pulse_keys);
        }
    }

    pub(super) fn sample(&mut self) -> Sample {
        self.samples += 1;
        let envelope_tick = self.samples.is_multiple_of(ENVELOPE_PERIOD);
        let envelope_tick = envelope_tick.then_some((self.samples / ENVELOPE_PERIOD) as u32);
        let noise = self.noise.advance();
        let modulation = self.lfo.advance(self.noise.byte());

        let mut sum = [0; 2];
        for (number, channel) in self.channels.iter_mut().enumerate() {
            if !channel.is_silent() {
                let noise = noise.filter(|_| number == NOISE_CHANNEL);
                let [left, right] = channel.sample(modulation, envelope_tick, noise);
                sum = [sum[0] + left, sum[1] + right];
            }
        }
        sum.map(convert)
    }
}

/// The YM3012 converter takes floating point, so only a level's ten leading bits reach it.
fn convert(level: i32) -> i16 {
    let level = level.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    let sign_bits = if level < 0 { level.leading_ones() } else { level.leading_zeros() };
    let lost = 7_u32.saturating_sub(sign_bits);
    level >> lost << lost
}

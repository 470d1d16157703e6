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
/// The most samples that a channel makes before the next has its turn.
const BLOCK: usize = 256;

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

    /// Whether running the timers may change the sound.
    pub(super) fn is_keyed_by_timer(&self) -> bool {
        self.timers.is_composite()
    }

    pub(super) fn run_timers(&mut self, now: u64) {
        if self.timers.run(now) {
            self.channels.iter_mut().for_each(FmChannel::pulse_keys);
        }
    }

    /// Makes the next samples, and puts each together with the one in `output`.
    pub(super) fn mix_into(&mut self, output: &mut [Sample], mix: impl Fn(i16, i16) -> i16) {
        for output in output.chunks_mut(BLOCK) {
            let sums = &mut [[0; 2]; BLOCK][..output.len()];
            let is_silent = self.channels.iter().all(FmChannel::is_silent);
            self.add_channels(sums);
            let levels = output.as_flattened_mut().iter_mut();
            if is_silent {
                levels.for_each(|level| *level = mix(0, *level));
            } else {
                levels.zip(sums.as_flattened()).for_each(|(level, &sum)| {
                    *level = mix(convert(sum), *level);
                });
            }
        }
    }

    /// Works through `sums` in runs for which the LFO stands still.
    fn add_channels(&mut self, mut sums: &mut [[i32; 2]]) {
        while !sums.is_empty() {
            let count = self.lfo.advance(sums.len(), || {
                let mut next = self.noise.clone();
                next.advance(1);
                next.byte()
            });
            let (run, rest) = sums.split_at_mut(count);
            let modulation = self.lfo.modulation();
            for (number, channel) in self.channels.iter_mut().enumerate() {
                let is_noisy = number == NOISE_CHANNEL && self.noise.is_enabled();
                if !channel.is_silent() {
                    let noise = is_noisy.then(|| self.noise.clone());
                    channel.add_to(run, self.samples, modulation, noise);
                }
            }
            self.noise.advance(count);
            (self.samples, sums) = (self.samples + count as u64, rest);
        }
    }
}

/// The YM3012 converter takes floating point, so only a level's ten leading bits reach it.
fn convert(level: i32) -> i16 {
    let level = level.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    let magnitude = level ^ (level >> 15);
    // Every bit up to the magnitude's highest, of which all but nine are lost.
    let smeared = [1, 2, 4].into_iter().fold(magnitude >> 9, |bits, shift| bits | bits >> shift);
    level & !smeared
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_converter_keeps_ten_leading_bits() {
        for level in i16::MIN..=i16::MAX {
            let sign_bits = if level < 0 { level.leading_ones() } else { level.leading_zeros() };
            let lost = 7_u32.saturating_sub(sign_bits);
            assert_eq!(convert(level.into()), level >> lost << lost);
        }
    }

    #[test]
    fn the_sound_is_the_same_in_runs_as_sample_by_sample() {
        let mut random = fastrand::Rng::with_seed(2151);
        let (mut whole, mut stepped) = (Opm::default(), Opm::default());
        let mut sounding = 0;
        for _ in 0..1500 {
            for _ in 0..4 {
                let register = if random.u8(..6) == 0 { KON } else { random.u8(..) };
                let value = random.u8(..) >> if register & 0xE0 == 0x60 { 3 } else { 0 };
                for opm in [&mut whole, &mut stepped] {
                    opm.write(register, value, 0);
                }
            }
            if random.u8(..50) == 0 {
                whole
                    .channels
                    .iter_mut()
                    .chain(&mut stepped.channels)
                    .for_each(FmChannel::pulse_keys);
            }
            let mut run = vec![[0; 2]; random.usize(..400)];
            whole.mix_into(&mut run, |fm, _| fm);
            for &sample in &run {
                let mut single = [[0; 2]];
                stepped.mix_into(&mut single, |fm, _| fm);
                assert_eq!(single, [sample]);
                sounding += usize::from(sample != [0; 2]);
            }
            assert_eq!(whole, stepped);
        }
        assert!(sounding > 200_000);
    }
}

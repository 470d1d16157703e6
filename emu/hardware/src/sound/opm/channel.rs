//! A channel: four operators, connected by one of eight algorithms.

use serde::{Deserialize, Serialize};

use super::envelope::TICK_PERIOD;
use super::lfo::Modulation;
use super::noise::Noise;
use super::operator::Operator;
use super::pitch;
use super::wave::WAVE;

const CONNECTION: u8 = 0x20;
const KEY_CODE: u8 = 0x28;
const KEY_FRACTION: u8 = 0x30;
const SENSITIVITY: u8 = 0x38;

/// The bit of each operator in the key-on register. Operators are kept in the order of their
/// other registers, which is also the order that the chip computes them in: M1, M2, C1, C2.
const KEY_BITS: [u8; 4] = [1, 4, 2, 8];
const ALL_KEYS: u8 = 0x0F;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FmChannel {
    operators: [Operator; 4],
    algorithm: u8,
    feedback: u8,
    /// Whether it sounds on the left and on the right.
    outputs: [bool; 2],
    key_code: u8,
    key_fraction: u8,
    vibrato_sensitivity: u8,
    tremolo_sensitivity: u8,
    keys: u8,
    /// Whether composite sine mode holds the keys down for this one sample.
    is_pulsed: bool,
    /// The pitch that the operators are tuned to, unless a register has changed since.
    tuned: Option<i32>,
    /// M1's last level, and the one before.
    m1: [i32; 2],
    /// C1's last level.
    c1: i32,
}

impl FmChannel {
    /// `register` is without the channel's number.
    pub(super) fn write(&mut self, register: u8, value: u8) {
        match register {
            CONNECTION => {
                self.outputs = [value & 0x40 != 0, value & 0x80 != 0];
                (self.feedback, self.algorithm) = (value >> 3 & 7, value & 7);
            }
            KEY_CODE => self.key_code = value & 0x7F,
            KEY_FRACTION => self.key_fraction = value >> 2,
            SENSITIVITY => {
                (self.vibrato_sensitivity, self.tremolo_sensitivity) = (value >> 4 & 7, value & 3);
            }
            _ => self.operators[usize::from(register >> 3 & 3)].write(register & 0xE0, value),
        }
        self.tuned = None;
    }

    pub(super) fn set_keys(&mut self, keys: u8) {
        self.keys = keys;
        self.press(keys);
    }

    pub(super) fn pulse_keys(&mut self) {
        self.is_pulsed = true;
        self.press(ALL_KEYS);
    }

    fn tune(&mut self, vibrato: i32) {
        let pitch = pitch::of_key(self.key_code, self.key_fraction) + vibrato;
        if self.tuned.replace(pitch) != Some(pitch) {
            self.operators.iter_mut().for_each(|operator| operator.tune(pitch));
        }
    }

    fn press(&mut self, keys: u8) {
        // Whether an attack is instant depends on the pitch.
        self.tune(0);
        for (operator, bit) in self.operators.iter_mut().zip(KEY_BITS) {
            operator.set_key(keys & bit != 0);
        }
    }

    pub(super) fn skip_releases(&mut self) {
        self.operators.iter_mut().for_each(|operator| operator.envelope.skip_release());
    }

    pub(super) fn is_silent(&self) -> bool {
        self.operators.iter().all(|operator| operator.envelope.has_ended())
    }

    /// Adds its next levels on the left and on the right to `sums`, which come after `made` samples.
    /// `noise`, if given, takes the place of C2.
    pub(super) fn add_to(
        &mut self,
        mut sums: &mut [[i32; 2]],
        mut made: u64,
        lfo: Modulation,
        mut noise: Option<Noise>,
    ) {
        let vibrato = pitch::vibrato(lfo.pitch, self.vibrato_sensitivity);
        let tremolo = match self.tremolo_sensitivity {
            0 => 0,
            sensitivity => lfo.attenuation << (sensitivity - 1),
        };
        let connect = [
            Self::connect::<0>,
            Self::connect::<1>,
            Self::connect::<2>,
            Self::connect::<3>,
            Self::connect::<4>,
            Self::connect::<5>,
            Self::connect::<6>,
            Self::connect::<7>,
        ][usize::from(self.algorithm & 7)];
        self.tune(vibrato);
        let mut resting = self.operators.each_ref().map(|it| it.envelope.resting_ticks());
        // Each run ends with the first tick that can move an envelope.
        while !sums.is_empty() && !self.is_silent() {
            let all_resting = resting.iter().fold(u32::MAX, |all, &ticks| all & ticks);
            let tick = ((made / TICK_PERIOD) | u64::from(all_resting)) + 1;
            let limit = if self.is_pulsed { 1 } else { sums.len() as u64 };
            let (run, rest) = sums.split_at_mut((tick * TICK_PERIOD - made).min(limit) as usize);
            connect(self, run, tremolo, noise.as_mut());
            (made, sums) = (made + run.len() as u64, rest);

            if made == tick * TICK_PERIOD {
                for (operator, resting) in self.operators.iter_mut().zip(&mut resting) {
                    if tick as u32 & *resting == 0 {
                        operator.envelope.advance(tick as u32);
                        *resting = operator.envelope.resting_ticks();
                    }
                }
            }
            if std::mem::take(&mut self.is_pulsed) {
                self.press(self.keys);
                if !sums.is_empty() && !self.is_silent() {
                    self.add_to(sums, made, lfo, noise);
                }
                return;
            }
        }
    }

    /// The chip's pipeline has not finished an operator when it starts the next. So M2 hears M1,
    /// and C2 hears C1, a sample late; and so does M2 hear C1, which comes after it.
    #[expect(clippy::similar_names, reason = "the data sheet names the operators")]
    fn connect<const ALGORITHM: u8>(
        &mut self,
        sums: &mut [[i32; 2]],
        tremolo: u32,
        mut noise: Option<&mut Noise>,
    ) {
        let wave = &*WAVE;
        let ([mut late_m1, mut earlier_m1], mut late_c1) = (self.m1, self.c1);
        let oscillator = |number: usize| self.operators[number].oscillator(tremolo);
        let (mut op_m1, mut op_m2) = (oscillator(0), oscillator(1));
        let (mut op_c1, mut op_c2) = (oscillator(2), oscillator(3));
        // A feedback of 1 divides by 512, and each step doubles it.
        let feedback = (1 << (self.feedback & 7)) & !1;
        let [left, right] = self.outputs.map(|is_on| -i32::from(is_on));
        for sum in &mut *sums {
            let m1 = op_m1.sample(wave, ((late_m1 + earlier_m1) * feedback) >> 10);
            let (into_c1, into_m2) = match ALGORITHM {
                0 => (m1, late_c1),
                1 => (0, late_m1 + late_c1),
                2 => (0, late_c1),
                3 | 4 | 6 => (m1, 0),
                5 => (m1, late_m1),
                _ => (0, 0),
            };
            let (c1, m2) = (op_c1.sample(wave, into_c1 >> 1), op_m2.sample(wave, into_m2 >> 1));
            let (into_c2, other_carriers) = match ALGORITHM {
                0 | 1 => (m2, 0),
                2 => (m1 + m2, 0),
                3 => (late_c1 + m2, 0),
                4 => (m2, c1),
                5 => (m1, c1 + m2),
                6 => (0, c1 + m2),
                _ => (0, m1 + c1 + m2),
            };
            let c2 = match &mut noise {
                Some(noise) => op_c2.noise(noise.advance(1)),
                None => op_c2.sample(wave, into_c2 >> 1),
            };
            (late_m1, earlier_m1, late_c1) = (m1, late_m1, c1);
            let level = other_carriers + c2;
            *sum = [sum[0] + (level & left), sum[1] + (level & right)];
        }
        (self.m1, self.c1) = ([late_m1, earlier_m1], late_c1);
        self.operators.iter_mut().for_each(|operator| operator.advance(sums.len() as u32));
    }
}

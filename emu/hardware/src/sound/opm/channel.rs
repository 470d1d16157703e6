//! A channel: four operators, connected by one of eight algorithms.

use serde::{Deserialize, Serialize};

use super::lfo::Modulation;
use super::operator::Operator;
use super::pitch;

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

    /// The next level on the left and on the right. `noise`, if given, takes the place of C2.
    pub(super) fn sample(
        &mut self,
        lfo: Modulation,
        envelope_tick: Option<u32>,
        noise: Option<bool>,
    ) -> [i32; 2] {
        self.tune(pitch::vibrato(lfo.pitch, self.vibrato_sensitivity));
        let tremolo = match self.tremolo_sensitivity {
            0 => 0,
            sensitivity => lfo.attenuation << (sensitivity - 1),
        };
        let level = self.connect(tremolo, noise);

        if let Some(tick) = envelope_tick {
            for operator in &mut self.operators {
                operator.envelope.advance(tick);
            }
        }
        if std::mem::take(&mut self.is_pulsed) {
            self.press(self.keys);
        }
        self.outputs.map(|is_on| if is_on { level } else { 0 })
    }

    /// The chip's pipeline has not finished an operator when it starts the next. So M2 hears M1,
    /// and C2 hears C1, a sample late; and so does M2 hear C1, which comes after it.
    #[expect(clippy::similar_names, reason = "the data sheet names the operators")]
    fn connect(&mut self, tremolo: u32, noise: Option<bool>) -> i32 {
        let ([late_m1, earlier_m1], late_c1) = (self.m1, self.c1);
        let [op_m1, op_m2, op_c1, op_c2] = &mut self.operators;
        let modulated = |operator: &mut Operator, input: i32| operator.sample(input >> 1, tremolo);

        let feedback = match self.feedback {
            0 => 0,
            strength => (late_m1 + earlier_m1) >> (10 - strength),
        };
        let m1 = op_m1.sample(feedback, tremolo);
        let (into_c1, into_m2) = match self.algorithm {
            0 => (m1, late_c1),
            1 => (0, late_m1 + late_c1),
            2 => (0, late_c1),
            3 | 4 | 6 => (m1, 0),
            5 => (m1, late_m1),
            _ => (0, 0),
        };
        let (c1, m2) = (modulated(op_c1, into_c1), modulated(op_m2, into_m2));
        let (into_c2, other_carriers) = match self.algorithm {
            0 | 1 => (m2, 0),
            2 => (m1 + m2, 0),
            3 => (late_c1 + m2, 0),
            4 => (m2, c1),
            5 => (m1, c1 + m2),
            6 => (0, c1 + m2),
            _ => (0, m1 + c1 + m2),
        };
        let c2 = modulated(op_c2, into_c2);
        (self.m1, self.c1) = ([m1, late_m1], c1);
        other_carriers + noise.map_or(c2, |is_high| op_c2.noise(is_high, tremolo))
    }
}

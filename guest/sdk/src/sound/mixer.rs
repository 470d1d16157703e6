//! Shares the FM chip's channels between the music and the effects.

use super::opm::{self, CONNECTION, KEY_ON, LFO_WAVEFORM, NOISE, RELEASE, TOTAL_LEVEL};

/// For each algorithm, a bit for each operator that is heard, in the order of their registers.
const CARRIERS: [u8; 8] = [0x8, 0x8, 0x8, 0x8, 0xC, 0xE, 0xE, 0xF];
const OPERATORS: [u8; 4] = [0, 8, 16, 24];
const KEY_BITS: u8 = 0x78;
const SILENT: u8 = 0x7F;
const FASTEST_RELEASE: u8 = 0xFF;
const NOISE_CHANNEL: u8 = 7;

/// A channel's bit in a set of them.
#[inline]
fn bit(channel: u8) -> u8 {
    1 << (channel & 7)
}

/// The channels in a set.
fn each(channels: u8) -> impl Iterator<Item = u8> {
    (0..8).filter(move |&channel| channels & bit(channel) != 0)
}

pub(super) struct Mixer {
    /// What the chip holds, as it cannot be read. A write takes 17 µs, so none is repeated.
    chip: [u8; 256],
    /// What the music has asked for.
    music: [u8; 256],
    /// The channels that effects are playing.
    pub(super) taken: u8,
    /// Those that do not hold the music's settings. Each gets them back for its next note, so an
    /// effect can die away first.
    stale: u8,
    attenuation: u8,
}

impl Mixer {
    pub(super) const fn new() -> Self {
        Self { chip: [0; 256], music: [0; 256], taken: 0, stale: 0, attenuation: 0 }
    }

    /// Brings the chip to a known and silent state.
    pub(super) fn reset(&mut self) {
        *self = Self { stale: 0xFF, ..Self::new() };
        self.chip[RELEASE.into()..].fill(FASTEST_RELEASE);
        self.chip[TOTAL_LEVEL.into()..][..32].fill(SILENT);
        for register in [NOISE].into_iter().chain(CONNECTION..=u8::MAX) {
            opm::write(register, self.chip[usize::from(register)]);
        }
        (0..8).for_each(|channel| opm::write(KEY_ON, channel));
    }

    #[inline]
    pub(super) fn write_music(&mut self, register: u8, value: u8) {
        self.music[usize::from(register)] = value;
        let channel = match register {
            CONNECTION.. => register,
            KEY_ON => return self.key_music(value),
            NOISE => NOISE_CHANNEL,
            LFO_WAVEFORM => return super::fm::write(register, value),
            _ => return opm::write(register, value),
        };
        if self.stale & bit(channel) != 0 {
            return;
        }
        if self.attenuation == 0 {
            self.send(register, value);
        } else {
            self.send_attenuated(register);
        }
    }

    #[inline]
    pub(super) fn write_effect(&mut self, register: u8, value: u8) {
        if register == KEY_ON { opm::write(register, value) } else { self.send(register, value) }
    }

    /// Lets the music's writes through to a channel that it is about to set afresh.
    #[inline(never)]
    pub(super) fn give_to_music(&mut self, channel: u8) {
        self.stale &= !bit(channel) | self.taken;
    }

    /// Gives channels to an effect.
    pub(super) fn take(&mut self, channels: u8) {
        self.taken |= channels;
        self.stale |= channels;
        each(channels).for_each(|channel| opm::write(KEY_ON, channel));
    }

    /// Ends the notes of these channels quickly.
    #[inline(never)]
    pub(super) fn silence(&mut self, channels: u8) {
        self.stale |= channels;
        for channel in each(channels) {
            for operator in OPERATORS {
                self.send(RELEASE + operator + channel, FASTEST_RELEASE);
            }
            opm::write(KEY_ON, channel);
        }
    }

    #[inline]
    pub(super) fn set_attenuation(&mut self, attenuation: u8) {
        if self.attenuation != attenuation {
            self.attenuation = attenuation;
            each(!self.stale).for_each(|channel| self.send_attenuated(CONNECTION + channel));
        }
    }

    fn key_music(&mut self, keys: u8) {
        if self.stale & bit(keys) != 0 {
            if self.taken & bit(keys) != 0 || keys & KEY_BITS == 0 {
                return;
            }
            self.restore(keys & 7);
        }
        opm::write(KEY_ON, keys);
    }

    #[inline(never)]
    fn restore(&mut self, channel: u8) {
        self.stale &= !bit(channel);
        opm::write(KEY_ON, channel);
        if channel == NOISE_CHANNEL {
            self.send(NOISE, self.music[usize::from(NOISE)]);
        }
        for row in CONNECTION / 8..32 {
            self.send(8 * row + channel, self.attenuated(8 * row + channel));
        }
    }

    /// A new algorithm has other carriers, so it brings the levels with it.
    #[inline(never)]
    fn send_attenuated(&mut self, register: u8) {
        self.send(register, self.attenuated(register));
        if register & !7 == CONNECTION {
            for level in OPERATORS.map(|operator| TOTAL_LEVEL + operator + (register & 7)) {
                self.send(level, self.attenuated(level));
            }
        }
    }

    /// The music's value for a register, made quieter if it is a carrier's level.
    #[inline]
    fn attenuated(&self, register: u8) -> u8 {
        let value = self.music[usize::from(register)];
        if register & 0xE0 != TOTAL_LEVEL {
            return value;
        }
        let algorithm = self.music[usize::from(CONNECTION + (register & 7))] & 7;
        let is_carrier = CARRIERS[usize::from(algorithm)] & 1 << (register / 8 % 4) != 0;
        if is_carrier {
            (value & SILENT).saturating_add(self.attenuation).min(SILENT)
        } else {
            value
        }
    }

    #[inline]
    fn send(&mut self, register: u8, value: u8) {
        if self.chip[usize::from(register)] != value {
            self.chip[usize::from(register)] = value;
            opm::write(register, value);
        }
    }
}

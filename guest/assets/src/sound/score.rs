//! Timed writes to the FM chip, and their encoding for the SDK's player.
//!
//! Reference: Yamaha's YM2151 application manual.

use x68kit_sdk::sound::command::{CHANNEL, SAMPLE, TICK, WAIT};

use super::{SAMPLE_TYPE, Sample};
use crate::Asset;
use crate::error::{Result, bail};
use crate::output::{Output, array};

pub(super) const TEST: u8 = 0x01;
pub(super) const LFO_RESET: u8 = 0x02;
pub(super) const KEY_ON: u8 = 0x08;
pub(super) const NOISE: u8 = 0x0F;
pub(super) const LFO_FREQUENCY: u8 = 0x18;
/// Its top bit chooses between two registers.
pub(super) const LFO_DEPTH: u8 = 0x19;
pub(super) const LFO_WAVEFORM: u8 = 0x1B;
/// From here up, a register's low three bits are its channel.
pub(super) const CONNECTION: u8 = 0x20;
pub(super) const KEY_CODE: u8 = 0x28;
pub(super) const KEY_FRACTION: u8 = 0x30;
pub(super) const LFO_SENSITIVITY: u8 = 0x38;
const KEY_BITS: u8 = 0x78;
const NOISE_CHANNEL: u8 = 7;
/// The time that the music gives to setting each channel up: about one tick.
const SETUP_TIME: u64 = 521;

/// Times are counts of the chip's timer A.
pub(super) const COUNTS_PER_SECOND: u32 = 62_500;
/// The chip has 96 notes, each of 64 steps.
pub(super) const MAX_PITCH: i32 = 96 * 64 - 1;

/// The key code and key fraction for a pitch. Every fourth code is unused.
pub(super) fn key(pitch: i32) -> [u8; 2] {
    let pitch = pitch.clamp(0, MAX_PITCH);
    let note = (pitch / 64) as u8;
    [note + note / 3, ((pitch % 64) as u8) << 2]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Write(u8, u8),
    Wait(u32),
    /// The time between the moments at which the music has something to do.
    Step(u32),
    Sample(u8),
    LoopStart,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub(super) events: Vec<Event>,
    pub(super) samples: Vec<Sample>,
}

impl Score {
    pub(super) fn play_sample(&mut self, sample: Sample) -> Result<Event> {
        let number = self.samples.iter().position(|it| *it == sample).unwrap_or(self.samples.len());
        let Ok(event) = number.try_into().map(Event::Sample) else {
            bail!("it has more than the limit of 256 samples");
        };
        self.samples.extend((number == self.samples.len()).then_some(sample));
        Ok(event)
    }

    pub(crate) fn write_music(&self, asset: &Asset, output: &mut Output) -> Result<()> {
        if self.channels() == 0 && self.samples.is_empty() {
            bail!("it has no notes");
        }
        let Encoder { words, loop_start, .. } = self.encode(true);
        let samples = array(
            self.samples.iter().map(|it| format!("&{}", output.private(SAMPLE_TYPE, &it.source()))),
        );
        let kind = "x68kit_sdk::sound::Music";
        output.public(
            asset,
            kind,
            &format!("{kind}::new({}, {loop_start:?}, &{samples})", self.sequence(&words)),
        )
    }

    pub(crate) fn write_effect(&self, asset: &Asset, output: &mut Output) -> Result<()> {
        let uses_lfo =
            |event: &Event| matches!(event, Event::Write(LFO_DEPTH, depth) if depth & 0x7F != 0);
        let feels_lfo = |event: &Event| matches!(event, Event::Write(LFO_SENSITIVITY..0x40, 1..));
        if self.channels() == 0 {
            bail!("it has no notes on the FM channels");
        } else if self.samples.iter().any(|sample| !sample.data.is_empty()) {
            bail!("an effect has FM channels only: import a recorded sound with `sample`");
        } else if self.events.iter().any(uses_lfo) && self.events.iter().any(feels_lfo) {
            bail!("an effect cannot use the chip's one LFO, which is the music's");
        }
        let kind = "x68kit_sdk::sound::Effect";
        output.public(asset, kind, &format!("{kind}({})", self.sequence(&self.encode(false).words)))
    }

    fn sequence(&self, words: &[u16]) -> String {
        format!(
            "x68kit_sdk::sound::Sequence {{ words: &{}, channels: {} }}",
            array(words),
            self.channels()
        )
    }

    /// A bit for each channel that has a note.
    fn channels(&self) -> u8 {
        self.events.iter().fold(0, |channels, event| match event {
            Event::Write(KEY_ON, keys) if keys & KEY_BITS != 0 => channels | 1 << (keys & 7),
            _ => channels,
        })
    }

    /// All of a channel's registers as its first note finds them. A file takes the chip to be newly
    /// reset, and here something else has been playing.
    fn first_settings(&self, channel: u8) -> impl Iterator<Item = (u8, u8)> {
        let mut values = [0; 256];
        for event in &self.events {
            match *event {
                Event::Write(KEY_ON, keys) if keys & 7 == channel && keys & KEY_BITS != 0 => break,
                Event::Write(register, value) => values[usize::from(register)] = value,
                _ => {}
            }
        }
        let own = (CONNECTION + channel..=u8::MAX)
            .step_by(8)
            .chain((channel == NOISE_CHANNEL).then_some(NOISE));
        own.map(move |register| (register, values[usize::from(register)]))
    }

    /// An effect plays once, and leaves the timer and the LFO to the music.
    fn encode(&self, is_music: bool) -> Encoder {
        let channels = self.channels();
        let each_channel = || (0..8).filter(|channel| channels & 1 << channel != 0);
        let mut out =
            Encoder { words: Vec::new(), loop_start: None, known: [None; 256], waiting: 0 };
        if is_music {
            for (register, value) in
                [(LFO_DEPTH, 0), (LFO_DEPTH, 0x80), (LFO_FREQUENCY, 0), (LFO_WAVEFORM, 0)]
            {
                out.push(register, value);
            }
        }
        for channel in each_channel() {
            if is_music {
                out.push(CHANNEL, channel);
            }
            self.first_settings(channel).for_each(|(register, value)| out.write(register, value));
            out.waiting = if is_music { SETUP_TIME } else { 0 };
        }
        for (index, &event) in self.events.iter().enumerate() {
            match event {
                Event::Wait(counts) => out.waiting += u64::from(counts),
                Event::Write(register, value) => match channel_of(register, value) {
                    Some(channel) if channels & 1 << channel != 0 => out.write(register, value),
                    None if is_music => out.write_global(register, value),
                    _ => {}
                },
                _ if !is_music => {}
                Event::Step(counts) => {
                    out.push(TICK, 0);
                    out.words.push(tick_for(counts));
                }
                Event::Sample(number) => out.push(SAMPLE, number),
                Event::LoopStart
                    if self.events[index..].iter().any(|it| matches!(it, Event::Wait(1..))) =>
                {
                    out.flush();
                    (out.loop_start, out.known) = (Some(out.words.len()), [None; 256]);
                }
                Event::LoopStart => {}
            }
        }
        out.flush();
        if out.loop_start.is_none() {
            each_channel().for_each(|channel| out.push(KEY_ON, channel));
        }
        out
    }
}

fn channel_of(register: u8, value: u8) -> Option<u8> {
    match register {
        CONNECTION.. => Some(register & 7),
        KEY_ON => Some(value & 7),
        NOISE => Some(NOISE_CHANNEL),
        _ => None,
    }
}

/// A tick on which the music's steps fall: no longer than the timer can count, and not so short that
/// the interrupts themselves take much time.
fn tick_for(step: u32) -> u16 {
    const TICKS: std::ops::RangeInclusive<u32> = 320..=1024;
    let step = step.max(1) * TICKS.start().div_ceil(step.max(1));
    let parts = step.div_ceil(*TICKS.end());
    ((step + parts / 2) / parts) as u16
}

struct Encoder {
    words: Vec<u16>,
    loop_start: Option<usize>,
    /// What each register is sure to hold.
    known: [Option<u8>; 256],
    waiting: u64,
}

impl Encoder {
    fn flush(&mut self) {
        while self.waiting > 0 {
            let counts = self.waiting.min(u16::MAX.into());
            self.words.extend([u16::from_be_bytes([WAIT, 0]), counts as u16]);
            self.waiting -= counts;
        }
    }

    fn push(&mut self, register: u8, value: u8) {
        self.flush();
        self.words.push(u16::from_be_bytes([register, value]));
    }

    fn write(&mut self, register: u8, value: u8) {
        if register == KEY_ON || self.known[usize::from(register)].replace(value) != Some(value) {
            self.push(register, value);
        }
    }

    /// The timers and the output pins are not the music's, and the rest are no registers.
    fn write_global(&mut self, register: u8, value: u8) {
        match register {
            TEST => self.write(register, value & LFO_RESET),
            LFO_FREQUENCY | LFO_DEPTH => self.write(register, value),
            LFO_WAVEFORM => self.write(register, value & 3),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Event::{LoopStart, Wait, Write};
    use super::*;

    /// The words after the first note, which sets all of its channel.
    fn after_first_note(events: &[Event]) -> Vec<u16> {
        let score =
            Score { events: [&[Write(KEY_ON, 0x78)], events].concat(), samples: Vec::new() };
        let words = score.encode(true).words;
        words[words.iter().position(|&word| word == 0x0878).unwrap() + 1..].to_vec()
    }

    #[test]
    fn a_write_that_changes_nothing_is_left_out_unless_the_loop_needs_it() {
        let level = Write(0x60, 9);
        let words =
            after_first_note(&[level, Wait(5), level, Wait(6), LoopStart, level, Wait(70_000)]);
        assert_eq!(words, [0x6009, 0, 11, 0x6009, 0, 65_535, 0, 4465]);
    }

    #[test]
    fn timers_pins_and_silent_channels_are_left_alone() {
        let words = after_first_note(&[
            Write(0x14, 0x3F),
            Write(LFO_WAVEFORM, 0xC2),
            Write(0x61, 1),
            Write(3, 1),
        ]);
        assert_eq!(words, [0x1B02, 0x0800]);
    }

    #[test]
    fn every_step_gets_a_tick_that_the_timer_can_count() {
        assert!((0..100_000).all(|step| (320..=1024).contains(&tick_for(step))));
        assert_eq!([1042, 558, 200].map(tick_for), [521, 558, 400]);
    }
}

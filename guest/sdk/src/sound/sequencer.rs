//! Steps through the music and the effects, at each tick of the FM chip's timer.
//!
//! The program only leaves requests here. All that touches a chip happens in [`Sequencer::tick`].

use core::mem;
use core::slice::Iter;

use super::mixer::Mixer;
use super::music::command::{CHANNEL, SAMPLE, TICK, WAIT};
use super::{Effect, Music, Pan, Sample, adpcm};

/// The IOCS would wait for more than this to be played.
const MAX_SAMPLE_BYTES: usize = 0xFF00;
/// The time that a byte of ADPCM lasts, at each rate.
const BYTE_TIMES: [u16; 5] = [32, 24, 16, 12, 8];

/// The end of a sample is noticed within this time.
const LONGEST_REST: u16 = 2048;

/// A place in a sequence.
#[derive(Clone, Copy)]
struct Cursor {
    words: &'static [u16],
    /// The time until the next word is due.
    due_in: i32,
}

impl Cursor {
    /// Passes on each command that is due by `horizon`, with the words that follow it.
    /// Returns false if the words have run out.
    #[inline]
    fn run(&mut self, horizon: i32, mut perform: impl FnMut([u8; 2], &mut Iter<u16>)) -> bool {
        let mut words = self.words.iter();
        while let Some(word) = words.next() {
            if word.to_be_bytes()[0] != WAIT {
                perform(word.to_be_bytes(), &mut words);
                continue;
            }
            self.due_in += words.next().copied().map_or(0, i32::from);
            if self.due_in > horizon {
                self.words = words.as_slice();
                return true;
            }
        }
        false
    }
}

#[derive(Clone, Copy)]
struct Playing {
    cursor: Cursor,
    channels: u8,
    priority: u8,
    has_started: bool,
}

/// The ADPCM chip's one channel. The music's samples have the priority `None`, which is the lowest.
pub(super) struct SampleChannel {
    request: Option<&'static Sample>,
    priority: Option<u8>,
    time_left: u32,
}

impl SampleChannel {
    #[inline(never)]
    pub(super) fn start(&mut self, sample: &'static Sample, priority: Option<u8>) {
        if self.time_left == 0 || priority >= self.priority {
            let bytes = sample.data.len().min(MAX_SAMPLE_BYTES) as u16;
            let time_left = u32::from(bytes) * u32::from(BYTE_TIMES[sample.rate as usize]);
            *self = Self { request: Some(sample), priority, time_left };
        }
    }
}

pub(super) struct Sequencer {
    pub(super) mixer: Mixer,
    music: Option<(&'static Music, Cursor)>,
    pub(super) is_paused: bool,
    pub(super) attenuation: u8,
    /// The channels whose notes are to end at the next tick.
    to_silence: u8,
    /// The first `effect_count` are playing. No two share a channel.
    effects: [Option<Playing>; 8],
    effect_count: usize,
    pub(super) samples: SampleChannel,
    /// The time from the last tick to the next command of any sequence.
    pub(super) due_in: u16,
}

impl Sequencer {
    pub(super) const fn new() -> Self {
        Self {
            mixer: Mixer::new(),
            music: None,
            is_paused: false,
            attenuation: 0,
            to_silence: 0,
            effects: [None; 8],
            effect_count: 0,
            samples: SampleChannel { request: None, priority: None, time_left: 0 },
            due_in: 0,
        }
    }

    pub(super) fn set_music(&mut self, music: Option<&'static Music>) {
        self.to_silence = 0xFF;
        self.is_paused = false;
        self.music = music.map(|music| (music, Cursor { words: music.sequence.words, due_in: 0 }));
    }

    pub(super) fn has_music(&self) -> bool {
        self.music.is_some()
    }

    pub(super) fn silence_music(&mut self) {
        self.to_silence |= self.music.map_or(0, |(music, _)| music.sequence.channels);
    }

    pub(super) fn start_effect(&mut self, Effect(sequence): &'static Effect, priority: u8) {
        let channels = sequence.channels;
        let is_in_the_way = |other: &Playing| other.channels & channels != 0;
        let playing = &self.effects[..self.effect_count];
        if channels == 0
            || playing.iter().flatten().any(|it| is_in_the_way(it) && it.priority > priority)
        {
            return;
        }
        for index in (0..self.effect_count).rev() {
            if let Some(other) = self.effects[index].filter(is_in_the_way) {
                self.to_silence |= other.channels & !channels;
                self.end_effect(index, other.channels);
            }
        }
        let cursor = Cursor { words: sequence.words, due_in: 0 };
        self.effects[self.effect_count] =
            Some(Playing { cursor, channels, priority, has_started: false });
        self.effect_count += 1;
    }

    fn end_effect(&mut self, index: usize, channels: u8) {
        self.mixer.taken &= !channels;
        self.effect_count -= 1;
        self.effects[index] = self.effects[self.effect_count].take();
    }

    /// Does all that is nearer to this tick than to the next. Gives the music's new tick, if any.
    pub(super) fn tick(&mut self, elapsed: u16, tick: u16) -> Option<u16> {
        let horizon = i32::from(tick / 2);
        if self.to_silence != 0 {
            self.mixer.silence(mem::take(&mut self.to_silence) & !self.mixer.taken);
        }
        self.mixer.set_attenuation(self.attenuation);
        let mut due_in = i32::from(LONGEST_REST);
        for index in (0..self.effect_count).rev() {
            self.advance_effect(index, elapsed, horizon);
            due_in = self.effects[index].map_or(due_in, |it| it.cursor.due_in.min(due_in));
        }
        self.samples.time_left = self.samples.time_left.saturating_sub(elapsed.into());
        let new_tick = if self.is_paused { None } else { self.advance_music(elapsed, horizon) };
        self.due_in = self.music.map_or(due_in, |(_, it)| it.due_in.min(due_in)).max(0) as u16;
        if let Some(Sample { data, rate }) = self.samples.request.take() {
            adpcm::restart(&data[..data.len().min(MAX_SAMPLE_BYTES)], *rate, Pan::Center);
        }
        new_tick
    }

    fn advance_effect(&mut self, index: usize, elapsed: u16, horizon: i32) {
        let Some(effect) = &mut self.effects[index] else { return };
        if mem::replace(&mut effect.has_started, true) {
            effect.cursor.due_in -= i32::from(elapsed);
        } else {
            self.mixer.take(effect.channels);
        }
        let (mixer, channels) = (&mut self.mixer, effect.channels);
        if effect.cursor.due_in <= horizon
            && !effect
                .cursor
                .run(horizon, |[register, value], _| mixer.write_effect(register, value))
        {
            self.end_effect(index, channels);
        }
    }

    fn advance_music(&mut self, elapsed: u16, horizon: i32) -> Option<u16> {
        let (music, cursor) = self.music.as_mut()?;
        // The music starts on a tick, so that its notes fall on later ones.
        if cursor.words.len() != music.sequence.words.len() || cursor.due_in != 0 {
            cursor.due_in -= i32::from(elapsed);
        }
        if cursor.due_in > horizon {
            return None;
        }
        let (mixer, samples, mut new_tick) = (&mut self.mixer, &mut self.samples, None);
        while !cursor.run(horizon, |command, words| match command {
            [CHANNEL, number] => mixer.give_to_music(number),
            [TICK, _] => new_tick = words.next().copied(),
            [SAMPLE, number] => samples.start(music.samples[usize::from(number)], None),
            [register, value] => mixer.write_music(register, value),
        }) {
            let Some(start) = music.loop_start else {
                self.music = None;
                break;
            };
            cursor.words = &music.sequence.words[start..];
        }
        new_tick
    }
}

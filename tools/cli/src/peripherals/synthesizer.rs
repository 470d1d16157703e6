//! A General MIDI sound module on MIDI OUT, with the user's instruments.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use rustysynth::{SoundFont, SynthesizerSettings};
use x68kit_machine::{SAMPLE_RATE, Sample};

use super::midi::Message;

const NOTE_ON: u8 = 0x90;
const SYSTEM_EXCLUSIVE: u8 = 0xF0;

pub(super) struct Synthesizer {
    module: rustysynth::Synthesizer,
    /// What has come since the sound was last made.
    queue: Vec<Message>,
}

impl Synthesizer {
    pub(super) fn new(soundfont: &Path) -> anyhow::Result<Self> {
        let load = || {
            let font = SoundFont::new(&mut BufReader::new(File::open(soundfont)?))?;
            let settings = SynthesizerSettings::new(SAMPLE_RATE.cast_signed());
            anyhow::Ok(rustysynth::Synthesizer::new(&Arc::new(font), &settings)?)
        };
        let failure = || format!("cannot read {} as a SoundFont 2 file", soundfont.display());
        Ok(Self { module: load().with_context(failure)?, queue: Vec::new() })
    }

    pub(super) fn queue(&mut self, message: Message) {
        self.queue.push(message);
    }

    /// Adds its sound to `samples`, the last of which is before the sample `end`.
    pub(super) fn mix(&mut self, samples: &mut [Sample], end: u64) {
        let (start, mut done) = (end.saturating_sub(samples.len() as u64), 0);
        for message in std::mem::take(&mut self.queue) {
            let due = (message.at.saturating_sub(start) as usize).clamp(done, samples.len());
            self.render(&mut samples[done..due]);
            self.obey(&message.bytes);
            done = due;
        }
        self.render(&mut samples[done..]);
    }

    /// Follows the instruments and controllers through a stretch that nobody hears.
    pub(super) fn skip(&mut self) {
        self.module.note_off_all(true);
        for message in std::mem::take(&mut self.queue) {
            if message.bytes.first().is_some_and(|status| status & 0xF0 != NOTE_ON) {
                self.obey(&message.bytes);
            }
        }
    }

    fn obey(&mut self, message: &[u8]) {
        match *message {
            // GM System On, and Roland's GS Reset.
            [SYSTEM_EXCLUSIVE, 0x7E, _, 0x09, 0x01, ..]
            | [SYSTEM_EXCLUSIVE, 0x41, _, 0x42, 0x12, 0x40, 0x00, 0x7F, ..] => self.module.reset(),
            [status @ ..SYSTEM_EXCLUSIVE, ref data @ ..] => {
                let [first, second] = [0, 1].map(|at| data.get(at).map_or(0, |&byte| byte.into()));
                self.module.process_midi_message(
                    (status & 0x0F).into(),
                    (status & 0xF0).into(),
                    first,
                    second,
                );
            }
            _ => {}
        }
    }

    fn render(&mut self, samples: &mut [Sample]) {
        let [mut left, mut right] = [(); 2].map(|()| vec![0.0; samples.len()]);
        self.module.render(&mut left, &mut right);
        for (sample, levels) in samples.iter_mut().zip(left.into_iter().zip(right)) {
            for (mixed, level) in sample.iter_mut().zip([levels.0, levels.1]) {
                *mixed = mixed.saturating_add((level * f32::from(i16::MAX)) as i16);
            }
        }
    }
}

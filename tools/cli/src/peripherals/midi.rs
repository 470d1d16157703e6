//! MIDI OUT: its bytes as messages, for a standard MIDI file and for the synthesiser.

use std::path::PathBuf;

use midly::live::{LiveEvent, SystemCommon};
use midly::num::{u15, u24, u28};
use midly::stream::MidiStream;
use midly::{Arena, Format, Header, MetaMessage, Smf, Timing, TrackEvent, TrackEventKind};
use x68kit_machine::{Cycles, Machine, SAMPLE_RATE, Sample, SentByte};

use super::synthesizer::Synthesizer;
use crate::destination::save;

/// The wire carries no tempo, so the file has 120 beats a minute, and a tick is a millisecond.
const MICROSECONDS_A_BEAT: u32 = 500_000;
const TICKS_A_BEAT: u16 = 500;
const TICKS_A_SECOND: u64 = 1_000;

const CONTROL_CHANGE: u8 = 0xB0;
/// The sustain pedal goes up, and all notes off.
const SILENCE: [[u8; 2]; 2] = [[0x40, 0], [0x7B, 0]];

/// A channel or system exclusive message, with its status byte.
#[derive(Clone)]
pub(super) struct Message {
    /// In samples of the sound, from the start of the run.
    pub(super) at: u64,
    pub(super) bytes: Vec<u8>,
}

pub(super) struct MidiOut {
    stream: MidiStream,
    file: Option<(PathBuf, Vec<Message>)>,
    synthesizer: Option<Synthesizer>,
    clock_hz: u32,
    /// The furthest that the machine has come since it last jumped.
    now: Cycles,
    /// How long it had run by then, counting what it has gone back over.
    elapsed: Cycles,
}

impl MidiOut {
    pub(super) fn new(
        file: Option<PathBuf>,
        synthesizer: Option<Synthesizer>,
        machine: &Machine,
    ) -> Self {
        Self {
            stream: MidiStream::new(),
            file: file.map(|path| (path, Vec::new())),
            synthesizer,
            clock_hz: machine.clock_hz(),
            now: machine.cycles(),
            elapsed: Cycles::ZERO,
        }
    }

    /// The sample that the machine's `time` falls in.
    fn sample_at(&self, time: Cycles) -> u64 {
        let elapsed = self.elapsed + (time - self.now);
        (u128::from(elapsed.0) * u128::from(SAMPLE_RATE) / u128::from(self.clock_hz)) as u64
    }

    /// Takes what has been sent up to `now`.
    pub(super) fn receive<'a>(&mut self, bytes: impl Iterator<Item = &'a SentByte>, now: Cycles) {
        for sent in bytes {
            self.feed(&[sent.byte], self.sample_at(sent.at));
        }
        (self.elapsed, self.now) = (self.elapsed + (now - self.now), self.now.max(now));
    }

    fn feed(&mut self, bytes: &[u8], at: u64) {
        self.stream.feed(bytes, |event| {
            let mut message = Message { at, bytes: Vec::new() };
            let is_kept =
                matches!(event, LiveEvent::Midi { .. } | LiveEvent::Common(SystemCommon::SysEx(_)));
            if is_kept && event.write_std(&mut message.bytes).is_ok() {
                self.synthesizer.iter_mut().for_each(|it| it.queue(message.clone()));
                self.file.iter_mut().for_each(|(_, messages)| messages.push(message.clone()));
            }
        });
    }

    /// The notes that sound will never be ended by a machine that has jumped.
    pub(super) fn resume_at(&mut self, now: Cycles) {
        self.now = now;
        for channel in 0..16 {
            for [controller, value] in SILENCE {
                self.feed(&[CONTROL_CHANGE | channel, controller, value], self.sample_at(now));
            }
        }
    }

    pub(super) fn mix(&mut self, samples: Option<&mut [Sample]>) {
        let end = self.sample_at(self.now);
        match (&mut self.synthesizer, samples) {
            (Some(synthesizer), Some(samples)) => synthesizer.mix(samples, end),
            (Some(synthesizer), None) => synthesizer.skip(),
            (None, _) => {}
        }
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        let end = self.sample_at(self.now);
        self.file.map_or(Ok(()), |(path, messages)| save(&path, standard_midi_file(&messages, end)))
    }
}

fn standard_midi_file(messages: &[Message], end: u64) -> anyhow::Result<Vec<u8>> {
    let (arena, mut last_tick) = (Arena::new(), 0);
    let mut event = |sample: u64, kind| {
        let tick = (sample * TICKS_A_SECOND / u64::from(SAMPLE_RATE)).max(last_tick);
        let delta =
            (tick - std::mem::replace(&mut last_tick, tick)).min(u28::max_value().as_int().into());
        TrackEvent { delta: u28::new(delta as u32), kind }
    };
    let mut track =
        vec![event(0, TrackEventKind::Meta(MetaMessage::Tempo(u24::new(MICROSECONDS_A_BEAT))))];
    for message in messages {
        track.push(event(message.at, LiveEvent::parse(&message.bytes)?.as_track_event(&arena)));
    }
    track.push(event(end, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
    let header = Header::new(Format::SingleTrack, Timing::Metrical(u15::new(TICKS_A_BEAT)));
    let mut file = Vec::new();
    Smf { header, tracks: vec![track] }.write_std(&mut file)?;
    Ok(file)
}

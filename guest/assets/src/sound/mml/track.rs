//! Plays one track of MML, a clock at a time, into writes to the FM chip.

use std::collections::BTreeMap;

use x68kit_sdk::sound::Rate;

use super::parser::VOLUMES;
use crate::error::{Result, bail};
use crate::sound::score::{
    CONNECTION, Event, KEY_CODE, KEY_FRACTION, KEY_ON, LFO_DEPTH, LFO_FREQUENCY, LFO_RESET,
    LFO_SENSITIVITY, LFO_WAVEFORM, TEST, key,
};

pub(super) const NAMES: &str = "ABCDEFGHP";
pub(super) const ADPCM_TRACK: u8 = 8;
/// At 4 MHz, the chip is in tune with this many 64ths of a semitone added.
const TUNING: i32 = 5;
/// Vibrato and tremolo move no more often than this many counts of timer A, which is 10 ms. Finer
/// steps cost the guest time, and cannot be heard.
const MODULATION_STEP: u32 = 625;
/// Where the registers of operators 1 to 4 are, from the channel's first.
const OPERATORS: [u8; 4] = [0, 16, 8, 24];
const FIRST_OPERATOR_REGISTER: u8 = 0x40;
/// The total level's place among an operator's registers, which are 32 apart.
const TOTAL_LEVEL: usize = 1;
/// For each algorithm, a bit for each of operators 1 to 4 that is heard.
const CARRIERS: [u8; 8] = [0x8, 0x8, 0x8, 0x8, 0xA, 0xE, 0xE, 0xF];

/// What starts each note of the ADPCM track, at each rate.
pub(super) type Samples = BTreeMap<(u8, u8), Event>;

#[derive(Clone, Copy)]
pub(super) struct Voice {
    /// The six registers of each.
    pub(super) operators: [[u8; 6]; 4],
    pub(super) algorithm: u8,
    pub(super) feedback: u8,
    pub(super) slots: u8,
}

/// How much of a note's length its key is held for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gate {
    Eighths(u8),
    Early(u8),
}

/// A modulation that the driver computes, as against the chip's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lfo {
    /// Sawtooth, square or triangle.
    pub(super) waveform: u8,
    pub(super) quarter: u8,
    pub(super) depth: i32,
}

impl Lfo {
    /// From minus the depth to the depth.
    fn at(self, clock: u32) -> i32 {
        let quarter = i32::from(self.quarter.max(1));
        let phase =
            |ahead: i32| ((clock % (4 * quarter as u32)) as i32 + ahead * quarter) % (4 * quarter);
        match self.waveform {
            0 => self.depth * (phase(2) - 2 * quarter) / (2 * quarter),
            1 if phase(0) < 2 * quarter => self.depth,
            1 => -self.depth,
            _ => self.depth * (quarter - (phase(1) - 2 * quarter).abs()) / quarter,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Note {
        note: u8,
        slide_to: u8,
        clocks: u32,
        is_tied: bool,
    },
    Rest(u32),
    /// Counts of timer A in a clock.
    Tempo(u32),
    Voice(u8),
    Volume(u8),
    FineVolume(u8),
    Louder(i32),
    Gate(Gate),
    Pan(u8),
    KeyDelay(u8),
    Detune(i32),
    SampleRate(Rate),
    Write(u8, u8),
    Vibrato(Lfo),
    Tremolo(Lfo),
    LfoDelay(u8),
    /// Waveform, LFRQ, PMD, AMD, PMS, AMS, and whether each note restarts it.
    ChipLfo([u8; 7]),
    SwitchVibrato(bool),
    SwitchTremolo(bool),
    SwitchChipLfo(bool),
    LoopStart,
}

impl Command {
    pub(super) fn clocks(&self) -> u32 {
        match *self {
            Self::Note { clocks, .. } | Self::Rest(clocks) => clocks,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) command: Command,
    pub(super) line: u32,
}

/// What the commands have set.
struct Settings {
    voice: Option<Voice>,
    /// Up to 15, or if it is fine, up to 127.
    volume: u8,
    is_fine: bool,
    gate: Gate,
    pan: u8,
    key_delay: u32,
    detune: i32,
    rate: Rate,
    vibrato: (Lfo, bool),
    tremolo: (Lfo, bool),
    lfo_delay: u32,
    sensitivity: u8,
    restarts_lfo: bool,
}

pub(super) struct Track<'a> {
    number: u8,
    steps: &'a [Step],
    voices: &'a BTreeMap<u8, Voice>,
    samples: &'a Samples,
    next: usize,
    loop_start: Option<usize>,
    settings: Settings,
    /// The note or rest that is playing, and the clocks since it began.
    playing: Command,
    elapsed: u32,
    /// The clocks since the key went down, while it is.
    held_for: Option<u32>,
    /// The last that were written, so that a voice's own are not overwritten for nothing.
    pitch: Option<i32>,
    attenuation: Option<i32>,
}

impl<'a> Track<'a> {
    pub(super) fn new(
        number: u8,
        steps: &'a [Step],
        voices: &'a BTreeMap<u8, Voice>,
        samples: &'a Samples,
    ) -> Self {
        let settings = Settings {
            voice: None,
            volume: 8,
            is_fine: false,
            gate: Gate::Eighths(8),
            pan: 3,
            key_delay: 0,
            detune: 0,
            rate: Rate::Hz15625,
            vibrato: Default::default(),
            tremolo: Default::default(),
            lfo_delay: 0,
            sensitivity: 0,
            restarts_lfo: false,
        };
        let mark = steps.iter().rposition(|step| step.command == Command::LoopStart);
        let loop_start =
            mark.filter(|&mark| steps[mark..].iter().any(|step| step.command.clocks() > 0));
        let playing = Command::Rest(0);
        Self {
            number,
            steps,
            voices,
            samples,
            next: 0,
            loop_start,
            settings,
            playing,
            elapsed: 0,
            held_for: None,
            pitch: None,
            attenuation: None,
        }
    }

    /// Adds this clock's events.
    pub(super) fn clock(&mut self, events: &mut Vec<Event>, tempo: &mut u32) -> Result<()> {
        if self.elapsed >= self.playing.clocks() {
            self.take_next(events, tempo)?;
        }
        if let Command::Note { note, slide_to, clocks, is_tied } = self.playing {
            if self.number == ADPCM_TRACK {
                if self.elapsed == self.settings.key_delay && self.held_for.replace(0).is_none() {
                    events.extend(self.samples.get(&(note, self.settings.rate as u8)));
                }
            } else {
                let slide = i64::from(64 * (i32::from(slide_to) - i32::from(note)))
                    * i64::from(self.elapsed);
                self.sound(
                    64 * i32::from(note) + (slide / i64::from(clocks)) as i32,
                    *tempo,
                    events,
                );
                let gate = match self.settings.gate {
                    Gate::Eighths(eighths) => (u64::from(clocks) * u64::from(eighths) / 8) as u32,
                    Gate::Early(early) => clocks.saturating_sub(early.into()),
                };
                if !is_tied && self.elapsed >= gate.max(1) {
                    self.release(events);
                }
            }
        }
        self.elapsed += 1;
        Ok(())
    }

    fn take_next(&mut self, events: &mut Vec<Event>, tempo: &mut u32) -> Result<()> {
        if !matches!(self.playing, Command::Note { is_tied: true, .. }) {
            self.release(events);
        }
        (self.playing, self.elapsed, self.pitch) = (Command::Rest(u32::MAX), 0, None);
        loop {
            if self.next == self.steps.len() {
                self.next = self.loop_start.unwrap_or(self.next);
            }
            let Some(&Step { command, line }) = self.steps.get(self.next) else { break };
            self.next += 1;
            match command {
                Command::Note { .. }
                    if self.settings.voice.is_none() && self.number != ADPCM_TRACK =>
                {
                    bail!(
                        "line {line}: a note comes before its track has a voice: choose one with `@`"
                    )
                }
                Command::Note { .. } | Command::Rest(_) => {
                    self.playing = command;
                    break;
                }
                Command::Tempo(counts) => *tempo = counts,
                Command::Write(register, value) => events.push(Event::Write(register, value)),
                Command::SampleRate(rate) => self.settings.rate = rate,
                Command::KeyDelay(clocks) => self.settings.key_delay = clocks.into(),
                // The ADPCM chip has no volume, voices or modulation.
                _ if self.number == ADPCM_TRACK => {}
                Command::Voice(number) => {
                    let Some(voice) = self.voices.get(&number) else {
                        bail!("line {line}: there is no voice @{number}")
                    };
                    self.load(voice, events);
                }
                _ => self.adjust(command, events),
            }
        }
        if matches!(self.playing, Command::Rest(_)) {
            self.release(events);
        }
        Ok(())
    }

    fn adjust(&mut self, command: Command, events: &mut Vec<Event>) {
        let settings = &mut self.settings;
        match command {
            Command::Volume(volume) => (settings.volume, settings.is_fine) = (volume, false),
            Command::FineVolume(volume) => (settings.volume, settings.is_fine) = (volume, true),
            Command::Louder(steps) => {
                let loudest = if settings.is_fine { 127 } else { 15 };
                settings.volume = (i32::from(settings.volume) + steps).clamp(0, loudest) as u8;
            }
            Command::Gate(gate) => settings.gate = gate,
            Command::Detune(detune) => settings.detune = detune,
            Command::Vibrato(lfo) => settings.vibrato = (lfo, true),
            Command::Tremolo(lfo) => settings.tremolo = (lfo, true),
            Command::SwitchVibrato(on) => settings.vibrato.1 = on,
            Command::SwitchTremolo(on) => settings.tremolo.1 = on,
            Command::LfoDelay(clocks) => settings.lfo_delay = clocks.into(),
            Command::Pan(pan) => {
                settings.pan = pan;
                self.connect(events);
            }
            Command::ChipLfo([waveform, frequency, pitch, amplitude, pms, ams, restarts]) => {
                (settings.sensitivity, settings.restarts_lfo) = (pms << 4 | ams, restarts != 0);
                let writes = [
                    (LFO_WAVEFORM, waveform),
                    (LFO_FREQUENCY, frequency),
                    (LFO_DEPTH, 0x80 | pitch),
                    (LFO_DEPTH, amplitude),
                ];
                events.extend(writes.map(|(register, value)| Event::Write(register, value)));
                self.adjust(Command::SwitchChipLfo(true), events);
            }
            Command::SwitchChipLfo(on) => {
                events.push(Event::Write(
                    LFO_SENSITIVITY + self.number,
                    if on { settings.sensitivity } else { 0 },
                ));
            }
            _ => {}
        }
    }

    fn operator_register(&self, operator: usize, register: usize) -> u8 {
        FIRST_OPERATOR_REGISTER + 32 * register as u8 + OPERATORS[operator] + self.number
    }

    /// The carriers' levels follow with the next note.
    fn load(&mut self, voice: &Voice, events: &mut Vec<Event>) {
        (self.settings.voice, self.attenuation) = (Some(*voice), None);
        self.connect(events);
        for (operator, values) in voice.operators.iter().enumerate() {
            for (register, &value) in values.iter().enumerate() {
                if register != TOTAL_LEVEL || !voice.is_carrier(operator) {
                    events.push(Event::Write(self.operator_register(operator, register), value));
                }
            }
        }
    }

    fn connect(&self, events: &mut Vec<Event>) {
        if let Some(Voice { algorithm, feedback, .. }) = self.settings.voice {
            events.push(Event::Write(
                CONNECTION + self.number,
                self.settings.pan << 6 | feedback << 3 | algorithm,
            ));
        }
    }

    /// One clock of a note.
    fn sound(&mut self, pitch: i32, tempo: u32, events: &mut Vec<Event>) {
        let Settings { voice: Some(voice), volume, is_fine, key_delay, detune, .. } = self.settings
        else {
            return;
        };
        let starts = self.held_for.is_none() && self.elapsed == key_delay;
        let Some(held_for) = self.held_for.map(|clocks| clocks + 1).or(starts.then_some(0)) else {
            return;
        };
        self.held_for = Some(held_for);
        let stride = MODULATION_STEP.div_ceil(tempo);
        let since = held_for.checked_sub(self.settings.lfo_delay).map(|it| it - it % stride);
        let swing = |(lfo, is_on): (Lfo, bool)| since.filter(|_| is_on).map(|clock| lfo.at(clock));

        let pitch = pitch + TUNING + detune + swing(self.settings.vibrato).unwrap_or(0);
        if self.pitch.replace(pitch) != Some(pitch) {
            let [code, fraction] = key(pitch);
            events.extend([
                Event::Write(KEY_CODE + self.number, code),
                Event::Write(KEY_FRACTION + self.number, fraction),
            ]);
        }
        let dip = swing(self.settings.tremolo)
            .map_or(0, |it| i32::midpoint(it, self.settings.tremolo.0.depth.abs()));
        let attenuation =
            i32::from(if is_fine { 127 - volume } else { VOLUMES[usize::from(volume)] }) + dip;
        if self.attenuation.replace(attenuation) != Some(attenuation) {
            for operator in (0..4).filter(|&operator| voice.is_carrier(operator)) {
                let level =
                    (i32::from(voice.operators[operator][TOTAL_LEVEL]) + attenuation).min(127);
                events
                    .push(Event::Write(self.operator_register(operator, TOTAL_LEVEL), level as u8));
            }
        }
        if starts {
            if self.settings.restarts_lfo {
                events.extend([Event::Write(TEST, LFO_RESET), Event::Write(TEST, 0)]);
            }
            events.push(Event::Write(KEY_ON, voice.slots << 3 | self.number));
        }
    }

    fn release(&mut self, events: &mut Vec<Event>) {
        if self.held_for.take().is_some() && self.number != ADPCM_TRACK {
            events.push(Event::Write(KEY_ON, self.number));
        }
    }
}

impl Voice {
    fn is_carrier(&self, operator: usize) -> bool {
        CARRIERS[usize::from(self.algorithm)] & 1 << operator != 0
    }
}

//! MML in the dialect of MXDRV, the X68000's usual music driver. `docs/music.md` has its commands.

mod parser;
mod scanner;
#[cfg(test)]
mod tests;
mod track;

use std::collections::BTreeMap;
use std::path::PathBuf;

use x68kit_sdk::sound::Rate;

use super::score::{Event, Score};
use super::{Sample, wav};
use crate::error::{InFile, Result, bail};
use track::{ADPCM_TRACK, Command, Step, Track, Voice};

/// Counts of timer A in a clock, at MXDRV's first tempo.
const FIRST_TEMPO: u32 = 896;
/// Over half an hour at the usual tempos.
const MAX_CLOCKS: u64 = 200_000;

/// Reads a file that the MML names, and gives its path too.
pub(super) type Open<'a> = &'a mut dyn FnMut(&str) -> Result<(Vec<u8>, PathBuf)>;

/// What the text says.
#[derive(Default)]
struct Song {
    voices: BTreeMap<u8, Voice>,
    /// A to H, and P.
    tracks: [Vec<Step>; 9],
    /// The files of `#sample`, by note, and that of `#pcmfile`.
    sample_files: BTreeMap<u8, String>,
    pdx_file: Option<String>,
}

pub(super) fn read(text: &str, open: Open) -> Result<Score> {
    let song = parser::parse(text)?;
    let mut score = Score::default();
    let samples = load_samples(&song, open, &mut score)?;
    let (loop_start, loop_length) = measure(&song)?;

    let mut tracks: Vec<Track> = (0..)
        .zip(&song.tracks)
        .map(|(number, steps)| Track::new(number, steps, &song.voices, &samples))
        .collect();
    let mut tempo = FIRST_TEMPO;
    // Twice round, since the first time can start with the voice or volume of the introduction.
    let mut clocks = Vec::new();
    for _ in 0..loop_start + 2 * loop_length {
        let mut events = Vec::new();
        for track in &mut tracks {
            track.clock(&mut events, &mut tempo)?;
        }
        events.push(Event::Wait(tempo));
        clocks.push(events);
    }
    let (mut start, length) = ((loop_start + loop_length) as usize, loop_length as usize);
    while length > 0 && start > 0 && clocks[start - 1] == clocks[start + length - 1] {
        start -= 1;
    }
    let mut step = None;
    for (clock, events) in clocks.drain(..start + length).enumerate() {
        if clock == start {
            score.events.push(Event::LoopStart);
            step = None;
        }
        if let Some(&Event::Wait(counts)) = events.last()
            && step.replace(counts) != Some(counts)
        {
            score.events.push(Event::Step(counts));
        }
        score.events.extend(events);
    }
    Ok(score)
}

/// The clocks until all tracks are in their loops or over, and then until they all meet again.
fn measure(song: &Song) -> Result<(u64, u64)> {
    let clocks =
        |steps: &[Step]| steps.iter().map(|step| u64::from(step.command.clocks())).sum::<u64>();
    let (mut start, mut length, mut loops) = (0, 0, Vec::new());
    for (name, steps) in track::NAMES.chars().zip(&song.tracks) {
        let mark = steps
            .iter()
            .rposition(|step| step.command == Command::LoopStart)
            .unwrap_or(steps.len());
        let own = clocks(&steps[mark..]);
        start = start.max(clocks(&steps[..mark]));
        if own > 0 {
            length =
                if length == 0 { own } else { (length / gcd(length, own)).saturating_mul(own) };
            loops.push(format!("{name} {own}"));
        }
    }
    if length > MAX_CLOCKS && loops.len() > 1 {
        bail!(
            "the tracks' loops drift apart, so a note is missing or extra. Their clocks are: {}",
            loops.join(", ")
        );
    } else if start.max(length) > MAX_CLOCKS {
        bail!("it lasts {} clocks, and the limit is {MAX_CLOCKS}", start + length);
    }
    Ok((start, length))
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The event for each note and rate of the ADPCM track.
fn load_samples(song: &Song, open: Open, score: &mut Score) -> Result<track::Samples> {
    let (mut samples, mut rate) = (track::Samples::new(), Rate::Hz15625);
    let steps = &song.tracks[usize::from(ADPCM_TRACK)];
    let looped = steps
        .iter()
        .rposition(|step| step.command == Command::LoopStart)
        .map_or(&[][..], |at| &steps[at..]);
    for Step { command, line } in steps.iter().chain(looped) {
        match *command {
            Command::SampleRate(new) => rate = new,
            Command::Note { note, .. } if !samples.contains_key(&(note, rate as u8)) => {
                let sample = match (song.sample_files.get(&note), &song.pdx_file) {
                    (Some(name), _) => open(name)
                        .and_then(|(bytes, path)| wav::convert(&bytes, rate).in_file(&path))?,
                    (None, Some(name)) => open_pdx(name, open)
                        .and_then(|(bytes, path)| pdx_sample(&bytes, note, rate).in_file(&path))?,
                    (None, None) => {
                        bail!("line {line}: no `#sample` or `#pcmfile` gives track P this note")
                    }
                };
                samples.insert((note, rate as u8), score.play_sample(sample)?);
            }
            _ => {}
        }
    }
    Ok(samples)
}

/// Human68k ignores the case of names, and MXDRV adds the extension.
fn open_pdx(name: &str, open: Open) -> Result<(Vec<u8>, PathBuf)> {
    let name = if name.contains('.') { name.into() } else { format!("{name}.pdx") };
    open(&name).or_else(|error| {
        open(&name.to_uppercase()).or_else(|_| open(&name.to_lowercase())).map_err(|_| error)
    })
}

/// A PDX file starts with an offset and a length for each of the 96 notes.
fn pdx_sample(file: &[u8], note: u8, rate: Rate) -> Result<Sample> {
    let field = |index| {
        file.as_chunks()
            .0
            .get(2 * usize::from(note) + index)
            .map(|&it| u32::from_be_bytes(it) as usize)
    };
    let data =
        field(0).zip(field(1)).and_then(|(offset, length)| file.get(offset..)?.get(..length));
    let Some(data) = data.filter(|data| !data.is_empty()) else { bail!("it has no sample {note}") };
    Sample::new(data.to_vec(), rate)
}

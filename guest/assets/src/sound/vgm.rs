//! VGM logs of the YM2151 and the MSM6258, as trackers export them and emulators record them.
//!
//! Reference: the VGM specification, version 1.71.

use std::collections::BTreeMap;
use std::io::Read;

use x68kit_sdk::sound::Rate;

use super::score::{COUNTS_PER_SECOND, Event, KEY_CODE, KEY_FRACTION, LFO_SENSITIVITY, Score, key};
use super::{RATES, Sample};
use crate::error::{Error, Result, bail};

/// Its waits count samples at this rate.
const SAMPLE_RATE: u64 = 44_100;
const FM_CLOCK: f64 = 4_000_000.0;
/// The rest of a clock's field is flags.
const CLOCK_BITS: u32 = 0x3FFF_FFFF;
/// A log has short waits between the writes of one moment. They are put off until they reach 2 ms.
const SHORTEST_WAIT: u32 = 125;
const MAX_BYTES: u64 = 1 << 27;
const MSM6258_BLOCK: u8 = 0x04;
const MSM6258_CHIP: u8 = 0x17;

pub(super) fn read(bytes: &[u8]) -> Result<Score> {
    let mut unpacked = Vec::new();
    let bytes = if bytes.starts_with(b"Vgm ") {
        bytes
    } else {
        let result = flate2::read::GzDecoder::new(bytes).take(MAX_BYTES).read_to_end(&mut unpacked);
        result.map_err(|error| Error::new(format!("cannot unpack it: {error}")))?;
        &unpacked
    };
    if !bytes.starts_with(b"Vgm ") {
        bail!("what it holds is not VGM");
    }
    let field = |at: usize| {
        bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&it| u32::from_le_bytes(it))
    };
    let version = field(0x08);
    let start =
        if version < 0x150 || field(0x34) == 0 { 0x40 } else { 0x34 + field(0x34) as usize };
    let header = |at: usize| if at + 4 <= start { field(at) } else { 0 };
    let clock = header(if version < 0x110 { 0x10 } else { 0x30 }) & CLOCK_BITS;
    if clock == 0 {
        bail!("it is not for the YM2151: export it for that chip, or for the X68000");
    }
    let mut log = Log {
        score: Score::default(),
        transpose: (64.0 * 12.0 * (f64::from(clock) / FM_CLOCK).log2()).round() as i32,
        keys: [[0; 2]; 8],
        samples_passed: 0,
        counts_passed: 0,
        adpcm: Adpcm {
            clock: header(0x90) & CLOCK_BITS,
            divider: header(0x94) as u8,
            ..Adpcm::default()
        },
    };
    let loop_start = (field(0x1C) != 0).then(|| 0x1C + field(0x1C) as usize);
    log.run(bytes, start, loop_start)?;
    log.end_recording()?;
    log.pass_time(0);
    let mut score = log.score;
    score.events.insert(0, Event::Step(commonest_wait(&score.events)));
    Ok(score)
}

/// The driver's own tick, as far as the log shows it.
fn commonest_wait(events: &[Event]) -> u32 {
    let mut counts = BTreeMap::new();
    for event in events {
        if let Event::Wait(time) = event {
            *counts.entry(time / 4).or_insert(0) += 1;
        }
    }
    let commonest = counts
        .into_iter()
        .rev()
        .max_by_key(|&(_, count)| count)
        .map_or(0, |(time, _)| 4 * time + 2);
    // Longer ones are notes, which say nothing of what falls between them.
    if (SHORTEST_WAIT..=1300).contains(&commonest) { commonest } else { 521 }
}

#[derive(Default)]
struct Adpcm {
    clock: u32,
    divider: u8,
    /// The data blocks end to end, and where each starts.
    bank: Vec<u8>,
    blocks: Vec<usize>,
    stream_hertz: u32,
    /// What an emulator has logged byte by byte, and the event that is to start it.
    recording: Option<(usize, Rate, Vec<u8>)>,
}

struct Log {
    score: Score,
    /// What makes this file's pitches right at the X68000's clock, in 64ths of a semitone.
    transpose: i32,
    keys: [[u8; 2]; 8],
    samples_passed: u64,
    counts_passed: u64,
    adpcm: Adpcm,
}

impl Log {
    fn run(&mut self, bytes: &[u8], mut at: usize, mut loop_start: Option<usize>) -> Result<()> {
        loop {
            if loop_start.take_if(|start| at >= *start).is_some() {
                self.pass_time(0);
                self.score.events.push(Event::LoopStart);
            }
            let (length, wait) = match *bytes.get(at..).unwrap_or_default() {
                [0x66, ..] => return Ok(()),
                [0x54, register, value, ..] => (self.write_fm(register, value), 0),
                [0x61, low, high, ..] => (3, u16::from_le_bytes([low, high])),
                [0x62, ..] => (1, 735),
                [0x63, ..] => (1, 882),
                [short @ 0x70..=0x7F, ..] => (1, u16::from(short - 0x6F)),
                [0x00, ..] => (1, 0),
                [0x67, 0x66, MSM6258_BLOCK, a, b, c, d, ref rest @ ..] => {
                    let Some(block) = rest.get(..u32::from_le_bytes([a, b, c, d]) as usize) else {
                        break;
                    };
                    self.adpcm.blocks.push(self.adpcm.bank.len());
                    self.adpcm.bank.extend(block);
                    (7 + block.len(), 0)
                }
                [0xB7, register, value, ..] => (self.write_adpcm(register, value)?, 0),
                [0x90, _, MSM6258_CHIP, _, _, ..] | [0x91, _, _, _, _, ..] => (5, 0),
                [0x92..=0x95, ..] => {
                    let Some(length) = self.stream(&bytes[at..])? else { break };
                    (length, 0)
                }
                [] | [0x54 | 0x61 | 0xB7, ..] => break,
                [command, ..] => bail!(
                    "command ${command:02X} at offset ${at:X} is for a chip that the X68000 lacks: export it with only \
                     a YM2151 and an MSM6258"
                ),
            };
            at += length;
            self.samples_passed += u64::from(wait);
        }
        bail!("it is cut short, at offset ${at:X}")
    }

    /// Catches up with the log's time, unless that is less than `at_least` ahead.
    fn pass_time(&mut self, at_least: u32) {
        let now =
            (self.samples_passed * u64::from(COUNTS_PER_SECOND) + SAMPLE_RATE / 2) / SAMPLE_RATE;
        if now - self.counts_passed >= at_least.max(1).into() {
            self.score
                .events
                .push(Event::Wait((now - self.counts_passed).try_into().unwrap_or(u32::MAX)));
            self.counts_passed = now;
        }
    }

    /// This and the next two give the command's length.
    fn write_fm(&mut self, register: u8, value: u8) -> usize {
        self.pass_time(SHORTEST_WAIT);
        if self.transpose != 0 && (KEY_CODE..LFO_SENSITIVITY).contains(&register) {
            let channel = register & 7;
            let keys = &mut self.keys[usize::from(channel)];
            keys[usize::from(register >= KEY_FRACTION)] = value;
            let [code, fraction] = [keys[0] & 0x7F, keys[1] >> 2].map(i32::from);
            let [code, fraction] = key((code - code / 4) * 64 + fraction + self.transpose);
            self.score.events.extend([
                Event::Write(KEY_CODE + channel, code),
                Event::Write(KEY_FRACTION + channel, fraction),
            ]);
        } else {
            self.score.events.push(Event::Write(register, value));
        }
        3
    }

    fn write_adpcm(&mut self, register: u8, value: u8) -> Result<usize> {
        const STOP: u8 = 1;
        match register {
            0 if value & STOP != 0 => self.end_recording()?,
            1 => {
                if self.adpcm.recording.is_none() {
                    self.pass_time(SHORTEST_WAIT);
                    let divider = [1024, 768, 512, 512][usize::from(self.adpcm.divider & 3)];
                    let rate = nearest_rate(f64::from(self.adpcm.clock / divider));
                    self.adpcm.recording = Some((self.score.events.len(), rate, Vec::new()));
                    self.score.events.push(Event::Wait(0));
                }
                self.adpcm.recording.iter_mut().for_each(|(_, _, data)| data.push(value));
            }
            8..=11 => {
                let mut clock = self.adpcm.clock.to_le_bytes();
                clock[usize::from(register - 8)] = value;
                self.adpcm.clock = u32::from_le_bytes(clock);
            }
            12 => self.adpcm.divider = value,
            _ => {}
        }
        Ok(3)
    }

    fn stream(&mut self, command: &[u8]) -> Result<Option<usize>> {
        let Adpcm { bank, blocks, stream_hertz, .. } = &mut self.adpcm;
        let (length, range) = match *command {
            [0x92, _, a, b, c, d, ..] => {
                *stream_hertz = u32::from_le_bytes([a, b, c, d]);
                return Ok(Some(6));
            }
            [0x93, _, s0, s1, s2, s3, mode, c0, c1, c2, c3, ..] => {
                let [start, count] =
                    [[s0, s1, s2, s3], [c0, c1, c2, c3]].map(|it| u32::from_le_bytes(it) as usize);
                let bytes = match mode & 3 {
                    1 => count,
                    2 => count * *stream_hertz as usize / 1000,
                    _ => bank.len(),
                };
                (11, start..(start + bytes).min(bank.len()))
            }
            [0x94, _, ..] => (2, 0..0),
            [0x95, _, low, high, _, ..] => {
                let block = usize::from(u16::from_le_bytes([low, high]));
                let start = blocks.get(block).copied().unwrap_or(usize::MAX);
                (5, start..blocks.get(block + 1).copied().unwrap_or(bank.len()))
            }
            _ => return Ok(None),
        };
        let Some(data) = bank.get(range) else { bail!("it plays a sample that it does not hold") };
        let sample = Sample::new(data.to_vec(), nearest_rate(2.0 * f64::from(*stream_hertz)))?;
        self.pass_time(SHORTEST_WAIT);
        let event = self.score.play_sample(sample)?;
        self.score.events.push(event);
        Ok(Some(length))
    }

    fn end_recording(&mut self) -> Result<()> {
        if let Some((event, rate, data)) = self.adpcm.recording.take() {
            self.score.events[event] = self.score.play_sample(Sample::new(data, rate)?)?;
        }
        Ok(())
    }
}

fn nearest_rate(hertz: f64) -> Rate {
    let distance = |&(_, known): &(Rate, f64)| (known - hertz).abs() as u64;
    RATES.into_iter().min_by_key(distance).map_or(Rate::Hz15625, |(rate, _)| rate)
}

#[cfg(test)]
mod tests {
    use std::io::Write as _;

    use super::Event::{LoopStart, Step, Wait, Write};
    use super::*;

    fn file(clock: u32, loop_at: Option<u32>, commands: &[u8]) -> Vec<u8> {
        let mut bytes = [&b"Vgm "[..], &[0; 0xFC], commands].concat();
        let loop_offset = loop_at.map_or(0, |at| 0x100 + at - 0x1C);
        for (at, value) in [
            (8, 0x171),
            (0x1C, loop_offset),
            (0x30, clock),
            (0x34, 0xCC),
            (0x90, 8_000_000),
            (0x94, 2),
        ] {
            bytes[at..at + 4].copy_from_slice(&u32::to_le_bytes(value));
        }
        bytes
    }

    #[test]
    fn waits_keep_their_sum_and_packed_files_read_the_same() {
        let plain = file(
            4_000_000,
            Some(4),
            &[0x54, 8, 0x78, 0x62, 0x54, 8, 0, 0x70, 0x54, 8, 0x78, 0x62, 0x66],
        );
        let (on, off) = (Write(8, 0x78), Write(8, 0));
        assert_eq!(
            read(&plain).unwrap().events,
            [Step(1042), on, Wait(1042), LoopStart, off, on, Wait(1043)]
        );
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&plain).unwrap();
        assert_eq!(read(&packed.finish().unwrap()), read(&plain));
    }

    #[test]
    fn music_for_another_clock_keeps_its_pitch() {
        // The data sheet's A of 440 Hz, which the SDK plays as $48 and 5/64.
        let events = read(&file(3_579_545, None, &[0x54, 0x28, 0x4A, 0x66])).unwrap().events;
        assert_eq!(events[1..], [Write(0x28, 0x48), Write(0x30, 5 << 2)]);
    }

    #[test]
    fn streamed_and_logged_adpcm_become_one_sample() {
        let streamed =
            [0x67, 0x66, 4, 2, 0, 0, 0, 0x12, 0x34, 0x92, 0, 0x84, 0x1E, 0, 0, 0x95, 0, 0, 0, 0];
        let logged = [0xB7, 0, 2, 0xB7, 1, 0x12, 0x75, 0xB7, 1, 0x34, 0xB7, 0, 1, 0x66];
        let score = read(&file(4_000_000, None, &[&streamed[..], &logged].concat())).unwrap();
        assert_eq!(score.samples, [Sample { data: vec![0x12, 0x34], rate: Rate::Hz15625 }]);
        assert_eq!(score.events[1..3], [Event::Sample(0), Event::Sample(0)]);
    }

    #[test]
    fn other_chips_and_cut_files_are_named() {
        let error = |clock, commands| read(&file(clock, None, commands)).unwrap_err().to_string();
        assert!(error(0, &[0x66]).contains("not for the YM2151"));
        assert!(error(4_000_000, &[0x62, 0x52, 0, 0]).contains("command $52 at offset $101"));
        assert!(error(4_000_000, &[0x54, 8]).contains("cut short"));
    }
}

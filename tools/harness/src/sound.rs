//! What a run has played, and how that compares with a case's expectations.

use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, ensure};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use x68kit_machine::{SAMPLE_RATE, Sample};

use crate::files::{self, CONTENT_MEGABYTES};

/// As the machine makes it.
pub const WAV_FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// From peak to peak within a frame: 60 dB below the most. A steady offset is no sound.
const AUDIBLE: u16 = 64;
const MAX_SAMPLES: usize = (CONTENT_MEGABYTES as usize * 1_000_000) / size_of::<Sample>();

#[derive(Default)]
pub(crate) struct Sound {
    /// Kept only if the case compares them.
    samples: Option<Vec<Sample>>,
    /// For each frame.
    is_audible: Vec<bool>,
}

impl Sound {
    pub(crate) fn new(keeps_samples: bool) -> Self {
        Self { samples: keeps_samples.then(Vec::new), is_audible: Vec::new() }
    }

    /// Adds what was played in a frame, or in a part of it.
    pub(crate) fn add(&mut self, frame: u64, samples: &[Sample]) -> anyhow::Result<()> {
        let swing = |side: usize| {
            let levels = || samples.iter().map(|sample| sample[side]);
            levels().max().zip(levels().min()).map_or(0, |(high, low)| high.abs_diff(low))
        };
        self.is_audible.resize(frame as usize + 1, false);
        self.is_audible[frame as usize] |= swing(0).max(swing(1)) >= AUDIBLE;
        if let Some(kept) = &mut self.samples {
            kept.extend(samples);
            ensure!(kept.len() <= MAX_SAMPLES, "the sound is over {CONTENT_MEGABYTES} MB");
        }
        Ok(())
    }

    /// Why these frames are not as expected: with a sound in at least one, or in none.
    pub(crate) fn wrong_span(&self, frames: &Range<u64>, is_expected: bool) -> Option<String> {
        let Range { start, end } = *frames;
        let Some(span) = self.is_audible.get(start as usize..end as usize) else {
            return Some(format!("the run ended before frame {end}, so its sound is not known"));
        };
        match span.iter().position(|&is_audible| is_audible) {
            None if is_expected => Some(format!("frames {start}..{end} are silent")),
            Some(index) if !is_expected => {
                Some(format!("frame {} is not silent", start + index as u64))
            }
            _ => None,
        }
    }

    fn levels(&self) -> &[i16] {
        self.samples.as_deref().unwrap_or_default().as_flattened()
    }

    pub(crate) fn to_wav(&self) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut bytes, WAV_FORMAT)?;
        self.levels().iter().try_for_each(|&level| writer.write_sample(level))?;
        writer.finalize()?;
        Ok(bytes.into_inner())
    }

    /// The time in seconds from which it differs from a WAV file, if it does.
    pub(crate) fn difference(&self, path: &Path) -> anyhow::Result<Option<f64>> {
        let bytes = files::read(path)?;
        let read = || {
            let reader = WavReader::new(bytes.as_slice())?;
            ensure!(reader.spec() == WAV_FORMAT, "it is not 16-bit stereo at {SAMPLE_RATE} Hz");
            Ok(reader.into_samples().collect::<Result<Vec<i16>, _>>()?)
        };
        let expected = read().with_context(|| format!("cannot read {}", path.display()))?;
        let same = self.levels().iter().zip(&expected).take_while(|(a, b)| a == b).count();
        Ok((expected != self.levels()).then(|| (same / 2) as f64 / f64::from(SAMPLE_RATE)))
    }
}

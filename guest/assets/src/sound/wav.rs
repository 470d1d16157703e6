//! WAV files of any rate, depth and number of channels, to ADPCM.

use std::f64::consts::PI;

use hound::{SampleFormat, WavReader};
use x68kit_sdk::sound::{Rate, encode};

use super::{RATES, Sample};
use crate::error::{Error, Result, bail};

/// The resampling filter reaches this many of its zero crossings to each side.
const CROSSINGS: f64 = 8.0;

pub(crate) fn convert(bytes: &[u8], rate: Rate) -> Result<Sample> {
    let (samples, hertz) = decode(bytes)?;
    let step = hertz / RATES[rate as usize].1;
    let count = (samples.len() as f64 / step).round() as usize;
    Sample::new(vec![0; count.div_ceil(2).min(1 << 28)], rate)?;
    let level =
        |index: usize| (resample(&samples, index as f64 * step, step) * 32768.0).round() as i16;
    Sample::new(encode((0..count).map(level)), rate)
}

/// The mean of the channels, from -1 to 1, and its rate.
fn decode(bytes: &[u8]) -> Result<(Vec<f64>, f64)> {
    let unreadable = |error| match error {
        hound::Error::Unsupported => {
            Error::new("its encoding is not plain PCM: export it as 16-bit PCM")
        }
        other => Error::new(format!("cannot read it as a WAV file: {other}")),
    };
    let bytes = essentials(bytes).unwrap_or_else(|| bytes.into());
    let reader = WavReader::new(&bytes[..]).map_err(unreadable)?;
    let spec = reader.spec();
    let full_scale = 2_f64.powi(i32::from(spec.bits_per_sample) - 1);
    let samples: hound::Result<Vec<f64>> = match spec.sample_format {
        SampleFormat::Float => reader.into_samples::<f32>().map(|it| Ok(it?.into())).collect(),
        SampleFormat::Int => {
            reader.into_samples::<i32>().map(|it| Ok(f64::from(it?) / full_scale)).collect()
        }
    };
    let samples = samples.map_err(unreadable)?;
    if samples.is_empty() || spec.sample_rate == 0 {
        bail!("it holds no sound");
    }
    let mean = |frame: &[f64]| frame.iter().sum::<f64>() / f64::from(spec.channels);
    Ok((samples.chunks(spec.channels.into()).map(mean).collect(), spec.sample_rate.into()))
}

/// The file with only its format and its samples. The reader stumbles over other chunks of an odd
/// size, and over the sizes that a program leaves open when it writes to a pipe.
fn essentials(file: &[u8]) -> Option<Vec<u8>> {
    let (mut kept, mut rest) = (file.get(..12)?.to_vec(), &file[12..]);
    let mut frame_bytes = 1;
    loop {
        let (name, size) = (rest.split_off(..4)?, rest.split_off(..4)?);
        let size = u32::from_le_bytes(*size.first_chunk()?) as usize;
        let is_open = size >= i32::MAX as usize - 0xFFF;
        let body =
            rest.get(..if is_open { rest.len() / frame_bytes * frame_bytes } else { size })?;
        if name == b"fmt " {
            frame_bytes = u16::from_le_bytes(*body.get(12..)?.first_chunk()?).max(1).into();
        }
        if name == b"fmt " || name == b"data" {
            kept.extend([name, &(body.len() as u32).to_le_bytes(), body].concat());
        }
        if name == b"data" {
            return Some(kept);
        }
        rest = rest.get(size.next_multiple_of(2)..)?;
    }
}

/// The level at a place between samples, without what is too high for one in every `step`. The filter
/// is a sinc in a Hann window.
fn resample(samples: &[f64], place: f64, step: f64) -> f64 {
    let width = step.max(1.0);
    let reach = CROSSINGS * width;
    let near =
        (place - reach).ceil().max(0.0) as usize..((place + reach) as usize + 1).min(samples.len());
    let weighted = |index: usize| {
        let angle = PI * (index as f64 - place) / width;
        let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
        samples[index] * sinc * (1.0 + (angle / CROSSINGS).cos()) / 2.0
    };
    near.map(weighted).sum::<f64>() / width
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resampling_keeps_what_the_new_rate_can_hold_and_nothing_else() {
        let step = 44100.0 / 15625.0;
        let peak = |hertz: f64| {
            let wave: Vec<f64> =
                (0..4410).map(|it| (2.0 * PI * hertz * f64::from(it) / 44100.0).sin()).collect();
            (100..1000)
                .map(|it| resample(&wave, f64::from(it) * step, step).abs())
                .fold(0.0, f64::max)
        };
        assert!((0.98..1.02).contains(&peak(1000.0)));
        assert!(peak(12000.0) < 0.01);
    }
}

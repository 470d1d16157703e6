//! The default sound device of systems other than Linux, through `cpal`.

use std::time::Duration;

use anyhow::Context;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Shared;

/// A stream that plays until this is dropped.
pub(super) struct Device {
    _stream: cpal::Stream,
}

impl Device {
    pub(super) fn open(queue: Shared) -> anyhow::Result<Self> {
        let device = cpal::default_host().default_output_device().context("there is no device")?;
        let config = device.default_output_config()?.config();
        let (channels, rate) = (usize::from(config.channels), config.sample_rate);
        let fill = move |buffer: &mut [f32], _: &_| {
            let mut queue = queue.lock();
            queue.set_device_period(Duration::from_secs((buffer.len() / channels) as u64) / rate);
            buffer.fill(0.0);
            for speakers in buffer.chunks_mut(channels) {
                match (speakers, queue.pull(rate)) {
                    ([left, right, ..], level) => [*left, *right] = level,
                    (mono, [left, right]) => mono.fill(f32::midpoint(left, right)),
                }
            }
        };
        let report = |error| log::warn!("the sound device fails: {error}");
        let stream = device.build_output_stream(config, fill, report, None)?;
        stream.play()?;
        Ok(Self { _stream: stream })
    }
}

//! The sound queue, as the audio worklet runs it.

use std::time::Duration;

use x68kit_machine::Sample;
use x68kit_player::AudioQueue;

/// How late a frame may be at first, since a browser's timers are less punctual than a window's.
const FIRST_SLACK: Duration = Duration::from_millis(30);
/// Each gap adds this, so that a busy computer soon has none.
const SLACK_PER_GAP: Duration = Duration::from_millis(20);
const MAX_SLACK: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(crate) struct Speaker {
    queue: AudioQueue,
    gaps: u32,
    output: Vec<f32>,
}

pub(crate) fn encode(samples: &[Sample]) -> Vec<u8> {
    samples.as_flattened().iter().flat_map(|level| level.to_le_bytes()).collect()
}

impl Speaker {
    /// Adds [encoded](encode) sound, which `follows_on` unless the guest has stood still or jumped.
    /// Gives the number of gaps so far.
    pub(crate) fn push(&mut self, bytes: &[u8], follows_on: bool, device_period: Duration) -> u32 {
        self.gaps += u32::from(follows_on && self.queue.is_empty());
        let slack = (FIRST_SLACK + SLACK_PER_GAP * self.gaps).min(MAX_SLACK);
        self.queue.set_device_period(device_period + slack);
        let decode = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(i16::from_le_bytes);
        self.queue.push(&bytes.as_chunks().0.iter().map(decode).collect::<Vec<_>>());
        self.gaps
    }

    /// The next `count` levels of the left side, and then those of the right.
    pub(crate) fn pull(&mut self, count: usize, rate: u32) -> &[f32] {
        self.output.resize(2 * count, 0.0);
        let (left, right) = self.output.split_at_mut(count);
        for (left, right) in left.iter_mut().zip(right) {
            [*left, *right] = self.queue.pull(rate);
        }
        &self.output
    }
}

#[cfg(test)]
mod tests {
    use x68kit_machine::SAMPLE_RATE;

    use super::*;

    const MILLISECOND: usize = SAMPLE_RATE as usize / 1000;

    #[test]
    fn a_computer_that_stalls_again_and_again_soon_has_no_more_gaps() {
        let (mut speaker, frame) = (Speaker::default(), encode(&[[8192, -4096]; 20 * MILLISECOND]));
        let mut gaps = vec![speaker.push(&frame, false, Duration::ZERO)];
        // Five frames come at once, every 100 ms.
        for _ in 0..50 {
            speaker.pull(100 * MILLISECOND, SAMPLE_RATE);
            gaps.extend((0..5).map(|_| speaker.push(&frame, true, Duration::ZERO)));
        }
        assert!(gaps[50] > 0 && gaps[50] == gaps[250], "{gaps:?}");
        let levels = speaker.pull(1, SAMPLE_RATE);
        assert!((levels[0] - 0.25).abs() + (levels[1] + 0.125).abs() < 1e-3, "{levels:?}");
    }
}

//! The buffer between the machine and a sound device, with resampling and dynamic rate control.
//!
//! Two clocks never agree, so the speed of reading is adjusted, by far less than anyone hears, to
//! hold the reserve steady. When the guest stops or races, the sound fades out and starts afresh.

use std::collections::VecDeque;
use std::time::Duration;

use x68kit_machine::{SAMPLE_RATE, Sample};

const MILLISECOND: usize = SAMPLE_RATE as usize / 1000;
/// What should still be unplayed when the next frame arrives, to allow for its being late.
const RESERVE: usize = 14 * MILLISECOND;
/// The longest period of a device that [`RESERVE`] allows for.
const SHORT_PERIOD: usize = 5 * MILLISECOND;
/// With more than this unplayed, the guest has run ahead, and the surplus is dropped.
const MAX_RESERVE: usize = 36 * MILLISECOND;
/// The change of speed when the reserve is gone or doubled: 5 cents.
const MAX_RATE_ADJUSTMENT: f64 = 0.003;
/// How much one frame's reserve counts in the average.
const SMOOTHING: f64 = 0.05;
/// How much of a jump in level is left after each sample: it is gone in about 5 ms.
const FADE: f32 = 0.98;

type Level = [f32; 2];

/// Takes the machine's sound a video frame at a time, and gives it out at the device's rate.
pub struct AudioQueue {
    /// The volume, from 0 for silence to 1.
    pub gain: f32,
    /// What a device that takes long periods at once needs on top of [`RESERVE`].
    extra_reserve: usize,
    samples: VecDeque<Sample>,
    /// The last four samples taken. The output lies between the middle two, at `fraction`.
    window: [Level; 4],
    fraction: f64,
    /// How far the reserve has lately been above its target, as a part of that.
    surplus: f64,
    /// What is added to the samples so that a gap or a cut makes no click.
    offset: Level,
    /// Follows `gain`, for the same reason.
    applied_gain: f32,
}

impl Default for AudioQueue {
    fn default() -> Self {
        Self {
            gain: 1.0,
            extra_reserve: 0,
            samples: VecDeque::new(),
            window: Default::default(),
            fraction: 0.0,
            surplus: 0.0,
            offset: Level::default(),
            applied_gain: 1.0,
        }
    }
}

impl AudioQueue {
    /// Says how much sound the device takes at once.
    pub fn set_device_period(&mut self, period: Duration) {
        let samples = period.as_secs_f64() * f64::from(SAMPLE_RATE);
        self.extra_reserve = (samples as usize).saturating_sub(SHORT_PERIOD);
    }

    /// Whether all that was pushed has been played, so that the next frame comes after a gap.
    pub fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }

    /// Adds the sound of one video frame.
    pub fn push(&mut self, frame: &[Sample]) {
        let Some(&first) = frame.first() else { return };
        let (reserve, target) = (self.samples.len(), RESERVE + self.extra_reserve);
        self.surplus += SMOOTHING * (reserve as f64 / target as f64 - 1.0 - self.surplus);
        if reserve == 0 {
            self.samples.resize(target, first);
            self.cut_to(first);
        } else if reserve > MAX_RESERVE + 2 * self.extra_reserve {
            self.samples.drain(..reserve - target);
            self.cut_to(self.samples[0]);
        }
        self.samples.extend(frame);
    }

    /// The next level, from -1 to 1, for a device that takes `rate` of them a second.
    pub fn pull(&mut self, rate: u32) -> Level {
        let adjustment = 1.0 + MAX_RATE_ADJUSTMENT * self.surplus.clamp(-1.0, 1.0);
        self.fraction += adjustment * f64::from(SAMPLE_RATE) / f64::from(rate);
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            match self.samples.pop_front() {
                Some(next) => {
                    self.window.rotate_left(1);
                    self.window[3] = next.map(level);
                }
                None => self.cut_to([0; 2]),
            }
        }
        self.applied_gain += (self.gain - self.applied_gain) * (1.0 - FADE);
        self.offset = self.offset.map(|offset| offset * FADE);
        [0, 1].map(|side| self.applied_gain * self.output(side))
    }

    fn output(&self, side: usize) -> f32 {
        interpolate(self.window.map(|level| level[side]), self.fraction as f32) + self.offset[side]
    }

    /// Goes on from a sample that does not follow the last one.
    fn cut_to(&mut self, sample: Sample) {
        self.offset =
            [0, 1].map(|side| self.window[2][side] + self.offset[side] - level(sample[side]));
        self.window = [sample.map(level); 4];
    }
}

fn level(sample: i16) -> f32 {
    f32::from(sample) / 32_768.0
}

/// A Catmull-Rom spline.
fn interpolate([before, from, to, after]: [f32; 4], at: f32) -> f32 {
    let cubic = 3.0 * (from - to) + after - before;
    let square = 2.0 * before - 5.0 * from + 4.0 * to - after;
    from + 0.5 * at * (to - before + at * (square + at * cubic))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    const RATE: u32 = 48_000;
    const FRAME: usize = 1127;
    const HERTZ: f64 = 440.0;
    /// The most that a half-scale tone moves between two of the device's samples.
    const STEEPEST: f32 = (0.5 * TAU * HERTZ) as f32 / RATE as f32;

    /// Plays a tone whose frames arrive at `arrival(frame)` seconds of the device's clock. Gives
    /// the left side, and the most that was waiting when a frame arrived.
    fn listen(seconds: usize, arrival: impl FnMut(usize) -> f64) -> (Vec<f32>, usize) {
        listen_in_periods(240, seconds, arrival)
    }

    fn listen_in_periods(
        period: u32,
        seconds: usize,
        mut arrival: impl FnMut(usize) -> f64,
    ) -> (Vec<f32>, usize) {
        let tone = |n: usize| (TAU * HERTZ * n as f64 / f64::from(SAMPLE_RATE)).sin() * 16_384.0;
        let (mut queue, mut heard, mut longest) = (AudioQueue::default(), Vec::new(), 0);
        queue.set_device_period(Duration::from_secs(period.into()) / RATE);
        for frame in 0..seconds * SAMPLE_RATE as usize / FRAME {
            let due = (arrival(frame) * f64::from(RATE)) as usize;
            while heard.len() < due {
                heard.extend((0..period).map(|_| queue.pull(RATE)[0]));
            }
            let samples: Vec<_> = (0..FRAME).map(|n| [tone(frame * FRAME + n) as i16; 2]).collect();
            queue.push(&samples);
            longest = longest.max(queue.samples.len() - FRAME);
        }
        (heard, longest)
    }

    fn on_time(frame: usize) -> f64 {
        (frame * FRAME) as f64 / f64::from(SAMPLE_RATE)
    }

    fn largest_step(heard: &[f32]) -> f32 {
        heard.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    }

    /// A sine is fixed by its last two samples, so any gap or cut shows as an error.
    fn worst_error(heard: &[f32]) -> f32 {
        let turn = 2.0 * (TAU * HERTZ / f64::from(RATE)).cos() as f32;
        let error = |three: &[f32]| (three[2] - turn * three[1] + three[0]).abs();
        heard.windows(3).map(error).fold(0.0, f32::max)
    }

    #[test]
    fn a_device_with_long_periods_hears_no_gap() {
        for period in [1024, 1536, 2048, 8192] {
            let mut random = fastrand::Rng::with_seed(68);
            let (heard, _) = listen_in_periods(period, 10, |n| on_time(n) + random.f64() * 0.004);
            let worst = worst_error(&heard[24_000..]);
            assert!(worst < 0.0005, "periods of {period}: an error of {worst}");
        }
    }

    #[test]
    fn drifting_clocks_and_late_frames_leave_a_tone_unbroken() {
        for drift in [0.9995, 1.0005] {
            let mut random = fastrand::Rng::with_seed(68);
            let (heard, longest) = listen(60, |n| on_time(n) * drift + random.f64() * 0.004);
            let worst = worst_error(&heard[4800..]);
            assert!(worst < 0.0005, "drift {drift}: an error of {worst}");
            assert!(longest < 25 * MILLISECOND, "drift {drift}: {longest} samples waited");
        }
    }

    #[test]
    fn a_pause_fades_to_silence_and_back_without_a_click() {
        let (heard, _) = listen(2, |n| on_time(n) + if n < 50 { 0.0 } else { 0.5 });
        assert!(heard[50_000..65_000].iter().all(|level| level.abs() < 1e-4));
        assert!(heard[80_000..].iter().any(|&level| level > 0.49));
        assert!(largest_step(&heard) < 2.0 * STEEPEST);
    }

    #[test]
    fn a_guest_that_races_does_not_build_up_a_delay() {
        let (heard, longest) = listen(5, |n| on_time(n) / 4.0);
        assert!(longest <= MAX_RESERVE);
        assert!(largest_step(&heard) < 2.5 * STEEPEST);
    }

    #[test]
    fn the_gain_scales_the_sound_down_to_silence() {
        let mut queue = AudioQueue::default();
        for (gain, expected) in [(0.5, [0.25, -0.125]), (0.0, [0.0; 2])] {
            queue.gain = gain;
            queue.push(&[[16_384, -8_192]; 2000]);
            let last = (0..1000).map(|_| queue.pull(RATE)).last().unwrap();
            assert!((last[0] - expected[0]).abs() + (last[1] - expected[1]).abs() < 1e-4);
        }
    }
}

//! Fitting the picture into the window.
//!
//! The scale is seldom a whole number. Repeating pixels would make strokes uneven and interpolating
//! would blur them, so only a window pixel that straddles two of the picture's is a blend.

use std::ops::Range;

use x68kit_machine::Frame;

/// A weight of 1.
const WHOLE: usize = 256;

/// Where a window pixel starts along one axis of the picture, and its share of the next pixel there.
#[derive(Clone, Copy)]
struct Tap {
    source: usize,
    next_weight: u32,
}

fn taps(sources: usize, targets: usize) -> Vec<Tap> {
    let tap = |target: usize| {
        let source = target * sources / targets;
        let spill = ((target + 1) * sources).saturating_sub((source + 1) * targets);
        Tap { source, next_weight: (spill * WHOLE / sources) as u32 }
    };
    (0..targets).map(tap).collect()
}

fn blend(first: u32, second: u32, second_weight: u32) -> u32 {
    let mix = |mask: u32| {
        let sum = (first & mask) * (WHOLE as u32 - second_weight) + (second & mask) * second_weight;
        sum >> 8 & mask
    };
    mix(0xFF_00FF) | mix(0x00_FF00)
}

/// The place of pictures of one shape in a window of one size.
pub(super) struct Scaler {
    window: (usize, usize),
    picture: (usize, usize, u32),
    left: usize,
    top: usize,
    columns: Vec<Tap>,
    rows: Vec<Tap>,
}

fn shape(frame: &Frame) -> (usize, usize, u32) {
    (frame.width, frame.height, frame.aspect.to_bits())
}

impl Scaler {
    /// Centres the picture, as large as its shape allows. Neither may be empty.
    pub(super) fn new(frame: &Frame, window: (usize, usize)) -> Self {
        let width = ((window.1 as f32 * frame.aspect).round() as usize).clamp(1, window.0);
        let height = ((width as f32 / frame.aspect).round() as usize).clamp(1, window.1);
        Self {
            window,
            picture: shape(frame),
            left: (window.0 - width) / 2,
            top: (window.1 - height) / 2,
            columns: taps(frame.width, width),
            rows: taps(frame.height, height),
        }
    }

    pub(super) fn fits(&self, frame: &Frame, window: (usize, usize)) -> bool {
        (self.picture, self.window) == (shape(frame), window)
    }

    /// The picture's pixel at a point of the window, or the nearest one.
    pub(super) fn pixel_at(&self, x: f64, y: f64) -> (usize, usize) {
        let source = |taps: &[Tap], at: usize| taps[at.min(taps.len() - 1)].source;
        (
            source(&self.columns, (x as usize).saturating_sub(self.left)),
            source(&self.rows, (y as usize).saturating_sub(self.top)),
        )
    }

    /// Draws the window's rows that show any of the picture's `lines`, and says which they are.
    pub(super) fn draw(
        &self,
        frame: &Frame,
        lines: Range<usize>,
        window: &mut [u32],
    ) -> Range<usize> {
        let first = self.rows.partition_point(|tap| tap.source + 1 < lines.start);
        let end = self.rows.partition_point(|tap| tap.source < lines.end);
        // Two neighbouring lines, already stretched to the window's width.
        let mut stretched = [(); 2].map(|()| (usize::MAX, vec![0; self.columns.len()]));
        for (row, tap) in (self.top + first..).zip(&self.rows[first..end]) {
            let next = tap.source + usize::from(tap.next_weight != 0);
            for line in [tap.source, next] {
                let (held, pixels) = &mut stretched[line % 2];
                if std::mem::replace(held, line) != line {
                    self.stretch(&frame.pixels[line * frame.width..][..frame.width], pixels);
                }
            }
            let [upper, lower] = [tap.source, next].map(|line| &stretched[line % 2].1);
            let output = &mut window[row * self.window.0 + self.left..][..upper.len()];
            if tap.next_weight == 0 {
                output.copy_from_slice(upper);
            } else {
                for (pixel, (&upper, &lower)) in output.iter_mut().zip(upper.iter().zip(lower)) {
                    *pixel = blend(upper, lower, tap.next_weight);
                }
            }
        }
        self.top + first..self.top + end
    }

    fn stretch(&self, line: &[u32], output: &mut [u32]) {
        for (pixel, &Tap { source, next_weight }) in output.iter_mut().zip(&self.columns) {
            *pixel = match next_weight {
                0 => line[source],
                _ => blend(line[source], line[source + 1], next_weight),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scaled(frame: &Frame, window: (usize, usize)) -> Vec<u32> {
        let mut pixels = vec![0; window.0 * window.1];
        Scaler::new(frame, window).draw(frame, 0..frame.height, &mut pixels);
        pixels
    }

    #[test]
    fn the_picture_keeps_its_shape_between_bars() {
        let frame = Frame { width: 2, height: 2, pixels: vec![1, 2, 3, 4], aspect: 2.0 };
        assert_eq!(scaled(&frame, (6, 2)), [0, 1, 1, 2, 2, 0, 0, 3, 3, 4, 4, 0]);
        assert_eq!(scaled(&frame, (4, 4)), [0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 0, 0, 0, 0]);
        let scaler = Scaler::new(&frame, (6, 2));
        assert_eq!([-3.0, 2.9, 3.0, 99.0].map(|x| scaler.pixel_at(x, 1.0).0), [0, 0, 1, 1]);
    }

    #[test]
    fn only_a_pixel_that_straddles_two_is_blended() {
        let frame = Frame { width: 2, height: 1, pixels: vec![0xFE_0000, 0x00_FE00], aspect: 3.0 };
        assert_eq!(scaled(&frame, (3, 1)), [0xFE_0000, 0x7F_7F00, 0x00_FE00]);
    }

    #[test]
    fn redrawing_a_changed_line_equals_redrawing_all() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..300 {
            let [width, height, window_width, window_height] =
                [(); 4].map(|()| random.usize(1..40));
            let pixels = (0..width * height).map(|_| random.u32(..1 << 24)).collect();
            let mut frame = Frame { width, height, pixels, aspect: 4.0 / 3.0 };
            let (window, line) = ((window_width, window_height), random.usize(..height));
            let mut pixels = scaled(&frame, window);
            frame.pixels[line * width..][..width].fill(0);
            Scaler::new(&frame, window).draw(&frame, line..line + 1, &mut pixels);
            assert_eq!(pixels, scaled(&frame, window));
        }
    }
}

//! The picture, as the rows of a canvas that have changed.

use serde::Serialize;
use x68kit_machine::Frame;

use crate::bytes::Bytes;

/// What the page has been given.
#[derive(Default)]
pub(crate) struct Canvas {
    shape: (usize, usize, u32),
    pixels: Vec<u32>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Update {
    width: usize,
    height: usize,
    aspect: f32,
    /// The first row that has changed.
    top: usize,
    /// From there to the last that has, as RGBA.
    rows: Bytes,
}

/// Whether it shows no more than the console's cursor.
pub(crate) fn is_blank(frame: &Frame) -> bool {
    const CURSOR_PIXELS: usize = 8 * 16;
    let background = frame.pixels.last().copied().unwrap_or(0);
    frame.pixels.iter().filter(|&&pixel| pixel != background).count() <= CURSOR_PIXELS
}

impl Canvas {
    /// What makes it show `frame`, unless it does.
    pub(crate) fn update(&mut self, frame: &Frame) -> Option<Update> {
        let &Frame { width, height, aspect, .. } = frame;
        if frame.pixels.is_empty() {
            return None;
        }
        let shape = (width, height, aspect.to_bits());
        if std::mem::replace(&mut self.shape, shape) != shape {
            // No colour has the top byte set.
            self.pixels = vec![u32::MAX; frame.pixels.len()];
        }
        // WebAssembly's `memcmp` goes by bytes, and this by vectors.
        let differs = |(old, new): (&[u32], &[u32])| {
            old.iter().zip(new).fold(0, |bits, (old, new)| bits | old ^ new) != 0
        };
        let mut rows = self.pixels.chunks_exact(width).zip(frame.pixels.chunks_exact(width));
        let top = rows.position(differs)?;
        let bottom = rows.rposition(differs).map_or(top, |below| top + 1 + below);
        let changed = top * width..(bottom + 1) * width;
        let new = &frame.pixels[changed.clone()];
        self.pixels[changed].copy_from_slice(new);
        let rgba = |pixel: &u32| (pixel << 8 | 0xFF).to_be_bytes();
        let rows = Bytes(new.iter().map(rgba).collect::<Vec<_>>().into_flattened());
        Some(Update { width, height, aspect, top, rows })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_rows_from_the_first_change_to_the_last_are_sent() {
        let mut frame = Frame { width: 1, height: 5, pixels: vec![0; 5], aspect: 1.0 };
        let mut canvas = Canvas::default();
        let mut sent = |frame: &Frame| canvas.update(frame).map(|it| (it.top, it.rows.0));
        assert_eq!(sent(&frame), Some((0, [0, 0, 0, 255].repeat(5))));
        assert_eq!(sent(&frame), None);
        (frame.pixels[1], frame.pixels[3]) = (0x01_0203, 0x04_0506);
        assert_eq!(sent(&frame), Some((1, vec![1, 2, 3, 255, 0, 0, 0, 255, 4, 5, 6, 255])));
        frame.pixels[4] = 7;
        assert_eq!(sent(&frame), Some((4, vec![0, 0, 7, 255])));
        (frame.width, frame.height) = (5, 1);
        assert_eq!(sent(&frame).map(|it| it.1.len()), Some(20));
    }
}

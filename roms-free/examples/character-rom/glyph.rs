//! A character's picture.

/// A bitmap, row by row.
#[derive(Clone)]
pub(crate) struct Glyph {
    pub(crate) width: usize,
    pub(crate) height: usize,
    ink: Vec<bool>,
}

impl Glyph {
    pub(crate) fn from_fn(width: usize, height: usize, ink: impl Fn(usize, usize) -> bool) -> Self {
        Self {
            width,
            height,
            ink: (0..width * height).map(|at| ink(at % width, at / width)).collect(),
        }
    }

    /// Scales it. A pixel is inked if any pixel that falls in it is, so thin strokes survive.
    pub(crate) fn resized(&self, width: usize, height: usize) -> Self {
        let sources = |at: usize, old: usize, new: usize| {
            let first = at * old / new;
            first..((at + 1) * old / new).max(first + 1)
        };
        Self::from_fn(width, height, |x, y| {
            sources(y, self.height, height)
                .any(|y| sources(x, self.width, width).any(|x| self.ink[y * self.width + x]))
        })
    }

    /// As the ROM stores it.
    pub(crate) fn packed(&self) -> Vec<u8> {
        let byte =
            |pixels: &[bool]| (0..).zip(pixels).map(|(x, &ink)| u8::from(ink) << (7 - x)).sum();
        self.ink.chunks(self.width).flat_map(|row| row.chunks(8).map(byte)).collect()
    }
}

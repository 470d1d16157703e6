//! The order of the layers, and the backgrounds' scroll registers on their own.

use super::Point;
use super::ports::{BACKGROUND_SCROLL, LAYER_PRIORITIES};
use crate::sys::supervisor;

/// One of the three layers of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The sprites, with the tiled backgrounds.
    Sprites = 12,
    /// The text.
    Text = 10,
    /// All pages of the bitmap.
    Bitmap = 8,
}

/// A layer's number is the place of its two bits in the register.
#[track_caller]
pub(super) fn set_order(front_to_back: [Layer; 3]) {
    let [front, middle, back] = front_to_back;
    assert!(front != middle && middle != back && back != front, "a layer is named twice");
    let ranks = 1 << middle as u16 | 2 << back as u16;
    supervisor(|| LAYER_PRIORITIES.modify(0x3F00, ranks));
}

/// The backgrounds' scroll registers. They are apart from [`Sprites`](super::Sprites) so that a
/// raster handler can borrow them, and never has to wait for the program.
pub struct Scroll(pub(super) ());

impl Scroll {
    /// Puts this pixel of a background at the screen's top left.
    ///
    /// # Panics
    /// If `background` is not 0 or 1.
    #[track_caller]
    pub fn set(&mut self, background: u8, origin: Point) {
        assert!(background < 2, "the screen has no such background");
        let registers = BACKGROUND_SCROLL.at(2 * usize::from(background));
        supervisor(|| registers.copy_from(&[origin.x, origin.y], |value| value as u16));
    }
}

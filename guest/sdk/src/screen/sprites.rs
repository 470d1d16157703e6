//! The 128 sprites, and the patterns and colours that they share with the backgrounds.

use super::ports::{BACKGROUND_MAPS, BLOCK_PALETTES, PATTERNS, SPRITES};
use super::{Background, Color, Pattern, Point, Resolution, Tile};
use crate::sys::{iocs, supervisor};

/// The hardware's coordinates of the screen's top left corner.
const ORIGIN: i32 = 16;
const HIDDEN: u16 = 0;

/// Where a sprite stands among the backgrounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Before both.
    Front = 3,
    /// Between background 0 and background 1.
    Middle = 2,
    /// Behind both.
    Back = 1,
}

/// Pictures that move without redrawing anything. At one depth, the lower number is in front.
///
/// One line of the screen shows at most 32 of them.
pub struct Sprites {
    backgrounds: u8,
}

impl Sprites {
    /// How many sprites there are.
    pub const COUNT: u8 = 128;
    /// How many patterns there are. All start transparent.
    pub const PATTERNS: u8 = 128;

    pub(super) fn new(resolution: Resolution) -> Self {
        iocs::start_sprites();
        supervisor(|| BACKGROUND_MAPS.fill(2 * Background::CELLS, 0));
        Self { backgrounds: resolution.backgrounds() }
    }

    /// Stores a pattern.
    ///
    /// # Panics
    /// If `number` is not below [`PATTERNS`](Self::PATTERNS).
    pub fn set_pattern(&mut self, number: u8, pattern: &Pattern) {
        assert!(number < Self::PATTERNS, "there is no such pattern");
        let place = PATTERNS.at(usize::from(number) * pattern.0.len());
        supervisor(|| place.copy_from(&pattern.0, |word| word));
    }

    /// Sets the colours of a palette block, from index 1 up.
    ///
    /// # Panics
    /// If `block` is not 1 to 15, or there are more than 15 colours.
    pub fn set_colors(&mut self, block: u8, colors: &[Color]) {
        assert!((1..16).contains(&block), "palette blocks are numbered 1 to 15");
        assert!(colors.len() < 16, "a palette block holds 15 colours");
        let place = BLOCK_PALETTES.at(usize::from(block) * 16 + 1);
        supervisor(|| place.copy_from(colors, Color::to_bits));
    }

    /// Shows a sprite with its top left at a point, which may be off the screen.
    ///
    /// # Panics
    /// If `number` is not below [`COUNT`](Self::COUNT).
    pub fn show(&mut self, number: u8, at: Point, tile: Tile, depth: Depth) {
        let [x, y] = [at.x, at.y].map(|value| value.wrapping_add(ORIGIN) as u32);
        // The registers have ten bits, so a far sprite would wrap back into view.
        let depth = if (x | y) < 1024 { depth as u16 } else { HIDDEN };
        write_sprite(number, [x as u16, y as u16, tile.0, depth]);
    }

    /// Hides a sprite.
    ///
    /// # Panics
    /// If `number` is not below [`COUNT`](Self::COUNT).
    pub fn hide(&mut self, number: u8) {
        write_sprite(number, [0, 0, 0, HIDDEN]);
    }

    /// A tiled background. Number 0 is the front one.
    ///
    /// # Panics
    /// If the [`Resolution`] has no such background.
    pub fn background(&mut self, number: u8) -> Background<'_> {
        assert!(number < self.backgrounds, "the screen has no such background");
        Background::new(number)
    }
}

fn write_sprite(number: u8, registers: [u16; 4]) {
    assert!(number < Sprites::COUNT, "there is no such sprite");
    let place = SPRITES.at(usize::from(number) * registers.len());
    supervisor(|| place.copy_from(&registers, |word| word));
}

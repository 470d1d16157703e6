//! Which lines need drawing again.
//!
//! Drawing a line advances a counter. Each part of the scene notes the counter when it changes and
//! each line when it is drawn, so a line is current if all that it shows is older than it is. That
//! holds even when a change falls between two lines of one frame.

use super::Geometry;
use super::sprites::{self, BANDS};
use crate::video::Scene;
use crate::video::controller::show;
use crate::video::graphics::SIDE;

const TEXT_BLOCKS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Changes {
    counter: u64,
    /// Registers, palettes and patterns, which may show on any line.
    everything: u64,
    text_blocks: [u64; TEXT_BLOCKS],
    graphics_rows: [u64; SIDE],
    sprite_bands: [u64; BANDS],
    lines: Vec<u64>,
}

impl Default for Changes {
    fn default() -> Self {
        Self {
            counter: 0,
            everything: 0,
            text_blocks: [0; _],
            graphics_rows: [0; _],
            sprite_bands: [0; _],
            lines: Vec::new(),
        }
    }
}

impl Changes {
    pub(super) fn everything(&mut self) {
        self.everything = self.counter;
    }

    pub(super) fn text_block(&mut self, block: usize) {
        self.text_blocks[block % TEXT_BLOCKS] = self.counter;
    }

    pub(super) fn graphics_row(&mut self, row: usize) {
        self.graphics_rows[row % SIDE] = self.counter;
    }

    /// A sprite with this y coordinate has come, gone or changed.
    pub(super) fn sprite_at(&mut self, top: usize) {
        for band in sprites::bands(top) {
            self.sprite_bands[band] = self.counter;
        }
    }

    /// Starts over with a picture of `height` lines, none of them drawn.
    pub(super) fn reset(&mut self, height: usize) {
        self.lines = vec![0; height];
    }

    /// Says whether `line` is out of date, and counts it as drawn. What happens in a hidden layer
    /// does not count, since showing it changes everything.
    pub(super) fn claim(&mut self, scene: &Scene, geometry: Geometry, line: usize) -> bool {
        self.counter += 1;
        let drawn = std::mem::replace(&mut self.lines[line], self.counter);
        let y = geometry.bitmap_row(line);
        let text = || self.text_blocks[(scene.crtc.text_scroll().1 + y) / 4 % TEXT_BLOCKS];
        let graphics = |page| self.graphics_rows[(scene.crtc.graphics_scroll(page).1 + y) % SIDE];
        let sprites = || self.sprite_bands[sprites::band_of_line(scene, geometry, line)];
        drawn <= self.everything
            || scene.controller.shows(show::TEXT) && drawn <= text()
            || scene.controller.shows_graphics() && (0..4).any(|page| drawn <= graphics(page))
            || scene.shows_sprites() && drawn <= sprites()
    }

    /// Notes that `line` shows something older than the scene.
    pub(super) fn invalidate(&mut self, line: usize) {
        self.lines[line] = 0;
    }
}

//! A line of the graphics layer: the pages' indices, and their colours.

use super::frame::MAX_WIDTH;
use crate::video::controller::{Controller, show};
use crate::video::graphics::SIDE;
use crate::video::{Depth, Scene};

#[derive(Clone, Debug)]
pub(super) struct GraphicsLine {
    /// The index in the first page.
    pub(super) first: [u16; MAX_WIDTH],
    /// The frontmost index other than 0 in the pages behind it.
    pub(super) behind: [u16; MAX_WIDTH],
}

impl Default for GraphicsLine {
    fn default() -> Self {
        Self { first: [0; _], behind: [0; _] }
    }
}

/// The colour word of an index.
#[inline]
pub(super) fn colour(controller: &Controller, depth: Depth, index: u16) -> u16 {
    let palette = &controller.graphics_palette;
    let [high, low] = index.to_be_bytes().map(usize::from);
    if depth != Depth::Colours65536 {
        return palette[low];
    }
    // Each byte is translated apart: even words hold two low bytes, and odd words two high ones.
    let byte = |word: usize, byte: usize| palette[word].to_be_bytes()[byte & 1];
    u16::from_be_bytes([byte(high | 1, high), byte(low & !1, low)])
}

/// Lays one 4-bit page's share of line `y` into `line` with `merge`, which takes the old value.
fn lay(scene: &Scene, slot: usize, y: usize, line: &mut [u16], merge: impl Fn(u16, u16) -> u16) {
    let controller = &scene.controller;
    let large = controller.depth() == Depth::LargePlane;
    if !large && !controller.shows(1 << slot) {
        return;
    }
    let (mut x, scroll_y) =
        scene.crtc.graphics_scroll(if large { 0 } else { controller.page_in(slot) });
    let row = scene.graphics.row(scroll_y + y);
    let mut line = line;
    while !line.is_empty() {
        let quadrant = (scroll_y + y) / SIDE % 2 * 2 + x / SIDE % 2;
        let shift = 4 * controller.page_in(if large { quadrant } else { slot });
        let words = &row[x % SIDE..];
        let (run, rest) = line.split_at_mut(words.len().min(line.len()));
        for (pixel, word) in run.iter_mut().zip(words) {
            *pixel = merge(*pixel, word >> shift & 0xF);
        }
        (x, line) = (x + run.len(), rest);
    }
}

impl GraphicsLine {
    /// Says whether graphics are shown at all.
    pub(super) fn draw(&mut self, scene: &Scene, y: usize, width: usize) -> bool {
        let depth = scene.controller.depth();
        let switches = if depth == Depth::LargePlane { show::LARGE_PLANE } else { show::SLOTS };
        if !scene.controller.shows(switches) {
            return false;
        }
        let (first, behind) = (&mut self.first[..width], &mut self.behind[..width]);
        first.fill(0);
        behind.fill(0);
        let nibble = |slot, line: &mut [u16], place: usize| {
            lay(scene, slot, y, line, |old, new| old | new << (4 * place));
        };
        match depth {
            Depth::LargePlane => nibble(0, first, 0),
            Depth::Colours16 => {
                nibble(0, first, 0);
                for slot in 1..4 {
                    lay(scene, slot, y, behind, |old, new| if old == 0 { new } else { old });
                }
            }
            Depth::Colours256 => {
                for place in 0..2 {
                    nibble(place, first, place);
                    nibble(2 + place, behind, place);
                }
            }
            Depth::Colours65536 => (0..4).for_each(|slot| nibble(slot, first, slot)),
        }
        true
    }

    /// The colour of the frontmost page that is not transparent, for each pixel.
    pub(super) fn colours(&self, controller: &Controller, colours: &mut [u16]) {
        for ((colour, &first), &behind) in colours.iter_mut().zip(&self.first).zip(&self.behind) {
            *colour = if first == 0 { behind } else { first };
        }
        let depth = controller.depth();
        for index in colours {
            *index = colour(controller, depth, *index);
        }
    }
}

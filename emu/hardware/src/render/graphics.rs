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
    /// The index in the second page, shown or not. It is filled in only for translucency.
    pub(super) second: [u16; MAX_WIDTH],
}

impl Default for GraphicsLine {
    fn default() -> Self {
        Self { first: [0; _], behind: [0; _], second: [0; _] }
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

/// Fills `line` with the indices of a page whose nibbles, from the lowest, are in `slots`.
fn gather(scene: &Scene, slots: impl Iterator<Item = usize>, y: usize, line: &mut [u16]) {
    let nibbles = scene.controller.depth().nibbles();
    line.fill(0);
    for slot in slots {
        let shift = 4 * (slot % nibbles);
        lay(scene, slot, y, line, |old, new| old | new << shift);
    }
}

impl GraphicsLine {
    /// Says whether graphics are shown at all.
    pub(super) fn draw(&mut self, scene: &Scene, y: usize, width: usize) -> bool {
        let controller = &scene.controller;
        let depth = controller.depth();
        let large = depth == Depth::LargePlane;
        if !controller.shows(if large { show::LARGE_PLANE } else { show::SLOTS }) {
            return false;
        }
        let shown = |slot: &usize| large || controller.shows(1 << slot);
        let first_page = 0..depth.nibbles();
        let second_page = first_page.end..if large { 0 } else { (2 * first_page.end).min(4) };
        gather(scene, first_page.filter(shown), y, &mut self.first[..width]);
        let behind = &mut self.behind[..width];
        gather(scene, second_page.clone().filter(shown), y, behind);
        if depth == Depth::Colours16 {
            // Where the lowest bit marks pixels, index 1 is as transparent as 0.
            let marking = controller.shows(show::EFFECT) && controller.shows(show::MARK_BY_INDEX);
            let clear = u16::from(marking);
            for slot in (2..4).filter(shown) {
                lay(scene, slot, y, behind, |old, new| if old <= clear { new } else { old });
            }
        }
        if controller.shows(show::EFFECT) && controller.shows(show::MIX_WITH_SECOND_PAGE) {
            gather(scene, second_page, y, &mut self.second[..width]);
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

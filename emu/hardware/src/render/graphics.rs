//! A line of the graphics layer: the pages' palette indices.

use std::ops::Range;

use super::colour::of_graphics;
use super::frame::MAX_WIDTH;
use crate::video::controller::show;
use crate::video::graphics::SIDE;
use crate::video::{Depth, Scene};

#[derive(Clone, Debug)]
pub(super) struct GraphicsLine {
    /// The frontmost index other than 0.
    pub(super) front: [u16; MAX_WIDTH],
    /// The index in the first page. It is filled in only for the effects.
    pub(super) first: [u16; MAX_WIDTH],
    /// The index in the second page, shown or not. It is filled in only for translucency.
    pub(super) second: [u16; MAX_WIDTH],
    pub(super) ink: Ink,
}

impl Default for GraphicsLine {
    fn default() -> Self {
        Self { front: [0; _], first: [0; _], second: [0; _], ink: Ink([None; _]) }
    }
}

/// For each row of VRAM, the bits that are set in any of its words, unless it has changed since. Most
/// programs leave some of the pages that they show blank.
#[derive(Clone, Debug)]
pub(super) struct Ink([Option<u16>; SIDE]);

impl Ink {
    pub(super) fn invalidate(&mut self, rows: Range<usize>) {
        self.0[rows].fill(None);
    }

    fn of_row(&mut self, scene: &Scene, y: usize) -> u16 {
        let all = || scene.graphics.row(y).iter().fold(0, |ink, word| ink | word);
        *self.0[y % SIDE].get_or_insert_with(all)
    }

    /// A bit for each slot that may have an index other than 0 on line `y`.
    fn slots(&mut self, scene: &Scene, y: usize) -> u16 {
        let controller = &scene.controller;
        let mut of_page = |page| self.of_row(scene, scene.crtc.graphics_scroll(page).1 + y);
        if controller.depth() == Depth::LargePlane {
            return u16::from(of_page(0) != 0);
        }
        (0..4).fold(0, |slots, slot| {
            let page = controller.page_in(slot);
            slots | u16::from(of_page(page) & 0xF << (4 * page) != 0) << slot
        })
    }
}

/// Lays line `y` of the neighbouring 4-bit pages in `slots` into `line` with `merge`, which takes
/// the old value and the new.
fn lay(
    scene: &Scene,
    slots: Range<usize>,
    y: usize,
    mut line: &mut [u16],
    merge: impl Fn(u16, u16) -> u16,
) {
    let controller = &scene.controller;
    let large = controller.depth() == Depth::LargePlane;
    let (mut x, scroll_y) =
        scene.crtc.graphics_scroll(if large { 0 } else { controller.page_in(slots.start) });
    let (row, mask) = (scene.graphics.row(scroll_y + y), u16::MAX >> (16 - 4 * slots.len()));
    while !line.is_empty() {
        let quadrant = (scroll_y + y) / SIDE % 2 * 2 + x / SIDE % 2;
        let shift = 4 * controller.page_in(if large { quadrant } else { slots.start });
        let words = &row[x % SIDE..];
        let (run, rest) = line.split_at_mut(words.len().min(line.len()));
        for (pixel, word) in run.iter_mut().zip(words) {
            *pixel = merge(*pixel, word >> shift & mask);
        }
        (x, line) = (x + run.len(), rest);
    }
}

/// Whether the pages in `slots` lie side by side in a word and scroll together, as they do unless a
/// program is after an effect.
fn is_one_field(scene: &Scene, slots: Range<usize>) -> bool {
    let lowest = scene.controller.page_in(slots.start);
    let scroll = |page| {
        let (x, y) = scene.crtc.graphics_scroll(page);
        (x % SIDE, y % SIDE)
    };
    (lowest..).zip(slots).all(|(page, slot)| {
        scene.controller.page_in(slot) == page && scroll(page) == scroll(lowest)
    })
}

/// Fills `line` with the indices of the page whose nibbles, from the lowest, are in `slots`. Only
/// the slots whose bits are set in `shown` count.
fn gather(scene: &Scene, slots: Range<usize>, shown: u16, y: usize, line: &mut [u16]) {
    let is_shown = |slot: &usize| shown >> slot & 1 != 0;
    let is_whole = !slots.is_empty() && slots.clone().all(|slot| is_shown(&slot));
    if is_whole && is_one_field(scene, slots.clone()) {
        return lay(scene, slots, y, line, |_, new| new);
    }
    line.fill(0);
    for slot in slots.clone().filter(is_shown) {
        let shift = 4 * (slot - slots.start);
        lay(scene, slot..slot + 1, y, line, |old, new| old | new << shift);
    }
}

/// `front`, unless it is transparent.
pub(super) fn over(front: u16, rear: u16) -> u16 {
    if front == 0 { rear } else { front }
}

impl GraphicsLine {
    /// Says whether the line can make a difference to the picture. If not, it is left undrawn.
    pub(super) fn draw(&mut self, scene: &Scene, y: usize, width: usize) -> bool {
        let controller = &scene.controller;
        let depth = controller.depth();
        let large = depth == Depth::LargePlane;
        let switched_on = if large { 1 } else { controller.shown_slots() };
        let shown = switched_on & self.ink.slots(scene, y);
        if shown == 0 && !controller.has_effects() && of_graphics(controller, depth, 0) == 0 {
            return false;
        }
        let first_page = 0..depth.nibbles();
        let second_page = first_page.end..if large { 1 } else { (2 * first_page.end).min(4) };
        let has_effect = controller.shows(show::EFFECT);
        if has_effect && controller.shows(show::MIX_WITH_SECOND_PAGE) {
            gather(scene, second_page.clone(), show::SLOTS, y, &mut self.second[..width]);
        }

        let (front, first) = (&mut self.front[..width], &mut self.first[..width]);
        if shown >> first_page.end == 0 && !has_effect {
            gather(scene, first_page, shown, y, front);
            return true;
        }
        gather(scene, second_page, shown, y, front);
        if depth == Depth::Colours16 {
            // Where the lowest bit marks pixels, index 1 is as transparent as 0.
            let clear = u16::from(has_effect && controller.shows(show::MARK_BY_INDEX));
            let laid = if clear == 0 { shown } else { switched_on };
            for slot in (2..4).filter(|slot| laid >> slot & 1 != 0) {
                lay(
                    scene,
                    slot..slot + 1,
                    y,
                    front,
                    |old, new| if old <= clear { new } else { old },
                );
            }
        }
        gather(scene, first_page, shown, y, first);
        front.iter_mut().zip(first).for_each(|(rear, first)| *rear = over(*first, *rear));
        true
    }
}

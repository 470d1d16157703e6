//! Describing a frame.

#![expect(unsafe_code, reason = "sprites are listed with as few checks as can be")]

use super::display::Plane;
use super::list::List;
use super::raster::RasterEffect;
use super::renderer::{Renderer, Report};
use super::sprite::{Look, Sprite};
use super::transfer::Entry;

/// The next frame. None of it shows until it is [committed](Self::commit).
///
/// What is drawn first is in front. Above 128 sprites of 16 x 16 pixels, that is certain only
/// between [layers](Self::next_layer). The hardware shows the 32 frontmost of them on any one line.
#[must_use = "a frame shows only when it is committed"]
pub struct Frame<'a> {
    // No method lets these two escape, so that the compiler can keep them in registers.
    list: List,
    number: usize,
    renderer: &'a mut Renderer,
}

#[expect(clippy::inline_always, reason = "a call would put the frame in memory")]
impl<'a> Frame<'a> {
    /// How many sprites of 16 x 16 pixels a frame can show.
    pub const MAX_SPRITES: usize = 512;

    #[inline(always)]
    pub(super) fn new(renderer: &'a mut Renderer) -> Self {
        Self { list: renderer.begin_frame(), number: renderer.frame_number(), renderer }
    }

    /// Draws a sprite with its top left at a pixel, which may be off the screen.
    #[inline(always)]
    pub fn draw(&mut self, sprite: &'static Sprite, x: i16, y: i16) {
        match sprite.plain_in(self.number) {
            // SAFETY: the list is not full.
            Some(look) if !self.list.is_full() => unsafe { self.list.push(x, y, look) },
            _ => {
                core::hint::cold_path();
                self.list.next = self.renderer.draw_plain(self.list.next, sprite, x, y);
            }
        }
    }

    /// Draws a sprite flipped, behind a background or in other colours.
    #[inline(always)]
    pub fn draw_as(&mut self, sprite: &'static Sprite, x: i16, y: i16, look: Look) {
        self.list.next = self.renderer.draw(self.list.next, sprite, x, y, look);
    }

    /// Draws one sprite for each of many items, where `place` says. For a sprite of up to 16 x 16
    /// pixels, this is the quickest way.
    #[inline(always)]
    pub fn draw_many<T>(
        &mut self,
        sprite: &'static Sprite,
        items: &[T],
        place: impl Fn(&T) -> (i16, i16),
    ) {
        if !items.is_empty() {
            self.list.next = draw_many(self.renderer, self.list.next, sprite, items, place);
        }
    }

    /// Keeps all that has been drawn in front of all that is still to be, however many sprites
    /// there are. A frame has up to eight layers, and further calls do nothing.
    ///
    /// Where a band of 32 lines is nearly full, the order gives way before any sprite does.
    #[inline(always)]
    pub fn next_layer(&mut self) {
        self.renderer.start_layer(self.list.next);
    }

    /// Puts this pixel of a plane at the screen's top left, in this frame and those after it.
    ///
    /// A background can move by up to 24 tiles in a frame. A longer jump shows a frame early in
    /// places, unless its map has just been set.
    ///
    /// # Panics
    /// If the screen has no such plane.
    #[inline(always)]
    #[track_caller]
    pub fn scroll(&mut self, plane: Plane, x: i32, y: i32) {
        self.renderer.scroll(plane, x, y);
    }

    /// Changes the picture from a line down. Effects are quickest to add from the top down.
    ///
    /// Of a map that is streamed, the hardware holds 32 pixels beyond each edge of the screen. Along
    /// a side of 1, 2, 4 and so on up to 64 tiles, it holds all.
    ///
    /// # Panics
    /// If the screen has no such plane.
    #[inline(always)]
    #[track_caller]
    pub fn at_line(&mut self, line: u16, effect: RasterEffect) {
        self.renderer.add_effect(line, effect);
    }

    /// Waits for the vertical blank, which puts all of the frame on the screen at once.
    #[inline(always)]
    pub fn commit(self) -> Report {
        self.renderer.commit(self.list.next)
    }
}

/// A function of its own has all the registers for its loop.
#[inline(never)]
fn draw_many<T>(
    renderer: &mut Renderer,
    cursor: *mut Entry,
    sprite: &'static Sprite,
    items: &[T],
    place: impl Fn(&T) -> (i16, i16),
) -> *mut Entry {
    let look = renderer.prepare(sprite);
    let mut list = renderer.list_from(cursor);
    let Some(look) = look.filter(|_| items.len() <= list.room()) else {
        let places = items.iter().map(place);
        return places.fold(cursor, |cursor, (x, y)| renderer.draw_plain(cursor, sprite, x, y));
    };
    let mut push = |item| {
        let (x, y) = place(item);
        // SAFETY: the list has room for all the items.
        unsafe { list.push(x, y, look) }
    };
    // Unrolled, since a turn of the loop takes a quarter as long as a sprite.
    let (eights, rest) = items.as_chunks::<8>();
    for eight in eights {
        _ = eight.each_ref().map(&mut push);
    }
    rest.iter().for_each(push);
    list.next
}

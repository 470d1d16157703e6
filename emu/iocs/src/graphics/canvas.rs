//! The page that the graphics calls draw on.

use crate::geometry::{self, Area, Point};
use crate::prelude::*;
use crate::work;

const RUN_PIXEL_CYCLES: u64 = 9;

/// The drawing page and the window, as the work area gives them.
pub(super) struct Canvas<'c, 'a> {
    pub(super) cx: &'c mut Context<'a>,
    page: Address,
    line_bytes: u32,
    pub(super) window: Area,
    pub(super) last_colour: u16,
    /// What the running call takes to read or write a pixel. At first, what one in a run takes.
    pub(super) pixel_cycles: u64,
}

/// What a pixel becomes.
#[derive(Clone, Copy)]
pub(super) enum Ink {
    Colour(u16),
    Invert,
}

impl<'c, 'a> Canvas<'c, 'a> {
    /// Nothing while graphics are unusable.
    pub(super) fn new(cx: &'c mut Context<'a>) -> Option<Self> {
        let plane = Area::between((0, 0), (side(cx) - 1, side(cx) - 1));
        Some(Self {
            page: Address(cx.get(work::DRAWING_PAGE)),
            line_bytes: cx.get(work::GRAPHICS_LINE_BYTES),
            window: Area::from_edges(cx.get_array(work::GRAPHICS_CLIP).map(i32::from))
                .within(plane),
            last_colour: Some(cx.get(work::LAST_COLOUR)).filter(|&last| last != 0)?,
            pixel_cycles: RUN_PIXEL_CYCLES,
            cx,
        })
    }

    fn address(&self, (x, y): Point) -> Address {
        self.page + self.line_bytes.wrapping_mul(y as u32) + 2 * x as u32
    }

    /// The colour of a pixel, if it is in the window.
    pub(super) fn read(&mut self, point: Point) -> Outcome<Option<u16>> {
        if !self.window.contains(point) {
            return Ok(None);
        }
        self.cx.charge(self.pixel_cycles);
        Ok(Some(self.cx.guest.read_u16(self.address(point))?))
    }

    /// Writes a pixel, if it is in the window.
    pub(super) fn write(&mut self, point: Point, ink: Ink) -> Outcome<()> {
        if !self.window.contains(point) {
            return Ok(());
        }
        let address = self.address(point);
        let colour = match ink {
            Ink::Colour(colour) => colour,
            Ink::Invert => !self.cx.guest.read_u16(address)?,
        };
        self.cx.charge(self.pixel_cycles);
        Ok(self.cx.guest.write_u16(address, colour)?)
    }

    pub(super) fn fill(&mut self, area: Area, ink: Ink) -> Outcome<()> {
        area.within(self.window).points().try_for_each(|point| self.write(point, ink))
    }

    /// Draws the part of a line that is in the window, and gives the style as that leaves it.
    pub(super) fn line(&mut self, from: Point, to: Point, style: u16, ink: Ink) -> Outcome<u16> {
        let ends = self.window.clip(from, to);
        self.trace(ends.into_iter().flat_map(|(from, to)| geometry::line(from, to)), style, ink)
    }

    /// Draws those pixels of a path for which `style`, rotating from its highest bit, has a 1.
    pub(super) fn trace(
        &mut self,
        path: impl Iterator<Item = Point>,
        mut style: u16,
        ink: Ink,
    ) -> Outcome<u16> {
        for point in path {
            style = style.rotate_left(1);
            if style & 1 != 0 {
                self.write(point, ink)?;
            }
        }
        Ok(style)
    }
}

/// The width and height of a page.
pub(super) fn side(cx: &Context) -> i32 {
    (cx.get(work::GRAPHICS_LINE_BYTES) / 2).min(1024) as i32
}

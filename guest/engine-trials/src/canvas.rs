//! The slow and plain way to a picture, with no sprite, background or raster effect.

use alloc::vec::Vec;

use x68kit_sdk::InUse;
use x68kit_sdk::screen::{Color, Index8, Picture, Point, Rectangle, Resolution, Screen, Size};

use crate::assets;

/// The first of the entries that no picture uses.
const FIRST_FREE_ENTRY: u8 = 128;

pub(crate) struct Canvas {
    screen: Screen<Index8>,
    next_entry: u8,
}

/// A part of a picture, unpacked.
pub(crate) struct Cutting {
    size: Size,
    pixels: Vec<Index8>,
}

impl Canvas {
    pub(crate) fn open(resolution: Resolution) -> Result<Self, InUse> {
        let mut screen = Screen::open(resolution)?;
        screen.palette.load(assets::QUILT_PICTURE.colors);
        screen.bitmap.use_whole_page();
        Ok(Self { screen, next_entry: FIRST_FREE_ENTRY })
    }

    /// Unpacks on the second page, which is hidden.
    pub(crate) fn cut(
        &mut self,
        picture: &Picture<Index8>,
        top_left: Point,
        size: Size,
    ) -> Cutting {
        let bitmap = &mut self.screen.bitmap;
        bitmap.select_page(1);
        bitmap.set_visible(false);
        bitmap.draw_picture(picture, -top_left);
        let pixels = bitmap.read(Rectangle::new(Point::zero(), size));
        bitmap.select_page(0);
        Cutting { size, pixels }
    }

    pub(crate) fn paste(&mut self, cutting: &Cutting, x: i16, y: i16) {
        let area = Rectangle::new(Point::new(x.into(), y.into()), cutting.size);
        self.screen.bitmap.blit_masked(area, &cutting.pixels);
    }

    /// Fills from a line down.
    pub(crate) fn fill_below(&mut self, line: u16, color: Color) {
        let entry = Index8::new(self.next_entry);
        self.next_entry += 1;
        self.screen.palette.set(entry, color);
        self.screen
            .bitmap
            .fill(Rectangle::new(Point::new(0, line.into()), Size::new(512, 512)), entry);
    }
}

impl Cutting {
    pub(crate) fn part(&self, left: usize, top: usize, size: Size) -> Self {
        let rows =
            self.pixels.chunks(self.size.width as usize).skip(top).take(size.height as usize);
        let rows: Vec<_> = rows.map(|row| &row[left..][..size.width as usize]).collect();
        Self { size, pixels: rows.concat() }
    }

    pub(crate) fn flipped(&self, mirrored: bool, upside_down: bool) -> Self {
        let mut pixels = self.pixels.clone();
        if upside_down {
            pixels.reverse();
        }
        if mirrored != upside_down {
            pixels.chunks_mut(self.size.width as usize).for_each(<[Index8]>::reverse);
        }
        Self { size: self.size, pixels }
    }
}

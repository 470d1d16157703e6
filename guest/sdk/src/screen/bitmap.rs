//! The bitmap layer: fills, copies, pages and scrolling.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::ports::{BITMAP, BITMAP_SCROLL, LAYERS_SHOWN, Words};
use super::{Pixel, Point, Rectangle, Size};
use crate::sys::supervisor;

const WORDS_PER_PAGE: usize = 512 * 512;
/// The wide screen's single page is enabled by a bit of its own.
const WIDE_PAGE_SHOWN: u16 = 1 << 4;

/// Pages of pixels, page 0 in front. It is an embedded-graphics `DrawTarget`.
///
/// Drawing goes to the selected page, and whatever falls outside [`area`](Self::area) is left out.
pub struct Bitmap<P> {
    size: Size,
    /// A page has this power of two as its width and height.
    side_shift: u8,
    page: usize,
    pixel: PhantomData<P>,
}

impl<P: Pixel> Bitmap<P> {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            side_shift: if size.width > 512 { 10 } else { 9 },
            page: 0,
            pixel: PhantomData,
        }
    }

    /// Where drawing has an effect: at first, as much as the screen shows.
    pub fn area(&self) -> Rectangle {
        Rectangle::new(Point::zero(), self.size)
    }

    /// Widens [`area`](Self::area) to all that scrolling can bring into view: 512 x 512 pixels, or
    /// 1024 x 1024 on the wide screen.
    pub fn use_whole_page(&mut self) {
        self.size = Size::new_equal(1 << self.side_shift);
    }

    /// How many pages there are.
    pub fn page_count(&self) -> usize {
        4 / self.nibbles()
    }

    /// Chooses the page that the other methods work on.
    ///
    /// # Panics
    /// If there is no such page.
    #[track_caller]
    pub fn select_page(&mut self, page: usize) {
        assert!(page < self.page_count(), "the screen has no such page");
        self.page = page;
    }

    /// Shows or hides the selected page. Drawing on a hidden one is double buffering.
    pub fn set_visible(&mut self, visible: bool) {
        let slots = ((1 << self.nibbles()) - 1) << (self.page * self.nibbles());
        let bits = if self.is_wide() { WIDE_PAGE_SHOWN } else { slots };
        supervisor(|| LAYERS_SHOWN.modify(bits, if visible { bits } else { 0 }));
    }

    /// Puts this point of the selected page at the screen's top left. The page wraps around.
    pub fn scroll_to(&mut self, origin: Point) {
        supervisor(|| {
            for nibble in self.page * self.nibbles()..(self.page + 1) * self.nibbles() {
                BITMAP_SCROLL.at(2 * nibble).write(origin.x as u16);
                BITMAP_SCROLL.at(2 * nibble + 1).write(origin.y as u16);
            }
        });
    }

    /// The pixel at a point, unless that is outside.
    pub fn get(&self, point: Point) -> Option<P> {
        self.locate(point).map(|word| P::from_word(supervisor(|| word.read())))
    }

    /// Sets one pixel.
    pub fn set(&mut self, point: Point, pixel: P) {
        if let Some(word) = self.locate(point) {
            supervisor(|| word.write(pixel.word()));
        }
    }

    /// Sets every pixel of a rectangle.
    pub fn fill(&mut self, area: Rectangle, pixel: P) {
        self.for_each_row(area, |row, _, width| row.fill_pixels(width, pixel));
    }

    /// Copies a picture, given row by row, to a rectangle.
    ///
    /// # Panics
    /// If `pixels` ends before the part of the picture that is drawn.
    pub fn blit(&mut self, area: Rectangle, pixels: &[P]) {
        self.for_each_row(area, |row, first, width| row.write_pixels(&pixels[first..][..width]));
    }

    /// As [`blit`](Self::blit), but where the picture is 0 the bitmap stays as it is.
    ///
    /// # Panics
    /// If `pixels` ends before the part of the picture that is drawn.
    pub fn blit_masked(&mut self, area: Rectangle, pixels: &[P]) {
        self.for_each_row(area, |row, first, width| {
            for (x, pixel) in pixels[first..][..width].iter().enumerate() {
                if pixel.word() != 0 {
                    row.at(x).write(pixel.word());
                }
            }
        });
    }

    /// A copy of a rectangle, for [`blit`](Self::blit) to put back. What is outside reads as 0.
    pub fn read(&self, area: Rectangle) -> Vec<P> {
        let count = area.size.width.saturating_mul(area.size.height);
        let mut pixels = alloc::vec![P::default(); count as usize];
        self.for_each_row(area, |row, first, width| row.read_pixels(&mut pixels[first..][..width]));
        pixels
    }

    pub(super) fn page(&self) -> usize {
        self.page
    }

    #[inline]
    pub(super) fn locate(&self, point: Point) -> Option<Words> {
        let (x, y) = (point.x as u32, point.y as u32);
        (x < self.size.width && y < self.size.height)
            .then(|| BITMAP.at(self.page * WORDS_PER_PAGE + ((y << self.side_shift) + x) as usize))
    }

    /// Visits, in supervisor mode, what is inside of each row of `area`: its place in video
    /// memory, the number of pixels of `area` that come before it, and its width.
    #[inline]
    fn for_each_row(&self, area: Rectangle, mut visit: impl FnMut(Words, usize, usize)) {
        let clip = |start: i32, length: u32, limit: u32| {
            (start.max(0), start.saturating_add_unsigned(length).min(limit as i32))
        };
        let (left, right) = clip(area.top_left.x, area.size.width, self.size.width);
        let (top, bottom) = clip(area.top_left.y, area.size.height, self.size.height);
        let Some(mut row) = self.locate(Point::new(left, top)).filter(|_| left < right) else {
            return;
        };
        let stride = area.size.width as usize;
        let mut first = left.abs_diff(area.top_left.x) as usize;
        if area.top_left.y < 0 {
            first =
                first.wrapping_add(stride.wrapping_mul(area.top_left.y.unsigned_abs() as usize));
        }
        let pitch = 1 << self.side_shift;
        supervisor(|| {
            for _ in top..bottom {
                visit(row, first, (right - left) as usize);
                row = row.at(pitch);
                first = first.wrapping_add(stride);
            }
        });
    }

    fn is_wide(&self) -> bool {
        self.side_shift == 10
    }

    fn nibbles(&self) -> usize {
        if self.is_wide() { 4 } else { P::NIBBLES }
    }
}

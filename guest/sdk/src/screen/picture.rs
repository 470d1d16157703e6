//! Pictures for the bitmap, packed as `x68kit-assets` makes them.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{Bitmap, Color, Pixel, Point, Rectangle, Size};

/// A picture whose pixels take 4, 8 or 16 bits each. Each row starts on a byte.
#[derive(Debug)]
pub struct Picture<P> {
    /// Its width and height.
    pub size: Size,
    /// The palette that its indexes mean, from entry 0 up.
    pub colors: &'static [Color],
    rows: &'static [u8],
    pixel: PhantomData<P>,
}

impl<P: Pixel> Picture<P> {
    #[doc(hidden)]
    pub const fn new(size: [u32; 2], colors: &'static [Color], rows: &'static [u8]) -> Self {
        Self { size: Size::new(size[0], size[1]), colors, rows, pixel: PhantomData }
    }
}

impl<P: Pixel> Bitmap<P> {
    /// Copies a picture to the selected page, transparent pixels too. The palette is left alone.
    pub fn draw_picture(&mut self, picture: &Picture<P>, top_left: Point) {
        let width = picture.size.width;
        let row_bytes = (width as usize * P::NIBBLES).div_ceil(2).max(1);
        let mut pixels: Vec<P> = alloc::vec![P::default(); width.next_multiple_of(2) as usize];
        for (y, row) in (top_left.y..).zip(picture.rows.chunks(row_bytes)) {
            unpack(row, &mut pixels);
            self.blit(Rectangle::new(Point::new(top_left.x, y), Size::new(width, 1)), &pixels);
        }
    }
}

fn unpack<P: Pixel>(row: &[u8], pixels: &mut [P]) {
    let index = |byte: u8| P::from_word(byte.into());
    match P::NIBBLES {
        1 => {
            for (pair, byte) in pixels.as_chunks_mut().0.iter_mut().zip(row) {
                // The hardware ignores all but the low four bits.
                *pair = [index(byte >> 4), index(*byte)];
            }
        }
        2 => pixels.iter_mut().zip(row).for_each(|(pixel, &byte)| *pixel = index(byte)),
        _ => {
            for (pixel, &bytes) in pixels.iter_mut().zip(row.as_chunks().0) {
                *pixel = P::from_word(u16::from_be_bytes(bytes));
            }
        }
    }
}

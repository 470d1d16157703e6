//! Lets embedded-graphics draw its shapes, fonts and images on the bitmap.

use core::convert::Infallible;

use embedded_graphics_core::Pixel as Dot;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::OriginDimensions;
use embedded_graphics_core::primitives::PointsIter;

use super::{Bitmap, Pixel, Point, Rectangle, Size};
use crate::sys::supervisor;

impl<P: Pixel> OriginDimensions for Bitmap<P> {
    fn size(&self) -> Size {
        self.area().size
    }
}

impl<P: Pixel> DrawTarget for Bitmap<P> {
    type Color = P;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Dot<P>>>(&mut self, dots: I) -> Result<(), Infallible> {
        supervisor(|| {
            for Dot(point, pixel) in dots {
                if let Some(word) = self.locate(point) {
                    word.write(pixel.word());
                }
            }
        });
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = P>>(
        &mut self,
        area: &Rectangle,
        pixels: I,
    ) -> Result<(), Infallible> {
        if self.area().intersection(area) != *area {
            return self
                .draw_iter(area.points().zip(pixels).map(|(point, pixel)| Dot(point, pixel)));
        }
        let mut pixels = pixels.into_iter();
        supervisor(|| {
            for row in area.rows().filter_map(|y| self.locate(Point::new(area.top_left.x, y))) {
                for (x, pixel) in (0..area.size.width as usize).zip(&mut pixels) {
                    row.at(x).write(pixel.word());
                }
            }
        });
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, pixel: P) -> Result<(), Infallible> {
        self.fill(*area, pixel);
        Ok(())
    }
}

//! Shapes made of horizontal fills, which is what a 68000 draws quickly.

use x68kit_sdk::screen::{Bitmap, Index4, Lettering, Point, Rectangle, Size};
use x68kit_sdk::sys::supervisor;

use crate::color::{BLACK, WHITE};
use crate::{Art, Image};

/// The games' bitmap. Its own methods include `fill`, `read`, `blit` and `draw_text`.
pub type Canvas = Bitmap<Index4>;

/// The rectangle with this top left corner and size.
pub const fn rectangle(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

/// Shapes on a [`Canvas`].
pub trait Paint {
    /// The inner edge of a rectangle.
    fn outline(&mut self, area: Rectangle, thickness: u32, color: Index4);
    /// A filled rectangle with round corners.
    fn rounded(&mut self, area: Rectangle, radius: u8, color: Index4);
    /// A rounded rectangle with an edge of another colour.
    fn panel(&mut self, area: Rectangle, edge: Index4, inside: Index4);
    /// A filled circle, `2 * radius` across.
    fn disc(&mut self, center: Point, radius: u8, color: Index4);
    /// The outer part of a disc.
    fn ring(&mut self, center: Point, radius: u8, thickness: u8, color: Index4);
    /// A disc with a dark rim and a highlight.
    fn ball(&mut self, center: Point, radius: u8, color: Index4);
    /// A filled convex polygon.
    fn polygon(&mut self, corners: &[Point], color: Index4);
    /// A line drawn with a square pen.
    fn line(&mut self, from: Point, to: Point, thickness: u8, color: Index4);
    /// Magnified art, over what is there.
    fn stamp(&mut self, art: Art, top_left: Point, scale: u8);
    /// A rendered image, which is several times quicker than a stamp.
    fn image(&mut self, image: &Image, top_left: Point);
    /// Bold text with a shadow, centred on a point.
    fn heading(&mut self, text: &str, center: Point, with: impl Into<Lettering>, color: Index4);
}

impl Paint for Canvas {
    fn outline(&mut self, area: Rectangle, thickness: u32, color: Index4) {
        let (Point { x, y }, Size { width, height }) = (area.top_left, area.size);
        let far = |start: i32, length: u32| start + length as i32 - thickness as i32;
        self.fill(rectangle(x, y, width, thickness), color);
        self.fill(rectangle(x, far(y, height), width, thickness), color);
        self.fill(rectangle(x, y, thickness, height), color);
        self.fill(rectangle(far(x, width), y, thickness, height), color);
    }

    fn rounded(&mut self, area: Rectangle, radius: u8, color: Index4) {
        let (Point { x, y }, Size { width, height }) = (area.top_left, area.size);
        let radius = u32::from(radius).min(width / 2).min(height / 2) as i32;
        let (right, bottom) = (x + width as i32, y + height as i32);
        supervisor(|| {
            self.fill(rectangle(x, y + radius, width, height - 2 * radius as u32), color);
            for (row, half) in (0..).zip(half_widths(radius as u8)) {
                for y in [y + radius - 1 - row, bottom - radius + row] {
                    span(self, y, x + radius - half, right - radius + half, color);
                }
            }
        });
    }

    fn panel(&mut self, area: Rectangle, edge: Index4, inside: Index4) {
        const RADIUS: u8 = 8;
        let (Point { x, y }, Size { width, height }) = (area.top_left, area.size);
        // Only the rim is painted twice.
        let cap = height.min(2 * u32::from(RADIUS));
        self.rounded(rectangle(x, y, width, cap), RADIUS, edge);
        self.rounded(rectangle(x, y + (height - cap) as i32, width, cap), RADIUS, edge);
        for x in [x, x + width as i32 - 2] {
            self.fill(rectangle(x, y + cap as i32 / 2, 2, height - cap), edge);
        }
        self.rounded(area.offset(-2), RADIUS - 2, inside);
    }

    fn disc(&mut self, center: Point, radius: u8, color: Index4) {
        let top_left = center - Size::new_equal(radius.into());
        self.rounded(
            Rectangle::new(top_left, Size::new_equal(2 * u32::from(radius))),
            radius,
            color,
        );
    }

    fn ring(&mut self, center: Point, radius: u8, thickness: u8, color: Index4) {
        let mut inner_widths = half_widths(radius.saturating_sub(thickness));
        supervisor(|| {
            for (row, outer) in (0..).zip(half_widths(radius)) {
                let inner = inner_widths.next().unwrap_or(0);
                for y in [center.y - 1 - row, center.y + row] {
                    span(self, y, center.x - outer, center.x - inner, color);
                    span(self, y, center.x + inner, center.x + outer, color);
                }
            }
        });
    }

    fn ball(&mut self, center: Point, radius: u8, color: Index4) {
        let rim = radius / 12 + 1;
        self.disc(center, radius, BLACK);
        self.disc(center - Size::new(0, (rim / 2).into()), radius.saturating_sub(rim), color);
        self.disc(center - Size::new_equal((radius / 3).into()), radius / 5, WHITE);
    }

    fn polygon(&mut self, corners: &[Point], color: Index4) {
        let rows = corners.iter().map(|corner| corner.y);
        let (Some(top), Some(bottom)) = (rows.clone().min(), rows.max()) else { return };
        let mut spans = alloc::vec![(i32::MAX, i32::MIN); (bottom - top + 1) as usize];
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            trace(from, to, |y, left, right| {
                let span = &mut spans[(y - top) as usize];
                *span = (span.0.min(left), span.1.max(right));
            });
        }
        supervisor(|| {
            for (y, (left, right)) in (top..).zip(spans) {
                span(self, y, left, right + 1, color);
            }
        });
    }

    fn line(&mut self, from: Point, to: Point, thickness: u8, color: Index4) {
        let (pen, reach) = (u32::from(thickness), i32::from(thickness / 2));
        supervisor(|| {
            trace(from, to, |y, left, right| {
                let width = (right - left) as u32 + pen;
                self.fill(rectangle(left - reach, y - reach, width, pen), color);
            });
        });
    }

    fn stamp(&mut self, art: Art, top_left: Point, scale: u8) {
        let magnify = |value: u16| u32::from(value) * u32::from(scale);
        supervisor(|| {
            art.for_each_run(|start, length, color| {
                let offset = Size::new(magnify(start.x as u16), magnify(start.y as u16));
                let size = Size::new(magnify(length as u16), scale.into());
                self.fill(Rectangle::new(top_left + offset, size), color);
            });
        });
    }

    fn image(&mut self, image: &Image, top_left: Point) {
        self.blit(Rectangle::new(top_left, image.size), &image.pixels);
    }

    fn heading(&mut self, text: &str, center: Point, with: impl Into<Lettering>, color: Index4) {
        let lettering = with.into();
        let size = lettering.measure(text);
        let top_left = center - size / 2;
        let dot = size.height / 24;
        self.draw_text(text, top_left + Size::new_equal(dot + 1), lettering, BLACK);
        self.draw_text(text, top_left, lettering, color);
        self.draw_text(text, top_left - Size::new(dot.max(1), 0), lettering, color);
    }
}

/// Fills a row from `left` up to, but not including, `right`.
fn span(canvas: &mut Canvas, y: i32, left: i32, right: i32, color: Index4) {
    canvas.fill(rectangle(left, y, (right - left).max(0) as u32, 1), color);
}

/// Half the width of each row of a disc, from its middle outwards.
fn half_widths(radius: u8) -> impl Iterator<Item = i32> {
    // In half pixels, so that a pixel counts when its centre is inside.
    let square = |value: u16| u32::from(value) * u32::from(value);
    let mut half = u16::from(radius);
    (0..u16::from(radius)).map(move |row| {
        while square(2 * half - 1) + square(2 * row + 1) > square(2 * u16::from(radius)) {
            half -= 1;
        }
        half.into()
    })
}

/// Visits each row that a line crosses, with the line's first and last column there.
fn trace(from: Point, to: Point, mut visit: impl FnMut(i32, i32, i32)) {
    let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
    let (width, height) = ((bottom.x - top.x).abs(), bottom.y - top.y);
    let step = (bottom.x - top.x).signum();
    let (mut x, mut error) = (top.x, (width - height) / 2);
    for y in top.y..bottom.y {
        let first = x;
        while error >= height {
            (x, error) = (x + step, error - height);
        }
        visit(y, first.min(x), first.max(x));
        if error >= 0 {
            (x, error) = (x + step, error - height);
        }
        error += width;
    }
    visit(bottom.y, x.min(bottom.x), x.max(bottom.x));
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn a_disc_narrows_from_its_full_radius() {
        assert_eq!(half_widths(4).collect::<Vec<_>>(), [4, 4, 3, 2]);
        assert!((1..=255).all(|radius| half_widths(radius).all(|half| half > 0)));
    }

    #[test]
    fn a_traced_line_joins_its_ends_without_gaps() {
        for (x, y) in (-9..=9).flat_map(|x| (0..=9).map(move |y| (x, y))) {
            let mut rows = Vec::new();
            trace(Point::zero(), Point::new(x, y), |_, left, right| rows.push(left..=right));
            assert_eq!(rows.len(), y as usize + 1);
            assert!(rows[0].contains(&0) && rows[y as usize].contains(&x), "to {x}, {y}");
            assert!(rows.iter().all(|row| *row.start() >= x.min(0) && *row.end() <= x.max(0)));
            for pair in rows.windows(2) {
                let gap = (pair[1].start() - pair[0].end()).max(pair[0].start() - pair[1].end());
                assert!(gap <= 1, "to {x}, {y}: {rows:?}");
            }
        }
    }
}

//! Which pixels make up a rectangle, a line and an arc.

pub(crate) type Point = (i32, i32);

/// A block of pixels that includes all four of its edges. It may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl Area {
    pub(crate) fn from_edges([left, top, right, bottom]: [i32; 4]) -> Self {
        Self { left, top, right, bottom }
    }

    /// The area with these opposite corners, in either order.
    pub(crate) fn between((x1, y1): Point, (x2, y2): Point) -> Self {
        Self::from_edges([x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)])
    }

    pub(crate) fn contains(self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(crate) fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> + Clone {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| (x, y)))
    }

    /// Clockwise from the top left, each pixel once.
    pub(crate) fn outline(self) -> Box<dyn Iterator<Item = Point>> {
        let Self { left, top, right, bottom } = self;
        if left == right || top == bottom {
            return Box::new(self.points());
        }
        let out =
            (left..right).map(move |x| (x, top)).chain((top..bottom).map(move |y| (right, y)));
        let back = out.clone().map(move |(x, y)| (left + right - x, top + bottom - y));
        Box::new(out.chain(back))
    }
}

/// Bresenham's line, with both ends. It has the same pixels from either end.
pub(crate) fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steep = dy.abs() > dx.abs();
    let (major, minor) = if steep { (dy, dx) } else { (dx, dy) };
    let length = i64::from(major.abs());
    let bias = length / 2 - i64::from(major < 0 && length % 2 == 0);
    (0..=major.abs()).map(move |step| {
        let aside = (bias + i64::from(step) * i64::from(minor.abs())) / length.max(1);
        let (along, aside) = (step * major.signum(), aside as i32 * minor.signum());
        if steep { (from.0 + aside, from.1 + along) } else { (from.0 + along, from.1 + aside) }
    })
}

/// The pixels of a circle around the origin. Some come twice.
fn circle(radius: i32) -> impl Iterator<Item = Point> {
    let across = move |x: i32| (f64::from(radius).powi(2) - f64::from(x).powi(2)).sqrt().round();
    let octant = (0..=radius).map(move |x| (x, across(x) as i32)).take_while(|(x, y)| x <= y);
    octant
        .flat_map(|(x, y)| [(x, y), (y, x)])
        .flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)])
}

/// The point of a circle around the origin at an angle, anticlockwise from the right.
pub(crate) fn on_circle(radius: i32, degrees: i32) -> Point {
    let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
    ((f64::from(radius) * cosine).round() as i32, (f64::from(radius) * -sine).round() as i32)
}

/// The part of that circle from `start` to `end` degrees, each from 0 to 360.
pub(crate) fn arc(radius: i32, start: i32, end: i32) -> impl Iterator<Item = Point> {
    let sweep = if end >= start { end - start } else { end + 360 - start };
    let is_swept = move |&(x, y): &Point| {
        let degrees = libm::atan2(f64::from(-y), f64::from(x)).to_degrees();
        sweep == 360 || (degrees - f64::from(start)).rem_euclid(360.0) <= f64::from(sweep)
    };
    circle(radius).filter(is_swept).chain([start, end].map(|angle| on_circle(radius, angle)))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_line_joins_its_ends_by_the_same_pixels_in_both_directions() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..500 {
            let [from, to] = [(); 2].map(|()| (random.i32(-20..20), random.i32(-20..20)));
            let pixels: Vec<_> = line(from, to).collect();
            assert_eq!((pixels[0], pixels[pixels.len() - 1]), (from, to));
            assert!(line(to, from).eq(pixels.into_iter().rev()), "{from:?} to {to:?}");
        }
    }

    #[test]
    fn an_outline_visits_each_edge_pixel_once() {
        let outline: Vec<_> = Area::between((3, 2), (1, 0)).outline().collect();
        assert_eq!(outline, [(1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (2, 2), (1, 2), (1, 1)]);
    }

    #[test]
    fn a_circle_has_no_gaps() {
        for radius in 1..60 {
            let pixels: BTreeSet<_> = arc(radius, 0, 360).collect();
            for &(x, y) in &pixels {
                let around = Area::between((x - 1, y - 1), (x + 1, y + 1)).points();
                assert!(around.filter(|point| pixels.contains(point)).count() >= 3, "{radius}");
            }
        }
    }

    #[test]
    fn an_arc_runs_anticlockwise_and_may_pass_zero() {
        assert!(arc(20, 0, 90).all(|(x, y)| x >= 0 && y <= 0));
        let right_half: BTreeSet<_> = arc(20, 270, 90).collect();
        assert_eq!(right_half, arc(20, 0, 360).filter(|&(x, _)| x >= 0).collect());
    }
}

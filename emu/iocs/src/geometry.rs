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

    /// From the left and top edges, and the column and row after the last.
    pub(crate) fn from_open_edges([left, top, right, bottom]: [i32; 4]) -> Self {
        Self::from_edges([left, top, right - 1, bottom - 1])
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

    /// The ends of the part of a line that is inside, by the method of Cohen and Sutherland.
    ///
    /// The ROM draws from these, so a clipped line is not quite a part of the whole one.
    pub(crate) fn clip(self, mut from: Point, mut to: Point) -> Option<(Point, Point)> {
        if self.left > self.right || self.top > self.bottom {
            return None;
        }
        let sides = |(x, y): Point| [x < self.left, x > self.right, y < self.top, y > self.bottom];
        let flip = |(x, y): Point| (y, x);
        let edges = [self.left, self.right, self.top, self.bottom];
        let pull_in = |outer: Point, other: Point| {
            let side = sides(outer).iter().position(|&is_beyond| is_beyond)?;
            let edge = edges[side];
            Some(match side {
                0 | 1 => (edge, bisect(outer, other, edge)),
                _ => (bisect(flip(outer), flip(other), edge), edge),
            })
        };
        while !sides(from).into_iter().zip(sides(to)).any(|(first, second)| first && second) {
            if let Some(point) = pull_in(from, to) {
                from = point;
            } else if let Some(point) = pull_in(to, from) {
                to = point;
            } else {
                return Some((from, to));
            }
        }
        None
    }
}

/// Bresenham's line, with both ends. It has the same pixels from either end.
pub(crate) fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let major = if dy.abs() > dx.abs() { dy } else { dx };
    biased_line(from, to, major < 0 && major % 2 == 0)
}

/// Bresenham's line, which steps aside at a tie unless it `waits`.
pub(crate) fn biased_line(from: Point, to: Point, waits: bool) -> impl Iterator<Item = Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steep = dy.abs() > dx.abs();
    let (major, minor) = if steep { (dy, dx) } else { (dx, dy) };
    let length = i64::from(major.abs());
    let bias = length / 2 - i64::from(waits);
    (0..=major.abs()).map(move |step| {
        let aside = (bias + i64::from(step) * i64::from(minor.abs())) / length.max(1);
        let (along, aside) = (step * major.signum(), aside as i32 * minor.signum());
        if steep { (from.0 + aside, from.1 + along) } else { (from.0 + along, from.1 + aside) }
    })
}

/// The y at which a line reaches `x`, as halving it again and again finds it.
fn bisect(from: Point, to: Point, x: i32) -> i32 {
    let (mut low, mut high) = (from.min(to), from.max(to));
    while low.0 != x && high.0 != x {
        let middle = ((low.0 + high.0) >> 1, (low.1 + high.1) >> 1);
        *if middle.0 < x { &mut low } else { &mut high } = middle;
    }
    if low.0 == x { low.1 } else { high.1 }
}

/// A pixel of a circle: its octant, anticlockwise from the right, and how far it is from the nearer axis.
#[derive(Clone, Copy, PartialEq, Eq)]
struct OnCircle {
    octant: i32,
    rise: i32,
}

impl OnCircle {
    /// What orders pixels anticlockwise.
    fn order(self) -> (i32, i32) {
        (self.octant, if self.octant % 2 == 0 { self.rise } else { -self.rise })
    }
}

/// A circle around the origin.
pub(crate) struct Circle {
    radius: i32,
    /// For each rise up to the diagonal, how far the pixel is along the axis.
    runs: Vec<i32>,
}

impl Circle {
    pub(crate) fn new(radius: i32) -> Self {
        let (mut runs, mut run, mut slack) = (vec![radius], radius, radius);
        while run > runs.len() as i32 {
            slack -= 2 * runs.len() as i32 - 1;
            if slack < 0 {
                run -= 1;
                slack += 2 * run + 1;
            }
            runs.push(run);
        }
        Self { radius, runs }
    }

    /// The sine is taken in 256ths.
    fn at_angle(&self, degrees: i32) -> OnCircle {
        let octant = (degrees.min(360) - 1).max(0) / 45;
        let within = degrees.min(360) - 45 * octant;
        let last = self.runs.len() as i32 - 1;
        let rise = match if octant % 2 == 0 { within } else { 45 - within } {
            45 => last,
            angle => {
                (libm::sin(f64::from(angle).to_radians()) * 256.0).round() as i32 * self.radius
                    / 256
            }
        };
        OnCircle { octant, rise: rise.min(last) }
    }

    fn point(&self, OnCircle { octant, rise }: OnCircle) -> Point {
        let run = self.runs[rise as usize];
        let (x, y) = if matches!(octant % 4, 0 | 3) { (run, rise) } else { (rise, run) };
        (if (2..6).contains(&octant) { -x } else { x }, if octant < 4 { -y } else { y })
    }

    /// The pixel at an angle, anticlockwise from the right.
    pub(crate) fn rim(&self, degrees: i32) -> Point {
        self.point(self.at_angle(degrees))
    }

    /// The pixels from `start` to `end` degrees. Some come twice.
    pub(crate) fn arc(&self, start: i32, end: i32) -> impl Iterator<Item = Point> {
        let [first, last] = [start, end].map(|angle| self.at_angle(angle).order());
        let is_swept = move |pixel: &OnCircle| {
            let (is_begun, is_unfinished) = (first <= pixel.order(), pixel.order() <= last);
            if end < start { is_begun || is_unfinished } else { is_begun && is_unfinished }
        };
        let octant =
            |octant| (0..self.runs.len() as i32).map(move |rise| OnCircle { octant, rise });
        (0..8).flat_map(octant).filter(is_swept).map(|pixel| self.point(pixel))
    }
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
    fn a_clipped_line_ends_inside_and_keeps_the_ends_that_were() {
        let (mut random, area) = (fastrand::Rng::with_seed(4), Area::between((0, 0), (15, 9)));
        for _ in 0..5000 {
            let ends = [(); 2].map(|()| (random.i32(-40..40), random.i32(-40..40)));
            let clipped = area.clip(ends[0], ends[1]).map(<[Point; 2]>::from);
            assert!(clipped.into_iter().flatten().all(|end| area.contains(end)), "{ends:?}");
            for (index, end) in ends.into_iter().enumerate().filter(|&(_, end)| area.contains(end))
            {
                assert_eq!(clipped.map(|it| it[index]), Some(end), "{ends:?}");
            }
        }
    }

    #[test]
    fn a_circle_has_no_gaps() {
        for radius in 1..60 {
            let pixels: BTreeSet<_> = Circle::new(radius).arc(0, 360).collect();
            for &(x, y) in &pixels {
                let around = Area::between((x - 1, y - 1), (x + 1, y + 1)).points();
                assert!(around.filter(|point| pixels.contains(point)).count() >= 3, "{radius}");
            }
        }
    }

    #[test]
    fn an_arc_runs_anticlockwise_and_may_pass_zero() {
        let circle = Circle::new(20);
        assert!(circle.arc(0, 90).all(|(x, y)| x >= 0 && y <= 0));
        let right_half: BTreeSet<_> = circle.arc(270, 90).collect();
        assert_eq!(right_half, circle.arc(0, 360).filter(|&(x, _)| x >= 0).collect());
    }
}

//! Positions, speeds and angles.

use core::ops::AddAssign;

/// In 256ths of a turn, clockwise from the right.
pub(crate) type Angle = u8;
pub(crate) const LEFTWARD: Angle = 128;

/// In 65,536ths of a pixel, so that the 68000 finds the whole pixels in the upper word.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vector {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

pub(crate) const PIXEL: i32 = 1 << 16;

impl Vector {
    pub(crate) const fn pixels(x: i16, y: i16) -> Self {
        Self { x: x as i32 * PIXEL, y: y as i32 * PIXEL }
    }

    /// `speed` is in 16ths of a pixel.
    pub(crate) fn polar(angle: Angle, speed: i16) -> Self {
        let part = |angle| i32::from(sine(angle)) * i32::from(speed);
        Self { x: part(angle.wrapping_add(64)), y: part(angle) }
    }

    pub(crate) const fn whole(self) -> (i16, i16) {
        ((self.x >> 16) as i16, (self.y >> 16) as i16)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        self.x += other.x;
        self.y += other.y;
    }
}

/// From -4096 to 4096.
pub(crate) fn sine(angle: Angle) -> i16 {
    // Bhaskara's approximation.
    static SINES: [i16; 256] = {
        let (mut sines, mut angle) = ([0; 256], 0);
        while angle < 128 {
            let product = (angle * (128 - angle)) as i32;
            sines[angle] = (4096 * 4 * product / (5 * 64 * 64 - product)) as i16;
            sines[angle + 128] = -sines[angle];
            angle += 1;
        }
        sines
    };
    SINES[usize::from(angle)]
}

pub(crate) fn angle_between(from: (i16, i16), to: (i16, i16)) -> Angle {
    let (across, down) = (to.0.abs_diff(from.0), to.1.abs_diff(from.1));
    let ratio = across.min(down) * 32 / across.max(down).max(1);
    // The arctangent is a line, and a slight bow.
    let in_octant = (ratio + ratio * (32 - ratio) * 11 / 1024) as u8;
    let in_quadrant = if down > across { 64 - in_octant } else { in_octant };
    let in_half = if to.0 < from.0 { 128 - in_quadrant } else { in_quadrant };
    if to.1 < from.1 { in_half.wrapping_neg() } else { in_half }
}

/// Whether `value` is from `start` up to, but not at, `start + length`. It takes one comparison.
pub(crate) const fn is_within(value: i16, start: i16, length: i16) -> bool {
    (value.wrapping_sub(start) as u16) < length as u16
}

/// Keeps the items that `step` returns true for. Unlike `retain`, it moves one item for each that goes.
pub(crate) fn sweep<T: Copy>(items: &mut alloc::vec::Vec<T>, mut step: impl FnMut(&mut T) -> bool) {
    let (mut rest, mut gone) = (&mut items[..], 0);
    while let Some((item, later)) = rest.split_first_mut() {
        if step(item) {
            rest = &mut core::mem::take(&mut rest)[1..];
        } else {
            *item = later.last().copied().unwrap_or(*item);
            let length = later.len();
            rest = &mut core::mem::take(&mut rest)[..length];
            gone += 1;
        }
    }
    items.truncate(items.len() - gone);
}

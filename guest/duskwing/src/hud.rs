//! The score and the gauges along the top, and messages.

use x68kit_sdk::screen::{Point, Rectangle, Size, Text};

use crate::assets::FONT;
use crate::world::{SPARKS_PER_FLARE, World};
use crate::{HEIGHT, WIDTH};

const COLUMNS: usize = WIDTH as usize / 8;
const TOP: i32 = 4;
/// Drawing is slow, so a frame redraws only this many characters.
const CHANGES_PER_FRAME: usize = 2;

/// The top line. Each frame works out one of its fields, and draws what differs.
pub(crate) struct Hud {
    wanted: [u8; COLUMNS],
    shown: [u8; COLUMNS],
}

impl Hud {
    /// For a text layer that is empty.
    pub(crate) fn new() -> Self {
        Self { wanted: [b' '; _], shown: [b' '; _] }
    }

    #[inline(never)]
    pub(crate) fn update(&mut self, world: &World, text: &mut Text) {
        let progress = &world.progress;
        let columns = [1..9, 10..12, 14..26, 28..39, 40..47][usize::from(world.time % 5)].clone();
        let field = &mut self.wanted[columns.clone()];
        let gauge = |cells: &mut [u8], full: u16, [on, off]: [u8; 2]| {
            (0..).zip(cells).for_each(|(index, cell)| *cell = if index < full { on } else { off });
        };
        match world.time % 5 {
            0 => write_score(field, progress.score),
            1 => field.copy_from_slice(&[b'x', b'0' + progress.multiplier() as u8]),
            2 => match world.whale() {
                Some(it) => gauge(
                    field,
                    (12 * it.health.max(0) as u16).div_ceil(it.full_health as u16),
                    *b"=_",
                ),
                None => field.fill(b' '),
            },
            3 => {
                let (flares, next) = field.split_at_mut(3);
                gauge(flares, progress.charge / SPARKS_PER_FLARE, *b"* ");
                gauge(
                    &mut next[..5],
                    progress.charge % SPARKS_PER_FLARE * 6 / SPARKS_PER_FLARE,
                    *b"=_",
                );
            }
            _ => gauge(field, progress.ships.into(), *b"^ "),
        }
        let cells =
            columns.clone().zip(self.wanted[columns.clone()].iter().zip(&mut self.shown[columns]));
        for (column, (&wanted, shown)) in
            cells.filter(|(_, (wanted, shown))| *wanted != *shown).take(CHANGES_PER_FRAME)
        {
            *shown = wanted;
            text.draw(
                char::from(wanted).encode_utf8(&mut [0; 2]),
                Point::new(8 * column as i32, TOP),
                &FONT,
            );
        }
    }
}

/// Eight digits, of a score in tens. The 68000 divides quickly only by 16 bits.
pub(crate) fn write_score(digits: &mut [u8], tens: u32) {
    let parts = [(tens / 1000) as u16, (tens % 1000) as u16 * 10];
    for (digits, mut part) in digits.chunks_mut(4).zip(parts) {
        for digit in digits.iter_mut().rev() {
            (*digit, part) = (b'0' + (part % 10) as u8, part / 10);
        }
    }
}

/// Writes a line in the middle of the screen's width.
pub(crate) fn centre(text: &mut Text, y: i32, line: &str) {
    text.draw(line, Point::new((i32::from(WIDTH) - FONT.width(line) as i32) / 16 * 8, y), &FONT);
}

pub(crate) fn clear(text: &mut Text) {
    text.erase(Rectangle::new(Point::zero(), Size::new(WIDTH as u32, HEIGHT as u32)));
}

/// A line that is typed out a letter a frame, and later wiped in the same way.
#[derive(Default)]
pub(crate) struct Banner {
    line: &'static str,
    age: usize,
}

impl Banner {
    const Y: i32 = 96;
    const FRAMES: usize = 140;

    /// The one before must be over.
    pub(crate) fn show(&mut self, line: &'static str) {
        *self = Self { line, age: 0 };
    }

    pub(crate) fn is_over(&self) -> bool {
        self.age >= Self::FRAMES + self.line.len()
    }

    pub(crate) fn update(&mut self, text: &mut Text) {
        if self.is_over() {
            return;
        }
        let index = self.age.checked_sub(Self::FRAMES).unwrap_or(self.age);
        if let Some(letter) = self.line.get(index..=index) {
            let x = 8 * ((COLUMNS - self.line.len()) / 2 + index) as i32;
            text.draw(
                if self.age < Self::FRAMES { letter } else { " " },
                Point::new(x, Self::Y),
                &FONT,
            );
        }
        self.age += 1;
    }
}

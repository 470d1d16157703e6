//! A grid on the screen, with a further column and row for the marks.

use arcade::color::{BLACK, BRIGHT, GRAY, NIGHT, SLATE, YELLOW};
use arcade::{Art, Canvas, Font, Paint, Point, Rectangle, Size};
use mms::{Answer, Colour, Grid, Level, Line, Mark};

pub(super) const STAR: Art = Art::new(&[
    "....7....",
    "....7....",
    "...777...",
    "777777777",
    ".7777777.",
    "..77777..",
    "..77777..",
    ".776.677.",
    ".6.....6.",
]);

pub(super) const POINT: Art = Art::new(&[
    ".........",
    "...444...",
    "..44444..",
    ".44...44.",
    ".44...44.",
    ".44...44.",
    "..34443..",
    "...333...",
    ".........",
]);

const NO_PEG: Art = Art::new(&[
    ".........",
    ".........",
    ".........",
    "....2....",
    "...222...",
    "....2....",
    ".........",
    ".........",
    ".........",
]);

/// Squares of at least this side have large pegs.
const LARGE: u8 = 48;

/// Where a grid is.
#[derive(Clone, Copy)]
pub(super) struct Board {
    level: Level,
    top_left: Point,
    /// The side of a square.
    side: u8,
}

impl Board {
    /// The board whose pieces and marks together are centred on `center`.
    pub(super) fn new(level: Level, center: Point, side: u8) -> Self {
        let squares = Size::new((level.columns() + 1).into(), (level.rows() + 1).into());
        Self { level, top_left: center - squares * u32::from(side) / 2, side }
    }

    /// Moved so that the pieces alone are centred.
    pub(super) fn unmarked(self) -> Self {
        Self { top_left: self.top_left + Size::new_equal((self.side / 2).into()), ..self }
    }

    pub(super) fn square(self, (row, column): (u8, u8)) -> Rectangle {
        let offset = Point::new(column.into(), row.into()) * i32::from(self.side);
        Rectangle::new(self.top_left + offset, Size::new_equal(self.side.into()))
    }

    pub(super) fn mark_square(self, line: Line) -> Rectangle {
        self.square(match line {
            Line::Row(row) => (row, self.level.columns()),
            Line::Column(column) => (self.level.rows(), column),
        })
    }

    /// Draws a piece, or the hole for one.
    pub(super) fn draw_piece(self, canvas: &mut Canvas, cell: (u8, u8), piece: Option<Colour>) {
        let (center, radius) = self.circle(cell);
        if let Some(colour) = piece {
            draw_ball(canvas, center, radius, colour);
        } else {
            canvas.disc(center, radius, SLATE);
            canvas.disc(center, radius - 2, NIGHT);
        }
    }

    pub(super) fn draw_grid(self, canvas: &mut Canvas, grid: &Grid) {
        for cell in self.level.cells() {
            self.draw_piece(canvas, cell, Some(grid[cell]));
        }
    }

    /// Draws a secret that nobody has seen.
    pub(super) fn draw_hidden(self, canvas: &mut Canvas) {
        for cell in self.level.cells() {
            let (center, radius) = self.circle(cell);
            canvas.ball(center, radius, SLATE);
            canvas.heading("?", center + Point::new(1, 1), Font::Large, YELLOW);
        }
    }

    /// Draws the stars and points of a line, two abreast.
    pub(super) fn draw_mark(self, canvas: &mut Canvas, line: Line, mark: Mark) {
        let scale = self.peg_scale();
        let pitch = 10 * i32::from(scale);
        let (square, length) = (self.mark_square(line), self.level.length(line));
        self.erase_mark(canvas, line);
        for index in 0..length {
            let peg = match index.checked_sub(mark.stars) {
                None => STAR,
                Some(further) if further < mark.points => POINT,
                Some(_) => NO_PEG,
            };
            let x = match index {
                2 if length == 3 => -pitch / 2,
                0 | 2 => -pitch,
                _ => 0,
            };
            let offset = Point::new(x + 1, if index < 2 { 1 - pitch } else { 1 });
            canvas.stamp(peg, square.center() + offset, scale);
        }
    }

    pub(super) fn draw_answer(self, canvas: &mut Canvas, answer: &Answer) {
        for (line, mark) in answer.lines() {
            self.draw_mark(canvas, line, mark);
        }
    }

    pub(super) fn erase_answer(self, canvas: &mut Canvas) {
        for line in self.level.lines() {
            self.erase_mark(canvas, line);
        }
    }

    /// Writes in the square that neither pieces nor marks use.
    pub(super) fn draw_caption(self, canvas: &mut Canvas, text: &str) {
        let corner = self.square((self.level.rows(), self.level.columns()));
        canvas.heading(text, corner.center() + Point::new(1, 1), Font::Medium, GRAY);
    }

    fn erase_mark(self, canvas: &mut Canvas, line: Line) {
        let scale = self.peg_scale();
        canvas.rounded(self.mark_square(line).offset(2 - 3 * i32::from(scale)), 2 * scale, NIGHT);
    }

    fn peg_scale(self) -> u8 {
        if self.side >= LARGE { 2 } else { 1 }
    }

    fn circle(self, cell: (u8, u8)) -> (Point, u8) {
        let half = self.side / 2;
        (self.square(cell).top_left + Size::new_equal(half.into()), half - self.side / 14)
    }
}

/// Draws a piece. It bears its digit, so that the game needs no colour vision.
pub(super) fn draw_ball(canvas: &mut Canvas, center: Point, radius: u8, colour: Colour) {
    canvas.ball(center, radius, BRIGHT[usize::from(colour)]);
    let (font, half) = match radius {
        ..12 => (Font::Small, Size::new(2, 6)),
        12..20 => (Font::Medium, Size::new(3, 8)),
        _ => (Font::Large, Size::new(5, 11)),
    };
    let mut buffer = [0; 4];
    let digit = char::from(b'0' + colour).encode_utf8(&mut buffer);
    canvas.draw_text(digit, center - half, font, BLACK);
}

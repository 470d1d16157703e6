//! Where the cells are on the screen, and how marks are drawn.

use arcade::color::{BLUE, CYAN, GREEN, NAVY, ORANGE, SLATE, WHITE};
use arcade::{Canvas, Index4, Paint, Point, Rectangle, rectangle};
use tictactoe::{Game, Mark};

const GAP: i32 = 8;

/// How a cell stands out.
#[derive(Clone, Copy)]
pub(crate) enum Look {
    Plain,
    Cursor,
    Winning,
}

pub(crate) fn mark_name(mark: Mark) -> &'static str {
    ["Circle", "Cross", "Triangle"][mark as usize]
}

/// Draws `mark` in a square that reaches `reach` pixels from `center`, on a `background`.
pub(crate) fn draw_mark(
    canvas: &mut Canvas,
    mark: Mark,
    center: Point,
    reach: i32,
    background: Index4,
) {
    let at = |x, y| center + Point::new(x, y);
    let stroke = reach / 4 + 1;
    match mark {
        Mark::O => canvas.ring(center, reach as u8, stroke as u8 + 1, ORANGE),
        Mark::X => {
            let (far, near) = (reach - 1, reach - 1 - stroke);
            for side in [1, -1] {
                let corners = [(-far, -near), (-near, -far), (far, near), (near, far)];
                canvas.polygon(&corners.map(|(x, y)| at(x * side, y)), CYAN);
            }
        }
        Mark::A => {
            for (inset, color) in [(0, GREEN), (stroke, background)] {
                let (across, base) = (reach - inset * 7 / 4, reach * 7 / 8 - inset);
                canvas.polygon(
                    &[at(0, 2 * inset - reach), at(-across, base), at(across, base)],
                    color,
                );
            }
        }
    }
}

pub(crate) struct GridView {
    size: u8,
    top_left: Point,
    pitch: i32,
}

impl GridView {
    /// A grid of `size` cells a side, about `pixels` across.
    pub(crate) fn new(size: u8, center: Point, pixels: i32) -> Self {
        let pitch = pixels / i32::from(size);
        Self { size, top_left: center - Point::new_equal(pitch * i32::from(size) - GAP) / 2, pitch }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, game: &Game) {
        for cell in 0..game.rules().cells() {
            self.draw_cell(canvas, game, cell, Look::Plain);
        }
    }

    pub(crate) fn draw_cell(&self, canvas: &mut Canvas, game: &Game, cell: u8, look: Look) {
        let (edge, inside) = match look {
            Look::Plain => (SLATE, NAVY),
            Look::Cursor => (WHITE, SLATE),
            Look::Winning => (WHITE, BLUE),
        };
        let area = self.area(cell);
        canvas.panel(area, edge, inside);
        if let Some(mark) = game.mark(cell) {
            draw_mark(canvas, mark, area.center(), self.pitch * 5 / 16, inside);
        }
    }

    pub(crate) fn cell_at(&self, point: Point) -> Option<u8> {
        (0..self.size * self.size).find(|&cell| self.area(cell).contains(point))
    }

    /// The cell one `step` from `cell`, wrapping around.
    pub(crate) fn neighbour(&self, cell: u8, step: Point) -> u8 {
        let (size, to) = (i32::from(self.size), self.place(cell) + step);
        (to.y.rem_euclid(size) * size + to.x.rem_euclid(size)) as u8
    }

    fn place(&self, cell: u8) -> Point {
        Point::new((cell % self.size).into(), (cell / self.size).into())
    }

    fn area(&self, cell: u8) -> Rectangle {
        let (corner, side) =
            (self.top_left + self.place(cell) * self.pitch, (self.pitch - GAP) as u32);
        rectangle(corner.x, corner.y, side, side)
    }
}

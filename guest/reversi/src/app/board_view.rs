//! Where the triangles are on the screen, and how they are drawn.

use arcade::color::{BLACK, CYAN, ORANGE, PINE, WHITE};
use arcade::{Canvas, Index4, Paint, Point};
use reversi::{Cell, Position, Shape, Side};

/// The gap that shows as the grid line between two cells, on each side of it.
const GAP: i32 = 1;
/// The width of the cursor's frame.
const FRAME: i32 = 3;
const DOT: u8 = 4;

/// What is drawn on a cell besides its disc.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    None,
    /// The latest move was made here.
    Latest,
    /// This side may move here.
    Legal(Side),
    /// The same, under the cursor.
    Cursor(Side),
}

pub(crate) fn color(side: Side) -> Index4 {
    [ORANGE, CYAN][side.index()]
}

pub(crate) fn color_name(side: Side) -> &'static str {
    ["Orange", "Blue"][side.index()]
}

pub(crate) struct BoardView {
    shape: Shape,
    top_left: Point,
    half_width: i32,
    height: i32,
}

impl BoardView {
    /// A board as near to `size` pixels high as whole cells allow.
    pub(crate) fn new(shape: Shape, center: Point, size: i32) -> Self {
        let (columns, rows) = (i32::from(shape.columns()), i32::from(shape.rows()));
        let height = size / rows;
        // The star's triangles are equilateral. The rhombus is a square standing on a corner.
        let half_width = if shape == Shape::Rhombus { height } else { height * 15 / 26 };
        let top_left = center - Point::new((columns + 1) * half_width, rows * height) / 2;
        Self { shape, top_left, half_width, height }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, position: &Position) {
        for cell in self.shape.cells() {
            canvas.polygon(&self.corners(cell, -GAP), BLACK);
        }
        for cell in self.shape.cells() {
            self.draw_cell(canvas, position, cell, Marker::None);
        }
    }

    pub(crate) fn draw_cell(
        &self,
        canvas: &mut Canvas,
        position: &Position,
        cell: Cell,
        marker: Marker,
    ) {
        let face = position.disc(cell).map_or(PINE, color);
        match marker {
            Marker::Cursor(_) => {
                self.fill(canvas, cell, WHITE);
                canvas.polygon(&self.corners(cell, GAP + FRAME), face);
            }
            _ => self.fill(canvas, cell, face),
        }
        match marker {
            Marker::None => {}
            Marker::Latest => canvas.disc(self.center(cell), DOT, BLACK),
            Marker::Legal(side) | Marker::Cursor(side) => {
                canvas.disc(self.center(cell), DOT, color(side));
            }
        }
    }

    pub(crate) fn fill(&self, canvas: &mut Canvas, cell: Cell, color: Index4) {
        canvas.polygon(&self.corners(cell, GAP), color);
    }

    /// The one of `cells` that has `point` inside it.
    pub(crate) fn cell_at(&self, cells: &[Cell], point: Point) -> Option<usize> {
        cells.iter().position(|&cell| {
            let [apex, ..] = self.corners(cell, 0);
            let depth = (point.y - apex.y) * direction(cell);
            depth <= self.height
                && (point.x - apex.x).abs() * self.height <= depth * self.half_width
        })
    }

    fn center(&self, cell: Cell) -> Point {
        let [apex, ..] = self.corners(cell, 0);
        apex + Point::new(0, direction(cell) * self.height * 5 / 8)
    }

    /// The apex and the ends of the base, with each side moved in by about `inset`.
    fn corners(&self, cell: Cell, inset: i32) -> [Point; 3] {
        let (x, y) = self.shape.place_of(cell);
        let row = i32::from(y) + i32::from(!cell.points_up());
        let apex =
            self.top_left + Point::new((i32::from(x) + 1) * self.half_width, row * self.height);
        let (across, base) = (self.half_width - 2 * inset, self.height - inset);
        [(0, 2 * inset), (-across, base), (across, base)]
            .map(|(right, depth)| apex + Point::new(right, depth * direction(cell)))
    }
}

/// Which way a cell's base lies from its apex.
fn direction(cell: Cell) -> i32 {
    if cell.points_up() { 1 } else { -1 }
}

//! The view of a clearing from above, and the walker in it.

use alloc::vec::Vec;

use arcade::color::{BROWN, CYAN, PINE, PINK};
use arcade::{Arcade, Canvas, Image, Paint, Point, Rectangle, Size, rectangle};
use games_common::Random;
use lostwoods::{Direction, Steps};

use crate::art;

const SCALE: u8 = 2;
const TILE: i32 = 32;
/// The tiles from the crossroads to the edge, across and down.
const REACH: Point = Point::new(7, 6);
pub(crate) const AREA: Rectangle = rectangle(8, 60, 15 * TILE as u32, 13 * TILE as u32);
/// The pixels that the walker goes in a frame.
const PACE: i32 = 8;

/// What grows on a tile, as its index among the images.
type Growth = usize;
const TREES: usize = 2;
const SIGN: Growth = TREES;

/// The forest's pictures, ready for the screen.
pub(crate) struct Forest {
    /// The trees, the sign, and then the undergrowth.
    growths: Vec<Image>,
    /// By direction and pose.
    walker: [[Image; 2]; 4],
    /// What each tile off the paths shows now.
    shown: Vec<Option<Growth>>,
}

/// The top left pixel of a tile, counted from the crossroads.
fn corner(tile: Point) -> Point {
    AREA.top_left + (tile + REACH) * TILE
}

fn tiles_off_the_paths() -> impl Iterator<Item = Point> {
    let tiles = (-REACH.y..=REACH.y).flat_map(|y| (-REACH.x..=REACH.x).map(move |x| (x, y)));
    tiles.filter(|&(x, y)| x != 0 && y != 0).map(Point::from)
}

fn heading(direction: Direction) -> Point {
    [(0, 1), (-1, 0), (1, 0), (0, -1)][direction as usize].into()
}

/// The path that a click in the forest points along.
pub(crate) fn direction_toward(point: Point) -> Option<Direction> {
    let offset = AREA.contains(point).then(|| point - AREA.center())?;
    Direction::ALL
        .into_iter()
        .max_by_key(|&way| heading(way).x * offset.x + heading(way).y * offset.y)
}

impl Forest {
    pub(crate) fn new() -> Self {
        let plants = [art::OAK, art::FIR, art::SIGN, art::TOADSTOOL, art::BOULDER];
        let flowers = [PINK, CYAN].map(|petals| art::FLOWERS.tinted(petals));
        let grass = [art::GRASS, art::GRASS.mirrored()].repeat(3);
        let all = plants.into_iter().chain(flowers).chain(grass);
        Self {
            growths: all.map(|art| art.render(SCALE, PINE)).collect(),
            walker: Direction::ALL.map(|way| art::walker(way).map(|it| it.render(SCALE, BROWN))),
            shown: Vec::new(),
        }
    }

    /// Draws the first clearing on an empty page.
    pub(crate) fn enter(&mut self, canvas: &mut Canvas) {
        self.shown = tiles_off_the_paths().map(|_| None).collect();
        draw_paths(canvas);
        self.grow(canvas, Steps::START);
        self.stand(canvas, Direction::South);
    }

    fn stand(&self, canvas: &mut Canvas, facing: Direction) {
        canvas.image(&self.walker[facing as usize][0], corner(Point::zero()));
    }

    /// Draws the clearing that these steps lead to. Its middle is theirs alone, inside a ring of
    /// trees that never changes.
    fn grow(&mut self, canvas: &mut Canvas, history: Steps) {
        let (mut ring, mut middle) = (Random::new(0), Random::new(history.byte().into()));
        let undergrowth = self.growths.len() - SIGN - 1;
        for (tile, shown) in tiles_off_the_paths().zip(&mut self.shown) {
            let depth = tile.x.abs() + tile.y.abs();
            let growth = match depth {
                _ if tile == Point::new(1, -1) => SIGN,
                _ if tile.x.abs() == REACH.x || tile.y.abs() == REACH.y => ring.below(2).into(),
                8.. => ring.below(2).into(),
                _ if i32::from(middle.below(6)) < depth - 3 => middle.below(2).into(),
                _ => SIGN + 1 + usize::from(middle.below(undergrowth as u16)),
            };
            if shown.replace(growth) != Some(growth) {
                canvas.image(&self.growths[growth], corner(tile));
            }
        }
    }

    /// Walks from the crossroads to the edge of the view, and out of it.
    pub(crate) fn leave(&self, arcade: &mut Arcade, direction: Direction) {
        let edge = heading(direction).component_mul(REACH);
        self.stride(arcade, direction, corner(Point::zero()), corner(edge));
        arcade.canvas().fill(Rectangle::new(corner(edge), Size::new_equal(TILE as u32)), BROWN);
    }

    /// Walks into the clearing that `history` leads to.
    pub(crate) fn arrive(&mut self, arcade: &mut Arcade, history: Steps) {
        self.grow(arcade.canvas(), history);
        let [.., direction] = history.directions();
        let edge = -heading(direction).component_mul(REACH);
        self.stride(arcade, direction, corner(edge), corner(Point::zero()));
        self.stand(arcade.canvas(), direction);
    }

    fn stride(&self, arcade: &mut Arcade, direction: Direction, mut at: Point, to: Point) {
        let step = heading(direction) * PACE;
        for frame in 0.. {
            if at == to {
                break;
            }
            arcade.pause(1);
            let covered = Rectangle::new(at, Size::new_equal(TILE as u32));
            let left_behind = Rectangle::new(at - heading(direction) * (TILE - PACE), covered.size);
            at += step;
            arcade.canvas().image(&self.walker[direction as usize][frame / 5 % 2], at);
            arcade.canvas().fill(covered.intersection(&left_behind), BROWN);
        }
    }
}

fn draw_paths(canvas: &mut Canvas) {
    let Point { x, y } = corner(Point::zero());
    canvas.fill(rectangle(AREA.top_left.x, y, AREA.size.width, TILE as u32), BROWN);
    canvas.fill(rectangle(x, AREA.top_left.y, TILE as u32, AREA.size.height), BROWN);
}

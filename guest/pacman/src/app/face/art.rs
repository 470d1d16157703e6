//! The chick that eats the dots, and the robots that are after it.

use alloc::vec::Vec;

use arcade::color::{CYAN, GREEN, NIGHT, ORANGE, PINK, RED};
use arcade::{Art, Image, Index4};
use pacman::{Direction, Kind};

/// The width and height of every figure, before magnification.
pub(super) const SIDE: u8 = 12;

/// What is under the figures.
pub(super) const FLOOR: Index4 = NIGHT;

const CHICK_SIDE: [Art; 2] = [
    Art::new(&[
        ".....5.5....",
        ".....555....",
        "....77777...",
        "...77774f7..",
        "...7777ff766",
        "7..77777776.",
        "7777777777..",
        "7766677777..",
        ".776667777..",
        "..7777777...",
        "....6..6....",
        "....66.66...",
    ]),
    Art::new(&[
        "............",
        ".....5.5....",
        "....75557..6",
        "...77774f76.",
        "7..7777ff7..",
        "77.77777776.",
        "7766677777.6",
        ".666777777..",
        ".777777777..",
        "..7777777...",
        "...6....6...",
        "..66.....66.",
    ]),
];

const CHICK_FRONT: Art = Art::new(&[
    ".....55.....",
    "....7557....",
    "...777777...",
    "..74f77f47..",
    "..7ff77ff7..",
    "..77766777..",
    "677776677776",
    "677777777776",
    ".7777777777.",
    "..77777777..",
    "...6....66..",
    "..66........",
]);

const CHICK_BACK: Art = Art::new(&[
    ".....55.....",
    "....7557....",
    "...775577...",
    "..77777777..",
    "..77777777..",
    "..77777777..",
    "667777777766",
    "667767767766",
    ".7777667777.",
    "..77777777..",
    "...6....66..",
    "..66........",
]);

const CHICK_CAUGHT: Art = Art::new(&[
    "4....55....4",
    "....7557....",
    "..77777777..",
    ".f7f7777f7f.",
    ".7f777777f7.",
    ".f7f7667f7f.",
    "6.777ff777.6",
    "667776677766",
    ".7777777777.",
    "..77777777..",
    ".66......66.",
    "4..........4",
]);

const ROBOT: Art = Art::new(&[
    "..********..",
    ".*ffffffff*.",
    "3*ffffffff*3",
    ".*ffffffff*.",
    ".**********.",
    "************",
    "************",
    "************",
    "************",
    ".**********.",
    ".**********.",
    ".333....333.",
]);

const EYES: Art = Art::new(&["44..44", "44..44"]);

/// In the order of [`Kind::ALL`].
const BADGES: [(Index4, Art); 5] = [
    (RED, Art::new(&["44..44", "44..44", "44..44", ".4444.", "..44.."])),
    (PINK, Art::new(&["ff..ff", "ff..ff", "ffffff", "ff..ff", "ff..ff"])),
    (CYAN, Art::new(&[".ff...", ".ff...", ".ff...", ".ff...", ".fffff"])),
    (GREEN, Art::new(&["fffff.", "ff..ff", "fffff.", "ff.ff.", "ff..ff"])),
    (ORANGE, Art::new(&["...ff.", "...ff.", "...ff.", "ff.ff.", ".fff.."])),
];

/// A figure in some pose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    /// Walking changes between the two values of `stride`.
    Chick {
        facing: Direction,
        stride: bool,
    },
    CaughtChick,
    Robot {
        kind: Kind,
        facing: Direction,
    },
}

impl Figure {
    /// The figure on a square of floor.
    pub(super) fn render(self, scale: u8) -> Image {
        let art = match self {
            Self::Chick { facing, stride } => {
                let (art, mirrored) = match facing {
                    Direction::Down => (CHICK_FRONT, stride),
                    Direction::Up => (CHICK_BACK, stride),
                    _ => (CHICK_SIDE[usize::from(stride)], facing == Direction::Left),
                };
                if mirrored { art.mirrored() } else { art }
            }
            Self::CaughtChick => CHICK_CAUGHT,
            Self::Robot { kind, facing } => {
                let (tint, badge) = BADGES[kind as usize];
                let mut image = ROBOT.tinted(tint).render(scale, FLOOR);
                let eyes = [(3, 2), (2, 2), (3, 1), (4, 2)][facing as usize];
                overlay(&mut image, EYES, eyes, scale);
                overlay(&mut image, badge, (3, 5), scale);
                return image;
            }
        };
        art.render(scale, FLOOR)
    }
}

fn overlay(image: &mut Image, art: Art, (x, y): (usize, usize), scale: u8) {
    let (layer, scale) = (art.render(scale, FLOOR), usize::from(scale));
    let rows = image.pixels.chunks_mut(image.size.width as usize).skip(y * scale);
    for (row, over) in rows.zip(layer.pixels.chunks(layer.size.width as usize)) {
        for (pixel, &over) in row[x * scale..].iter_mut().zip(over) {
            if over != FLOOR {
                *pixel = over;
            }
        }
    }
}

/// The figures at one magnification, each rendered when it is first needed.
pub(super) struct Wardrobe {
    scale: u8,
    images: Vec<(Figure, Image)>,
}

impl Wardrobe {
    pub(super) fn new(scale: u8) -> Self {
        Self { scale, images: Vec::new() }
    }

    pub(super) fn image(&mut self, figure: Figure) -> &Image {
        let index =
            self.images.iter().position(|(known, _)| *known == figure).unwrap_or_else(|| {
                self.images.push((figure, figure.render(self.scale)));
                self.images.len() - 1
            });
        &self.images[index].1
    }
}

//! The pictures, each of 16 x 16 pixels unless it says otherwise.

use arcade::Art;
use lostwoods::Direction;

pub(crate) const OAK: Art = Art::new(&[
    ".....ffffff.....",
    "...ff888888ff...",
    "..f8887888888f..",
    ".f887788888e88f.",
    ".f8878888e88e8f.",
    "f8888888888888ef",
    "f88e8888e888e8ef",
    "f888e88888e88eef",
    "fe8888e88e88eeef",
    "fee8e88ee8eeeeef",
    ".feeeeeeeeeeeef.",
    "..ffeeefdfeeff..",
    "....fffddfff....",
    "......fddf......",
    "....ffdddfff....",
    ".....ffffff.....",
]);

pub(crate) const FIR: Art = Art::new(&[
    ".......ff.......",
    "......f88f......",
    ".....f888ef.....",
    "....f8888eef....",
    ".....f88eef.....",
    "....f8888eef....",
    "...f888e8eeef...",
    "..f8888eeeeeef..",
    "...ff8888eeff...",
    "..f88888e8eeef..",
    ".f888e88eeeeeef.",
    "f88e88eeeeeeeeef",
    ".ffffffddffffff.",
    "......fddf......",
    "....fffddfff....",
    ".....ffffff.....",
]);

pub(crate) const GRASS: Art = Art::new(&[
    "................",
    "................",
    "...8.8..........",
    "....8...........",
    "................",
    "................",
    "................",
    "................",
    "................",
    "..........8..8..",
    "...........88...",
    "................",
    "................",
    "................",
    "................",
    "................",
]);

/// Tinted for its petals.
pub(crate) const FLOWERS: Art = Art::new(&[
    "................",
    "....*...........",
    "...*7*..........",
    "....*...........",
    "....8......*....",
    "...88.....*7*...",
    "....8......*....",
    "...........8....",
    "...........88...",
    ".....*.....8....",
    "....*7*.........",
    ".....*..........",
    ".....8..........",
    "....88..........",
    "................",
    "................",
]);

pub(crate) const TOADSTOOL: Art = Art::new(&[
    "................",
    "................",
    "................",
    ".....fffff......",
    "....f54555f.....",
    "...f5555455f....",
    "...f4555555f....",
    "...fffffffff....",
    ".....f443f......",
    ".....f443f.fff..",
    ".....f443ff545f.",
    "......fff.fffff.",
    "...........f4f..",
    "...........fff..",
    "................",
    "................",
]);

pub(crate) const BOULDER: Art = Art::new(&[
    "................",
    "................",
    "................",
    "................",
    "......ffff......",
    "....ff3433ff....",
    "...f34433332f...",
    "..f3333333322f..",
    "..f3333233222f..",
    ".f33332222222f..",
    ".f32222222221ff.",
    ".f222222211f32f.",
    "..fffffffffffff.",
    "................",
    "................",
    "................",
]);

pub(crate) const SIGN: Art = Art::new(&[
    "................",
    ".......ff.......",
    ".ffffffffffffff.",
    ".f666666666666f.",
    ".f6dd6ddd6dd66f.",
    ".f666666666666f.",
    ".f6ddd6dd6ddd6f.",
    ".f666666666666f.",
    ".ffffffffffffff.",
    "......fddf......",
    "......fddf......",
    "......fddf......",
    "....8.fddf.8....",
    ".....8ffff8.....",
    "................",
    "................",
]);

const WALKER_FRONT: Art = Art::new(&[
    ".....ffffff.....",
    "....faaaaaaf....",
    "...faa9aaaaaf...",
    "...faaffffaaf...",
    "...fafccccfaf...",
    "...facfccfcaf...",
    "...faccccccaf...",
    "....f555555f....",
    "...faaa55aaaf...",
    "..fafaaa5aafaf..",
    "..fcfaaaaaafcf..",
    "...ffaaaaaaf7f..",
    "....faaaaaaf7f..",
    "....f11ff11ff...",
    "....f11ffff.....",
    ".....ff.........",
]);

const WALKER_BACK: Art = Art::new(&[
    ".....ffffff.....",
    "....faaaaaaf....",
    "...faa9aaaaaf...",
    "...faaaaaaaaf...",
    "...faaaaaaaaf...",
    "...faaaaaaaaf...",
    "...ffaaaaaaff...",
    "....f555555f....",
    "...faffffffaf...",
    "..faff6666ffaf..",
    "..fcff6dd6ffcf..",
    "..f7ff6666fff...",
    "..f7faffffaf....",
    "...ff11ff11f....",
    "....f11ffff.....",
    ".....ff.........",
]);

/// Facing right: standing, and in mid stride.
const WALKER_SIDE: [Art; 2] = [
    Art::new(&[
        ".....ffffff.....",
        "....faaaaaaf....",
        "...faa9aaaaaf...",
        "...faaaaffff....",
        "...faaafcccf....",
        "...faaaccfcf....",
        "....faaccccf....",
        "...ff555555f....",
        "..f66faaaaaf....",
        "..f66faaaafcf...",
        "..f66faaaaf7f...",
        "...ffaaaaaf7f...",
        "....faaaaaff....",
        ".....f111f......",
        ".....f1111f.....",
        "......ffff......",
    ]),
    Art::new(&[
        "................",
        ".....ffffff.....",
        "....faaaaaaf....",
        "...faa9aaaaaf...",
        "...faaaaffff....",
        "...faaafcccf....",
        "...faaaccfcf....",
        "....faaccccf....",
        "...ff555555ff...",
        "..f66faaaaafcf..",
        "..f66faaaaaf7f..",
        "..f66faaaaaf7f..",
        "...ffaaaaaaff...",
        "...f11ffff11f...",
        "...f11f..f111f..",
        "....ff....fff...",
    ]),
];

/// The two poses of a walker going this way.
pub(crate) fn walker(direction: Direction) -> [Art; 2] {
    match direction {
        Direction::South => [WALKER_FRONT, WALKER_FRONT.mirrored()],
        Direction::North => [WALKER_BACK, WALKER_BACK.mirrored()],
        Direction::East => WALKER_SIDE,
        Direction::West => WALKER_SIDE.map(Art::mirrored),
    }
}

/// An arrow of 7 x 7 pixels, to be tinted.
pub(crate) fn arrow(direction: Direction) -> Art {
    const RIGHT: Art =
        Art::new(&["...*...", "...**..", "******.", "*******", "******.", "...**..", "...*..."]);
    const UP: Art =
        Art::new(&["...*...", "..***..", ".*****.", "*******", "..***..", "..***..", "..***.."]);
    const DOWN: Art =
        Art::new(&["..***..", "..***..", "..***..", "*******", ".*****.", "..***..", "...*..."]);
    [DOWN, RIGHT.mirrored(), RIGHT, UP][direction as usize]
}

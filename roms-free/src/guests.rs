//! The built-in guests, as `guest/rebuild` builds them.

/// Each built-in's name and .X file.
pub const GUESTS: &[(&str, &[u8])] = &[
    ("duskwing", include_bytes!("../guests/duskwing.x")),
    ("lostwoods", include_bytes!("../guests/lostwoods.x")),
    ("mms", include_bytes!("../guests/mms.x")),
    ("pacman", include_bytes!("../guests/pacman.x")),
    ("reversi", include_bytes!("../guests/reversi.x")),
    ("tictactoe", include_bytes!("../guests/tictactoe.x")),
];

/// The .X file of the built-in called `name`.
pub fn guest(name: &str) -> Option<&'static [u8]> {
    GUESTS.iter().find(|&&(known, _)| known == name).map(|&(_, program)| program)
}

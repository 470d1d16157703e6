//! The words that the arcade itself shows.

/// Those words, in one language.
#[derive(Clone, Copy, Debug)]
pub struct Phrases {
    /// The hints on a title screen.
    pub title_hints: &'static str,
    /// The hints on a page of help.
    pub help_hints: &'static str,
    /// The sound switch when it is off and when it is on, in at most 14 cells.
    pub sound: [&'static str; 2],
    /// The choices after a game: another, or back to the title.
    pub after_game: [&'static str; 2],
}

impl Phrases {
    /// What an arcade starts with.
    pub const ENGLISH: Self = Self {
        title_hints: "Arrows: choose   Return: confirm   Esc: quit",
        help_hints: "Return: continue   Esc: back",
        sound: ["F1: sound off", "F1: sound on"],
        after_game: ["Play again", "Back to title"],
    };
}

//! Sound effects: short runs of notes on one FM channel.

use x68kit_sdk::InUse;
use x68kit_sdk::sound::{Channel, Fm, Note, Voice};

/// What a sound effect is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A cursor moves, or a step is taken.
    Tick,
    /// A choice is made, or a piece is placed.
    Confirm,
    /// Something is collected or found.
    Collect,
    /// A move is not allowed.
    Refuse,
    /// The game is won.
    Win,
    /// The game is lost.
    Lose,
}

/// A MIDI note, and frames until the next.
type Step = (u8, u8);

impl Effect {
    fn notes(self) -> &'static [Step] {
        match self {
            Self::Tick => &[(75, 2)],
            Self::Confirm => &[(70, 3), (77, 4)],
            Self::Collect => &[(82, 2), (87, 3)],
            Self::Refuse => &[(45, 5), (44, 7)],
            Self::Win => &[(63, 6), (67, 6), (70, 6), (75, 10), (70, 5), (75, 24)],
            Self::Lose => &[(61, 10), (58, 10), (56, 10), (51, 28)],
        }
    }
}

const CHANNEL: Channel = Channel::Eighth;

pub(crate) struct Sound {
    fm: Fm,
    enabled: bool,
    remaining: &'static [Step],
    frames_left: u8,
}

impl Sound {
    pub(crate) fn open() -> Result<Self, InUse> {
        let mut fm = Fm::open()?;
        // It dies away by itself, so a game that is busy thinking leaves no note hanging.
        fm.set_voice(CHANNEL, &Voice::MARIMBA);
        Ok(Self { fm, enabled: true, remaining: &[], frames_left: 0 })
    }

    pub(crate) fn is_enabled(&self) -> bool {
        self.enabled
    }

    pub(crate) fn toggle(&mut self) {
        self.enabled = !self.enabled;
        self.start(&[]);
    }

    pub(crate) fn play(&mut self, effect: Effect) {
        if self.enabled {
            self.start(effect.notes());
        }
    }

    /// Lets one frame pass.
    pub(crate) fn advance(&mut self) {
        match self.frames_left {
            0 => {}
            1 => self.start(self.remaining),
            _ => self.frames_left -= 1,
        }
    }

    fn start(&mut self, notes: &'static [Step]) {
        (self.remaining, self.frames_left) = (&[], 0);
        match notes.split_first() {
            Some((&(note, frames), rest)) => {
                self.fm.key_on(CHANNEL, Note(note));
                (self.remaining, self.frames_left) = (rest, frames);
            }
            None => self.fm.key_off(CHANNEL),
        }
    }
}

//! Sound effects: short runs of notes on one FM channel.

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

/// Semitones above the lowest C, and frames until the next note.
type Note = (u8, u8);

impl Effect {
    fn notes(self) -> &'static [Note] {
        match self {
            Self::Tick => &[(60, 2)],
            Self::Confirm => &[(55, 3), (62, 4)],
            Self::Collect => &[(67, 2), (72, 3)],
            Self::Refuse => &[(30, 5), (29, 7)],
            Self::Win => &[(48, 6), (52, 6), (55, 6), (60, 10), (55, 5), (60, 24)],
            Self::Lose => &[(46, 10), (43, 10), (41, 10), (36, 28)],
        }
    }
}

const CHANNEL: u8 = 7;
const KEY_ON: u8 = 0x08;
const ALL_OPERATORS: u8 = 0x78;
const KEY_CODE: u8 = 0x28 + CHANNEL;

/// One modulator into one carrier, like a struck bar. It dies away by itself, so a game that is
/// busy thinking leaves no note hanging. Each row is a register and its four operators' values.
const VOICE: [(u8, [u8; 4]); 6] = [
    (0x40, [2, 1, 1, 1]),
    (0x60, [34, 127, 14, 127]),
    (0x80, [31; 4]),
    (0xA0, [10, 0, 11, 0]),
    (0xC0, [10, 0, 11, 0]),
    (0xE0, [0xF8; 4]),
];
const BOTH_SIDES_IN_PAIRS: (u8, u8) = (0x20 + CHANNEL, 0xC4);

pub(crate) struct Sound {
    enabled: bool,
    remaining: &'static [Note],
    frames_left: u8,
}

impl Sound {
    pub(crate) fn open() -> Self {
        write(BOTH_SIDES_IN_PAIRS.0, BOTH_SIDES_IN_PAIRS.1);
        for (register, values) in VOICE {
            for (operator, value) in (0..).zip(values) {
                write(register + 8 * operator + CHANNEL, value);
            }
        }
        Self { enabled: true, remaining: &[], frames_left: 0 }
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

    fn start(&mut self, notes: &'static [Note]) {
        write(KEY_ON, CHANNEL);
        (self.remaining, self.frames_left) = (&[], 0);
        if let Some((&(pitch, frames), rest)) = notes.split_first() {
            // The chip leaves every fourth note code unused.
            write(KEY_CODE, (pitch / 12) << 4 | (pitch % 12 * 4 / 3));
            write(KEY_ON, ALL_OPERATORS | CHANNEL);
            (self.remaining, self.frames_left) = (rest, frames);
        }
    }
}

#[expect(unsafe_code)]
fn write(register: u8, value: u8) {
    x68kit_sdk::iocs_calls! { fn opmset(d1: u8, d2: u8) = 0x68; }
    // SAFETY: the call touches only the sound chip.
    unsafe { opmset(register, value) }
}

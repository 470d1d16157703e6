//! What an FM channel sounds like. Each field keeps only the bits of its stated range.

/// How an operator's level moves. Rates run from 0, which never moves, to 31.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Envelope {
    /// The rate of the rise after the key is pressed.
    pub attack: u8,
    /// The rate of the fall that follows.
    pub decay: u8,
    /// How far that fall goes: 0 to 14 steps of 3 dB, or 15 for all the way.
    pub decay_depth: u8,
    /// The rate of the fall from there, while the key is held.
    pub fade: u8,
    /// The rate of the fall once the key is let go.
    pub release: u8,
}

impl Envelope {
    /// At full level for exactly as long as the key is held.
    pub const HELD: Self = Self { attack: 31, decay: 0, decay_depth: 0, fade: 0, release: 21 };

    /// Starts at once, and dies away at `rate` even if the key is held.
    pub const fn struck(rate: u8) -> Self {
        Self { attack: 31, decay: rate, decay_depth: 15, fade: rate, release: 17 }
    }
}

/// One sine wave of a voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    /// Its frequency as a multiple of the note's, 1 to 15; 0 is a half.
    pub multiple: u8,
    /// A slight change of that frequency, -3 to 3.
    pub detune: i8,
    /// How quiet it is: 0 to 127 steps of 0.75 dB.
    pub attenuation: u8,
    /// How its level moves.
    pub envelope: Envelope,
}

impl Operator {
    /// An operator that takes no part.
    pub const OFF: Self = Self::new(1, 127, Envelope::HELD);

    /// An operator with no detune.
    pub const fn new(multiple: u8, attenuation: u8, envelope: Envelope) -> Self {
        Self { multiple, detune: 0, attenuation, envelope }
    }
}

/// Four operators, and how they are connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voice {
    /// Which operators modulate (`>`) and which are heard (`+`):
    ///
    /// | | | | |
    /// |---|---|---|---|
    /// | 0 | `1 > 2 > 3 > 4` | 4 | `(1 > 2) + (3 > 4)` |
    /// | 1 | `(1 + 2) > 3 > 4` | 5 | `1 > (2 + 3 + 4)` |
    /// | 2 | `(1 + (2 > 3)) > 4` | 6 | `(1 > 2) + 3 + 4` |
    /// | 3 | `((1 > 2) + 3) > 4` | 7 | `1 + 2 + 3 + 4` |
    pub algorithm: u8,
    /// How strongly the first operator modulates itself, 0 to 7.
    pub feedback: u8,
    /// Operators 1 to 4.
    pub operators: [Operator; 4],
}

impl Voice {
    /// A pure tone.
    pub const SINE: Self = Self::pair(Operator::OFF, Operator::new(1, 4, Envelope::HELD));
    /// A hollow, held tone, close to a square wave.
    pub const REED: Self =
        Self::pair(Operator::new(2, 28, Envelope::HELD), Operator::new(1, 8, Envelope::HELD));
    /// A struck wooden bar.
    pub const MARIMBA: Self = Self::pair(
        Operator::new(2, 34, Envelope::struck(10)),
        Operator::new(1, 4, Envelope::struck(11)),
    );
    /// A long, bright ring.
    pub const BELL: Self = Self::pair(
        Operator::new(7, 32, Envelope::struck(7)),
        Operator::new(1, 6, Envelope::struck(8)),
    );

    /// The simplest FM voice: one operator colours another.
    pub const fn pair(modulator: Operator, carrier: Operator) -> Self {
        Self {
            algorithm: 4,
            feedback: 0,
            operators: [modulator, carrier, Operator::OFF, Operator::OFF],
        }
    }
}

//! Sound: notes on the eight FM channels, and one channel of recorded samples.
//!
//! ```no_run
//! use x68kit_sdk::sound::{Channel, Fm, Note, Voice};
//!
//! let mut fm = Fm::open()?;
//! fm.set_voice(Channel::First, &Voice::MARIMBA);
//! fm.key_on(Channel::First, Note::MIDDLE_C);
//! # Ok::<(), x68kit_sdk::InUse>(())
//! ```
//!
//! A [`Player`] uses both for music and effects from files.
//!
//! Neither chip waits: a note sounds until its key is let go or its voice dies away. Both fall
//! silent when their owner is dropped or the program ends.

mod adpcm;
mod encoder;
mod fm;
mod mixer;
mod music;
mod opm;
mod player;
mod sequencer;
mod voice;

pub use adpcm::{Adpcm, Rate};
pub use encoder::encode;
pub use fm::{Channel, Fm, Note};
pub use music::{Effect, Music, Sample};
#[doc(hidden)]
pub use music::{Sequence, command};
pub use player::Player;
pub use voice::{Envelope, Operator, Voice};

/// Which speakers a channel sounds on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pan {
    /// The left only.
    Left = 1,
    /// The right only.
    Right = 2,
    /// Both.
    #[default]
    Center = 3,
}

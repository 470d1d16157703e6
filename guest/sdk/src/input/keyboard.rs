//! Key presses, and which keys are held.

use super::Key;
use crate::claim::{Claim, InUse};
use crate::process::ExitHook;
use crate::sys::iocs;

/// The system remembers this many presses.
const BUFFERED_PRESSES: usize = 64;

static KEYBOARD: Claim = Claim::new("keyboard");
static RELEASE: ExitHook = ExitHook::new(release);

/// One press of a key, or one repetition of a held key. Shift and the other modifiers make none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyPress {
    /// Which key it was.
    pub key: Key,
    /// What it typed, if anything. Return types `'\r'`.
    pub character: Option<char>,
}

impl KeyPress {
    /// The system also queues the modifiers' presses and releases, which type nothing.
    fn decode(queued: u16) -> Option<Self> {
        let [code, byte] = queued.to_be_bytes();
        let character = match byte {
            0x01..=0x7F => Some(byte.into()),
            0xA1..=0xDF => char::from_u32(u32::from('｡') + u32::from(byte - 0xA1)),
            _ => None,
        };
        (code < Key::SHIFT.code()).then_some(Self { key: Key::from_code(code), character })
    }
}

/// Owns the queue of key presses. Those still unread at the end never reach the command line.
pub struct Keyboard(());

impl Keyboard {
    /// Takes the keyboard.
    pub fn open() -> Result<Self, InUse> {
        KEYBOARD.take()?;
        RELEASE.register();
        Ok(Self(()))
    }

    /// The oldest unread press, if there is one.
    pub fn poll(&mut self) -> Option<KeyPress> {
        core::iter::from_fn(|| iocs::key_waiting().then(iocs::take_key)).find_map(KeyPress::decode)
    }

    /// The oldest unread press, waiting for one if need be.
    pub fn wait(&mut self) -> KeyPress {
        loop {
            if let Some(press) = KeyPress::decode(iocs::take_key()) {
                return press;
            }
        }
    }

    /// Whether a key is held down now.
    pub fn is_down(&self, key: Key) -> bool {
        iocs::held_keys(key.code() / 8) & 1 << (key.code() % 8) != 0
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        release();
    }
}

fn release() {
    if KEYBOARD.release() {
        for _ in (0..BUFFERED_PRESSES).take_while(|_| iocs::key_waiting()) {
            iocs::take_key();
        }
    }
}

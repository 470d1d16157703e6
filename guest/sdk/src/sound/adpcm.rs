//! The MSM6258.

#![expect(unsafe_code, reason = "DMA reads the samples while the program runs on")]

use alloc::borrow::Cow;

use super::Pan;
use crate::claim::{Claim, InUse};
use crate::process::ExitHook;

crate::iocs_calls! {
    fn adpcmout(d1: u16, d2: usize, a1: *const u8) = 0x60;
    fn adpcmsns() -> u32 = 0x66;
    fn adpcmmod(d1: u32) = 0x67;
}

static CLAIM: Claim = Claim::new("ADPCM sound chip");
static SILENCE: ExitHook = ExitHook::new(close);

/// How many samples are played in a second. Each byte of ADPCM holds two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its number")]
pub enum Rate {
    Hz3906,
    Hz5208,
    Hz7813,
    Hz10417,
    Hz15625,
}

/// The owner of the ADPCM chip.
#[derive(Debug)]
pub struct Adpcm {
    /// Kept for as long as DMA may read it.
    playing: Cow<'static, [u8]>,
}

impl Adpcm {
    /// Takes the chip.
    pub fn open() -> Result<Self, InUse> {
        CLAIM.take()?;
        SILENCE.register();
        Ok(Self { playing: Cow::Borrowed(&[]) })
    }

    /// Starts a sound, in place of the one that is playing: the bytes of a `.pcm` file, or what
    /// [`encode`](super::encode) gives. Returns at once, or when at most 64 KB is left to play.
    pub fn play(&mut self, sound: impl Into<Cow<'static, [u8]>>, rate: Rate, pan: Pan) {
        self.stop();
        self.playing = sound.into();
        // SAFETY: the bytes are freed only after `stop`, or after `drop` has stopped the chip.
        unsafe { start(&self.playing, rate, pan) }
    }

    /// Whether a sound has yet to end.
    pub fn is_playing(&self) -> bool {
        // SAFETY: the call only reads the IOCS's state.
        unsafe { adpcmsns() != 0 }
    }

    /// Cuts the sound off.
    pub fn stop(&mut self) {
        stop();
    }
}

impl Drop for Adpcm {
    fn drop(&mut self) {
        close();
    }
}

/// Plays a sound in place of the one that is playing, for the chip's owner.
pub(super) fn restart(sound: &'static [u8], rate: Rate, pan: Pan) {
    stop();
    // SAFETY: the bytes are never freed.
    unsafe { start(sound, rate, pan) }
}

/// # Safety
/// The bytes stay until they have been played, or the chip is stopped.
#[inline]
unsafe fn start(sound: &[u8], rate: Rate, pan: Pan) {
    if !sound.is_empty() {
        let mode = u16::from_be_bytes([rate as u8, pan as u8]);
        // SAFETY: the call only reads them.
        unsafe { adpcmout(mode, sound.len(), sound.as_ptr()) }
    }
}

fn stop() {
    // SAFETY: the call only stops the chip and its DMA.
    unsafe { adpcmmod(0) }
}

fn close() {
    if CLAIM.release() {
        stop();
    }
}

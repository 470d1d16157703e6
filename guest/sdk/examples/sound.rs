//! Plays a scale on the FM chip, then a drum on the ADPCM chip.

#![no_std]
#![no_main]

use core::sync::atomic::{AtomicU32, Ordering};

use x68kit_sdk::InUse;
use x68kit_sdk::interrupt::{self, Source};
use x68kit_sdk::sound::{self, Adpcm, Channel, Fm, Note, Pan, Rate, Voice};

x68kit_sdk::entry!(main);

const C_MAJOR: [u8; 8] = [60, 62, 64, 65, 67, 69, 71, 72];
const DRUM_SAMPLES: i16 = 4000;

fn main() -> Result<(), InUse> {
    let drum = sound::encode(drum());

    let mut fm = Fm::open()?;
    fm.set_voice(Channel::First, &Voice::MARIMBA);
    for note in C_MAJOR {
        fm.key_on(Channel::First, Note(note));
        wait(15)?;
    }
    fm.key_off(Channel::First);

    let mut adpcm = Adpcm::open()?;
    adpcm.play(drum, Rate::Hz15625, Pan::Right);
    while adpcm.is_playing() {}
    Ok(())
}

/// Noise that fades out.
fn drum() -> impl Iterator<Item = i16> {
    let mut noise = 1_u16;
    (0..DRUM_SAMPLES).rev().map(move |loudness| {
        noise = noise.wrapping_mul(25173).wrapping_add(13849);
        ((i32::from(noise.cast_signed()) * i32::from(loudness)) >> 13) as i16
    })
}

fn wait(frames: u32) -> Result<(), InUse> {
    let passed = AtomicU32::new(0);
    let count = || _ = passed.fetch_add(1, Ordering::Relaxed);
    interrupt::scope(
        Source::VerticalBlank,
        count,
        || {
            while passed.load(Ordering::Relaxed) < frames {}
        },
    )
}

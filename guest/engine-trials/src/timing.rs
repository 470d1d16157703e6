//! Waiting for the blank, and who has a sound channel when.

use x68kit_sdk::engine::Engine;
use x68kit_sdk::input::{Key, Keyboard};
use x68kit_sdk::interrupt::{self, Source};
use x68kit_sdk::screen::{Index4, Resolution, wait_for_blank};
use x68kit_sdk::sound::Player;
use x68kit_sdk::{InUse, println};

use crate::assets;
use crate::cost::idle;

/// With handlers from a tenth of the blank to half a frame long, with the engine's beside them and without.
pub(crate) fn blank() -> Result<(), InUse> {
    for has_engine in [false, true] {
        let engine =
            has_engine.then(|| Engine::<Index4>::open(Resolution::Square256)).transpose()?;
        let mut counts = [0; 4];
        for (frames, turns) in counts.iter_mut().zip([170, 1700, 3400, 9000]) {
            let handler = || {
                *frames += 1;
                idle(turns);
            };
            wait_for_blank();
            interrupt::scope(Source::VerticalBlank, handler, || {
                (0..20).for_each(|_| wait_for_blank());
            })?;
        }
        drop(engine);
        println!("{counts:?}");
    }
    Ok(())
}

/// Does what the keys say.
pub(crate) fn channels() -> Result<(), InUse> {
    let (mut player, mut keyboard) = (Player::open()?, Keyboard::open()?);
    loop {
        match keyboard.wait().key {
            Key::M => player.play_music(&assets::BEAT),
            Key::H => player.play_effect(&assets::HUSH, 1),
            Key::E => player.play_effect(&assets::SHOT, 0),
            Key::W => player.play_sample(&assets::BLAST, 0),
            Key::P => player.set_paused(true),
            Key::R => player.set_paused(false),
            Key::Q => player.set_attenuation(127),
            Key::L => player.set_attenuation(0),
            Key::S => player.stop_music(),
            _ => return Ok(()),
        }
    }
}

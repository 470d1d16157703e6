//! What the engine takes of a frame, all told: drawing, committing and every interrupt.
//!
//! The measure is how long a program can idle in each frame and still miss no blank, against the
//! same for a program that does nothing. So it needs no clock, and works on any X68000.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU16, Ordering};

use x68kit_sdk::engine::Engine;
use x68kit_sdk::interrupt::{self, Source};
use x68kit_sdk::screen::{Index4, Resolution, Screen, wait_for_blank};
use x68kit_sdk::sound::Player;
use x68kit_sdk::time::Instant;
use x68kit_sdk::{InUse, eprintln, println};

use crate::assets;
use crate::scenes::scatter;

const SCREEN: Resolution = Resolution::Square256;
/// The system's tick falls in another place in each.
const FRAMES: u16 = 10;

static BLANKS: AtomicU16 = AtomicU16::new(0);

/// Ten cycles a turn.
#[inline(never)]
pub(crate) fn idle(turns: u16) {
    #[cfg(target_arch = "m68k")]
    #[expect(unsafe_code)]
    // SAFETY: it only counts a register down.
    unsafe {
        core::arch::asm!("1: dbra {0},1b", inout(reg_data) turns => _, options(nomem, nostack));
    }
    core::hint::black_box(turns);
}

/// The most turns for which `frame`, which ends at a blank, keeps the frame rate.
fn spare_turns(mut frame: impl FnMut()) -> u32 {
    (0..15)
        .rev()
        .fold(0, |turns: u16, bit| {
            let tried = turns | 1 << bit;
            frame();
            let start = BLANKS.load(Ordering::Relaxed);
            let keeps_up = (1..=FRAMES).all(|count| {
                idle(tried);
                frame();
                BLANKS.load(Ordering::Relaxed).wrapping_sub(start) == count
            });
            if keeps_up { tried } else { turns }
        })
        .into()
}

/// Says whether a share of the time, in tenths of a percent, is within its limit.
fn judge(what: &str, share: u32, limit: u32) {
    println!("{what}: {} {}%", if share <= 10 * limit { "at most" } else { "MORE THAN" }, limit);
    eprintln!("{what}: {}.{}%", share / 10, share % 10);
}

pub(crate) fn sprites() -> Result<(), InUse> {
    let count_blank =
        || BLANKS.store(BLANKS.load(Ordering::Relaxed).wrapping_add(1), Ordering::Relaxed);
    let (whole, spares) = interrupt::scope(Source::VerticalBlank, count_blank, || {
        let whole = Screen::<Index4>::open(SCREEN).map(|_screen| spare_turns(wait_for_blank))?;
        let mut engine = Engine::<Index4>::open(SCREEN)?;
        // The sprites take turns between two sets of places, so that all move in every frame.
        let mut spare = |count, is_one_by_one| {
            let there = scatter(count, SCREEN.size());
            let back: Vec<_> = there.iter().rev().copied().collect();
            let (mut places, mut others) = (&there, &back);
            spare_turns(|| {
                (places, others) = (others, places);
                let (mut frame, flag) = (engine.frame(), &assets::FLAGS[0]);
                if is_one_by_one {
                    for &(x, y) in places {
                        frame.draw(flag, x, y);
                    }
                } else {
                    frame.draw_many(flag, places, |&place| place);
                }
                assert_eq!(frame.commit().excess_sprites, 0);
            })
        };
        Ok((whole, [spare(128, false), spare(128, true), spare(384, false), spare(384, true)]))
    })??;
    let [few, few_singly, many, many_singly] = spares.map(|spare| 1000 * (whole - spare) / whole);
    judge("128 sprites", few, 12);
    judge("128 sprites, one by one", few_singly, 21);
    judge("384 sprites", many, 80);
    judge("384 sprites, one by one", many_singly, 99);
    Ok(())
}

pub(crate) fn music() -> Result<(), InUse> {
    // About half a minute, in which an effect starts five times a second.
    let time = |mut between: Option<&mut Player>| {
        let start = Instant::now();
        for round in 0..150 {
            idle(u16::MAX);
            idle(u16::MAX);
            idle(u16::MAX);
            if let Some(player) = &mut between {
                player.play_effect(if round % 4 == 0 { &assets::CHIME } else { &assets::SHOT }, 0);
            }
        }
        start.elapsed().as_millis() as u32
    };
    let silent = time(None);
    let mut player = Player::open()?;
    player.play_music(&assets::THEME);
    let playing = time(Some(&mut player));
    judge("music and effects", 1000 * (playing - silent) / playing, 5);

    // The file lasts 150 frames of 60 to a second, after three ticks that set its channels up.
    player.play_music(&assets::FANFARE);
    let start = Instant::now();
    while player.has_music() {
        idle(1000);
    }
    println!("the fanfare lasts {} tenths of a second", start.elapsed().as_millis() / 100);
    Ok(())
}

//! The look, menus, input and sound effects that the built-in games share.
//!
//! The screen has 768 x 512 nearly square pixels in the 16 colours of [`color`]. Pictures go on
//! the [`Canvas`]. Labels go on the text layer in front of it, so they change without any redrawing
//! and test cases can read them. `examples/tour.rs` uses every part.

#![no_std]

extern crate alloc;

mod art;
pub mod color;
mod controls;
mod labels;
mod paint;
mod phrases;
mod screens;
mod sound;

pub use art::{Art, Image};
pub use controls::{Direction, Event};
pub use paint::{Canvas, Paint, rectangle};
pub use phrases::Phrases;
pub use screens::{PLAY_AREA, Setting, TITLE_ART_AREA, Title};
pub use sound::Effect;
pub use x68kit_sdk::InUse;
pub use x68kit_sdk::input::Key;
pub use x68kit_sdk::screen::{Font, Index4, Ink, Point, Rectangle, Size, Style};
pub use x68kit_sdk::time::seed;

use controls::Controls;
use labels::Labels;
use sound::Sound;
use x68kit_sdk::screen::{WideScreen, wait_for_blank};

/// Frames in a second, rounded.
pub const FRAME_RATE: u32 = 55;

/// Turns the sound effects off and on, on every screen.
const SOUND_KEY: Key = Key::F1;

/// The machine, as a game sees it.
pub struct Arcade {
    // Dropped in this order, so that the pointer goes before the console returns.
    controls: Controls,
    sound: Sound,
    screen: WideScreen,
    labels: Labels,
    phrases: &'static Phrases,
    frames: u32,
}

impl Arcade {
    /// Takes over the screen, the keyboard and the mouse.
    pub fn open() -> Result<Self, InUse> {
        let mut screen = WideScreen::open_wide()?;
        color::install(&mut screen);
        let (controls, sound) = (Controls::open()?, Sound::open()?);
        Ok(Self {
            controls,
            sound,
            screen,
            labels: Labels::default(),
            phrases: &Phrases::ENGLISH,
            frames: 0,
        })
    }

    /// Changes the language of the arcade's own words, from the next screen on.
    pub fn set_phrases(&mut self, phrases: &'static Phrases) {
        self.phrases = phrases;
    }

    /// Where pictures are drawn. [`Paint`] adds shapes to its own methods.
    pub fn canvas(&mut self) -> &mut Canvas {
        &mut self.screen.bitmap
    }

    /// Writes a line in the grid of 96 x 32 cells of 8 x 16 pixels, in place of the label that
    /// began in the same cell. The inks are `Cyan` for hints, `Yellow` for stress, and `White`.
    pub fn label(&mut self, column: u16, row: u16, style: impl Into<Style>, text: &str) {
        self.labels.set(&mut self.screen.text, (column, row), style.into(), text);
    }

    /// Writes a line in the middle of a row, in place of every label in that row.
    pub fn centered_label(&mut self, row: u16, style: impl Into<Style>, text: &str) {
        self.labels.remove_row(&mut self.screen.text, row);
        self.label(labels::COLUMNS.saturating_sub(labels::width(text)) / 2, row, style, text);
    }

    /// Waits for the next frame, and returns what the player did, if anything.
    pub fn frame(&mut self) -> Option<Event> {
        wait_for_blank();
        self.frames += 1;
        self.sound.advance();
        self.poll()
    }

    /// Returns what the player did, if anything, without waiting: for use during a long search.
    pub fn poll(&mut self) -> Option<Event> {
        let event = self.controls.poll();
        if event != Some(Event::Key(SOUND_KEY)) {
            return event;
        }
        self.sound.toggle();
        self.show_sound_switch();
        self.play(Effect::Confirm);
        None
    }

    /// Waits until the player does something.
    pub fn event(&mut self) -> Event {
        loop {
            if let Some(event) = self.frame() {
                return event;
            }
        }
    }

    /// Waits for a number of frames. Keys pressed meanwhile stay queued.
    pub fn pause(&mut self, frames: u32) {
        for _ in 0..frames {
            wait_for_blank();
            self.sound.advance();
        }
        self.frames += frames;
    }

    /// The direction that is held now, on the arrow keys or the joystick.
    pub fn held(&self) -> Option<Direction> {
        self.controls.held()
    }

    /// The frames spent waiting so far. Time spent computing or drawing is not counted.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// Starts a sound effect, unless the player has turned them off.
    pub fn play(&mut self, effect: Effect) {
        self.sound.play(effect);
    }
}

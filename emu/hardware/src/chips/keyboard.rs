//! The keyboard: a computer of its own, which talks to the MFP at 2400 baud and repeats keys.
//!
//! References: XEiJ's `Keyboard.java`, and MAME's `x68k_kbd.cpp` for the commands.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::device::prelude::*;

const RELEASED: u8 = 0x80;
/// SHIFT, CTRL, OPT.1 and OPT.2 have the codes from here up.
const FIRST_MODIFIER: u8 = 0x70;
/// Ten bits at 2400 baud, in microseconds.
const BYTE_TIME: u64 = 4167;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Keyboard {
    /// A bit for each scan code that is down.
    held: [u64; 2],
    /// Bytes not yet sent. None is dropped, however fast a script types.
    unsent: VecDeque<u8>,
    /// When the line is next free.
    line_free_at: Cycles,
    /// The key that repeats, and when it next does.
    repeating: Option<(u8, Cycles)>,
    delay_code: u8,
    interval_code: u8,
    send_at: Cycles,
    /// A command has forbidden it to send.
    is_locked: bool,
    /// The line that asks a mouse on the keyboard's own sockets for a packet.
    msctrl: bool,
}

impl Keyboard {
    pub(crate) const DEFAULT_DELAY_CODE: u8 = 3;
    pub(crate) const DEFAULT_INTERVAL_CODE: u8 = 2;

    pub(crate) fn key(&mut self, code: u8, down: bool, now: Cycles, clock: Clock) {
        let code = code & !RELEASED;
        let held = &mut self.held[usize::from(code / 64)];
        *held = *held & !(1 << (code % 64)) | u64::from(down) << (code % 64);
        self.unsent.push_back(if down { code } else { code | RELEASED });
        if down && code < FIRST_MODIFIER {
            let delay_ms = 200 + 100 * u64::from(self.delay_code);
            self.repeating = Some((code, clock.after(now, delay_ms * 1000)));
        } else if !down {
            self.repeating.take_if(|(repeating, _)| *repeating == code);
        }
    }

    pub(crate) fn held(&self) -> impl Iterator<Item = u8> {
        (0..RELEASED).filter(|&code| self.held[usize::from(code / 64)] >> (code % 64) & 1 != 0)
    }

    /// Obeys a byte from the MFP, and says whether it asks the mouse for a packet. The commands not
    /// handled work the LEDs and a television.
    pub(crate) fn command(&mut self, byte: u8) -> bool {
        let is_low = byte & 1 == 0;
        match byte {
            0x40..=0x47 => return !std::mem::replace(&mut self.msctrl, is_low) && is_low,
            0x48..=0x4F => self.is_locked = is_low,
            0x60..=0x6F => self.delay_code = byte & 0x0F,
            0x70..=0x7F => self.interval_code = byte & 0x0F,
            _ => log::debug!("the keyboard ignores command ${byte:02X}"),
        }
        false
    }

    /// Schedules the next byte, if there is one and the computer is ready for it.
    pub(crate) fn schedule(&mut self, is_ready: bool, now: Cycles) {
        let due =
            if self.unsent.is_empty() { self.repeating.map(|(_, due)| due) } else { Some(now) };
        let due = due.filter(|_| is_ready && !self.is_locked).unwrap_or(Cycles::NEVER);
        self.send_at = due.max(now).max(self.line_free_at);
    }
}

impl Device for Keyboard {
    /// A byte for the MFP's receiver.
    type Output = u8;

    fn new(_: Config) -> Self {
        Self {
            held: [0; 2],
            unsent: VecDeque::new(),
            line_free_at: Cycles::ZERO,
            repeating: None,
            delay_code: Self::DEFAULT_DELAY_CODE,
            interval_code: Self::DEFAULT_INTERVAL_CODE,
            send_at: Cycles::NEVER,
            is_locked: false,
            msctrl: false,
        }
    }

    fn next_event(&self) -> Cycles {
        self.send_at
    }

    fn run_event(&mut self, now: Cycles, clock: Clock) -> Option<u8> {
        self.send_at = Cycles::NEVER;
        self.line_free_at = clock.after(now, BYTE_TIME);
        self.unsent.pop_front().or_else(|| {
            let (code, due) = self.repeating.as_mut()?;
            let interval_ms = 30 + 5 * u64::from(self.interval_code).pow(2);
            *due = clock.after(now, interval_ms * 1000);
            Some(*code)
        })
    }

    fn drive(byte: u8, board: &mut Hardware, _: &mut Ram, now: Cycles) {
        board.chips.mfp.receive(byte);
        board.chips.update_keyboard(now);
    }
}

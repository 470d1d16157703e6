//! What can be plugged into a joystick port. The computer drives pin 8, and reads six others.
//!
//! References: XEiJ's `Normal2ButtonPad.java`, `MegaDrive6ButtonPad.java` and `CyberStick*.java`, and
//! MAME's `micomxe1a.cpp` for the Cyber Stick's handshake.

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

use crate::clock::Clock;
use crate::input::{Buttons, Lever, PadKind};

/// A six-button pad starts its sequence again when pin 8 rests for this long.
const SEQUENCE_MICROSECONDS: u64 = 1_000;
const LAST_STEP: u8 = 6;

/// The Cyber Stick sends a nibble in this time. For the first part of it, ACK is high.
const NIBBLE_MICROSECONDS: u64 = 50;
const SETUP_MICROSECONDS: u64 = 12;
const NIBBLES: usize = 12;
const LOW_OR_HIGH: u8 = 0x20;
const ACK: u8 = 0x40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pad {
    pub(crate) kind: PadKind,
    pub(crate) buttons: Buttons,
    /// By [`Lever`].
    pub(crate) levers: [i8; Lever::ALL.len()],
    /// A six-button pad's place in its sequence, which is odd while pin 8 is high.
    step: u8,
    /// When that last moved on, or when the Cyber Stick was last asked for a report.
    strobed_at: Option<Cycles>,
    report: [u8; NIBBLES],
}

impl Pad {
    pub(crate) const STANDARD: Self = Self {
        kind: PadKind::Standard,
        buttons: Buttons::NONE,
        levers: [0; _],
        step: 0,
        strobed_at: None,
        report: [0; _],
    };

    fn microseconds_since_strobe(&self, now: Cycles, clock: Clock) -> u64 {
        self.strobed_at.map_or(u64::MAX, |strobe| clock.ticks(now - strobe, 1_000_000))
    }

    /// Takes an edge of pin 8.
    pub(crate) fn strobe(&mut self, is_high: bool, now: Cycles, clock: Clock) {
        match self.kind {
            PadKind::SixButton => {
                let has_rested =
                    self.microseconds_since_strobe(now, clock) >= SEQUENCE_MICROSECONDS;
                self.step = if has_rested || self.step >= LAST_STEP {
                    is_high.into()
                } else {
                    self.step + 1
                };
            }
            PadKind::CyberStick if !is_high => self.report = self.analog_report(),
            _ => return,
        }
        self.strobed_at = Some(now);
    }

    /// Whether [`read`](Self::read) gives the same until the player or pin 8 changes it.
    pub(crate) fn is_at_rest(&self, now: Cycles, clock: Clock) -> bool {
        let longest = SEQUENCE_MICROSECONDS.max((NIBBLES as u64 + 1) * NIBBLE_MICROSECONDS);
        self.microseconds_since_strobe(now, clock) >= longest
    }

    /// The port's byte while pin 8 `is_high` or not.
    pub(crate) fn read(&self, is_high: bool, now: Cycles, clock: Clock) -> u8 {
        use Buttons as B;
        let elapsed = self.microseconds_since_strobe(now, clock);
        match (self.kind, is_high) {
            // Its switches have their common side on pin 8.
            (PadKind::Standard, true) => u8::MAX,
            // The FM Towns pad, too, sends its two small buttons as opposite directions.
            (PadKind::Standard | PadKind::CyberStickDigital, false) => {
                self.pins([B::UP, B::DOWN, B::LEFT, B::RIGHT, B::A, B::B])
                    & self.pins([B::SELECT, B::SELECT, B::START, B::START, B::NONE, B::NONE])
            }
            (PadKind::CyberStickDigital, true) => {
                let throttle = self.levers[Lever::Throttle as usize];
                let pushed =
                    u8::from(throttle < i8::MIN / 2) | u8::from(throttle > i8::MAX / 2) << 1;
                self.pins([B::NONE, B::NONE, B::C, B::X, B::Y, B::Z]) & !pushed
            }
            (PadKind::SixButton, _) => self.six_button_pins(if elapsed < SEQUENCE_MICROSECONDS {
                self.step
            } else {
                is_high.into()
            }),
            (PadKind::CyberStick, _) => self.analog_pins(elapsed),
        }
    }

    /// The byte for these buttons on pins 1, 2, 3, 4, 6 and 7. One that is held pulls its pin low.
    fn pins(&self, buttons: [Buttons; 6]) -> u8 {
        let pins = buttons.into_iter().zip([0x01, 0x02, 0x04, 0x08, 0x20, 0x40]);
        let held =
            pins.filter(|&(button, _)| button != Buttons::NONE && self.buttons.contains(button));
        !held.map(|(_, bit)| bit).sum::<u8>()
    }

    fn six_button_pins(&self, step: u8) -> u8 {
        use Buttons as B;
        let low = |up, down| self.pins([up, down, B::NONE, B::NONE, B::A, B::START]);
        match step {
            0 | 2 => low(B::UP, B::DOWN) & !0x0C,
            4 => low(B::NONE, B::NONE) & !0x0F,
            5 => self.pins([B::Z, B::Y, B::X, B::SELECT, B::B, B::C]),
            LAST_STEP => low(B::NONE, B::NONE),
            _ => self.pins([B::UP, B::DOWN, B::LEFT, B::RIGHT, B::B, B::C]),
        }
    }

    /// From 0, at the left or the top, to 255. A direction pushes a stick that is at rest all the way.
    fn position(&self, lever: Lever) -> u8 {
        let is_held = |button| self.buttons.contains(button);
        match (lever, self.levers[lever as usize]) {
            (Lever::X, 0) if is_held(Buttons::LEFT) => 0,
            (Lever::X, 0) if is_held(Buttons::RIGHT) => u8::MAX,
            (Lever::Y, 0) if is_held(Buttons::UP) => 0,
            (Lever::Y, 0) if is_held(Buttons::DOWN) => u8::MAX,
            (_, position) => position.cast_unsigned() ^ 0x80,
        }
    }

    fn analog_report(&self) -> [u8; NIBBLES] {
        use Buttons as B;
        let nibble = |[d3, d2, d1, d0]: [B; 4]| self.pins([d0, d1, d2, d3, B::NONE, B::NONE]);
        let positions =
            [Lever::Y, Lever::X, Lever::Throttle, Lever::Option].map(|it| self.position(it));
        let mut report = [u8::MAX; NIBBLES];
        report[0] = nibble([B::A, B::B, B::C, B::X]);
        report[1] = nibble([B::Y, B::Z, B::START, B::SELECT]);
        report[2..6].copy_from_slice(&positions.map(|position| position >> 4));
        report[6..10].copy_from_slice(&positions);
        report[10] = nibble([B::A, B::B, B::NONE, B::NONE]);
        report
    }

    /// L/H is high for every second nibble. A nibble is there from the fall of ACK to the next.
    fn analog_pins(&self, microseconds: u64) -> u8 {
        let slot = (microseconds / NIBBLE_MICROSECONDS).min(NIBBLES as u64) as usize;
        let is_shown = slot < NIBBLES && microseconds % NIBBLE_MICROSECONDS >= SETUP_MICROSECONDS;
        let nibble = if is_shown { Some(slot) } else { slot.checked_sub(1) };
        let data = nibble.map_or(u8::MAX, |nibble| self.report[nibble]) & 0x0F;
        0x90 | data | if slot % 2 == 1 { LOW_OR_HIGH } else { 0 } | if is_shown { 0 } else { ACK }
    }
}

//! Steering the IOCS's mouse pointer to where the host's is.
//!
//! The X68000's mouse reports only motion, which the IOCS then accelerates. Working backward from
//! where its pointer stands lets a player point and click without the window grabbing the mouse.

use x68kit_machine::{Address, InputEvent, Machine};

/// The pointer's x and y, in the IOCS's work area.
const POSITION: Address = Address(0xACE);
/// After this many frames the pointer is taken to be fenced in, or not listening.
const PATIENCE: u8 = 8;

pub(in crate::play) type Point = (i32, i32);

pub(in crate::play) fn iocs_pointer(machine: &Machine) -> Point {
    let word =
        |at| i16::from_be_bytes([at, at + 1].map(|byte| machine.peek(byte).unwrap_or(0))).into();
    (word(POSITION), word(POSITION + 2))
}

/// How far the IOCS moves its pointer for one report of `counts`.
fn accelerated(counts: i32) -> i32 {
    let boosted = counts * (counts.abs() / 8).max(1);
    boosted + boosted / 4
}

/// The longest report that does not overshoot.
fn counts_for(distance: i32) -> i16 {
    let fitting = (1..=i8::MAX.into()).take_while(|&counts| accelerated(counts) <= distance.abs());
    (fitting.last().unwrap_or(0) * distance.signum()) as i16
}

/// A journey of the pointer.
#[derive(Debug)]
pub(super) struct Steering {
    target: Point,
    /// Where the pointer stood when it was last pushed. Until it moves, that push is under way.
    pushed_from: Option<Point>,
    frames: u8,
}

impl Steering {
    pub(super) fn new(target: Point) -> Self {
        Self { target, pushed_from: None, frames: 0 }
    }

    pub(super) fn retarget(&mut self, target: Point) {
        (self.target, self.frames) = (target, 0);
    }

    /// Adds this frame's motion to `events`, and says whether the journey is over.
    pub(super) fn advance(&mut self, pointer: Point, events: &mut Vec<InputEvent>) -> bool {
        self.frames += 1;
        if self.frames > PATIENCE {
            return true;
        }
        if self.pushed_from == Some(pointer) && self.frames.is_multiple_of(2) {
            self.pushed_from = None;
        } else if self.pushed_from != Some(pointer) {
            if pointer == self.target {
                return true;
            }
            let (dx, dy) =
                (counts_for(self.target.0 - pointer.0), counts_for(self.target.1 - pointer.1));
            events.push(InputEvent::MouseMove { dx, dy });
            self.pushed_from = Some(pointer);
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_arrives_exactly_from_any_distance() {
        for distance in -1023..1024 {
            let (mut pointer, mut events) = ((0, 0), Vec::new());
            let mut steering = Steering::new((distance, -distance / 3));
            while !steering.advance(pointer, &mut events) {
                if let Some(InputEvent::MouseMove { dx, dy }) = events.pop() {
                    pointer =
                        (pointer.0 + accelerated(dx.into()), pointer.1 + accelerated(dy.into()));
                }
            }
            assert_eq!(pointer, (distance, -distance / 3));
        }
    }

    #[test]
    fn a_pointer_that_will_not_move_is_given_up() {
        let mut steering = Steering::new((9, 9));
        let frames = (0..100).position(|_| steering.advance((0, 0), &mut Vec::new()));
        assert_eq!(frames, Some(PATIENCE.into()));
    }
}

//! Steering the IOCS's mouse pointer to where the host's is.
//!
//! The X68000's mouse reports only motion. Working it out from where the IOCS has its pointer lets
//! a player point and click without the window grabbing the mouse.

use x68kit_machine::{Address, InputEvent, Machine};

/// The pointer's x and y, in the IOCS's work area.
const POSITION: Address = Address(0xACE);
/// What one report of the mouse can hold.
const LONGEST_PUSH: i32 = i8::MAX as i32;
/// A pointer that ignores a push for this many frames is fenced in, or not listening.
const PATIENCE: u8 = 3;
/// Enough to cross any screen. A driver that accelerates the pointer might never hit the target.
const MOST_PUSHES: u8 = 12;

pub(in crate::play) type Point = (i32, i32);

pub(in crate::play) fn iocs_pointer(machine: &Machine) -> Point {
    let word =
        |at| i16::from_be_bytes([at, at + 1].map(|byte| machine.peek(byte).unwrap_or(0))).into();
    (word(POSITION), word(POSITION + 2))
}

/// A journey of the pointer.
#[derive(Debug)]
pub(super) struct Steering {
    target: Point,
    /// Where the pointer stood when it was last pushed. Until it moves, that push is under way.
    pushed_from: Option<Point>,
    waited: u8,
    pushes: u8,
}

impl Steering {
    pub(super) fn new(target: Point) -> Self {
        Self { target, pushed_from: None, waited: 0, pushes: 0 }
    }

    pub(super) fn retarget(&mut self, target: Point) {
        (self.target, self.pushes) = (target, 0);
    }

    /// Adds this frame's motion to `events`, and says whether the journey is over.
    pub(super) fn advance(&mut self, pointer: Point, events: &mut Vec<InputEvent>) -> bool {
        if self.pushed_from == Some(pointer) {
            self.waited += 1;
            return self.waited >= PATIENCE;
        }
        if pointer == self.target || self.pushes == MOST_PUSHES {
            return true;
        }
        let push = |distance: i32| distance.clamp(-LONGEST_PUSH, LONGEST_PUSH) as i16;
        let (dx, dy) = (push(self.target.0 - pointer.0), push(self.target.1 - pointer.1));
        events.push(InputEvent::MouseMove { dx, dy });
        (self.pushed_from, self.waited, self.pushes) = (Some(pointer), 0, self.pushes + 1);
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a pointer that moves `gain` pixels a count ends up, and after how many frames.
    fn journey(target: Point, gain: i32) -> (Point, u8) {
        let (mut pointer, mut events, mut frames) = ((0, 0), Vec::new(), 0);
        let mut steering = Steering::new(target);
        while !steering.advance(pointer, &mut events) {
            if let Some(InputEvent::MouseMove { dx, dy }) = events.pop() {
                pointer = (pointer.0 + gain * i32::from(dx), pointer.1 + gain * i32::from(dy));
            }
            frames += 1;
        }
        (pointer, frames)
    }

    #[test]
    fn the_pointer_arrives_exactly_from_any_distance() {
        for target in (-1023..1024).map(|distance| (distance, -distance / 3)) {
            assert_eq!(journey(target, 1).0, target);
        }
    }

    #[test]
    fn a_pointer_that_stands_still_or_overshoots_is_given_up() {
        assert_eq!([0, 2].map(|gain| journey((9, 9), gain).1), [PATIENCE, MOST_PUSHES]);
    }
}

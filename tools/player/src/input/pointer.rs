//! Steering the IOCS's mouse pointer to where the host's is.
//!
//! The X68000's mouse reports only motion. Working it out from where the IOCS has its pointer lets
//! a player point and click without the window grabbing the mouse.

use x68kit_machine::{Address, InputEvent, Machine};

/// The pointer's x and y, in the IOCS's work area.
const POSITION: Address = Address(0xACE);
/// What one report of the mouse can hold.
const MAX_DELTA: i32 = i8::MAX as i32;
/// A pointer that ignores a report for this many frames is fenced in, or not listening.
const TIMEOUT_FRAMES: u8 = 3;
/// Enough to cross any screen. A driver that accelerates the pointer might never hit the target.
const MAX_REPORTS: u8 = 12;

pub(crate) type Point = (i32, i32);

pub(crate) fn iocs_pointer(machine: &Machine) -> Point {
    let word =
        |at| i16::from_be_bytes([at, at + 1].map(|byte| machine.peek(byte).unwrap_or(0))).into();
    (word(POSITION), word(POSITION + 2))
}

/// Tells the moves of the host's pointer from mere reports of where it rests. A window that opens
/// under the pointer gets one, which must not choose whatever the guest shows there.
#[derive(Default)]
pub struct HostPointer {
    position: Option<(f64, f64)>,
}

impl HostPointer {
    /// Takes a position in the window, and says whether the user has moved the pointer there.
    pub fn moves_to(&mut self, position: (f64, f64)) -> bool {
        self.position.replace(position).is_some_and(|before| before != position)
    }

    /// Where the pointer was last seen, which is where a click goes.
    pub fn position(&self) -> Option<(f64, f64)> {
        self.position
    }
}

/// The pointer's way to one target.
#[derive(Debug)]
pub(super) struct Steering {
    target: Point,
    /// Where the pointer stood at the last report. Until it moves, that report is under way.
    moved_from: Option<Point>,
    waited: u8,
    reports: u8,
}

impl Steering {
    pub(super) fn new(target: Point) -> Self {
        Self { target, moved_from: None, waited: 0, reports: 0 }
    }

    pub(super) fn retarget(&mut self, target: Point) {
        (self.target, self.reports) = (target, 0);
    }

    /// Adds this frame's motion to `events`, and says whether there is no more to do.
    pub(super) fn advance(&mut self, pointer: Point, events: &mut Vec<InputEvent>) -> bool {
        if self.moved_from == Some(pointer) {
            self.waited += 1;
            return self.waited >= TIMEOUT_FRAMES;
        }
        if pointer == self.target || self.reports == MAX_REPORTS {
            return true;
        }
        let delta = |distance: i32| distance.clamp(-MAX_DELTA, MAX_DELTA) as i16;
        let (dx, dy) = (delta(self.target.0 - pointer.0), delta(self.target.1 - pointer.1));
        events.push(InputEvent::MouseMove { dx, dy });
        (self.moved_from, self.waited, self.reports) = (Some(pointer), 0, self.reports + 1);
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a pointer that moves `gain` pixels a count ends up, and after how many frames.
    fn steer(target: Point, gain: i32) -> (Point, u8) {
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
    fn a_pointer_that_rests_in_a_new_window_has_not_moved() {
        let mut pointer = HostPointer::default();
        let reports = [(5.0, 9.0), (5.0, 9.0), (6.0, 9.0)];
        assert_eq!(reports.map(|position| pointer.moves_to(position)), [false, false, true]);
    }

    #[test]
    fn the_pointer_arrives_exactly_from_any_distance() {
        for target in (-1023..1024).map(|distance| (distance, -distance / 3)) {
            assert_eq!(steer(target, 1).0, target);
        }
    }

    #[test]
    fn a_pointer_that_stands_still_or_overshoots_is_given_up() {
        assert_eq!([0, 2].map(|gain| steer((9, 9), gain).1), [TIMEOUT_FRAMES, MAX_REPORTS]);
    }
}

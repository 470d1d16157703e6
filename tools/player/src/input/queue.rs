//! The queue of live input, between the host's events and the guest's frames.
//!
//! The guest gets input once a frame, and many programs only sample what is held. So a release waits
//! until its press has lasted a little, and a click until the pointer has arrived. Order is kept,
//! but keys never wait for the mouse.

use std::collections::VecDeque;

use x68kit_machine::{Buttons, Event, InputEvent, Lever};

use super::pointer::{Point, Steering};
use super::{Change, Control, Levers};

/// The fewest frames for which anything stays held.
const MIN_PRESS_FRAMES: u64 = 3;

#[derive(Debug)]
enum Pending {
    Change(Change),
    Steer(Steering),
}

/// What the player has done that the guest has not yet been given.
#[derive(Default)]
pub struct InputQueue {
    keys_and_joysticks: VecDeque<Pending>,
    mouse: VecDeque<Pending>,
    held: Held,
    /// The motion of a grabbed mouse.
    motion: (f64, f64),
    levers: Levers,
    given_levers: Levers,
    immediate: Vec<Event>,
}

/// What the guest holds, each with the frame since which it has.
#[derive(Default)]
struct Held {
    controls: Vec<(Control, u64)>,
    frame: u64,
}

impl InputQueue {
    /// Presses or releases a key or a button.
    pub fn change(&mut self, change: Change) {
        let is_mouse = matches!(change.0, Control::Mouse(_));
        let line = if is_mouse { &mut self.mouse } else { &mut self.keys_and_joysticks };
        line.push_back(Pending::Change(change));
    }

    /// Steers the IOCS's pointer to this pixel.
    pub fn point_at(&mut self, (x, y): (usize, usize)) {
        let target = (x as i32, y as i32);
        match self.mouse.back_mut() {
            Some(Pending::Steer(steering)) => steering.retarget(target),
            _ => self.mouse.push_back(Pending::Steer(Steering::new(target))),
        }
    }

    /// Moves the mouse by this many counts.
    pub fn move_by(&mut self, (dx, dy): (f64, f64)) {
        self.motion = (self.motion.0 + dx, self.motion.1 + dy);
    }

    /// Moves the Cyber Sticks' levers.
    pub fn set_levers(&mut self, levers: Levers) {
        self.levers = levers;
    }

    /// Has the far end of the serial cable send these.
    pub fn send_serial(&mut self, bytes: impl IntoIterator<Item = u8>) {
        self.immediate.extend(bytes.into_iter().map(Event::Serial));
    }

    /// Gives the machine an event with the next frame, such as a change of floppy.
    pub fn send(&mut self, event: Event) {
        self.immediate.push(event);
    }

    /// The input that waits for nothing.
    pub(crate) fn take_immediate(&mut self) -> Vec<Event> {
        let mut events = std::mem::take(&mut self.immediate);
        let (wanted, given) = (self.levers, std::mem::replace(&mut self.given_levers, self.levers));
        for port in 0..wanted.len() {
            for lever in Lever::ALL {
                let position = wanted[port][lever as usize];
                if position != given[port][lever as usize] {
                    events.push(Event::Lever { port: port as u8, lever, position });
                }
            }
        }
        events
    }

    /// Whether a press of a key or a button is waiting.
    pub(crate) fn has_press(&self) -> bool {
        let mut pending = self.keys_and_joysticks.iter().chain(&self.mouse);
        pending.any(|pending| matches!(pending, Pending::Change((_, true))))
    }

    /// The input for the next frame, given where the IOCS has its pointer.
    pub(crate) fn next_frame(&mut self, pointer: Point) -> Vec<InputEvent> {
        self.held.frame += 1;
        let mut events = Vec::new();
        let (dx, dy) = (self.motion.0 as i16, self.motion.1 as i16);
        if (dx, dy) != (0, 0) {
            events.push(InputEvent::MouseMove { dx, dy });
            self.motion = (self.motion.0.fract(), self.motion.1.fract());
        }
        for line in [&mut self.keys_and_joysticks, &mut self.mouse] {
            let mut is_done = |next: &mut Pending| match next {
                Pending::Steer(steering) => steering.advance(pointer, &mut events),
                Pending::Change(change) => self.held.apply(*change, &mut events),
            };
            while line.pop_front_if(&mut is_done).is_some() {}
        }
        events
    }
}

impl Held {
    /// Says whether the change is made. If not, it must wait.
    fn apply(&mut self, (control, down): Change, events: &mut Vec<InputEvent>) -> bool {
        match (self.controls.iter().position(|&(held, _)| held == control), down) {
            (None, true) => self.controls.push((control, self.frame)),
            (Some(at), false) if self.frame < self.controls[at].1 + MIN_PRESS_FRAMES => {
                return false;
            }
            (Some(at), false) => drop(self.controls.remove(at)),
            _ => return true,
        }
        events.push(match control {
            Control::Key(code) => InputEvent::Key { code, down },
            Control::Mouse(button) => InputEvent::MouseButton { button, down },
            Control::Joystick(port, _) => {
                InputEvent::Joystick { port, buttons: self.joystick(port) }
            }
        });
        true
    }

    fn joystick(&self, port: u8) -> Buttons {
        self.controls.iter().fold(Buttons::NONE, |all, &(control, _)| match control {
            Control::Joystick(its_port, buttons) if its_port == port => all | buttons,
            _ => all,
        })
    }
}

#[cfg(test)]
mod tests {
    use x68kit_machine::MouseButton;

    use super::*;

    #[test]
    fn a_tap_within_one_frame_lasts_long_enough_to_be_sampled() {
        let mut queue = InputQueue::default();
        for change in [(Control::Key(1), true), (Control::Key(1), false), (Control::Key(2), true)] {
            queue.change(change);
        }
        let key = |code, down| InputEvent::Key { code, down };
        let frames = [(); 4].map(|()| queue.next_frame((0, 0)));
        assert_eq!(frames, [vec![key(1, true)], vec![], vec![], vec![key(1, false), key(2, true)]]);
    }

    #[test]
    fn a_joystick_reports_all_that_is_held_on_its_port() {
        let mut queue = InputQueue::default();
        for (port, buttons) in [(0, Buttons::UP), (1, Buttons::B), (0, Buttons::A)] {
            queue.change((Control::Joystick(port, buttons), true));
        }
        let last = queue.next_frame((0, 0)).pop();
        assert_eq!(last, Some(InputEvent::Joystick { port: 0, buttons: Buttons::UP | Buttons::A }));
    }

    #[test]
    fn only_the_levers_that_have_moved_are_sent() {
        let mut queue = InputQueue::default();
        queue.set_levers([[0; 4], [0, 0, 9, 0]]);
        queue.send_serial([7]);
        let lever = Event::Lever { port: 1, lever: Lever::Throttle, position: 9 };
        assert_eq!(
            [(); 2].map(|()| queue.take_immediate()),
            [vec![Event::Serial(7), lever], vec![]]
        );
    }

    #[test]
    fn a_key_does_not_wait_for_the_pointer() {
        let mut queue = InputQueue::default();
        queue.point_at((500, 0));
        queue.change((Control::Key(1), true));
        assert_eq!(queue.next_frame((0, 0))[0], InputEvent::Key { code: 1, down: true });
    }

    #[test]
    fn a_click_waits_for_the_pointer() {
        let mut queue = InputQueue::default();
        queue.point_at((3, 0));
        queue.change((Control::Mouse(MouseButton::Left), true));
        assert_eq!(queue.next_frame((0, 0)), [InputEvent::MouseMove { dx: 3, dy: 0 }]);
        assert_eq!(
            queue.next_frame((3, 0)),
            [InputEvent::MouseButton { button: MouseButton::Left, down: true }]
        );
    }
}

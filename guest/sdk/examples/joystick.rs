//! Reports each change of the first joystick, until button B.

#![no_std]
#![no_main]

use x68kit_sdk::input::{Joystick, JoystickState};
use x68kit_sdk::println;
use x68kit_sdk::screen::wait_for_blank;

x68kit_sdk::entry!(main);

fn main() {
    let mut last = JoystickState::default();
    while !last.b {
        wait_for_blank();
        let now = Joystick::First.read();
        if now != last {
            let x = i8::from(now.right) - i8::from(now.left);
            let y = i8::from(now.down) - i8::from(now.up);
            println!("x={x} y={y} a={} b={}", now.a, now.b);
        }
        last = now;
    }
}

//! Names each key that is pressed, until Escape.

#![no_std]
#![no_main]

use x68kit_sdk::input::{Key, Keyboard};
use x68kit_sdk::{InUse, println};

x68kit_sdk::entry!(main);

fn main() -> Result<(), InUse> {
    let mut keyboard = Keyboard::open()?;
    loop {
        let press = keyboard.wait();
        let shift = if keyboard.is_down(Key::SHIFT) { " with Shift" } else { "" };
        match (press.key, press.character) {
            (Key::ESCAPE, _) => return Ok(()),
            (_, Some(character)) => println!("typed {character:?}{shift}"),
            (key, None) => println!("key {:#04x}{shift}", key.code()),
        }
    }
}

//! Rust's variables, types and paths, with `--debug`.

use super::{assert_in_order, debug};
use crate::sandbox::Sandbox;

const SOURCE: &str = r#"#![no_std] #![no_main] #![allow(dead_code)] x68kit_sdk::entry!(main);
use core::hint::black_box;
x68kit_sdk::link!("twice.c");
unsafe extern "C" { safe fn twice(x: i32) -> i32; }
#[derive(Clone, Copy)] enum Weapon { Unarmed, Laser { power: u8 }, Bombs(i16) }
#[derive(Clone, Copy)] enum Side { Left, Right }
struct Ship { x: i16, fuel: u64, name: &'static str, weapon: Weapon, side: Side, ally: Option<&'static u8>, trail: [u8; 3] }
static mut SCORE: (u32, bool) = (1200, true);
impl Ship {
    fn steer(&mut self, by: i16, boost: u64) -> i16 {
        let moved = self.x + black_box(by);
        black_box(&*self);
        black_box((by, boost, moved));
        moved
    }
}
#[inline(never)]
fn fly(ship: &mut Ship, speed: f32) {
    let turn = black_box(3_i16);
    let turn = turn * 2;
    ship.x = ship.steer(turn, black_box(1 << 40));
    black_box((turn, speed, twice(21)));
}
fn main() {
    let mut ship = Ship { x: -7, fuel: 5 << 32, name: "Dart", weapon: Weapon::Laser { power: 9 }, side: Side::Right, ally: None, trail: [1, 2, 3] };
    black_box((&raw mut SCORE, Weapon::Unarmed, Weapon::Bombs(1), Side::Left));
    fly(black_box(&mut ship), black_box(1.5));
}
"#;

const SCRIPT: &str = "break game::Ship::steer
    continue
    delete
    break main.rs:12
    continue
    print moved
    print by
    print boost
    up
    print turn
    print speed
    print *ship
    print game::SCORE
    backtrace
    break twice
    continue
    print x
    kill";

#[test]
fn variables_have_their_rust_names_and_types_with_and_without_optimisation() {
    let mut sandbox = Sandbox::new();
    sandbox.x68kit("new game").ends_with(0);
    let manifest = sandbox.text("game/Cargo.toml");
    sandbox = sandbox
        .with("game/src/main.rs", SOURCE)
        .with("game/twice.c", "int twice(int x) { return 2 * x; }");
    for manifest in [manifest.replace("opt-level = 2", "opt-level = 0"), manifest] {
        sandbox = sandbox.with("game/Cargo.toml", manifest);
        sandbox.x68kit("build --debug game -o game.x").ends_with(0);
        let (transcript, _) = debug(&sandbox, "game.x", SCRIPT);
        let expected = [
            "game::Ship::steer (",
            "$1 = -1\n$2 = 6\n$3 = 1099511627776\n",
            "$4 = 6\n$5 = 1.5\n",
            "$6 = game::Ship {x: -7, fuel: 21474836480, name: \"Dart\", weapon: game::Weapon::Laser{power: 9}, \
             side: game::Side::Right, ally: core::option::Option<&u8>::None, trail: [1, 2, 3]}",
            "$7 = (1200, true)",
            "game::fly (",
            "main.rs:21",
            "game::main",
            "main.rs:27",
            "$8 = 21",
        ];
        assert_in_order(&transcript, &expected);
    }
}

//! Nothing panics, and nothing depends on how the host slices time or whether it draws.

use fastrand::Rng;
use x68kit_hardware::{Buttons, ConsoleEdit, InputEvent, MouseButton, TextWindow};
use x68kit_m68k::{Address, Bus, Cycles};

use crate::Bench;

/// The start and size of each part of the map that makes the picture, but for the CRTC's timing.
const PICTURE: [(u32, u32); 9] = [
    (0xC0_0000, 0x20_0000),
    (0xE0_0000, 0x8_0000),
    (0xE8_0014, 0x14),
    (0xE8_002A, 6),
    (0xE8_0480, 2),
    (0xE8_2000, 0x700),
    (0xEB_0000, 0x400),
    (0xEB_0800, 0x0A),
    (0xEB_8000, 0x8000),
];
/// The rest of the registers.
const CHIPS: [(u32, u32); 12] = [
    (0xE8_0000, 0x30),
    (0xE8_4000, 0x20),
    (0xE8_40C0, 0x40),
    (0xE8_8000, 0x40),
    (0xE8_A000, 0x20),
    (0xE8_E000, 0x10),
    (0xE9_0000, 4),
    (0xE9_2000, 4),
    (0xE9_8000, 8),
    (0xE9_A000, 8),
    (0xEB_0800, 0x20),
    (0xE8_0000, 0x18_0000),
];

fn address_in(random: &mut Rng, parts: &[(u32, u32)]) -> u32 {
    let (start, size) = parts[random.usize(..parts.len())];
    start + random.u32(..size)
}

fn any_address(random: &mut Rng) -> u32 {
    let parts: &[_] = if random.u8(..4) == 0 { &PICTURE } else { &CHIPS };
    address_in(random, parts)
}

#[test]
fn the_guest_cannot_tell_how_time_is_sliced_or_whether_it_is_watched() {
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let (mut plain, mut watched) = (Bench::new(), Bench::new());
        watched.hardware.set_rendering(true);
        for _ in 0..1500 {
            let (pause, address, value) =
                (random.u64(..600), any_address(&mut random), random.u16(..));
            let slice = random.u64(..=pause);
            plain.wait(pause);
            watched.wait(slice);
            watched.wait(pause - slice);
            assert_eq!(plain.read(address), watched.read(address), "seed {seed}, {address:#x}");
            assert_eq!(plain.write(address, value), watched.write(address, value));
            for bench in [&mut plain, &mut watched] {
                if value < 0x400 {
                    bench.hardware.input(
                        InputEvent::Key { code: value as u8, down: value < 0x200 },
                        bench.now,
                    );
                    bench.hardware.acknowledge(bench.hardware.interrupt_level());
                }
            }
            assert_eq!(plain.hardware.next_event(), watched.hardware.next_event());
        }
        assert!(plain == watched, "seed {seed}");
    }
}

#[test]
fn a_register_keeps_its_value_for_as_long_as_is_promised() {
    let mut checked = 0;
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let mut bench = Bench::new();
        for _ in 0..1500 {
            let _ = bench.write(any_address(&mut random), random.u16(..));
            bench.wait(random.u64(..600));
            let address = Address(any_address(&mut random));
            let bits = random.u8(..) & random.u8(..);
            let until = bench
                .hardware
                .stable_until(address, bits.into(), bench.now)
                .min(bench.hardware.next_event());
            if until > bench.now {
                let [first, last] = [bench.now, until - Cycles(1)]
                    .map(|time| bench.hardware.peek(address, time).map(|byte| byte & bits));
                assert_eq!(first, last, "seed {seed}, {address}");
                checked += 1;
            }
        }
    }
    assert!(checked > 10_000);
}

#[test]
fn the_releases_let_go_of_all_that_is_held() {
    let mut hardware = Bench::new().hardware;
    let events = |down| {
        let buttons = Buttons::NONE.with(Buttons::A, down);
        [
            InputEvent::Key { code: 0x1E, down },
            InputEvent::Key { code: 0x70, down },
            InputEvent::Joystick { port: 1, buttons },
            InputEvent::MouseButton { button: MouseButton::Right, down },
        ]
    };
    for (down, releases) in [(true, &events(false)[..]), (false, &[])] {
        for event in events(down) {
            hardware.input(event, Cycles::ZERO);
        }
        assert_eq!(hardware.releases(), releases.iter().map(|&it| it.into()).collect::<Vec<_>>());
    }
}

/// 256x256 in 256 colours, with every layer on and something in each palette entry and pattern.
fn every_layer(random: &mut Rng) -> Bench {
    let mut bench = Bench::new();
    let mode = [(0, 45), (1, 4), (2, 6), (3, 38), (20, 0x110)]
        .map(|(n, value)| (0xE8_0000 + 2 * n, value));
    let layers = [(0xE8_2400, 1), (0xE8_2600, 0x6F), (0xEB_0808, 0x219), (0xEB_0810, 0x10)];
    let origin = [(0xEB_080C, 10), (0xEB_080E, 40)];
    let palettes =
        (0xE8_2000..0xE8_2400).step_by(2).map(|address| (address, (address as u16 & 0x1FE) * 97));
    let patterns =
        (0xEB_8000..0xEC_0000).step_by(2).map(|address| (address, random.u16(..) & 0x3033));
    for (address, value) in
        mode.into_iter().chain(layers).chain(origin).chain(palettes).chain(patterns)
    {
        bench.write(address, value).unwrap();
    }
    bench.hardware.set_rendering(true);
    bench
}

/// A write to the sprite table, which mostly leaves the sprite on the screen.
fn sprite_write(random: &mut Rng) -> (u32, u16) {
    let (word, value) = (random.u32(..512), random.u16(..));
    (0xEB_0000 + 2 * word, if word % 4 < 2 { (value % 300).wrapping_sub(10) } else { value })
}

#[test]
fn skipping_unchanged_lines_never_changes_the_picture() {
    let mut random = Rng::with_seed(5);
    let mut skipping = every_layer(&mut random);
    let mut thorough = skipping.clone();
    for step in 0..4000 {
        // Mostly VRAM and sprites, so that most lines are left alone.
        let parts = if random.u16(..100) == 0 { &PICTURE[..] } else { &PICTURE[..2] };
        let (address, value) = if random.bool() {
            sprite_write(&mut random)
        } else {
            (address_in(&mut random, parts), random.u16(..))
        };
        let (pause, bits) = (random.u64(..5000), [random.u128(..).to_be_bytes(); 2]);
        let edit = ConsoleEdit::Draw(random.usize(..32), random.usize(..15), bits);
        // Handing out all of VRAM counts as a change to every line.
        thorough.hardware.graphics_vram(thorough.now);
        for bench in [&mut skipping, &mut thorough] {
            let _ = bench.write(address, value);
            if step % 50 == 0 {
                bench.hardware.edit_console(TextWindow::new(3 * 128, 32, 15), edit, bench.now);
            }
            bench.wait(pause);
        }
        assert!(skipping.hardware.frame() == thorough.hardware.frame(), "step {step}");
    }
    assert!(skipping.hardware.frame().pixels.iter().any(|&pixel| pixel != 0));
}

#[test]
fn a_line_is_the_same_whichever_write_makes_the_controller_lay_it_out() {
    let mut random = Rng::with_seed(6);
    let mut sparing = every_layer(&mut random);
    let mut thorough = sparing.clone();
    for step in 0..6000 {
        let scroll = (0xEB_0800 + 2 * random.u32(..4), random.u16(..));
        let (address, value) = if step % 8 == 0 { scroll } else { sprite_write(&mut random) };
        let pause = random.u64(..700);
        // The horizontal total shows nowhere, but a write to it lays out all that is due.
        thorough.write(0xEB_080A, step % 2).unwrap();
        for bench in [&mut sparing, &mut thorough] {
            bench.write(address, value).unwrap();
            bench.wait(pause);
        }
        if step % 20 == 0 {
            // It makes both screens catch up.
            sparing.hardware.text_vram(sparing.now);
            thorough.hardware.text_vram(thorough.now);
            assert!(sparing.hardware.frame() == thorough.hardware.frame(), "step {step}");
        }
    }
}

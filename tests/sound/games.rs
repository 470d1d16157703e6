//! The built-in games' effects.

use x68kit_machine::{InputEvent, Machine, Setup};
use x68kit_tests::Run;

const DOWN: u8 = 0x3E;
const F1: u8 = 0x63;

/// Whether a game sounds when its title's cursor is moved, after F1 has been tapped so often.
fn is_heard(game: &str, toggles: usize) -> bool {
    let (mut machine, mut host, _drive) = Run::with_setup(Setup::new(game)).boot();
    machine.set_attended(true);
    machine.set_listening(true);
    let mut run = |machine: &mut Machine, frames| {
        for _ in 0..frames {
            assert_eq!(machine.run(&mut host, machine.next_frame_at()), None, "{game} has ended");
        }
    };
    run(&mut machine, 300);
    for code in std::iter::repeat_n(F1, toggles).chain([DOWN]) {
        machine.take_audio();
        for down in [true, false] {
            machine.input(InputEvent::Key { code, down });
            run(&mut machine, 15);
        }
    }
    machine.take_audio().iter().any(|sample| sample[0] > 1000)
}

#[test]
fn every_game_sounds_and_f1_switches_its_sound() {
    for (game, _) in x68kit_roms::GUESTS {
        let heard = [0, 1, 2].map(|toggles| is_heard(game, toggles));
        assert_eq!(heard, [true, false, true], "{game}");
    }
}

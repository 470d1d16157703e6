use super::*;
use crate::error::Error;
use crate::sound::score::{KEY_CODE, KEY_ON};

const VOICE: &str = "@1={\n31,0,0,9,0,30,0,2,0,0,0,\n31,0,0,9,0,4,0,1,0,0,0,\n0,0,0,0,0,127,0,0,0,0,0,\n\
                     0,0,0,0,0,127,0,0,0,0,0,\n4,0,15}\n";

fn compile(text: &str) -> Result<Score> {
    read(text, &mut |name| Err(Error::new(format!("no {name}"))))
}

fn events(tracks: &str) -> Vec<Event> {
    compile(&format!("{VOICE}{tracks}")).unwrap().events
}

/// The clock and the value of each write to a register.
fn writes(tracks: &str, register: u8) -> Vec<(usize, u8)> {
    let events = events(tracks);
    let clocks = events.split(|it| matches!(it, Event::Wait(_))).enumerate();
    let timed = clocks.flat_map(|(clock, events)| events.iter().map(move |event| (clock, *event)));
    let wanted = |(clock, event)| match event {
        Event::Write(written, value) if written == register => Some((clock, value)),
        _ => None,
    };
    timed.filter_map(wanted).collect()
}

#[test]
fn notes_have_their_pitch_and_length() {
    let expected = [(0, 0x48), (48, 0x4D), (84, 0x3C), (144, 0), (174, 0x7E)];
    assert_eq!(writes("A @1 o4a >c+8. <c4^16 n0,%30 o8d", KEY_CODE), expected);
}

#[test]
fn the_gate_and_ties_decide_when_the_key_is_down() {
    let expected = [(0, 0x79), (24, 1), (48, 0x79), (120, 1), (144, 0x79), (188, 1)];
    assert_eq!(writes("B @1 q4 c d&e @q4 f", KEY_ON), expected);
}

#[test]
fn volume_changes_only_the_carriers() {
    assert_eq!(writes("A @1 v15 c ( c @v100 )2 c", 0x70), [(0, 6), (48, 9), (96, 29)]);
    assert_eq!(writes("A @1 v15 c v0 c", 0x60), [(0, 30)]);
}

#[test]
fn a_slide_and_a_vibrato_move_the_pitch() {
    assert_eq!(writes("A @1 o4a%4_>c+", KEY_CODE), [(0, 0x48), (1, 0x49), (2, 0x4A), (3, 0x4C)]);
    let fractions: Vec<u8> =
        writes("A @1 D27 MP2,2,8 c%8", 0x30).into_iter().map(|(_, it)| it >> 2).collect();
    assert_eq!(fractions, [32, 36, 40, 36, 32, 28, 24, 28]);
}

#[test]
fn repeats_are_the_same_as_their_notes_written_out() {
    assert_eq!(events("A @1 [c [d]3 / e]\nA f"), events("A @1 cddde cddd f"));
}

#[test]
fn a_beat_lasts_as_the_tempo_says() {
    let time = |event: &Event| if let Event::Wait(counts) = event { *counts } else { 0 };
    assert_eq!(events("A @1 t125 c4 @t200 c4").iter().map(time).sum::<u32>(), 48 * (625 + 896));
}

#[test]
fn the_loop_lasts_until_the_tracks_meet_again() {
    let events = events("AB @1\nA L c2\nB r4 L c4c4c4");
    let looped = events.iter().skip_while(|it| **it != Event::LoopStart);
    assert_eq!(looped.filter(|it| matches!(it, Event::Wait(_))).count(), 6 * 48);
}

#[test]
fn a_loop_keeps_what_its_end_has_set() {
    assert_eq!(writes("A @1 v15 L c v0 d", 0x70)[..2], [(0, 6), (48, 46)]);
    assert_eq!(writes("A @1 v15 L c v0 d", 0x70).len(), 2);
}

#[test]
fn text_as_people_save_it_reads_the_same() {
    let clean = format!("#title \"t\"\n{VOICE}A @1 l8 c+d /* one */ e ; two\n");
    for variant in [
        clean.replace('\n', "\r\n") + "\x1A",
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n"),
        clean.replace(' ', "\u{3000}").replace("l8", "ｌ８").replace('+', "#"),
        clean.replace("{\n", "{\n/* AR DR\n").replace(",\n", "\n").replace("#title", "#TITLE"),
        clean.trim_end().into(),
    ] {
        assert_eq!(compile(&variant), compile(&clean), "{variant:?}");
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (tracks, message) in [
        ("A @1 c\nA v16", "line 8: `v` is 16, and must be from 0 to 15"),
        ("A c", "line 7: a note comes before its track has a voice"),
        ("A @2 c", "line 7: there is no voice @2"),
        ("A @1 [c\nA d", "line 7: this `[` has no `]`"),
        ("A @1 c5", "line 7: a length of 5 does not divide"),
        ("A @1 o0c", "line 7: this note of octave 0 is beyond"),
        ("A @1 h", "line 7: 'h' is no command"),
        ("@2={1,2}", "line 7: the voice has 2 numbers, and needs 47"),
        ("P c", "line 7: no `#sample`"),
        ("AB @1\nA L c%9973\nB L c%9967", "Their clocks are: A 9973, B 9967"),
        ("A @1 [[[[c]255]255]255]255", "line 7: the repeats come to more"),
    ] {
        let error = compile(&format!("{VOICE}{tracks}")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn no_text_makes_it_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    let words = "c d+ r & _ ^ . % 1 3 99 [ ] / L < > o ( ) @ v q t y , $ - MP MA MH ON k D w n ! \n \nP \nB # /* é";
    let words: Vec<&str> = words.split(' ').collect();
    let compiles = |_: &u32| {
        let text: String =
            (0..random.usize(..8)).map(|_| words[random.usize(..words.len())]).collect();
        compile(&format!("{VOICE}A @1 {text}")).is_ok()
    };
    assert!((0..3000).filter(compiles).count() > 300);
}

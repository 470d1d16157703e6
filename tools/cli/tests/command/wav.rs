//! `run --wav`.

use std::f64::consts::TAU;
use std::fs;

use crate::sandbox::Sandbox;

const RATE: usize = 62_500;

pub(crate) fn samples(sandbox: &Sandbox, name: &str) -> Vec<[i16; 2]> {
    let wav = hound::WavReader::open(sandbox.path(name)).unwrap();
    assert_eq!((wav.spec().sample_rate as usize, wav.spec().channels), (RATE, 2));
    let levels: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    levels.as_chunks().0.to_vec()
}

/// The MIDI note that is strongest on the left.
pub(crate) fn note(samples: &[[i16; 2]]) -> i32 {
    let strength = |note: &i32| {
        let turn = TAU * 440.0 * (f64::from(note - 69) / 12.0).exp2() / RATE as f64;
        let part = |wave: fn(f64) -> f64| {
            samples
                .iter()
                .zip(0..)
                .map(|(it, n)| f64::from(it[0]) * wave(turn * f64::from(n)))
                .sum()
        };
        f64::hypot(part(f64::sin), part(f64::cos)) as u64
    };
    (48..84).max_by_key(strength).unwrap()
}

#[test]
fn a_recording_has_the_tone_and_the_same_bytes_every_time() {
    let sandbox = Sandbox::new().with_program(
        "tone.x",
        "   .irp write,0x2047,0x284a,0x5801,0x981f,0x0840
            move.b #\\write>>8,d1; move.b #\\write&255,d2; iocs 0x68
            .endr
        1:  bra 1b",
    );
    let [first, second] = ["1.wav", "2.wav"].map(|name| {
        // Without waits the boot takes no time, so the sound lasts exactly a second.
        let command = format!("run --timing no-wait --max-cycles 10000000 --wav {name} tone.x");
        sandbox.x68kit(&command).ends_with(124);
        fs::read(sandbox.path(name)).unwrap()
    });
    assert!(first == second);

    let samples = samples(&sandbox, "1.wav");
    assert_eq!(samples.len(), RATE);
    let rises = samples.windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0).count();
    assert!((488..=492).contains(&rises), "{rises} Hz");
    assert!(samples.iter().all(|[_, right]| *right == 0));
    sandbox.x68kit("run --wav none/a.wav tone.x").fails_with(1, "cannot write none/a.wav");
}

#[test]
fn the_sdk_example_plays_a_scale_and_then_a_drum_on_the_right() {
    let (sandbox, sdk) = (Sandbox::new(), x68kit_tests::repository().join("guest/sdk"));
    let built = sandbox.command("build --example sound -o sound.x").arg(sdk).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    sandbox.x68kit("run --wav sound.wav sound.x").ends_with(0);

    let samples = samples(&sandbox, "sound.wav");
    let start = samples.iter().position(|sample| sample[0].abs() > 500).unwrap();
    // Each note lasts 15 frames.
    let notes = samples[start..].chunks(16_904).take(8).map(|part| note(&part[1000..9000]));
    assert_eq!(notes.collect::<Vec<_>>(), [60, 62, 64, 65, 67, 69, 71, 72]);
    let drum = &samples[samples.len() - RATE / 5..];
    let [left, right] = [0, 1].map(|side| drum.iter().map(|it| it[side]).max().unwrap());
    assert!(right > 4000 && left < right / 8, "{left} on the left, {right} on the right");
}

#[test]
fn a_snapshot_goes_on_with_the_same_sound() {
    // A decaying note with vibrato, over a sample.
    let sandbox = Sandbox::new().with_program(
        "both.x",
        "   .irp write,0x20c7,0x284a,0x5801,0x981f,0xd808,0x18d0,0x19ff,0x3860,0x0840
            move.b #\\write>>8,d1; move.b #\\write&255,d2; iocs 0x68
            .endr
            lea data,a1; move.w #0x403,d1; move.l #4000,d2; iocs 0x60
        1:  bra 1b
        data: .rept 1000; .long 0x53a9cb14; .endr",
    );
    for options in [
        "--frames 20 --wav whole.wav",
        "--frames 10 --wav start.wav --save-snapshot half",
        "--frames 20 --wav end.wav --load-snapshot half",
    ] {
        sandbox.x68kit(&format!("run {options} both.x")).ends_with(0);
    }
    let [whole, start, end] = ["whole.wav", "start.wav", "end.wav"].map(|it| samples(&sandbox, it));
    assert!(end.iter().any(|sample| sample[0] > 1000));
    assert!([start, end].concat().starts_with(&whole));
}

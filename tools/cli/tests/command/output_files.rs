//! What a run leaves on the host's disk.

use std::fs;

use crate::sandbox::Sandbox;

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
        sandbox.x68kit(&format!("run --max-cycles 10000000 --wav {name} tone.x")).ends_with(124);
        fs::read(sandbox.path(name)).unwrap()
    });
    assert!(first == second);

    let wav = hound::WavReader::new(&first[..]).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.duration()), (62_500, 62_500));
    let levels: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    let samples: &[[i16; 2]] = levels.as_chunks().0;
    let rises = samples.windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0).count();
    assert!((488..=492).contains(&rises), "{rises} Hz");
    assert!(samples.iter().all(|[_, right]| *right == 0));
    sandbox.x68kit("run --wav none/a.wav tone.x").fails_with(1, "cannot write none/a.wav");
}

#[test]
#[cfg(unix)]
fn a_write_that_the_host_has_no_room_for_gives_disk_full() {
    let sandbox = Sandbox::new().with_program(
        "fill.x",
        r#" move.w #0x20,-(sp); push_string "BIG"; dos 0x3c,6
            pea 100000; pea _start; move.w d0,-(sp); dos 0x40,10
            neg.w d0; exit d0"#,
    );
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -f 8; exec "$0" run fill.x"#, env!("CARGO_BIN_EXE_x68kit")]);
    assert_eq!(limited.current_dir(sandbox.path("")).output().unwrap().status.code(), Some(23));
}

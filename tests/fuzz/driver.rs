//! Lets libFuzzer drive the target that `tests/fuzz/run` names.

#![no_main]

mod targets;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use targets::{Target, drives, executable, guest, ir, snapshot, text, volume};

const TARGETS: [Target; 15] = [
    executable::EXECUTABLE,
    executable::OBJECT,
    volume::ARCHIVE,
    volume::FLOPPY,
    volume::DISK,
    drives::LIST,
    drives::BOOT,
    ir::IR,
    snapshot::SNAPSHOT,
    text::SCRIPT,
    text::MAZE,
    text::VALUE,
    guest::BATCH,
    guest::CODE,
    guest::CALLS,
];
const SAMPLES: u64 = 32;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = env::var("X68KIT_FUZZ_TARGET").unwrap_or_default();
    let target = TARGETS.into_iter().find(|target| target.name == name);
    target.unwrap_or_else(|| panic!("the targets are {:?}", TARGETS.map(|target| target.name)))
});

fn write_samples() {
    let corpus = PathBuf::from(env::var_os("X68KIT_FUZZ_CORPUS").expect("a folder for the corpus"));
    for seed in 0..SAMPLES {
        let sample = (TARGET.sample)(&mut fastrand::Rng::with_seed(seed));
        fs::write(corpus.join(format!("sample-{seed}")), sample).expect("a writable corpus");
    }
}

libfuzzer_sys::fuzz_target!(init: write_samples(), |input: &[u8]| {
    (TARGET.check)(input);
});

//! Compiled code against the public single-instruction vectors. Each case needs a compilation of
//! its own, so only a sample is compiled unless `X68KIT_JIT_VECTORS` is `all`.

#[path = "../../../m68k/tests/cpu_vectors/format.rs"]
#[expect(dead_code, reason = "compiled code makes no bus cycles to compare")]
mod format;
#[path = "../../../m68k/tests/cpu_vectors/suite.rs"]
mod suite;

use suite::{Differences, check_cases};
use x68kit_jit::{Jit, Settings, Target};
use x68kit_m68k::timing::BUS_CYCLE;
use x68kit_m68k::{Accelerator, Cycles, EmptyBus, Stretch};

const SAMPLING_INTERVAL: usize = 16;

fn check(target: Target) {
    let is_all = std::env::var("X68KIT_JIT_VECTORS").is_ok_and(|value| value == "all");
    let interval = if is_all { 1 } else { SAMPLING_INTERVAL };
    let mut is_sampled = (0..interval).map(|number| number == 0).cycle();
    let (compiled, total) = check_cases(|case, mut cpu, ram| {
        is_sampled.next().filter(|&is_sampled| is_sampled)?;
        // A new tier each time: with no other block to go on to, it runs one instruction. The
        // vectors' addresses have a top byte, which takes a few stops to be expected.
        let mut jit = Jit::new(Settings { target, max_block_instructions: 1, ..Settings::EAGER });
        let (ram_cycle, limit) = (Cycles(BUS_CYCLE.into()).into(), Cycles(1000).into());
        let has_run = (0..8).any(|_| {
            jit.run(&mut cpu, Stretch { ram, bus: &mut EmptyBus, ram_cycle, limit });
            cpu.instructions() > 0
        });
        // More than one instruction means that it has jumped to itself.
        (has_run && cpu.instructions() == 1).then(|| Differences::in_state(case, &cpu, ram))
    });
    assert!(compiled > total / interval / 2, "only {compiled} ran as translated code");
}

#[test]
#[ignore = "needs the public vectors; see docs/cpu.md"]
fn host_code_gives_their_registers_memory_and_cycles() {
    check(Target::Native);
}

#[test]
#[ignore = "needs the public vectors; see docs/cpu.md"]
fn threaded_code_gives_their_registers_memory_and_cycles() {
    check(Target::Threaded);
}

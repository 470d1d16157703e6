//! Compiled code against the public single-instruction vectors. Each case needs a compilation of
//! its own, so only a sample is compiled unless `X68KIT_JIT_VECTORS` is `all`.

#[path = "../../../m68k/tests/cpu_vectors/format.rs"]
#[expect(dead_code, reason = "compiled code makes no bus cycles to compare")]
mod format;
#[path = "../../../m68k/tests/cpu_vectors/suite.rs"]
mod suite;

use suite::{Differences, check_cases};
use x68kit_jit::{Jit, Settings};
use x68kit_m68k::timing::BUS_CYCLE;
use x68kit_m68k::{Accelerator, Cycles};

const SAMPLING_INTERVAL: usize = 16;

#[test]
#[ignore = "needs the public vectors; see docs/cpu.md"]
fn compiled_registers_memory_and_cycles_match() {
    let is_all = std::env::var("X68KIT_JIT_VECTORS").is_ok_and(|value| value == "all");
    let interval = if is_all { 1 } else { SAMPLING_INTERVAL };
    let mut is_sampled = (0..interval).map(|number| number == 0).cycle();
    let (compiled, total) = check_cases(|case, mut cpu, ram| {
        is_sampled.next().filter(|&is_sampled| is_sampled)?;
        // A new tier each time: with no other region to go on to, it runs one instruction.
        let mut jit = Jit::new(Settings { max_region_instructions: 1, ..Settings::EAGER });
        jit.run(&mut cpu, ram, Cycles(BUS_CYCLE.into()).into(), Cycles(1000).into());
        assert!(jit.failure().is_none(), "{}: {:?}", case.name, jit.failure());
        // None means that it is left to the interpreter, and more that it has jumped to itself.
        (cpu.instructions() == 1).then(|| Differences::in_state(case, &cpu, ram))
    });
    assert!(compiled > total / interval / 2, "only {compiled} ran as compiled code");
}

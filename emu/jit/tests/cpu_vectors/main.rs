//! Compiled code against the public single-instruction vectors. Each case needs a compilation of
//! its own, so only a sample is compiled unless `X68KIT_JIT_VECTORS` is `all`.

#[path = "../../../m68k/tests/cpu_vectors/format.rs"]
#[expect(dead_code, reason = "compiled code makes no bus cycles to compare")]
mod format;
#[path = "../../../m68k/tests/cpu_vectors/suite.rs"]
mod suite;

use std::io::Write as _;

use suite::{Differences, check_every_case};
use x68kit_jit::{Jit, Settings};
use x68kit_m68k::{Accelerator, Cycles, EmptyBus};

const SAMPLING_INTERVAL: u64 = 16;

#[test]
fn compiled_registers_memory_and_cycles_match() {
    let is_all = std::env::var("X68KIT_JIT_VECTORS").is_ok_and(|value| value == "all");
    let (mut seen, mut offered, mut compiled) = (0, 0, 0);
    let mut jit = None;
    check_every_case(|case, mut cpu, ram| {
        seen += 1;
        if is_all || seen % SAMPLING_INTERVAL == 0 {
            offered += 1;
            // A new tier each time: with no other region to go on to, it runs one instruction.
            let jit =
                jit.insert(Jit::new(Settings { max_region_instructions: 1, ..Settings::EAGER }));
            let mut ahead = cpu.clone();
            jit.run(&mut ahead, ram, Cycles(1000));
            assert!(jit.failure().is_none(), "{}: {:?}", case.name, jit.failure());
            // More than one means that it has jumped to itself.
            if ahead.instructions() == 1 {
                compiled += 1;
                return Differences::in_state(case, &ahead, ram);
            }
        }
        cpu.step(ram, &mut EmptyBus, Cycles::NEVER);
        Differences::in_state(case, &cpu, ram)
    });
    let _ = writeln!(std::io::stderr(), "{compiled} of {offered} offered ran as compiled code");
    assert!(compiled >= offered / 3);
}

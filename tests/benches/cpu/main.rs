//! The speed of both tiers, as ratios to the `m68000` crate on the same code in the same run.
//!
//! `cargo bench -p x68kit-tests --features jit --bench cpu`

mod baseline;

use std::time::{Duration, Instant};

use x68kit_jit::{Jit, Settings};
use x68kit_m68k::{Address, Cpu, Cycles, EmptyBus, Ram};

/// Each is position-independent, leaves a checksum in d0 and ends in `stop`.
const WORKLOADS: [(&str, &str); 4] = [
    ("checksum", include_str!("checksum.s")),
    ("primes", include_str!("primes.s")),
    ("queens", include_str!("queens.s")),
    ("sort", include_str!("sort.s")),
];
const ROUNDS: usize = 3;
const MEMORY: u32 = 0x10_0000;
const START: u32 = 0x1000;
const X_HEADER: usize = 64;

/// Runs the memory's program, and gives its checksum.
type Engine = fn(&mut Ram) -> u32;

const ENGINES: [Engine; 3] = [baseline::run, interpret, compile];

fn start() -> Cpu {
    let mut cpu = Cpu::new();
    cpu.set_ssp(MEMORY - 4);
    cpu.jump(Address(START));
    cpu
}

fn interpret(ram: &mut Ram) -> u32 {
    let mut cpu = start();
    cpu.run_with(&mut Jit::new(Settings::THREADED), ram, &mut EmptyBus, Cycles::NEVER);
    cpu.d(0)
}

/// The time includes compiling.
fn compile(ram: &mut Ram) -> u32 {
    let mut cpu = start();
    cpu.run_with(&mut Jit::new(Settings::ADAPTIVE), ram, &mut EmptyBus, Cycles::NEVER);
    cpu.d(0)
}

/// The best time of each engine, over interleaved rounds.
fn measure(name: &str, source: &str) -> [Duration; ENGINES.len()] {
    let mut loaded = Ram::new(MEMORY);
    let program = x68kit_tests::assemble(source);
    loaded.write_bytes(Address(START), &program[X_HEADER..]).expect("the program fits");
    let (mut best, mut expected) = ([Duration::MAX; ENGINES.len()], None);
    for _ in 0..ROUNDS {
        for (engine, best) in ENGINES.iter().zip(&mut best) {
            let mut ram = loaded.clone();
            let begun = Instant::now();
            let checksum = engine(&mut ram);
            *best = begun.elapsed().min(*best);
            assert_eq!(checksum, *expected.get_or_insert(checksum), "the checksum of {name}");
        }
    }
    best
}

fn main() {
    println!("{:10}{:>8}{:>13}{:>8}", "", "m68000", "interpreter", "jit");
    let row = |name: &str, [baseline, interpreter, jit]: [f64; 3]| {
        println!("{name:10}{baseline:8.2}{interpreter:13.2}{jit:8.1}");
    };
    let mut products = [1.0; ENGINES.len()];
    for (name, source) in WORKLOADS {
        let times = measure(name, source);
        let speeds = times.map(|time| times[0].div_duration_f64(time));
        products = std::array::from_fn(|engine| products[engine] * speeds[engine]);
        row(name, speeds);
    }
    row("geomean", products.map(|product| product.powf(1.0 / WORKLOADS.len() as f64)));
}

//! Writes a random program for each seed in `SEEDS`, a range such as `0..20`.

mod calls;
mod expression;
mod memory;
mod program;
mod types;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const DEFAULT_SEEDS: &str = "0..8";

fn main() {
    println!("cargo::rerun-if-changed=generator");
    println!("cargo::rerun-if-env-changed=SEEDS");
    let seeds = env::var("SEEDS").unwrap_or(DEFAULT_SEEDS.into());
    let bounds = seeds.split_once("..").and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
    let (first, end): (u64, u64) = bounds.expect("SEEDS is a range, such as 0..20");

    let (mut source, mut list) = (String::new(), String::new());
    for seed in first..end {
        writeln!(source, "mod seed{seed} {{\nuse super::*;\n{}}}", program::generate(seed))
            .unwrap();
        write!(list, "({seed}, seed{seed}::run), ").unwrap();
    }
    writeln!(source, "pub const PROGRAMS: &[(u64, fn(&mut Tape))] = &[{list}];").unwrap();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("programs.rs"), source).unwrap();
}

//! How the command is linked.

use std::env;

const STACK_SIZE: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "windows" {
        // The main thread gets the stack that it has on Linux and macOS, and not just 1 MB.
        let flag = if target("ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{STACK_SIZE}");
    }
    // Relocating the executable copies 120 pages at each start, which is an eighth of a small job.
    println!("cargo::rerun-if-env-changed=X68KIT_PIE");
    let is_dynamic_glibc = target("ENV") == "gnu" && !target("FEATURE").contains("crt-static");
    if target("OS") == "linux" && is_dynamic_glibc && env::var_os("X68KIT_PIE").is_none() {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}

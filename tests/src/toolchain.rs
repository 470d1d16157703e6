//! Builds test guests with the m68k GCC.

use std::fs;
use std::process::Command;

use x68kit_formats::{Executable, Format};

const COMPILER: &str = "m68k-linux-gnu-gcc";
const LINKER_SCRIPT: &str = include_str!("guest.ld");
const MACROS: &str = include_str!("macros.s");

/// Assembles GNU as source into a relocatable ELF program that starts at its first instruction.
///
/// Registers need no `%`, `|` starts a comment, and the macros of `macros.s` are defined.
///
/// # Panics
/// With the assembler's messages, if it fails.
pub fn assemble_elf(source: &str) -> Vec<u8> {
    let source = format!("{MACROS}\n# 1 \"guest.s\"\n{source}\n");
    build("guest.s", &source, &["-Wa,--register-prefix-optional"])
}

/// As [`assemble_elf`], but gives a .X file.
///
/// # Panics
/// With the assembler's messages, if it fails.
pub fn assemble(source: &str) -> Vec<u8> {
    let program = Executable::parse(&assemble_elf(source), Format::Elf).expect("a valid ELF");
    program.to_x().expect("a program that a .X file can hold")
}

fn build(name: &str, source: &str, flags: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    fs::write(folder.path().join(name), source).expect("writing the source");
    fs::write(folder.path().join("guest.ld"), LINKER_SCRIPT).expect("writing the linker script");
    let result = Command::new(COMPILER)
        .current_dir(&folder)
        .args(["-m68000", "-nostdlib", "-static", "-T", "guest.ld", "-o", "guest.elf", name])
        .arg("-Wl,--emit-relocs,--build-id=none,--no-warn-rwx-segments,-z,noexecstack")
        .args(flags)
        .output()
        .unwrap_or_else(|error| panic!("cannot run {COMPILER} (tests/run installs it): {error}"));
    assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stderr));
    fs::read(folder.path().join("guest.elf")).expect("the linked program")
}

/// The source of a program with every kind of section. It exits with 42 only if a pointer in its
/// text is relocated, and one that lies `distance` bytes into its data.
pub fn relocating_program(distance: u32) -> String {
    format!(
        "   bra.s main
            .asciz \"#HUPAIR\"
    main:   move.l pointer,a0
            exit (a0)
            .data
    answer: .word 42
            .space {distance}
    pointer: .long answer
            .bss
    buffer: .space 16"
    )
}

//! ELF files as the m68k GCC makes them by default.

use crate::sandbox::{Sandbox, assert_contains};

const SOURCE: &str = r#"int divisor = 7;
int add(int a, int b) {
    return a + b;
}
void _start(void) {
    short status = OPERATION;
    __asm__ volatile("move.w %0,-(%%sp)\n.short 0xff4c" : : "d"(status));
}
"#;

/// Builds `p.elf`, which exits with the value of `operation`.
pub(crate) fn compiled(operation: &str, flags: &str) -> Sandbox {
    let sandbox = Sandbox::new().with("p.c", SOURCE.replace("OPERATION", operation));
    let line =
        format!("m68k-linux-gnu-gcc -g -nostdlib -static -Wl,--emit-relocs p.c {flags} -o p.elf");
    sandbox.shell(&line).ends_with(0);
    sandbox
}

#[test]
fn a_crash_in_code_for_the_68020_says_so() {
    for (flags, instruction) in
        [("", "a 32-bit division"), ("-m68000 -lgcc", "32-bit displacement")]
    {
        let finished = compiled("add(70, 7) / divisor", flags).x68kit("run p.elf");
        finished.fails_with(125, instruction);
        assert_contains(&finished.stderr, "Compile everything with -m68000");
    }
    let finished = Sandbox::new().with_program("p.x", "illegal").x68kit("run p.x");
    assert!(!finished.stderr.contains("later CPU"), "{}", finished.stderr);
}

#[test]
fn code_for_the_68020_gets_a_warning_even_if_it_does_not_crash() {
    let sandbox = compiled("add(1, 2)", "");
    sandbox.x68kit("run p.elf").fails_with(3, "p.elf is compiled for the 68020");
    sandbox.x68kit("convert p.elf p.x").fails_with(0, "p.elf is compiled for the 68020");
    assert_eq!(compiled("add(1, 2)", "-m68000").x68kit("run p.elf").stderr, "");
}

#[test]
fn compressed_debug_sections_give_source_lines() {
    for method in ["zlib", "zlib-gnu"] {
        let flags = format!("-m68000 -gz={method}");
        compiled("*(short *)0xC00000", &flags).x68kit("run p.elf").fails_with(125, "p.c:6");
    }
}

//! `info`, `disasm` and `convert`.

use std::process::Command;

use crate::sandbox::{Sandbox, assert_contains};

const PROGRAM: &str = r##"
        bra.s main
        .asciz "#HUPAIR"
main:   pea greeting
        dos 0x09,4
        iocs 0x7f
        fpack 0x2b
        bsr.s done
        .word 0x303c
done:   exit #3
        .data
greeting: .asciz "hello"
table:  .long greeting+1
        .bss
buffer: .space 32"##;

fn sandbox() -> Sandbox {
    Sandbox::new().with_program("a.x", PROGRAM)
}

/// The text with single spaces between its words.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn info_shows_the_header_sections_and_symbols() {
    let info = squeezed(sandbox().x68kit("info a.x").ends_with(0));
    for part in ["a.x: .X program", "HUPAIR yes", "relocations 2", "text $00000a main", " buffer"] {
        assert_contains(&info, part);
    }
}

#[test]
fn info_lists_an_archive_and_looks_inside_it() {
    let sandbox = Sandbox::new().with("a.lzh", x68kit_tests::pack::SQUARES_LZH);
    let info = squeezed(sandbox.x68kit("info a.lzh").ends_with(0));
    assert_contains(&info, "744 1995-06-01 18:00:00 COUNT.TXT files: 1");
    sandbox.x68kit("info a.lzh/count.txt").fails_with(1, "a.lzh/COUNT.TXT: not an X68000 program");
    sandbox.x68kit("info a.lzh/none.x").fails_with(1, "a.lzh holds no file none.x");
    sandbox.x68kit("info none.x").fails_with(1, "cannot read none.x");
}

#[test]
fn disasm_names_symbols_calls_and_strings_and_stays_in_step() {
    let sandbox = sandbox();
    let listing = squeezed(sandbox.x68kit("disasm a.x").ends_with(0));
    for part in [
        r##"dc.b "#HUPAIR",0 main:"##,
        r#"; greeting "hello""#,
        "ff09 DOS _PRINT",
        "trap #15 ; IOCS _ONTIME",
        "fe2b FPACK __DADD",
        "dc.b $30,$3c done:",
        "move.w #3,-(sp)",
        "; greeting+$1",
    ] {
        assert_contains(&listing, part);
    }
    let part = sandbox.x68kit("disasm --symbol table a.x");
    assert!(part.ends_with(0).starts_with("table:") && !part.ends_with(0).contains("PRINT"));
    sandbox.x68kit("disasm --symbol none a.x").fails_with(1, "a.x has no symbol none");
}

#[test]
fn convert_gives_objdump_the_symbols_and_converts_back() {
    let sandbox = sandbox();
    sandbox.x68kit("convert a.x a.elf").ends_with(0);
    let mut objdump = Command::new("m68k-linux-gnu-objdump");
    let dump = objdump.arg("-d").arg(sandbox.path("a.elf")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&dump.stderr), "");
    assert_contains(&String::from_utf8_lossy(&dump.stdout), "0000000a <main>:");

    sandbox.x68kit("convert --strip a.elf b.x").ends_with(0);
    assert_eq!(sandbox.x68kit("run b.x").ends_with(3), "hello");
    assert_contains(&squeezed(sandbox.x68kit("info b.x").ends_with(0)), "symbols 0");
    sandbox.x68kit("convert a.x a.bin").fails_with(1, "name it .x or .elf");
}

#[test]
#[cfg(unix)]
fn info_spells_out_control_codes_in_the_files_own_name() {
    let sandbox = Sandbox::new().with_program("a\x1B[2J.x", "exit");
    assert!(sandbox.x68kit("info 'a\x1B[2J.x'").ends_with(0).starts_with(r"a\u{1b}[2J.x: "));
}

//! What the first program finds when it starts.

use x68kit_formats::{Executable, Format};
use x68kit_machine::{Ending, Setup};
use x68kit_tests::{Run, assemble, assemble_elf};

use crate::script::{passes, passes_with};

const HUPAIR: &str = "bra.s 1f\n .asciz \"#HUPAIR\"\n 1:";
const EXIT_7: &[u8] = b"\x3F\x3C\x00\x07\xFF\x4C";

fn refusal(setup: &Setup) -> String {
    setup.boot().err().expect("a refusal").to_string()
}

fn z_file(address: u32) -> Vec<u8> {
    let longs = [EXIT_7.len() as u32, 0, 16, 0, 0, address].map(u32::to_be_bytes);
    [b"\x60\x1A", longs.as_flattened(), b"\xFF\xFF", EXIT_7].concat()
}

#[test]
fn registers_and_the_psp_agree() {
    passes(
        r#"
        move.w sr,d1
        and.w #0xff00,d1
        w d1 => 0
        a4 => _start
        a0 => _start-0x100
        (0x08,a0) => 0xc00000
        (0x10,a0) => a3
        (0x20,a0) => a2
        (0x30,a0) => (0x34,a0)
        (0x38,a0) => a1
        b (buffer+1023) => 0
        lea 0x10(a0),a5
        _GETPDB => a5
        lea 0xc4(a0),a5
        a5 => "TEST.X\0"
        lea 0x80(a0),a5
        a5 => "A:\\0"
        move.l 4(a0),a5
        (0x60,a5) => -1
        (0x68,a5) => a0
        "#,
    );
}

#[test]
fn all_four_formats_run() {
    let elf = assemble_elf("lea code,a0\n exit (a0)\n code: .word 7");
    let x = Executable::parse(&elf, Format::Elf).unwrap().to_x().unwrap();
    for (name, file) in
        [("a.x", x), ("a.elf", elf), ("A.R", EXIT_7.to_vec()), ("a.z", z_file(0x8_0002))]
    {
        assert_eq!(Run::program(name, file).run().ending, Some(Ending::Exited(7)), "{name}");
    }
}

#[test]
fn arguments_arrive_in_hupair_form() {
    let script = r##"
        lea -8(a2),a5
        a5 => "#HUPAIR\0\x17a "b c" "" 'say "x"' 表\0A:\TEST.X\0"
        "##;
    passes_with(script, |run| run.args(["a", "b c", "", "say \"x\"", "表"]));
}

#[test]
fn only_a_hupair_program_gets_a_long_line() {
    let long = "x".repeat(70_000);
    let script = format!("{HUPAIR}\n b (a2) => 255\n add.l #70000,a2\n a2 => \"x\\0A:\"");
    passes_with(&script, |run| run.args([long.as_str()]));
    let message = refusal(&Setup::from_bytes("a.r", EXIT_7).arguments([long]));
    assert!(message.contains("70000 bytes, and a program without the HUPAIR mark"), "{message}");
}

#[test]
fn a_program_that_cannot_be_placed_is_refused_with_the_reason() {
    let large =
        Setup::from_bytes("a.x", assemble(".lcomm large,0x200000\n exit")).memory_megabytes(1);
    assert!(refusal(&large).contains("bytes of memory, and"), "{}", refusal(&large));
    let low = Setup::from_bytes("a.z", z_file(0x1000));
    assert!(refusal(&low).contains("only runs at $1000 to $1016"), "{}", refusal(&low));
}

#[test]
fn the_environment_is_case_sensitive_and_can_be_changed() {
    let script = r#"
        lea 4(a3),a5
        a5 => "path=A:\\0Lib=x\0\0"
        _GETENV "lib", 0, buffer => -1
        _V2_GETENV "Lib", 0, buffer => 0
        _GETENV "none", 0, buffer => -1
        buffer => "x\0"
        _SETENV "path", 0, "" => 0
        _V2_SETENV "new", a3, "1" => 0
        _SETENV "Lib", 0, "longer" => 0
        a5 => "new=1\0Lib=longer\0\0"
        move.l #8,buffer
        clr.b buffer+4
        _SETENV "a", buffer, "too long" => -1
        _SETENV "a", -1, "b" => -1
        "#;
    passes_with(script, |run| run.env("Lib", "x"));
}

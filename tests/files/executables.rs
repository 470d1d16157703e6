//! Reading and converting programs.

use x68kit_formats::{ConvertError, Executable, Format, Placement, Section};
use x68kit_tests::{Run, assemble, assemble_elf, pack, relocating_program};

fn failure(name: &str, bytes: &[u8]) -> String {
    Executable::detect_and_parse(name.as_bytes(), bytes).unwrap_err().to_string()
}

#[test]
fn a_program_survives_the_trip_from_x_to_elf_and_back() {
    let x = assemble(&relocating_program(70_000));
    let program = Executable::parse(&x, Format::X).unwrap();
    assert!(program.is_hupair());
    assert_eq!(program.relocations.len(), 2);
    assert_eq!(program.symbols.named("buffer").unwrap().section, Section::Bss);

    let elf = program.to_elf().unwrap();
    assert_eq!(Executable::parse(&elf, Format::Elf).unwrap().to_x().unwrap(), x);
    for (name, bytes) in [("A.X", x), ("A.ELF", elf)] {
        let ending = Run::program(name, bytes).run().ending;
        assert_eq!(ending, Some(x68kit_machine::Ending::Exited(42)), "{name}");
    }
}

#[test]
fn a_fixed_program_becomes_elf_but_not_x() {
    let program = Executable::detect_and_parse(b"a.Z", &pack::z(0x4_0000, b"\xFF\x00")).unwrap();
    let elf = Executable::parse(&program.to_elf().unwrap(), Format::Elf).unwrap();
    assert_eq!((elf.placement, elf.entry), (Placement::Fixed, 0x4_0000));
    assert_eq!(elf.to_x(), Err(ConvertError::NotRelocatable(0x4_0000)));
}

#[test]
fn a_pointer_at_an_odd_address_cannot_go_into_an_x_file() {
    let program = Executable::parse(&assemble_elf(".byte 0; .long _start"), Format::Elf).unwrap();
    assert!(matches!(program.to_x(), Err(ConvertError::OddRelocation(_))));
}

#[test]
fn a_truncated_program_names_the_part_that_is_cut() {
    let x = assemble(&relocating_program(100));
    let image_end = 64 + Executable::parse(&x, Format::X).unwrap().image_size() as usize;
    let cuts =
        [(10, "header"), (70, "text"), (image_end - 1, "data"), (image_end + 1, "relocation")];
    for (length, part) in cuts {
        let message = failure("a.x", &x[..length]);
        assert!(message.starts_with(&format!("the file is truncated: its {part}")), "{message}");
    }
    assert_eq!(failure("a.r", b""), "the file is empty");
    assert!(failure("a.z", &pack::z(0, &[0; 8])[..30]).contains("takes 8 bytes, but only 2"));
    assert!(failure("a", &assemble_elf("rts")[..100]).contains("truncated or damaged"));
}

#[test]
fn a_foreign_file_is_named_for_what_it_is() {
    let mut powerpc = assemble_elf("rts");
    powerpc[19] = 20;
    for (name, bytes, message) in [
        ("a.x", &b"MZ\x90\x00"[..], "this is an MS-DOS or Windows program, not an X68000 program"),
        ("a.x", pack::SQUARES_LZH, "this is an LZH archive, not an X68000 program"),
        ("a.x", b"version https://git-lfs", "this is a Git LFS pointer, not an X68000 program"),
        ("a.x", b"hello", "not a .X file: it starts with $6865, not $4855"),
        ("a.txt", b"hello", "not an X68000 program: it is neither ELF nor named .x, .r or .z"),
        ("a.x", &powerpc, "this ELF file is for PPC, not for the 68000"),
    ] {
        assert_eq!(failure(name, bytes), message);
    }
}

#[test]
fn impossible_headers_are_refused() {
    let x = assemble(&relocating_program(0));
    let image_end = 64 + Executable::parse(&x, Format::X).unwrap().image_size() as usize;
    let with = |offset: usize, byte| [&x[..offset], &[byte], &x[offset + 1..]].concat();
    assert!(failure("a.x", &with(0x14, 0x7F)).ends_with("do not fit in the 68000's 16 MB"));
    assert!(failure("a.x", &with(image_end, 0x7F)).ends_with("lies outside the text and data"));
    assert!(failure("a.x", &with(0x1B, 3)).ends_with("ends in the middle of an entry"));
}

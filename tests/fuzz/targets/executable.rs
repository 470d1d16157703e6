//! Programs: .X, .Z and ELF. Any file is a .R program. Object files too.

use std::sync::LazyLock;

use x68kit_formats::{Executable, Format, ObjectFile};
use x68kit_tests::{assemble, assemble_elf, pack, relocating_program};

use super::{Target, choose};

const BASE: u32 = 0x1_2340;

static SAMPLES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let source = relocating_program(0);
    [assemble(&source), assemble_elf(&source), pack::z(0x4_0000, b"NqNqNu")]
});

/// A program that is accepted loads and converts.
pub(crate) const EXECUTABLE: Target =
    Target { name: "executable", sample: |random| choose(random, &*SAMPLES), check };

pub(crate) const OBJECT: Target = Target {
    name: "object",
    sample: |_| pack::OBJECT.concat(),
    check: |input| ObjectFile::parse_all(input).is_ok(),
};

fn check(input: &[u8]) -> bool {
    let parse = |format| Executable::parse(input, format).ok();
    let Some(program) = [Format::X, Format::Elf, Format::Z].into_iter().find_map(parse) else {
        return false;
    };
    // Damaged addresses can open gaps of megabytes, which only take time.
    if program.image_size() < 1 << 16 {
        let image = program.image_at(BASE);
        assert_eq!(image.len() as u32, program.image_size());
        program.to_elf().unwrap();
        if let Ok(x) = program.to_x() {
            assert_eq!(Executable::parse(&x, Format::X).unwrap().image_at(BASE), image);
        }
    }
    true
}

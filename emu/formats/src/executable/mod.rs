//! Programs: Human68k's .X, .R and .Z files and m68k ELF, all read into one [`Executable`].

mod elf_read;
mod elf_write;
mod error;
mod format;
mod symbols;
mod x;
mod z;

pub use elf_read::is_compiled_for_later_cpu;
pub use error::{ConvertError, ExecutableError};
pub use format::Format;
pub use symbols::{Section, Symbol, Symbols};

/// No program can be larger than the 68000's address space.
const ADDRESS_SPACE: u32 = 1 << 24;

/// Where in memory a program asks to be put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    /// At the start of the largest free block.
    #[default]
    Normal,
    /// In the smallest free block that holds it.
    Smallest,
    /// At the top of memory.
    Top,
    /// At [`Executable::base`] and nowhere else.
    Fixed,
}

/// An address inside the program that has to follow it to wherever it is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Relocation {
    /// The distance from the start of the text.
    pub offset: u32,
    /// How much of the address is stored there.
    pub size: RelocationSize,
}

/// The width of a relocated address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RelocationSize {
    /// Its low 16 bits.
    Word,
    /// All of it.
    Long,
}

impl Relocation {
    fn range(self) -> std::ops::Range<usize> {
        let start = self.offset as usize;
        start..start + if self.size == RelocationSize::Long { 4 } else { 2 }
    }

    /// What `image` holds at this place.
    fn value(self, image: &[u8]) -> u32 {
        image[self.range()].iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
    }
}

/// A program: text, data and bss, which follow each other in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Executable {
    /// The address that the text was linked for.
    pub base: u32,
    /// The address of the first instruction, when the text is at `base`.
    pub entry: u32,
    /// Where it may be loaded.
    pub placement: Placement,
    /// Code and constants.
    pub text: Vec<u8>,
    /// Initialised variables.
    pub data: Vec<u8>,
    /// The size of what the loader clears after the data, stack section included.
    pub bss_size: u32,
    /// In rising order, each wholly inside the text and data.
    pub relocations: Vec<Relocation>,
    /// With the addresses that they have when the text is at `base`.
    pub symbols: Symbols,
}

impl Executable {
    /// The most that a program's file may take. An ELF's debugging information can be far larger
    /// than the memory that its code must fit.
    pub const FILE_MEGABYTES: u32 = 256;

    /// Reads a file of a known format; see [`Format::detect`].
    pub fn parse(bytes: &[u8], format: Format) -> Result<Self, ExecutableError> {
        if bytes.is_empty() {
            return Err(ExecutableError::Empty);
        }
        let program = match format {
            Format::X => x::parse(bytes)?,
            Format::R => Self { text: bytes.to_vec(), ..Self::default() },
            Format::Z => z::parse(bytes)?,
            Format::Elf => elf_read::parse(bytes)?,
        };
        program.check()?;
        Ok(program)
    }

    /// Reads a file of the format that its name and first bytes tell.
    pub fn detect_and_parse(name: &[u8], bytes: &[u8]) -> Result<Self, ExecutableError> {
        Self::parse(bytes, Format::detect(name, bytes)?)
    }

    /// The size of text and data.
    pub fn image_size(&self) -> u32 {
        (self.text.len() + self.data.len()) as u32
    }

    /// The size of text, data and bss.
    pub fn memory_size(&self) -> u32 {
        self.image_size() + self.bss_size
    }

    /// The only address that the program can be loaded at, if it is not relocatable.
    pub fn fixed_address(&self) -> Option<u32> {
        (self.placement == Placement::Fixed).then_some(self.base)
    }

    /// Text and data, relocated to run at `load`. The bss is not included.
    pub fn image_at(&self, load: u32) -> Vec<u8> {
        let mut image = [&self.text[..], &self.data[..]].concat();
        let distance = load.wrapping_sub(self.base);
        for relocation in &self.relocations {
            let moved = relocation.value(&image).wrapping_add(distance).to_be_bytes();
            let place = relocation.range();
            image[place.clone()].copy_from_slice(&moved[moved.len() - place.len()..]);
        }
        image
    }

    /// The address of the first instruction when the text is at `load`.
    pub fn entry_at(&self, load: u32) -> u32 {
        self.entry.wrapping_sub(self.base).wrapping_add(load)
    }

    /// Whether the program declares that it reads command lines in the HUPAIR convention.
    pub fn is_hupair(&self) -> bool {
        const MARK: &[u8] = b"#HUPAIR\0";
        let after_branch = self.entry_at(0) as usize + 2;
        self.text.iter().chain(&self.data).skip(after_branch).take(MARK.len()).eq(MARK)
    }

    /// The program as a .X file, with its symbols.
    pub fn to_x(&self) -> Result<Vec<u8>, ConvertError> {
        x::write(self)
    }

    /// The program as an ELF executable, with its symbols and relocations.
    pub fn to_elf(&self) -> Result<Vec<u8>, ConvertError> {
        Ok(elf_write::write(self)?)
    }

    /// What holds whatever the format was, and what the other methods rely on.
    fn check(&self) -> Result<(), ExecutableError> {
        let image_size = self.text.len() + self.data.len();
        let size = image_size as u64 + u64::from(self.bss_size);
        if size > ADDRESS_SPACE.into() || u64::from(self.base) + size > u32::MAX.into() {
            return Err(ExecutableError::TooLarge { base: self.base, size });
        }
        match self.relocations.iter().find(|relocation| relocation.range().end > image_size) {
            Some(outside) => Err(ExecutableError::RelocationOutside { offset: outside.offset }),
            None => Ok(()),
        }
    }
}

/// Takes the next `size` bytes of a file, which hold its `part`.
fn take<'a>(
    rest: &mut &'a [u8],
    size: u32,
    part: &'static str,
) -> Result<&'a [u8], ExecutableError> {
    let present = rest.len();
    rest.split_off(..size as usize).ok_or(ExecutableError::Truncated { part, size, present })
}

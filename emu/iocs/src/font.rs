//! Glyphs, from the character ROM or from the user, and the calls that hand them out.

use std::borrow::Cow;

use x68kit_roms::Font;

use crate::charset::{Character, UNDEFINED_JIS};
use crate::prelude::*;
use crate::registers::{halves, pair};
use crate::{ports, work};

pub(crate) const CALLS: &[Call] = calls![
    /// Defines a user character.
    0x0F DEFCHR => defchr(size_and_code: D1, rows: A1), 800;
    /// The address and size of a glyph. The console does not go through this vector.
    0x16 FNTADR => fntadr(code: D1, size: D2), 300;
    /// Copies a glyph out as a pattern.
    0x19 FNTGET => fntget(size_and_code: D1, pattern: A1), 800;
    /// Moves one of the six tables of user characters into memory, and gives its old address.
    0x38 CHR_ADR => chr_adr(address: D1, table: D2), 80;
];

/// The height of a font. A full-width glyph is square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Small = 12,
    Medium = 16,
    Large = 24,
}

impl Size {
    /// Calls name a size by the width of its half-width glyphs.
    fn from_code(code: u16) -> Self {
        match code {
            6 => Self::Small,
            0 | 8 => Self::Medium,
            _ => Self::Large,
        }
    }

    fn one_byte_font(self) -> Font {
        match self {
            Self::Small => Font::ANK_6X12,
            Self::Medium => Font::ANK_8X16,
            Self::Large => Font::ANK_12X24,
        }
    }
}

/// Until `_CHR_ADR` places them, the user's glyphs are kept outside guest memory. A driver is led to
/// the character ROM, which it cannot overwrite.
pub(crate) fn boot(cx: &mut Context) {
    cx.set_array(work::USER_FONTS, [ports::CHARACTER_ROM.0; 6]);
}

fn user_key(size: Size, code: u16) -> u32 {
    pair(size as u16, code)
}

/// A picture whose rows are padded to whole bytes, with the leftmost pixel in the highest bit.
pub(crate) struct Glyph {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) rows: Cow<'static, [u8]>,
    /// Where it is in the character ROM, if it is.
    rom_offset: Option<usize>,
}

impl Glyph {
    fn from_rom(font: Font, code: u16) -> Self {
        let bytes = font.locate(code).or_else(|| font.locate(UNDEFINED_JIS)).unwrap_or_default();
        let rom_offset = Some(bytes.start);
        let rows = Cow::Borrowed(&x68kit_roms::CHARACTER_ROM[bytes]);
        Self { width: font.width, height: font.height, rows, rom_offset }
    }

    fn from_fn(width: usize, height: usize, ink: impl Fn(usize, usize) -> bool) -> Self {
        let mut rows = vec![0; width.div_ceil(8) * height];
        for (y, row) in rows.chunks_mut(width.div_ceil(8)).enumerate() {
            (0..width).filter(|&x| ink(x, y)).for_each(|x| row[x / 8] |= 0x80 >> (x % 8));
        }
        Self { width, height, rows: rows.into(), rom_offset: None }
    }

    /// Whether there is ink at a pixel. There is none outside the glyph.
    pub(crate) fn has_ink(&self, x: usize, y: usize) -> bool {
        let byte = self.rows.get(y * self.width.div_ceil(8) + x / 8).filter(|_| x < self.width);
        byte.is_some_and(|byte| byte << (x % 8) & 0x80 != 0)
    }

    /// Half the size, with ink wherever any of four pixels has it.
    fn halved(&self) -> Self {
        Self::from_fn(self.width / 2, self.height / 2, |x, y| {
            [0, 1]
                .into_iter()
                .any(|dy| [0, 1].into_iter().any(|dx| self.has_ink(2 * x + dx, 2 * y + dy)))
        })
    }

    /// Three quarters of the size. Of each four pixels the last two merge, so no stroke is lost.
    fn shrunk(&self) -> Self {
        let sources = |at: usize| at * 4 / 3..(at + 1) * 4 / 3;
        Self::from_fn(self.width * 3 / 4, self.height * 3 / 4, |x, y| {
            sources(y).any(|y| sources(x).any(|x| self.has_ink(x, y)))
        })
    }
}

/// The glyph of a character.
pub(crate) fn glyph(cx: &Context, character: Character, size: Size) -> Glyph {
    let height = size as usize;
    match (character, size) {
        (Character::Half(code), _) => Glyph::from_rom(size.one_byte_font(), swap(cx, code).into()),
        // The ROM halves these too, but our 24-dot strokes are too close together for that.
        (Character::Full(_), Size::Small) => glyph(cx, character, Size::Medium).shrunk(),
        (_, Size::Small) => glyph(cx, character, Size::Large).halved(),
        (Character::Full(code), Size::Medium) => Glyph::from_rom(Font::KANJI_16, code),
        (Character::Full(code), Size::Large) => Glyph::from_rom(Font::KANJI_24, code),
        (Character::Superscript(code) | Character::Subscript(code), _) => {
            let font = if size == Size::Large { Font::ANK_12X12 } else { Font::ANK_8X8 };
            let small = Glyph::from_rom(font, code.into());
            let top = if character == Character::Subscript(code) { small.height } else { 0 };
            Glyph::from_fn(small.width, height, |x, y| y >= top && small.has_ink(x, y - top))
        }
        (Character::UserHalf(code) | Character::UserFull(code), _) => {
            let width = if character.is_full_width() { height } else { height / 2 };
            let mut glyph = Glyph::from_fn(width, height, |_, _| false);
            let in_memory = user_address(cx, character, size)
                .map(|at| cx.guest.ram.bytes(at, glyph.rows.len() as u32));
            if let Some(Ok(rows)) = in_memory {
                glyph.rows = rows.to_vec().into();
            } else if let Some(rows) = cx.state.user_glyphs.0.get(&user_key(size, code)) {
                glyph.rows = rows.clone().into();
            }
            glyph
        }
    }
}

/// Where a user character's rows are, if `_CHR_ADR` has given its table a place.
fn user_address(cx: &Context, character: Character, size: Size) -> Option<Address> {
    let height = (size != Size::Small).then_some(size as u32)?;
    let (table, index, width) = match character {
        Character::UserHalf(code) => (2, u32::from(code & 0x1FF), height / 2),
        Character::UserFull(code) => {
            let [row, cell] = code.to_be_bytes().map(u32::from);
            (u32::from(row >= 0x76), row % 2 * 94 + cell - 0x21, height)
        }
        _ => return None,
    };
    let start = cx.get(work::USER_FONTS.nth(table + if size == Size::Large { 3 } else { 0 }));
    (1..ports::CHARACTER_ROM.0)
        .contains(&start)
        .then(|| Address(start) + index * width.div_ceil(8) * height)
}

fn chr_adr(cx: &mut Context, address: u32, table: u32) -> u32 {
    if table >= 6 {
        return u32::MAX;
    }
    let old = cx.get(work::USER_FONTS.nth(table));
    cx.set(work::USER_FONTS.nth(table), address);
    old
}

/// A setting in SRAM can give `\`, `~` and `|` their ASCII looks.
fn swap(cx: &Context, code: u8) -> u8 {
    let Some(bit) = b"\\~|".iter().position(|&swappable| swappable == code) else { return code };
    let swaps = cx.guest.hardware.peek(ports::GLYPH_SWAPS, cx.guest.cpu.cycles()).unwrap_or(0);
    if swaps >> bit & 1 == 0 { code } else { 0x80 + bit as u8 }
}

fn defchr(cx: &mut Context, size_and_code: u32, rows: Address) -> Outcome<i32> {
    let (size, code) = halves(size_and_code);
    let (size, character) = (Size::from_code(size), Character::from_code(code));
    let (Character::UserHalf(code) | Character::UserFull(code)) = character else { return Ok(-1) };
    if size == Size::Small {
        return Ok(-1);
    }
    let rows = cx.guest.read_bytes(rows, glyph(cx, character, size).rows.len() as u32)?;
    match user_address(cx, character, size) {
        Some(address) => cx.guest.write_bytes(address, &rows)?,
        None => _ = cx.state.user_glyphs.0.insert(user_key(size, code), rows),
    }
    Ok(0)
}

fn fntadr(cx: &mut Context, code: u16, size: u8) -> Outcome<Address> {
    let (character, size) = (Character::from_code(code), Size::from_code(size.into()));
    let glyph = glyph(cx, character, size);
    cx.guest.cpu.set_d(1, pair(glyph.width as u16, glyph.width.div_ceil(8) as u16 - 1));
    cx.guest.cpu.set_d(2, glyph.height as u32 - 1);
    if let Some(offset) = glyph.rom_offset {
        return Ok(ports::CHARACTER_ROM + offset as u32);
    } else if let Some(address) = user_address(cx, character, size) {
        return Ok(address);
    }
    cx.guest.write_bytes(work::GLYPH_BUFFER, &glyph.rows)?;
    Ok(work::GLYPH_BUFFER)
}

fn fntget(cx: &mut Context, size_and_code: u32, pattern: Address) -> Outcome<i32> {
    let (size, code) = halves(size_and_code);
    let glyph = glyph(cx, Character::from_code(code), Size::from_code(size));
    cx.guest.write_u32(pattern, pair(glyph.width as u16, glyph.height as u16))?;
    cx.guest.write_bytes(pattern + 4, &glyph.rows)?;
    Ok(0)
}

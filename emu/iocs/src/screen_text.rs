//! Reads the text screen back, by recognising the character ROM's glyphs in it.
//!
//! So it makes no difference whether the console drew a character or the program did.

use std::collections::HashMap;
use std::sync::LazyLock;

use x68kit_formats::sjis;
use x68kit_hardware::{CELL_HEIGHT, Hardware, TEXT_PLANE_BYTES};
use x68kit_m68k::Cycles;
use x68kit_roms::Font;

use crate::charset;
use crate::ports::{self, TEXT_LINE_BYTES};

/// The pixels of a cell that differ from its first. That is the same in any two colours.
type Shape = u128;
const BLANK: Shape = 0;

fn shape(lines: [u8; CELL_HEIGHT]) -> Shape {
    let bits = u128::from_be_bytes(lines);
    if bits.leading_zeros() == 0 { !bits } else { bits }
}

/// The left and right cells of each character, plain and bold. A half-width one has no right.
static CHARACTERS: LazyLock<HashMap<(Shape, Option<Shape>), char>> = LazyLock::new(|| {
    let ascii_forms = (0x80..).zip(['\\', '~', '|']);
    let half =
        (b' '..=0xDF).filter_map(|code| Some((code.into(), sjis::decode_character(&[code])?)));
    let half = half.chain(ascii_forms).map(|(code, character)| (Font::ANK_8X16, code, character));
    let full = (0..0x7F00).filter_map(|jis| {
        let character = sjis::decode_character(&charset::from_jis(jis)?.to_be_bytes())?;
        Some((Font::KANJI_16, jis, character))
    });
    let glyphs: Vec<_> = half.chain(full).collect();
    let mut characters = HashMap::new();
    for smear in [0, 1] {
        for &(font, code, character) in &glyphs {
            let Some(glyph) = font.glyph(code) else { continue };
            let rows: [u16; CELL_HEIGHT] = std::array::from_fn(|y| match font.width {
                8 => u16::from(glyph[y]) << 8,
                _ => u16::from_be_bytes([glyph[2 * y], glyph[2 * y + 1]]),
            });
            let cell =
                |half: usize| shape(rows.map(|row| (row | row >> smear).to_be_bytes()[half]));
            characters.entry((cell(0), font.is_kanji.then(|| cell(1)))).or_insert(character);
        }
    }
    characters
});

/// The shape in these planes of the cell whose top is at line `y`, if it has at most two colours.
fn read_cell(vram: &[u8], column: usize, y: usize) -> Option<Shape> {
    let offset =
        |line| ((y + line) * TEXT_LINE_BYTES + column % TEXT_LINE_BYTES) % TEXT_PLANE_BYTES;
    let planes = vram.chunks(TEXT_PLANE_BYTES);
    let shapes = planes.map(|plane| shape(std::array::from_fn(|line| plane[offset(line)])));
    let mut inked = shapes.filter(|&shape| shape != BLANK);
    let first = inked.next().unwrap_or(BLANK);
    inked.all(|other| other == first).then_some(first)
}

fn read_line(mut cells: &[Option<Shape>]) -> String {
    let half = |cell: Option<Shape>| CHARACTERS.get(&(cell?, None)).copied();
    let mut line = String::new();
    while let [left, rest @ ..] = cells {
        let right = rest.first().copied().flatten();
        // Two half-width characters can look like one full-width, and are the likelier.
        let full = left.zip(right).filter(|_| half(*left).and(half(right)).is_none());
        let full = full.and_then(|(left, right)| CHARACTERS.get(&(left, Some(right))).copied());
        line.push(full.or(half(*left)).unwrap_or(' '));
        cells = &rest[usize::from(full.is_some())..];
    }
    line.trim_end().to_owned()
}

/// The text that the text screen shows, a line for each row of 16 pixels, without trailing
/// blanks. Characters count if they are in the console's font and on its grid of cells;
/// anything else reads as spaces.
pub fn screen_text(hardware: &Hardware, now: Cycles) -> String {
    let layers = hardware.peek(ports::LAYERS + 1, now).unwrap_or(0);
    if u16::from(layers) & ports::TEXT_LAYER == 0 {
        return String::new();
    }
    let register = |number| usize::from(hardware.crtc_register(number));
    let (columns, rasters) =
        (register(3).saturating_sub(register(2)), register(7).saturating_sub(register(6)));
    // The height's code less the frequency's says whether lines are doubled or interlaced.
    let mode = register(ports::CRTC_MODE);
    let height = match (mode >> 2 & 3).cmp(&(mode >> 4 & 1)) {
        std::cmp::Ordering::Less => rasters / 2,
        std::cmp::Ordering::Equal => rasters,
        std::cmp::Ordering::Greater => rasters * 2,
    };
    let left = register(ports::TEXT_SCROLL) / 8;
    let top = register(ports::TEXT_SCROLL + 1) / CELL_HEIGHT;

    // Settling the console's backlog changes the hardware, though not visibly.
    let mut hardware = hardware.clone();
    let vram = &*hardware.text_vram(now);
    // The mouse pointer, in planes 2 and 3, must not hide the console's text.
    let console_planes = &vram[..2 * TEXT_PLANE_BYTES];
    let read = |x, y| read_cell(vram, x, y).or_else(|| read_cell(console_planes, x, y));
    let lines = (top..top + height / CELL_HEIGHT).map(|row| {
        let cells = (left..left + columns).map(|x| read(x, row * CELL_HEIGHT));
        read_line(&cells.collect::<Vec<_>>())
    });
    lines.collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

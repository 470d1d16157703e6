//! The sprite controller's registers and its pattern memory.
//!
//! Reference: XEiJ's `SpriteScreen.java`.

use serde::{Deserialize, Serialize};

use super::sprite_banks::{self, Banks};
use crate::memory::Memory;

const SPRITE_WORDS: usize = 128 * 4;
const TABLE_END: usize = 2 * SPRITE_WORDS;
/// The bits of a sprite's x, y, attributes and priority.
const SPRITE_WIDTHS: [u16; 4] = [0x03FF, 0x03FF, 0xCFFF, 0x0007];
/// The same, with room for a bank and for flips beside the priority.
const BANKED_SPRITE_WIDTHS: [u16; 4] = [0x03FF, 0x03FF, 0xFFFF, 0xC007];
const REGISTERS: usize = 0x0800;
const REGISTER_WIDTHS: [u16; 9] = [0x3FF, 0x3FF, 0x3FF, 0x3FF, 0x63F, 0xFF, 0x3F, 0xFF, 0x1F];
const CONTROL: usize = 4;
const SCROLL_END: usize = REGISTERS + 2 * CONTROL;
const DISPLAY_ON: u16 = 0x0200;
const H_DISP: usize = 6;
const V_DISP: usize = 7;
const RESOLUTION: usize = 8;
const PATTERNS: usize = 0x8000;
pub(super) const PATTERN_WORDS: usize = 0x4000;
/// How many rows of 8x8 tiles that is.
pub(crate) const TILE_ROWS: usize = PATTERN_WORDS / 2;
/// The maps take the place of the second half of the patterns.
const MAPS: usize = PATTERN_WORDS / 2;
pub(crate) const MAP_SIDE: usize = 64;
pub(super) const MAP_WORDS: usize = 2 * MAP_SIDE * MAP_SIDE;

/// What a sprite or an entry of a map shows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tile {
    pub(crate) pattern: u16,
    pub(crate) palette_block: u8,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
}

/// What an offset in the controller has a say in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Sprite {
        number: usize,
        word: usize,
    },
    Scroll {
        plane: usize,
    },
    /// Eight pixels of a pattern, or two entries of a map.
    TileRow(usize),
    /// Anything, even whether there is a sprite layer.
    Control,
}

impl Part {
    pub(crate) fn at(offset: usize) -> Self {
        match offset {
            ..TABLE_END => Self::Sprite { number: offset / 8, word: offset / 2 % 4 },
            REGISTERS..SCROLL_END => Self::Scroll { plane: (offset - REGISTERS) / 4 },
            PATTERNS.. => Self::TileRow((offset - PATTERNS) / 4),
            _ => Self::Control,
        }
    }
}

/// A BG plane.
pub(crate) struct Background<'a> {
    pub(crate) scroll: (usize, usize),
    pub(crate) map: &'a [[u16; MAP_SIDE]],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sprites {
    table: Memory<u16, SPRITE_WORDS>,
    registers: [u16; REGISTER_WIDTHS.len()],
    patterns: Memory<u16, PATTERN_WORDS>,
    /// Absent until a program switches the extension on.
    banks: Option<Banks>,
}

impl Sprites {
    pub(crate) fn new() -> Self {
        let registers = [0, 0, 0, 0, 0x0010, 0xFF, 0x3F, 0xFF, 0x1F];
        Self { table: Memory::default(), registers, patterns: Memory::default(), banks: None }
    }

    /// Switches the display and the extension off.
    pub(crate) fn reset(&mut self) {
        self.registers[CONTROL] = 0;
        self.banks = None;
    }

    /// Whether `offset` is in the memories, which are out of reach in modes without sprites.
    pub(crate) fn is_memory(offset: usize) -> bool {
        !(REGISTERS..PATTERNS).contains(&offset)
    }

    /// Whether `offset` is in the memory of the patterns and the maps.
    pub(crate) fn is_pattern(offset: usize) -> bool {
        offset >= PATTERNS
    }

    /// Whether `offset` is one of the registers, which alone can take one byte of a word.
    pub(crate) fn is_register(offset: usize) -> bool {
        (REGISTERS..=sprite_banks::SELECT).contains(&offset)
    }

    pub(crate) fn peek(&self, offset: usize) -> u16 {
        if let Some(word) = self.banks.as_ref().and_then(|banks| banks.peek(offset)) {
            return word;
        }
        let cell = match offset {
            ..REGISTERS => self.table.get(offset / 2),
            REGISTERS..PATTERNS => self.registers.get((offset - REGISTERS) / 2),
            _ => self.patterns.get((offset - PATTERNS) / 2),
        };
        cell.copied().unwrap_or(0xFFFF)
    }

    pub(crate) fn store(&mut self, offset: usize, value: u16) {
        if offset == sprite_banks::CONTROL && (1..=sprite_banks::CONTROL_WIDTH).contains(&value) {
            self.banks.get_or_insert_default();
        }
        if self.banks.as_mut().and_then(|banks| banks.store(offset, value)).is_some() {
            return;
        }
        let word = offset / 2;
        let widths = if self.is_extended() { BANKED_SPRITE_WIDTHS } else { SPRITE_WIDTHS };
        match offset {
            ..TABLE_END => self.table[word] = value & widths[word % 4],
            REGISTERS..0x812 => {
                let number = word - REGISTERS / 2;
                self.registers[number] = value & REGISTER_WIDTHS[number];
            }
            PATTERNS.. => self.patterns[word - PATTERNS / 2] = value,
            _ => log::debug!("the sprite controller has no register at offset ${offset:X}"),
        }
    }

    /// The extension also lifts the limits on the mode's width and on the second BG plane.
    pub(crate) fn is_extended(&self) -> bool {
        self.banks.as_ref().is_some_and(Banks::is_on)
    }

    /// Decodes a sprite's last two words, or an entry of a map and 0.
    #[inline]
    pub(crate) fn tile(&self, attributes: u16, priority: u16) -> Tile {
        let banked = |banks: &Banks| banks.bank_and_flips(attributes, priority);
        let (bank, flips) = self.banks.as_ref().map_or((0, attributes), banked);
        Tile {
            pattern: bank << 8 | attributes & 0xFF,
            palette_block: (attributes >> 8) as u8 & 0x0F,
            flip_x: flips & 0x4000 != 0,
            flip_y: flips & 0x8000 != 0,
        }
    }

    pub(crate) fn is_displaying(&self) -> bool {
        self.registers[CONTROL] & DISPLAY_ON != 0
    }

    /// Each sprite's x, y, attributes and priority.
    pub(crate) fn table(&self) -> &[[u16; 4]] {
        self.table.as_chunks().0
    }

    /// Whether BG tiles are 16x16, which leaves room for only one plane.
    pub(crate) fn has_large_tiles(&self) -> bool {
        self.registers[RESOLUTION] & 3 != 0
    }

    /// The column and the raster at which the controller believes that the display starts.
    pub(crate) fn display_start(&self) -> (u16, u16) {
        (self.registers[H_DISP], self.registers[V_DISP])
    }

    /// Whether the layer has 512 lines, even where the CRTC shows each of its own twice.
    pub(crate) fn has_512_lines(&self) -> bool {
        self.registers[RESOLUTION] >> 2 & 3 == 1
    }

    pub(crate) fn shows_background(&self, plane: usize) -> bool {
        self.registers[CONTROL] >> (plane * 3) & 1 != 0
            && (plane == 0 || !self.has_large_tiles() || self.is_extended())
    }

    pub(crate) fn background(&self, plane: usize) -> Background<'_> {
        let control = usize::from(self.registers[CONTROL]) >> (plane * 3);
        let maps =
            self.banks.as_ref().and_then(Banks::moved_maps).unwrap_or(&self.patterns[MAPS..]);
        let map = &maps.as_chunks().0[(control >> 1 & 1) * MAP_SIDE..][..MAP_SIDE];
        let scroll = (self.registers[plane * 2].into(), self.registers[plane * 2 + 1].into());
        Background { scroll, map }
    }

    /// Eight pixels, the leftmost in the top nibble. `row` counts rows of 8x8 tiles from tile 0.
    pub(crate) fn tile_row(&self, row: usize) -> u32 {
        let [left, right] = match (&self.banks, row.checked_sub(TILE_ROWS)) {
            (Some(banks), Some(row)) => banks.patterns.as_chunks().0[row],
            _ => self.patterns.as_chunks().0[row % TILE_ROWS],
        };
        u32::from(left) << 16 | u32::from(right)
    }
}

//! The colours, kept in main memory and copied in the blank, and their fading.

use core::sync::atomic::{AtomicU16, Ordering};

use crate::screen::ports::{BITMAP_PALETTE, Words};
use crate::screen::{Color, Ink};
use crate::sys::supervisor;

const BLOCK: usize = 16;
/// The bitmap has the first sixteen blocks, and the text the next.
const TEXT_BLOCK: u16 = 16;

/// A bit for each block of 16 colours.
pub(super) type Blocks = u32;
pub(super) type Colors = [[AtomicU16; BLOCK]; 32];

/// The place of one colour in the palettes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteEntry(u16);

impl PaletteEntry {
    /// What shows where no layer has anything: entry 0 of the bitmap's palette.
    pub const BACKDROP: Self = Self::bitmap(0);

    /// An entry of the bitmap's palette.
    pub const fn bitmap(index: u8) -> Self {
        Self(index as u16)
    }

    /// One of the text layer's colours.
    pub const fn text(ink: Ink) -> Self {
        Self::block(0, ink as u8)
    }

    /// An entry of a block for sprites and backgrounds. The low four bits of each number count.
    pub const fn block(block: u8, index: u8) -> Self {
        Self((TEXT_BLOCK + block as u16 % 16) * BLOCK as u16 + index as u16 % 16)
    }

    #[inline]
    pub(super) fn register(self) -> Words {
        BITMAP_PALETTE.at(self.0.into())
    }

    #[inline]
    pub(super) fn block_bit(self) -> Blocks {
        1 << (self.0 / BLOCK as u16)
    }
}

/// The colours of a set of assets: runs of them, each with the entry of its first.
#[derive(Debug)]
pub struct ColorTable(pub &'static [(PaletteEntry, &'static [Color])]);

impl ColorTable {
    /// Every entry that was given this colour, for changing it later.
    pub fn entries_of(&self, color: Color) -> impl Iterator<Item = PaletteEntry> {
        let entries = self.0.iter().flat_map(|&(first, colors)| (first.0..).zip(colors));
        entries.filter(move |&(_, &it)| it == color).map(|(entry, _)| PaletteEntry(entry))
    }
}

/// All the colours on the screen.
pub struct Palette {
    colors: [[Color; BLOCK]; 32],
    /// What the hardware is to hold.
    pub(super) faded: Colors,
    /// Fading leaves the others alone, which saves time and spares a bitmap of 65,536 colours.
    in_use: Blocks,
    changed: Blocks,
    fade: Option<Fade>,
}

impl Palette {
    /// The level of a [`fade`](Self::fade) that leaves nothing of the colours.
    pub const FULL_FADE: u8 = 16;

    /// Starts with what the hardware holds, for a bitmap whose pixels have so many `nibbles`.
    pub(super) fn new(nibbles: u8) -> Self {
        let mut colors = [[Color::TRANSPARENT; BLOCK]; 32];
        supervisor(|| {
            for (entry, color) in colors.as_flattened_mut().iter_mut().enumerate() {
                *color = Color::from_bits(BITMAP_PALETTE.at(entry).read());
            }
        });
        let faded = colors.map(|block| block.map(|color| AtomicU16::new(color.to_bits())));
        let in_use = 1 << TEXT_BLOCK | Blocks::from(nibbles < 4);
        Self { colors, faded, in_use, changed: 0, fade: None }
    }

    /// The colour of an entry, without any fade.
    pub fn get(&self, entry: PaletteEntry) -> Color {
        self.colors.as_flattened()[usize::from(entry.0)]
    }

    /// Changes one colour.
    pub fn set(&mut self, entry: PaletteEntry, color: Color) {
        self.set_from(entry, &[color]);
    }

    /// Changes colours from an entry on, as far as the palettes go.
    pub fn set_from(&mut self, first: PaletteEntry, colors: &[Color]) {
        let entries = self.colors.as_flattened_mut()[first.0.into()..].iter_mut().zip(first.0..);
        for ((place, entry), &color) in entries.zip(colors) {
            *place = color;
            self.changed |= PaletteEntry(entry).block_bit();
        }
        self.in_use |= self.changed;
    }

    /// Sets all the colours that a set of assets has.
    pub fn load(&mut self, table: &ColorTable) {
        for &(first, colors) in table.0 {
            self.set_from(first, colors);
        }
    }

    /// Shows every colour so many sixteenths of the way to `target`, those of raster effects too.
    /// Each new level costs about 2,500 cycles for each block of 16 colours in use.
    pub fn fade(&mut self, target: Color, level: u8) {
        let wanted = (level > 0).then_some((target, level.min(Self::FULL_FADE)));
        if self.fade.as_ref().map(|fade| fade.setting) != wanted {
            self.fade = wanted.map(Fade::new);
            self.changed = self.in_use;
        }
    }

    #[inline]
    pub(super) fn shown(&self, color: Color) -> u16 {
        self.fade.as_ref().map_or(color.to_bits(), |fade| fade.apply(color))
    }

    /// Brings [`faded`](Self::faded) up to date, and gives the blocks that have changed.
    #[inline]
    pub(super) fn flush(&mut self) -> Blocks {
        if self.changed == 0 { 0 } else { self.flush_changes() }
    }

    #[inline(never)]
    fn flush_changes(&mut self) -> Blocks {
        each_block(self.changed, |block| {
            for (faded, &color) in self.faded[block].iter().zip(&self.colors[block]) {
                faded.store(self.shown(color), Ordering::Relaxed);
            }
        });
        core::mem::take(&mut self.changed)
    }
}

/// The caller is in supervisor mode.
#[inline(never)]
pub(super) fn upload(colors: &Colors, blocks: Blocks) {
    each_block(blocks, |block| {
        let registers = BITMAP_PALETTE.at(block * BLOCK);
        for (index, color) in colors[block].iter().enumerate() {
            registers.at(index).write(color.load(Ordering::Relaxed));
        }
    });
}

#[inline]
fn each_block(blocks: Blocks, mut visit: impl FnMut(usize)) {
    for (mut block, mut rest) in [(0, blocks as u16), (16, (blocks >> 16) as u16)] {
        while rest != 0 {
            if rest & 1 != 0 {
                visit(block % 32);
            }
            (block, rest) = (block + 1, rest >> 1);
        }
    }
}

struct Fade {
    setting: (Color, u8),
    /// What each level of green, red and blue becomes, already in its place in the word.
    channels: [[u16; 32]; 3],
}

impl Fade {
    const SHIFTS: [u16; 3] = [11, 6, 1];

    fn new(setting @ (target, level): (Color, u8)) -> Self {
        let mut channels = [[0; 32]; 3];
        for (table, shift) in channels.iter_mut().zip(Self::SHIFTS) {
            let mut sixteenths = (target.to_bits() >> shift & 31) * u16::from(level) + 8;
            for result in table {
                *result = (sixteenths / 16) << shift;
                sixteenths += u16::from(Palette::FULL_FADE - level);
            }
        }
        Self { setting, channels }
    }

    /// What is transparent stays so, and nothing else becomes it.
    #[inline]
    fn apply(&self, color: Color) -> u16 {
        let bits = color.to_bits();
        let channel =
            |index: usize| self.channels[index][usize::from(bits >> Self::SHIFTS[index] & 31)];
        if bits == 0 {
            0
        } else {
            (channel(0) | channel(1) | channel(2)).max(Color::BLACK.to_bits())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fade_moves_each_channel_and_keeps_transparency() {
        let faded =
            |color, target, level| Color::from_bits(Fade::new((target, level)).apply(color));
        let orange = Color::hex(0xf8_8000);
        assert_eq!(faded(orange, Color::BLACK, 8), Color::hex(0x80_4000));
        assert_eq!(faded(orange, Color::WHITE, 16), Color::hex(0xff_ffff));
        assert_eq!(faded(orange, Color::BLACK, 16), Color::BLACK);
        assert_eq!(faded(Color::TRANSPARENT, Color::WHITE, 9), Color::TRANSPARENT);
    }
}

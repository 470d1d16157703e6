//! Just enough of the X Window System's Portable Compiled Format to take glyphs from a font.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;

use crate::glyph::Glyph;

// Kinds of table.
const ACCELERATORS: u32 = 0x02;
const METRICS: u32 = 0x04;
const BITMAPS: u32 = 0x08;
const ENCODINGS: u32 = 0x20;

/// Big-endian, the leftmost pixel in the highest bit, and rows padded to four bytes.
const LAYOUT: u32 = 0x0E;
const COMPRESSED_METRICS: u32 = 0x100;

pub(crate) struct Pcf {
    accelerators: Table,
    metrics: Table,
    bitmaps: Table,
    encodings: Table,
}

/// A table's bytes, after its format word.
struct Table(Vec<u8>);

impl Table {
    fn find(file: &[u8], kind: u32, flags: u32) -> Result<Self> {
        let words: Vec<_> = file.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let entries = words.get(2..).unwrap_or_default().as_chunks::<4>().0;
        let count = words.get(1).copied().unwrap_or(0) as usize;
        let entry = entries.iter().take(count).find(|[entry_kind, ..]| *entry_kind == kind);
        let &[_, format, _, offset] =
            entry.with_context(|| format!("it has no table {kind:#x}"))?;
        ensure!(
            format & (0xFF | flags) == LAYOUT | flags,
            "table {kind:#x} has format {format:#x}"
        );
        Ok(Self(file.get(offset as usize + 4..).context("it is cut short")?.to_vec()))
    }

    fn number(&self, offset: usize, bytes: usize) -> usize {
        self.0[offset..][..bytes].iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
    }
}

impl Pcf {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let read = || {
            let mut file = Vec::new();
            GzDecoder::new(File::open(path)?).read_to_end(&mut file)?;
            ensure!(file.starts_with(b"\x01fcp"), "it is no PCF font");
            Ok(Self {
                accelerators: Table::find(&file, ACCELERATORS, 0)?,
                metrics: Table::find(&file, METRICS, COMPRESSED_METRICS)?,
                bitmaps: Table::find(&file, BITMAPS, 0)?,
                encodings: Table::find(&file, ENCODINGS, 0)?,
            })
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    fn index_of(&self, code: u16) -> Option<usize> {
        let [first_cell, last_cell, first_row, last_row] =
            [0, 2, 4, 6].map(|offset| self.encodings.number(offset, 2));
        let [row, cell] = code.to_be_bytes().map(usize::from);
        if !(first_row..=last_row).contains(&row) || !(first_cell..=last_cell).contains(&cell) {
            return None;
        }
        let slot = (row - first_row) * (last_cell - first_cell + 1) + cell - first_cell;
        Some(self.encodings.number(10 + 2 * slot, 2)).filter(|&index| index != 0xFFFF)
    }

    /// The glyph of a code in the font's own coding, placed in its cell.
    pub(crate) fn glyph(&self, code: u16) -> Option<Glyph> {
        let index = self.index_of(code)?;
        let [left, right, advance, ascent, descent] = [0, 1, 2, 3, 4]
            .map(|field| self.metrics.number(2 + 5 * index + field, 1) as isize - 0x80);
        let [cell_ascent, cell_descent] = [8, 12].map(|offset| self.accelerators.number(offset, 4));
        let data = 4 + 4 * self.bitmaps.number(0, 4) + 16 + self.bitmaps.number(4 + 4 * index, 4);
        let stride = ((right - left) as usize).div_ceil(32) * 4;
        Some(Glyph::from_fn(advance as usize, cell_ascent + cell_descent, |x, y| {
            let (x, y) = (x as isize - left, y as isize - cell_ascent as isize + ascent);
            (0..right - left).contains(&x)
                && (0..ascent + descent).contains(&y)
                && self.bitmaps.0[data + y as usize * stride + x as usize / 8] << (x % 8) & 0x80
                    != 0
        }))
    }
}

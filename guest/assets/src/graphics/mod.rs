//! Pictures of all kinds. Their colours are shared out once the whole set is known.

#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;
mod blocks;
mod cells;
pub(crate) mod font;
mod image;
mod maps;
mod patterns;
mod pictures;
mod sprites;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
#[cfg(feature = "truetype")]
pub(crate) mod truetype;

use x68kit_sdk::screen::Resolution;

use crate::Asset;
use crate::error::Result;
use crate::output::{self, Output};
use blocks::Blocks;
use cells::Cells;
pub(crate) use image::Image;
pub(crate) use maps::Kinds;
use patterns::Patterns;
pub use pictures::Colors;

pub(crate) struct Graphics {
    resolution: Resolution,
    /// The numbers of the palette blocks that the set may use.
    pub(crate) blocks: Vec<u8>,
    cells: Cells,
    sprites: sprites::Sprites,
    maps: Vec<maps::Map>,
    pub(crate) pictures: pictures::Pictures,
    pub(crate) fonts: font::Fonts,
}

/// The cells, with a palette block for each.
struct Painted<'a> {
    cells: &'a Cells,
    blocks: Blocks,
    numbers: &'a [u8],
    block_of_cell: Vec<usize>,
}

impl Painted<'_> {
    /// Gives a cell's number among `patterns`, and the rest of the hardware's attribute word.
    fn add_pattern(&self, cell: usize, patterns: &mut Patterns) -> (usize, u16) {
        let (image, block) = (&self.cells.get(cell).image, self.block_of_cell[cell]);
        let (number, flips) =
            patterns.add(image, self.blocks.get(block).map_or(&[], Vec::as_slice));
        let block = if image.is_blank() { 0 } else { self.numbers[block] };
        (number, flips | u16::from(block) << 8)
    }
}

impl Graphics {
    pub(crate) fn new(resolution: Resolution) -> Self {
        Self {
            resolution,
            blocks: (1..=15).collect(),
            cells: Cells::default(),
            sprites: sprites::Sprites::default(),
            maps: Vec::new(),
            pictures: pictures::Pictures::new(),
            fonts: font::Fonts::default(),
        }
    }

    pub(crate) fn tile_size(&self) -> u32 {
        self.resolution.tile_size().into()
    }

    pub(crate) fn write(&self, output: &mut Output) -> Result<()> {
        let (blocks, block_of_cell) = self.cells.assign_blocks(self.blocks.len())?;
        let painted = Painted { cells: &self.cells, blocks, numbers: &self.blocks, block_of_cell };
        self.write_palette(&painted.blocks, output)?;
        self.sprites.write(&painted, output)?;
        maps::write(&self.maps, self.tile_size(), &painted, output)?;
        self.fonts.write(output)
    }

    fn write_palette(&self, blocks: &Blocks, output: &mut Output) -> Result<()> {
        // Where nothing else shows, a transparent pixel of a background has its block's colour 0.
        let block = |(number, colors): (_, &Vec<u16>)| {
            (format!("block({number}, 0)"), [&[image::TRANSPARENT], &colors[..]].concat())
        };
        let (first_ink, inks) = self.fonts.inks();
        let others = [
            ("bitmap(1)".into(), self.pictures.palette[1..].to_vec()),
            (format!("block(0, {first_ink})"), inks),
        ];
        let runs = self
            .blocks
            .iter()
            .zip(blocks)
            .map(block)
            .chain(others)
            .filter(|(_, colors)| !colors.is_empty());
        let runs = output::array(runs.map(|(entry, colors)| {
            format!("(x68kit_sdk::engine::PaletteEntry::{entry}, &{})", output::colors(&colors))
        }));
        let asset = Asset { name: "PALETTE".into(), path: "build.rs".into() };
        let kind = "x68kit_sdk::engine::ColorTable";
        output.public(&asset, kind, &format!("{kind}(&{runs})"))
    }
}

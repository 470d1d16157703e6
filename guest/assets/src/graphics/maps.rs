//! Pictures cut into the backgrounds' tiles.

use super::image::Image;
use super::patterns::Patterns;
use super::{Graphics, Painted};
use crate::Asset;
use crate::error::{Result, bail};
use crate::output::{Output, array, bytes};

const ENGINE: &str = "x68kit_sdk::engine";

/// What an editor says of a map's tiles.
#[derive(Clone, Default)]
pub(crate) struct Kinds {
    /// The Rust source of each `TileKind`.
    pub(crate) kinds: Vec<String>,
    /// For each cell, 0 or one more than the number of its kind.
    pub(crate) cells: Vec<u8>,
}

pub(crate) struct Map {
    asset: Asset,
    size: [u16; 2],
    cells: Vec<usize>,
    kinds: Kinds,
}

impl Graphics {
    pub(crate) fn add_map(&mut self, asset: &Asset, image: &Image, kinds: &Kinds) -> Result<()> {
        let side = self.tile_size();
        let [Ok(columns), Ok(rows)] =
            [image.width, image.height].map(|it| it.div_ceil(side).try_into())
        else {
            bail!(
                "it is {} x {} pixels, and the limit is {} tiles a side",
                image.width,
                image.height,
                u16::MAX
            );
        };
        let mut cells = Vec::new();
        for corner @ [x, y] in image.grid([side; 2]) {
            let place = || format!("the {side} x {side} tile at ({x}, {y})");
            cells.push(self.cells.add(&asset.path, image.crop(corner, [side; 2]), place)?);
        }
        self.maps.push(Map {
            asset: asset.clone(),
            size: [columns, rows],
            cells,
            kinds: kinds.clone(),
        });
        Ok(())
    }
}

pub(super) fn write(maps: &[Map], side: u32, painted: &Painted, output: &mut Output) -> Result<()> {
    if maps.is_empty() {
        return Ok(());
    }
    // A cell has eight bits for its tile. Large tiles share the memory with the map and the sprites.
    let limit = if side == 8 { 256 } else { 192 };
    let (mut patterns, mut words) = (Patterns::default(), std::collections::HashMap::new());
    let mut first_excess = None;
    for &cell in maps.iter().flat_map(|map| &map.cells) {
        words.entry(cell).or_insert_with(|| {
            let (number, attributes) = painted.add_pattern(cell, &mut patterns);
            first_excess = first_excess.or((number == limit).then_some(cell));
            attributes | u16::from(number as u8)
        });
    }
    if let Some(cell) = first_excess {
        let reason = format!(
            "is beyond the limit of {limit} different tiles: the set's maps have {}, with mirror images merged",
            patterns.stored.len()
        );
        return painted.cells.refuse(cell, &reason);
    }

    let pixels = array(patterns.stored.concat());
    let tileset = format!("{ENGINE}::Tileset {{ tile_size: {side}, pixels: &{pixels} }}");
    let tileset = output.private(&format!("{ENGINE}::Tileset"), &tileset);
    for Map { asset, size: [columns, rows], cells, kinds } in maps {
        let value = format!(
            "{ENGINE}::TileMap {{ tileset: &{tileset}, columns: {columns}, rows: {rows}, cells: &{}, kinds: &{}, cell_kinds: {} }}",
            array(cells.iter().map(|cell| words[cell])),
            array(&kinds.kinds),
            bytes(&kinds.cells),
        );
        output.public(asset, &format!("{ENGINE}::TileMap"), &value)?;
    }
    Ok(())
}

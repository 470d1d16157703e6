//! The pictures of a map's tiles.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::ptr;

use tiled::{LayerTile, Tileset};
use x68kit_sdk::screen::Color;

use crate::error::{Result, bail};
use crate::files::Files;
use crate::graphics::Image;

/// Reads each file, and cuts and flips each tile, once.
pub(super) struct Pictures<'a> {
    files: &'a mut Files,
    sheets: HashMap<(PathBuf, Option<u16>), Image>,
    tiles: HashMap<(*const Tileset, u32, [bool; 3]), Image>,
}

impl<'a> Pictures<'a> {
    pub(super) fn new(files: &'a mut Files) -> Self {
        Self { files, sheets: HashMap::new(), tiles: HashMap::new() }
    }

    pub(super) fn file(&mut self, source: &tiled::Image) -> Result<&Image> {
        let key_color =
            source.transparent_colour.map(|it| Color::rgb(it.red, it.green, it.blue).to_bits());
        Ok(match self.sheets.entry((source.source.clone(), key_color)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let mut picture = self.files.picture(&source.source)?;
                key_color.inspect(|&color| picture.make_transparent(color));
                place.insert(picture)
            }
        })
    }

    pub(super) fn tile(&mut self, tile: &LayerTile) -> Result<&Image> {
        let key =
            (ptr::from_ref(tile.get_tileset()), tile.id(), [tile.flip_d, tile.flip_h, tile.flip_v]);
        if !self.tiles.contains_key(&key) {
            let picture = self.cut(tile)?.flipped(tile.flip_d, tile.flip_h, tile.flip_v);
            self.tiles.insert(key, picture);
        }
        Ok(&self.tiles[&key])
    }

    fn cut(&mut self, tile: &LayerTile) -> Result<Image> {
        let (set, id, data) = (tile.get_tileset(), tile.id(), tile.get_tile());
        if let Some(data) = &data
            && let Some(source) = &data.image
        {
            let picture = self.file(source)?;
            return Ok(data.image_rect.as_ref().map_or_else(
                || picture.clone(),
                |it| picture.crop([it.x as u32, it.y as u32], [it.width as u32, it.height as u32]),
            ));
        }
        let Some(source) = &set.image else { bail!("the tileset {:?} has no tile {id}", set.name) };
        let (sheet, size) = (self.file(source)?, [set.tile_width, set.tile_height]);
        let pitch = size.map(|side| (side + set.spacing).max(1));
        let count = |pixels: u32, pitch| (pixels + set.spacing).saturating_sub(set.margin) / pitch;
        let (columns, rows) = (count(sheet.width, pitch[0]), count(sheet.height, pitch[1]));
        if id >= columns * rows {
            bail!(
                "the tileset {:?} has no tile {id}: its picture holds {}",
                set.name,
                columns * rows
            );
        }
        if set.columns != 0 && set.columns != columns {
            bail!(
                "the tileset {:?} was saved with {} columns, and its picture now has {columns}: open the map in Tiled, \
                 let it adjust the tiles, and save",
                set.name,
                set.columns
            );
        }
        Ok(sheet.crop(
            [set.margin + id % columns * pitch[0], set.margin + id / columns * pitch[1]],
            size,
        ))
    }
}

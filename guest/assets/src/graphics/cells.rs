//! The squares that sprites and maps are cut into, and their palette blocks.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::blocks::{self, BLOCK_COLORS, Blocks};
use super::image::Image;
use crate::error::{Error, InFile, Result, bail};

pub(crate) struct Cell {
    pub(crate) image: Image,
    colors: Vec<u16>,
    /// The number of its file, and where in that it first is.
    file: usize,
    place: String,
}

/// Equal cells of one file are kept once.
#[derive(Default)]
pub(crate) struct Cells {
    all: Vec<Cell>,
    known: HashMap<(usize, Image), usize>,
    files: Vec<PathBuf>,
}

impl Cells {
    /// Gives the cell's number. `place` says where it is, for errors.
    pub(crate) fn add(
        &mut self,
        path: &Path,
        image: Image,
        place: impl FnOnce() -> String,
    ) -> Result<usize> {
        if self.files.last().is_none_or(|last| last != path) {
            self.files.push(path.into());
        }
        let key = (self.files.len() - 1, image);
        if let Some(&number) = self.known.get(&key) {
            return Ok(number);
        }
        let (colors, place) = (key.1.colors(), place());
        if colors.len() > BLOCK_COLORS {
            bail!(
                "{place} has {} colours, and the limit is {BLOCK_COLORS} besides transparency",
                colors.len()
            );
        }
        self.all.push(Cell { image: key.1.clone(), colors, file: key.0, place });
        self.known.insert(key, self.all.len() - 1);
        Ok(self.all.len() - 1)
    }

    pub(crate) fn get(&self, number: usize) -> &Cell {
        &self.all[number]
    }

    /// An error about a cell.
    pub(crate) fn refuse<T>(&self, number: usize, reason: &str) -> Result<T> {
        let Cell { file, place, .. } = &self.all[number];
        Err(Error::new(format!("{place} {reason}"))).in_file(&self.files[*file])
    }

    /// Makes up to `limit` blocks, and gives them with the one that each cell is in.
    ///
    /// Where there is room, a file of up to 15 colours is in one block, so they can change together.
    pub(crate) fn assign_blocks(&self, limit: usize) -> Result<(Blocks, Vec<usize>)> {
        let mut of_files = vec![Vec::new(); self.files.len()];
        for cell in &self.all {
            of_files[cell.file] = blocks::union(&of_files[cell.file], &cell.colors);
        }
        let whole =
            |cell: &Cell| Some(&of_files[cell.file][..]).filter(|it| it.len() <= BLOCK_COLORS);
        let by_file: Vec<&[u16]> =
            self.all.iter().map(|it| whole(it).unwrap_or(&it.colors)).collect();
        let by_cell: Vec<&[u16]> = self.all.iter().map(|cell| &cell.colors[..]).collect();
        let attempt = |sets: &[&[u16]]| {
            let packed = blocks::pack(sets, limit)?;
            let find = |set| packed.iter().position(|block| blocks::holds(block, set)).unwrap_or(0);
            let assigned = sets.iter().copied().map(find).collect();
            Ok((packed, assigned))
        };
        attempt(&by_file).or_else(|_: usize| attempt(&by_cell)).or_else(|cell| {
            let reason = format!(
                "has colours that find no room in the set's {limit} palette blocks of {BLOCK_COLORS}: use fewer \
                 colours, or divide the assets into several sets"
            );
            self.refuse(cell, &reason)
        })
    }
}

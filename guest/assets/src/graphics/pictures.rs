//! Pictures for the bitmap, and the palette that they share.

use super::image::{Image, TRANSPARENT};
use crate::Asset;
use crate::error::{Result, bail};
use crate::output::{self, Output};

/// The kind of bitmap that a picture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// 15 colours and transparency, for `Index4`.
    Index4,
    /// 255 colours and transparency, for `Index8`.
    Index8,
    /// Any colours, for `Color`.
    Direct,
}

pub(crate) struct Pictures {
    pub(super) palette: Vec<u16>,
}

impl Pictures {
    pub(super) fn new() -> Self {
        Self { palette: vec![TRANSPARENT] }
    }

    pub(crate) fn add(
        &mut self,
        asset: &Asset,
        image: &Image,
        colors: Colors,
        output: &mut Output,
    ) -> Result<()> {
        let (pixel, rows, palette) = match colors {
            Colors::Index4 => {
                let pack = |pair: &[u8]| pair[0] << 4 | pair.get(1).unwrap_or(&0);
                let indexes = self.index(image, 16)?;
                let rows =
                    indexes.chunks(image.width as usize).flat_map(|row| row.chunks(2).map(pack));
                ("Index4", rows.collect(), &self.palette[..self.palette.len().min(16)])
            }
            Colors::Index8 => ("Index8", self.index(image, 256)?, &self.palette[..]),
            Colors::Direct => {
                ("Color", image.pixels.iter().flat_map(|it| it.to_be_bytes()).collect(), &[][..])
            }
        };
        let (size, palette, rows) =
            ([image.width, image.height], output::colors(palette), output::bytes(&rows));
        let kind = format!("x68kit_sdk::screen::Picture<x68kit_sdk::screen::{pixel}>");
        output.public(
            asset,
            &kind,
            &format!("x68kit_sdk::screen::Picture::new({size:?}, &{palette}, {rows})"),
        )
    }

    /// Adds the picture's colours to the palette, and gives the entry for each pixel.
    fn index(&mut self, image: &Image, entries: usize) -> Result<Vec<u8>> {
        let (own, before) = (image.colors(), self.palette.len() - 1);
        let mut entry_of = vec![0; 1 << 16];
        for &color in &own {
            let entry =
                self.palette.iter().position(|&it| it == color).unwrap_or(self.palette.len());
            if entry >= entries {
                let at = image.pixels.iter().position(|&it| it == color).unwrap_or(0) as u32;
                self.palette.truncate(before + 1);
                bail!(
                    "the colour at ({}, {}) is beyond the limit of {} besides transparency: this picture has {}, and \
                     the set's earlier ones {before}",
                    at % image.width,
                    at / image.width,
                    entries - 1,
                    own.len(),
                );
            }
            self.palette.extend((entry == self.palette.len()).then_some(color));
            entry_of[usize::from(color)] = entry as u8;
        }
        Ok(image.pixels.iter().map(|&color| entry_of[usize::from(color)]).collect())
    }
}

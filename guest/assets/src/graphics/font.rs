//! Fonts for the text layer.

use std::collections::BTreeMap;

use super::blocks::union;
use super::image::{Image, TRANSPARENT};
use crate::Asset;
use crate::error::{Result, bail};
use crate::output::{Output, array};

const MAX_WIDTH: u32 = 16;
const INKS: usize = 3;

/// Each character's picture, whose width is its advance. All are of one height.
pub(crate) type Glyphs = BTreeMap<char, Image>;

pub(crate) fn cut_sheet(mut sheet: Image, size: [u32; 2], characters: &str) -> Result<Glyphs> {
    let corners = sheet.sheet(size, "characters")?;
    let characters: Vec<char> = characters.chars().filter(|it| !it.is_control()).collect();
    if characters.len() > corners.len() {
        bail!("it has {} cells, and {} characters are named", corners.len(), characters.len());
    }
    if !sheet.pixels.contains(&TRANSPARENT) {
        let count = |color: &u16| sheet.pixels.iter().filter(|&pixel| pixel == color).count();
        sheet.make_transparent(sheet.colors().into_iter().max_by_key(count).unwrap_or_default());
    }
    let cells = corners.into_iter().map(|corner| sheet.crop(corner, size));
    // Of a character that fills gaps in the sheet, the first is meant.
    let mut glyphs: Glyphs =
        characters.into_iter().zip(cells).collect::<Vec<_>>().into_iter().rev().collect();
    glyphs.entry(' ').or_insert(Image::blank(size[0], size[1])?);
    Ok(glyphs)
}

#[derive(Default)]
pub(crate) struct Fonts {
    fonts: Vec<(Asset, Glyphs)>,
    colors: Vec<u16>,
}

impl Fonts {
    pub(crate) fn add(&mut self, asset: &Asset, glyphs: Glyphs) -> Result<()> {
        let mut colors = self.colors.clone();
        for (character, image) in &glyphs {
            let (width, height) = (image.width, image.height);
            if width > MAX_WIDTH || height > u8::MAX.into() {
                bail!(
                    "{character:?} is {width} x {height} pixels, and the limit is {MAX_WIDTH} x {}",
                    u8::MAX
                );
            }
            colors = union(&colors, &image.colors());
            if colors.len() > INKS {
                bail!(
                    "{character:?} brings the set's fonts to {} colours, and the limit is {INKS}",
                    colors.len()
                );
            }
        }
        self.colors = colors;
        self.fonts.push((asset.clone(), glyphs));
        Ok(())
    }

    /// The colours, darkest first. They end at the last ink, the console's white.
    pub(super) fn inks(&self) -> (usize, Vec<u16>) {
        let mut colors = self.colors.clone();
        colors.sort_by_key(|color| {
            [(11, 6), (6, 3), (1, 1)]
                .map(|(shift, weight)| (color >> shift & 31) * weight)
                .iter()
                .sum::<u16>()
        });
        (INKS + 1 - colors.len(), colors)
    }

    pub(super) fn write(&self, output: &mut Output) -> Result<()> {
        let (first, colors) = self.inks();
        let ink =
            |color: &u16| colors.iter().position(|it| it == color).map_or(0, |index| first + index);
        let plane = |row: &[u16], bit: usize| -> u16 {
            row.iter()
                .enumerate()
                .filter(|(_, color)| ink(color) & bit != 0)
                .map(|(x, _)| 0x8000 >> x)
                .sum()
        };
        for (asset, glyphs) in &self.fonts {
            let height = glyphs.values().map(|image| image.height).max().unwrap_or(0);
            let glyphs = array(glyphs.iter().map(|(character, image)| {
                let rows = array(image.rows().map(|row| array([plane(row, 1), plane(row, 2)])));
                format!("x68kit_sdk::screen::Glyph {{ character: {character:?}, advance: {}, rows: &{rows} }}", image.width)
            }));
            let kind = "x68kit_sdk::screen::PixelFont";
            output.public(asset, kind, &format!("{kind}::new({height}, &{glyphs})"))?;
        }
        Ok(())
    }
}

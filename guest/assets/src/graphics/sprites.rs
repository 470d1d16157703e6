//! Sprites of any size, cut into the hardware's, and their animations.

use super::cells::Cells;
use super::image::Image;
use super::patterns::Patterns;
use super::{Graphics, Painted};
use crate::Asset;
use crate::error::{Result, bail};
use crate::output::{Output, array};

const SIDE: u32 = 16;
/// The screen's own, which keeps the engine's arithmetic in 16 bits.
const MAX_SIDE: u32 = 1024;
const ENGINE: &str = "x68kit_sdk::engine";

/// A named run of frames.
pub(crate) struct Tag {
    pub(crate) name: String,
    pub(crate) order: Vec<usize>,
}

struct Sprite {
    size: [u32; 2],
    /// The top left corner and the cell of each part.
    parts: Vec<([u32; 2], usize)>,
}

struct Animation {
    asset: Asset,
    /// The numbers of its sprites, and which of those each frame of the display shows.
    sprites: Vec<usize>,
    timeline: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Sprites {
    all: Vec<Sprite>,
    named: Vec<(Asset, usize)>,
    animations: Vec<Animation>,
}

impl Graphics {
    pub(crate) fn add_sprite(&mut self, asset: &Asset, image: &Image) -> Result<()> {
        let number = self.sprites.cut(&mut self.cells, asset, image, [0, 0], "")?;
        self.sprites.named.push((asset.clone(), number));
        Ok(())
    }

    pub(crate) fn add_sheet(
        &mut self,
        asset: &Asset,
        sheet: &Image,
        size: [u32; 2],
        time: u32,
    ) -> Result<()> {
        let mut corners = sheet.sheet(size, "frames")?;
        while corners.len() > 1
            && corners.pop_if(|corner| sheet.crop(*corner, size).is_blank()).is_some()
        {}
        let mut frames = Vec::new();
        for corner in corners {
            let image = sheet.crop(corner, size);
            frames.push((self.sprites.cut(&mut self.cells, asset, &image, corner, "")?, time));
        }
        self.add_animation(asset.clone(), &frames, 0..frames.len())
    }

    #[cfg_attr(not(feature = "aseprite"), expect(dead_code))]
    pub(crate) fn add_frames(
        &mut self,
        asset: &Asset,
        images: &[(Image, u32)],
        tags: &[Tag],
    ) -> Result<()> {
        let mut frames = Vec::new();
        for (number, (image, time)) in (1..).zip(images) {
            let frame = format!(" of frame {number}");
            frames.push((self.sprites.cut(&mut self.cells, asset, image, [0, 0], &frame)?, *time));
        }
        self.add_animation(asset.clone(), &frames, 0..frames.len())?;
        tags.iter().try_for_each(|tag| {
            self.add_animation(asset.with_suffix(&tag.name), &frames, tag.order.iter().copied())
        })
    }

    /// `frames` are sprites and their milliseconds, of which it shows those in `order`.
    fn add_animation(
        &mut self,
        asset: Asset,
        frames: &[(usize, u32)],
        order: impl Iterator<Item = usize> + Clone,
    ) -> Result<()> {
        let (first, last) = (order.clone().min().unwrap_or(0), order.clone().max().unwrap_or(0));
        let (mut timeline, mut elapsed) = (Vec::new(), 0.0);
        for frame in order {
            elapsed +=
                f64::from(frames[frame].1) / 1000.0 * f64::from(self.resolution.frame_rate());
            let end = (elapsed.round() as usize).max(timeline.len() + 1);
            if end > u16::MAX.into() {
                bail!(
                    "`{}` lasts more than the limit of {} frames of the display",
                    asset.name,
                    u16::MAX
                );
            }
            timeline.resize(end, frame - first);
        }
        let sprites = frames[first..=last].iter().map(|&(sprite, _)| sprite).collect();
        self.sprites.animations.push(Animation { asset, sprites, timeline });
        Ok(())
    }
}

impl Sprites {
    /// Gives the new sprite's number. `corner` and `frame` say where it is in its file.
    fn cut(
        &mut self,
        cells: &mut Cells,
        asset: &Asset,
        image: &Image,
        corner: [u32; 2],
        frame: &str,
    ) -> Result<usize> {
        let size @ [width, height] = [image.width, image.height];
        if width.max(height) > MAX_SIDE {
            bail!("a sprite of {width} x {height} pixels is beyond the limit of {MAX_SIDE} a side");
        }
        let squares = |[left, top]: [u32; 2]| -> Vec<([u32; 2], Image)> {
            let corners = image.grid([SIDE; 2]).map(|[x, y]| [x + left, y + top]);
            corners
                .map(|at| (at, image.crop(at, [SIDE; 2])))
                .filter(|(_, it)| !it.is_blank())
                .collect()
        };
        // The artist's own grid keeps to the colour limit, and shares most. Another may save parts.
        let (plain, trimmed) = (squares([0, 0]), squares(image.first_opaque().unwrap_or_default()));
        let fits = trimmed.iter().all(|(_, it)| it.colors().len() <= super::blocks::BLOCK_COLORS);
        let mut parts = Vec::new();
        for (at, square) in if fits && trimmed.len() < plain.len() { trimmed } else { plain } {
            let place = || {
                format!("the 16 x 16 tile at ({}, {}){frame}", corner[0] + at[0], corner[1] + at[1])
            };
            parts.push((at, cells.add(&asset.path, square, place)?));
        }
        self.all.push(Sprite { size, parts });
        Ok(self.all.len() - 1)
    }

    pub(super) fn write(&self, painted: &Painted, output: &mut Output) -> Result<()> {
        let (mut patterns, mut pattern_names, mut values) =
            (Patterns::default(), Vec::new(), Vec::new());
        for Sprite { size: [width, height], parts } in &self.all {
            let mut part = |&([x, y], cell): &([u32; 2], usize)| {
                let (number, attributes) = painted.add_pattern(cell, &mut patterns);
                if number == pattern_names.len() {
                    let pattern = format!(
                        "{ENGINE}::SpritePattern::new(&{})",
                        array(&patterns.stored[number])
                    );
                    pattern_names
                        .push(output.private(&format!("{ENGINE}::SpritePattern"), &pattern));
                }
                let pattern = &pattern_names[number];
                format!(
                    "{ENGINE}::Part {{ x: {x}, y: {y}, attributes: {attributes:#06X}, pattern: &{pattern} }}"
                )
            };
            values.push(format!(
                "{ENGINE}::Sprite::new({width}, {height}, &{})",
                array(parts.iter().map(&mut part))
            ));
        }

        let kind = format!("{ENGINE}::Sprite");
        for (asset, number) in &self.named {
            output.public(asset, &kind, &values[*number])?;
        }
        let mut names = vec![None; values.len()];
        for Animation { asset, sprites, timeline } in &self.animations {
            let sprites = array(sprites.iter().map(|&number| {
                format!(
                    "&{}",
                    names[number].get_or_insert_with(|| output.private(&kind, &values[number]))
                )
            }));
            let value = format!("{ENGINE}::Animation::new(&{sprites}, &{})", array(timeline));
            output.public(asset, &format!("{ENGINE}::Animation"), &value)?;
        }
        Ok(())
    }
}

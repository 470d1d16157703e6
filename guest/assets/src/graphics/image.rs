//! Pictures in the X68000's colours.

use std::io::Cursor;

use png::{ColorType, Transformations};
use x68kit_sdk::screen::Color;

use crate::error::{Error, Result, bail};

pub(crate) const TRANSPARENT: u16 = 0;
const MAGENTA: [u8; 3] = [0xFF, 0, 0xFF];
/// Far more than a program has memory for.
const MAX_PIXELS: u64 = 1 << 27;

/// Row by row, in the hardware's colour words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) pixels: Vec<u16>,
}

impl Image {
    pub(crate) fn blank(width: u32, height: u32) -> Result<Self> {
        check_size(width, height)?;
        Ok(Self { width, height, pixels: vec![TRANSPARENT; width as usize * height as usize] })
    }

    /// Goes by the content, whatever the file's name.
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => decode_png(bytes),
            #[cfg(feature = "aseprite")]
            [_, _, _, _, 0xE0, 0xA5, ..] => {
                Ok(super::aseprite::read(bytes)?.frames.swap_remove(0).0)
            }
            #[cfg(not(feature = "aseprite"))]
            [_, _, _, _, 0xE0, 0xA5, ..] => bail!("Aseprite files need the feature `aseprite`"),
            _ => bail!("it is neither a PNG nor an Aseprite file: save it as one of those"),
        }
    }

    /// Makes the frames of one file, which agree on what is transparent.
    pub(crate) fn from_rgba(width: u32, height: u32, frames: &[&[[u8; 4]]]) -> Vec<Self> {
        let has_alpha = frames.iter().any(|frame| frame.iter().any(|pixel| pixel[3] < 128));
        let convert = |&[red, green, blue, alpha]: &[u8; 4]| {
            let is_clear = if has_alpha { alpha < 128 } else { [red, green, blue] == MAGENTA };
            if is_clear { TRANSPARENT } else { Color::rgb(red, green, blue).to_bits() }
        };
        let image = |frame: &&[[u8; 4]]| Self {
            width,
            height,
            pixels: frame.iter().map(convert).collect(),
        };
        frames.iter().map(image).collect()
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.pixels.iter().all(|&pixel| pixel == TRANSPARENT)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.pixels.chunks(self.width.max(1) as usize)
    }

    pub(crate) fn make_transparent(&mut self, color: u16) {
        self.pixels
            .iter_mut()
            .filter(|pixel| **pixel == color)
            .for_each(|pixel| *pixel = TRANSPARENT);
    }

    /// What lies outside is transparent.
    pub(crate) fn crop(&self, [left, top]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        let mut pixels = vec![TRANSPARENT; width as usize * height as usize];
        let sources = self.rows().skip(top as usize);
        for (row, source) in pixels.chunks_mut(width.max(1) as usize).zip(sources) {
            let source = source.get(left as usize..).unwrap_or_default();
            let length = source.len().min(row.len());
            row[..length].copy_from_slice(&source[..length]);
        }
        Self { width, height, pixels }
    }

    /// The top left corners of the cells of a grid, row by row.
    pub(crate) fn grid(&self, [width, height]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> + use<> {
        let columns = (0..self.width).step_by(width as usize);
        (0..self.height)
            .step_by(height as usize)
            .flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    /// As [`grid`](Self::grid), for a sheet of `what` that must have whole cells only.
    pub(crate) fn sheet(
        &self,
        size @ [width, height]: [u32; 2],
        what: &str,
    ) -> Result<Vec<[u32; 2]>> {
        let divides = |part, whole: u32| part != 0 && whole.is_multiple_of(part);
        if !divides(width, self.width) || !divides(height, self.height) {
            bail!(
                "its {} x {} pixels do not divide into {what} of {width} x {height}",
                self.width,
                self.height
            );
        }
        Ok(self.grid(size).collect())
    }

    /// The colours other than transparency, in order.
    pub(crate) fn colors(&self) -> Vec<u16> {
        let mut colors = Vec::new();
        for pixel in self.pixels.iter().filter(|&&pixel| pixel != TRANSPARENT) {
            if let Err(place) = colors.binary_search(pixel) {
                colors.insert(place, *pixel);
            }
        }
        colors
    }

    /// The top left corner of what is not transparent, if anything is.
    pub(crate) fn first_opaque(&self) -> Option<[u32; 2]> {
        let first = |row: &[u16]| row.iter().position(|&pixel| pixel != TRANSPARENT);
        let top = self.rows().position(|row| first(row).is_some())?;
        Some([self.rows().filter_map(first).min()? as u32, top as u32])
    }
}

#[cfg(feature = "tiled")]
impl Image {
    /// Puts another over this, with its top left at a point that may be outside.
    pub(crate) fn draw(&mut self, other: &Self, [left, top]: [i32; 2]) {
        let width = self.width as usize;
        for (y, source) in
            (top..).zip(other.rows()).filter(|(y, _)| (0..self.height as i32).contains(y))
        {
            let row =
                self.pixels[y as usize * width..][..width].iter_mut().skip(left.max(0) as usize);
            for (pixel, &color) in row.zip(source.iter().skip(left.min(0).unsigned_abs() as usize))
            {
                if color != TRANSPARENT {
                    *pixel = color;
                }
            }
        }
    }

    /// Exchanges the axes first, and then mirrors each, as Tiled does.
    pub(crate) fn flipped(&self, diagonally: bool, horizontally: bool, vertically: bool) -> Self {
        let (width, height) =
            if diagonally { (self.height, self.width) } else { (self.width, self.height) };
        let pixel = |index: u32| {
            let x = if horizontally { width - 1 - index % width } else { index % width };
            let y = if vertically { height - 1 - index / width } else { index / width };
            let (x, y) = if diagonally { (y, x) } else { (x, y) };
            self.pixels[(y * self.width + x) as usize]
        };
        Self { width, height, pixels: (0..width * height).map(pixel).collect() }
    }
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        bail!("it is {width} x {height} pixels, and must have from 1 to {MAX_PIXELS} in all");
    }
    Ok(())
}

fn decode_png(bytes: &[u8]) -> Result<Image> {
    let damaged = |error| Error::new(format!("it is a damaged PNG: {error}"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    check_size(reader.info().width, reader.info().height)?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut buffer).map_err(damaged)?;
    let buffer = &buffer[..frame.buffer_size()];
    let pixels: Vec<[u8; 4]> = match frame.color_type {
        ColorType::GrayscaleAlpha => {
            buffer.as_chunks().0.iter().map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect()
        }
        _ => buffer.as_chunks().0.to_vec(),
    };
    Ok(Image::from_rgba(frame.width, frame.height, &[&pixels]).swap_remove(0))
}

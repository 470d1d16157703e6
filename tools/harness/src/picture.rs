//! Pictures of the screen, as PNG files and in comparison.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, ensure};
use png::{BitDepth, ColorType, Compression, Transformations};
use x68kit_machine::Frame;

use crate::files;

/// Several times what the CRTC can show.
const MAX_SIDE: u32 = 4096;
const DIFFERENT: Pixel = [0xFF, 0x00, 0xFF];

pub(crate) type Pixel = [u8; 3];

/// An RGB image with one pixel for each of the X68000's, whatever their shape on a monitor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) pixels: Vec<Pixel>,
}

impl From<&Frame> for Picture {
    fn from(frame: &Frame) -> Self {
        let rgb = |&pixel: &u32| [(pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8];
        let pixels = frame.pixels.iter().map(rgb).collect();
        Self { width: frame.width as u32, height: frame.height as u32, pixels }
    }
}

impl Picture {
    pub(crate) fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> Pixel) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        Self::from_png(&files::read(path)?)
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// Reads a PNG file of any colour type. Transparency is ignored.
    pub(crate) fn from_png(bytes: &[u8]) -> anyhow::Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        ensure!(width.max(height) <= MAX_SIDE, "{width}x{height} is larger than any screen");
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let channels = reader.next_frame(&mut samples)?.color_type.samples();
        let rgb = |p: &[u8]| if channels < 3 { [p[0]; 3] } else { [p[0], p[1], p[2]] };
        Ok(Self { width, height, pixels: samples.chunks_exact(channels).map(rgb).collect() })
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> anyhow::Result<Vec<u8>> {
        self.encode(Compression::Balanced)
    }

    pub(crate) fn encode(&self, compression: Compression) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = rgb_encoder(&mut bytes, self.width, self.height);
        encoder.set_compression(compression);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> Option<Pixel> {
        (x < self.width && y < self.height).then(|| self.pixels[(y * self.width + x) as usize])
    }

    /// This picture dimmed, with magenta wherever `other` differs, and how many such pixels there are.
    pub(crate) fn difference(&self, other: &Self) -> (Self, usize) {
        let (width, height) = (self.width.max(other.width), self.height.max(other.height));
        let marked =
            Self::from_fn(width, height, |x, y| match (self.pixel(x, y), other.pixel(x, y)) {
                (Some(ours), Some(theirs)) if ours == theirs => ours.map(|channel| channel / 3),
                _ => DIFFERENT,
            });
        let count = marked.pixels.iter().filter(|&&pixel| pixel == DIFFERENT).count();
        (marked, count)
    }
}

pub(crate) fn rgb_encoder(
    out: &mut Vec<u8>,
    width: u32,
    height: u32,
) -> png::Encoder<'_, &mut Vec<u8>> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(BitDepth::Eight);
    encoder
}

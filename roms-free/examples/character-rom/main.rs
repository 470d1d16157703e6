//! Makes `fonts/character.rom` from the free fonts that `fonts/NOTICE.md` lists.
//!
//! ```sh
//! apt-get install xfonts-base xfonts-shinonome xfonts-efont-unicode fonts-misaki
//! cargo run --release -p x68kit-roms --example character-rom -- /usr/share/fonts
//! ```

mod codes;
mod glyph;
mod pcf;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ttf_parser::{Face, RasterImageFormat};
use x68kit_roms::{CHARACTER_ROM, Font};

use crate::codes::HalfWidth;
use crate::glyph::Glyph;
use crate::pcf::Pcf;

fn main() -> Result<()> {
    let fonts =
        PathBuf::from(std::env::args_os().nth(1).context("usage: character-rom FONT-FOLDER")?);
    let output = Path::new(env!("CARGO_MANIFEST_DIR")).join("fonts/character.rom");
    let rom = build(&fonts)?;
    if rom == CHARACTER_ROM {
        println!("{} is up to date", output.display());
        return Ok(());
    }
    fs::write(&output, rom).with_context(|| format!("cannot write {}", output.display()))
}

fn build(fonts: &Path) -> Result<Vec<u8>> {
    let pcf = |name: &str| Pcf::open(&fonts.join(format!("X11/misc/{name}.pcf.gz")));
    let (kanji_12, kanji_16, unicode_24) = (pcf("shnmk12")?, pcf("shnmk16")?, pcf("f24")?);
    let misaki = fonts.join("truetype/misaki/misaki_gothic_2nd.ttf");
    let misaki = fs::read(&misaki).with_context(|| format!("cannot read {}", misaki.display()))?;
    let misaki = Face::parse(&misaki, 0)?;
    let kanji_24 = |code| {
        let drawn =
            unicode_24.glyph(codes::from_jis(code)? as u16).filter(|glyph| glyph.width == 24);
        // The 16-dot font says which codes exist, and stands in for a glyph that is missing.
        kanji_16.glyph(code).map(|small| drawn.unwrap_or(small))
    };
    let full_width = |code| codes::to_jis(codes::full_width(code as u8)?);

    let mut rom = vec![0; CHARACTER_ROM.len()];
    fill(&mut rom, Font::KANJI_16, |code| kanji_16.glyph(code));
    fill(&mut rom, Font::KANJI_24, kanji_24);
    fill(&mut rom, Font::ANK_12X12, |code| kanji_12.glyph(full_width(code)?));
    // Half-width hiragana and the arrows are in no free font, so full-width ones are squeezed.
    let squeezed: [&dyn Fn(u16) -> Option<Glyph>; 3] =
        [&|code| kanji_12.glyph(code), &|code| kanji_16.glyph(code), &kanji_24];
    let half_width_fonts = [
        (Font::ANK_6X12, "shnm6x12r", "shnm6x12a"),
        (Font::ANK_8X16, "shnm8x16r", "shnm8x16a"),
        (Font::ANK_12X24, "12x24rk", "12x24"),
    ];
    for ((font, japanese, latin), kanji) in half_width_fonts.into_iter().zip(squeezed) {
        let (japanese, latin) = (pcf(japanese)?, pcf(latin)?);
        fill(&mut rom, font, |code| match codes::half_width(code as u8) {
            Some(HalfWidth::JisX0201(code)) => japanese.glyph(code.into()),
            Some(HalfWidth::Latin1(code)) => latin.glyph(code.into()),
            None => kanji(full_width(code)?),
        });
    }
    let ascii = pcf("clR8x8")?;
    fill(&mut rom, Font::ANK_8X8, |code| match code as u8 {
        0x20..=0x5B | 0x5D..=0x7D => ascii.glyph(code),
        code => embedded_bitmap(&misaki, codes::full_width(code)?),
    });
    Ok(rom)
}

/// Stores whatever glyphs `source` has for the font's codes, scaled to its size.
fn fill(rom: &mut [u8], font: Font, source: impl Fn(u16) -> Option<Glyph>) {
    for code in 0..=u16::MAX {
        if let Some(bytes) = font.locate(code)
            && let Some(glyph) = source(code)
        {
            rom[bytes].copy_from_slice(&glyph.resized(font.width, font.height).packed());
        }
    }
}

/// A glyph from the 8x8 bitmaps inside a TrueType font.
fn embedded_bitmap(face: &Face, character: char) -> Option<Glyph> {
    const SIDE: u16 = 8;
    let image = face.glyph_raster_image(face.glyph_index(character)?, SIDE)?;
    let (width, height) = (i32::from(image.width), i32::from(image.height));
    let stride = match image.format {
        RasterImageFormat::BitmapMonoPacked => width,
        RasterImageFormat::BitmapMono => (width + 7) & !7,
        _ => return None,
    };
    let ascent = i32::from(face.ascender()) * i32::from(SIDE) / i32::from(face.units_per_em());
    Some(Glyph::from_fn(SIDE.into(), SIDE.into(), |x, y| {
        let (x, y) =
            (x as i32 - i32::from(image.x), y as i32 - ascent + i32::from(image.y) + height);
        let bit = y * stride + x;
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && image.data[bit as usize / 8] << (bit % 8) & 0x80 != 0
    }))
}

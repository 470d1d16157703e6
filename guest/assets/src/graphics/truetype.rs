//! TrueType and OpenType fonts, drawn without shades.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use x68kit_sdk::screen::Color;

use super::font::Glyphs;
use super::image::Image;
use crate::error::{Result, bail};

pub(crate) fn rasterize(bytes: &[u8], em: u8, characters: &str) -> Result<Glyphs> {
    let Ok(font) = FontRef::try_from_slice(bytes) else {
        bail!("it is neither a TrueType nor an OpenType font");
    };
    // The library measures a font by the height of its lines.
    let scale = f32::from(em) * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
    let font = font.into_scaled(scale);
    let baseline = font.ascent().round();
    let height = (baseline - font.descent().round()) as u32;

    let mut glyphs = Glyphs::new();
    for character in characters.chars().filter(|it| !it.is_control()).chain([' ']) {
        let mut glyph = font.scaled_glyph(character);
        if glyph.id.0 == 0 && character != ' ' {
            bail!("it has no {character:?}");
        }
        let advance = font.h_advance(glyph.id).round() as i32;
        glyph.position = point(0.0, baseline);
        let mut dots = Vec::new();
        if let Some(outline) = font.outline_glyph(glyph).filter(|_| character != ' ') {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                dots.extend(
                    (coverage >= 0.5)
                        .then_some((corner.x as i32 + x as i32, corner.y as i32 + y as i32)),
                );
            });
        } else if !character.is_whitespace() {
            bail!("it has no outline for {character:?}: for a font of bitmaps, use `font_sheet`");
        }
        // A glyph that overhangs its neighbours is given the room.
        let left = dots.iter().map(|&(x, _)| x).fold(0, i32::min);
        let right = dots.iter().map(|&(x, _)| x + 1).fold(advance.max(1), i32::max);
        let mut image = Image::blank((right - left) as u32, height)?;
        for (x, y) in dots.into_iter().filter(|(_, y)| (0..height as i32).contains(y)) {
            image.pixels[(y * (right - left) + x - left) as usize] =
                Color::hex(0xFF_FFFF).to_bits();
        }
        glyphs.insert(character, image);
    }
    Ok(glyphs)
}

//! The video controller's work: one colour for each pixel from the three layers.
//!
//! Text and sprites are merged first, by index, into what is here called the overlay. Overlay and
//! graphics then meet by colour: the front one shows unless its colour word is 0.

use std::hint::select_unpredictable;

use super::colour::{self, Palettes, blend};
use super::frame::{Geometry, MAX_WIDTH};
use super::graphics::{GraphicsLine, over};
use super::line_buffers::LineBuffers;
use super::sprites::{SpriteLine, is_opaque};
use super::text::TextLine;
use crate::video::controller::{Controller, Ranks, show};
use crate::video::{Depth, Scene};

static TRANSPARENT: [u8; MAX_WIDTH] = [0; MAX_WIDTH];
/// The rank at which graphics hide the other layers altogether.
const GRAPHICS_ALONE: u16 = 3;
/// The width of a line is a multiple of this.
const GROUP: usize = 8;

/// Working space for one line.
#[derive(Clone, Debug, Default)]
pub(super) struct Mixer {
    text: TextLine,
    sprites: SpriteLine,
    pub(super) graphics: GraphicsLine,
    overlay: Overlay,
    /// Absent from a change of colours until the next line is drawn.
    palettes: Option<Palettes>,
}

#[derive(Clone, Debug)]
struct Overlay {
    indices: [u8; MAX_WIDTH],
    /// Whether the pixel is in front of graphics.
    in_front: [bool; MAX_WIDTH],
    /// Filled in only where layers meet as colour words.
    colours: [u16; MAX_WIDTH],
}

impl Default for Overlay {
    fn default() -> Self {
        Self { indices: [0; _], in_front: [false; _], colours: [0; _] }
    }
}

impl Overlay {
    fn merge(&mut self, ranks: Ranks, text: Option<&[u8]>, sprites: Option<&[u8]>, width: usize) {
        let (always_in_front, is_between) = (ranks.graphics == 2, ranks.graphics == 1);
        let [text, sprites] = [text, sprites].map(|layer| layer.unwrap_or(&TRANSPARENT[..width]));
        let (front, rear) =
            if ranks.sprites < ranks.text { (sprites, text) } else { (text, sprites) };
        let outputs = self.indices.iter_mut().zip(&mut self.in_front);
        for ((index, in_front), (&front, &rear)) in outputs.zip(front.iter().zip(rear)) {
            let keep_front = is_opaque(front) || front != 0 && !is_opaque(rear);
            *index = if keep_front { front } else { rear };
            *in_front = always_in_front || is_between && keep_front;
        }
    }

    /// The picture with graphics of up to 256 colours, and no effect. One layer or the other is
    /// transparent in most groups of pixels. Only what is transparent may be black.
    fn draw_with(&self, graphics: &[u16], palettes: &Palettes, pixels: &mut [u32]) {
        let (overlay_clears, graphics_clear) =
            (palettes.overlay[0] == 0, palettes.graphics[0] == 0);
        let of_graphics = |index: u16| palettes.graphics[usize::from(index as u8)];
        let overlay = self.indices.as_chunks().0.iter().zip(self.in_front.as_chunks::<GROUP>().0);
        let groups = pixels.as_chunks_mut().0.iter_mut().zip(graphics.as_chunks::<GROUP>().0);
        for ((pixels, graphics), (&indices, in_front)) in groups.zip(overlay) {
            if graphics_clear && *graphics == [0; GROUP] {
                look_up_overlay(&palettes.overlay, indices, pixels);
            } else if overlay_clears && indices == [0; GROUP] {
                for (pixel, &index) in pixels.iter_mut().zip(graphics) {
                    *pixel = of_graphics(index);
                }
            } else {
                for (x, pixel) in pixels.iter_mut().enumerate() {
                    let overlay = palettes.overlay[usize::from(indices[x])];
                    let graphics = of_graphics(graphics[x]);
                    let front = select_unpredictable(in_front[x], overlay, graphics);
                    *pixel = select_unpredictable(front == 0, overlay | graphics, front);
                }
            }
        }
    }
}

/// The picture where no graphics show.
fn draw_overlay(indices: &[u8], palette: &[u32; 256], pixels: &mut [u32]) {
    for (pixels, indices) in pixels.as_chunks_mut().0.iter_mut().zip(indices.as_chunks().0) {
        look_up_overlay(palette, *indices, pixels);
    }
}

#[inline]
fn look_up_overlay(palette: &[u32; 256], indices: [u8; GROUP], pixels: &mut [u32; GROUP]) {
    let all = u64::from_ne_bytes(indices);
    if all == all.rotate_left(8) {
        *pixels = [palette[usize::from(indices[0])]; GROUP];
    } else {
        for (pixel, index) in pixels.iter_mut().zip(indices) {
            *pixel = palette[usize::from(index)];
        }
    }
}

impl Mixer {
    pub(super) fn invalidate_colours(&mut self) {
        self.palettes = None;
    }

    pub(super) fn draw(
        &mut self,
        scene: &Scene,
        geometry: Geometry,
        y: usize,
        line_buffers: &mut LineBuffers,
        pixels: &mut [u32],
    ) {
        let (controller, width) = (&scene.controller, pixels.len());
        let (ranks, row) = (controller.ranks(), geometry.bitmap_row(y));
        let (mut sprites, mut text) = (None, None);
        if ranks.graphics != GRAPHICS_ALONE && scene.shows_sprites() {
            sprites = self.sprites.draw(line_buffers.rows(scene, geometry, y), width);
        }
        if ranks.graphics != GRAPHICS_ALONE && controller.shows(show::TEXT) {
            text = self.text.draw(scene, row, width);
        }

        let palettes = self.palettes.get_or_insert_with(|| Palettes::new(scene));
        let is_plain = !controller.has_effects();
        let has_graphics = controller.shows_graphics() && self.graphics.draw(scene, row, width);
        match (has_graphics, text, sprites) {
            (false, None, None) => return pixels.fill(palettes.overlay[0]),
            (false, Some(layer), None) | (false, None, Some(layer)) => {
                return draw_overlay(layer, &palettes.overlay, pixels);
            }
            _ => self.overlay.merge(ranks, text, sprites, width),
        }
        let has_overlay = sprites.is_some() || text.is_some();
        if !has_graphics {
            draw_overlay(&self.overlay.indices, &palettes.overlay, pixels);
        } else if is_plain
            && palettes.only_clear_is_black
            && controller.depth() != Depth::Colours65536
        {
            self.overlay.draw_with(&self.graphics.front, palettes, pixels);
        } else {
            let is_identity = palettes.is_identity;
            self.mix_colours(scene, has_overlay, is_identity, pixels);
        }
    }

    /// Lets the layers meet as colour words, as they do in the chip.
    fn mix_colours(
        &mut self,
        scene: &Scene,
        has_overlay: bool,
        is_identity: bool,
        pixels: &mut [u32],
    ) {
        let (controller, width) = (&scene.controller, pixels.len());
        let (depth, backdrop) = (controller.depth(), controller.overlay_palette[0]);
        let Overlay { indices, colours: overlay, .. } = &mut self.overlay;
        overlay[..width].fill(backdrop);
        if has_overlay {
            let groups = overlay[..width].as_chunks_mut::<GROUP>().0.iter_mut();
            for (colours, &indices) in groups.zip(indices.as_chunks().0) {
                if indices != [0; GROUP] {
                    *colours = indices.map(|index| controller.overlay_palette[usize::from(index)]);
                }
            }
        }
        let mut colours = self.graphics.front;
        let colours = &mut colours[..width];
        if !is_identity || depth != Depth::Colours65536 {
            for index in &mut *colours {
                *index = colour::of_graphics(controller, depth, *index);
            }
        }
        if controller.shows(show::MIX_WITH_BACKDROP) {
            for colour in &mut *colours {
                *colour = blend(*colour, backdrop);
            }
        } else if controller.shows(show::EFFECT) {
            self.apply_effect(controller, colours);
        }
        let overlay = self.overlay.colours.iter().zip(&self.overlay.in_front);
        for (colour, (&overlay, &in_front)) in colours.iter_mut().zip(overlay) {
            *colour = if in_front { over(overlay, *colour) } else { over(*colour, overlay) };
        }
        colour::to_rgb(colours, scene.contrast, pixels);
    }

    /// Special priority or translucency, for the pixels that are marked.
    ///
    /// The lowest bit of an index is spent on the marking, so palette entries pair up: the even one
    /// is the pixel's own colour, and the odd one is what it lends to a pixel in front.
    fn apply_effect(&mut self, controller: &Controller, colours: &mut [u16]) {
        let depth = controller.depth();
        let palette = |index| colour::of_graphics(controller, depth, index);
        let lends_all_odd_entries = controller.shows(show::TRANSLUCENT)
            && controller.shows(show::MIX_WITH_SECOND_PAGE)
            && !controller.shows(show::MARK_BY_INDEX)
            && depth != Depth::Colours65536;
        for (x, colour) in colours.iter_mut().enumerate() {
            let (first, index) = (self.graphics.first[x], self.graphics.front[x]);
            let marked = if controller.shows(show::MARK_BY_INDEX) {
                *colour = palette(index & !1);
                first & 1 != 0 && first > 1
            } else if depth == Depth::Colours65536 {
                palette(index | 1) & 1 != 0
            } else {
                palette(index & !1) & 1 != 0
            };
            let lent = || palette(self.graphics.second[x] | 1);
            if !marked {
                // The second page has taken over the odd entries, even where nothing is mixed.
                if lends_all_odd_entries && index & 1 != 0 {
                    *colour = lent();
                }
                continue;
            }
            if !controller.shows(show::TRANSLUCENT) {
                self.overlay.colours[x] = 0;
                continue;
            }
            if controller.shows(show::MIX_WITH_SECOND_PAGE) {
                *colour = blend(palette(index & !1), lent());
            }
            if controller.shows(show::MIX_WITH_OVERLAY) && !self.overlay.in_front[x] {
                *colour = blend(*colour, self.overlay.colours[x]);
            }
        }
    }
}

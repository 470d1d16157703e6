//! The video controller's work: one colour for each pixel from the three layers.
//!
//! Text and sprites are merged first, by index, into what is here called the overlay. Overlay and
//! graphics then meet by colour: the front one shows unless its colour word is 0.

use super::frame::{Geometry, MAX_WIDTH};
use super::graphics::{self, GraphicsLine};
use super::line_buffers::Buffered;
use super::sprites::SpriteLine;
use super::text::TextLine;
use crate::chips::system_port::FULL_CONTRAST;
use crate::video::controller::{Controller, Ranks, show};
use crate::video::{Depth, Scene};

const TRANSPARENT: [u8; MAX_WIDTH] = [0; MAX_WIDTH];
/// The rank at which graphics hide the other layers altogether.
const GRAPHICS_ALONE: u16 = 3;

/// Working space for one line.
#[derive(Clone, Debug, Default)]
pub(super) struct Mixer {
    text: TextLine,
    sprites: SpriteLine,
    graphics: GraphicsLine,
    overlay: Overlay,
}

#[derive(Clone, Debug)]
struct Overlay {
    indices: [u8; MAX_WIDTH],
    colours: [u16; MAX_WIDTH],
    /// Whether the pixel is in front of graphics.
    in_front: [bool; MAX_WIDTH],
}

impl Default for Overlay {
    fn default() -> Self {
        Self { indices: [0; _], colours: [0; _], in_front: [false; _] }
    }
}

impl Overlay {
    fn merge(
        &mut self,
        controller: &Controller,
        text: Option<&[u8]>,
        sprites: Option<&[u8]>,
        width: usize,
    ) {
        let Ranks { sprites: sprite_rank, text: text_rank, graphics } = controller.ranks();
        let palette = &controller.overlay_palette;
        if graphics == GRAPHICS_ALONE || text.is_none() && sprites.is_none() {
            self.colours[..width].fill(palette[0]);
            self.in_front[..width].fill(graphics == 2);
            return;
        }
        let [text, sprites] = [text, sprites].map(|layer| layer.unwrap_or(&TRANSPARENT[..width]));
        let (front, rear) = if sprite_rank < text_rank { (sprites, text) } else { (text, sprites) };
        let outputs = self.indices.iter_mut().zip(&mut self.in_front);
        for ((index, in_front), (&front, &rear)) in outputs.zip(front.iter().zip(rear)) {
            // An index with a low nibble of 0 is a BG tile's palette block, seen if nothing else is.
            let keep_front = is_opaque(front) || front != 0 && !is_opaque(rear);
            *index = if keep_front { front } else { rear };
            *in_front = graphics == 2 || graphics == 1 && keep_front;
        }
        for (colour, &index) in self.colours.iter_mut().zip(&self.indices[..width]) {
            *colour = palette[usize::from(index)];
        }
    }
}

fn is_opaque(index: u8) -> bool {
    index & 0x0F != 0
}

/// `front`, unless it is transparent.
fn over(front: u16, rear: u16) -> u16 {
    if front == 0 { rear } else { front }
}

/// The mean of each channel, with the intensity bit of `rear`.
fn blend(front: u16, rear: u16) -> u16 {
    const ABOVE_LOWEST_BITS: u16 = 0xF7BC;
    ((front & rear) + (((front ^ rear) & ABOVE_LOWEST_BITS) >> 1)) & !1 | rear & 1
}

/// From `GGGGGRRRRRBBBBBI` to `0x00RRGGBB`. The intensity bit is each channel's sixth.
fn to_rgb(colours: &[u16], contrast: u8, pixels: &mut [u32]) {
    let gain = 256 * u16::from(contrast) / u16::from(FULL_CONTRAST);
    for (pixel, &colour) in pixels.iter_mut().zip(colours) {
        let level = |shift: u32| {
            let six_bits = colour >> shift & 0x3E | colour & 1;
            ((six_bits << 2 | six_bits >> 4) * gain) >> 8
        };
        *pixel = u32::from(level(5)) << 16 | u32::from(level(10) << 8 | level(0));
    }
}

impl Mixer {
    pub(super) fn draw(
        &mut self,
        scene: &Scene,
        geometry: Geometry,
        y: usize,
        buffered: Buffered,
        pixels: &mut [u32],
    ) {
        let (controller, width) = (&scene.controller, pixels.len());
        let has_sprites =
            controller.shows(show::SPRITES) && scene.sprites.is_displaying() && scene.has_sprites();
        let sprites =
            has_sprites.then(|| self.sprites.draw(scene, geometry, y, buffered)).flatten();
        let y = y / geometry.bitmap_repeat;
        let text = controller.shows(show::TEXT).then(|| self.text.draw(scene, y, width)).flatten();
        self.overlay.merge(controller, text, sprites, width);
        if !self.graphics.draw(scene, y, width) {
            return to_rgb(&self.overlay.colours, scene.contrast, pixels);
        }
        let colours = &mut [0; MAX_WIDTH][..width];
        self.graphics.colours(controller, colours);
        if controller.shows(show::MIX_WITH_BACKDROP) {
            let backdrop = controller.overlay_palette[0];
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
        to_rgb(colours, scene.contrast, pixels);
    }

    /// Special priority or translucency, for the pixels that are marked.
    ///
    /// The lowest bit of an index is spent on the marking, so palette entries pair up: the even one
    /// is the pixel's own colour, and the odd one is what it lends to a pixel in front.
    fn apply_effect(&mut self, controller: &Controller, colours: &mut [u16]) {
        let depth = controller.depth();
        let palette = |index| graphics::colour(controller, depth, index);
        let lends_all_odd_entries = controller.shows(show::TRANSLUCENT)
            && controller.shows(show::MIX_WITH_SECOND_PAGE)
            && !controller.shows(show::MARK_BY_INDEX)
            && depth != Depth::Colours65536;
        for (x, colour) in colours.iter_mut().enumerate() {
            let first = self.graphics.first[x];
            let index = over(first, self.graphics.behind[x]);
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

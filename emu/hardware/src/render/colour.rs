//! From palette indices to colour words, `GGGGGRRRRRBBBBBI`, and from those to the host's pixels.

use crate::chips::system_port::FULL_CONTRAST;
use crate::video::controller::Controller;
use crate::video::{Depth, Scene};

/// Both palettes, as the monitor shows them.
#[derive(Clone, Debug)]
pub(super) struct Palettes {
    pub(super) graphics: [u32; 256],
    pub(super) overlay: [u32; 256],
    /// Whether only the transparent colour is black, which a low contrast makes others too.
    pub(super) only_clear_is_black: bool,
    /// Whether each of 65,536 indices is its own colour word, as the IOCS sets the palette up.
    pub(super) is_identity: bool,
}

impl Palettes {
    pub(super) fn new(scene: &Scene) -> Self {
        let shown = |palette: &[u16; 256]| {
            let mut entries = [0; 256];
            to_rgb(palette, scene.contrast, &mut entries);
            entries
        };
        let Controller { graphics_palette, overlay_palette, .. } = &scene.controller;
        let is_own = |(word, &bytes): (u8, _)| bytes == u16::from_be_bytes([word & !1, word | 1]);
        let mut darkest = [0];
        to_rgb(&[1], scene.contrast, &mut darkest);
        Self {
            only_clear_is_black: darkest != [0],
            graphics: shown(graphics_palette),
            overlay: shown(overlay_palette),
            is_identity: (0..=u8::MAX).zip(graphics_palette.iter()).all(is_own),
        }
    }
}

/// The colour word of an index of graphics.
#[inline]
pub(super) fn of_graphics(controller: &Controller, depth: Depth, index: u16) -> u16 {
    let palette = &controller.graphics_palette;
    let [high, low] = index.to_be_bytes().map(usize::from);
    if depth != Depth::Colours65536 {
        return palette[low];
    }
    // Each byte is translated apart: even words hold two low bytes, and odd words two high ones.
    let byte = |word: usize, byte: usize| palette[word].to_be_bytes()[byte & 1];
    u16::from_be_bytes([byte(high | 1, high), byte(low & !1, low)])
}

/// The mean of each channel, with the intensity bit of `rear`.
pub(super) fn blend(front: u16, rear: u16) -> u16 {
    const ABOVE_LOWEST_BITS: u16 = 0xF7BC;
    ((front & rear) + (((front ^ rear) & ABOVE_LOWEST_BITS) >> 1)) & !1 | rear & 1
}

/// From colour words to `0x00RRGGBB`. The intensity bit is each channel's sixth.
pub(super) fn to_rgb(colours: &[u16], contrast: u8, pixels: &mut [u32]) {
    /// Two passes over runs of this length keep the arithmetic in 16-bit lanes.
    const RUN: usize = 64;
    let gain = 256 * u16::from(contrast) / u16::from(FULL_CONTRAST);
    let (mut reds, mut greens_and_blues) = ([0; RUN], [0; RUN]);
    for (pixels, colours) in pixels.chunks_mut(RUN).zip(colours.chunks(RUN)) {
        for ((red, rest), &colour) in reds.iter_mut().zip(&mut greens_and_blues).zip(colours) {
            let level = |shift: u32| {
                let six_bits = colour >> shift & 0x3E | colour & 1;
                ((six_bits << 2 | six_bits >> 4) * gain) >> 8
            };
            (*red, *rest) = (level(5), level(10) << 8 | level(0));
        }
        for ((pixel, &red), &rest) in pixels.iter_mut().zip(&reds).zip(&greens_and_blues) {
            *pixel = u32::from(red) << 16 | u32::from(rest);
        }
    }
}

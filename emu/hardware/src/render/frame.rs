//! The picture, and its shape.

use crate::video::controller::show;
use crate::video::crtc::{Crtc, Scan};
use crate::video::{ScanTiming, Scene};

/// No mode shows more than this many dots on a line.
pub(super) const MAX_WIDTH: usize = 1024;

/// The picture on the screen, with a pixel for each of the mode's dots.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// `0x00RRGGBB`, row by row from the top left.
    pub pixels: Vec<u32>,
    /// The width over the height on a monitor. That is 4:3 in the standard modes whatever their
    /// size, so pixels are seldom square.
    pub aspect: f32,
}

/// How a frame's rasters map to the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Geometry {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) aspect: f32,
    /// How rasters become lines of the picture, which are those of the sprite layer.
    pub(super) scan: Scan,
    /// Whether two of those lines show one row of text and graphics.
    has_doubled_bitmaps: bool,
}

impl Geometry {
    pub(crate) fn new(scene: &Scene, timing: &ScanTiming) -> Self {
        let crtc = &scene.crtc;
        let has_fine_sprites = scene.has_sprites()
            && scene.controller.shows(show::SPRITES)
            && scene.sprites.has_512_lines();
        let (scan, has_doubled_bitmaps) = match crtc.scan() {
            Scan::Doubled if has_fine_sprites => (Scan::Single, true),
            scan => (scan, false),
        };
        Self {
            width: (timing.displayed_columns as usize * 8).clamp(8, MAX_WIDTH),
            height: lines_in(timing.displayed_rasters, scan).max(1),
            aspect: aspect(crtc, timing),
            scan,
            has_doubled_bitmaps,
        }
    }

    /// How much of the text and graphics screens is shown.
    pub(crate) fn bitmap_size(self) -> (usize, usize) {
        (self.width, self.bitmap_row(self.height))
    }

    /// The row of text and graphics that a line shows, before scrolling.
    pub(super) fn bitmap_row(self, line: usize) -> usize {
        line >> u8::from(self.has_doubled_bitmaps)
    }

    /// How many lines are complete once `rasters` have been shown.
    pub(super) fn lines_in(self, rasters: u32) -> usize {
        lines_in(rasters, self.scan).min(self.height)
    }
}

/// Both fields of an interlaced picture are drawn in every frame, which spares the flicker.
fn lines_in(rasters: u32, scan: Scan) -> usize {
    match scan {
        Scan::Single => rasters as usize,
        Scan::Doubled => rasters as usize / 2,
        Scan::Interlaced => rasters as usize * 2,
    }
}

/// The monitor is adjusted so that the standard timing of each frequency fills its 4:3 face. A
/// timing that displays for less of the line, or of the frame, fills less of it.
fn aspect(crtc: &Crtc, timing: &ScanTiming) -> f32 {
    const VGA: u16 = 3;
    let (standard_width, standard_height) = match (crtc.is_high_frequency(), timing.rasters) {
        (false, _) => (64.0 / 76.0, 240.0 / 260.0),
        (true, _) if crtc.width_code() == VGA => (80.0 / 100.0, 480.0 / 525.0),
        (true, ..500) => (128.0 / 176.0, 424.0 / 465.0),
        (true, _) => (96.0 / 138.0, 512.0 / 568.0),
    };
    let width = timing.displayed_columns as f32 / timing.columns as f32 / standard_width;
    let height = timing.displayed_rasters as f32 / timing.rasters as f32 / standard_height;
    (4.0 / 3.0 * width / height).clamp(0.25, 4.0)
}

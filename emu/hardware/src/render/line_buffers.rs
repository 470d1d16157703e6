//! The sprite controller's line buffers.
//!
//! The controller lays out a raster's sprites while the raster two before it is shown, and its BG
//! tiles during the one before. A write therefore shows that much later than one to a palette.
//! Here a line is laid out when it is drawn, unless a write to the controller comes first.
//!
//! Reference: XEiJ's `CRTC.java`. The MiSTer core's `spritec.vhd` buffers both for one raster.

use std::collections::VecDeque;

use super::Geometry;
use super::sprites::{BackgroundRow, SpriteRow};
use crate::video::Scene;

/// How many rasters ahead of the beam the sprites are laid out.
const SPRITE_LEAD: u32 = 2;
const BACKGROUND_LEAD: u32 = 1;

/// The lines that are laid out and not yet drawn. The first of each queue is the next to be drawn.
#[derive(Clone, Debug, Default)]
pub(super) struct LineBuffers {
    sprites: VecDeque<SpriteRow>,
    backgrounds: VecDeque<[BackgroundRow; 2]>,
}

/// What the buffers hold of one line.
pub(super) struct Buffered {
    pub(super) sprites: Option<SpriteRow>,
    pub(super) backgrounds: Option<[BackgroundRow; 2]>,
}

impl LineBuffers {
    /// Lays out the lines from `next` on that the controller has reached once `rasters` are shown.
    pub(super) fn fill(&mut self, scene: &Scene, geometry: Geometry, next: usize, rasters: u32) {
        let lines = |queued: usize, lead| next + queued..geometry.lines_in(rasters + lead);
        for y in lines(self.sprites.len(), SPRITE_LEAD) {
            self.sprites.push_back(SpriteRow::new(scene, geometry, y));
        }
        for y in lines(self.backgrounds.len(), BACKGROUND_LEAD) {
            let planes = [0, 1].map(|plane| BackgroundRow::new(scene, geometry, plane, y));
            self.backgrounds.push_back(planes);
        }
    }

    /// Takes what there is of the next line. If it has no sprites, it has no BG either.
    pub(super) fn take(&mut self) -> Buffered {
        Buffered { sprites: self.sprites.pop_front(), backgrounds: self.backgrounds.pop_front() }
    }

    pub(super) fn clear(&mut self) {
        self.sprites.clear();
        self.backgrounds.clear();
    }
}

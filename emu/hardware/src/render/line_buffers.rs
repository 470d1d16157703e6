//! The sprite controller's line buffers.
//!
//! The controller lays out a raster's sprites while the raster two before it is shown, and its BG
//! tiles during the one before. A write therefore shows that much later than one to a palette.
//! Here a line is laid out when it is drawn, unless a write that would change it comes first.
//!
//! Reference: XEiJ's `CRTC.java`. The MiSTer core's `spritec.vhd` buffers both for one raster.

use std::ops::Range;

use super::Geometry;
use super::patterns::Patterns;
use super::sprites::{BackgroundRow, SpriteIndex, SpriteRow};
use crate::video::Scene;

/// How many rasters ahead of the beam the sprites are laid out.
pub(super) const SPRITE_LEAD: u32 = 2;
pub(super) const BACKGROUND_LEAD: u32 = 1;
/// A raster is at most two lines.
const DEPTH: usize = 2 * SPRITE_LEAD as usize;

/// The rows from the next line to be drawn up to `end`, each at its line modulo [`DEPTH`].
#[derive(Clone, Debug, Default)]
struct Ring<Row> {
    rows: [Row; DEPTH],
    end: usize,
}

impl<Row> Ring<Row> {
    fn fill(&mut self, lines: Range<usize>, lay_out: impl Fn(&mut Row, usize)) {
        for y in lines.start.max(self.end)..lines.end {
            lay_out(&mut self.rows[y % DEPTH], y);
            self.end = y + 1;
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct LineBuffers {
    pub(super) index: SpriteIndex,
    pub(super) patterns: Patterns,
    sprites: Ring<SpriteRow>,
    backgrounds: [Ring<BackgroundRow>; 2],
}

impl LineBuffers {
    pub(super) fn new(scene: &Scene) -> Self {
        Self {
            index: SpriteIndex::new(&scene.sprites),
            patterns: Patterns::new(&scene.sprites),
            sprites: Ring::default(),
            backgrounds: Default::default(),
        }
    }

    /// Lays out the sprites of those `lines` that lack them. The first is the next to be drawn.
    pub(super) fn fill_sprites(&mut self, scene: &Scene, geometry: Geometry, lines: Range<usize>) {
        self.sprites
            .fill(lines, |row, y| row.lay_out(scene, &self.index, &self.patterns, geometry, y));
    }

    /// The same for a BG plane.
    pub(super) fn fill_background(
        &mut self,
        scene: &Scene,
        geometry: Geometry,
        plane: usize,
        lines: Range<usize>,
    ) {
        self.backgrounds[plane]
            .fill(lines, |row, y| row.lay_out(scene, &self.patterns, geometry, plane, y));
    }

    /// Whether any of the next line to be drawn is laid out already.
    pub(super) fn holds(&self, y: usize) -> bool {
        y < self.sprites.end || self.backgrounds.iter().any(|plane| y < plane.end)
    }

    /// The sprites and the BG planes of the next line to be drawn. A plane's switch acts at once,
    /// not through the buffers.
    pub(super) fn rows(
        &mut self,
        scene: &Scene,
        geometry: Geometry,
        y: usize,
    ) -> (&SpriteRow, [Option<&BackgroundRow>; 2]) {
        self.fill_sprites(scene, geometry, y..y + 1);
        let is_shown = |plane| scene.sprites.shows_background(plane);
        for plane in (0..2).filter(|&plane| is_shown(plane)) {
            self.fill_background(scene, geometry, plane, y..y + 1);
        }
        let row = |plane: usize| is_shown(plane).then(|| &self.backgrounds[plane].rows[y % DEPTH]);
        (&self.sprites.rows[y % DEPTH], [row(0), row(1)])
    }

    pub(super) fn clear(&mut self) {
        self.sprites.end = 0;
        self.backgrounds.iter_mut().for_each(|plane| plane.end = 0);
    }
}

//! Drawing the picture, a line at a time.
//!
//! A line shows the scene as it is when the beam starts to display it, so raster effects work; the
//! sprite layer is read a little earlier. A line is drawn later than that, and only if it would
//! differ from the last frame's.

mod changes;
mod colour;
mod frame;
mod graphics;
mod line_buffers;
mod mix;
mod patterns;
mod sprites;
mod text;

use std::ops::Range;

use x68kit_m68k::Cycles;

use self::changes::Changes;
pub use self::frame::Frame;
pub(crate) use self::frame::Geometry;
use self::line_buffers::{BACKGROUND_LEAD, LineBuffers, SPRITE_LEAD};
use self::mix::Mixer;
use crate::video::graphics::SIDE;
use crate::video::sprites::Part;
use crate::video::{BeamPosition, Scene};

/// The monitor. It is no part of the machine's state: it is not saved, and any two are equal.
#[derive(Clone, Debug)]
pub(crate) struct Screen {
    frame: Frame,
    /// Absent while the screen is off.
    renderer: Option<Box<Renderer>>,
    progress: Option<Progress>,
    last_geometry: Option<Geometry>,
    next_line_at: Cycles,
}

#[derive(Clone, Debug)]
struct Renderer {
    changes: Changes,
    line_buffers: LineBuffers,
    mixer: Mixer,
}

/// The frame under way.
#[derive(Clone, Copy, Debug)]
struct Progress {
    geometry: Geometry,
    lines_done: usize,
    rasters_shown: u32,
}

impl Progress {
    /// The lines that are yet to be drawn, as far as this many rasters ahead of the beam.
    fn lines_ahead(self, rasters: u32) -> Range<usize> {
        self.lines_done..self.geometry.lines_in(self.rasters_shown + rasters)
    }
}

/// A screen that is off.
impl Default for Screen {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            renderer: None,
            progress: None,
            last_geometry: None,
            next_line_at: Cycles::NEVER,
        }
    }
}

impl PartialEq for Screen {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Screen {}

/// What has changed in the scene. The screen must have caught up before the change.
impl Screen {
    /// A change that may show on any line, other than to graphics VRAM, a palette or the sprites.
    pub(crate) fn invalidate(&mut self) {
        if let Some(renderer) = &mut self.renderer {
            renderer.changes.everything();
        }
    }

    pub(crate) fn invalidate_colours(&mut self) {
        if let Some(renderer) = &mut self.renderer {
            renderer.changes.everything();
            renderer.mixer.invalidate_colours();
        }
    }

    #[inline]
    pub(crate) fn invalidate_text_block(&mut self, block: usize) {
        if let Some(renderer) = &mut self.renderer {
            renderer.changes.text_block(block);
        }
    }

    #[inline]
    pub(crate) fn invalidate_graphics_row(&mut self, row: usize) {
        if let Some(renderer) = &mut self.renderer {
            renderer.changes.graphics_row(row);
            renderer.mixer.graphics.ink.invalidate(row..row + 1);
        }
    }

    pub(crate) fn invalidate_graphics(&mut self) {
        if let Some(renderer) = &mut self.renderer {
            renderer.changes.everything();
            renderer.mixer.graphics.ink.invalidate(0..SIDE);
        }
    }

    /// Makes a write to the sprite controller. What that has read ahead of the beam is kept first, as
    /// far as the write would change it.
    pub(crate) fn write_sprites(&mut self, scene: &mut Scene, offset: usize, value: u16) {
        let part = Part::at(offset);
        if let Some(renderer) = &mut self.renderer {
            match part {
                Part::Sprite { number, word } => {
                    renderer.before_sprite_changes(scene, self.progress, number, word, value);
                }
                _ => renderer.before_layer_changes(scene, self.progress, part),
            }
        }
        scene.sprites.store(offset, value);
        if let (Some(renderer), Part::TileRow(row)) = (&mut self.renderer, part) {
            renderer.line_buffers.patterns.update(&scene.sprites, row);
        }
    }
}

impl Renderer {
    fn before_sprite_changes(
        &mut self,
        scene: &Scene,
        progress: Option<Progress>,
        number: usize,
        word: usize,
        value: u16,
    ) {
        let mut entry = scene.sprites.table()[number];
        let old_top = sprites::top_if_shown(entry);
        entry[word] = value;
        let new_top = sprites::top_if_shown(entry);
        let moved_top = new_top.filter(|_| new_top != old_top);
        for top in old_top.into_iter().chain(moved_top) {
            self.changes.sprite_at(top);
            let Some(progress @ Progress { geometry, .. }) = progress else { continue };
            let lines = progress.lines_ahead(SPRITE_LEAD);
            if sprites::crosses(scene, geometry, top, &lines) {
                self.line_buffers.fill_sprites(scene, geometry, lines);
            }
        }
        if new_top != old_top {
            self.line_buffers.index.move_sprite(number, [old_top, new_top]);
        }
    }

    fn before_layer_changes(&mut self, scene: &Scene, progress: Option<Progress>, part: Part) {
        let (may_show, planes) = match part {
            Part::Scroll { plane } => {
                (scene.shows_sprites() && scene.sprites.shows_background(plane), plane..plane + 1)
            }
            _ => (scene.shows_sprites() || part == Part::Control, 0..2),
        };
        if may_show {
            self.changes.everything();
        }
        let Some(progress @ Progress { geometry, .. }) = progress else { return };
        if !matches!(part, Part::Scroll { .. }) {
            self.line_buffers.fill_sprites(scene, geometry, progress.lines_ahead(SPRITE_LEAD));
        }
        for plane in planes {
            let lines = progress.lines_ahead(BACKGROUND_LEAD);
            self.line_buffers.fill_background(scene, geometry, plane, lines);
        }
    }
}

impl Screen {
    /// A screen that is on.
    pub(crate) fn showing(scene: &Scene) -> Self {
        let renderer = Renderer {
            changes: Changes::default(),
            line_buffers: LineBuffers::new(scene),
            mixer: Mixer::default(),
        };
        Self { renderer: Some(Box::new(renderer)), ..Self::default() }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.renderer.is_some()
    }

    pub(crate) fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Before this time, [`Self::catch_up`] has nothing to do.
    #[inline]
    pub(crate) fn next_line_at(&self) -> Cycles {
        self.next_line_at
    }

    /// Starts a frame, whose shape then holds to its end.
    pub(crate) fn begin(&mut self, geometry: Geometry) {
        let Some(renderer) = &mut self.renderer else { return };
        let Geometry { width, height, aspect, .. } = geometry;
        if (self.frame.width, self.frame.height) != (width, height) {
            self.frame = Frame { width, height, pixels: vec![0; width * height], aspect };
            renderer.changes.reset(height);
        }
        self.frame.aspect = aspect;
        if self.last_geometry.replace(geometry) != Some(geometry) {
            renderer.changes.everything();
        }
        renderer.line_buffers.clear();
        self.progress = Some(Progress { geometry, lines_done: 0, rasters_shown: 0 });
        self.next_line_at = Cycles::ZERO;
    }

    /// Draws the lines that the beam has reached.
    #[inline(never)]
    pub(crate) fn catch_up(&mut self, scene: &Scene, beam: BeamPosition) {
        let Some(progress) = &mut self.progress else { return };
        let geometry = progress.geometry;
        progress.rasters_shown = beam.rasters_shown().unwrap_or(progress.rasters_shown);
        let lines = beam.rasters_shown().map_or(geometry.height, |shown| geometry.lines_in(shown));
        self.draw_up_to(scene, lines);
        self.next_line_at = beam.next_line_shown();
    }

    pub(crate) fn finish(&mut self, scene: &Scene) {
        self.draw_up_to(scene, self.frame.height);
        self.progress = None;
        self.next_line_at = Cycles::NEVER;
    }

    /// Draws the whole scene as it stands. If the beam is `displaying`, its frame carries on.
    pub(crate) fn redraw(&mut self, scene: &Scene, geometry: Geometry, displaying: bool) {
        self.begin(geometry);
        self.finish(scene);
        if displaying {
            self.begin(geometry);
        }
    }

    fn draw_up_to(&mut self, scene: &Scene, lines: usize) {
        let (Some(progress), Some(renderer)) = (&mut self.progress, &mut self.renderer) else {
            return;
        };
        let (Renderer { changes, line_buffers, mixer }, geometry) =
            (&mut **renderer, progress.geometry);
        for y in progress.lines_done..lines {
            let is_buffered = line_buffers.holds(y);
            if changes.claim(scene, geometry, y) || is_buffered {
                let pixels = &mut self.frame.pixels[y * geometry.width..][..geometry.width];
                mixer.draw(scene, geometry, y, line_buffers, pixels);
            }
            if is_buffered {
                changes.invalidate(y);
            }
        }
        progress.lines_done = lines.max(progress.lines_done);
    }
}

//! Drawing the picture, a line at a time.
//!
//! A line shows the scene as it is when the beam starts to display it, so raster effects work; the
//! sprite layer is read a little earlier. A line is drawn later than that, and only if it would
//! differ from the last frame's.

mod changes;
mod frame;
mod graphics;
mod line_buffers;
mod mix;
mod sprites;
mod text;

use x68kit_m68k::Cycles;

use self::changes::Changes;
pub use self::frame::Frame;
pub(crate) use self::frame::Geometry;
use self::line_buffers::LineBuffers;
use self::mix::Mixer;
use crate::video::{BeamPosition, Scene};

/// The monitor. It is no part of the machine's state: it is not saved, and any two are equal.
#[derive(Clone, Debug)]
pub(crate) struct Screen {
    pub(crate) changes: Changes,
    frame: Frame,
    /// Absent while the screen is off.
    mixer: Option<Box<Mixer>>,
    line_buffers: LineBuffers,
    progress: Option<Progress>,
    last_geometry: Option<Geometry>,
    next_line_at: Cycles,
}

/// The frame under way.
#[derive(Clone, Copy, Debug)]
struct Progress {
    geometry: Geometry,
    lines_done: usize,
    rasters_shown: u32,
}

impl Default for Screen {
    fn default() -> Self {
        Self::new(false)
    }
}

impl PartialEq for Screen {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Screen {}

impl Screen {
    pub(crate) fn new(on: bool) -> Self {
        Self {
            changes: Changes::default(),
            frame: Frame::default(),
            mixer: on.then(Box::default),
            line_buffers: LineBuffers::default(),
            progress: None,
            last_geometry: None,
            next_line_at: Cycles::NEVER,
        }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.mixer.is_some()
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
        if !self.is_on() {
            return;
        }
        let Geometry { width, height, aspect, .. } = geometry;
        if (self.frame.width, self.frame.height) != (width, height) {
            self.frame = Frame { width, height, pixels: vec![0; width * height], aspect };
            self.changes.reset(height);
        }
        self.frame.aspect = aspect;
        if self.last_geometry.replace(geometry) != Some(geometry) {
            self.changes.everything();
        }
        self.line_buffers.clear();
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

    /// Keeps what the sprite controller has read ahead of the beam. The screen must have caught up.
    pub(crate) fn fill_line_buffers(&mut self, scene: &Scene) {
        if let Some(Progress { geometry, lines_done, rasters_shown }) = self.progress {
            self.line_buffers.fill(scene, geometry, lines_done, rasters_shown);
        }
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
        let (Some(progress), Some(mixer)) = (&mut self.progress, &mut self.mixer) else { return };
        let geometry = progress.geometry;
        for y in progress.lines_done..lines {
            let buffered = self.line_buffers.take();
            let is_buffered = buffered.sprites.is_some();
            if self.changes.claim(scene, y, y / geometry.bitmap_repeat) || is_buffered {
                let pixels = &mut self.frame.pixels[y * geometry.width..][..geometry.width];
                mixer.draw(scene, geometry, y, buffered, pixels);
            }
            if is_buffered {
                self.changes.invalidate(y);
            }
        }
        progress.lines_done = lines.max(progress.lines_done);
    }
}

//! The video chips and their memories, kept in step with the beam.

mod backlog;
mod beam;
mod contention;
pub(crate) mod controller;
pub(crate) mod crtc;
mod device;
pub(crate) mod graphics;
mod sprite_banks;
pub(crate) mod sprites;
pub(crate) mod text;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

pub use self::backlog::{CELL_HEIGHT, ConsoleEdit, TextWindow};
use self::beam::Beam;
pub(crate) use self::beam::{BeamPosition, ScanTiming};
use self::controller::{Controller, show};
use self::crtc::{Crtc, Scan};
use self::graphics::GraphicsVram;
pub(crate) use self::graphics::{Depth, GRAPHICS_VRAM_WORDS};
use self::sprites::Sprites;
pub use self::text::TEXT_PLANE_BYTES;
pub(crate) use self::text::TEXT_VRAM_BYTES;
use self::text::TextVram;
use crate::clock::Clock;
use crate::render::{Frame, Geometry, Screen};

/// All that decides what a line of the picture looks like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scene {
    pub(crate) crtc: Crtc,
    pub(crate) text: TextVram,
    pub(crate) graphics: GraphicsVram,
    pub(crate) controller: Controller,
    pub(crate) sprites: Sprites,
    pub(crate) contrast: u8,
}

impl Scene {
    /// Whether the mode has a sprite layer.
    pub(crate) fn has_sprites(&self) -> bool {
        self.crtc.has_sprites() || self.sprites.is_extended()
    }

    /// Whether that layer is switched on, too.
    pub(crate) fn shows_sprites(&self) -> bool {
        self.controller.shows(show::SPRITES) && self.sprites.is_displaying() && self.has_sprites()
    }
}

/// Fast clear starts with a frame's display, and lasts until another starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum FastClear {
    Idle,
    Armed,
    FirstOfTwoFields,
    LastField,
}

impl FastClear {
    fn is_running(self) -> bool {
        matches!(self, Self::FirstOfTwoFields | Self::LastField)
    }
}

/// Every method that changes the scene first has the screen draw the lines that the beam has passed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Video {
    clock: Clock,
    scene: Scene,
    beam: Beam,
    hrl: bool,
    displaying: bool,
    frames: u64,
    frame_ends_at: Cycles,
    copying: bool,
    fast_clear: FastClear,
    raster_copy_at: Cycles,
    /// The next edge of the CRTC's signals that can have a consequence.
    edge_at: Cycles,
    #[serde(skip)]
    screen: Screen,
}

impl Video {
    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(crate) fn beam_at(&self, now: Cycles) -> BeamPosition<'_> {
        self.beam.at(now)
    }

    pub(crate) fn frames(&self) -> u64 {
        self.frames
    }

    pub(crate) fn frame_ends_at(&self) -> Cycles {
        self.frame_ends_at
    }

    /// Acts on the start or the end of vertical display, if the beam has crossed one, and schedules
    /// the next edge of `signals`.
    pub(crate) fn update_beam(&mut self, signals: u8, now: Cycles) {
        let position = self.beam.at(now);
        self.edge_at = position.next_edge(signals);
        self.frame_ends_at = position.next_display_end();
        match (std::mem::replace(&mut self.displaying, position.is_displaying()), self.displaying) {
            (false, true) => {
                self.advance_fast_clear();
                if self.screen.is_on() {
                    self.screen.begin(self.geometry());
                }
            }
            (true, false) => {
                self.frames += 1;
                self.screen.finish(&self.scene);
            }
            _ => {}
        }
    }

    fn geometry(&self) -> Geometry {
        Geometry::new(&self.scene, self.beam.timing())
    }

    #[inline]
    fn catch_up(&mut self, now: Cycles) {
        if now >= self.screen.next_line_at() {
            self.screen.catch_up(&self.scene, self.beam.at(now));
        }
    }

    /// The scene, for a change that [`Screen::invalidate`] covers.
    fn scene_mut(&mut self, now: Cycles) -> &mut Scene {
        self.catch_up(now);
        self.screen.invalidate();
        &mut self.scene
    }

    pub(crate) fn text_vram(&mut self, now: Cycles) -> &mut [u8; TEXT_VRAM_BYTES] {
        self.scene_mut(now).text.planes_mut()
    }

    pub(crate) fn graphics_vram(&mut self, now: Cycles) -> &mut [u16; GRAPHICS_VRAM_WORDS] {
        self.catch_up(now);
        self.screen.invalidate_graphics();
        self.scene.graphics.words_mut()
    }

    pub(crate) fn set_rendering(&mut self, on: bool) {
        if on != self.screen.is_on() {
            self.screen = if on { Screen::showing(&self.scene) } else { Screen::default() };
            self.redraw();
        }
    }

    pub(crate) fn redraw(&mut self) {
        self.scene.text.flush();
        self.screen.redraw(&self.scene, self.geometry(), self.displaying);
    }

    pub(crate) fn frame(&self) -> &Frame {
        self.screen.frame()
    }

    /// Takes the system port's contrast, and its switch that slows the dot clock.
    pub(crate) fn set_contrast_and_hrl(&mut self, contrast: u8, hrl: bool, now: Cycles) {
        self.catch_up(now);
        if self.scene.contrast != contrast {
            self.scene.contrast = contrast;
            self.screen.invalidate_colours();
        }
        self.hrl = hrl;
        self.retime(now);
    }

    fn retime(&mut self, now: Cycles) {
        self.beam.retime(ScanTiming::new(&self.scene.crtc, self.hrl, self.clock), now);
        self.schedule_raster_copy(now);
    }

    /// Raster copy repeats on every line for as long as it is switched on.
    fn schedule_raster_copy(&mut self, now: Cycles) {
        self.raster_copy_at =
            if self.copying { self.beam.at(now).next_front_porch() } else { Cycles::NEVER };
    }

    fn raster_copy(&mut self, now: Cycles) {
        self.catch_up(now);
        if let Some(block) = self.scene.text.copy_block(&self.scene.crtc) {
            self.screen.invalidate_text_block(block);
        }
    }

    /// The real chip clears each line as the beam passes. Here the whole area goes at once.
    fn advance_fast_clear(&mut self) {
        if self.fast_clear == FastClear::Armed {
            let size = self.geometry().bitmap_size();
            let Scene { crtc, graphics, .. } = &mut self.scene;
            let pages = (!crtc.has_large_plane()).then(|| crtc.action_planes());
            graphics.clear(crtc.graphics_scroll(0), size, pages);
            self.screen.invalidate_graphics();
        }
        self.fast_clear = match (self.fast_clear, self.scene.crtc.scan()) {
            (FastClear::Armed, Scan::Interlaced) => FastClear::FirstOfTwoFields,
            (FastClear::Armed | FastClear::FirstOfTwoFields, _) => FastClear::LastField,
            (FastClear::Idle | FastClear::LastField, _) => FastClear::Idle,
        };
    }

    pub(crate) fn edit_console(&mut self, window: TextWindow, edit: ConsoleEdit, now: Cycles) {
        if !self.screen.is_on() {
            return self.scene.text.defer(window, edit);
        }
        self.catch_up(now);
        self.scene.text.defer(window, edit);
        self.scene.text.flush();
        match edit {
            ConsoleEdit::Draw(column, row, _) | ConsoleEdit::Invert(column, row, _) => {
                for line in window.lines(column, row) {
                    self.screen.invalidate_text_block(line / text::BLOCK_BYTES);
                }
            }
            ConsoleEdit::Scroll => self.screen.invalidate(),
        }
    }
}

//! The video chips and their memories, kept in step with the beam.

mod backlog;
mod beam;
pub(crate) mod controller;
pub(crate) mod crtc;
pub(crate) mod graphics;
mod sprite_banks;
pub(crate) mod sprites;
pub(crate) mod text;

use serde::{Deserialize, Serialize};
use x68kit_m68k::{BusError, Cycles};

pub use self::backlog::{CELL_HEIGHT, ConsoleEdit, TextWindow};
use self::beam::Beam;
pub(crate) use self::beam::{Position, Timing};
use self::controller::Controller;
use self::crtc::{Crtc, Scan};
use self::graphics::GraphicsVram;
pub(crate) use self::graphics::{Depth, GRAPHICS_VRAM_WORDS};
use self::sprites::Sprites;
pub use self::text::TEXT_PLANE_BYTES;
pub(crate) use self::text::TEXT_VRAM_BYTES;
use self::text::TextVram;
use crate::clock::Clock;
use crate::memory::Lanes;
use crate::render::{Frame, Geometry, Screen};
use crate::system_port::SystemPort;

const ACTION_PORT: usize = 0x480;
const FAST_CLEAR: u16 = 0x02;
const RASTER_COPY: u16 = 0x08;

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
    slow_dots: bool,
    displaying: bool,
    frames: u64,
    frame_ends_at: Cycles,
    copying: bool,
    fast_clear: FastClear,
    #[serde(skip)]
    screen: Screen,
}

impl Video {
    pub(crate) fn new(clock: Clock, port: &SystemPort) -> Self {
        let crtc = Crtc::new();
        let beam = Beam::new(Timing::new(&crtc, port.slow_dots(), clock));
        Self {
            clock,
            scene: Scene {
                crtc,
                text: TextVram::default(),
                graphics: GraphicsVram::default(),
                controller: Controller::new(),
                sprites: Sprites::new(),
                contrast: port.contrast(),
            },
            slow_dots: port.slow_dots(),
            displaying: false,
            frames: 0,
            frame_ends_at: beam.at(Cycles::ZERO).next_display_end(),
            beam,
            copying: false,
            fast_clear: FastClear::Idle,
            screen: Screen::default(),
        }
    }

    pub(crate) fn is_plausible(&self, clock: Clock, now: Cycles) -> bool {
        self.clock == clock && self.beam.is_plausible(clock, now) && self.scene.text.is_plausible()
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(crate) fn beam_at(&self, now: Cycles) -> Position<'_> {
        self.beam.at(now)
    }

    pub(crate) fn frames(&self) -> u64 {
        self.frames
    }

    pub(crate) fn frame_ends_at(&self) -> Cycles {
        self.frame_ends_at
    }

    /// Acts on the start or the end of vertical display, if the beam has crossed one.
    pub(crate) fn follow_beam(&mut self, now: Cycles) {
        let position = self.beam.at(now);
        self.frame_ends_at = position.next_display_end();
        match (std::mem::replace(&mut self.displaying, position.is_displaying()), self.displaying) {
            (false, true) => {
                self.advance_fast_clear();
                self.screen.begin(self.geometry());
            }
            (true, false) => {
                self.frames += 1;
                self.screen.finish(&self.scene);
            }
            _ => {}
        }
    }

    fn geometry(&self) -> Geometry {
        Geometry::new(&self.scene.crtc, self.beam.timing())
    }

    #[inline]
    fn catch_up(&mut self, now: Cycles) {
        if now >= self.screen.next_line_at() {
            self.screen.catch_up(&self.scene, self.beam.at(now));
        }
    }

    /// The scene, for a change that may show anywhere in the picture.
    pub(crate) fn scene_mut(&mut self, now: Cycles) -> &mut Scene {
        self.catch_up(now);
        self.screen.changes.everything();
        &mut self.scene
    }

    pub(crate) fn set_rendering(&mut self, on: bool) {
        if on != self.screen.is_on() {
            self.screen = Screen::new(on);
            self.redraw();
        }
    }

    pub(crate) fn redraw(&mut self) {
        self.settle_text();
        self.screen.redraw(&self.scene, self.geometry(), self.displaying);
    }

    pub(crate) fn frame(&self) -> &Frame {
        self.screen.frame()
    }

    /// Takes the contrast and the dot clock's switch.
    pub(crate) fn follow_system_port(&mut self, port: &SystemPort, now: Cycles) {
        self.catch_up(now);
        if self.scene.contrast != port.contrast() {
            self.scene_mut(now).contrast = port.contrast();
        }
        self.slow_dots = port.slow_dots();
        self.retime(now);
    }

    fn retime(&mut self, now: Cycles) {
        self.beam.retime(Timing::new(&self.scene.crtc, self.slow_dots, self.clock), now);
    }

    pub(crate) fn peek_crtc(&self, offset: usize) -> Result<u16, BusError> {
        let flag = |set, bit| if set { bit } else { 0 };
        match offset {
            0..0x400 => Ok(self.scene.crtc.peek(offset % 0x40 / 2)),
            0x400..ACTION_PORT => Err(BusError),
            ACTION_PORT..0x500 => {
                Ok(flag(self.copying, RASTER_COPY) | flag(self.fast_clear.is_running(), FAST_CLEAR))
            }
            _ => Ok(0),
        }
    }

    /// Says whether the beam's events may have moved.
    pub(crate) fn write_crtc(
        &mut self,
        offset: usize,
        lanes: Lanes,
        now: Cycles,
    ) -> Result<bool, BusError> {
        match offset {
            0..0x400 => Ok(self.write_crtc_register(offset % 0x40 / 2, lanes, now)),
            0x400..ACTION_PORT => Err(BusError),
            ACTION_PORT..0x500 => {
                if let Some(action) = lanes.low().map(u16::from) {
                    self.copying = action & RASTER_COPY != 0;
                    if action & FAST_CLEAR != 0 && self.fast_clear == FastClear::Idle {
                        self.fast_clear = FastClear::Armed;
                    }
                }
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn write_crtc_register(&mut self, number: usize, lanes: Lanes, now: Cycles) -> bool {
        self.catch_up(now);
        if !self.scene.crtc.write(number, lanes) || number > crtc::MODE {
            return false;
        }
        if number != crtc::INTERRUPT_RASTER {
            self.screen.changes.everything();
        }
        let is_timing = number <= crtc::INTERRUPT_RASTER || number == crtc::MODE;
        if is_timing {
            self.retime(now);
        }
        is_timing
    }

    /// When raster copy next happens. It repeats on every line for as long as it is switched on.
    pub(crate) fn next_raster_copy(&self, now: Cycles) -> Option<Cycles> {
        self.copying.then(|| self.beam.at(now).next_front_porch())
    }

    pub(crate) fn raster_copy(&mut self, now: Cycles) {
        self.catch_up(now);
        if let Some(block) = self.scene.text.copy_block(&self.scene.crtc) {
            self.screen.changes.text_block(block);
        }
    }

    /// The real chip clears each line as the beam passes. Here the whole area goes at once.
    fn advance_fast_clear(&mut self) {
        if self.fast_clear == FastClear::Armed {
            let size = self.geometry().size();
            let Scene { crtc, graphics, .. } = &mut self.scene;
            let all = crtc.graphics_layout() == Depth::LargePlane;
            graphics.clear(
                crtc.graphics_scroll(0),
                size,
                if all { 0xF } else { crtc.action_planes() },
            );
            self.screen.changes.everything();
        }
        self.fast_clear = match (self.fast_clear, self.scene.crtc.scan()) {
            (FastClear::Armed, Scan::Interlaced) => FastClear::FirstOfTwoFields,
            (FastClear::Armed | FastClear::FirstOfTwoFields, _) => FastClear::LastField,
            (FastClear::Idle | FastClear::LastField, _) => FastClear::Idle,
        };
    }

    pub(crate) fn edit_console(&mut self, window: TextWindow, edit: ConsoleEdit, now: Cycles) {
        if self.screen.is_on() {
            self.scene_mut(now).text.defer(window, edit);
            self.settle_text();
        } else {
            self.scene.text.defer(window, edit);
        }
    }

    #[inline]
    pub(crate) fn settle_text(&mut self) {
        self.scene.text.settle();
    }

    #[inline]
    pub(crate) fn peek_text(&self, offset: usize) -> u16 {
        self.scene.text.peek(offset)
    }

    #[inline]
    pub(crate) fn write_text(&mut self, offset: usize, lanes: Lanes, now: Cycles) {
        self.catch_up(now);
        if let Some(block) = self.scene.text.write(offset, lanes, &self.scene.crtc) {
            self.screen.changes.text_block(block);
        }
    }

    #[inline]
    pub(crate) fn peek_graphics(&self, offset: usize) -> Result<u16, BusError> {
        self.scene.graphics.read(offset, self.scene.crtc.graphics_layout())
    }

    #[inline]
    pub(crate) fn write_graphics(
        &mut self,
        offset: usize,
        lanes: Lanes,
        now: Cycles,
    ) -> Result<(), BusError> {
        self.catch_up(now);
        let layout = self.scene.crtc.graphics_layout();
        if let Some(row) = self.scene.graphics.write(offset, lanes, layout)? {
            self.screen.changes.graphics_row(row);
        }
        Ok(())
    }

    pub(crate) fn write_controller(&mut self, offset: usize, lanes: Lanes, now: Cycles) {
        let old = self.scene.controller.peek(offset);
        if lanes.over(old) != old {
            self.scene_mut(now).controller.store(offset, lanes.over(old));
        }
    }

    pub(crate) fn peek_sprites(&self, offset: usize) -> Result<u16, BusError> {
        if Sprites::is_memory(offset) && !self.scene.has_sprites() {
            return Err(BusError);
        }
        Ok(self.scene.sprites.peek(offset))
    }

    pub(crate) fn write_sprites(
        &mut self,
        offset: usize,
        lanes: Lanes,
        now: Cycles,
    ) -> Result<(), BusError> {
        let old = self.peek_sprites(offset)?;
        if lanes.over(old) != old {
            self.scene_mut(now).sprites.store(offset, lanes.over(old));
        }
        Ok(())
    }
}

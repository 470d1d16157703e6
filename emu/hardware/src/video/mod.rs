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

pub use self::backlog::{CELL_HEIGHT, ConsoleEdit, TextWindow};
use self::beam::Beam;
pub(crate) use self::beam::{BeamPosition, ScanTiming};
use self::controller::Controller;
use self::crtc::{Crtc, Scan};
use self::graphics::GraphicsVram;
pub(crate) use self::graphics::{Depth, GRAPHICS_VRAM_WORDS};
use self::sprites::Sprites;
pub use self::text::TEXT_PLANE_BYTES;
pub(crate) use self::text::TEXT_VRAM_BYTES;
use self::text::TextVram;
use crate::chips::system_port::FULL_CONTRAST;
use crate::device::prelude::*;
use crate::render::{Frame, Geometry, Screen};

const ACTION_PORT: usize = 0x480;
const IMAGE_CAPTURE: u16 = 0x01;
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

/// The CRTC's signals have changed, or the times at which they will.
pub(crate) struct SyncChange;

impl Device for Video {
    type Output = SyncChange;

    fn new(config: Config) -> Self {
        let (clock, crtc) = (config.clock(), Crtc::new());
        let beam = Beam::new(ScanTiming::new(&crtc, false, clock));
        Self {
            clock,
            scene: Scene {
                crtc,
                text: TextVram::default(),
                graphics: GraphicsVram::default(),
                controller: Controller::new(),
                sprites: Sprites::new(),
                contrast: FULL_CONTRAST,
            },
            hrl: false,
            displaying: false,
            frames: 0,
            frame_ends_at: beam.at(Cycles::ZERO).next_display_end(),
            beam,
            copying: false,
            fast_clear: FastClear::Idle,
            raster_copy_at: Cycles::NEVER,
            edge_at: Cycles::NEVER,
            screen: Screen::default(),
        }
    }

    /// The memories and palettes keep their contents. Unverified: the registers are cleared, as in
    /// XEiJ.
    fn reset(&mut self, now: Cycles, _: Clock) -> Option<SyncChange> {
        let scene = self.scene_mut(now);
        scene.crtc.reset();
        scene.controller.reset();
        scene.sprites.reset();
        (self.copying, self.fast_clear) = (false, FastClear::Idle);
        self.retime(now);
        Some(SyncChange)
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "each caller's region is a constant")]
    fn peek(&self, Request { region, offset, .. }: Request, _: &Hardware) -> Result<u16, BusError> {
        let scene = &self.scene;
        match region {
            Region::GraphicsVram => scene.graphics.read(offset, scene.crtc.graphics_layout()),
            Region::TextVram => Ok(scene.text.peek(offset)),
            Region::Crtc => self.peek_crtc(offset),
            Region::VideoController => Ok(scene.controller.peek(offset)),
            _ => self.peek_sprites(offset),
        }
    }

    #[inline]
    fn after_read(&mut self, request: Request) -> Option<SyncChange> {
        if request.region == Region::TextVram {
            self.scene.text.flush();
        }
        None
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "each caller's region is a constant")]
    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let Request { region, offset, now, .. } = request;
        match region {
            Region::GraphicsVram => self.write_graphics(offset, lanes, now)?,
            Region::TextVram => self.write_text(offset, lanes, now),
            Region::Crtc => return self.write_crtc(request, lanes),
            Region::VideoController => self.write_controller(offset, lanes, now),
            _ => self.write_sprites(offset, lanes, now)?,
        }
        Ok(None)
    }

    fn next_event(&self) -> Cycles {
        self.raster_copy_at.min(self.edge_at)
    }

    fn run_event(&mut self, now: Cycles, _: Clock) -> Option<SyncChange> {
        if self.raster_copy_at > now {
            return Some(SyncChange);
        }
        self.raster_copy(now);
        self.schedule_raster_copy(now);
        None
    }

    fn drive(_: SyncChange, board: &mut Hardware, _: &mut Ram, now: Cycles) {
        board.chips.update_beam(now);
    }

    fn is_plausible(&self, now: Cycles, clock: Clock) -> bool {
        self.clock == clock && self.beam.is_plausible(clock, now) && self.scene.text.is_plausible()
    }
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
            self.scene_mut(now).contrast = contrast;
        }
        self.hrl = hrl;
        self.retime(now);
    }

    fn retime(&mut self, now: Cycles) {
        self.beam.retime(ScanTiming::new(&self.scene.crtc, self.hrl, self.clock), now);
        self.schedule_raster_copy(now);
    }

    fn peek_crtc(&self, offset: usize) -> Result<u16, BusError> {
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

    fn write_crtc(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let Request { offset, now, .. } = request;
        let has_moved = match offset {
            0..0x400 => self.write_crtc_register(offset % 0x40 / 2, lanes, now),
            0x400..ACTION_PORT => return Err(BusError),
            ACTION_PORT..0x500 => {
                if let Some(action) = lanes.low().map(u16::from) {
                    self.copying = action & RASTER_COPY != 0;
                    if action & FAST_CLEAR != 0 && self.fast_clear == FastClear::Idle {
                        self.fast_clear = FastClear::Armed;
                    }
                    if action & IMAGE_CAPTURE != 0 {
                        log::debug!("the CRTC ignores the start of image capture");
                    }
                }
                self.schedule_raster_copy(now);
                true
            }
            _ => {
                request.log_ignored(lanes);
                false
            }
        };
        Ok(has_moved.then_some(SyncChange))
    }

    /// Says whether the timing has changed.
    fn write_crtc_register(&mut self, number: usize, lanes: Lanes, now: Cycles) -> bool {
        self.catch_up(now);
        if !self.scene.crtc.write(number, lanes) || number > crtc::R20_MODE {
            return false;
        }
        if number != crtc::R09_INTERRUPT_RASTER {
            self.screen.changes.everything();
        }
        if number == crtc::R20_MODE {
            log::debug!("the screen mode, R20, becomes ${:04X}", self.scene.crtc.register(number));
        }
        let is_timing = number <= crtc::R09_INTERRUPT_RASTER || number == crtc::R20_MODE;
        if is_timing {
            self.retime(now);
        }
        is_timing
    }

    /// Raster copy repeats on every line for as long as it is switched on.
    fn schedule_raster_copy(&mut self, now: Cycles) {
        self.raster_copy_at =
            if self.copying { self.beam.at(now).next_front_porch() } else { Cycles::NEVER };
    }

    fn raster_copy(&mut self, now: Cycles) {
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
            self.scene.text.flush();
        } else {
            self.scene.text.defer(window, edit);
        }
    }

    #[inline]
    fn write_text(&mut self, offset: usize, lanes: Lanes, now: Cycles) {
        self.catch_up(now);
        if let Some(block) = self.scene.text.write(offset, lanes, &self.scene.crtc) {
            self.screen.changes.text_block(block);
        }
    }

    #[inline]
    fn write_graphics(&mut self, offset: usize, lanes: Lanes, now: Cycles) -> Result<(), BusError> {
        self.catch_up(now);
        let layout = self.scene.crtc.graphics_layout();
        if let Some(row) = self.scene.graphics.write(offset, lanes, layout)? {
            self.screen.changes.graphics_row(row);
        }
        Ok(())
    }

    fn write_controller(&mut self, offset: usize, lanes: Lanes, now: Cycles) {
        let old = self.scene.controller.peek(offset);
        if lanes.over(old) != old {
            self.scene_mut(now).controller.store(offset, lanes.over(old));
        }
    }

    fn peek_sprites(&self, offset: usize) -> Result<u16, BusError> {
        if Sprites::is_memory(offset) && !self.scene.has_sprites() {
            return Err(BusError);
        }
        Ok(self.scene.sprites.peek(offset))
    }

    fn write_sprites(&mut self, offset: usize, lanes: Lanes, now: Cycles) -> Result<(), BusError> {
        let old = self.peek_sprites(offset)?;
        if lanes.over(old) != old {
            self.scene_mut(now).sprites.store(offset, lanes.over(old));
        }
        Ok(())
    }
}

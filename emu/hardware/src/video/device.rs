//! The video chips on the bus: reads and writes of their five regions, their events and reset.

use super::{
    Beam, Controller, Crtc, FastClear, GraphicsVram, ScanTiming, Scene, Screen, Sprites, TextVram,
    Video, controller, crtc,
};
use crate::chips::system_port::FULL_CONTRAST;
use crate::device::prelude::*;
use crate::map::Chips;

/// The offset of the CRTC's action port, and its bits.
const ACTION_PORT: usize = 0x480;
const IMAGE_CAPTURE: u16 = 0x01;
const FAST_CLEAR: u16 = 0x02;
const RASTER_COPY: u16 = 0x08;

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
                text: TextVram::new(),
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
    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        let (Request { region, offset, size, .. }, scene) = (request, &self.scene);
        match region {
            Region::GraphicsVram => scene.graphics.read(offset, size, scene.crtc.graphics_layout()),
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

    #[inline]
    fn next_disturbance(&self, chips: &Chips) -> Cycles {
        if chips.mfp.can_interrupt_on_beam() { self.next_event() } else { Cycles::NEVER }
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
            self.screen.invalidate();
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

    #[inline]
    fn write_text(&mut self, offset: usize, lanes: Lanes, now: Cycles) {
        self.catch_up(now);
        if let Some(block) = self.scene.text.write(offset, lanes, &self.scene.crtc) {
            self.screen.invalidate_text_block(block);
        }
    }

    #[inline]
    fn write_graphics(&mut self, offset: usize, lanes: Lanes, now: Cycles) -> Result<(), BusError> {
        self.catch_up(now);
        let layout = self.scene.crtc.graphics_layout();
        if let Some(row) = self.scene.graphics.write(offset, lanes, layout)? {
            self.screen.invalidate_graphics_row(row);
        }
        Ok(())
    }

    fn write_controller(&mut self, offset: usize, lanes: Lanes, now: Cycles) {
        let old = self.scene.controller.peek(offset);
        if lanes.over(old) != old {
            self.scene_mut(now).controller.store(offset, lanes.over(old));
            if offset < controller::PALETTE_BYTES {
                self.screen.invalidate_colours();
            }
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
        let new = if Sprites::is_register(offset) { lanes.over(old) } else { lanes.data_bus() };
        if new != old {
            self.catch_up(now);
            self.screen.write_sprites(&mut self.scene, offset, new);
        }
        Ok(())
    }
}

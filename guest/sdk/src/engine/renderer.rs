//! The engine's state, and the handing of a frame to the display.

#![expect(unsafe_code, reason = "the handlers read the displays")]

use alloc::boxed::Box;
use core::mem;
use core::sync::atomic::Ordering;

use super::background::{Scroller, hardware_map};
use super::cache::PatternCache;
use super::display::{self, Display, Plane, SPRITE_DISPLAY_ON, Scrolls, scroll_register};
use super::frame::Frame;
use super::list::{Limits, List};
use super::map::TileMap;
use super::multiplexer::Bands;
use super::palette::{Blocks, Palette};
use super::raster::{NO_RASTER, Program, RasterEffect, Rasters, Write, Writes};
use super::sprite::{FLIP_X, FLIP_Y, Look, Part, SIDE, Sprite};
use super::transfer::{self, Entry, HARDWARE_SPRITES};
use crate::screen::Resolution;

const MAX_LAYERS: usize = 8;
/// The sprite controller lays a background's line out this many rasters before it is shown.
const BACKGROUND_LEAD: u16 = 1;

/// What a frame could not do. All of it is 0 in a game that keeps within the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How often the frame before was shown again, because this one came late.
    pub missed_blanks: u16,
    /// Sprites of 16 x 16 pixels beyond 512 on the screen, or beyond 64 in a band of 32 lines.
    pub excess_sprites: u16,
    /// Those that found no room in pattern memory, beside the patterns of this frame and the last.
    pub excess_patterns: u16,
    /// Writes to registers by raster effects, beyond 256.
    pub excess_effects: u16,
}

/// The engine's state, whatever its kind of pixel.
pub(super) struct Renderer {
    resolution: Resolution,
    rasters: Rasters,
    /// How many of the hardware's pages make one page of the bitmap.
    nibbles: u8,
    limits: Limits,
    report: Report,
    scrolls: Scrolls,
    /// Whether the program, or the effects of the frame on the screen, have changed them.
    scrolls_differ: bool,
    has_used_rasters: bool,
    background_control: u16,
    effect_blocks: Blocks,
    layer_starts: [u16; MAX_LAYERS - 1],
    layer_count: usize,
    /// The one on the screen, and the one that is being made. The handlers read the first, so
    /// neither is inside what `&mut self` covers.
    displays: [*mut Display; 2],
    scrollers: [Option<Scroller>; 2],
    has_new_maps: bool,
    cache: PatternCache,
    pub(super) palette: Palette,
    writes: Writes,
    /// Room for a frame's list, which the frame points into.
    sprites: *mut Entry,
}

impl Renderer {
    pub(super) fn new(resolution: Resolution, nibbles: u8) -> Box<Self> {
        let size = resolution.size();
        let display = || {
            Box::into_raw(Box::new(Display {
                sprites: None,
                bands: Bands::new(size.height as u16),
                program: Program::new(),
                sets_scrolls: false,
                scrolls: Scrolls::default(),
                background_control: 0,
                colors: core::ptr::null(),
                new_blocks: 0,
                effect_blocks: 0,
            }))
        };
        Box::new(Self {
            resolution,
            rasters: Rasters::new(resolution),
            nibbles,
            limits: Limits(
                size.width as u16 + SIDE as u16 - 1,
                size.height as u16 + SIDE as u16 - 1,
            ),
            report: Report::default(),
            scrolls: Scrolls::default(),
            scrolls_differ: false,
            has_used_rasters: false,
            background_control: SPRITE_DISPLAY_ON,
            effect_blocks: 0,
            layer_starts: [0; _],
            layer_count: 0,
            displays: [display(), display()],
            scrollers: [None, None],
            has_new_maps: false,
            cache: PatternCache::new(),
            palette: Palette::new(nibbles),
            writes: Writes::new(),
            sprites: Box::into_raw(Box::new([Entry::HIDDEN; Frame::MAX_SPRITES])).cast(),
        })
    }

    #[track_caller]
    pub(super) fn set_maps(&mut self, maps: &[&'static TileMap]) {
        let resolution = self.resolution;
        assert!(maps.len() <= resolution.backgrounds().into(), "the screen has fewer backgrounds");
        for map in maps {
            let is_shared = core::ptr::eq(map.tileset, maps[0].tileset);
            assert!(is_shared, "the maps of two backgrounds must come from one set of assets");
            let fits = map.tileset.tile_size == resolution.tile_size();
            assert!(fits, "the maps were built for another resolution: see `Assets::new`");
        }
        let tiles = maps.first().map_or(&[][..], |map| map.tileset.pixels);
        let (first_free, end) = (tiles.len().div_ceil(32) as u16, 256 - 64 * maps.len() as u16);
        assert!(first_free <= end, "the tiles do not fit in pattern memory");

        // Nothing may be on the screen while its patterns change.
        (self.background_control, self.scrollers) = (SPRITE_DISPLAY_ON, [None, None]);
        Frame::new(self).commit();
        transfer::patterns(0, tiles);
        self.cache.reset(first_free..end);
        (self.has_new_maps, self.scrolls_differ) = (true, true);
        for (number, map) in maps.iter().enumerate() {
            self.scrollers[number] = Some(Scroller::new(number, map, resolution));
            self.scrolls[number] = 0;
            self.background_control |= (1 | (hardware_map(number) as u16) << 1) << (3 * number);
        }
    }

    /// Forgets the last frame's sprites and effects. Gives the new one's empty list.
    #[inline]
    pub(super) fn begin_frame(&mut self) -> List {
        self.cache.begin_frame();
        self.writes.clear();
        (self.report, self.effect_blocks, self.layer_count) = Default::default();
        self.list_from(self.sprites)
    }

    #[inline]
    pub(super) fn frame_number(&self) -> usize {
        self.cache.frame
    }

    #[inline]
    pub(super) fn list_from(&self, cursor: *mut Entry) -> List {
        // SAFETY: only the frame writes to the sprites, and nothing reads them until it is committed.
        unsafe { List::new(cursor, self.sprites.add(Frame::MAX_SPRITES), self.limits) }
    }

    #[inline]
    fn count_before(&self, cursor: *mut Entry) -> usize {
        (cursor.addr() - self.sprites.addr()) / size_of::<Entry>()
    }

    /// Draws any sprite, at the place that a frame's list has reached. Gives the new place.
    #[inline(never)]
    pub(super) fn draw(
        &mut self,
        cursor: *mut Entry,
        sprite: &'static Sprite,
        x: i16,
        y: i16,
        look: Look,
    ) -> *mut Entry {
        self.draw_parts(cursor, sprite, [x, y], look)
    }

    #[expect(clippy::inline_always, reason = "for a plain look, half of it falls away")]
    #[inline(always)]
    fn draw_parts(
        &mut self,
        cursor: *mut Entry,
        sprite: &'static Sprite,
        [x, y]: [i16; 2],
        look: Look,
    ) -> *mut Entry {
        let mut list = self.list_from(cursor);
        // A flipped part is as far from the other edge: `!offset + 1` is `-offset`.
        let axis = |start: i16, length: i16, flip| match look.invert & flip {
            0 => (start, 0),
            _ => (start.wrapping_add(length - SIDE + 1), -1),
        };
        let (left, flip_x) = axis(x, sprite.width(), FLIP_X);
        let (top, flip_y) = axis(y, sprite.height(), FLIP_Y);
        let frame = self.cache.frame;
        for part in sprite.parts {
            let (x, y) = (left.wrapping_add(part.x ^ flip_x), top.wrapping_add(part.y ^ flip_y));
            if !part.pattern.is_loaded() || list.is_full() {
                core::hint::cold_path();
                if !self.make_room(list.is_full(), part, x, y) {
                    continue;
                }
            }
            let before = list.next;
            // SAFETY: it is not full.
            unsafe { list.push(x, y, look.apply(part.attributes | part.pattern.slot())) }
            if list.next != before {
                part.pattern.mark_used(frame);
            }
        }
        list.next
    }

    /// Loads a part's pattern if it is to be shown, and returns whether it can be.
    #[inline(never)]
    fn make_room(&mut self, is_full: bool, part: &Part, x: i16, y: i16) -> bool {
        let lack = match () {
            () if !self.limits.admit(x, y) => return false,
            () if is_full => &mut self.report.excess_sprites,
            () if self.cache.load(part.pattern) => return true,
            () => &mut self.report.excess_patterns,
        };
        *lack = lack.saturating_add(1);
        false
    }

    /// As [`draw`](Self::draw), and readies a simple sprite for the quick way.
    #[inline(never)]
    pub(super) fn draw_plain(
        &mut self,
        cursor: *mut Entry,
        sprite: &'static Sprite,
        x: i16,
        y: i16,
    ) -> *mut Entry {
        let mut list = self.list_from(cursor);
        if sprite.parts.len() == 1
            && self.limits.admit(x, y)
            && !list.is_full()
            && let Some(look) = self.prepare(sprite)
        {
            // SAFETY: it is not full.
            unsafe { list.push(x, y, look) };
            return list.next;
        }
        self.draw_parts(cursor, sprite, [x, y], Look::PLAIN)
    }

    /// Loads the pattern of a sprite that is one part at its top left, and gives its registers.
    #[inline]
    pub(super) fn prepare(&mut self, sprite: &'static Sprite) -> Option<u32> {
        let [part @ Part { x: 0, y: 0, .. }] = sprite.parts else { return None };
        if !part.pattern.is_loaded() && !self.cache.load(part.pattern) {
            return None;
        }
        part.pattern.mark_used(self.cache.frame);
        let look = Look::PLAIN.apply(part.attributes | part.pattern.slot());
        sprite.plain.store(look as usize, Ordering::Relaxed);
        sprite.ready_in.store(self.cache.frame, Ordering::Relaxed);
        Some(look)
    }

    #[inline]
    pub(super) fn start_layer(&mut self, cursor: *mut Entry) {
        if self.layer_count < self.layer_starts.len() {
            self.layer_starts[self.layer_count] = self.count_before(cursor) as u16;
            self.layer_count += 1;
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn scroll(&mut self, plane: Plane, x: i32, y: i32) {
        self.scrolls_differ = true;
        for place in plane.scrolls(self.nibbles) {
            self.scrolls[place] = (x as u32) << 16 | u32::from(y as u16);
        }
        if let Plane::Background(number) = plane
            && let Some(scroller) = &mut self.scrollers[usize::from(number)]
        {
            scroller.scroll_to(x, y);
        }
    }

    #[expect(clippy::inline_always, reason = "most of it falls away for a known effect")]
    #[inline(always)]
    #[track_caller]
    pub(super) fn add_effect(&mut self, line: u16, effect: RasterEffect) {
        if line > self.limits.1 - SIDE as u16 {
            return;
        }
        let raster = self.rasters.before(line);
        match effect {
            RasterEffect::ScrollX(plane, x) => {
                let lead = if matches!(plane, Plane::Background(_)) { BACKGROUND_LEAD } else { 0 };
                for place in plane.scrolls(self.nibbles) {
                    self.writes.insert(Write::at_once(
                        raster - lead,
                        scroll_register(place),
                        x as u16,
                    ));
                }
            }
            RasterEffect::BackgroundY(number, y) => {
                let x_register = scroll_register(Plane::Background(number).scrolls(1).start);
                self.writes.insert(Write::at_once(
                    raster - BACKGROUND_LEAD,
                    x_register + 2,
                    y as u16,
                ));
            }
            RasterEffect::Color(entry, color) => {
                self.effect_blocks |= entry.block_bit();
                self.writes.insert(Write::in_sync(
                    raster,
                    entry.register().address(),
                    self.palette.shown(color),
                ));
            }
        }
    }

    /// A map is first written when it is scrolled. This is for those that have not been.
    #[cold]
    #[inline(never)]
    fn fill_new_maps(&mut self) {
        self.has_new_maps = false;
        for scroller in self.scrollers.iter_mut().flatten().filter(|it| it.is_empty()) {
            scroller.scroll_to(0, 0);
        }
    }

    #[inline(never)]
    pub(super) fn commit(&mut self, cursor: *mut Entry) -> Report {
        if self.has_new_maps {
            self.fill_new_maps();
        }
        self.displays.swap(0, 1);
        // SAFETY: the handlers have had the other one since the last commit.
        let display = unsafe { &mut *self.displays[0] };
        // SAFETY: the frame has written these, and is over.
        let sprites =
            unsafe { core::slice::from_raw_parts(self.sprites, self.count_before(cursor)) };
        let is_multiplexed = sprites.len() > HARDWARE_SPRITES;
        display.sprites = (!is_multiplexed).then_some(sprites);
        if is_multiplexed {
            let left_out = display.bands.sort(sprites, &self.layer_starts[..self.layer_count]);
            self.report.excess_sprites = self.report.excess_sprites.saturating_add(left_out);
        }
        let bands = is_multiplexed.then_some(&display.bands);
        display.program.compile(&self.writes, bands, self.rasters);
        self.report.excess_effects = self.writes.excess;
        let uses_rasters = display.program.first_raster != NO_RASTER;
        if uses_rasters && !mem::replace(&mut self.has_used_rasters, true) {
            display::put_rasters_first();
        }
        display.sets_scrolls = mem::replace(&mut self.scrolls_differ, uses_rasters) || uses_rasters;
        if display.sets_scrolls {
            display
                .scrolls
                .iter_mut()
                .zip(&self.scrolls)
                .for_each(|(copy, scroll)| *copy = *scroll);
        }
        display.background_control = self.background_control;
        display.effect_blocks = self.effect_blocks;
        display.new_blocks = self.palette.flush();
        display.colors = &raw const self.palette.faded;
        // SAFETY: the engine drops its handlers before its renderer.
        self.report.missed_blanks = unsafe { display::show(display) };
        self.cache.frame_is_shown();
        self.report
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // SAFETY: it came from this box, and no frame is left.
        drop(unsafe { Box::<[Entry; Frame::MAX_SPRITES]>::from_raw(self.sprites.cast()) });
        for display in self.displays {
            // SAFETY: it came from a box, and the handlers are gone.
            drop(unsafe { Box::from_raw(display) });
        }
    }
}

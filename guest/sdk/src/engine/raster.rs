//! Raster effects, and the program that the raster interrupt follows through a frame.

#![expect(unsafe_code, reason = "the handler reads the program as raw words")]

use core::slice::Iter;

use super::display::Plane;
use super::multiplexer::Bands;
use super::palette::PaletteEntry;
use super::transfer::{self, Entry};
use crate::screen::{Color, Resolution};

/// A change to the picture from one line down. The next frame starts without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RasterEffect {
    /// Scrolls a plane to another x.
    ScrollX(Plane, i16),
    /// Scrolls a background to another y. The other planes take theirs only between frames.
    BackgroundY(u8, i16),
    /// Changes a colour. One fits between two rasters, so a second on that line comes a raster later.
    Color(PaletteEntry, Color),
}

/// How many registers a frame's effects can write.
pub(super) const MAX_WRITES: usize = 256;
/// The raster that never comes.
pub(super) const NO_RASTER: u16 = 1023;

// Times are in eighths of a raster at 31 kHz, which is 40 cycles at 10 MHz.
const RASTER_TIME: u16 = 8;
/// From the interrupt until the next one's raster is set, with the wait for a slow instruction.
const ARMING_TIME: u16 = 7;
const GROUP_TIME: u16 = 6;
const WRITE_TIME: u16 = 2;
const BAND_TIME: u16 = 4;

/// A write to a register of the video hardware.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Write {
    address: usize,
    value: u16,
    /// Twice the raster whose interrupt makes it, and one more if it waits for the sync. After that
    /// there is time for nothing else, so it goes last.
    order: u16,
}

impl Write {
    #[inline]
    pub(super) fn at_once(raster: u16, address: usize, value: u16) -> Self {
        Self { address, value, order: 2 * raster }
    }

    #[inline]
    pub(super) fn in_sync(raster: u16, address: usize, value: u16) -> Self {
        Self { address, value, order: 2 * raster + 1 }
    }
}

/// The writes of a frame, in the order of their rasters.
pub(super) struct Writes {
    len: u16,
    /// The order of the last.
    latest: u16,
    /// How many have found no room.
    pub(super) excess: u16,
    all: [Write; MAX_WRITES],
}

impl Writes {
    pub(super) fn new() -> Self {
        Self { len: 0, latest: 0, excess: 0, all: [Write::default(); _] }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        (self.len, self.latest, self.excess) = (0, 0, 0);
    }

    #[inline]
    pub(super) fn insert(&mut self, write: Write) {
        match self.all.get_mut(usize::from(self.len)) {
            Some(place) if write.order >= self.latest => {
                (*place, self.latest) = (write, write.order);
                self.len += 1;
            }
            _ => self.insert_earlier(write.address, write.value, write.order),
        }
    }

    #[inline(never)]
    fn insert_earlier(&mut self, address: usize, value: u16, order: u16) {
        let Some(writes) = self.all.get_mut(..=self.len.into()) else {
            self.excess = self.excess.saturating_add(1);
            return;
        };
        let mut place = writes.len() - 1;
        while place > 0 && writes[place - 1].order > order {
            writes[place] = writes[place - 1];
            place -= 1;
        }
        writes[place] = Write { address, value, order };
        self.len += 1;
    }
}

/// How the CRTC numbers a screen's lines.
#[derive(Clone, Copy)]
pub(super) struct Rasters {
    before_first: u16,
    /// All ones if each line takes two.
    doubling: u16,
}

impl Rasters {
    pub(super) fn new(resolution: Resolution) -> Self {
        let doubling = if resolution.is_doubled() { u16::MAX } else { 0 };
        Self { before_first: resolution.first_raster() - 1, doubling }
    }

    /// The raster before a line. A write takes a third of a raster to come, and shows from the next.
    #[inline]
    pub(super) fn before(self, line: u16) -> u16 {
        self.before_first + line + (line & self.doubling)
    }
}

/// A group of its own for every write takes eight words, and so does a band.
const PROGRAM_WORDS: usize = 8 * (MAX_WRITES + 17);

/// What `transfer.s` describes.
pub(super) struct Program {
    pub(super) first_raster: u16,
    pub(super) words: [u16; PROGRAM_WORDS],
}

impl Program {
    pub(super) fn new() -> Self {
        Self { first_raster: NO_RASTER, words: [0; _] }
    }

    #[inline]
    pub(super) fn compile(&mut self, writes: &Writes, bands: Option<&Bands>, rasters: Rasters) {
        self.first_raster = NO_RASTER;
        if writes.len > 0 || bands.is_some() {
            self.assemble(&writes.all[..writes.len.into()], bands, rasters);
        }
    }

    #[inline(never)]
    fn assemble(&mut self, writes: &[Write], bands: Option<&Bands>, rasters: Rasters) {
        let mut out = Assembler {
            next: self.words.as_mut_ptr(),
            link: &raw mut self.first_raster,
            open_raster: 0,
            started: 0,
            busy_until: 0,
        };
        let mut writes = writes.iter();
        if let Some(bands) = bands {
            for band in 2..bands.count() {
                let (raster, entries) =
                    (rasters.before(Bands::first_free_line(band)), bands.get(band));
                if !entries.is_empty() {
                    out.write_until(raster, &mut writes);
                    out.copy_band(raster, band % 2, entries);
                }
            }
        }
        out.write_until(NO_RASTER, &mut writes);
        out.end_group();
        out.link_to(NO_RASTER);
    }
}

#[derive(Clone, Copy)]
struct Assembler {
    next: *mut u16,
    /// Where the next group's raster goes.
    link: *mut u16,
    /// The raster of the group that can still take steps, or 0.
    open_raster: u16,
    /// When the last group's handler starts and ends.
    started: u16,
    busy_until: u16,
}

impl Assembler {
    #[inline]
    fn push<T>(&mut self, operand: T) {
        // SAFETY: `PROGRAM_WORDS` has room for all writes and bands, and on the 68000 a word's
        // alignment does for a long.
        unsafe {
            self.next.cast::<T>().write(operand);
            self.next = self.next.byte_add(size_of::<T>());
        }
    }

    /// Takes the writes up to a raster, and those of that raster.
    #[inline(never)]
    fn write_until(&mut self, raster: u16, writes: &mut Iter<Write>) {
        // Copies stay in registers.
        let (mut out, mut rest) = (*self, writes.clone());
        while let Some(write) = rest.clone().next().filter(|it| it.order <= 2 * raster + 1) {
            rest.next();
            out.enter_group(write.order / 2);
            if write.order % 2 == 1 {
                out.push(transfer::step_write_in_sync());
                out.busy_until = (out.busy_until | (RASTER_TIME - 1)) + 1;
            } else {
                out.push(transfer::step_write());
            }
            out.push(write.address);
            out.push(write.value);
            out.busy_until += WRITE_TIME;
        }
        (*self, *writes) = (out, rest);
    }

    #[inline]
    fn copy_band(&mut self, raster: u16, first_sprite: usize, entries: &[Entry]) {
        self.enter_group(raster);
        self.push(transfer::step_band());
        self.push(transfer::registers_of(first_sprite));
        self.push(entries.len() as u16);
        self.push(entries.as_ptr());
        self.busy_until += BAND_TIME;
        self.open_raster = 0;
    }

    /// Where there is too much to do, a group is put off until the one before has set its raster.
    /// It would otherwise wait for the next frame, and all the rest with it.
    #[expect(clippy::inline_always, reason = "a call would put the assembler in memory")]
    #[inline(always)]
    fn enter_group(&mut self, raster: u16) {
        if raster > self.open_raster {
            self.end_group();
            let earliest = self.started + ARMING_TIME + RASTER_TIME;
            let time = (raster * RASTER_TIME).max(earliest & !(RASTER_TIME - 1));
            self.open_raster = time / RASTER_TIME;
            self.link_to(self.open_raster);
            (self.link, self.next) = (self.next, self.next.wrapping_add(1));
            self.started = self.busy_until.max(time);
            self.busy_until = self.started + GROUP_TIME;
        }
    }

    #[inline]
    fn link_to(&mut self, raster: u16) {
        // SAFETY: the link is a word of the program.
        unsafe { self.link.write(raster) };
    }

    #[inline]
    fn end_group(&mut self) {
        if self.open_raster != 0 {
            self.push(transfer::step_end());
        }
    }
}

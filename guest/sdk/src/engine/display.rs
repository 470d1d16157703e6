//! What is on the screen, and the vertical blank's handler that puts it there.

#![expect(unsafe_code, reason = "the handlers read what the program has handed over")]

use core::ops::Range;
use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicU16, AtomicUsize, Ordering};

use super::multiplexer::Bands;
use super::palette::{self, Blocks, Colors};
use super::raster::{NO_RASTER, Program};
use super::transfer::{self, Entry};
use crate::claim::{Claim, InUse};
use crate::interrupt::mfp::{self, Channel};
use crate::process::ExitHook;
use crate::screen::ports::{BACKGROUND_CONTROL, BACKGROUND_SCROLL, CRTC};
use crate::sys::iocs::{self, Hook};
use crate::sys::{InterruptEntry, without_interrupts};

const R09_INTERRUPT_RASTER: usize = 9;
const R10_TEXT_SCROLL: usize = 10;
pub(super) const SPRITE_DISPLAY_ON: u16 = 1 << 9;

/// Something that scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// A tiled background. Number 0 is the front one.
    Background(u8),
    /// A page of the bitmap. Number 0 is the front one.
    Bitmap(u8),
    /// The text layer.
    Text,
}

/// X and y of both backgrounds, the text, and the bitmap's four pages of four bits.
pub(super) type Scrolls = [u32; 7];

impl Plane {
    /// Its places in [`Scrolls`], if a page of the bitmap has `nibbles` of the hardware's.
    #[inline]
    #[track_caller]
    pub(super) fn scrolls(self, nibbles: u8) -> Range<usize> {
        let (first, count, end) = match self {
            Self::Background(number) => (number.into(), 1, 2),
            Self::Text => (2, 1, 3),
            Self::Bitmap(page) => {
                (3 + usize::from(u16::from(page) * u16::from(nibbles)), nibbles, 7)
            }
        };
        assert!(first < end, "the screen has no such plane");
        first..first + usize::from(count)
    }
}

/// The address of the x register for a place in [`Scrolls`]. That of y follows.
#[inline]
pub(super) fn scroll_register(place: usize) -> usize {
    match place {
        0..2 => BACKGROUND_SCROLL.at(2 * place).address(),
        _ => CRTC.at(R10_TEXT_SCROLL + 2 * (place - 2)).address(),
    }
}

/// All that the handlers need to show a frame, and to show it again if the next is late.
pub(super) struct Display {
    /// The sprites, if the hardware has enough. They are copied once, so need not last.
    pub(super) sprites: Option<*const [Entry]>,
    pub(super) bands: Bands,
    pub(super) program: Program,
    /// Whether the registers may hold others than these.
    pub(super) sets_scrolls: bool,
    pub(super) scrolls: Scrolls,
    pub(super) background_control: u16,
    pub(super) colors: *const Colors,
    /// The blocks to copy when it is first shown, and those that its effects change.
    pub(super) new_blocks: Blocks,
    pub(super) effect_blocks: Blocks,
}

static HANDLERS: Claim = Claim::new("raster or vertical display interrupt");
static DETACH: ExitHook = ExitHook::new(detach);
static ON_BLANK: InterruptEntry = InterruptEntry::new(on_blank);
static OLD_HANDLER: AtomicPtr<u8> = AtomicPtr::new(ptr::null_mut());
/// The system's own handlers, which would each hold a raster up.
const SYSTEM_CHANNELS: [Channel; 2] = [Channel::TimerC, Channel::Keyboard];

static NEXT: AtomicPtr<Display> = AtomicPtr::new(ptr::null_mut());
static SHOWN: AtomicPtr<Display> = AtomicPtr::new(ptr::null_mut());
/// How often the frame on the screen has been shown again.
static REPEATS: AtomicU16 = AtomicU16::new(0);
/// The hardware's sprites from this one up are hidden.
static LIVE_SPRITES: AtomicUsize = AtomicUsize::new(0);

/// The two interrupts are the engine's for as long as this lives.
pub(super) struct Handlers(());

impl Handlers {
    pub(super) fn attach() -> Result<Self, InUse> {
        HANDLERS.take()?;
        let blank = Channel::VerticalDisplay;
        let is_free = without_interrupts(|| !(blank.is_enabled() && blank.is_unmasked()));
        if !is_free || !iocs::attach(Hook::Raster, NO_RASTER, transfer::raster_handler().cast()) {
            HANDLERS.release();
            return Err(HANDLERS.refusal());
        }
        DETACH.register();
        SHOWN.store(ptr::null_mut(), Ordering::Relaxed);
        LIVE_SPRITES.store(0, Ordering::Relaxed);
        REPEATS.store(0, Ordering::Relaxed);
        without_interrupts(|| {
            OLD_HANDLER.store(blank.handler().cast_mut(), Ordering::Relaxed);
            // SAFETY: the entry is static, and ends with `rte`.
            unsafe { blank.set_handler(ON_BLANK.address()) };
            mfp::set_fires_at_blank(true);
            blank.set_enabled(true);
            blank.set_unmasked(true);
        });
        Ok(Self(()))
    }
}

impl Drop for Handlers {
    fn drop(&mut self) {
        detach();
    }
}

fn detach() {
    if HANDLERS.release() {
        for channel in SYSTEM_CHANNELS {
            channel.set_preemptible(false);
        }
        without_interrupts(|| {
            let blank = Channel::VerticalDisplay;
            blank.set_enabled(false);
            blank.set_unmasked(false);
            // SAFETY: the channel is disabled.
            unsafe { blank.set_handler(OLD_HANDLER.load(Ordering::Relaxed)) };
        });
        iocs::detach(Hook::Raster);
    }
}

/// For the first frame that has work for the raster interrupt. The [`Handlers`] undo it.
#[cold]
pub(super) fn put_rasters_first() {
    for channel in SYSTEM_CHANNELS {
        channel.set_preemptible(true);
    }
}

/// Waits until the blank has put `display` on the screen. Gives the repeats of the frame before.
///
/// # Safety
/// The [`Handlers`] are attached. `display` and its colours stay alive until they are not, and it
/// stays unchanged until another has been shown.
#[inline]
pub(super) unsafe fn show(display: *const Display) -> u16 {
    NEXT.store(display.cast_mut(), Ordering::Release);
    while !NEXT.load(Ordering::Acquire).is_null() {}
    let repeats = REPEATS.load(Ordering::Relaxed);
    REPEATS.store(0, Ordering::Relaxed);
    repeats
}

fn on_blank() {
    let next = NEXT.load(Ordering::Acquire);
    let is_new = !next.is_null();
    // SAFETY: `show` has it that both stay alive and unchanged.
    let before = unsafe { SHOWN.load(Ordering::Relaxed).as_ref() };
    // SAFETY: as above.
    let Some(display) = unsafe { next.as_ref() }.or(before) else { return };

    // The controller's registers are quicker while it does not draw.
    BACKGROUND_CONTROL.write(0);
    match display.sprites {
        // SAFETY: the program waits in `show`, with its sprites unchanged.
        Some(sprites) if is_new => start_sprites(unsafe { &*sprites }),
        Some(_) => {}
        None => start_bands(&display.bands),
    }
    BACKGROUND_CONTROL.write(display.background_control);
    if display.sets_scrolls {
        for (place, &scroll) in display.scrolls.iter().enumerate() {
            // SAFETY: these are a pair of registers.
            unsafe {
                ptr::with_exposed_provenance_mut::<u32>(scroll_register(place))
                    .write_volatile(scroll);
            }
        }
    }

    let blocks =
        before.map_or(0, |it| it.effect_blocks) | if is_new { display.new_blocks } else { 0 };
    if blocks != 0 {
        // SAFETY: the colours are atomic, and outlive the handlers.
        palette::upload(unsafe { &*display.colors }, blocks);
    }

    // SAFETY: this is the raster handler's variable, and that cannot be running.
    unsafe {
        transfer::raster_program().write_volatile(display.program.words.as_ptr());
    }
    CRTC.at(R09_INTERRUPT_RASTER).write(display.program.first_raster);
    // One that is pending now belongs to the frame before.
    Channel::Raster.clear_pending();

    if is_new {
        SHOWN.store(next, Ordering::Relaxed);
        NEXT.store(ptr::null_mut(), Ordering::Release);
    } else {
        REPEATS.store(REPEATS.load(Ordering::Relaxed).saturating_add(1), Ordering::Relaxed);
    }
}

#[inline]
fn start_sprites(sprites: &[Entry]) {
    transfer::sprites(sprites);
    let live = LIVE_SPRITES.load(Ordering::Relaxed);
    transfer::hide::<1>(sprites.len(), live.saturating_sub(sprites.len()));
    LIVE_SPRITES.store(sprites.len(), Ordering::Relaxed);
}

/// A later band need not hide what it leaves of an earlier one, as the beam has passed that.
#[inline(never)]
fn start_bands(bands: &Bands) {
    let live = LIVE_SPRITES.load(Ordering::Relaxed).div_ceil(2);
    for band in 0..2 {
        let entries = bands.get(band);
        transfer::bank(band == 1, entries);
        transfer::hide::<2>(2 * entries.len() + band, live.saturating_sub(entries.len()));
    }
    LIVE_SPRITES.store(2 * bands.longest(), Ordering::Relaxed);
}

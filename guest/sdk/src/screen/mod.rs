//! The screen: a bitmap, a text layer in front of it, and sprites in front of both.
//!
//! ```no_run
//! use x68kit_sdk::screen::{Color, Index4, Point, Rectangle, Resolution, Screen, Size};
//!
//! let mut screen = Screen::<Index4>::open(Resolution::Square256)?;
//! screen.palette.set(Index4::new(1), Color::hex(0xff8000));
//! screen.bitmap.fill(Rectangle::new(Point::new(8, 8), Size::new(64, 32)), Index4::new(1));
//! # Ok::<(), x68kit_sdk::InUse>(())
//! ```
//!
//! The parts of a [`Screen`] are separate fields, so an interrupt handler can borrow one while the
//! program uses the others. Each method enters supervisor mode for itself; around many small
//! ones, [`sys::supervisor`](crate::sys::supervisor) saves that cost.

mod background;
mod bitmap;
mod blank;
mod color;
mod draw_target;
mod layers;
mod lettering;
mod mode;
mod pattern;
mod picture;
mod pixel_font;
pub(crate) mod ports;
mod sprites;
mod text;

use core::sync::atomic::{AtomicI16, AtomicU16, Ordering};

pub use background::Background;
pub use bitmap::Bitmap;
pub use blank::wait_for_blank;
pub use color::{Color, Index4, Index8, Indexed, Palette, Pixel};
pub use embedded_graphics_core::geometry::{Point, Size};
pub use embedded_graphics_core::primitives::Rectangle;
pub use layers::{Layer, Scroll};
pub use lettering::{Font, Lettering};
pub use mode::Resolution;
pub use pattern::{Pattern, Tile};
pub use picture::Picture;
#[doc(hidden)]
pub use pixel_font::Glyph;
pub use pixel_font::PixelFont;
pub use sprites::{Depth, Sprites};
pub use text::{Ink, Style, Text};

use crate::claim::{Claim, InUse};
use crate::process::ExitHook;
use crate::sys::{iocs, supervisor};

/// Owns the display. Dropping it, exiting or panicking brings the console back.
///
/// `P` is the bitmap's kind of pixel: [`Index4`] gives four pages, [`Index8`] two and [`Color`] one.
#[non_exhaustive]
pub struct Screen<P: Pixel, S = Sprites> {
    /// The rearmost layer. It starts as all zeroes, which show black.
    pub bitmap: Bitmap<P>,
    /// The bitmap's colours, when its pixels are indexes.
    pub palette: Palette<P>,
    /// Characters in cells of 8 x 16 pixels.
    pub text: Text,
    /// Sprites and tiled backgrounds.
    pub sprites: S,
    /// Where the tiled backgrounds are scrolled to.
    pub scroll: Scroll,
}

/// The screen of 768 x 512 nearly square pixels. It has 16 colours, one page and no sprites.
pub type WideScreen = Screen<Index4, ()>;

const WIDE_MODE: i16 = 16;
const CONSOLE_FIRST_RASTER: u16 = 41;
/// Asks an OS call for the present setting.
const QUERY: i16 = -1;
const FUNCTION_KEYS_HIDDEN: i16 = 3;

static DISPLAY: Claim = Claim::new("screen");
static RESTORE: ExitHook = ExitHook::new(restore);
static CONSOLE_MODE: AtomicI16 = AtomicI16::new(WIDE_MODE);
static FUNCTION_KEYS: AtomicI16 = AtomicI16::new(0);
static FIRST_RASTER: AtomicU16 = AtomicU16::new(CONSOLE_FIRST_RASTER);

impl<P: Pixel> Screen<P> {
    /// Takes the display and clears it.
    pub fn open(resolution: Resolution) -> Result<Self, InUse> {
        take_display(P::MODE + resolution.iocs_mode())?;
        resolution.retime();
        FIRST_RASTER.store(resolution.first_raster(), Ordering::Relaxed);
        Ok(Self::with_parts(Bitmap::new(resolution.size()), Sprites::new(resolution)))
    }
}

impl WideScreen {
    /// Takes the display and clears it.
    pub fn open_wide() -> Result<Self, InUse> {
        take_display(WIDE_MODE)?;
        Ok(Self::with_parts(Bitmap::new(Size::new(768, 512)), ()))
    }
}

impl<P: Pixel, S> Screen<P, S> {
    fn with_parts(bitmap: Bitmap<P>, sprites: S) -> Self {
        let text = Text::new(bitmap.area().size);
        Self { text, bitmap, palette: Palette::new(), sprites, scroll: Scroll(()) }
    }

    /// Changes which layer is in front of which.
    ///
    /// # Panics
    /// If a layer is named twice.
    #[track_caller]
    pub fn set_layer_order(&mut self, front_to_back: [Layer; 3]) {
        layers::set_order(front_to_back);
    }

    /// Dims the whole picture: 0 is black, and 15 or more is full brightness.
    pub fn set_brightness(&mut self, level: u8) {
        iocs::set_contrast(level.min(15));
    }
}

impl<P: Pixel, S> Drop for Screen<P, S> {
    fn drop(&mut self) {
        restore();
    }
}

/// The CRTC's number for the first raster of the picture.
pub(crate) fn first_raster() -> u16 {
    FIRST_RASTER.load(Ordering::Relaxed)
}

fn take_display(mode: i16) -> Result<(), InUse> {
    // A RAM disk may live in graphics memory.
    if iocs::graphics_in_use() {
        return Err(DISPLAY.refusal());
    }
    DISPLAY.take()?;
    CONSOLE_MODE.store(iocs::screen_mode(QUERY), Ordering::Relaxed);
    FUNCTION_KEYS.store(iocs::function_key_line(QUERY), Ordering::Relaxed);
    RESTORE.register();
    iocs::function_key_line(FUNCTION_KEYS_HIDDEN);
    iocs::hide_cursor();
    iocs::screen_mode(mode);
    iocs::clear_and_show_graphics();
    Ok(())
}

fn restore() {
    if DISPLAY.release() {
        FIRST_RASTER.store(CONSOLE_FIRST_RASTER, Ordering::Relaxed);
        supervisor(|| ports::set_slow_dot_clock(false));
        iocs::screen_mode(CONSOLE_MODE.load(Ordering::Relaxed));
        iocs::function_key_line(FUNCTION_KEYS.load(Ordering::Relaxed));
        iocs::show_cursor();
    }
}

//! A game engine: each frame is described whole, and shown whole.
//!
//! ```no_run
//! use x68kit_sdk::engine::{Engine, Plane, Sprite};
//! use x68kit_sdk::screen::{Index4, Resolution};
//!
//! # fn game(ship: &'static Sprite) -> Result<(), x68kit_sdk::InUse> {
//! let mut engine = Engine::<Index4>::open(Resolution::Square256)?;
//! for x in 0..256 {
//!     let mut frame = engine.frame();
//!     frame.scroll(Plane::Background(0), x, 0);
//!     frame.draw(ship, 120, 120);
//!     frame.commit();
//! }
//! # Ok(()) }
//! ```
//!
//! Sprites, maps and palettes come from files, through the crate `x68kit-assets` in `build.rs`.
//! A program that does not open an [`Engine`] holds none of its code.

mod background;
mod cache;
mod display;
mod frame;
mod list;
mod map;
mod multiplexer;
mod palette;
mod raster;
mod renderer;
mod sprite;
mod transfer;

use alloc::boxed::Box;

pub use display::Plane;
pub use frame::Frame;
pub use map::{Object, Properties, TileKind, TileMap, Tileset, Value};
pub use palette::{ColorTable, Palette, PaletteEntry};
pub use raster::RasterEffect;
pub use renderer::Report;
pub use sprite::{Animation, Look, Sprite};
#[doc(hidden)]
pub use sprite::{Part, SpritePattern};

use crate::claim::InUse;
use crate::screen::{Bitmap, Index4, Layer, Pixel, Resolution, Screen, Text};
use renderer::Renderer;

/// Includes what `x68kit_assets::build` made under this name, or under `"assets"`.
#[macro_export]
macro_rules! include_assets {
    () => {
        $crate::include_assets!("assets");
    };
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

/// Owns the display and the raster interrupt. Dropping it, exiting or panicking gives them back.
///
/// `P` is the bitmap's kind of pixel, as for a [`Screen`].
pub struct Engine<P: Pixel = Index4> {
    // The handlers go first, since they read the renderer and write to the screen.
    _handlers: display::Handlers,
    renderer: Box<Renderer>,
    screen: Screen<P>,
}

impl<P: Pixel> Engine<P> {
    /// Takes the display and clears it. The text is in front, then the sprites, then the bitmap.
    pub fn open(resolution: Resolution) -> Result<Self, InUse> {
        let mut screen = Screen::open(resolution)?;
        screen.set_layer_order([Layer::Text, Layer::Sprites, Layer::Bitmap]);
        screen.bitmap.use_whole_page();
        let renderer = Renderer::new(resolution, P::NIBBLES as u8);
        Ok(Self { _handlers: display::Handlers::attach()?, renderer, screen })
    }

    /// Starts the next frame, with no sprites and no raster effects.
    #[inline]
    pub fn frame(&mut self) -> Frame<'_> {
        Frame::new(&mut self.renderer)
    }

    /// The colours. Changes show with the next frame that is committed.
    pub fn palette(&mut self) -> &mut Palette {
        &mut self.renderer.palette
    }

    /// Gives maps to the backgrounds, the front one first, and hides any other. Sprites get all of
    /// the pattern memory that this leaves. The screen has no sprites and no backgrounds until the
    /// next frame is committed.
    ///
    /// # Panics
    /// If the [`Resolution`] has fewer backgrounds or another size of tile, or if the maps are not
    /// of one [`Tileset`].
    #[track_caller]
    pub fn set_maps(&mut self, maps: &[&'static TileMap]) {
        self.renderer.set_maps(maps);
    }

    /// The bitmap, whose whole pages can be drawn on. [`Frame::scroll`] moves them.
    pub fn bitmap(&mut self) -> &mut Bitmap<P> {
        &mut self.screen.bitmap
    }

    /// The text layer.
    pub fn text(&mut self) -> &mut Text {
        &mut self.screen.text
    }

    /// As [`Screen::set_layer_order`].
    #[track_caller]
    pub fn set_layer_order(&mut self, front_to_back: [Layer; 3]) {
        self.screen.set_layer_order(front_to_back);
    }

    /// As [`Screen::set_brightness`]: a fade to black that takes no time, unlike [`Palette::fade`].
    pub fn set_brightness(&mut self, level: u8) {
        self.screen.set_brightness(level);
    }
}

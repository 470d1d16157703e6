//! Turns art, maps, fonts and music into data for `x68kit-sdk`, in a build script.
//!
//! ```no_run
//! use x68kit_assets::{Assets, Rate, Resolution};
//!
//! Assets::new(Resolution::Square256)
//!     .sprite("SHIP", "art/ship.png")
//!     .music("THEME", "sound/theme.mml")
//!     .sample("BANG", "sound/bang.wav", Rate::Hz15625)
//!     .build();
//! ```
//!
//! The program then says `mod assets { x68kit_sdk::include_assets!(); }`, and has a static of each
//! name, and `PALETTE` with all their colours. Paths start from the package's folder.
//!
//! A picture is a PNG of any kind, or an Aseprite file. Pixels that are less than half opaque are
//! transparent. In a picture that has no such pixel, pure magenta (`#FF00FF`) is.

mod error;
mod files;
mod graphics;
mod output;
mod sound;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

pub use error::Error;
use error::{InFile, Result};
use files::Files;
pub use graphics::Colors;
use graphics::Graphics;
use output::Output;
pub use x68kit_sdk::screen::Resolution;
pub use x68kit_sdk::sound::Rate;

/// A set of assets, which share their palettes and their tiles.
///
/// A game whose scenes do not fit together has a [named](Self::named) set for each.
#[must_use = "nothing is made until `build` is called"]
pub struct Assets {
    name: String,
    files: Files,
    graphics: Graphics,
    output: Output,
    errors: Vec<Error>,
}

impl Assets {
    /// An empty set for a screen, which decides the size of tiles and the speed of animations.
    pub fn new(resolution: Resolution) -> Self {
        Self {
            name: "assets".into(),
            files: Files::default(),
            graphics: Graphics::new(resolution),
            output: Output::default(),
            errors: Vec::new(),
        }
    }

    /// Gives the set another name than `"assets"`, for `include_assets!("NAME")`.
    pub fn named(mut self, name: &str) -> Self {
        self.name = name.into();
        self
    }

    /// Keeps the set to some of the palette blocks 1 to 15, and leaves the rest to other uses.
    pub fn blocks(mut self, blocks: RangeInclusive<u8>) -> Self {
        self.graphics.blocks = (1..=15).filter(|block| blocks.contains(block)).collect();
        self
    }

    /// A whole picture as one `Sprite`.
    pub fn sprite(self, name: &str, path: impl AsRef<Path>) -> Self {
        self.add(name, path, |set, asset| {
            set.graphics.add_sprite(asset, &set.files.picture(&asset.path)?)
        })
    }

    /// A grid of frames as an `Animation`, row by row, each shown for `milliseconds`. Empty frames at
    /// the end are left out.
    pub fn sprite_sheet(
        self,
        name: &str,
        path: impl AsRef<Path>,
        frame_size: [u32; 2],
        milliseconds: u32,
    ) -> Self {
        self.add(name, path, |set, asset| {
            set.graphics.add_sheet(
                asset,
                &set.files.picture(&asset.path)?,
                frame_size,
                milliseconds,
            )
        })
    }

    /// An Aseprite file's frames as an `Animation`, and each of its tags as one called `NAME_TAG`.
    #[cfg(feature = "aseprite")]
    pub fn aseprite(self, name: &str, path: impl AsRef<Path>) -> Self {
        self.add(name, path, |set, asset| {
            let file = graphics::aseprite::read(&set.files.read(&asset.path)?)?;
            set.graphics.add_frames(asset, &file.frames, &file.tags)
        })
    }

    /// A picture cut into tiles, as a `TileMap`.
    pub fn tile_map(self, name: &str, path: impl AsRef<Path>) -> Self {
        self.add(name, path, |set, asset| {
            set.graphics.add_map(
                asset,
                &set.files.picture(&asset.path)?,
                &graphics::Kinds::default(),
            )
        })
    }

    /// A Tiled map's visible layers as one `TileMap`, and its objects as `NAME_OBJECTS`.
    #[cfg(feature = "tiled")]
    pub fn tiled(self, name: &str, path: impl AsRef<Path>) -> Self {
        self.tiled_layers(name, path, &[])
    }

    /// As [`tiled`](Self::tiled), for only the layers and groups of these names.
    #[cfg(feature = "tiled")]
    pub fn tiled_layers(self, name: &str, path: impl AsRef<Path>, layers: &[&str]) -> Self {
        self.add(name, path, |set, asset| {
            let map = graphics::tiled::read(
                &mut set.files,
                &asset.path,
                layers,
                set.graphics.tile_size(),
            )?;
            let kind = format!("[x68kit_sdk::engine::Object; {}]", map.objects.len());
            set.output.public(&asset.with_suffix("objects"), &kind, &output::array(map.objects))?;
            set.graphics.add_map(asset, &map.image, &map.kinds)
        })
    }

    /// A `Picture` for the bitmap. Those with indexes share one palette, whose entry 0 is transparent.
    pub fn picture(self, name: &str, path: impl AsRef<Path>, colors: Colors) -> Self {
        self.add(name, path, |set, asset| {
            set.graphics.pictures.add(
                asset,
                &set.files.picture(&asset.path)?,
                colors,
                &mut set.output,
            )
        })
    }

    /// A grid of characters as a `PixelFont`, row by row. The set's fonts share three colours. In a
    /// picture with nothing transparent, the commonest colour is the background.
    pub fn font_sheet(
        self,
        name: &str,
        path: impl AsRef<Path>,
        cell_size: [u32; 2],
        characters: &str,
    ) -> Self {
        self.add(name, path, |set, asset| {
            let sheet = set.files.picture(&asset.path)?;
            let glyphs = graphics::font::cut_sheet(sheet, cell_size, characters)?;
            set.graphics.fonts.add(asset, glyphs)
        })
    }

    /// Some characters of a TrueType or OpenType font as a white `PixelFont`, at so many pixels to
    /// the em.
    #[cfg(feature = "truetype")]
    pub fn truetype_font(
        self,
        name: &str,
        path: impl AsRef<Path>,
        pixels: u8,
        characters: &str,
    ) -> Self {
        self.add(name, path, |set, asset| {
            let glyphs =
                graphics::truetype::rasterize(&set.files.read(&asset.path)?, pixels, characters)?;
            set.graphics.fonts.add(asset, glyphs)
        })
    }

    /// A WAV file as a `Sample` of this rate.
    pub fn sample(self, name: &str, path: impl AsRef<Path>, rate: Rate) -> Self {
        self.add(name, path, |set, asset| {
            sound::wav::convert(&set.files.read(&asset.path)?, rate)?.write(asset, &mut set.output)
        })
    }

    /// An MML, VGM or VGZ file as `Music`.
    pub fn music(self, name: &str, path: impl AsRef<Path>) -> Self {
        self.add(name, path, |set, asset| {
            sound::read(&mut set.files, &asset.path)?.write_music(asset, &mut set.output)
        })
    }

    /// An MML, VGM or VGZ file as an `Effect`, on the channels that it has notes for.
    pub fn effect(self, name: &str, path: impl AsRef<Path>) -> Self {
        self.add(name, path, |set, asset| {
            sound::read(&mut set.files, &asset.path)?.write_effect(asset, &mut set.output)
        })
    }

    /// Writes the set for `include_assets!`, and has cargo watch its files. If any is wrong, this
    /// tells cargo why and ends the build script.
    pub fn build(self) {
        for path in self.files.paths() {
            tell_cargo("rerun-if-changed", &path.display().to_string());
        }
        let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
        let path = folder.join(format!("{}.rs", self.name));
        let written = self.generate().and_then(|source| {
            fs::write(&path, source).map_err(Error::new).in_file(&path).map_err(|error| vec![error])
        });
        if let Err(errors) = written {
            for error in errors {
                tell_cargo("error", &error.to_string());
            }
            process::exit(1);
        }
    }

    /// The Rust source that [`build`](Self::build) writes, or all that is wrong.
    pub fn generate(mut self) -> std::result::Result<String, Vec<Error>> {
        if self.errors.is_empty() {
            self.errors.extend(self.graphics.write(&mut self.output).err());
        }
        if self.errors.is_empty() { Ok(self.output.into_source()) } else { Err(self.errors) }
    }

    fn add(
        mut self,
        name: &str,
        path: impl AsRef<Path>,
        import: impl FnOnce(&mut Self, &Asset) -> Result<()>,
    ) -> Self {
        let asset = Asset { name: name.into(), path: path.as_ref().into() };
        let imported = import(&mut self, &asset).in_file(&asset.path);
        self.errors.extend(imported.err());
        self
    }
}

/// The name of a static, and the file that it comes from.
#[derive(Clone)]
struct Asset {
    name: String,
    path: PathBuf,
}

impl Asset {
    /// Another static from the same file, named after a tag or the like.
    fn with_suffix(&self, suffix: &str) -> Self {
        let words = suffix.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = words.fold(self.name.clone(), |name, word| name + "_" + &word.to_uppercase());
        Self { name, path: self.path.clone() }
    }
}

/// A line break in a file's name or text must not start another instruction.
fn tell_cargo(instruction: &str, text: &str) {
    println!("cargo::{instruction}={}", text.replace(char::is_control, " "));
}

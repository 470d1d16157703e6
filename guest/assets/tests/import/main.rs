//! Files as the usual tools save them, through the public API.

mod maps;
mod pictures;
mod sounds;

use std::fs;
use std::path::PathBuf;

use png::{BitDepth, ColorType};
use x68kit_assets::{Assets, Resolution};

const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [0xFF, 0, 0, 0xFF];
const BLUE: [u8; 4] = [0, 0, 0xFF, 0xFF];

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }

    fn png(&self, name: &str, size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> PathBuf {
        self.write(
            name,
            encode(size, ColorType::Rgba, BitDepth::Eight, &pixels(size, pixel).concat(), |_| {}),
        )
    }
}

fn pixels<T>([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> T) -> Vec<T> {
    (0..width * height).map(|index| pixel(index % width, index / width)).collect()
}

fn encode(
    size: [u32; 2],
    kind: ColorType,
    depth: BitDepth,
    data: &[u8],
    adjust: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    adjust(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// A shape that looks different each way round.
fn wedge(x: u32, y: u32) -> [u8; 4] {
    match x + 2 * y {
        0..4 => RED,
        4..11 => BLUE,
        _ => CLEAR,
    }
}

fn assets() -> Assets {
    Assets::new(Resolution::Square256)
}

/// The generated source, without the lines that name files.
#[track_caller]
fn source(assets: Assets) -> String {
    let source = assets.generate().unwrap();
    source.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}

#[track_caller]
fn assert_refused(assets: Assets, parts: &[&str]) {
    assert_has(&assets.generate().unwrap_err()[0].to_string(), parts);
}

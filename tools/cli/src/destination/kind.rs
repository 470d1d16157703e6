//! Tells what a file is, so that an output replaces only a file of its own kind.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{bail, ensure};
use x68kit_formats::VolumeKind;

/// Enough of a file to recognise it.
const HEAD_SIZE: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Program,
    Png,
    Wav,
    Midi,
    Junit,
    Snapshot,
    Script,
    /// A trace, a profile, or what a port has sent.
    Log,
    Volume,
    Toml,
    Source,
}

const EXTENSIONS: [(Kind, &str); 10] = [
    (Kind::Program, "x r z elf sys"),
    (Kind::Png, "png apng"),
    (Kind::Wav, "wav"),
    (Kind::Midi, "mid midi smf"),
    (Kind::Junit, "xml"),
    (Kind::Snapshot, "snapshot"),
    (Kind::Script, "input"),
    (Kind::Volume, "d88 hdf hds img m3u rom"),
    (Kind::Toml, "toml"),
    (Kind::Source, "rs lock c h cc cpp hpp s asm has mac inc equ ld bas bat sh py mk md mml zms"),
];

/// Pictures and sound in formats that we do not write.
const OTHER_MEDIA: &str = "jpg jpeg gif bmp webp avif tif tiff ppm tga svg pdf mp4 webm mkv mov avi mp3 ogg opus flac m4a aac aif aiff";

impl Kind {
    /// Whether missing folders are made for it, as they are among a build's outputs.
    pub(super) fn gets_its_folder(self) -> bool {
        matches!(self, Self::Program | Self::Junit)
    }

    /// Refuses a name that promises another format than this.
    pub(super) fn check_name(self, path: &Path) -> anyhow::Result<()> {
        let is_media = matches!(self, Self::Png | Self::Wav | Self::Midi);
        let promises_other = has_extension(path, OTHER_MEDIA)
            || Self::of_name(path).is_some_and(|named| named != self);
        ensure!(!(is_media && promises_other), "the output is {}; name it so", self.description());
        Ok(())
    }

    /// Refuses to replace a file that is plainly something else.
    pub(super) fn check_existing(self, path: &Path) -> anyhow::Result<()> {
        let mut head = Vec::new();
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => file?.take(HEAD_SIZE).read_to_end(&mut head)?,
        };
        // Traces, profiles, scripts and snapshots go by any name.
        let is_always_known =
            matches!(self, Self::Program | Self::Png | Self::Wav | Self::Midi | Self::Junit);
        match Self::of_contents(&head).or_else(|| Self::of_name(path)) {
            _ if head.is_empty() => Ok(()),
            Some(old) if old != self => bail!("it is {}, and would be lost", old.description()),
            None if is_always_known => bail!("it is not {}, and would be lost", self.description()),
            _ => Ok(()),
        }
    }

    fn of_contents(head: &[u8]) -> Option<Self> {
        let signatures: [(_, &[u8]); 8] = [
            (Self::Program, b"HU\0"),
            (Self::Program, b"\x7FELF"),
            (Self::Png, b"\x89PNG"),
            (Self::Wav, b"RIFF"),
            (Self::Midi, b"MThd"),
            (Self::Snapshot, b"x68kit snapshot"),
            (Self::Script, b"x68kit-input"),
            (Self::Source, b"#!"),
        ];
        let is_junit = head.starts_with(b"<?xml") && head.windows(10).any(|it| it == b"<testsuite");
        let signed = signatures.into_iter().find(|(_, signature)| head.starts_with(signature));
        (signed.map(|(kind, _)| kind))
            .or(is_junit.then_some(Self::Junit))
            .or(VolumeKind::detect(b"", head).map(|_| Self::Volume))
    }

    fn of_name(path: &Path) -> Option<Self> {
        let listed = EXTENSIONS.into_iter().find(|(_, list)| has_extension(path, list));
        let is_makefile = path.file_name()?.eq_ignore_ascii_case("Makefile");
        (listed.map(|(kind, _)| kind))
            .or(is_makefile.then_some(Self::Source))
            .or(VolumeKind::detect(path.as_os_str().as_encoded_bytes(), &[]).map(|_| Self::Volume))
    }

    fn description(self) -> &'static str {
        match self {
            Self::Program => "a program",
            Self::Png => "a PNG file",
            Self::Wav => "a WAV file",
            Self::Midi => "a MIDI file",
            Self::Junit => "an XML report",
            Self::Snapshot => "a snapshot",
            Self::Script => "an input script",
            Self::Log => "a trace or a profile",
            Self::Volume => "an archive or a disk image",
            Self::Toml => "a test case or another TOML file",
            Self::Source => "a source file",
        }
    }
}

fn has_extension(path: &Path, list: &str) -> bool {
    path.extension().is_some_and(|it| list.split(' ').any(|known| it.eq_ignore_ascii_case(known)))
}

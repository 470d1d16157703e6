//! Reads the file that a command is to look at, wherever it lies.

use std::path::Path;

use anyhow::Context;
use x68kit_formats::{Executable, Volume, VolumeKind};
use x68kit_host::file;

pub(super) struct Source {
    /// As the user wrote it, with an extension added for a built-in.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    /// Reads a host file, a member of an archive as in `TOOLS.LZH/wc.x`, or a built-in program.
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        if let Some(bytes) = x68kit_roms::guest(&name) {
            return Ok(Self { name: name + ".x", bytes: bytes.to_vec() });
        }
        let file = path.ancestors().find(|file| file.is_file()).unwrap_or(path);
        let kind = VolumeKind::from_name_and_size(file.as_os_str().as_encoded_bytes(), 0);
        let bytes = file::read(
            file,
            kind.map_or(0, VolumeKind::max_megabytes).max(Executable::FILE_MEGABYTES),
        );
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        let inside = path.strip_prefix(file)?.to_string_lossy();
        let (name, bytes) = Volume::extract(file.display().to_string(), bytes, &inside)?;
        Ok(Self { name, bytes })
    }

    pub(super) fn kind(&self) -> Option<VolumeKind> {
        VolumeKind::detect(self.name.as_bytes(), &self.bytes)
    }

    /// What the file holds, if it is an archive or a disk image.
    pub(super) fn volume(&self) -> anyhow::Result<Option<(VolumeKind, Volume)>> {
        let unpack = |kind| Volume::parse(&self.bytes, kind).map(|volume| (kind, volume));
        self.kind().map(unpack).transpose().context(self.name.clone())
    }

    pub(super) fn program(&self) -> anyhow::Result<Executable> {
        let extension = Path::new(&self.name).extension().unwrap_or_default();
        let is_list = ["m3u", "m3u8"].iter().any(|it| extension.eq_ignore_ascii_case(it));
        anyhow::ensure!(!is_list, "{} is a list of disks; name one of them", self.name);
        Executable::detect_and_parse(self.name.as_bytes(), &self.bytes).context(self.name.clone())
    }
}

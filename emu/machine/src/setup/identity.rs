//! Works out what tells a program from every other.

use x68kit_formats::{Digest, sjis};
use x68kit_human68k::drives::Drives;

use super::locate::Located;
use super::{Program, Setup};
use crate::ProgramId;

impl Setup {
    pub(super) fn identify(&self, drives: &Drives, program: &Located) -> ProgramId {
        if let Program::BuiltIn { name, .. } = &self.program {
            return ProgramId::BuiltIn(name.clone());
        }
        let name = sjis::decode(program.path.name().unwrap_or_default());
        let place = sjis::to_uppercase(&program.path.components.join(&b'\\'));
        let in_volume = drives.volume(program.path.drive).map(|volume| volume.digest.join(&place));
        let code = match in_volume {
            // The snapshot has the volume as the guest left it, with any change to the program.
            Some(member) if drives.is_original(&program.path) => member,
            // What a batch file runs depends on where it lies.
            _ if name.to_ascii_lowercase().ends_with(".bat") => {
                Digest::of(&program.bytes).join(&place)
            }
            _ => Digest::of(&program.bytes),
        };
        // The window keeps its snapshots in the current folder, so the two may move together.
        #[cfg(feature = "host")]
        let place = program.host_path.as_deref().map_or(place, |path| {
            let folder = self.host.current_folder.as_deref().unwrap_or("/".as_ref());
            let way = x68kit_host::file::relative(path, folder);
            way.iter().map(std::ffi::OsStr::as_encoded_bytes).collect::<Vec<_>>().join(&b'/')
        });
        ProgramId::File { name, code, title: in_volume.unwrap_or_else(|| Digest::of(&place)) }
    }
}

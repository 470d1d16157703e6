//! Works out what tells a program from every other.

use std::path::{Path, PathBuf};

use x68kit_formats::{Digest, sjis};

use super::locate::Located;
use crate::ProgramId;

/// `current_folder` is where the user is, and so where the window keeps its snapshots.
pub(super) fn identify(program: &Located, current_folder: Option<&Path>) -> ProgramId {
    let name = sjis::decode(program.path.name().unwrap_or_default());
    let place = sjis::to_uppercase(program.path.to_string().as_bytes());
    let mut code = Digest::of(&program.bytes);
    // What a batch file runs depends on where it lies.
    if name.to_ascii_lowercase().ends_with(".bat") {
        code = code.join(&place);
    }
    let title = match &program.host_path {
        Some(path) => Digest::of(relative(path, current_folder).as_os_str().as_encoded_bytes()),
        None => Digest::of(&place),
    };
    ProgramId::File { name, code, title }
}

/// The way to `path` from `folder`, which stays the same if the two move together.
fn relative(path: &Path, folder: Option<&Path>) -> PathBuf {
    let resolve = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (path, folder) = (resolve(path), folder.map(resolve).unwrap_or_default());
    let shared = path.iter().zip(&folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".as_ref());
    up.chain(path.iter().skip(shared)).collect()
}

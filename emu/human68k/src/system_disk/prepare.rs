//! What is added to a copy of the system disk.

use x68kit_formats::saves::{Changes, SavedContents, SavedFile};
use x68kit_formats::{Disk, EditError, Executable, Format, Timestamp};

use super::{Stub, launch};
use crate::drives::Attributes;

const CONFIG: &[u8] = b"CONFIG.SYS";
const DRIVER: &[u8] = b"X68KIT.SYS";
const LAUNCHER: &[u8] = b"X68KIT.R";
/// Of two lines for one setting, Human68k takes the first.
const FIRST_LINES: &[u8] = b"SHELL=\\X68KIT.R\r\nLASTDRIVE=Z:\r\n";
/// Last, so that the disk's own drivers get the letters that they expect.
const LAST_LINES: &[u8] = b"\r\nDEVICE=\\X68KIT.SYS\r\n";
const END_OF_TEXT: u8 = 0x1A;

/// Makes a system disk start the launcher, and protects it.
pub fn prepare(disk: &mut Disk) -> Result<(), EditError> {
    let config = disk.read_file(&[CONFIG.into()]).unwrap_or_default();
    let own_lines = config.split(|&byte| byte == END_OF_TEXT).next().unwrap_or_default();
    let config = [FIRST_LINES, own_lines, LAST_LINES].concat();
    let files = [(CONFIG, config), (DRIVER, driver()), (LAUNCHER, launch::program())];
    let files = files.map(|(name, bytes)| {
        let (path, contents) = (vec![name.to_vec()], SavedContents::Written(bytes));
        let (attributes, modified) = (Attributes::ARCHIVE.0, Timestamp::default());
        (path.clone(), Some(SavedFile { path, attributes, modified, contents }))
    });
    disk.is_protected = true;
    disk.apply_files(&Changes { files: files.into(), ..Changes::default() })
}

/// A .X file that holds nothing but a device header.
fn driver() -> Vec<u8> {
    const NO_NEXT: [u8; 4] = [0xFF; 4];
    const REMOTE: [u8; 2] = [0x20, 0x00];
    let [strategy, interrupt] =
        [Stub::Strategy, Stub::Interrupt].map(|it| it.address().0.to_be_bytes());
    let header = [&NO_NEXT[..], &REMOTE, &strategy, &interrupt, b"\x01X68KIT "].concat();
    let file = Executable::parse(&header, Format::R).ok().and_then(|it| it.to_x().ok());
    file.unwrap_or_else(|| unreachable!("any bytes make a .R file, and that a .X file"))
}

//! An open file or device. Duplicated handles share one, and so share its position.

use serde::{Deserialize, Serialize};
use x68kit_iocs::call::Stream;
use x68kit_m68k::Address;

use crate::drives::{FileId, GuestPath};

/// A character device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Device {
    /// The keyboard and the screen, and the host's stream that shows the same text.
    Console(Stream),
    Null,
    Aux,
    /// PRN, which takes text.
    Printer,
    /// LPT, which takes the printer's own codes.
    RawPrinter,
    Clock,
    /// One that a resident program has added, by its header.
    Resident(Address),
}

/// What a channel was opened for, by the number that `_OPEN` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mode {
    Read,
    Write,
    Both,
}

/// What a channel leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Target {
    Device(Device),
    /// The host's stdin, when that is a file or a pipe.
    HostStdin,
    File(FileId),
}

/// An open file or device.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Channel {
    pub target: Target,
    pub mode: Mode,
    /// For a device: no line editing and no break check.
    pub is_raw: bool,
    /// For the console: the host's stream goes to a file or pipe, and programs are told so.
    pub is_captured: bool,
    /// For a file: what it was opened as.
    pub path: GuestPath,
    pub position: u32,
    /// The ranges of a file that other channels may not touch.
    pub locks: Vec<std::ops::Range<u32>>,
}

impl Channel {
    fn new(target: Target, path: GuestPath, mode: Mode) -> Self {
        Self {
            target,
            mode,
            is_raw: false,
            is_captured: false,
            path,
            position: 0,
            locks: Vec::new(),
        }
    }

    pub(crate) fn device(device: Device, mode: Mode) -> Self {
        let is_raw = device == Device::Null;
        Self { is_raw, ..Self::new(Target::Device(device), GuestPath::default(), mode) }
    }

    pub(crate) fn file(file: FileId, path: GuestPath, mode: Mode) -> Self {
        Self::new(Target::File(file), path, mode)
    }

    pub(crate) fn host_stdin() -> Self {
        Self::new(Target::HostStdin, GuestPath::default(), Mode::Read)
    }

    /// The word that `_IOCTRL` gives.
    pub(crate) fn information(&self) -> u16 {
        const DEVICE: u16 = 0x80C0;
        /// The drivers of floppies and hard disks all have this attribute.
        const DISK: u16 = 0x4000;
        let (Target::Device(device), false) = (self.target, self.is_captured) else {
            return DISK | u16::from(self.path.drive.index());
        };
        let kind = match device {
            Device::Console(_) => 0x03,
            Device::Null => 0x04,
            Device::Clock => 0x08,
            Device::Aux | Device::Printer | Device::RawPrinter | Device::Resident(_) => 0,
        };
        DEVICE | kind | if self.is_raw { RAW } else { 0 }
    }
}

/// In the information word.
pub(crate) const RAW: u16 = 0x20;

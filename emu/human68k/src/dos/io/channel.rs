//! An open file or device. Duplicated handles share one, and so share its position.

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

use crate::drives::{FileId, GuestPath};
use crate::host::Stream;

/// A character device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::dos) enum Device {
    /// The keyboard and the screen, and the host's stream that shows the same text.
    Console(Stream),
    Null,
    Aux,
    Printer,
    Clock,
}

const DEVICE_NAMES: [(&[u8], Device); 6] = [
    (b"CON", Device::Console(Stream::Stdout)),
    (b"NUL", Device::Null),
    (b"AUX", Device::Aux),
    (b"PRN", Device::Printer),
    (b"LPT", Device::Printer),
    (b"CLOCK", Device::Clock),
];

impl Device {
    /// The device that a file name stands for, in whatever directory.
    pub(in crate::dos) fn named(name: &[u8]) -> Option<Self> {
        let found = DEVICE_NAMES.iter().find(|(known, _)| sjis::eq_ignore_case(known, name));
        found.map(|&(_, device)| device)
    }

    pub(super) fn name(self) -> &'static [u8] {
        DEVICE_NAMES.iter().find(|&&(_, device)| device == self).unwrap_or(&DEVICE_NAMES[0]).0
    }
}

/// What a channel was opened for, by the number that `_OPEN` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::dos) enum Mode {
    Read,
    Write,
    Both,
}

/// What a channel leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Target {
    Device(Device),
    /// The host's stdin, when that is a file or a pipe.
    HostStdin,
    File(FileId),
}

/// An open file or device.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::dos) struct Channel {
    pub(super) target: Target,
    pub(super) mode: Mode,
    /// For a device: no line editing and no break check.
    pub(super) is_raw: bool,
    /// For a file: what it was opened as.
    pub(super) path: GuestPath,
    pub(super) position: u32,
    /// The ranges of a file that other channels may not touch.
    pub(super) locks: Vec<std::ops::Range<u32>>,
}

impl Channel {
    fn new(target: Target, path: GuestPath, mode: Mode) -> Self {
        Self { target, mode, is_raw: false, path, position: 0, locks: Vec::new() }
    }

    pub(in crate::dos) fn device(device: Device, mode: Mode) -> Self {
        Self::new(Target::Device(device), GuestPath::default(), mode)
    }

    pub(in crate::dos) fn file(file: FileId, path: GuestPath, mode: Mode) -> Self {
        Self::new(Target::File(file), path, mode)
    }

    pub(super) fn host_stdin() -> Self {
        Self::new(Target::HostStdin, GuestPath::default(), Mode::Read)
    }

    /// The word that `_IOCTRL` gives.
    pub(super) fn information(&self) -> u16 {
        const DEVICE: u16 = 0x80C0;
        let Target::Device(device) = self.target else { return self.path.drive.index().into() };
        let kind = match device {
            Device::Console(_) => 0x03,
            Device::Null => 0x04,
            Device::Clock => 0x08,
            Device::Aux | Device::Printer => 0,
        };
        DEVICE | kind | if self.is_raw { RAW } else { 0 }
    }
}

/// In the information word.
pub(super) const RAW: u16 = 0x20;

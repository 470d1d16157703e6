//! An open file or device. Duplicated handles share one, and so share its position.

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;
use x68kit_m68k::Address;

use super::driver;
use crate::drives::{FileId, GuestPath};
use crate::guest::{Fault, Guest};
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
    /// One that a resident program has added, by its header.
    Resident(Address),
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
    pub(in crate::dos) fn named(guest: &mut Guest, name: &[u8]) -> Result<Option<Self>, Fault> {
        let own = DEVICE_NAMES.iter().find(|(known, _)| sjis::eq_ignore_case(known, name));
        Ok(own.map(|&(_, device)| device).or(driver::find(guest, name)?.map(Self::Resident)))
    }

    pub(super) fn name(self, guest: &mut Guest) -> Result<Vec<u8>, Fault> {
        if let Self::Resident(header) = self {
            return driver::name(guest, header);
        }
        let own = DEVICE_NAMES.iter().find(|&&(_, device)| device == self);
        Ok(own.unwrap_or(&DEVICE_NAMES[0]).0.to_vec())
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
    /// For the console: the host's stream goes to a file or pipe, and programs are told so.
    pub(super) is_captured: bool,
    /// For a file: what it was opened as.
    pub(super) path: GuestPath,
    pub(super) position: u32,
    /// The ranges of a file that other channels may not touch.
    pub(super) locks: Vec<std::ops::Range<u32>>,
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
        let (Target::Device(device), false) = (self.target, self.is_captured) else {
            return self.path.drive.index().into();
        };
        let kind = match device {
            Device::Console(_) => 0x03,
            Device::Null => 0x04,
            Device::Clock => 0x08,
            Device::Aux | Device::Printer | Device::Resident(_) => 0,
        };
        DEVICE | kind | if self.is_raw { RAW } else { 0 }
    }
}

/// In the information word.
pub(super) const RAW: u16 = 0x20;

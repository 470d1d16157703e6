//! Decodes the first byte of a command.

use serde::{Deserialize, Serialize};

/// Multi-track: side 1 follows side 0.
pub(super) const MT: u8 = 0x80;
/// MFM, and not FM.
pub(super) const MF: u8 = 0x40;
/// Skip the sectors that have the other data mark.
pub(super) const SK: u8 = 0x20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Transfer(Operation),
    Specify,
    SenseDeviceStatus,
    Recalibrate,
    SenseInterruptStatus,
    Seek,
    Invalid,
}

/// A command that has an execution phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Operation {
    ReadData,
    ReadDeletedData,
    /// Reads a track's sectors in the order that they come.
    ReadDiagnostic,
    ReadId,
    WriteData,
    WriteDeletedData,
    /// Formats a track.
    WriteId,
    ScanEqual,
    ScanLowOrEqual,
    ScanHighOrEqual,
}

impl Command {
    pub(super) fn decode(byte: u8) -> Self {
        match byte & 0x1F {
            0x02 => Self::Transfer(Operation::ReadDiagnostic),
            0x03 => Self::Specify,
            0x04 => Self::SenseDeviceStatus,
            0x05 => Self::Transfer(Operation::WriteData),
            0x06 => Self::Transfer(Operation::ReadData),
            0x07 => Self::Recalibrate,
            0x08 => Self::SenseInterruptStatus,
            0x09 => Self::Transfer(Operation::WriteDeletedData),
            0x0A => Self::Transfer(Operation::ReadId),
            0x0C => Self::Transfer(Operation::ReadDeletedData),
            0x0D => Self::Transfer(Operation::WriteId),
            0x0F => Self::Seek,
            0x11 => Self::Transfer(Operation::ScanEqual),
            0x19 => Self::Transfer(Operation::ScanLowOrEqual),
            0x1D => Self::Transfer(Operation::ScanHighOrEqual),
            _ => Self::Invalid,
        }
    }

    /// How many bytes it has, with the first.
    pub(super) fn length(self) -> usize {
        match self {
            Self::SenseInterruptStatus | Self::Invalid => 1,
            Self::SenseDeviceStatus | Self::Recalibrate | Self::Transfer(Operation::ReadId) => 2,
            Self::Specify | Self::Seek => 3,
            Self::Transfer(Operation::WriteId) => 6,
            Self::Transfer(_) => 9,
        }
    }
}

impl Operation {
    /// Whether its data goes toward the CPU.
    pub(super) fn is_read(self) -> bool {
        matches!(self, Self::ReadData | Self::ReadDeletedData | Self::ReadDiagnostic | Self::ReadId)
    }

    pub(super) fn is_write(self) -> bool {
        matches!(self, Self::WriteData | Self::WriteDeletedData | Self::WriteId)
    }

    pub(super) fn is_scan(self) -> bool {
        !self.is_read() && !self.is_write()
    }
}

//! The bits of the status registers, by the data sheet's names.

/// The main status register.
pub(super) mod main {
    /// Request for master: the data register is ready.
    pub(crate) const RQM: u8 = 0x80;
    /// Its direction is toward the CPU.
    pub(crate) const DIO: u8 = 0x40;
    /// A command is being executed without DMA.
    pub(crate) const NDM: u8 = 0x20;
    /// The controller is busy.
    pub(crate) const CB: u8 = 0x10;
}

pub(super) mod st0 {
    /// Invalid command.
    pub(crate) const IC: u8 = 0x80;
    /// Abnormal termination.
    pub(crate) const AT: u8 = 0x40;
    /// Seek end.
    pub(crate) const SE: u8 = 0x20;
    /// Equipment check: track 0 was not found.
    pub(crate) const EC: u8 = 0x10;
    /// Not ready.
    pub(crate) const NR: u8 = 0x08;
}

pub(super) mod st1 {
    /// End of cylinder.
    pub(crate) const EN: u8 = 0x80;
    /// Data error: a CRC is wrong.
    pub(crate) const DE: u8 = 0x20;
    /// Overrun.
    pub(crate) const OR: u8 = 0x10;
    /// No data: there is no such sector.
    pub(crate) const ND: u8 = 0x04;
    /// Not writable.
    pub(crate) const NW: u8 = 0x02;
    /// Missing address mark.
    pub(crate) const MA: u8 = 0x01;
}

pub(super) mod st2 {
    /// Control mark: the data mark is of the other kind.
    pub(crate) const CM: u8 = 0x40;
    /// The wrong CRC is that of the data.
    pub(crate) const DD: u8 = 0x20;
    /// No cylinder: the IDs name another.
    pub(crate) const NC: u8 = 0x10;
    /// Scan equal hit.
    pub(crate) const SH: u8 = 0x08;
    /// Scan not satisfied.
    pub(crate) const SN: u8 = 0x04;
    /// Bad cylinder: the IDs name $FF.
    pub(crate) const BC: u8 = 0x02;
    /// The missing mark is that of the data.
    pub(crate) const MD: u8 = 0x01;
}

pub(super) mod st3 {
    /// Write protected.
    pub(crate) const WP: u8 = 0x40;
    /// Ready.
    pub(crate) const RY: u8 = 0x20;
    /// Track 0.
    pub(crate) const T0: u8 = 0x10;
    /// Two sides.
    pub(crate) const TS: u8 = 0x08;
}

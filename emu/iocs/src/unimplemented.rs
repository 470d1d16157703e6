//! The IOCS calls that are stubs, or missing.

use crate::prelude::*;

/// Programs poll most of these, and would take the -1 of a missing call for a yes.
pub(crate) const STUBS: &[Call] = stub_calls![
    /// Serves the pop-up calculator, which never pops up.
    0x7E DENSNS = 0, 60;
    /// Where the machine started from: always the first hard disk.
    0x8E BOOTINF = 0x80, 40;
];

pub(crate) const MISSING: &[Call] = missing_calls![
    /// There is no television to control.
    0x0A OPT2TVON;
    /// There is no television to control.
    0x0B OPT2TVOFF;
    /// There is no television to control.
    0x0C TVCTRL;
    /// A hook into the ROM's own routines.
    0x38 CHR_ADR;
    /// A hook into the ROM's own routines.
    0x39 SETBEEP;
    /// Drives have no sectors.
    0x40 B_SEEK;
    /// Drives have no sectors.
    0x41 B_VERIFY;
    /// Drives have no sectors.
    0x42 B_READDI;
    /// Drives have no sectors.
    0x43 B_DSKINI;
    /// Drives have no sectors.
    0x44 B_DRVSNS;
    /// Drives have no sectors.
    0x45 B_WRITE;
    /// Drives have no sectors.
    0x46 B_READ;
    /// Drives have no sectors.
    0x47 B_RECALI;
    /// Drives have no sectors.
    0x48 B_ASSIGN;
    /// Drives have no sectors.
    0x49 B_WRITED;
    /// Drives have no sectors.
    0x4A B_READID;
    /// Drives have no sectors.
    0x4B B_BADFMT;
    /// Drives have no sectors.
    0x4C B_READDL;
    /// Drives have no sectors.
    0x4D B_FORMAT;
    /// Drives have no sectors.
    0x4E B_DRVCHK;
    /// Drives have no sectors.
    0x4F B_EJECT;
    /// Drives have no sectors.
    0xF5 SCSIDRV;
    /// Part of Japanese input.
    0xA3 RMACNV;
    /// A driver supplies it.
    0xF0 OPMDRV;
    /// A driver supplies it.
    0xF1 RSDRV;
    /// A driver supplies it.
    0xF2 A_JOY;
    /// A driver supplies it.
    0xF3 MUSICDRV;
    /// A driver supplies it.
    0xF8 HIMEM;
    /// Part of the ROM's error box.
    0xFD ABORTRST;
    /// Part of the ROM's error box.
    0xFE IPLERR;
    /// Part of the ROM's error box.
    0xFF ABORTJOB;
];

//! The IOCS calls that are stubs, or missing.

use crate::prelude::*;

/// Programs poll most of these, and would take the -1 of a missing call for a yes.
pub(crate) const STUBS: &[Call] = stub_calls![
    /// Serves the pop-up calculator, which never pops up.
    0x7E DENSNS = 0, 60;
];

pub(crate) const MISSING: &[Call] = missing_calls![
    /// There is no television to control.
    0x0A OPT2TVON;
    /// There is no television to control.
    0x0B OPT2TVOFF;
    /// There is no television to control.
    0x0C TVCTRL;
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
];

//! A SASI or SCSI bus, with hard disks as its targets. They answer at once, and never disconnect.
//!
//! References: ANSI X3.131 for the phases and commands, and XEiJ's `HDC.java` for SASI's own.

mod commands;

use serde::{Deserialize, Serialize};
use x68kit_formats::DiskKind;

use crate::device::prelude::*;
use crate::disk_set::DiskSet;

/// What the target expects of the host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "these are the standard's names")]
pub enum Phase {
    #[default]
    BusFree,
    Command,
    DataIn,
    DataOut,
    Status,
    MessageIn,
}

impl Phase {
    /// The levels of MSG, C/D and I/O.
    pub fn signals(self) -> [bool; 3] {
        match self {
            Self::BusFree | Self::DataOut => [false, false, false],
            Self::DataIn => [false, false, true],
            Self::Command => [false, true, false],
            Self::Status => [false, true, true],
            Self::MessageIn => [true, true, true],
        }
    }
}

/// The bus and its disks. SCSI disks have the IDs from 0 up. Each SASI ID has two, as its units.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiskBus {
    pub(crate) disks: DiskSet,
    phase: Phase,
    target: u8,
    command: Vec<u8>,
    #[serde(with = "serde_bytes")]
    data: Vec<u8>,
    position: usize,
    /// Why the last command has failed.
    sense: Option<commands::Sense>,
}

impl DiskBus {
    /// Whether no disk is on it.
    pub fn is_empty(&self) -> bool {
        self.disks.all().is_empty()
    }

    /// What the target expects next.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Begins a command, and says whether the target is there.
    pub fn select(&mut self, id: u8) -> bool {
        self.release();
        self.target = id;
        let is_there = id < 8 && self.disk_number(0).is_some();
        self.phase = if is_there { Phase::Command } else { Phase::BusFree };
        is_there
    }

    /// Frees the bus, as its reset line does.
    pub fn release(&mut self) {
        (self.phase, self.command, self.data, self.position) = Default::default();
    }

    /// Gives the target a byte of a command or of data.
    pub fn send(&mut self, byte: u8) {
        match self.phase {
            Phase::Command => {
                self.command.push(byte);
                if self.command.len() >= self.command_length() {
                    self.begin();
                }
            }
            Phase::DataOut => {
                if let Some(place) = self.data.get_mut(self.position) {
                    *place = byte;
                }
                if self.step() {
                    self.complete();
                }
            }
            phase => log::debug!("a hard disk ignores a byte in the phase {phase:?}"),
        }
    }

    /// Takes a byte of data, the status or the message.
    pub fn receive(&mut self) -> u8 {
        let byte = self.peek();
        match self.phase {
            Phase::DataIn => _ = self.step(),
            Phase::Status => self.phase = Phase::MessageIn,
            Phase::MessageIn => self.release(),
            _ => {}
        }
        byte
    }

    pub(crate) fn peek(&self) -> u8 {
        const CHECK_CONDITION: u8 = 2;
        match self.phase {
            Phase::DataIn => self.data.get(self.position).copied().unwrap_or(0),
            Phase::Status if self.sense.is_some() => CHECK_CONDITION,
            Phase::Status | Phase::MessageIn => 0,
            _ => 0xFF,
        }
    }

    /// Counts a byte of data, and says whether it was the last.
    fn step(&mut self) -> bool {
        self.position = self.position.saturating_add(1);
        let is_last = self.position >= self.data.len();
        if is_last {
            self.phase = Phase::Status;
        }
        is_last
    }

    fn is_sasi(&self) -> bool {
        self.disks.all().first().is_some_and(|disk| disk.kind() == DiskKind::Sasi)
    }

    fn disk_number(&self, unit: u8) -> Option<usize> {
        let units = if self.is_sasi() { 2 } else { 1 };
        let number = usize::from(self.target) * usize::from(units) + usize::from(unit);
        (unit < units && number < self.disks.all().len()).then_some(number)
    }

    fn command_length(&self) -> usize {
        match self.command[0] >> 5 {
            1 | 2 => 10,
            5 => 12,
            _ => 6,
        }
    }
}

/// As a device by itself it is the SCSI bus, which has no addresses.
impl Device for DiskBus {
    type Output = ();

    fn new(_: Config) -> Self {
        Self::default()
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<()> {
        self.release();
        None
    }
}

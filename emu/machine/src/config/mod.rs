//! The configuration of a machine, which flags, test cases, scripts and snapshots share.

mod settings;
pub mod spelling;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use x68kit_formats::DateTime;
use x68kit_hardware::{PadKind, Peripheral};
use x68kit_human68k::drives::Protection;

pub use settings::Setting;

/// Which X68000 it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// The X68000 PRO, at 10 MHz.
    Pro,
    /// The X68000 XVI, at 16.67 MHz.
    Xvi,
}

impl Model {
    /// The CPU's clock, unless the configuration gives another.
    pub fn clock_hz(self) -> u32 {
        match self {
            Self::Pro => 10_000_000,
            Self::Xvi => 16_670_000,
        }
    }
}

/// How long memory and the chips take to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Timing {
    /// As on the real model: DRAM refresh, wait states, and DMA that takes the bus.
    Real,
    /// No wait states, refresh or DMA time: the cycles that the 68000's manual counts.
    NoWait,
}

/// The system software that runs on the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Firmware {
    /// None. The program is the ROM from `$FF0000` on, and starts with its two reset vectors.
    None,
    /// The IOCS alone. The program starts at `$2000` in supervisor state, as a boot sector does.
    Iocs,
    /// The IOCS, Human68k and FLOAT2.X.
    Dos,
}

/// A folder, an archive or a disk image of the host's, as a drive.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DriveConfig {
    /// From A to Z.
    pub letter: char,
    /// Where it is on the host.
    pub path: PathBuf,
    /// Whether the guest may change it.
    pub protection: Protection,
}

/// What a machine is, and what it is given. Whatever is left out comes from the configuration
/// [beneath](Self::or) it, and in the end from [`Config::DEFAULT`].
///
/// Each field is a [`Setting`], whose name and text are the same in every file and flag. That text
/// is also the serialised form, which leaves out the paths, as they are those of one host.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
#[non_exhaustive]
pub struct Config {
    /// Which X68000 it is.
    pub model: Option<Model>,
    /// The CPU's clock, from 1 to 1,000 MHz, in place of the model's.
    pub clock_hz: Option<u32>,
    /// The size of main memory, from 1 to 12.
    pub memory_megabytes: Option<u32>,
    /// How long memory and the chips take to answer.
    pub timing: Option<Timing>,
    /// The system software.
    pub firmware: Option<Firmware>,
    /// The devices and boards that it has beyond the usual.
    pub attached: Vec<Peripheral>,
    /// What is in each joystick port, in place of a standard pad.
    pub pads: [Option<PadKind>; 2],
    /// An IPL ROM of the user's, in place of ours.
    pub rom: Option<PathBuf>,
    /// A disk whose Human68k runs the program, in place of ours.
    pub system: Option<PathBuf>,
    /// The guest's date and time at the start.
    pub date: Option<DateTime>,
    /// The host's folders, archives and disk images that the guest sees.
    pub drives: Vec<DriveConfig>,
    /// The guest's first directory, such as `B:\GAME`.
    pub start_in: Option<String>,
    /// The names and values of the guest's environment.
    pub environment: Vec<(String, String)>,
}

impl Config {
    /// The machine of version 1 of the snapshot and script formats, which name none. This never
    /// changes: a setting that is added gets the value that such files were made with.
    pub const VERSION_1: Self = Self {
        model: Some(Model::Pro),
        clock_hz: None,
        memory_megabytes: Some(12),
        timing: Some(Timing::NoWait),
        firmware: Some(Firmware::Dos),
        attached: Vec::new(),
        pads: [None; 2],
        rom: None,
        system: None,
        date: None,
        drives: Vec::new(),
        start_in: None,
        environment: Vec::new(),
    };

    /// The machine of a new run.
    pub const DEFAULT: Self = {
        let mut config = Self::VERSION_1;
        config.timing = Some(Timing::Real);
        config
    };

    /// This configuration, with what it leaves out taken from `beneath`.
    #[must_use]
    pub fn or(self, beneath: Self) -> Self {
        let mut merged = Self {
            model: self.model.or(beneath.model),
            // A model brings its own clock.
            clock_hz: self.clock_hz.or(beneath.clock_hz.filter(|_| {
                self.model.is_none() || beneath.model.is_none() || self.model == beneath.model
            })),
            memory_megabytes: self.memory_megabytes.or(beneath.memory_megabytes),
            timing: self.timing.or(beneath.timing),
            firmware: self.firmware.or(beneath.firmware),
            attached: beneath.attached,
            pads: [0, 1].map(|port| self.pads[port].or(beneath.pads[port])),
            rom: self.rom.or(beneath.rom),
            system: self.system.or(beneath.system),
            date: self.date.or(beneath.date),
            start_in: self.start_in.or(beneath.start_in),
            drives: [beneath.drives, self.drives].concat(),
            environment: beneath.environment,
        };
        self.environment.iter().for_each(|(name, value)| merged.set_variable(name, value));
        self.attached.iter().for_each(|&peripheral| merged.attach(peripheral));
        merged
    }

    /// The same machine, with nothing left to a default that a later release might change.
    #[must_use]
    pub fn completed(self) -> Self {
        let config = self.or(Self::DEFAULT);
        Self {
            clock_hz: config.clock_hz.or(config.model.map(Model::clock_hz)),
            date: Some(config.date.unwrap_or_default()),
            ..config
        }
    }

    /// Adds a device or a board, unless it is there.
    pub fn attach(&mut self, peripheral: Peripheral) {
        if !self.attached.contains(&peripheral) {
            self.attached.push(peripheral);
        }
    }

    /// Whether the drive `letter` is given.
    pub fn has_drive(&self, letter: char) -> bool {
        self.drives.iter().any(|drive| drive.letter.eq_ignore_ascii_case(&letter))
    }

    /// What is stored of it.
    pub(crate) fn without_paths(self) -> Self {
        Self { drives: Vec::new(), rom: None, system: None, ..self }
    }

    pub(crate) fn add_drive(&mut self, letter: char, path: PathBuf, protection: Protection) {
        self.drives.push(DriveConfig { letter, path, protection });
    }

    pub(crate) fn set_variable(&mut self, name: &str, value: &str) {
        self.environment.retain(|(known, _)| known != name);
        self.environment.push((name.to_owned(), value.to_owned()));
    }
}

/// The texts of each setting that is given, by its name.
type Stored = BTreeMap<String, Vec<String>>;

impl From<Config> for Stored {
    fn from(config: Config) -> Self {
        let config = config.without_paths();
        let texts = Setting::ALL.iter().map(|setting| (setting.name.into(), setting.get(&config)));
        texts.filter(|(_, texts)| !texts.is_empty()).collect()
    }
}

impl TryFrom<Stored> for Config {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let mut config = Self::default();
        for (name, texts) in stored {
            let setting = Setting::named(&name)
                .ok_or_else(|| format!("this x68kit lacks the setting `{name}`"))?;
            texts.iter().try_for_each(|text| setting.set(&mut config, text))?;
        }
        Ok(config.without_paths())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(settings: &[(&str, &str)]) -> Config {
        let mut config = Config::default();
        for (name, text) in settings {
            Setting::named(name).unwrap().set(&mut config, text).unwrap();
        }
        config
    }

    #[test]
    fn every_setting_but_the_paths_is_stored_and_read_back() {
        let given = config(&[
            ("model", "XVI"),
            ("clock", "16.666667 MHz"),
            ("memory", "2M"),
            ("timing", "no-wait"),
            ("firmware", "iocs"),
            ("attach", "midi"),
            ("pad1", "six-button"),
            ("pad2", "cyber-stick"),
            ("date", "1993-04-05"),
            ("start_in", r"B:\GAME"),
            ("env", "z=1=2"),
            ("env", "a="),
            ("read-only", "b:=private"),
        ]);
        assert_eq!(given.clock_hz, Some(16_666_667));
        let stored = Stored::from(given.clone());
        assert_eq!(stored.len(), Setting::ALL.len() - 4);
        assert_eq!(Config::try_from(stored), Ok(given.without_paths()));
    }

    #[test]
    fn a_model_brings_its_clock_unless_one_is_given_with_it() {
        let recorded = config(&[("model", "pro"), ("clock", "25")]);
        let clock = |above: &[_]| config(above).or(recorded.clone()).completed().clock_hz;
        assert_eq!(clock(&[]), Some(25_000_000));
        assert_eq!(clock(&[("model", "xvi")]), Some(16_670_000));
        assert_eq!(clock(&[("model", "xvi"), ("clock", "10")]), Some(10_000_000));
    }
}

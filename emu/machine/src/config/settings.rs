//! The table of settings: each one's name, help, and conversions to and from text.

use x68kit_formats::DateTime;
use x68kit_hardware::{PadKind, Peripheral};
use x68kit_human68k::drives::Protection;

use super::{Config, Firmware, Model, Timing, spelling};

const MODELS: &[(&str, Model)] = &[("pro", Model::Pro), ("xvi", Model::Xvi)];
const TIMINGS: &[(&str, Timing)] = &[("real", Timing::Real), ("no-wait", Timing::NoWait)];
const FIRMWARES: &[(&str, Firmware)] =
    &[("dos", Firmware::Dos), ("iocs", Firmware::Iocs), ("none", Firmware::None)];
const PERIPHERALS: &[(&str, Peripheral)] =
    &[("serial", Peripheral::Serial), ("printer", Peripheral::Printer), ("midi", Peripheral::Midi)];
const PADS: &[(&str, PadKind)] = &[
    ("standard", PadKind::Standard),
    ("six-button", PadKind::SixButton),
    ("cyber-stick", PadKind::CyberStick),
    ("cyber-stick-digital", PadKind::CyberStickDigital),
];

/// One field of a [`Config`], as flags and files spell it.
#[derive(Debug)]
pub struct Setting {
    /// Its flag without the dashes, and its key in files.
    pub name: &'static str,
    /// What stands for its value in help.
    pub value_name: &'static str,
    /// One line that explains it.
    pub help: &'static str,
    /// Whether it may be given more than once.
    pub repeats: bool,
    /// Whether it describes the machine itself, and not the surroundings of its program. Only
    /// these are recorded in an input script, which must never reach the host's files.
    pub is_of_machine: bool,
    get: fn(&Config) -> Vec<String>,
    set: fn(&mut Config, &str) -> Result<(), String>,
}

impl Setting {
    /// Every setting.
    pub const ALL: &[Self] = &[
        Self {
            name: "drive",
            value_name: "A=PATH",
            help: "Mount a folder, an archive or a disk image \
                   [default: A=. unless an archive or disk starts by itself]",
            repeats: true,
            is_of_machine: false,
            get: |config| drives(config, Protection::Writable),
            set: |config, text| add_drive(config, text, Protection::Writable),
        },
        Self {
            name: "read-only",
            value_name: "A=PATH",
            help: "Mount a drive that the guest cannot change",
            repeats: true,
            is_of_machine: false,
            get: |config| drives(config, Protection::ReadOnly),
            set: |config, text| add_drive(config, text, Protection::ReadOnly),
        },
        Self {
            name: "start-in",
            value_name: "DIR",
            help: r"The guest's first directory, such as 'B:\GAME' [default: the current folder]",
            repeats: false,
            is_of_machine: false,
            get: |config| texts(config.start_in.as_ref()),
            set: |config, text| put(&mut config.start_in, Ok::<_, String>(text.to_owned())),
        },
        Self {
            name: "env",
            value_name: "NAME=VALUE",
            help: "Set a variable of the guest's environment",
            repeats: true,
            is_of_machine: false,
            get: |config| texts(config.environment.iter().map(|(a, b)| format!("{a}={b}"))),
            set: |config, text| {
                let (name, value) = spelling::variable(text)?;
                config.set_variable(name, value);
                Ok(())
            },
        },
        Self {
            name: "date",
            value_name: "DATE",
            help: "The guest's date and time at the start, such as 1993-04-05T12:00:00 [default: now]",
            repeats: false,
            is_of_machine: true,
            get: |config| texts(config.date),
            set: |config, text| put(&mut config.date, text.parse::<DateTime>()),
        },
        Self {
            name: "model",
            value_name: "MODEL",
            help: "pro, at 10 MHz, or xvi, at 16.67 MHz [default: pro]",
            repeats: false,
            is_of_machine: true,
            get: |config| word(MODELS, config.model.as_ref()),
            set: |config, text| put(&mut config.model, spelling::choice(MODELS, text)),
        },
        Self {
            name: "clock",
            value_name: "MHZ",
            help: "The CPU's clock, from 1 to 1000 MHz [default: the model's]",
            repeats: false,
            is_of_machine: true,
            get: |config| texts(config.clock_hz.map(|hertz| f64::from(hertz) / 1e6)),
            set: |config, text| {
                put(&mut config.clock_hz, spelling::hertz(text).and_then(spelling::check_clock))
            },
        },
        Self {
            name: "memory",
            value_name: "MB",
            help: "Main memory, from 1 to 12 MB [default: 12]",
            repeats: false,
            is_of_machine: true,
            get: |config| texts(config.memory_megabytes),
            set: |config, text| {
                let size = spelling::megabytes(text).and_then(spelling::check_memory);
                put(&mut config.memory_megabytes, size)
            },
        },
        Self {
            name: "firmware",
            value_name: "KIND",
            help: "dos; iocs, for a program that needs no DOS; or none, for a ROM \
                   [default: iocs for a disk that boots, else dos]",
            repeats: false,
            is_of_machine: true,
            get: |config| word(FIRMWARES, config.firmware.as_ref()),
            set: |config, text| put(&mut config.firmware, spelling::choice(FIRMWARES, text)),
        },
        Self {
            name: "system",
            value_name: "DISK",
            help: "Run the program on the real Human68k of this disk",
            repeats: false,
            is_of_machine: false,
            get: |config| texts(config.system.iter().map(|path| path.display())),
            set: |config, text| put(&mut config.system, text.parse()),
        },
        Self {
            name: "rom",
            value_name: "FILE",
            help: "Boot through an IPL ROM of your own, in place of x68kit's",
            repeats: false,
            is_of_machine: false,
            get: |config| texts(config.rom.iter().map(|path| path.display())),
            set: |config, text| put(&mut config.rom, text.parse()),
        },
        Self {
            name: "timing",
            value_name: "TIMING",
            help: "real, as on the model, or no-wait, as in the 68000's manual [default: real]",
            repeats: false,
            is_of_machine: true,
            get: |config| word(TIMINGS, config.timing.as_ref()),
            set: |config, text| put(&mut config.timing, spelling::choice(TIMINGS, text)),
        },
        Self {
            name: "attach",
            value_name: "DEVICE",
            help: "serial, printer or midi: have that device, even if nothing keeps what it is sent",
            repeats: true,
            is_of_machine: true,
            get: |config| {
                config.attached.iter().flat_map(|it| word(PERIPHERALS, Some(it))).collect()
            },
            set: |config, text| spelling::choice(PERIPHERALS, text).map(|it| config.attach(it)),
        },
        Self {
            name: "pad1",
            value_name: "KIND",
            help: "standard, six-button, cyber-stick or cyber-stick-digital [default: standard]",
            repeats: false,
            is_of_machine: true,
            get: |config| word(PADS, config.pads[0].as_ref()),
            set: |config, text| put(&mut config.pads[0], spelling::choice(PADS, text)),
        },
        Self {
            name: "pad2",
            value_name: "KIND",
            help: "The same for the second joystick port",
            repeats: false,
            is_of_machine: true,
            get: |config| word(PADS, config.pads[1].as_ref()),
            set: |config, text| put(&mut config.pads[1], spelling::choice(PADS, text)),
        },
    ];

    /// The setting with this name, in any case, and with `_` or `-` between its words.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.replace('_', "-");
        Self::ALL.iter().find(|setting| setting.name.eq_ignore_ascii_case(&name))
    }

    /// Its values in `config`, as [`set`](Self::set) reads them.
    pub fn get(&self, config: &Config) -> Vec<String> {
        (self.get)(config)
    }

    /// Gives it a value in `config`, or one more if it [repeats](Self::repeats). An error says
    /// what was expected.
    pub fn set(&self, config: &mut Config, text: &str) -> Result<(), String> {
        (self.set)(config, text)
    }
}

fn texts(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

fn word<T: PartialEq>(choices: &[(&str, T)], value: Option<&T>) -> Vec<String> {
    texts(choices.iter().find(|(_, choice)| Some(choice) == value).map(|(word, _)| word))
}

fn put<T>(field: &mut Option<T>, value: Result<T, impl ToString>) -> Result<(), String> {
    *field = Some(value.map_err(|reason| reason.to_string())?);
    Ok(())
}

fn drives(config: &Config, protection: Protection) -> Vec<String> {
    let drives = config.drives.iter().filter(|drive| drive.protection == protection);
    texts(drives.map(|drive| format!("{}={}", drive.letter, drive.path.display())))
}

fn add_drive(config: &mut Config, text: &str, protection: Protection) -> Result<(), String> {
    let (letter, path) = spelling::drive(text)?;
    config.add_drive(letter, path.into(), protection);
    Ok(())
}

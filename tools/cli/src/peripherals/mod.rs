//! The far ends of the serial port, the printer port and the MIDI board, for `run` and `play`.

mod cable;
mod midi;
mod spool;
mod synthesizer;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use x68kit_debug::Session;
use x68kit_machine::{BootError, Config, Machine, Peripheral, Sample};
use x68kit_player::input::InputQueue;

use self::cable::Cable;
use self::midi::MidiOut;
use self::spool::Spool;
use self::synthesizer::Synthesizer;
use crate::destination::{Kind, OutputGuard};

#[derive(clap::Args)]
#[command(next_help_heading = "Peripherals")]
pub(crate) struct PeripheralArgs {
    /// Connect RS-232C to a serial device, a pseudo-terminal or a TCP port of 127.0.0.1
    #[arg(long, value_name = "PATH|PORT", requires = "command")]
    serial: Option<PathBuf>,
    /// Save what RS-232C sends
    #[arg(long, value_name = "FILE", requires = "command")]
    serial_log: Option<PathBuf>,
    /// Connect a printer, and save what it is sent
    #[arg(long, value_name = "FILE", requires = "command")]
    printer: Option<PathBuf>,
    /// Fit the MIDI board, and save what it sends as a standard MIDI file
    #[arg(long, value_name = "F.mid", requires = "command")]
    midi: Option<PathBuf>,
    /// Fit the MIDI board, and play what it sends with this SoundFont
    #[arg(long, value_name = "F.sf2")]
    soundfont: Option<PathBuf>,
}

impl PeripheralArgs {
    pub(crate) fn input(&self) -> Option<&Path> {
        self.soundfont.as_deref()
    }

    pub(crate) fn check_outputs(&self, guard: &mut OutputGuard) -> anyhow::Result<()> {
        guard.check("--serial-log", self.serial_log.as_deref(), Kind::Log)?;
        guard.check("--printer", self.printer.as_deref(), Kind::Log)?;
        guard.check("--midi", self.midi.as_deref(), Kind::Midi)
    }

    /// What the machine needs, and for which option.
    fn needs(&self) -> impl Iterator<Item = (Peripheral, &'static str)> {
        let options = [
            (&self.serial, Peripheral::Serial, "--serial"),
            (&self.serial_log, Peripheral::Serial, "--serial-log"),
            (&self.printer, Peripheral::Printer, "--printer"),
            (&self.midi, Peripheral::Midi, "--midi"),
            (&self.soundfont, Peripheral::Midi, "--soundfont"),
        ];
        options
            .into_iter()
            .filter(|(path, ..)| path.is_some())
            .map(|(_, needed, option)| (needed, option))
    }

    pub(crate) fn attach(&self, mut config: Config) -> Config {
        self.needs().for_each(|(peripheral, _)| config.attach(peripheral));
        config
    }

    /// May wait for the far end. It comes before all that Ctrl-C would have to clear up.
    pub(crate) fn connect(&self) -> anyhow::Result<Option<Cable>> {
        self.serial.as_deref().map(Cable::open).transpose().map_err(wrong_option)
    }

    pub(crate) fn start(
        &self,
        cable: Option<Cable>,
        machine: &Machine,
    ) -> anyhow::Result<Peripherals> {
        for (peripheral, option) in self.needs() {
            let is_attached = machine.hardware().is_attached(peripheral);
            ensure!(is_attached, "{option}: the snapshot is of a machine without that device");
        }
        let synthesizer = self.soundfont.as_deref().map(Synthesizer::new).transpose();
        let spool = |path: &Option<PathBuf>| path.as_deref().map(Spool::create).transpose();
        Ok(Peripherals {
            cable,
            midi: MidiOut::new(self.midi.clone(), synthesizer.map_err(wrong_option)?, machine),
            serial_log: spool(&self.serial_log)?,
            printer: spool(&self.printer)?,
        })
    }
}

/// Gives an error the exit status of a wrong option.
#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
fn wrong_option(error: anyhow::Error) -> anyhow::Error {
    BootError::Setting(format!("{error:#}")).into()
}

pub(crate) struct Peripherals {
    cable: Option<Cable>,
    serial_log: Option<Spool>,
    printer: Option<Spool>,
    midi: MidiOut,
}

impl Peripherals {
    /// Whether something outside takes part in the run, which then goes frame by frame.
    pub(crate) fn is_live(&self) -> bool {
        self.cable.is_some()
    }

    /// Passes on what the machine has sent, and queues what has come for it.
    pub(crate) fn exchange(&mut self, session: &mut Session, input: &mut InputQueue) {
        let (sent, machine) = (session.take_sent(), session.machine());
        let bytes_to = |peripheral| sent.iter().filter(move |it| it.to == peripheral);
        let [serial, printed] = [Peripheral::Serial, Peripheral::Printer]
            .map(|peripheral| bytes_to(peripheral).map(|it| it.byte).collect::<Vec<_>>());
        for (spool, bytes) in [(&mut self.serial_log, &serial), (&mut self.printer, &printed)] {
            if let Some(spool) = spool {
                spool.append(bytes);
            }
        }
        if let Some(cable) = &mut self.cable {
            cable.send(machine.hardware().serial_format(), serial);
            input.send_serial(cable.receive(machine.hardware().serial_backlog()));
        }
        self.midi.receive(bytes_to(Peripheral::Midi), machine.cycles());
    }

    /// Holds a run with no window back to the speed that the far end of the cable expects.
    pub(crate) fn keep_pace(&mut self, machine: &Machine) {
        if let Some(cable) = &mut self.cable {
            cable.wait_for(machine.uptime());
        }
    }

    /// The machine has been rewound or loaded.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only `play` rewinds"))]
    pub(crate) fn resume_after_jump(&mut self, machine: &Machine) {
        self.midi.resume_at(machine.cycles());
    }

    /// Adds the synthesiser's sound to the machine's latest, which is absent if nobody listens.
    pub(crate) fn mix(&mut self, samples: Option<&mut [Sample]>) {
        self.midi.mix(samples);
    }

    /// One failure does not cost the others their files.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        self.cable.into_iter().for_each(Cable::close);
        let [serial, printed] =
            [self.serial_log, self.printer].map(|spool| spool.map_or(Ok(()), Spool::finish));
        serial.and(printed).and(self.midi.finish())
    }
}

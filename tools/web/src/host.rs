//! The [`Host`] of a run in a page, where the guest's console is its own screen and keyboard.

use x68kit_machine::drives::{Autosave, Drives, FileSystem};
use x68kit_machine::{
    BufferedHost, Disk, Host, InputSource, Machine, OutputError, StdinRead, Stream,
};

use crate::saves::Outbox;

pub(crate) struct WebHost {
    drives: Drives,
    pub(crate) autosave: Autosave<Outbox>,
    /// The emulator's own messages, until the page takes them.
    pub(crate) notices: Vec<String>,
}

impl WebHost {
    pub(crate) fn new(machine: &Machine, drives: Drives, outbox: Outbox, is_replay: bool) -> Self {
        let mut autosave = Autosave::new(outbox, &drives, machine.hardware().sram(), is_replay);
        autosave.watch_disks(machine.hardware().disks());
        Self { drives, autosave, notices: Vec::new() }
    }

    /// Passes on what the guest has saved, as far as that is due, or else `at_once`.
    pub(crate) fn write_saves(&mut self, at_once: bool) {
        let write = if at_once { Autosave::write } else { Autosave::tick };
        write(&mut self.autosave, &self.drives);
        // The page tells of saves itself, once they are stored.
        self.autosave.take_notices();
    }

    /// Takes the machine's state for granted, after it has jumped there.
    pub(crate) fn restart_saves(&mut self, machine: &Machine) {
        self.autosave.restart(&self.drives, machine.hardware().sram());
        self.autosave.watch_disks(machine.hardware().disks());
    }

    /// Keeps what is saved from now on, although the run began as a replay.
    pub(crate) fn end_replay(&mut self, machine: &Machine) {
        self.autosave.end_replay(&self.drives, machine.hardware().sram());
    }
}

impl Host for WebHost {
    fn write(&mut self, _: Stream, _: &[u8]) -> Result<(), OutputError> {
        Ok(())
    }

    fn is_terminal(&self, _: Stream) -> bool {
        false
    }

    fn input_source(&self) -> InputSource {
        InputSource::Keyboard
    }

    fn read_stdin(&mut self, _wait: bool) -> StdinRead {
        StdinRead::Ended
    }

    fn notice(&mut self, text: &str) {
        if self.notices.len() < BufferedHost::MAX_NOTICES {
            self.notices.push(text.to_owned());
        }
    }

    fn files(&mut self) -> &mut dyn FileSystem {
        &mut self.drives
    }

    fn save_sram(&mut self, sram: &[u8]) {
        self.autosave.note_sram(sram);
    }

    fn save_disk(&mut self, disk: &Disk) {
        self.autosave.note_disk(disk);
    }
}

//! Keeps what the guest saves on archives, on disk images and in SRAM.

use x68kit_debug::Session;
use x68kit_host::saves::Autosave;
use x68kit_machine::drives::Drives;
use x68kit_machine::{Host, Machine};

use super::{Console, warn};

impl Console {
    /// Lets `jump` load a snapshot or rewind. What the guest has saved until now stays saved.
    pub(crate) fn jump<E>(
        &mut self,
        session: &mut Session,
        jump: impl FnOnce(&mut Session, &mut dyn Host) -> Result<(), E>,
    ) -> Result<(), E> {
        self.write_saves();
        jump(session, self)?;
        let hardware = session.machine().hardware();
        self.with_autosave(|autosave, drives| {
            autosave.restart(drives, hardware.sram());
            autosave.watch_disks(hardware.disks());
        });
        Ok(())
    }

    /// Keeps what is saved from now on, although the run began as a replay.
    pub(crate) fn end_replay(&mut self, machine: &Machine) {
        self.with_autosave(|autosave, drives| {
            autosave.end_replay(drives, machine.hardware().sram());
        });
    }

    /// Gives a disk that joins a running machine what has been saved on it, and keeps what will be.
    #[cfg(feature = "window")]
    pub(crate) fn with_saves(
        &mut self,
        mut disk: x68kit_machine::Disk,
    ) -> anyhow::Result<x68kit_machine::Disk> {
        if let Some(autosave) = &mut self.autosave {
            let id = x68kit_formats::saves::MediumId::Volume(disk.id.digest);
            disk.apply(&autosave.store().get(id)?.unwrap_or_default().changes)?;
            autosave.watch_disks([&disk]);
        }
        Ok(disk)
    }

    /// Writes what the guest has saved at once, where no [`tick`](Self::tick) may follow for long.
    pub(crate) fn write_saves(&mut self) {
        self.with_autosave(Autosave::write);
    }

    /// Writes the last of what the guest has saved.
    pub(crate) fn flush_saves(&mut self) -> anyhow::Result<()> {
        Ok(self.with_autosave(Autosave::flush).transpose().map(drop)?)
    }

    pub(super) fn has_unsaved_changes(&self) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.is_dirty(&self.drives))
    }

    pub(super) fn with_autosave<T>(
        &mut self,
        work: impl FnOnce(&mut Autosave, &Drives) -> T,
    ) -> Option<T> {
        let autosave = self.autosave.as_mut()?;
        let result = work(autosave, &self.drives);
        for notice in autosave.take_notices() {
            self.progress.erase();
            self.flush_output();
            warn(&notice);
        }
        Some(result)
    }
}

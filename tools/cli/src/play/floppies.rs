//! What a player does at the front of the machine: changing floppies, and the reset button.

use std::path::Path;

use anyhow::{Context, ensure};
use x68kit_machine::{Event, FirmwareState, Setup};
use x68kit_player::{drive_for_new_floppy, next_floppy};

use super::game::Game;

impl Game {
    fn check_booted(&self) -> anyhow::Result<()> {
        let is_booted =
            matches!(self.machine().firmware(), FirmwareState::Iocs(_) | FirmwareState::None);
        ensure!(is_booted, "this program has not been booted from a disk");
        Ok(())
    }

    pub(super) fn reset(&mut self) -> anyhow::Result<()> {
        self.check_booted().map(|()| self.input().send(Event::Reset))
    }

    /// Inserts the next floppy that is in no drive. If there is none, the drives swap theirs.
    pub(super) fn next_floppy(&mut self, drive: u8) -> anyhow::Result<String> {
        self.check_booted()?;
        let changes = next_floppy(self.machine(), drive);
        let (&(drive, number), others) =
            changes.split_first().context("there is no other floppy; drop one on the window")?;
        let message = self.insert(drive, number)?;
        for &(drive, number) in others {
            self.insert(drive, number)?;
        }
        Ok(message)
    }

    /// Adds the floppies of a file to the set, and inserts the first: in drive 0 if that is empty,
    /// and otherwise in drive 1.
    pub(super) fn insert_file(&mut self, path: &Path) -> anyhow::Result<String> {
        self.check_booted()?;
        let mut numbers = Vec::new();
        for disk in Setup::disks_on_host(path)?.into_iter().filter(|it| it.kind().is_floppy()) {
            let known =
                self.machine().floppies().iter().position(|it| it.id.digest == disk.id.digest);
            ensure!(
                known.is_some() || self.run.playback.recording().is_none(),
                "a recording can only use the floppies that it began with; list them in an .m3u file"
            );
            numbers.push(match known {
                Some(number) => number,
                None => self.run.session.add_floppy(self.run.console.with_saves(disk)?),
            });
        }
        let first = numbers.first().with_context(|| format!("{} is no floppy", path.display()))?;
        self.insert(drive_for_new_floppy(self.machine()), *first)
    }

    fn insert(&mut self, drive: u8, number: usize) -> anyhow::Result<String> {
        let disk = Some(u8::try_from(number).context("the set has too many floppies")?);
        self.input().send(Event::Floppy { drive, disk });
        let floppies = self.machine().floppies();
        let name = floppies[number].id.name.rsplit('/').next().unwrap_or_default();
        Ok(format!("Drive {drive}: {name} ({} of {})", number + 1, floppies.len()))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use x68kit_tests::{disk, pack};

    use super::super::Args;
    use super::*;

    #[derive(Parser)]
    struct Cli {
        #[command(flatten)]
        args: Args,
    }

    #[test]
    fn keys_go_round_the_set_and_a_dropped_file_joins_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        std::fs::write(path("1.xdf"), disk::floppy("1: stop #0x2000; bra 1b", &[])).unwrap();
        for name in ["2.xdf", "3.xdf"] {
            std::fs::write(path(name), pack::xdf(&[(name.as_bytes(), b"")])).unwrap();
        }
        std::fs::write(path("set.m3u"), "1.xdf\n2.xdf\n").unwrap();
        let args = Cli::parse_from("play --memory 1 --no-saves set.m3u".split(' ')).args;
        let mut game = Game::start(&args, &path("set.m3u"), &[]).unwrap();
        let drives = |game: &mut Game| {
            (0..3).for_each(|_| game.advance().unwrap());
            [0, 1].map(|drive| game.machine().floppy_in(drive).unwrap())
        };

        assert_eq!(game.next_floppy(0).unwrap(), "Drive 0: 2.xdf (2 of 2)");
        assert_eq!(drives(&mut game), [1, 0]);
        assert_eq!(game.insert_file(&path("3.xdf")).unwrap(), "Drive 1: 3.xdf (3 of 3)");
        assert_eq!(drives(&mut game), [1, 2]);
        game.next_floppy(0).unwrap();
        assert_eq!(drives(&mut game), [0, 2]);
        game.rewind().unwrap();
        assert_eq!((drives(&mut game), game.machine().floppies()[2].track(0).len()), ([0, 1], 8));
    }
}
